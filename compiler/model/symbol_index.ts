/**
 * The symbol index: every occurrence of a code, source key, field, relation, label or topic.
 *
 * Definition, references, highlights, rename and semantic tokens query this index, so they never match free
 * text. The names of a block are computed lazily and cached until the block is edited.
 *
 * @module
 */

import { EMPTY_ARRAY } from "../base/collections.ts";
import { memoize } from "../base/memo.ts";
import { toCaselessKey, toExactKey, toFieldKey } from "../syntax/names.ts";
import { collectTokens, getChildNodes, getChildToken, getChildTokens, type Node } from "../syntax/tree.ts";
import { type SpannedText, touchesOffset } from "../text/span.ts";
import type { Location, TextFile } from "../text/text_file.ts";
import type { BibFile } from "./bibliography.ts";
import type { Block } from "./block.ts";
import { getChainRelations } from "./chains.ts";
import type { DataFile } from "./data_file.ts";
import { type FieldSpec, parseChoices } from "./field_spec.ts";
import type { Manifest } from "./manifest.ts";
import type { Project } from "./project.ts";
import { getBlockKey, isConceptUse, type ResolvedBlock, type Value } from "./resolved_block.ts";
import type { Template } from "./template.ts";

export type NameKind = "code" | "source" | "field" | "relation" | "label" | "topic";

/** The identity of a name, independent of its location. Relations and labels are scoped to `field`. */
export interface NameId {
  readonly kind: NameKind;
  readonly key: string;
  readonly field?: string;
}

export type NameRole =
  /** A BibTeX key. */
  | "declaration"
  /** The header of a concept or source, or the declaration of the name in the template. */
  | "definition"
  | "use"
  /** A code reference that is not a use, such as a parent. It is renamed, but excluded from counts. */
  | "mention";

export interface Name extends NameId, SpannedText {
  readonly role: NameRole;
}

/** A name whose span is relative to the start of its file. */
export interface Occurrence extends Name, Location {
  readonly block: Block | undefined;
}

function createName(
  kind: NameKind,
  key: string,
  role: NameRole,
  { text, start, end }: SpannedText,
  field?: string,
): Name {
  return { kind, key, field, role, text, start, end };
}

/** Returns the names in source order, with spans relative to the block's node. */
export function getBlockNames(resolved: ResolvedBlock): readonly Name[] {
  let names = blockNames.get(resolved);
  if (!names) blockNames.set(resolved, names = listNames(resolved));
  return names;
}

const blockNames = new WeakMap<ResolvedBlock, Name[]>();

/** Names of a kind other than `requiredKind` may be omitted. */
function listNames({ syntax, kind, key, values, fields }: ResolvedBlock, requiredKind?: NameKind): Name[] {
  const names = [
    createName(
      kind === "ONTOLOGY" ? "code" : "source",
      key,
      kind === "ITEM" ? "use" : "definition",
      syntax.name,
    ),
  ];
  let valueIndex = 0;
  for (const field of fields) {
    const value = values[valueIndex]?.syntax === field ? values[valueIndex++] : undefined;
    if (requiredKind === undefined || requiredKind === "field") {
      names.push(createName("field", value?.name ?? toFieldKey(field.nameText), "use", field.name));
    }
    if (requiredKind === "code" && value?.elements.length === 0) continue;
    if (value?.spec) addValueNames(names, value, value.spec, isConceptUse(kind, value) ? "use" : "mention");
  }
  return names;
}

function addValueNames(names: Name[], value: Value, spec: FieldSpec, role: NameRole): void {
  const { form, content, elements, concepts } = value;
  if (form === "word" && spec.type === "TOPIC") {
    names.push(createName("topic", toExactKey(content.text), "use", content));
  }
  if (form === "word" && spec.type === "ENUMERATED") {
    names.push(createName("label", toExactKey(content.text), "use", content, spec.name));
  }
  const relations = concepts.length < elements.length ? new Set(getChainRelations(value)) : undefined;
  for (const element of elements) {
    names.push(
      relations?.has(element)
        ? createName("relation", toExactKey(element.text), "use", element, spec.name)
        : createName("code", element.key, role, element),
    );
  }
}

const getTemplateNames = memoize(({ clauses, definitions }: Template): Name[] =>
  [
    ...clauses.flatMap(({ fields }) => fields.map((field) => createName("field", field.key, "use", field))),
    ...definitions.flatMap((spec) => [
      createName("field", spec.name, "definition", spec.nameToken),
      ...parseChoices(spec.node, "RELATIONS").map((choice) =>
        createName("relation", choice.key, "definition", choice.name, spec.name)
      ),
      ...parseChoices(spec.node, "VALUES").map((choice) =>
        createName("label", choice.key, "definition", choice.name, spec.name)
      ),
    ]),
  ].sort((a, b) => a.start - b.start)
);

const getManifestNames = memoize((manifest: Manifest, template: Template): Name[] => {
  const fields = collectTokens(manifest.tree.root).filter((token) => token.kind === "field");
  const maps = manifest.getNodes("EXPORT").flatMap((block) => getChildNodes(block, "MAP"));
  return [
    ...fields.map((field) => createName("field", toFieldKey(field.text), "use", field)),
    ...maps.flatMap((map) => getMappedRelationNames(map, template)),
  ].sort((a, b) => a.start - b.start);
});

/** A mapped relation belongs to the `FROM` field, or else to the item field that declares it. */
function getMappedRelationNames(map: Node, template: Template): Name[] {
  const from = getChildToken(map, "field");
  return getChildTokens(map, "relation").map((relation) => {
    const key = toExactKey(relation.text);
    const spec = from
      ? template.getField(from.text)
      : template.getFields("ITEM").find((field) => field.relations.has(key));
    return createName("relation", key, "use", relation, spec?.name);
  });
}

const getBibtexNames = memoize(({ tree }: BibFile): Name[] =>
  tree.entries.flatMap(({ key, crossref }) => [
    createName("source", toCaselessKey(key.text), "declaration", key),
    ...crossref ? [createName("source", toCaselessKey(crossref.text), "use", crossref)] : [],
  ])
);

/** The names of a template, project file or bibliography, in text order. */
export function getNonBlockNames(project: Project, path: string): readonly Name[] {
  const { template, manifest, bibliography } = project;
  if (template.file.path === path) return getTemplateNames(template);
  if (manifest?.file.path === path) return getManifestNames(manifest, template);
  const bibFile = bibliography?.files.find(({ file }) => file.path === path);
  return bibFile ? getBibtexNames(bibFile) : EMPTY_ARRAY;
}

function toOccurrence(
  { kind, key, field, role, text, start, end }: Name,
  file: TextFile,
  block?: Block,
): Occurrence {
  const offset = block?.offset ?? 0;
  return { kind, key, field, role, text, file, block, start: offset + start, end: offset + end };
}

/** Returns the name at `offset`, which may also be at the end of the name or on the `@` of a source key. */
export function findNameAt(project: Project, path: string, offset: number): Occurrence | undefined {
  const block = project.findBlockAt(path, offset);
  const names = block ? getBlockNames(block.resolved) : getNonBlockNames(project, path);
  const relativeOffset = offset - (block?.offset ?? 0);
  const match = names.find((name) =>
    touchesOffset(name, relativeOffset) || (name.kind === "source" && relativeOffset === name.start - 1)
  );
  return match && toOccurrence(match, block?.file ?? project.files.get(path)!, block);
}

function isSameName(a: NameId, b: NameId): boolean {
  return a.key === b.key && a.kind === b.kind && a.field === b.field;
}

/** Returns the occurrences of `id`, by file and in source order. `pathFilter` restricts them to one file. */
export function findNameOccurrences(project: Project, id: NameId, pathFilter?: string): Occurrence[] {
  const occurrences: Occurrence[] = [];
  for (const file of project.files.values()) {
    if (pathFilter !== undefined && file.path !== pathFilter) continue;
    const dataFile = project.dataFiles.get(file.path);
    if (dataFile) collectFromBlocks(dataFile, id, occurrences, pathFilter !== undefined);
    else {
      for (const name of getNonBlockNames(project, file.path)) {
        if (isSameName(name, id)) occurrences.push(toOccurrence(name, file));
      }
    }
  }
  return occurrences;
}

/** `retainsBlocks` suits a search of one file, which an editor repeats at each cursor move. */
function collectFromBlocks(
  dataFile: DataFile,
  id: NameId,
  occurrences: Occurrence[],
  retainsBlocks: boolean,
): void {
  for (const block of findCandidateBlocks(dataFile, id)) {
    for (const name of listNames(retainsBlocks ? block.resolved : block.readResolved(), id.kind)) {
      if (isSameName(name, id)) occurrences.push(toOccurrence(name, dataFile.file, block));
    }
  }
}

/** A pre-filter that avoids computing the names of most blocks. */
function findCandidateBlocks(dataFile: DataFile, { kind, key, field }: NameId): readonly Block[] {
  if (kind === "code") return dataFile.findBlocksNaming(key);
  if (kind === "source") return dataFile.filterNodes((node) => getBlockKey(node) === key);
  return field === undefined
    ? dataFile.blocks
    : dataFile.filterBlocks(({ values }) => values.some(({ name }) => name === field));
}
