import assert from "node:assert/strict";
import { createRandomAccessFile, createTestZip } from "../../../testdata/support/refi_qda.ts";
import { openArchive } from "./archive.ts";
import { MAX_IMPORT_BYTES } from "./import_limits.ts";

function setDeclaredSize(size: number, zip: Uint8Array) {
  const view = new DataView(zip.buffer);
  const centralDirectoryOffset = view.getUint32(zip.length - 6, true);
  view.setUint32(22, size, true);
  view.setUint32(centralDirectoryOffset + 24, size, true);
  return zip;
}

Deno.test("openArchive() matches entry names case-insensitively and ignores AppleDouble files", async () => {
  const archive = await openArchive(createRandomAccessFile(createTestZip({
    "My study.QDE": "<Project/>",
    "._My study.QDE": "",
    "Sources/.root": "",
    "Sources/AB.TXT": "\uFEFFone\r\n",
  })));
  assert.equal(archive.xml, "<Project/>");
  assert.equal(archive.getText("internal://ab.txt"), "\uFEFFone\r\n");
  assert.equal(archive.getText("Ab.txt"), "\uFEFFone\r\n");
});

Deno.test("openArchive() does not resolve relative, absolute or parent paths", async () => {
  const archive = await openArchive(
    createRandomAccessFile(createTestZip({ "p.qde": "", "sources/a.txt": "a", "../b.txt": "b" })),
  );
  for (
    const path of ["relative:///a.txt", "absolute:///sources/a.txt", "internal://../../b.txt", "../b.txt"]
  ) {
    assert.equal(archive.getText(path), undefined, path);
  }
});

Deno.test("openArchive() rejects a declared size above the limit before decompressing", async () => {
  const zip = setDeclaredSize(MAX_IMPORT_BYTES + 1, createTestZip({ "p.qde": "<Project/>" }));
  await assert.rejects(openArchive(createRandomAccessFile(zip)), /more than 256 MiB/);
  const codebook = {
    size: MAX_IMPORT_BYTES + 1,
    read: (_: number, length: number) => createRandomAccessFile("<C").read(0, length),
  };
  await assert.rejects(openArchive(codebook), /more than 256 MiB/);
});

Deno.test("openArchive() rejects an understated size, a corrupt entry and a truncated archive", async () => {
  const createValidZip = () => createTestZip({ "p.qde": `<Project>${" ".repeat(5000)}</Project>` }, 0);
  const corruptZip = createValidZip().fill(120, 100, 101);
  const understatedZip = setDeclaredSize(10, createTestZip({ "p.qde": " ".repeat(5000) }));
  for (const zip of [understatedZip, corruptZip, createValidZip().slice(0, 2000)]) {
    await assert.rejects(openArchive(createRandomAccessFile(zip)), /cannot be unpacked/);
  }
});

Deno.test("openArchive() rejects a zip without a .qde file, and XML that is not UTF-8", async () => {
  await assert.rejects(
    openArchive(createRandomAccessFile(createTestZip({ "word/document.xml": "" }))),
    /one \.qde file .* has 0/,
  );
  await assert.rejects(openArchive(createRandomAccessFile(new Uint8Array([60, 0xe3, 62]))), /UTF-8/);
});
