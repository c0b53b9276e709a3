/**
 * The limits that docs/limits.md states for a project.
 *
 * @module
 */

export const MAX_FILE_BYTES = 32 * 1024 * 1024;
/** The total length of a project's files, in UTF-16 units. Checking uses about 4 bytes per unit. */
export const MAX_PROJECT_SIZE = 256 * 1024 * 1024;
/** Limits lines and list elements, which use more memory than their text: up to 0.15 kB each, and 1 kB for a block. */
export const MAX_PROJECT_PARTS = 14_000_000;
export const MAX_PROJECT_BLOCKS = 1_250_000;
/** Limits the diagnostics of blocks, which take 0.5 kB each. */
export const MAX_PROJECT_DIAGNOSTICS = 1_500_000;
export const MAX_INCLUDE_ENTRIES = 200_000;
export const MAX_INCLUDE_DEPTH = 64;
/** Per segment of a glob. Each additional `*` multiplies the worst-case matching time. */
export const MAX_WILDCARDS = 5;

/** The number of leading characters that format detection examines. */
export const SIGNATURE_LENGTH = 8000;
