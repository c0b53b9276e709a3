/**
 * Resolves a user-supplied name without a cursor position.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";
import { appendHint, findClosestName, formatOptionalSuggestion } from "../base/suggest.ts";
import { getTopicValues } from "../model/codebook.ts";
import type { Project } from "../model/project.ts";
import { findNameOccurrences, type NameId, type NameKind } from "../model/symbol_index.ts";
import { computeNameKey, normalizeInputName } from "./validate_name.ts";

export const NAME_KINDS = ["code", "source", "field", "relation", "label", "topic"] as const;

/**
 * Returns the symbols of `kinds` that match `input`. Throws with the closest name as a hint if there are
 * none.
 */
export function lookupSymbols(project: Project, input: string, kinds: readonly NameKind[]): NameId[] {
  const ids = kinds.flatMap((kind) => {
    const key = computeNameKey(kind, normalizeInputName(kind, input));
    const fields = kind === "relation" || kind === "label"
      ? [...project.template.fields.keys()]
      : [undefined];
    return fields.map((field): NameId => ({ kind, key, field }));
  });
  const isKnown = (id: NameId) =>
    getKnownNames(project, id).some((name) => computeNameKey(id.kind, name) === id.key);
  // The symbol index also contains undeclared names, but is slower to query.
  const knownIds = ids.filter(isKnown);
  const matches = knownIds.length > 0
    ? knownIds
    : ids.filter((id) => findNameOccurrences(project, id).length > 0);
  if (matches.length > 0) return matches;

  const closestName = findClosestName(
    normalizeInputName(kinds[0], input),
    ids.flatMap((id) => getKnownNames(project, id)),
  );
  const [en, pt] = kinds.length > 1 ? ["name", "o nome"] : KIND_LABELS[kinds[0]];
  const message = {
    en: `The project has no ${en} ${quoteText(input)}`,
    pt: `O projeto não tem ${pt} ${quoteText(input)}`,
  };
  throw new SynesisError("unknown-name", appendHint(message, formatOptionalSuggestion(closestName)));
}

const KIND_LABELS: Record<NameKind, readonly [en: string, pt: string]> = {
  code: ["code", "o código"],
  source: ["source", "a fonte"],
  field: ["field", "o campo"],
  relation: ["relation", "a relação"],
  label: ["label", "o rótulo"],
  topic: ["topic", "o tópico"],
};

function getKnownNames(project: Project, { kind, field }: NameId): string[] {
  const { template, codebook } = project;
  const spec = template.fields.get(field ?? "");
  switch (kind) {
    case "code":
      return [...codebook.vocabulary.names.values(), ...project.useCounts.keys()];
    case "source":
      return [
        ...project.sourceBlocks.map(({ name }) => name),
        ...project.bibliography?.references.keys() ?? [],
      ];
    case "field":
      return [...template.fields.keys()];
    case "relation":
      return [...spec!.relations.keys()];
    case "label":
      return spec!.values.map(({ key }) => key);
    case "topic":
      return template.definitions.some(({ type }) => type === "TOPIC")
        ? [...project.dataFiles.values()].flatMap(({ blocks }) => blocks.flatMap(getTopicValues))
          .map(({ content }) => content.text)
        : [];
  }
}
