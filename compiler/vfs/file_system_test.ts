import assert from "node:assert/strict";
import { createDiskFixture } from "../../testdata/support/fixture.ts";
import { join, resolve } from "../base/paths.ts";
import { DISK } from "./disk_file_system.ts";
import { MemoryFileSystem } from "./memory_file_system.ts";
import { runTransaction } from "./transaction/run.ts";

const FILES = [["a.txt", "first file"], ["notes/b.txt", "second file"]];

for (const name of ["DISK", "MemoryFileSystem"]) {
  Deno.test(`${name} reads, locks and applies a transaction as FileSystem specifies`, async () => {
    using disk = createDiskFixture(FILES);
    const root = name === "DISK" ? disk.root : resolve("/memory");
    const toPath = (relativePath) => join(root, relativePath);
    const fileSystem = name === "DISK"
      ? DISK
      : new MemoryFileSystem(FILES.map(([path, text]) => [toPath(path), text]));
    const listEntries = (path) =>
      fileSystem.listDirectory(path)?.map(({ name, isDirectory }) => `${name} ${isDirectory}`).sort();

    assert.deepEqual([listEntries(root), listEntries(toPath("missing"))], [
      ["a.txt false", "notes true"],
      undefined,
    ]);
    const buffer = new Uint8Array(8);
    assert.equal(
      new TextDecoder().decode(buffer.subarray(0, fileSystem.readInto(toPath("a.txt"), buffer, 6))),
      "file",
    );
    assert.throws(() => fileSystem.createFile(toPath("a.txt")));
    assert.throws(() => fileSystem.remove(toPath("notes")));

    const lock = fileSystem.tryLock(toPath("a.txt"), { create: false });
    assert.equal(fileSystem.tryLock(toPath("a.txt"), { create: false }), undefined);
    assert.equal(lock.readText(), "first file");
    lock.close();

    await runTransaction(fileSystem, [root], () => [
      { kind: "write", path: toPath("a.txt"), content: ["new ", "text"], expectedText: "first file" },
      { kind: "move", path: toPath("notes/b.txt"), newPath: toPath("moved/c.txt") },
    ]);
    assert.equal(new TextDecoder().decode(fileSystem.readBytes(toPath("a.txt"))), "new text");
    assert.deepEqual([root, toPath("notes"), toPath("moved")].map(listEntries), [
      ["a.txt false", "moved true", "notes true"],
      [],
      ["c.txt false"],
    ]);
  });
}
