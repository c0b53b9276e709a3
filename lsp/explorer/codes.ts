/**
 * The Codes and Annotations trees: the occurrences of each code. An alias has a separate entry, because the
 * extension renames the symbol at an entry's first occurrence.
 *
 * @module
 */

import { findCodeDisplayName } from "../../compiler/analysis/mod.ts";
import { appendToGroup, compareByCodePoint, EMPTY_ARRAY, memoize } from "../../compiler/base/mod.ts";
import { type Block, type DataFile, isConceptUse } from "../../compiler/model/mod.ts";
import { type ExplorerLocation, type ProjectView, toExplorerLine, toExplorerLocation } from "./view.ts";

interface CodeUse {
  readonly key: string;
  readonly item: Block;
  readonly occurrence: ExplorerLocation & { readonly context: "code" | "chain"; readonly field: string };
}

/** Returns the codes in order of first use, followed by the unused concepts. */
export const buildCodeEntries = memoize((view: ProjectView) => {
  const { project } = view;
  const { concepts } = project.codebook;
  const uses = groupUsesByCode(project.annotationFiles, view.root);
  return Array.from(new Set([...uses.keys(), ...concepts.keys()]), (key) => {
    const occurrences = (uses.get(key) ?? EMPTY_ARRAY).map(({ occurrence }) => occurrence);
    return {
      code: findCodeDisplayName(project, key),
      usageCount: occurrences.length,
      ontologyDefined: concepts.has(key),
      occurrences,
    };
  });
});

/** Returns every concept with its occurrences in `path`, or in all files if `path` is undefined. */
export const buildAnnotationEntries = memoize(({ project, root }: ProjectView, path: string | undefined) => {
  const files = project.annotationFiles.filter(({ file }) => path === undefined || file.path === path);
  const uses = groupUsesByCode(files, root);
  return [...project.codebook.concepts.values()].sort((a, b) => compareByCodePoint(a.key, b.key)).map(
    (concept) => {
      const { file, line } = toExplorerLine(concept.headerLocation, root);
      return {
        code: concept.name,
        ontologyDefined: true,
        ontologyFile: file,
        ontologyLine: line,
        occurrences: (uses.get(concept.key) ?? EMPTY_ARRAY).map(({ item, occurrence }) => (
          { ...occurrence, itemName: `@${item.name}` }
        )),
      };
    },
  );
});

function groupUsesByCode(files: readonly DataFile[], root: string): Map<string, CodeUse[]> {
  const usesByCode = new Map<string, CodeUse[]>();
  for (const file of files) {
    for (const use of collectFileUses(file, root)) appendToGroup(usesByCode, use.key, use);
  }
  return usesByCode;
}

const collectFileUses = memoize(({ items }: DataFile, root: string) => {
  const uses: CodeUse[] = [];
  for (const item of items) {
    for (const value of item.readResolved().values) {
      if (!isConceptUse(item.kind, value)) continue;
      const context = value.form === "chain" ? "chain" : "code";
      for (const code of value.concepts) {
        const { file, line, column } = toExplorerLocation(item.toLocation(code), root);
        uses.push({ key: code.key, item, occurrence: { file, line, column, context, field: value.name } });
      }
    }
  }
  return uses;
});
