/** Serializes XML elements, one tag per line. `content` is XML; attribute values and `text` are escaped. */

import { escapeUTF8 } from "entities/escape";

type Attributes = Record<string, string | number | undefined>;

export function formatElement(tag: string, attributes: Attributes, content: string[] = []): string {
  const tagPrefix = formatTagPrefix(tag, attributes);
  const innerXml = content.reduce((xml, part) => xml + part, "");
  return innerXml ? `${tagPrefix}>\n${innerXml}</${tag}>\n` : `${tagPrefix}/>\n`;
}

/** Yields the result of `formatElement` in chunks. */
export function* streamElement(
  tag: string,
  attributes: Attributes,
  content: Iterable<string>,
): Generator<string> {
  yield formatTagPrefix(tag, attributes);
  let isEmpty = true;
  for (const chunk of content) {
    if (chunk === "") continue;
    if (isEmpty) yield ">\n";
    isEmpty = false;
    yield chunk;
  }
  yield isEmpty ? "/>\n" : `</${tag}>\n`;
}

/** The schemas allow no empty container. */
export function formatContainer(tag: string, content: string[]): string {
  return content.some(Boolean) ? formatElement(tag, {}, content) : "";
}

export function formatTextElement(tag: string, text?: string): string {
  return text ? `<${tag}>${escapeUTF8(text)}</${tag}>\n` : "";
}

/** Returns a start tag without its closing bracket. */
function formatTagPrefix(tag: string, attributes: Attributes): string {
  let prefix = `<${tag}`;
  for (const name in attributes) {
    const value = attributes[name];
    if (value !== undefined) prefix += ` ${name}="${typeof value === "number" ? value : escapeUTF8(value)}"`;
  }
  return prefix;
}
