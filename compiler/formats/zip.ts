/** Reads and writes zip archives. Reading is by random access, so an entry costs nothing until it is requested. */

import {
  Reader,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core.js";
import { Buffer } from "node:buffer";
import { constants, crc32, deflateRawSync } from "node:zlib";
import { SynesisError } from "../base/errors.ts";
import { encodeOutput, type Output } from "../vfs/output.ts";

const MAX_TEXT_BYTES = 128 * 2 ** 20;

/** A zip header stores local time, so a local date yields the same bytes in every time zone. */
const MODIFICATION_DATE = new Date(2000, 0, 1, 12);
const DEFLATE_METHOD = 8;
/** An empty block with the `BFINAL` bit set. */
const FINAL_DEFLATE_BLOCK = Uint8Array.of(3, 0);

export interface RandomAccessFile {
  size: number;
  read(offset: number, length: number): Promise<Uint8Array>;
}

export interface ZipEntry {
  name: string;
  /** The declared uncompressed size. `read()` rejects if the content exceeds it. */
  size: number;
  read(): Promise<Uint8Array>;
}

/** The archive or one of its entries is corrupt. */
export class CorruptZipError extends SynesisError {
  constructor({ message }: Error) {
    super("invalid-file", {
      en: `The archive cannot be unpacked (${message}); ask for a new export`,
      pt: `Não é possível descompactar o arquivo (${message}); peça uma nova exportação`,
    });
  }
}

/** Returns the file entries of `archive`. Callers pass their sizes to `assertTextSizeLimit()` before reading. */
export async function listZipEntries(archive: RandomAccessFile | Uint8Array): Promise<ZipEntry[]> {
  const reader = archive instanceof Uint8Array
    ? new Uint8ArrayReader(archive)
    : new RandomAccessReader(archive);
  // Some tools write harmless header inconsistencies. The CRC-32 still verifies the content.
  const zip = new ZipReader(reader, { useWebWorkers: false, checkCrc32: true, strictness: "tolerant" });
  const entries = await zip.getEntries().catch(throwCorruptZipError);
  return entries.filter((entry) => !entry.directory).map((entry) => ({
    name: entry.filename,
    size: entry.uncompressedSize,
    read: () => entry.getData(new Uint8ArrayWriter()).catch(throwCorruptZipError),
  }));
}

/** Creates an archive whose bytes depend only on `entries`. Content is read in order, and buffered only deflated. */
export async function createZip(
  entries: Iterable<readonly [name: string, content: Output]>,
): Promise<Uint8Array> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), {
    useWebWorkers: false,
    lastModDate: MODIFICATION_DATE,
    extendedTimestamp: false,
    msDosCompatible: true,
    externalFileAttributes: 0,
    dataDescriptor: true,
    // The entries are deflated by `node:zlib`, which offers a fast compression level.
    passThrough: true,
    compressionMethod: DEFLATE_METHOD,
  });
  for (const [name, content] of entries) {
    const { bytes, ...metadata } = deflateOutput(content);
    await zip.add(name, new Uint8ArrayReader(bytes), metadata);
  }
  return await zip.close();
}

/** Deflates each buffer separately. A sync flush ends on a byte boundary, so the results form one stream. */
function deflateOutput(content: Output): { bytes: Uint8Array; uncompressedSize: number; crc32: number } {
  const segments: Uint8Array[] = [];
  let [uncompressedSize, checksum] = [0, 0];
  for (const buffer of encodeOutput(content)) {
    if (buffer.length === 0) continue;
    segments.push(deflateRawSync(buffer, { level: 2, finishFlush: constants.Z_SYNC_FLUSH }));
    uncompressedSize += buffer.length;
    checksum = crc32(buffer, checksum);
  }
  return { bytes: Buffer.concat([...segments, FINAL_DEFLATE_BLOCK]), uncompressedSize, crc32: checksum };
}

/** Throws if `size` exceeds `maxSize`. */
export function assertTextSizeLimit(size: number, maxSize = MAX_TEXT_BYTES): void {
  if (size <= maxSize) return;
  throw new SynesisError("limit-exceeded", {
    en: `The file unpacks to more than ${maxSize / 2 ** 20} MiB of text, which is the limit`,
    pt: `O arquivo se expande para mais de ${maxSize / 2 ** 20} MiB de texto, que é o limite`,
  });
}

function throwCorruptZipError(error: Error): never {
  throw new CorruptZipError(error);
}

class RandomAccessReader extends Reader<RandomAccessFile> {
  constructor(private readonly file: RandomAccessFile) {
    super(file);
    this.size = file.size;
  }

  override readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    return this.file.read(offset, Math.max(0, Math.min(length, this.size - offset)));
  }
}
