/**
 * Completion of concepts and undefined codes.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { appendToGroup, formatCount, memoize, normalizeSearchText } from "../../../compiler/base/mod.ts";
import { getAliasTargets, getConceptDefinition, type Vocabulary } from "../../../compiler/model/mod.ts";
import { isDefinableConceptName } from "../../../compiler/rules/mod.ts";
import type { RequestContext } from "../../core/session.ts";
import type { CandidateDetails, CompletionCandidate } from "./list.ts";

/** The one kind that the official extension hides when `completion.autoImportCodes` is off. */
const CODE = lsp.CompletionItemKind.Constant;

/** Returns each concept's code key, name and normalized search keys. */
export const getConceptSearchEntries = memoize(({ names, labels }: Vocabulary) => {
  const terms = new Map<string, string[]>();
  for (const [term, name] of labels) appendToGroup(terms, name, normalizeSearchText(term));
  return Array.from(names, ([code, label]) => (
    { code, label, key: normalizeSearchText(label), terms: terms.get(label)?.join(" ") }
  ));
});

/** Weights concepts by use count. A concept also matches the terms of its `LABEL` fields. */
export function getConceptCandidates(
  { project, client }: RequestContext,
  excludedKeys: ReadonlySet<string>,
): CompletionCandidate[] {
  const { codebook, useCounts } = project;
  const getDetails = (code: string): CandidateDetails => {
    const concept = codebook.concepts.get(code)!;
    const [target] = getAliasTargets(concept);
    return {
      kind: CODE,
      labelDescription: client.localize(formatCount(useCounts.get(code) ?? 0, "use")),
      detail: target
        ? client.localize({ en: `alias of ${target.text}`, pt: `apelido de ${target.text}` })
        : getConceptDefinition(concept),
      documentationTarget: { name: { kind: "code", key: code } },
    };
  };
  return getConceptSearchEntries(codebook.vocabulary).filter(({ code }) => !excludedKeys.has(code)).map((
    { code, label, key, terms },
  ): CompletionCandidate => ({
    label,
    key,
    terms,
    weight: useCounts.get(code),
    getDetails: () => getDetails(code),
  }));
}

/** Codes are often used before they are defined. They rank below all concepts, since they may be typos. */
export function getUndefinedCodeCandidates(
  { project, client }: RequestContext,
  excludedKeys: ReadonlySet<string>,
): CompletionCandidate[] {
  const { useCounts, codebook } = project;
  const pendingKeys = new Set(
    useCounts.keys().filter((code) => !codebook.vocabulary.has(code) && !excludedKeys.has(code)),
  );
  const candidates: CompletionCandidate[] = [];
  for (const item of project.findItemsUsing(pendingKeys)) {
    if (pendingKeys.size === 0) break;
    for (const code of item.resolved.uses) {
      if (!pendingKeys.delete(code.key) || !isDefinableConceptName(code)) continue;
      const count = useCounts.get(code.key)!;
      const getDetails = (): CandidateDetails => ({
        kind: CODE,
        labelDescription: client.localize(formatCount(count, "use")),
        detail: client.localize({ en: "not in the ontology", pt: "fora da ontologia" }),
        documentationTarget: { name: { kind: "code", key: code.key } },
      });
      candidates.push({
        label: code.text,
        key: normalizeSearchText(code.text),
        weight: -1 / count,
        getDetails,
      });
    }
  }
  return candidates;
}
