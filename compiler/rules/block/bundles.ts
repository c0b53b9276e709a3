/**
 * Rules for bundles: fields that must occur equally often in a block.
 *
 * @module
 */

import { quoteList, quoteText } from "../../base/i18n.ts";
import { addFields } from "../../codegen/scaffold.ts";
import { countBundleOccurrences } from "../../model/bundles.ts";
import type { Bundle } from "../../model/requirements.ts";
import type { ResolvedBlock, Value } from "../../model/resolved_block.ts";
import type { Template } from "../../model/template.ts";
import { createFix, defineRule, type DiagnosticSink } from "../diagnostic.ts";
import { createAddFieldsFix } from "./fields.ts";

export const incompleteBundle = defineRule<{ bundle: Bundle; missing: string[] }>({
  code: "E016",
  severity: "error",
  en: ({ bundle, missing }) => [
    `${quoteList(bundle.members)} must be written together, but this block lacks ${quoteList(missing)}`,
    bundle.required ? "Add what is missing." : "Add what is missing, or remove them all.",
  ],
  pt: ({ bundle, missing }) => [
    `${quoteList(bundle.members)} devem ser escritos juntos, mas neste bloco falta ${quoteList(missing)}`,
    bundle.required ? "Acrescente o que falta." : "Acrescente o que falta ou remova todos.",
  ],
  getFixes: ({ missing }, location, project) => [createAddFieldsFix(missing, location, project)],
});

type MemberCounts = ReadonlyMap<string, number>;

const formatMemberCounts = (counts: MemberCounts) =>
  [...counts].map(([name, count]) => `${count} × ${quoteText(name)}`).join(", ");

const unbalancedBundle = defineRule<{ counts: MemberCounts; groups: Value[][] }>({
  code: "E017",
  severity: "error",
  invalidatesCounts: true,
  en: ({ counts }) => [
    `These fields go in sets, but the block has ${formatMemberCounts(counts)}`,
    "Add the missing field to the set that starts here.",
  ],
  pt: ({ counts }) => [
    `Estes campos vêm em conjuntos, mas o bloco tem ${formatMemberCounts(counts)}`,
    "Acrescente o campo que falta ao conjunto que começa aqui.",
  ],
  getFixes({ counts, groups }, location, project) {
    const block = project.findBlockAt(location.file.path, location.start)!;
    const maxCount = Math.max(...counts.values());
    const missingCounts = new Map([...counts].map(([name, count]) => [name, maxCount - count]));
    const edits = groups.flatMap((group) => {
      const names = [...missingCounts.keys()].filter((name) =>
        missingCounts.get(name)! > 0 && !group.some((value) => value.name === name)
      );
      for (const name of names) missingCounts.set(name, missingCounts.get(name)! - 1);
      return names.length > 0 ? addFields(block, names, group.at(-1)!.syntax) : [];
    });
    return [createFix("Add the missing fields", "Acrescentar os campos que faltam", edits)];
  },
});

/** Returns the number of occurrences in `values` of each of `members`, in the same order. */
export function countBundleMembers(values: readonly Value[], members: readonly string[]): number[] {
  const counts = members.map(() => 0);
  for (let index = 0; index < values.length; index++) {
    const memberIndex = members.indexOf(values[index].name);
    if (memberIndex >= 0) counts[memberIndex] += countBundleOccurrences(values[index]);
  }
  return counts;
}

export function checkBundles(block: ResolvedBlock, template: Template, report: DiagnosticSink): void {
  const { bundles } = template.requirements[block.kind];
  for (let index = 0; index < bundles.length; index++) {
    const counts = countBundleMembers(block.values, bundles[index].members);
    const isBalanced = counts.every((count) => count === counts[0]);
    if (!isBalanced || (counts[0] === 0 && bundles[index].required)) {
      reportBundle(block, bundles[index], counts, report);
    }
  }
}

function reportBundle(
  { values, syntax }: ResolvedBlock,
  bundle: Bundle,
  counts: number[],
  report: DiagnosticSink,
): void {
  const { members } = bundle;
  const memberValues = values.filter((value) => members.includes(value.name));
  const missing = members.filter((_, index) => counts[index] === 0);
  if (missing.length > 0) {
    return report(incompleteBundle, memberValues[0]?.syntax.name ?? syntax.header, { bundle, missing });
  }
  const groups = groupBundleValues(memberValues);
  const [first] = groups.find((group) => group.length < members.length)!;
  report(unbalancedBundle, first.syntax.name, {
    counts: new Map(members.map((name, index) => [name, counts[index]])),
    groups,
  });
}

/** Partitions `memberValues` into groups, starting a new group whenever a field name repeats. */
function groupBundleValues(memberValues: readonly Value[]): Value[][] {
  const groups: Value[][] = [[]];
  for (const value of memberValues) {
    for (let remainingCount = countBundleOccurrences(value); remainingCount > 0; remainingCount--) {
      if (groups.at(-1)!.some(({ name }) => name === value.name)) groups.push([]);
      groups.at(-1)!.push(value);
    }
  }
  return groups;
}

export const RULES = [incompleteBundle, unbalancedBundle];
