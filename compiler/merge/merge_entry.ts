/**
 * The three-way merge of one BibTeX entry.
 *
 * @module
 */

import { type EntryUnit, splitBibtexFile } from "./bibtex_units.ts";
import { mergeFieldGroups, selectCommented } from "./merge_fields.ts";
import { isDivergent, mapVersions } from "./unit.ts";

/** Returns undefined for a conflict. */
export function mergeEntry(
  base: EntryUnit | undefined,
  ours: EntryUnit,
  theirs: EntryUnit,
): string | undefined {
  const units = { base, ours, theirs };
  const versions = mapVersions(units, (unit) => unit?.split() ?? { header: "", fields: [], footer: "" });
  const headerKeys = mapVersions(units, (unit) => unit?.headerKey);
  const occurrencesByName = mapVersions(
    versions,
    ({ fields }) => Map.groupBy(fields.map((field, index) => [{ ...field, index }]), ([{ name }]) => name),
  );
  const names = new Set(Object.values(occurrencesByName).flatMap((version) => [...version.keys()]));
  const fields = mergeFieldGroups(
    names.values().map((name) => (
      {
        occurrences: mapVersions(occurrencesByName, (version) => version.get(name) ?? []),
        isRepeatable: false,
      }
    )),
  );
  if (!fields || isDivergent(headerKeys)) return undefined;
  const { header } = versions[headerKeys.ours === headerKeys.base ? "theirs" : "ours"];
  const text = header + fields.map(({ prefix, text }) => prefix + text).join("") +
    selectCommented(mapVersions(versions, ({ footer }) => footer));

  const merged = splitBibtexFile(text)?.units as EntryUnit[] | undefined;
  const actualKeys = merged?.length === 1 ? merged[0].split().fields.map(({ key }) => key) : undefined;
  return actualKeys?.join("\n") === fields.map(({ key }) => key).join("\n") ? text : undefined;
}
