/**
 * The project data that benchmarks need: the expected item count, and the positions to edit.
 *
 * It comes from a text search, so that it is independent of the compiler under test. Block keywords must be in
 * uppercase and start in the first column.
 *
 * @module
 */

import { readdirSync } from "node:fs";
import { basename, join } from "node:path";

export interface Project {
  name: string;
  directory: string;
  /** The `.synp`. */
  file: string;
  /** The largest `.syn` and the largest `.syno`. */
  annotations: string;
  ontology: string;
  itemCount: number;
  /** The valid exit codes of `check` on this project. */
  expectedExitCodes: number[];
}

export function scanProject(directory: string, expectedExitCodes: number[]): Project {
  const files = listFiles(directory);
  const listPathsBySize = (extension: string) => {
    const matches = files.filter(({ path }) => path.endsWith(extension)).sort((a, b) => b.size - a.size);
    if (matches.length === 0) throw new Error(`The project ${basename(directory)} has no ${extension} file.`);
    return matches.map(({ path }) => path);
  };
  const annotations = listPathsBySize(".syn");
  return {
    name: basename(directory),
    directory,
    file: listPathsBySize(".synp")[0],
    annotations: annotations[0],
    ontology: listPathsBySize(".syno")[0],
    itemCount: annotations.reduce(
      (sum, path) => sum + (Deno.readTextFileSync(path).match(/^ITEM @/gm)?.length ?? 0),
      0,
    ),
    expectedExitCodes,
  };
}

export function listFiles(directory: string): { path: string; size: number }[] {
  return readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => ({ path, size: Deno.statSync(path).size }));
}

export function getDirectorySize(directory: string): number {
  return listFiles(directory).reduce((sum, { size }) => sum + size, 0);
}

export interface Token {
  text: string;
  line: number;
  character: number;
}

/**
 * Returns the first usage of each defined code that starts a field value in the second half of
 * `project.annotations`.
 */
export function findCodeUsages(project: Project): Token[] {
  const definedCodes = new Set(Deno.readTextFileSync(project.ontology).match(/(?<=^ONTOLOGY )\S+/gm));
  const lines = Deno.readTextFileSync(project.annotations).split("\n");
  const usages = new Map<string, Token>();
  for (let line = lines.length >> 1; line < lines.length; line++) {
    const [, prefix, text] = /^(\s+\S+: )([^\s,]+)(?:,| ->|\s*$)/.exec(lines[line]) ?? [];
    if (definedCodes.has(text) && !usages.has(text)) {
      usages.set(text, { text, line, character: prefix.length });
    }
  }
  return [...usages.values()];
}

/** Returns the first `keyword` block of `text`, with the tokens of its first field name and its terminator. */
export function findFirstBlock(
  text: string,
  keyword: "ITEM" | "ONTOLOGY",
): { text: string; field: Token; end: Token } {
  const lines = text.split("\n");
  const headerLine = lines.findIndex((line) => line.startsWith(`${keyword} `));
  const end = lines.findIndex((line) => line.startsWith(`END ${keyword}`));
  const [, indentation, name] = /^(\s*)([^:]*)/.exec(lines[headerLine + 1])!;
  return {
    text: lines.slice(headerLine, end + 1).join("\n"),
    field: { text: name, line: headerLine + 1, character: indentation.length },
    end: { text: `END ${keyword}`, line: end, character: 0 },
  };
}
