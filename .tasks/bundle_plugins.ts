/**
 * esbuild plugins that keep start-up short.
 *
 * @module
 */

import { isBuiltin } from "node:module";
import { join } from "node:path";
import type { Plugin } from "npm:esbuild@0.28.2";

/** Declares each `mod.ts` free of side effects, so that an importer loads only the re-exports that it uses. */
export const PURE_BARRELS_PLUGIN: Plugin = {
  name: "pure-barrels",
  setup(build) {
    build.onResolve({ filter: /^\..*\/mod\.ts$/ }, ({ path, resolveDir }) => ({
      path: join(resolveDir, path),
      sideEffects: false,
    }));
  },
};

/**
 * Loads a Node built-in when its importer is evaluated, without `node:module`, which takes as long to load as
 * Deno takes to start. A built-in whose name matches `removedNames` becomes an empty module.
 */
export function createBuiltinsPlugin(removedNames: RegExp): Plugin {
  return {
    name: "builtins",
    setup(build) {
      build.onResolve(
        { filter: /^[a-z]/ },
        ({ path }) =>
          isBuiltin(path) ? { path: path.replace(/^node:/, ""), namespace: "builtin" } : undefined,
      );
      build.onLoad({ filter: /^/, namespace: "builtin" }, ({ path }) => ({
        contents: `module.exports = ${
          removedNames.test(path) ? "{}" : `globalThis.process.getBuiltinModule("node:${path}")`
        };`,
      }));
    },
  };
}

/**
 * Replaces the module that matches `filter` with functions that parse the JSON results of `functions`. A build with
 * several chunks reads each result from a file of its own, since even an unused string adds to the load time.
 */
export function createPrecomputePlugin(filter: RegExp, functions: Record<string, () => unknown>): Plugin {
  const results = Object.entries(functions).map(([name, compute]) => [name, JSON.stringify(compute())]);
  return {
    name: "precompute",
    setup(build) {
      const { splitting, outdir, write = true } = build.initialOptions;
      const formatJson = (name: string, json: string) =>
        splitting
          ? `Deno.readTextFileSync(new URL("./${name}.json", import.meta.url))`
          : JSON.stringify(json);
      const contents = results.map(([name, json]) =>
        `export const ${name} = () => JSON.parse(${formatJson(name, json)});`
      );
      build.onLoad({ filter }, () => ({ contents: contents.join("\n") }));
      build.onEnd(() => {
        if (!splitting || !write) return;
        for (const [name, json] of results) Deno.writeTextFileSync(join(outdir!, `${name}.json`), json);
      });
    },
  };
}

/** Matches a dynamic import of a source file, but not an import type. */
const DYNAMIC_IMPORT = /(?<!typeof )\bimport\(\s*"(\.[^"]+\.ts)",?\s*\)(?!\.[A-Z])/g;

/**
 * Prepares the source files for `entries` (paths by output name):
 * - Each entry imports `startupPath` first.
 * - A dynamic import of an entry gets a computed specifier, because Deno reads every module that a literal
 *   specifier names before it starts. esbuild splits any other dynamic import as usual.
 * - Non-ASCII characters are escaped, which esbuild does not do in regular expressions. V8 loads ASCII faster.
 */
export function createEntriesPlugin(entries: Record<string, string>, startupPath: string): Plugin {
  const namesByPath = new Map(Object.entries(entries).map(([name, path]) => [path, name]));
  return {
    name: "entries",
    setup(build) {
      build.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const prelude = namesByPath.has(path) ? `import ${JSON.stringify(startupPath)};` : "";
        const source = Deno.readTextFileSync(path).replace(DYNAMIC_IMPORT, (expression, specifier) => {
          const name = namesByPath.get(join(path, "..", specifier));
          return name ? `import(import.meta.resolve("./${name}.js"))` : expression;
        });
        return { loader: "ts", contents: escapeNonAscii(prelude + source) };
      });
    },
  };
}

function escapeNonAscii(source: string): string {
  return source.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
