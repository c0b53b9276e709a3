/**
 * The tables common to CSV and Excel: sources, items, concepts and chains.
 *
 * @module
 */

import { concatMap } from "../../base/collections.ts";
import type { Block } from "../../model/block.ts";
import { getBundleMembers, getBundleOccurrences } from "../../model/bundles.ts";
import { countCorpusTriples, getCorpus, getCorpusChains } from "../../model/corpus.ts";
import {
  assignExportedNames,
  collectExportedFields,
  collectItemFields,
  getCodingFields,
} from "../../model/exported_fields.ts";
import {
  appendCellText,
  getFieldCellText,
  getSourceCellText,
  getValueTexts,
} from "../../model/field_values.ts";
import type { Project } from "../../model/project.ts";
import type { Value } from "../../model/resolved_block.ts";
import type { Template } from "../../model/template.ts";
import { createPositionResolver, type SourcePosition } from "../source_position.ts";
import { type Cell, type Column, createColumns, POSITION_HEADERS, type StreamedTable } from "./table.ts";

export const BLOCK_TABLE_NAMES = ["sources", "items", "ontologies", "chains"];

/** Omits the table of a block kind that has no fields. A returned table may have no rows. */
export function buildBlockTables(project: Project): StreamedTable[] {
  return [buildSourcesTable, buildItemsTable, buildOntologiesTable, buildChainsTable].flatMap((buildTable) =>
    buildTable(project) ?? []
  );
}

function buildSourcesTable(project: Project): StreamedTable | undefined {
  const blocks = [...project.sources.values()];
  const fields = collectExportedFields(project.template, "SOURCE", blocks);
  if (fields.length === 0) return undefined;
  const resolvePosition = createPositionResolver(project);
  const rows = blocks.values().map((source) => [
    `@${source.name}`,
    ...fields.map((field) => getSourceCellText(project, source, field)),
    ...toPositionCells(resolvePosition(source.headerLocation)),
  ]);
  return {
    name: "sources",
    columns: buildColumns(project.template, ["bibref"], fields),
    rows,
    isEmpty: blocks.length === 0,
  };
}

function buildItemsTable(project: Project): StreamedTable | undefined {
  const fields = collectItemFields(project);
  if (fields.length === 0) return undefined;
  const columns = buildColumns(project.template, ["bibref"], fields);
  return {
    name: "items",
    columns,
    rows: generateItemRows(project, fields),
    isEmpty: getCorpus(project).length === 0,
  };
}

function* generateItemRows(project: Project, fields: readonly string[]): Generator<Cell[]> {
  const bundles = getBundleMembers(project.template, "ITEM").map((members) =>
    members.filter((field) => fields.includes(field))
  );
  const bundledFields = bundles.flat();
  const columnIndexes = bundledFields.map((field) => 1 + fields.indexOf(field));
  const fieldIndexes = new Map(fields.map((field, index) => [field, 1 + index]));
  for (const field of bundledFields) fieldIndexes.delete(field);
  const emptyCells: Cell[] = ["", ...fields.map(() => "")];
  const resolvePosition = createPositionResolver(project);

  for (const { item } of getCorpus(project)) {
    const sharedCells = emptyCells.concat(toPositionCells(resolvePosition(item.headerLocation)));
    sharedCells[0] = `@${item.name}`;
    for (const value of item.values) {
      const index = fieldIndexes.get(value.name);
      if (index !== undefined) sharedCells[index] = appendCellText(sharedCells[index] as string, item, value);
    }
    if (bundles.length === 0) {
      yield sharedCells;
      continue;
    }

    const columns = concatMap(bundles, (members) => buildBundleColumns(item, members));
    const rowCount = columns.reduce((maximum, { length }) => Math.max(maximum, length), 1);
    for (let index = 0; index < rowCount; index++) {
      const row = rowCount === 1 ? sharedCells : sharedCells.slice();
      columnIndexes.forEach((columnIndex, member) => row[columnIndex] = columns[member][index] ?? "");
      yield row;
    }
  }
}

/** A lower bound: one row per item or per value of a bundled field. Only parallel code lists produce more rows. */
export function computeMinItemRowCount(project: Project): number {
  const bundledFields = getBundleMembers(project.template, "ITEM").flat();
  if (bundledFields.length === 0) return getCorpus(project).length;
  let rowCount = 0;
  for (const key of project.sources.keys()) {
    for (const item of project.getSourceItems(key)) {
      rowCount += bundledFields.reduce(
        (maximum, field) => Math.max(maximum, countTexts(item.getValues(field))),
        1,
      );
    }
  }
  return rowCount;
}

function countTexts(values: readonly Value[]): number {
  return values.reduce((count, { form, elements }) => count + (form === "codes" ? elements.length : 1), 0);
}

/** The concept name is repeated under the name of each ITEM coding field, so that the table joins to `items`. */
function buildOntologiesTable(project: Project): StreamedTable | undefined {
  const { template, codebook } = project;
  const blocks = [...codebook.concepts.values()];
  const fields = collectExportedFields(template, "ONTOLOGY", blocks);
  if (fields.length === 0) return undefined;
  const codingHeaders = assignExportedNames(getCodingFields(template).map(({ name }) => name), [
    "bibref",
    ...POSITION_HEADERS,
  ]);
  const leadingHeaders = codingHeaders.size > 0 ? [...codingHeaders.values()] : ["concept"];
  const resolvePosition = createPositionResolver(project);
  const rows = blocks.values().map((concept) => [
    ...leadingHeaders.map(() => concept.name),
    ...fields.map((field) => getFieldCellText(concept, field)),
    ...toPositionCells(resolvePosition(concept.headerLocation)),
  ]);
  return {
    name: "ontologies",
    columns: buildColumns(template, leadingHeaders, fields),
    rows,
    isEmpty: blocks.length === 0,
  };
}

function buildChainsTable(project: Project): StreamedTable {
  const resolvePosition = createPositionResolver(project);
  const rows = getCorpusChains(project).values().flatMap(({ entry: { item }, chain, triples }) => {
    const positionCells = toPositionCells(resolvePosition(item.toLocation(chain.syntax.name)));
    return triples.map((
      { from, relation, to },
    ) => [`@${item.name}`, from.text, relation, to.text, ...positionCells]);
  });
  const columns = createColumns(["bibref", "from_code", "relation", "to_code", ...POSITION_HEADERS]);
  return { name: "chains", columns, rows, isEmpty: countCorpusTriples(project) === 0 };
}

function buildColumns(
  template: Template,
  leadingHeaders: readonly string[],
  fields: readonly string[],
): Column[] {
  const headers = assignExportedNames(fields, [...leadingHeaders, ...POSITION_HEADERS]);
  return [
    ...createColumns(leadingHeaders),
    ...Array.from(headers, ([name, header]) => ({ header, scale: template.fields.get(name)?.scale })),
    ...createColumns(POSITION_HEADERS),
  ];
}

function toPositionCells({ file, line, column }: SourcePosition): Cell[] {
  return [file, line, column];
}

/** Returns one column per bundle member. A code list expands to one row per code, repeating the other members. */
function buildBundleColumns(item: Block, members: readonly string[]): string[][] {
  const columns = members.map((): string[] => []);
  for (const occurrence of getBundleOccurrences(item.values, members)) {
    const textsByMember = occurrence.map((value) => value ? getValueTexts(value) : []);
    const rowCount = Math.max(...textsByMember.map(({ length }) => length));
    textsByMember.forEach((texts, member) => {
      for (let row = 0; row < rowCount; row++) {
        columns[member].push(texts[texts.length === 1 ? 0 : row] ?? "");
      }
    });
  }
  return columns;
}
