/**
 * Resolves a name that a user typed to one symbol.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { quoteList, quoteText } from "../base/i18n.ts";
import type { Project } from "../model/project.ts";
import type { NameId, NameKind } from "../model/symbol_index.ts";
import { toFieldKey } from "../syntax/names.ts";
import { lookupSymbols, NAME_KINDS } from "./lookup.ts";

export interface RenameSelector {
  /** The symbol kind, if symbols of several kinds have it. */
  readonly kind?: NameKind;
  /** The field that owns the relation or label, if several do. */
  readonly field?: string;
}

export function selectName(project: Project, name: string, { kind, field }: RenameSelector): NameId {
  const kinds = kind ? [kind] : name.startsWith("@") ? ["source" as const] : NAME_KINDS;
  const candidates = lookupSymbols(project, name, kinds);
  const matches = candidates.filter((id) => field === undefined || id.field === toFieldKey(field));
  if (matches.length === 1) return matches[0];
  throw new SynesisError("ambiguous-name", (formatOption) => {
    const choices = quoteList(
      candidates.map((id) =>
        `${formatOption("kind")} ${id.kind}${id.field ? ` ${formatOption("field")} ${id.field}` : ""}`
      ),
    );
    return {
      en: `Say which ${quoteText(name)} you mean, with one of: ${choices}`,
      pt: `Indique a qual ${quoteText(name)} você se refere, com uma destas opções: ${choices}`,
    };
  });
}
