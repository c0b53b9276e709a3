/**
 * The References tree and the abstract view: sources and their items.
 *
 * @module
 */

import { appendToGroup, EMPTY_ARRAY, memoize } from "../../compiler/base/mod.ts";
import {
  type Block,
  formatDataValues,
  formatEntryTitle,
  getValueTexts,
  type Project,
  type Value,
} from "../../compiler/model/mod.ts";
import type { Client } from "../protocol/client.ts";
import { type ProjectView, toExplorerLine, toExplorerLocation } from "./view.ts";

const getCachedTitle = memoize(formatEntryTitle);

export const buildReferenceEntries = memoize(({ project, root }: ProjectView) =>
  Array.from(project.sources.values(), (source) => {
    const entry = project.bibliography?.getEntry(source.key);
    return {
      bibref: `@${source.name}`,
      itemCount: project.getSourceItems(source.key).length,
      fields: getSourceFields(project, source),
      title: entry ? getCachedTitle(entry) : "",
      location: toExplorerLocation(source.headerLocation, root),
    };
  })
);

export function buildExcerptEntries({ project, root }: ProjectView, key = "") {
  const source = project.sources.get(key);
  const codeFields = project.template.getFields("ITEM").flatMap(({ type, name }) =>
    type === "CODE" ? name : []
  );
  const items = (key === "" ? EMPTY_ARRAY : project.getSourceItems(key)).map((item) => {
    const [codes, chains] = [
      extractDedicatedField(item, "codes", "code"),
      extractDedicatedField(item, "chain", "chain"),
    ];
    const hiddenValues = codes.hiddenValues.union(chains.hiddenValues);
    const values = item.values.filter((value) => !hiddenValues.has(value));
    return {
      extra_fields: toFields(groupTextsByField(values), codeFields),
      codes: codes.texts,
      chains: chains.texts,
      ...toExplorerLine(item.headerLocation, root),
    };
  });
  return { items, source: source ? getSourceFields(project, source) : {} };
}

/**
 * The fields named `code` and `chain` have dedicated arrays in the response. The extension ignores such an
 * array if another field has the same type, so in that case `hiddenValues` is empty and the values also stay in
 * `extra_fields`.
 */
function extractDedicatedField({ values }: Block, form: Value["form"], name: string) {
  const valuesOfForm = values.filter((value) => value.form === form);
  const matchingValues = valuesOfForm.filter((value) =>
    [name, `${name}s`].includes(value.name.toLowerCase())
  );
  return {
    texts: matchingValues.flatMap(getValueTexts),
    hiddenValues: new Set(matchingValues.length === valuesOfForm.length ? matchingValues : EMPTY_ARRAY),
  };
}

/** Returns the fields of `source`, plus external values from the bibliography or the dataset. */
function getSourceFields(project: Project, source: Block) {
  const texts = groupTextsByField(source.values);
  for (const spec of project.template.getFields("SOURCE")) {
    const externalValue = texts.has(spec.name) ? undefined : project.getExternalValue(source.key, spec);
    if (externalValue !== undefined) texts.set(spec.name, formatDataValues(externalValue));
  }
  return toFields(texts);
}

function groupTextsByField(values: readonly Value[]): Map<string, string[]> {
  const texts = new Map<string, string[]>();
  for (const value of values) for (const text of getValueTexts(value)) appendToGroup(texts, value.name, text);
  return texts;
}

/** A single value is a string, except in `listFields`. */
function toFields(
  texts: ReadonlyMap<string, string[]>,
  listFields: readonly string[] = EMPTY_ARRAY,
): Record<string, string | string[]> {
  return Object.fromEntries(
    Array.from(
      texts,
      ([name, values]) => [name, values.length === 1 && !listFields.includes(name) ? values[0] : values],
    ),
  );
}

export function buildBlockEntries({ project }: ProjectView, path: string | undefined, client: Client) {
  const blocks = project.dataFiles.get(path ?? "")?.blocks ?? EMPTY_ARRAY;
  return blocks.filter(({ kind }) => kind !== "ONTOLOGY").map(({ kind, name, location }) => (
    { kind, bibref: name, range: client.toRange(location) }
  ));
}

/** Returns the bibliography abstract of the first source in `path`, or else the first `abstract` field. */
export function findAbstract({ project, root }: ProjectView, path = "") {
  const files = project.annotationFiles.filter(({ file }) => path === project.path || path === file.path);
  const blocks = files.flatMap((file) => file.blocks);
  const reference = project.bibliography?.references.get(blocks[0]?.key);
  const bibliographyAbstract = reference?.entry.getField("abstract")?.replace(/\s+/g, " ");
  if (reference && bibliographyAbstract) {
    const { line } = toExplorerLine(reference.file.toLocation(reference.entry.key), root);
    return { abstract: bibliographyAbstract, file: reference.file.path, line };
  }
  for (const block of blocks) {
    const value = block.values.find(({ name }) => name.toLowerCase() === "abstract");
    if (value) {
      return { abstract: value.content.text, ...toExplorerLine(block.toLocation(value.syntax.name), root) };
    }
  }
  return { abstract: "", file: path, line: 1 };
}
