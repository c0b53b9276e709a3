/**
 * BibTeX keys that are ambiguous, or that a `SOURCE` header cannot contain.
 *
 * @module
 */

import { appendToGroup } from "../../base/collections.ts";
import { quoteText } from "../../base/i18n.ts";
import { memoize } from "../../base/memo.ts";
import { Suggester } from "../../base/suggest.ts";
import type { Bibliography, BibReference } from "../../model/bibliography.ts";
import { formatEntryTitle, formatShortCitation } from "../../model/citation.ts";
import { latexToPlainText } from "../../model/latex.ts";
import type { Project } from "../../model/project.ts";
import { compareWorks, containsAllFields } from "../../model/work_identity.ts";
import { findMalformedKeys } from "../../syntax/block_lines.ts";
import { isSourceKey, toCaselessKey } from "../../syntax/names.ts";
import { createReplacement } from "../../text/text_edit.ts";
import type { Location } from "../../text/text_file.ts";
import { duplicateDeclaration } from "../common.ts";
import {
  createFix,
  defineRule,
  type DiagnosticSink,
  type Fix,
  getFirstOccurrenceNotes,
} from "../diagnostic.ts";

const MAX_FIX_COUNT = 5;

interface KeyConflict {
  readonly key: string;
  readonly first: Location;
  /** Two conflicting entries, in load order. */
  readonly pair: readonly BibReference[];
}

export const keyInEarlierFile = defineRule<{ key: string; first: Location }>({
  code: "E089",
  severity: "error",
  invalidatesCounts: true,
  en: ({ key }) => [
    `The key ${quoteText(key)} is already in an earlier file`,
    "The earlier one counts. Remove this one, or give it another key.",
  ],
  pt: ({ key }) => [
    `A chave ${quoteText(key)} já está em um arquivo anterior`,
    "Vale a anterior. Remova esta ou dê-lhe outra chave.",
  ],
  getRelated: getFirstOccurrenceNotes,
});

const entryInEarlierFile = defineRule<KeyConflict>({ ...keyInEarlierFile, getFixes: createUniqueKeyFixes });

const ambiguousKey = defineRule<KeyConflict>({
  code: "X031",
  severity: "error",
  invalidatesCounts: true,
  en: ({ key, pair }) => [
    `The key ${quoteText(key)} names two different works: ${pair.map(formatWork).join(" and ")}`,
    "Keep the key for the work that you coded, and give the other entry a key of its own.",
  ],
  pt: ({ key, pair }) => [
    `A chave ${quoteText(key)} designa duas obras diferentes: ${pair.map(formatWork).join(" e ")}`,
    "Mantenha a chave na obra que você codificou e dê outra chave à outra entrada.",
  ],
  getFixes: createUniqueKeyFixes,
  getRelated: getFirstOccurrenceNotes,
});

/** `references` are all the entries with one cited key, in load order. `active` is the one in use. */
export function checkDuplicateKey(
  references: readonly BibReference[],
  active: BibReference,
  report: DiagnosticSink<Location>,
): void {
  const others = references.filter((reference) => reference !== active);
  const conflicting = others.find(({ entry, file }) => {
    const comparison = compareWorks(active.entry, entry);
    return comparison === "different" || (comparison === "unknown" && file !== active.file);
  });
  const other = conflicting ?? others.find(({ entry }) => !containsAllFields(active.entry, entry));
  if (!other) return;
  const pair = references.filter((reference) => reference === active || reference === other);
  const [first, second] = pair.map(locateKey);
  const key = pair[1].entry.key.text;
  const isSameFile = other.file === active.file;
  if (conflicting) report(isSameFile ? ambiguousKey : entryInEarlierFile, second, { key, first, pair });
  else report(duplicateDeclaration, second, { name: key, first, precedence: isSameFile ? "last" : "first" });
}

/** One fix for each entry that could keep the key. None is safe: only the researcher knows which work was coded. */
function createUniqueKeyFixes({ key }: KeyConflict, _: Location, { bibliography }: Project): Fix[] {
  const references = bibliography!.repeatedKeys.get(toCaselessKey(key))!;
  return references.slice(0, MAX_FIX_COUNT).map((keptReference) => {
    const unusedKeys = generateUnusedKeys(key, bibliography!);
    const line = keptReference.file.getPosition(keptReference.entry.key.start).line + 1;
    return createFix(
      `Keep ${quoteText(key)} for ${formatWork(keptReference)} (line ${line}) and rename the other entries`,
      `Manter ${quoteText(key)} em ${
        formatWork(keptReference)
      } (linha ${line}) e renomear as outras entradas`,
      references.filter((other) => other !== keptReference).map((other) =>
        createReplacement(locateKey(other), unusedKeys.next().value)
      ),
    );
  });
}

/** Returns the entry that a source named `name` most likely means, if that entry's key cannot be cited. */
export function findUncitableEntry(name: string, bibliography: Bibliography): BibReference | undefined {
  const entries = indexUncitableEntries(bibliography);
  if (entries.size === 0) return undefined;
  const key = normalizeKey(name);
  if (entries.has(key)) return entries.get(key)![0];
  if (isSourceKey(bibliography.findClosestKey(name) ?? "")) return undefined;
  const nearestKey = getSuggester(entries).findClosest(key);
  return nearestKey === undefined ? undefined : entries.get(nearestKey)![0];
}

const getSuggester = memoize((entries: ReadonlyMap<string, unknown>) => new Suggester(entries.keys()));

/** Renames the uncitable key of `reference` to `newKey`, in the bibliography and in every header that contains it. */
export function createKeyRenameFix(reference: BibReference, newKey: string, project: Project): Fix {
  const oldKey = reference.entry.key.text;
  const headers = indexMalformedHeaders(project).get(toCaselessKey(oldKey)) ?? [];
  const matches = indexUncitableEntries(project.bibliography!).get(normalizeKey(newKey));
  return createFix(
    `Rename the key ${quoteText(oldKey)} to ${quoteText(newKey)}`,
    `Renomear a chave ${quoteText(oldKey)} para ${quoteText(newKey)}`,
    [locateKey(reference), ...headers].map((location) => createReplacement(location, newKey)),
    matches?.length === 1 && matches[0] === reference,
  );
}

/** The fixes for a header whose malformed `key` is copied from the bibliography. */
export function createMalformedKeyFixes(key: string, project: Project): Fix[] {
  const reference = project.bibliography?.references.get(toCaselessKey(key));
  const citableKey = latexToPlainText(key).replace(/[\s#,{}]/g, "");
  if (!reference || !citableKey) return [];
  return [
    createKeyRenameFix(
      reference,
      generateUnusedKeys(citableKey, project.bibliography!).next().value,
      project,
    ),
  ];
}

/** By `normalizeKey`, including every entry of a repeated key. */
const indexUncitableEntries = memoize(({ references, repeatedKeys }: Bibliography) =>
  Map.groupBy(
    [...references].filter(([key]) => !isSourceKey(key)).flatMap(([key, active]) =>
      repeatedKeys.get(key) ?? active
    ),
    ({ entry }) => normalizeKey(entry.key.text),
  )
);

/** The location of each malformed key in a `SOURCE` or `ITEM` header, by caseless key. */
const indexMalformedHeaders = memoize(({ annotationFiles }: Project) => {
  const locations = new Map<string, Location[]>();
  for (const { file, tree } of annotationFiles.filter((data) => data.malformedHeaderKeys.length > 0)) {
    tree.nodes.forEach(({ kind }, index) => {
      if (kind !== "filler") return;
      for (
        const key of findMalformedKeys(
          file.text,
          tree.starts[index],
          tree.starts[index + 1] ?? file.text.length,
        )
      ) {
        appendToGroup(locations, toCaselessKey(key.text), file.toLocation(key));
      }
    });
  }
  return locations;
});

/** Ignores case, LaTeX and separators, so that `Van Aa2024` matches `van_aa2024`. */
function normalizeKey(key: string): string {
  return toCaselessKey(latexToPlainText(key)).replace(/[\s#,{}._-]/g, "");
}

/** Yields `key`, `key_2`, `key_3` and so on, except those that `bibliography` has. */
function* generateUnusedKeys(key: string, bibliography: Bibliography): Generator<string, never> {
  for (let suffix = 1;; suffix++) {
    const candidate = suffix === 1 ? key : `${key}_${suffix}`;
    if (!bibliography.getEntry(toCaselessKey(candidate))) yield candidate;
  }
}

export function locateKey({ file, entry }: BibReference): Location {
  return file.toLocation(entry.key);
}

function formatWork({ entry }: BibReference): string {
  return quoteText(
    [formatShortCitation(entry), formatEntryTitle(entry)].filter(Boolean).join(", ") || entry.key.text,
  );
}

export const RULES = [keyInEarlierFile, entryInEarlierFile, ambiguousKey];
