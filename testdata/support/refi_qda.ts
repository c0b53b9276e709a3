/** Builds small REFI-QDA files for tests. Their GUIDs are short strings, which the reader accepts. */

import { strFromU8, strToU8, unzipSync, zipSync } from "npm:fflate@0.8.4";
import exportQdpx from "../../compiler/formats/refi_qda/qdpx.ts";
import { getRelativePath, join } from "../../compiler/base/paths.ts";
import type { ExportJob } from "../../compiler/formats/exporter.ts";
import { type ImportJob, importRefiProject } from "../../compiler/formats/refi_qda/import.ts";
import { parseXmlRoot } from "../../compiler/formats/xml.ts";
import type { RandomAccessFile } from "../../compiler/formats/zip.ts";
import type { Block } from "../../compiler/model/block.ts";
import type { Project } from "../../compiler/model/project.ts";
import { ROOT } from "./fixture.ts";

export const QUALCODER_SAMPLE = new URL("../refi-qda/qualcoder-two-coders.qdpx", import.meta.url);

export function createRandomAccessFile(content: Uint8Array | string): RandomAccessFile {
  const bytes = typeof content === "string" ? strToU8(content) : content;
  return {
    size: bytes.length,
    read: (offset, length) => Promise.resolve(bytes.slice(offset, offset + length)),
  };
}

export function createTestZip(entries: Record<string, string | Uint8Array>, level: 0 | 1 = 1): Uint8Array {
  const files = Object.entries(entries).map((
    [name, content],
  ) => [name, typeof content === "string" ? strToU8(content) : content]);
  return zipSync(Object.fromEntries(files), { level });
}

export function readZipTexts(bytes: Uint8Array): Record<string, string> {
  return Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, data]) => [name, strFromU8(data)]));
}

/** Creates a `.qdpx` whose `Project` element contains `body`, with `content` in `sources/${fileName}`. */
export function createQdpx(
  body: string,
  content: string | Uint8Array = "",
  origin = "test",
  fileName = "a.txt",
): Uint8Array {
  return createTestZip({
    "project.qde":
      `<Project xmlns="urn:QDA-XML:project:1.0" name="study" origin="${origin}">${body}</Project>`,
    [`sources/${fileName}`]: content,
  });
}

export function createDocx(body: string): Uint8Array {
  return createTestZip({
    "word/document.xml": `<w:document xmlns:w="w"><w:body>${body}</w:body></w:document>`,
  });
}

export function createVariableValue(guid: string, value: string, type = "Text"): string {
  return `<VariableValue><VariableRef targetGUID="${guid}"/><${type}Value>${
    escapeXml(value)
  }</${type}Value></VariableValue>`;
}

export function createCodebookXml(...codeElements: string[]): string {
  return `<CodeBook><Codes>${codeElements.join("")}</Codes></CodeBook>`;
}

export function createCodeXml(guid: string, name = guid, content = ""): string {
  return `<Code guid="${guid}" name="${escapeXml(name)}" isCodable="true">${content}</Code>`;
}

export function createTextSourceXml(content: string, name = "a"): string {
  return `<TextSource guid="s" name="${
    escapeXml(name)
  }" plainTextPath="internal://a.txt">${content}</TextSource>`;
}

export function createSelectionXml(start: number, end: number, content = "", name = ""): string {
  const attributes = `guid="sel${start}" name="${
    escapeXml(name)
  }" startPosition="${start}" endPosition="${end}"`;
  return `<PlainTextSelection ${attributes}>${content}</PlainTextSelection>`;
}

export function createCodingXml(guid: string, user?: string): string {
  return `<Coding guid="c"${user ? ` creatingUser="${user}"` : ""}><CodeRef targetGUID="${guid}"/></Coding>`;
}

export function createDescriptionXml(text: string): string {
  return `<Description>${escapeXml(text)}</Description>`;
}

export function escapeXml(text: string): string {
  return text.replace(/[&<"\r\n\t]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Imports `content` in memory. `getFileText` reads a generated file by its relative path. */
export async function runImport(content: Uint8Array | string, options: Partial<ImportJob> = {}) {
  const job: ImportJob = {
    input: createRandomAccessFile(content),
    outputDirectory: ROOT,
    name: "study",
    language: "en",
    ...options,
  };
  const { files, snapshot: { project, diagnostics }, notes } = await importRefiProject(job);
  return {
    project,
    files: new Map([...files].map(([path, text]) => [getRelativePath(ROOT, path), text])),
    paths: [...files.keys()].map((path) => getRelativePath(ROOT, path)),
    getFileText: (path: string) => files.get(join(ROOT, path)),
    diagnostics: [...diagnostics.values()].flat().map(({ rule }) => rule.code),
    notes: notes.map(({ en }) => en),
  };
}

export function getFieldTexts(block: Block, field: string): string[] {
  return block.getValues(field).map(({ content }) => content.text);
}

export async function runQdpxExport(project: Project, options: Partial<ExportJob> = {}) {
  const { files, notes } = await exportQdpx({ project, target: "out", language: "en", ...options });
  const bytes = files.get("out") as Uint8Array;
  const entries = readZipTexts(bytes);
  return { bytes, entries, root: parseXmlRoot(entries["project.qde"]), notes: notes!.map(({ en }) => en) };
}

/** The values of `block` as `name: value` lines. */
export function getFieldLines(block: Block): string[] {
  return block.values.map(({ name, content }) => `${name}: ${content.text}`);
}
