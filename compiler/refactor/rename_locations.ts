/**
 * The locations that a rename edits: the symbol index's occurrences, plus unambiguous references that it
 * omits.
 *
 * @module
 */

import { EMPTY_ARRAY } from "../base/collections.ts";
import { memoize } from "../base/memo.ts";
import { foldCaseAndAccents } from "../base/strings.ts";
import { findRelationIgnoringCase, getChainRelations } from "../model/chains.ts";
import type { DataFile } from "../model/data_file.ts";
import type { FieldSpec } from "../model/field_spec.ts";
import type { Project } from "../model/project.ts";
import type { Value } from "../model/resolved_block.ts";
import { getBuiltinField } from "../model/roles.ts";
import { findNameOccurrences, type NameId } from "../model/symbol_index.ts";
import { toCaselessKey, toCodeKey, toExactKey } from "../syntax/names.ts";
import { splitValueLines } from "../syntax/values.ts";
import type { SpannedText } from "../text/span.ts";
import type { Location } from "../text/text_file.ts";

export function findRenameLocations(project: Project, id: NameId): Location[] {
  const locations: Location[] = findNameOccurrences(project, id);
  if (id.kind !== "code" && id.field === undefined) return locations;
  for (const dataFile of project.dataFiles.values()) {
    for (const block of id.kind === "code" ? findConceptsWithFreeTextParents(dataFile) : dataFile.blocks) {
      for (const value of block.readResolved().values) {
        for (const span of findUnindexedReferences(value, id)) locations.push(block.toLocation(span));
      }
    }
  }
  return locations;
}

const findConceptsWithFreeTextParents = memoize(({ concepts }: DataFile) =>
  concepts.filter(({ values }) => values.some((value) => getFreeTextParents(value).length > 0))
);

function findUnindexedReferences(value: Value, { kind, key, field }: NameId): readonly SpannedText[] {
  if (kind === "code") return getFreeTextParents(value).filter(({ text }) => toCodeKey(text) === key);
  if (!value.spec || value.name !== field) return EMPTY_ARRAY;
  return kind === "label"
    ? findLabelReferences(key, value, value.spec)
    : findRelationReferences(key, value, value.spec);
}

/** `parent: Trust` in a free-text field creates no hierarchy edge, but still refers to the concept. */
export function getFreeTextParents({ form, name, lines }: Value): readonly SpannedText[] {
  return form === "text" && getBuiltinField(name) === "parent" ? splitValueLines(lines, ",") : EMPTY_ARRAY;
}

/** Finds a label used instead of its index, or in the wrong case. */
function findLabelReferences(key: string, { form, content }: Value, spec: FieldSpec): readonly SpannedText[] {
  const foldKey = spec.type === "ORDERED" ? foldCaseAndAccents : toCaselessKey;
  if (form !== "word" || foldKey(content.text) !== foldKey(key)) return EMPTY_ARRAY;
  if (toExactKey(content.text) === key) return spec.type === "ORDERED" ? [content] : EMPTY_ARRAY;
  const matches = spec.values.filter((choice) => foldKey(choice.key) === foldKey(key));
  return matches.length === 1 && matches[0].key === key ? [content] : EMPTY_ARRAY;
}

/** Finds a relation in a concept position, or in the wrong case. */
function findRelationReferences(key: string, value: Value, spec: FieldSpec): readonly SpannedText[] {
  const foldedKey = toCodeKey(key);
  return value.elements.filter((element) => {
    if (element.key !== foldedKey || !spec.relations.has(key)) return false;
    const rawKey = toExactKey(element.text);
    if (!getChainRelations(value).includes(element)) return rawKey === key;
    return !spec.relations.has(rawKey) && findRelationIgnoringCase(spec, rawKey) === key;
  });
}
