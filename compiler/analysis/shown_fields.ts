/**
 * The field values that `query --show` prints for an item, each with its bundle's partners.
 *
 * @module
 */

import type { Block } from "../model/block.ts";
import { getBundleOccurrences } from "../model/bundles.ts";
import type { Project } from "../model/project.ts";
import type { SpannedText } from "../text/span.ts";
import { resolveAttribute } from "./attributes.ts";
import { getValueLabels } from "./excerpts.ts";
import { getBundleOwners, getBundles } from "./pairing.ts";

/** By field name: one value of an unbundled field, or the values of one occurrence of a bundle. */
export type ShownValues = Readonly<Record<string, string>>;

export interface ShownFields {
  /** The requested fields and their partners. */
  readonly names: readonly string[];
  getValues(item: Block): ShownValues[];
}

export function resolveShownFields(project: Project, fieldNames: readonly SpannedText[]): ShownFields {
  const readers = new Map<unknown, ShownFields>();
  for (const fieldName of fieldNames) {
    const { name, spec, getValues } = resolveAttribute(project, fieldName);
    const bundle = getBundles(project.template).find(({ scope, members }) =>
      scope === spec?.scope && members.includes(name)
    );
    readers.set(bundle ?? name, {
      names: bundle?.members ?? [name],
      getValues: (item) =>
        bundle
          ? getBundleOwners(project, item, bundle.scope)
            .flatMap(({ values }) => getBundleOccurrences(values, bundle.members))
            .map((occurrence) =>
              Object.fromEntries(
                occurrence.flatMap((value) => value ? [[value.name, getValueLabels(value).join(", ")]] : []),
              )
            )
          : getValues(item).map((value) => ({ [name]: value })),
    });
  }
  const fields = [...readers.values()];
  return {
    names: fields.flatMap(({ names }) => names),
    getValues: (item) => fields.flatMap(({ getValues }) => getValues(item)),
  };
}
