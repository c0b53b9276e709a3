/** Selects the entries that a bibliography lacks, and assigns their keys. */

import { foldCaseAndAccents } from "../../base/strings.ts";
import { NameAllocator, toSourceKey } from "../../import/names.ts";
import { DecodedEntry } from "../../model/bibliography.ts";
import { formatEntryTitle } from "../../model/citation.ts";
import type { Project } from "../../model/project.ts";
import { getIdentity, type WorkIdentity } from "../../model/work_identity.ts";
import { formatEntry } from "./bibtex.ts";
import type { ReferenceEntry } from "./entry.ts";

export interface ReferencePlan {
  /** The BibTeX to append to the bibliography. Empty if every entry is a duplicate. */
  text: string;
  addedKeys: string[];
  /** The skipped entries, each with the key that its work has in the bibliography. */
  duplicates: { title: string; key: string }[];
  /** The added entries whose own key was in use or not citable. */
  changedKeys: { originalKey: string; key: string }[];
}

interface Work {
  key: string;
}

const CITABLE_KEY = /^[a-z\d][\w-]*$/i;
const CHAPTER_TYPE = /^in(?:book|collection|proceedings)$/;
const MAX_KEY_PART_LENGTH = 20;

export function planReferences(
  project: Project | undefined,
  entries: readonly ReferenceEntry[],
): ReferencePlan {
  const trees = project?.bibliography?.files.map(({ tree }) => tree) ?? [];
  const allocator = new NameAllocator(new Set(trees.flatMap(({ malformedKeys }) => malformedKeys)));
  const index = new WorkIndex();
  for (const rawEntry of trees.flatMap((tree) => tree.entries)) {
    const entry = new DecodedEntry(rawEntry, project?.bibliography);
    if (!allocator.has(entry.key.text)) allocator.allocateName(entry.key.text);
    index.add(entry, getIdentity(entry), { key: entry.key.text });
  }

  const additions: { entry: ReferenceEntry; generateKey: () => string; work: Work }[] = [];
  const duplicates: { title: string; work: Work }[] = [];
  for (const entry of entries) {
    const decodedEntry = decodeEntry(entry);
    const identity = getIdentity(decodedEntry);
    const existingWork = index.find(decodedEntry, identity);
    if (existingWork) {
      duplicates.push({ title: formatEntryTitle(decodedEntry), work: existingWork });
      continue;
    }
    const { key = "" } = entry;
    const work = { key: CITABLE_KEY.test(key) && !allocator.has(key) ? allocator.allocateName(key) : "" };
    index.add(decodedEntry, identity, work);
    additions.push({
      entry,
      work,
      generateKey: () => key ? toSourceKey(key) : generateKey(decodedEntry, identity),
    });
  }
  // Keys are generated last, so that none takes the own key of a later entry.
  for (const { work, generateKey } of additions) work.key ||= allocator.allocateName(generateKey());

  return {
    text: additions.map(({ entry, work }) => formatEntry(entry, work.key)).join("\n"),
    addedKeys: additions.map(({ work }) => work.key),
    duplicates: duplicates.map(({ title, work }) => ({ title, key: work.key })),
    changedKeys: additions.flatMap(({ entry, work: { key } }) =>
      entry.key && entry.key !== key ? [{ originalKey: entry.key, key }] : []
    ),
  };
}

function decodeEntry({ type, fields }: ReferenceEntry): DecodedEntry {
  const key = { text: "", start: 0, end: 0 };
  const rawFields = new Map(Object.entries(fields));
  return new DecodedEntry({ type, key, fields: rawFields, crossref: undefined, start: 0, end: 0 });
}

/** Returns a key such as `reis2016waiting`. The title word makes a suffix, which depends on the order, rare. */
function generateKey(entry: DecodedEntry, { surname, year }: WorkIdentity): string {
  const titleWord = /[a-z]{4,}/.exec(foldCaseAndAccents(formatEntryTitle(entry)))?.[0] ?? "";
  const [name, digits, word] = [surname, year, titleWord].map((part) =>
    part.replace(/[^a-z\d]/g, "").slice(0, MAX_KEY_PART_LENGTH)
  );
  return toSourceKey(name ? name + digits + word : (word || "reference") + digits);
}

/**
 * Finds a work in constant time by its DOI, or by its title and year. Titles such as "Editorial" recur, so a
 * match by title is rejected if both entries have a DOI, or if their first authors differ.
 */
class WorkIndex {
  readonly #works = new Map<string, Work>();

  add(entry: DecodedEntry, identity: WorkIdentity, work: Work): void {
    const keys = buildIndexKeys(entry, identity, [identity.surname, "*"], identity.doi ? ["*"] : ["", "*"]);
    for (const key of keys) if (!this.#works.has(key)) this.#works.set(key, work);
  }

  find(entry: DecodedEntry, identity: WorkIdentity): Work | undefined {
    const { surname, doi } = identity;
    const keys = buildIndexKeys(entry, identity, surname ? [surname, ""] : ["*"], [doi ? "" : "*"]);
    return keys.map((key) => this.#works.get(key)).find(Boolean);
  }
}

/** In `surnames` and `dois`, "" stands for a missing value and "*" for any value. */
function buildIndexKeys(
  entry: DecodedEntry,
  { doi, title, year }: WorkIdentity,
  surnames: string[],
  dois: string[],
): string[] {
  if (!doi && !title) return [JSON.stringify([...entry.fields].sort())];
  const keys = title
    ? surnames.flatMap((surname) => dois.map((doi) => `${title}|${year}|${surname}|${doi}`))
    : [];
  if (!doi) return keys;
  // Chapters can share the DOI of their book, so a chapter is identified by its DOI and its title.
  return [...CHAPTER_TYPE.test(entry.type) ? [] : [doi], `${doi} ${title}`, ...keys];
}
