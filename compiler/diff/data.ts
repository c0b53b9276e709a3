/**
 * The result of a comparison, which `synesis diff --format json` prints.
 *
 * @module
 */

/** The values of a field that only one version has. The `field` of a bundle is its members, joined by ` + `. */
export interface FieldChange {
  readonly field: string;
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

/** A block in the new version or, if it was removed, in the old. */
export interface BlockPosition {
  /** Relative to the compared project or directory. */
  readonly file: string;
  readonly line: number;
}

export interface ExcerptChange extends BlockPosition {
  readonly source: string;
  readonly label: string | null;
  readonly coder: string | null;
  readonly quotation: string;
  readonly codes: readonly string[];
  /** Empty for an added or removed excerpt. The fields `@source` and `@label` stand for the header. */
  readonly changes: readonly FieldChange[];
}

/** A source or a concept. */
export interface NamedChange extends BlockPosition {
  readonly name: string;
  /** The old names of a renamed or merged block. */
  readonly from: readonly string[];
  /** For an added or removed block, all its fields. */
  readonly changes: readonly FieldChange[];
}

/** The number of excerpts that have a code. A renamed code is listed under its new name. */
export interface CountChange {
  readonly code: string;
  readonly old: number;
  readonly new: number;
  readonly change: number;
}

export interface DiffData {
  /** Whether files were compared, and not whole projects. `old` and `new` of `counts` then cover only those files. */
  readonly isPartial: boolean;
  /** A recoded excerpt has other codes or chains. An edited one differs only in other fields. */
  readonly excerpts: Readonly<Record<"added" | "removed" | "recoded" | "edited", readonly ExcerptChange[]>>;
  readonly sources: Readonly<Record<"added" | "removed" | "renamed" | "edited", readonly NamedChange[]>>;
  /** A moved concept has other parents or another topic. */
  readonly concepts: Readonly<
    Record<"added" | "removed" | "renamed" | "merged" | "moved" | "redefined", readonly NamedChange[]>
  >;
  readonly counts: readonly CountChange[];
  readonly warnings: readonly string[];
}
