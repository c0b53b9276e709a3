/**
 * Fault injection for write transactions.
 *
 * @module
 */

import { join } from "../../compiler/base/paths.ts";
import { DISK } from "../../compiler/vfs/disk_file_system.ts";

/**
 * Wraps `DISK` to call `onStep(name, args)` before each mutating operation. After `kill()`, every such
 * operation throws, which simulates process termination. A write accepts at most 8 bytes, so it can be
 * interrupted.
 */
export function createFaultyFileSystem(onStep, overrides = {}) {
  let isKilled = false;
  const wrapOperation = (name, action) => (...args) => {
    if (!isKilled) onStep(name, args);
    if (isKilled) throw new Error(`${name}() called after the process was killed`);
    return action(...args);
  };
  const wrapFile = (file, maxBytes) =>
    file && {
      writeSync: wrapOperation("write", (bytes) => file.writeSync(bytes.subarray(0, maxBytes))),
      sync: () => Promise.try(wrapOperation("sync", () => {})),
      close: () => file.close(),
      readText: () => file.readText(),
    };
  const disk = { ...DISK, syncDirectory() {}, ...overrides };
  const fileSystem = {
    ...disk,
    createFile: wrapOperation("createFile", (...args) => wrapFile(disk.createFile(...args), 8)),
    truncateFile: wrapOperation("truncateFile", (path) => wrapFile(disk.truncateFile(path), 8)),
    tryLock: wrapOperation("tryLock", (...args) => wrapFile(disk.tryLock(...args), 300)),
  };
  for (
    const name of ["setAttributes", "createHardLink", "rename", "remove", "createDirectory", "syncDirectory"]
  ) {
    fileSystem[name] = wrapOperation(name, disk[name]);
  }
  return { fileSystem, kill: () => isKilled = true };
}

/** Returns the contents of all files under `root`, keyed by relative path. A directory maps to `null`. */
export function readTree(root, directory = "") {
  const entries = [...Deno.readDirSync(join(root, directory))].flatMap(({ name, isDirectory }) => {
    const path = directory ? `${directory}/${name}` : name;
    return isDirectory
      ? [[path, null], ...Object.entries(readTree(root, path))]
      : [[path, Deno.readTextFileSync(join(root, path))]];
  });
  return Object.fromEntries(entries.sort());
}
