import assert from "node:assert/strict";
import { join } from "../compiler/base/paths.ts";

function listSourceFiles(directory) {
  return [...Deno.readDirSync(directory)].flatMap(({ name, isDirectory }) =>
    isDirectory ? listSourceFiles(join(directory, name)) : name.endsWith(".ts") ? [join(directory, name)] : []
  );
}

Deno.test("every npm specifier is pinned to an exact version", () => {
  const resolveRepositoryPath = (name) => join(import.meta.dirname, "..", name);
  const paths = [
    resolveRepositoryPath("deno.json"),
    ...["cli", "compiler", "lsp"].map(resolveRepositoryPath).flatMap(listSourceFiles),
  ];
  const specifiers = paths.flatMap((path) =>
    Deno.readTextFileSync(path).match(/(?<=")npm:[^"\s]+(?=")/g) ?? []
  );
  assert.ok(specifiers.length > 10);
  assert.deepEqual(specifiers.filter((specifier) => !/\w@\d+\.\d+\.\d+(\/|$)/.test(specifier)), []);
});
