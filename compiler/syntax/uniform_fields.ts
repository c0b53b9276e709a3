/**
 * Parses the fields of a `uniformItem` on demand.
 *
 * @module
 */

import { FieldNode } from "./field.ts";
import { findTrimmedEnd, findTrimmedStart, isLineEnd } from "./lines.ts";
import { internName } from "./names.ts";

const COLON = 0x3a;

/** Shared by all calls, so that each result is allocated once, at its exact size. */
const fieldBuffer: FieldNode[] = [];
/** The last field name with each pair of initial characters. Comparing with it in place is faster than interning. */
const recentNames = new Array<string>(1 << 10).fill("");

/** `headerOffset` is in the header line, and `bodyEnd` the start of the `END` line, both relative to `nodeStart`. */
export function parseUniformFields(
  input: string,
  nodeStart: number,
  headerOffset: number,
  bodyEnd: number,
): FieldNode[] {
  const end = nodeStart + bodyEnd;
  const nodeText = input.slice(nodeStart, end);
  let lineStart = input.indexOf("\n", nodeStart + headerOffset) + 1;
  const indentLength = findTrimmedStart(input, lineStart, end) - lineStart;
  let count = 0;
  while (lineStart < end) {
    const start = lineStart + indentLength;
    const name = scanFieldName(input, start);
    const lineFeed = input.indexOf("\n", start + name.length);
    const valueStart = findTrimmedStart(input, start + name.length + 1, lineFeed);
    const valueEnd = findTrimmedEnd(input, valueStart, lineFeed);
    fieldBuffer[count++] = new FieldNode(
      nodeText,
      start - nodeStart,
      name,
      valueStart - nodeStart,
      valueEnd - nodeStart,
      undefined,
    );
    for (lineStart = lineFeed + 1; isLineEnd(input, lineStart);) lineStart++;
  }
  return fieldBuffer.slice(0, count);
}

function scanFieldName(input: string, start: number): string {
  const slot = (input.charCodeAt(start) * 31 + input.charCodeAt(start + 1)) & (recentNames.length - 1);
  const name = recentNames[slot];
  let length = 0;
  while (length < name.length && input.charCodeAt(start + length) === name.charCodeAt(length)) length++;
  if (length === name.length && input.charCodeAt(start + length) === COLON) return name;
  return recentNames[slot] = internName(input.slice(start, input.indexOf(":", start))).text;
}
