/**
 * Conversions from LSP types to compiler types.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import type { Location, TextFile } from "../../compiler/text/mod.ts";
import { type Encoding, toUtf16Column } from "./encoding.ts";

/** Returns the UTF-16 offset in `file` of a position whose `character` is measured in `encoding`. */
export function fromProtoPosition(
  encoding: Encoding,
  file: TextFile,
  { line, character }: lsp.Position,
): number {
  const lineText = line in file.lineStarts ? file.slice(file.getLineSpan(line)) : "";
  return file.getOffset({ line, character: toUtf16Column(encoding, lineText, character) });
}

/** Swaps the endpoints of `range` if its end precedes its start. */
export function fromProtoRange(encoding: Encoding, file: TextFile, range: lsp.Range): Location {
  const start = fromProtoPosition(encoding, file, range.start);
  const end = fromProtoPosition(encoding, file, range.end);
  return { file, start: Math.min(start, end), end: Math.max(start, end) };
}
