import { toDisplayPath } from "../../compiler/base/mod.ts";
import { sanitizeLine } from "../terminal/terminal.ts";

/** Returns the display path with control characters replaced, for output that is not sanitized later. */
export function toSanitizedPath(path: string): string {
  return sanitizeLine(toDisplayPath(path));
}
