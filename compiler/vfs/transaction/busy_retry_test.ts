import assert from "node:assert/strict";
import { createFaultyFileSystem, readTree } from "../../../testdata/support/faulty_file_system.ts";
import { createDiskFixture } from "../../../testdata/support/fixture.ts";
import { DISK } from "../disk_file_system.ts";
import { isBusyError } from "./busy_retry.ts";
import { recoverTransaction } from "./recovery.ts";
import { runTransaction } from "./run.ts";

const OLD_TREE = { a: "old", b: "old", c: "old" };

/** Writes each file of `OLD_TREE`. A call fails with `EBUSY` if `isBusy` returns true for it. */
function writeFiles(disk, isBusy, overrides = {}) {
  const { fileSystem } = createFaultyFileSystem((name, args) => {
    if (isBusy(name, args)) throw Object.assign(new Error("busy"), { code: "EBUSY" });
  }, overrides);
  const changes = Object.keys(OLD_TREE).map((name) => ({
    kind: "write",
    path: disk.path(name),
    content: "new text",
  }));
  return runTransaction(fileSystem, [disk.root], () => changes);
}

Deno.test("isBusyError() accepts the Windows error numbers only on Windows", () => {
  const classify = (os) =>
    [5, 32, 2].map((number) => isBusyError(new Error(`x (os error ${number}): rename`), os));
  assert.deepEqual([classify("windows"), classify("linux")], [[true, true, false], [false, false, false]]);
});

Deno.test("runTransaction() retries each rename, removal and open that fails once", async () => {
  for (const overrides of [{ createHardLink: () => false }, { setAttributes: () => false }]) {
    using disk = createDiskFixture(Object.entries(OLD_TREE));
    const failedCalls = new Set();
    await writeFiles(
      disk,
      (name, [path]) =>
        /^(rename|remove|truncateFile|readBytes)$/.test(name) && !path.endsWith("journal") &&
        failedCalls.size < failedCalls.add(`${name} ${path}`).size,
      overrides,
    );
    assert.ok(failedCalls.size >= 4);
    assert.deepEqual(readTree(disk.root), { a: "new text", b: "new text", c: "new text" });
  }
});

Deno.test("runTransaction() rolls back with retries and names a file that stays busy", async () => {
  using disk = createDiskFixture(Object.entries(OLD_TREE));
  let restoreCount = 0;
  await assert.rejects(
    writeFiles(
      disk,
      (name, [source, target]) =>
        name === "rename" && (target === disk.path("c") || (source.endsWith("0.old") && restoreCount++ < 2)),
    ),
    /\/c` is open in another program.*no file was changed/,
  );
  assert.deepEqual([readTree(disk.root), restoreCount], [OLD_TREE, 3]);
});

Deno.test("runTransaction() keeps what the other program saves between two retries", async () => {
  using disk = createDiskFixture(Object.entries(OLD_TREE));
  await assert.rejects(
    writeFiles(disk, (name, [, target]) => {
      const isBusy = name === "rename" && target === disk.path("c") && disk.read("c") === "old";
      if (isBusy) disk.write("c", "saved");
      return isBusy;
    }, { createHardLink: () => false }),
    /changed in the meantime/,
  );
  assert.deepEqual(readTree(disk.root), { ...OLD_TREE, c: "saved" });
});

Deno.test("a file that stays busy during the rollback is named, and the other files are restored", async () => {
  using disk = createDiskFixture(Object.entries(OLD_TREE));
  await assert.rejects(
    writeFiles(
      disk,
      (name, [source, target]) =>
        name === "rename" && (target === disk.path("c") || source.endsWith("1.old")),
    ),
    /\/b` is open in another program.*next `synesis` command restores/,
  );
  assert.deepEqual(["a", "b", "c"].map(disk.read), ["old", "new text", "old"]);
  await recoverTransaction(DISK, disk.root);
  assert.deepEqual(readTree(disk.root), OLD_TREE);
});
