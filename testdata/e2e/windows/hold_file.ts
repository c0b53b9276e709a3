/**
 * Usage: `hold_file.ts PATH DURATION_MS COMMAND...`. Opens PATH without `FILE_SHARE_DELETE`, as Excel does, and runs
 * COMMAND. Closes PATH DURATION_MS after the command has created its journal, and exits with the command's status.
 *
 * @module
 */

import { existsSync } from "node:fs";

const GENERIC_READ = 0x80000000;
const FILE_SHARE_READ = 1;
const OPEN_EXISTING = 3;

const [path, durationMs, ...command] = Deno.args;
const { symbols } = Deno.dlopen("kernel32.dll", {
  CreateFileW: { parameters: ["buffer", "u32", "u32", "pointer", "u32", "u32", "pointer"], result: "i64" },
  CloseHandle: { parameters: ["i64"], result: "i32" },
});
const widePath = Uint16Array.from(`${path}\0`, (character) => character.charCodeAt(0));
const handle = symbols.CreateFileW(widePath, GENERIC_READ, FILE_SHARE_READ, null, OPEN_EXISTING, 0, null);
if (handle === -1n) throw new Error(`CreateFileW failed for ${path}.`);

const child = new Deno.Command("cmd", { args: ["/c", ...command] }).spawn();
const timer = setInterval(() => {
  if (!existsSync(".synesis-journal")) return;
  clearInterval(timer);
  setTimeout(() => symbols.CloseHandle(handle), Number(durationMs));
}, 10);
Deno.exit((await child.status).code);
