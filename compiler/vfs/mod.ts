/**
 * File systems and the buffer overlay.
 *
 * @module
 */

export { DISK } from "./disk_file_system.ts";
export { resolveDestination } from "./file_system.ts";
export { type Output, writeOutput } from "./output.ts";
export { readByteOrderMark } from "./read_text.ts";
export { Vfs } from "./vfs.ts";
