/**
 * Aliases: concepts whose `USE` field names the one that replaces them.
 *
 * @module
 */

import { quoteList, quoteText } from "../../base/i18n.ts";
import type { Codebook } from "../../model/codebook.ts";
import type { Location } from "../../text/text_file.ts";
import {
  type ConceptReference,
  createReferenceRemovalFixes,
  getConceptReferences,
  locateConceptReference,
} from "../block/name_lists.ts";
import { createReplacementFix, defineRule, type DiagnosticSink } from "../diagnostic.ts";

const selfAlias = defineRule<ConceptReference>({
  code: "E145",
  severity: "error",
  en: (
    { block },
  ) => [`${quoteText(block.name)} cannot be an alias of itself`, "Name the concept to use instead."],
  pt: ({ block }) => [
    `${quoteText(block.name)} não pode ser apelido de si mesmo`,
    "Indique o conceito a usar no lugar dele.",
  ],
  getFixes: createReferenceRemovalFixes,
});

const aliasOfAlias = defineRule<ConceptReference>({
  code: "E146",
  severity: "error",
  en: ({ code }) => [`${quoteText(code.text)} is itself an alias`, "Name the concept that is in use."],
  pt: ({ code }) => [`${quoteText(code.text)} também é um apelido`, "Indique o conceito que está em uso."],
  getFixes({ code }, location, { codebook: { graph } }) {
    const target = graph.resolveAlias(code.key);
    return graph.aliases.has(target) ? [] : [createReplacementFix(location, graph.getDisplayName(target))];
  },
});

const multipleAliasTargets = defineRule<ConceptReference>({
  code: "E147",
  severity: "error",
  en: ({ block }) => [
    `The alias ${quoteText(block.name)} names more than one concept`,
    "Keep one. To split a code in two, recode its items.",
  ],
  pt: ({ block }) => [
    `O apelido ${quoteText(block.name)} indica mais de um conceito`,
    "Mantenha um. Para dividir um código em dois, recodifique seus itens.",
  ],
  getFixes: createReferenceRemovalFixes,
});

const aliasWithFields = defineRule<{ alias: string; fields: ReadonlySet<string> }>({
  code: "E148",
  severity: "error",
  en: ({ alias, fields }) => [
    `${quoteText(alias)} is an alias, so it cannot have ${quoteList(fields)}`,
    "Move what it says to the concept that replaces it.",
  ],
  pt: ({ alias, fields }) => [
    `${quoteText(alias)} é um apelido, por isso não pode ter ${quoteList(fields)}`,
    "Passe esse conteúdo para o conceito que o substitui.",
  ],
});

export function checkAliases({ concepts, graph }: Codebook, report: DiagnosticSink<Location>): void {
  for (const block of concepts.values()) {
    const targets = getConceptReferences(block, block.values.filter(({ spec }) => spec?.role === "USE"));
    const [target] = targets;
    if (!target) continue;
    const secondTarget = targets.find(({ code }) => code.key !== target.code.key);
    if (secondTarget) report(multipleAliasTargets, locateConceptReference(secondTarget), secondTarget);
    else if (target.code.key === block.key) report(selfAlias, locateConceptReference(target), target);
    else if (graph.aliases.has(target.code.key)) report(aliasOfAlias, locateConceptReference(target), target);

    const otherValues = block.values.filter(({ spec }) => spec?.role !== "USE");
    if (otherValues.length === 0) continue;
    const fields = new Set(otherValues.map(({ name }) => name));
    report(aliasWithFields, block.toLocation(otherValues[0].syntax.name), { alias: block.name, fields });
  }
}

export const RULES = [selfAlias, aliasOfAlias, multipleAliasTargets, aliasWithFields];
