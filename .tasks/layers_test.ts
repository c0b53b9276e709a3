import assert from "node:assert/strict";
import { posix } from "node:path";

const REPOSITORY = new URL("../", import.meta.url);

/** A layer imports only from itself and from the layers before it. */
const LAYERS = {
  compiler: [
    "base",
    "text",
    "vfs",
    "syntax",
    "model",
    "anchoring",
    "codegen",
    "merge",
    "rules",
    "workspace",
    "analysis",
    "git",
    "diff",
    "formatter",
    "refactor",
    "import",
    "formats",
    "explain",
    "api",
    "mod.ts",
  ],
  cli: ["deno_version.ts", "templates", "terminal", "render", "args", "commands", "run.ts"],
  lsp: ["protocol", "core", "features", "explorer", "handlers", "server.ts", "mod.ts"],
};

const isEntryPoint = (path) => posix.basename(path) === "mod.ts";

function listSourceFiles(directory) {
  return [...Deno.readDirSync(new URL(directory, REPOSITORY))].flatMap(({ name, isDirectory }) => {
    if (isDirectory) return listSourceFiles(`${directory}${name}/`);
    return name.endsWith(".ts") && !name.endsWith("_test.ts") ? [directory + name] : [];
  });
}

/** Static, dynamic and type-only imports between the source files of the product. */
const IMPORTS = Object.keys(LAYERS).flatMap((top) => listSourceFiles(`${top}/`)).flatMap((from) =>
  Array.from(
    Deno.readTextFileSync(new URL(from, REPOSITORY)).matchAll(
      /^(?! \*).*?(?:from |import\(?\s*)"(\.[^"]+)"/gm,
    ),
    ([, specifier]) => ({ from, to: posix.join(posix.dirname(from), specifier) }),
  )
);

function findImports(predicate) {
  return IMPORTS.filter(({ from, to }) => predicate(from.split("/"), to.split("/"), to)).map(({ from, to }) =>
    `${from} -> ${to}`
  );
}

Deno.test("every source file belongs to a layer", () => {
  assert.ok(IMPORTS.length > 1000);
  assert.deepEqual(
    findImports((...paths) => paths.slice(0, 2).some(([top, layer]) => !LAYERS[top]?.includes(layer))),
    [],
  );
});

Deno.test("no layer imports a later layer", () => {
  const isUpward = ([top, layer], [otherTop, otherLayer]) =>
    top === otherTop && LAYERS[top].indexOf(otherLayer) > LAYERS[top].indexOf(layer);
  assert.deepEqual(findImports(isUpward), []);
});

Deno.test("compiler/ imports neither cli/ nor lsp/, and lsp/ does not import cli/", () => {
  const order = ["compiler", "lsp", "cli"];
  assert.deepEqual(findImports(([top], [otherTop]) => order.indexOf(otherTop) > order.indexOf(top)), []);
});

Deno.test("cli/ and lsp/ import only the mod.ts entry points of other packages", () => {
  assert.deepEqual(findImports(([top], [otherTop], path) => top !== otherTop && !isEntryPoint(path)), []);
});
