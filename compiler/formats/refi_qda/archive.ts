/**
 * Opens a `.qdpx` or a `.qdc`: its XML, and the texts that the XML can refer to.
 *
 * Media entries are never read, so the cost depends only on the size of the texts. Entry names are used only as
 * map keys, never as file system paths.
 *
 * @module
 */

import { SynesisError } from "../../base/errors.ts";
import { decodeBytes, throwEncodingError } from "../decode.ts";
import { assertTextSizeLimit, listZipEntries, type RandomAccessFile, type ZipEntry } from "../zip.ts";
import { assertImportSizeLimit } from "./import_limits.ts";

export interface Archive {
  xml: string;
  /**
   * Returns the text for a `plainTextPath`, with its byte order mark and line endings, since offsets may count
   * them. Throws an error that names `sourceName` if the text cannot be decoded.
   */
  getText(path: string, sourceName?: string): string | undefined;
  /** Returns the DOCX file for a `richTextPath`. */
  readDocx(path: string): Promise<Uint8Array | undefined>;
}

/** `encoding` is the fallback for texts that are not valid UTF-8. */
export async function openArchive(input: RandomAccessFile, encoding?: string): Promise<Archive> {
  const signature = await input.read(0, Math.min(2, input.size));
  if (String.fromCharCode(...signature) === "PK") return await openZip(input, encoding);
  assertImportSizeLimit(input.size);
  return {
    xml: decodeXml(await input.read(0, input.size), encoding),
    getText: () => undefined,
    readDocx: () => Promise.resolve(undefined),
  };
}

async function openZip(input: RandomAccessFile, encoding?: string): Promise<Archive> {
  const entries = await listZipEntries(input);
  const projectEntries = entries.filter((entry) => /^(?!\._)[^/]*\.qde$/.test(normalizeEntryName(entry)));
  const textEntries = entries.filter((entry) => /^sources\/.*\.txt$/.test(normalizeEntryName(entry)));
  if (projectEntries.length !== 1) {
    throw new SynesisError("invalid-file", {
      en:
        `A REFI-QDA project has one .qde file at the top of its archive, and this has ${projectEntries.length}`,
      pt: `Um projeto REFI-QDA tem um arquivo .qde na raiz do pacote, e este tem ${projectEntries.length}`,
    });
  }
  assertImportSizeLimit([...projectEntries, ...textEntries].reduce((sum, entry) => sum + entry.size, 0));

  const textBytesByName = new Map<string, Uint8Array>();
  for (const entry of textEntries) textBytesByName.set(normalizeEntryName(entry), await entry.read());
  const entriesByName = new Map(entries.map((entry) => [normalizeEntryName(entry), entry]));
  return {
    xml: decodeXml(await projectEntries[0].read(), encoding),
    getText(path, sourceName) {
      const bytes = textBytesByName.get(getEntryName(path));
      return bytes && (decodeBytes(bytes, encoding) ?? throwEncodingError(sourceName || path, encoding));
    },
    async readDocx(path) {
      const entry = /\.docx$/i.test(path) ? entriesByName.get(getEntryName(path)) : undefined;
      if (!entry) return undefined;
      assertTextSizeLimit(entry.size);
      return await entry.read();
    },
  };
}

function getEntryName(path: string): string {
  return `sources/${path.toLowerCase().replace(/^internal:\/+/, "")}`;
}

function normalizeEntryName(entry: ZipEntry): string {
  return entry.name.toLowerCase().replaceAll("\\", "/");
}

function decodeXml(bytes: Uint8Array, encoding?: string): string {
  const xml = decodeBytes(bytes, encoding);
  if (xml !== undefined) return xml;
  throw new SynesisError("invalid-file", (formatOption) => ({
    en: `The file is no REFI-QDA project or codebook in UTF-8. For another encoding, use ${
      formatOption("encoding")
    }`,
    pt: `O arquivo não é um projeto nem um livro de códigos REFI-QDA em UTF-8. Para outra codificação, use ${
      formatOption("encoding")
    }`,
  }));
}
