/** Selects the reader for a file that `add` receives. Each reader loads on first use. */

import { SynesisError } from "../base/errors.ts";
import { type LocalizedText, quoteList } from "../base/i18n.ts";
import { basename, getExtension, quoteDisplayPath } from "../base/paths.ts";
import type { InputTable } from "../import/input_table.ts";
import type { FileSystem } from "../vfs/file_system.ts";
import { decodeText } from "./decode.ts";
import { getInputKind, INPUT_EXTENSIONS } from "./input_kinds.ts";
import type { ReferenceEntry } from "./references/mod.ts";
import { assertSizeLimit } from "./size_limit.ts";
import type { TableReadOptions } from "./spreadsheet/mod.ts";

const MAX_INPUT_BYTES = 128 * 2 ** 20;
/** PubMed and some databases name a bibliography `.txt`. */
const TAGGED_REFERENCE = /^\s*(?:PMID- |TY {2}- )/;

export type InputFile =
  | { kind: "document"; fileName: string; text: string; omissions: LocalizedText[] }
  | { kind: "table"; table: InputTable }
  | { kind: "references"; entries: ReferenceEntry[] };

/** With `isTable`, a `.txt` file is a table, as Excel names its tab-separated text. */
export async function readInputFile(
  fileSystem: FileSystem,
  path: string,
  options: TableReadOptions & { readonly isTable: boolean },
): Promise<InputFile> {
  const fileName = basename(path);
  const info = fileSystem.getInfo(path);
  if (!info?.isFile) {
    throw new SynesisError("invalid-argument", {
      en: `There is no file ${quoteDisplayPath(path)}`,
      pt: `Não existe o arquivo ${quoteDisplayPath(path)}`,
    });
  }
  let kind = getInputKind(path) ?? throwUnsupportedError(path);
  assertSizeLimit(info.size, MAX_INPUT_BYTES, fileName);
  const bytes = fileSystem.readBytes(path);
  if (getExtension(path) === ".txt") {
    if (options.isTable) kind = "table";
    else if (TAGGED_REFERENCE.test(decodeText(bytes, fileName, options.encoding))) kind = "references";
  }
  if (kind === "table") {
    const { readTable } = await import("./spreadsheet/mod.ts");
    return { kind, table: await readTable(bytes, fileName, options) };
  }
  if (kind === "references") {
    const { readReferences } = await import("./references/mod.ts");
    return { kind, entries: readReferences(bytes, fileName, options) };
  }
  const { readDocument } = await import("./documents/mod.ts");
  return { kind, fileName, ...await readDocument(bytes, fileName, options) };
}

function throwUnsupportedError(path: string): never {
  const [name, extensions] = [
    quoteDisplayPath(path),
    Object.values(INPUT_EXTENSIONS).map(quoteList).join("; "),
  ];
  throw new SynesisError(
    "invalid-file",
    /\.(?:qdpx|qdc)$/i.test(path)
      ? {
        en: `${name} is a REFI-QDA file. Use \`synesis import FILE DIR\``,
        pt: `${name} é um arquivo REFI-QDA. Use \`synesis import ARQUIVO PASTA\``,
      }
      : {
        en: `${name} cannot be added. Save it as one of ${extensions}`,
        pt: `${name} não pode ser acrescentado. Salve-o como um destes: ${extensions}`,
      },
  );
}
