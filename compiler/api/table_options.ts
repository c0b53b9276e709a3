/**
 * The options of retrieval and of each table.
 *
 * @module
 */

export interface QueryOptions {
  /** Returns a result even if data is unread, duplicated or ambiguous. */
  readonly force?: boolean;
}

export interface TableOptions extends QueryOptions {
  /** A field to group by, or `source`. Band limits may follow it, as in `age:40,60`. */
  readonly by?: string;
  /** A query that the counted items must match. */
  readonly where?: string;
  /** Adds each count as a percentage of its group, or else of the table. */
  readonly percent?: boolean;
}

export interface MatrixOptions extends TableOptions {
  /** The item field whose values fill the cells. Without it, they hold counts. */
  readonly cell?: string;
}

export interface SaturationOptions extends Omit<TableOptions, "by"> {
  /** The source field to sort by. The default is load order. */
  readonly order?: string;
}

export interface CoverageOptions extends Omit<TableOptions, "by" | "percent"> {
  /** Lists the passages that no item quotes, instead of counting. */
  readonly uncoded?: boolean;
}

export interface AnyTableOptions extends MatrixOptions, SaturationOptions, CoverageOptions {
  /** In a workbook, gives each group its own columns instead of its own rows. */
  readonly wide?: boolean;
}
