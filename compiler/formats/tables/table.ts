import type { Scale } from "../../model/field_spec.ts";

export interface Column {
  readonly header: string;
  /** Set for the column of a SCALE field. */
  readonly scale?: Scale;
}

/** Only line numbers, column numbers and counts are numeric. An absent value is the empty string. */
export type Cell = string | number;

/** The content of one CSV file or one worksheet. */
export interface Table {
  readonly name: string;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
  /** Whether a worksheet wraps the text of its cells. */
  readonly wrapsText?: boolean;
}

/** A table whose `rows` are generated lazily and iterable once, so that a CSV export does not buffer them. */
export interface StreamedTable extends Omit<Table, "rows"> {
  readonly rows: Iterable<readonly Cell[]>;
  readonly isEmpty: boolean;
}

export const POSITION_HEADERS = ["source_file", "source_line", "source_column"];

export function createColumns(headers: readonly string[]): Column[] {
  return headers.map((header) => ({ header }));
}
