/**
 * The tables of `unicode2latex`, which take longer to load than the rest of `check`.
 *
 * Constraint: the build replaces each function with its result as JSON, so each takes no parameter.
 *
 * @module
 */

import { combining, latex2unicode } from "unicode2latex";

export function loadAccents(): Readonly<Record<string, string>> {
  return combining.tounicode;
}

export function loadSymbols(): Readonly<Record<string, string | { text?: string }>> {
  return latex2unicode;
}
