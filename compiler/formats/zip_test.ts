import assert from "node:assert/strict";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { readZipTexts } from "../../testdata/support/refi_qda.ts";
import { createZip, listZipEntries } from "./zip.ts";

const TEXTS = { "project.qde": "<Project/>".repeat(500), "sources/ação.txt": "é", "empty.txt": "" };

Deno.test("createZip() writes equal flags in both headers, and texts that an independent library reads", async () => {
  const bytes = await createZip(new Map(Object.entries(TEXTS)));
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  const reader = new ZipReader(new Uint8ArrayReader(bytes), { useWebWorkers: false });
  for (const entry of await reader.getEntries()) {
    assert.equal(view.getUint16(entry.offset + 6, true), entry.rawBitFlag);
    await entry.getData(new Uint8ArrayWriter(), { checkCrc32: true });
  }
  assert.deepEqual(readZipTexts(bytes), TEXTS);
});

Deno.test("listZipEntries() reads a ZIP64 archive and omits directories", async () => {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, zip64: true });
  await writer.add("sources/");
  await writer.add("sources/a.txt", new Uint8ArrayReader(new Uint8Array([1, 2])));
  const entries = await listZipEntries(await writer.close());
  assert.deepEqual(entries.map(({ name, size }) => [name, size]), [["sources/a.txt", 2]]);
  assert.deepEqual([...await entries[0].read()], [1, 2]);
});
