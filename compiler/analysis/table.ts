import { appendToGroup } from "../base/collections.ts";
import { memoizeByText } from "../base/memo.ts";
import { getPreferredLabel } from "../model/codebook.ts";
import type { Project } from "../model/project.ts";
import { type Attribute, groupByAttribute } from "./attributes.ts";
import {
  computeCodeRows,
  computeLinkRows,
  computePairRows,
  type Count,
  countItemsAndSources,
  type FrequencyRow,
} from "./frequencies.ts";
import { getItemFieldNames, mergeSlices } from "./pairing.ts";
import type { Filter } from "./query.ts";
import { selectSlices } from "./selection.ts";

/** `labelColumns` has, at the index of each column that holds a code, the column name of its preferred label. */
export const TABLES = {
  codes: {
    columns: ["code"],
    labelColumns: ["label"],
    fieldTypes: ["CODE", "CHAIN"],
    computeRows: computeCodeRows,
  },
  cooccurrence: {
    columns: ["code_a", "code_b"],
    labelColumns: ["label_a", "label_b"],
    fieldTypes: ["CODE", "CHAIN"],
    computeRows: computePairRows,
  },
  relations: {
    columns: ["from", "relation", "to"],
    labelColumns: ["from_label", undefined, "to_label"],
    fieldTypes: ["CHAIN"],
    computeRows: computeLinkRows,
  },
} as const;

export type TableKind = keyof typeof TABLES;

export interface GroupCount extends Count {
  /** Absent for the items that have no value. */
  readonly value: string | undefined;
}

export interface GroupRow {
  readonly group: GroupCount;
  readonly groupRow: FrequencyRow;
}

export interface Breakdown {
  readonly field: string;
  readonly groups: readonly GroupCount[];
  /** Returns the counts of `row` in each group that contains it. */
  getGroupRows(row: FrequencyRow): readonly GroupRow[];
}

export interface FrequencyTable {
  readonly kind: TableKind;
  /** The totals over all counted items. */
  readonly count: Count;
  readonly rows: readonly FrequencyRow[];
  readonly breakdown?: Breakdown;
  /** Whether counts are also given as percentages of their group's counts, or else of `count`. */
  readonly percent?: boolean;
  /** Whether each group is laid out as columns of single numbers. */
  readonly wide?: boolean;
  /** Returns the preferred label of a code key. Absent if the template has no `LABEL PREFERRED` field. */
  readonly getLabel?: (key: string) => string | undefined;
}

export interface TableSettings {
  readonly where?: Filter;
  readonly by?: Attribute;
  readonly percent?: boolean;
  readonly wide?: boolean;
}

/** Counts the items that match `where`. In a paired bundle, only the matching occurrences are counted. */
export function buildFrequencyTable(
  project: Project,
  kind: TableKind,
  { where, by, percent, wide }: TableSettings = {},
): FrequencyTable {
  const { template, codebook } = project;
  const { computeRows, fieldTypes } = TABLES[kind];
  const slices = selectSlices(project, where, [getItemFieldNames(template, ...fieldTypes), by?.fieldNames]);
  const items = mergeSlices(slices);

  const getLabel = memoizeByText((key) => {
    const concept = codebook.concepts.get(key);
    return concept && getPreferredLabel(concept);
  });
  const hasLabels = template.definitions.some(({ role }) => role === "LABEL PREFERRED");
  const table = {
    kind,
    count: countItemsAndSources(items),
    rows: computeRows(project, items),
    percent,
    wide,
    getLabel: hasLabels ? getLabel : undefined,
  };
  if (!by) return table;

  const getRowKey = ({ keys }: FrequencyRow) => keys.join("\n");
  const groupRows = new Map<string, GroupRow[]>();
  const groups = groupByAttribute(by, slices).map(({ value, items: groupSlices }) => {
    const items = mergeSlices(groupSlices);
    const group = { value, ...countItemsAndSources(items) };
    for (const groupRow of computeRows(project, items)) {
      appendToGroup(groupRows, getRowKey(groupRow), { group, groupRow });
    }
    return group;
  });
  return {
    ...table,
    breakdown: { field: by.name, groups, getGroupRows: (row) => groupRows.get(getRowKey(row)) ?? [] },
  };
}

/** Returns each row once for every group that contains it or, without groups, once. */
export function flattenGroups(
  { rows, breakdown }: FrequencyTable,
): { groupRow: FrequencyRow; group?: GroupCount }[] {
  return breakdown ? rows.flatMap(breakdown.getGroupRows) : rows.map((groupRow) => ({ groupRow }));
}
