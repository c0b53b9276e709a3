/**
 * The formatter.
 *
 * @module
 */

export { formatFile } from "./format.ts";
export { planFormatting } from "./format_projects.ts";
