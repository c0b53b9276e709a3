/**
 * Writes `dist/`.
 *
 * @module
 */

import "../cli/deno_version.ts";

// Dynamic, so that an unsupported Deno exits before it evaluates esbuild.
const { buildBundle, REPOSITORY } = await import("./bundle.ts");
await buildBundle(`${REPOSITORY}/dist`);
console.log("Built dist/main.js and dist/mod.js");
