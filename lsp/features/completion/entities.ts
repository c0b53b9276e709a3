/**
 * Completion of entities after `IDENTIFIES` and `REFERS TO`. Entities link projects, so the templates of
 * other projects are loaded too, but not their data.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { basename, memoize } from "../../../compiler/base/mod.ts";
import { type FieldSpec, Template } from "../../../compiler/model/mod.ts";
import { TextFile } from "../../../compiler/text/mod.ts";
import { readManifestIncludes } from "../../../compiler/workspace/mod.ts";
import { type CompletionCandidate, type CompletionEnvironment, createCandidate } from "./list.ts";

const getTemplate = memoize((file: TextFile) => new Template(file));

/** Entities declared with `oppositeProperty` rank first. */
export function getEntityCandidates(
  currentTemplate: Template,
  currentField: FieldSpec | undefined,
  oppositeProperty: "identifies" | "refersTo",
  environment: CompletionEnvironment,
): CompletionCandidate[] {
  const templates = [
    currentTemplate,
    ...loadKnownTemplates(environment).filter(({ file }) => file !== currentTemplate.file),
  ];
  const candidates = new Map<string, CompletionCandidate>();
  for (const property of new Set([oppositeProperty, "identifies", "refersTo"] as const)) {
    for (const { file, definitions } of templates) {
      for (const spec of definitions) {
        const entity = spec[property];
        if (!entity || spec === currentField || candidates.has(entity)) continue;
        const detail = `${spec.name}, ${basename(file.path)}`;
        candidates.set(entity, createCandidate(entity, { kind: lsp.CompletionItemKind.Interface, detail }));
      }
    }
  }
  return [...candidates.values()];
}

function loadKnownTemplates({ vfs, getProjectPaths }: CompletionEnvironment): Template[] {
  return getProjectPaths().flatMap((path) => readManifestIncludes(path, vfs).resolvedIncludes.includes)
    .flatMap(({ include, paths }) => include.kind === "TEMPLATE" ? paths : [])
    .map((path) => vfs.read(path))
    .flatMap((file) => file instanceof TextFile ? getTemplate(file) : []);
}
