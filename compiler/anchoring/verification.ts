/**
 * Verifies the quotations of a project. A result is reused while its field and its source's texts are unchanged.
 *
 * @module
 */

import { hasSameElements } from "../base/collections.ts";
import { type DataFile, isKindInRole } from "../model/data_file.ts";
import type { Project } from "../model/project.ts";
import { getBlockKey } from "../model/resolved_block.ts";
import type { FieldNode } from "../syntax/field.ts";
import { getQuotationFields } from "./anchors.ts";
import { type Difference, verifyQuotation } from "./difference.ts";
import { getSourceTexts, type SourceText } from "./source_text.ts";
import { VerbatimSearch } from "./verbatim_search.ts";

export interface QuotationCounts {
  found: number;
  notFound: number;
  /** Those whose source has no readable text. They are not verified. */
  withoutText: number;
}

export interface Mismatch {
  readonly sourceKey: string;
  readonly field: FieldNode;
  /** The offset of the field's block in its file. */
  readonly blockOffset: number;
  readonly difference: Difference;
}

export interface FileVerification {
  readonly counts: QuotationCounts;
  readonly mismatches: readonly Mismatch[];
  /** The texts that it was computed from. */
  readonly sources: readonly SourceText[];
}

const fileResults = new WeakMap<DataFile, FileVerification>();
const fieldResults = new WeakMap<
  FieldNode,
  { sources: readonly SourceText[]; difference: Difference | undefined }
>();

export function verifyFile(project: Project, data: DataFile): FileVerification {
  const sourcesByKey = new Map(data.firstItems.keys().map((key) => [key, getSourceTexts(project, key)]));
  const allSources = [...sourcesByKey.values()].flat();
  const previous = fileResults.get(data);
  if (previous && hasSameElements(previous.sources, allSources)) return previous;

  const counts = { found: 0, notFound: 0, withoutText: 0 };
  const mismatches: Mismatch[] = [];
  const verbatimSearch = new VerbatimSearch();
  const { nodes, starts } = data.tree;
  for (let index = 0; index < nodes.length && isKindInRole(data.role, "ITEM"); index++) {
    const node = nodes[index];
    if (node.kind !== "ITEM") continue;
    const sourceKey = getBlockKey(node);
    const sources = sourcesByKey.get(sourceKey)!;
    // Only a verified field is a cache key, so the others need not be retained.
    const fields = sources.length > 0 ? node.fields : node.readFields();
    for (const field of getQuotationFields(node, data.template, fields)) {
      const difference = sources.length > 0 ? verifyField(field, sources, verbatimSearch) : undefined;
      counts[sources.length === 0 ? "withoutText" : difference ? "notFound" : "found"]++;
      if (difference) mismatches.push({ sourceKey, field, blockOffset: starts[index], difference });
    }
  }
  const result = { counts, mismatches, sources: allSources };
  fileResults.set(data, result);
  return result;
}

function verifyField(
  field: FieldNode,
  sources: readonly SourceText[],
  verbatimSearch: VerbatimSearch,
): Difference | undefined {
  const previous = fieldResults.get(field);
  if (previous && hasSameElements(previous.sources, sources)) return previous.difference;
  const isVerbatim = sources.some((source) => verbatimSearch.isFound(source, field.text));
  const difference = isVerbatim ? undefined : verifyQuotation(sources, field.text);
  fieldResults.set(field, { sources, difference });
  return difference;
}

export function countQuotations(projects: readonly Project[]): QuotationCounts {
  const total = { found: 0, notFound: 0, withoutText: 0 };
  for (const project of projects.filter(({ isUsable }) => isUsable)) {
    for (const data of project.annotationFiles) {
      const { counts } = verifyFile(project, data);
      for (const status of ["found", "notFound", "withoutText"] as const) total[status] += counts[status];
    }
  }
  return total;
}
