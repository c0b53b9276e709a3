/**
 * The modules that `check` loads. esbuild emits one chunk for each set of modules that the same entry points
 * import, and each chunk adds load time. Every entry point imports this file, so these are one chunk.
 *
 * @module
 */

import "../cli/deno_version.ts";
import "../cli/run.ts";
import "../cli/commands/check.ts";
