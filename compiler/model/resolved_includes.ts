/**
 * The resolved paths of a project file. The workspace creates them; the model and the rules only read them.
 *
 * @module
 */

import type { ForeignFormat } from "../syntax/foreign_format.ts";
import type { Include } from "./manifest.ts";

/** The files that one `TEMPLATE` or `INCLUDE` line selects. Paths are absolute and in their on-disk form. */
export interface ResolvedInclude {
  readonly include: Include;
  readonly target: "file" | "directory" | "glob" | "missing" | "too-many-entries" | "pattern-too-complex";
  /** Whether the path matches no file at all. */
  readonly isEmpty: boolean;
  /** In load order, excluding paths that an earlier line of the same kind selects. */
  readonly paths: readonly string[];
  /** Files that are rejected because they are outside the project directory. */
  readonly rejectedPaths: readonly string[];
  /** The subset of `rejectedPaths` that a separate `SHARED` line would allow. */
  readonly shareablePaths: readonly string[];
  /** The real path of the ontology outside the project that a `SHARED` line names literally. */
  readonly sharedPath?: string;
  /** For a missing path, the most similar existing path, in `INCLUDE` syntax. */
  readonly suggestedPath?: string;
}

export interface ResolvedIncludes {
  readonly includes: readonly ResolvedInclude[];
  /** The names of the `.syn` and `.syno` files in the project file's directory that no line selects. */
  readonly unincludedFiles: readonly { readonly kind: "ANNOTATIONS" | "ONTOLOGY"; readonly name: string }[];
  /** The names of the `.synt` files in that directory. */
  readonly siblingTemplates: readonly string[];
}

/** An included bibliography or dataset file whose format is not supported. */
export interface UnsupportedFile {
  readonly kind: "BIBLIOGRAPHY" | "DATASET";
  readonly path: string;
  readonly format: ForeignFormat;
}
