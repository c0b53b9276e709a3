/**
 * Converts between the filter form, whose controls contain list indexes, and the URL hash, which contains names so
 * that a bookmark stays valid after a new export.
 *
 * @module
 */

import type { PageData } from "../page_data.ts";

export interface NamedFilter {
  /** The name of its control in the form. */
  readonly control: string;
  /** Its parameter name in the URL hash. */
  readonly parameter: string;
  /** The parameter value for each list index. */
  readonly names: readonly string[];
}

export interface ParsedUrlHash {
  readonly filters: URLSearchParams;
  /** A localized message, if the hash is invalid. */
  readonly error?: string;
}

export function formatUrlHash(
  namedFilters: readonly NamedFilter[],
  filters: Iterable<readonly [control: string, value: string | number]>,
  section = "excerpts",
): string {
  const parameters = new URLSearchParams();
  for (const [control, value] of filters) {
    const namedFilter = namedFilters.find((filter) => filter.control === control);
    parameters.append(namedFilter?.parameter ?? control, namedFilter?.names[Number(value)] ?? String(value));
  }
  return parameters.size > 0 ? `#${section}?${parameters}` : `#${section}`;
}

/** `query` is the part of the URL hash after `?`. */
export function parseUrlHash(
  { namedFilters, messages }: PageData,
  query: string | undefined,
): ParsedUrlHash {
  const filters = new URLSearchParams();
  let error: string | undefined;
  for (const [parameter, value] of new URLSearchParams(query)) {
    if (value === "") continue;
    if (["words", "notes", "exact"].includes(parameter)) {
      filters.set(parameter, value);
      continue;
    }
    const namedFilter = namedFilters.find((filter) => filter.parameter === parameter);
    const index = namedFilter ? findNameIndex(namedFilter.names, value) : -1;
    if (index >= 0) filters.set(namedFilter!.control, String(index));
    else if (/^(code|with|link|source|facet\d+)=\d+$/.test(`${parameter}=${value}`)) {
      error ??= messages.outdatedUrl;
    } else error ??= `${messages.unknownName} ${parameter.replace(/^field\./, "")} = ${value}`;
  }
  return { filters, error };
}

/** Returns the index of `name` in `names`, falling back to a case-insensitive match, or -1. */
export function findNameIndex(names: readonly string[], name: string): number {
  const foldCase = (text: string) => text.toLowerCase().normalize();
  return names.includes(name) ? names.indexOf(name) : names.map(foldCase).indexOf(foldCase(name));
}
