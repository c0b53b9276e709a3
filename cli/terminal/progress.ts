import { truncateText } from "../../compiler/base/mod.ts";
import { rewriteLine } from "./terminal.ts";

/** Small enough to avoid line wrapping, since only the last terminal line can be overwritten. */
const PROGRESS_LINE_WIDTH = 60;

/** Rewrites one line of a terminal, and writes nothing to a pipe or a file. Empty text clears the line. */
export function showProgress(text: string): void {
  if (!Deno.stderr.isTerminal()) return;
  rewriteLine(truncateText(text, PROGRESS_LINE_WIDTH).padEnd(PROGRESS_LINE_WIDTH));
}
