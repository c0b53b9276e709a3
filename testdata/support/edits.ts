/**
 * Support for edit tests: in-memory projects, random mutations and comparable exports.
 *
 * @module
 */

import fc from "npm:fast-check@4.3.0";
import exportJson from "../../compiler/formats/json/export.ts";
import { getRelativePath, join } from "../../compiler/base/paths.ts";
import type { Project } from "../../compiler/model/project.ts";
import { getDiagnosticCode } from "../../compiler/rules/diagnostic.ts";
import { applyEdits, groupEditsByFile, type TextEdit } from "../../compiler/text/text_edit.ts";
import { Workspace } from "../../compiler/workspace/workspace.ts";
import { loadConformanceCases } from "./cases.ts";
import { ROOT } from "./fixture.ts";

export interface Sample {
  name: string;
  projectName: string;
  files: Map<string, string>;
}

export function applyToWorkspace(workspace: Workspace, edits: readonly TextEdit[]): void {
  for (const [file, fileEdits] of groupEditsByFile(edits)) {
    workspace.vfs.open(file.path, applyEdits(file.text, fileEdits));
  }
}

/** Returns the new text of each edited file, keyed by its fixture path. */
export function getEditedTexts(edits: readonly TextEdit[]): Record<string, string> {
  return Object.fromEntries(
    [...groupEditsByFile(edits)].map((
      [file, fileEdits],
    ) => [getRelativePath(ROOT, file.path), applyEdits(file.text, fileEdits)]),
  );
}

export function openSample({ files, projectName }: Sample) {
  const workspace = new Workspace();
  for (const [name, text] of files) workspace.vfs.open(join(ROOT, name), text);
  const path = join(ROOT, projectName);
  return {
    workspace,
    get project() {
      return workspace.getProject(path);
    },
    get snapshot() {
      return workspace.getSnapshot(path);
    },
    get diagnostics() {
      return [...workspace.getSnapshot(path).diagnostics.values()].flat();
    },
    /** The codes of the errors, sorted. */
    get errors() {
      return this.diagnostics.filter(({ rule }) => rule.severity === "error").map(getDiagnosticCode).sort();
    },
  };
}

/** Returns the JSON export without `line` and `column` members. */
export function exportWithoutPositions(project: Project) {
  const { files } = exportJson({ project, target: "out", language: "en", generatedAt: "2024-01-01" });
  const text = [...files.get("out") as Iterable<string>].join("");
  return JSON.parse(text, (key, value) => key === "line" || key === "column" ? undefined : value);
}

export function loadExampleSample(): Sample {
  const directory = join(import.meta.dirname!, "..", "example");
  const names = ["", "interviews/"].flatMap((subdirectory) =>
    [...Deno.readDirSync(join(directory, subdirectory))].filter(({ isFile }) => isFile).map(({ name }) =>
      subdirectory + name
    )
  );
  const files = new Map(names.sort().map((name) => [name, Deno.readTextFileSync(join(directory, name))]));
  return { name: "example", projectName: "gardens.synp", files };
}

/** Loads the example project and every conformance case. */
export function loadSamples(): Sample[] {
  const decoder = new TextDecoder();
  return [
    loadExampleSample(),
    ...loadConformanceCases().map(({ name, projects, files }) => ({
      name,
      projectName: projects[0],
      files: new Map([...files].map(([name, bytes]) => [name, decoder.decode(bytes)])),
    })),
  ];
}

const MUTATIONS: ((line: string) => string)[] = [
  (line) => ` ${line}`,
  (line) => `\t${line}`,
  (line) => line.trimStart(),
  (line) => line.replace(/^ {2}/, ""),
  (line) => line.replace(/^ /, "\u00a0"),
  (line) => `${line}  `,
  (line) => `${line}\r`,
  (line) => `${line} # remark`,
  (line) => `${line}\n`,
  (line) => `${line}\n \n\n`,
  (line) => `${line}\n# remark`,
  (line) => `${line}\n\n            # deep remark\n`,
  (line) => `${line}\n           more 🌱`,
  (line) => `${line}\n${line}`,
  (line) => line.toLowerCase(),
  (line) => line.replaceAll(", ", ",").replaceAll(" -> ", "->"),
  (line) => line.replace(", ", ",\n          ").replace(" -> ", " ->\n         "),
  (line) => line.replace(/(\S) /, "$1   "),
  (line) => line.replace(/(\S) /, "$1"),
  (line) => line.replace(": ", " :\n         "),
  (line) => line.replace("->", "→"),
  (line) => line.replace(/,$/, ""),
  (line) => line.slice(0, -2),
  () => "",
];

/** Generates one of `originals` with up to `maxMutationCount` typical typing errors. */
export function createMutatedSamples(
  originals: readonly Sample[],
  maxMutationCount = 6,
): fc.Arbitrary<Sample> {
  const mutation = fc.tuple(fc.nat(), fc.nat(), fc.nat(MUTATIONS.length - 1));
  return fc.tuple(
    fc.nat(originals.length - 1),
    fc.array(mutation, { minLength: 1, maxLength: maxMutationCount }),
  ).map(
    ([index, mutations]) => {
      const files = new Map(originals[index].files);
      const names = [...files.keys()];
      for (const [file, line, kind] of mutations) {
        const name = names[file % names.length];
        const lines = files.get(name)!.split("\n");
        const lineIndex = line % lines.length;
        files.set(name, lines.with(lineIndex, MUTATIONS[kind](lines[lineIndex])).join("\n"));
      }
      return { ...originals[index], files };
    },
  );
}

/** Returns the fast-check parameters. `FUZZ_RUNS` overrides `defaultRunCount`. */
export function getFuzzParameters(defaultRunCount: number) {
  return { seed: 9, numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? defaultRunCount) };
}
