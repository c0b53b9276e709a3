const GROUPING_OPTION_NAMES = ["by", "percent", "wide"] as const;

/** The options that each table takes besides `where`. */
export const TABLE_OPTION_NAMES = {
  codes: GROUPING_OPTION_NAMES,
  cooccurrence: GROUPING_OPTION_NAMES,
  relations: GROUPING_OPTION_NAMES,
  sources: GROUPING_OPTION_NAMES,
  matrix: [...GROUPING_OPTION_NAMES, "cell"],
  saturation: ["order", "percent"],
  coverage: ["uncoded"],
} as const;

export type AnyTableKind = keyof typeof TABLE_OPTION_NAMES;

export const TABLE_KINDS = Object.keys(TABLE_OPTION_NAMES) as AnyTableKind[];
