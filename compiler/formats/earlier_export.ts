/**
 * Recognizes the output of an earlier export, by this program or the Python toolchain, from its content. Only such
 * a file may be replaced at a path that the user did not type.
 *
 * @module
 */

import type { FileSystem } from "../vfs/file_system.ts";
import { readPrefix } from "../vfs/read_text.ts";
import { POSITION_HEADERS } from "./tables/table.ts";

/** Longer than any header row. */
const PREFIX_BYTES = 1 << 16;

const TEXT_SIGNATURES: Record<string, RegExp | undefined> = {
  json: /^\{\s*"version":\s*"[\d.]+",\s*"export_metadata":/,
  alpaca: /^\{\s*"(instruction":\s*"|format":\s*"(synesis-alpaca-card"|alpaca",\s*"synesis_version":))/,
  skos: /^@prefix syn: <https:\/\/synesis-lang\.org\/ns\/syn#>/m,
};

/** Returns true for an empty file, since an export can be empty and overwriting it loses no data. */
export async function isEarlierExport(
  fileSystem: FileSystem,
  format: string | undefined,
  path: string,
): Promise<boolean> {
  if (fileSystem.getInfo(path)?.size === 0) return true;
  if (format === "csv") return isExportedCsv(fileSystem, path);
  if (format !== "xls") return TEXT_SIGNATURES[format ?? ""]?.test(readTextPrefix(fileSystem, path)) ?? false;
  const { isExportedWorkbook } = await import("./xlsx/workbook.ts");
  return await isExportedWorkbook(fileSystem.readBytes(path), isExportedHeader);
}

export function isExportedCsv(fileSystem: FileSystem, path: string): boolean {
  return isExportedHeader(readTextPrefix(fileSystem, path).split(/[\r\n]/, 1)[0]);
}

function isExportedHeader(header: string): boolean {
  return header.endsWith(`,${POSITION_HEADERS.join(",")}`) ||
    /^entity,value,from_member,from_bibref,(from_label,)?to_member,to_bibref(,to_label)?$/.test(header);
}

function readTextPrefix(fileSystem: FileSystem, path: string): string {
  return new TextDecoder().decode(readPrefix(fileSystem, path, PREFIX_BYTES));
}
