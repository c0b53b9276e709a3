/**
 * Resolves the arguments of a recoding against the template and the codebook.
 *
 * @module
 */

import { createScopeError, resolveAttribute } from "../analysis/attributes.ts";
import { getConceptDisplayName } from "../analysis/excerpts.ts";
import { isCode } from "../analysis/query_names.ts";
import { withExpression } from "../analysis/query_error.ts";
import { SynesisError } from "../base/errors.ts";
import { type LocalizedText, quoteText } from "../base/i18n.ts";
import { findChoice } from "../model/external_values.ts";
import type { FieldSpec } from "../model/field_spec.ts";
import type { Project } from "../model/project.ts";
import { toCodeKey } from "../syntax/names.ts";
import { findItemField } from "./coding_fields.ts";
import { lookupSymbols } from "./lookup.ts";
import { validateNameSyntax } from "./validate_name.ts";

export interface Recoding {
  /** The codes to add. `FIELD=CODE` chooses among several CODE fields. */
  readonly add?: readonly string[];
  /** The codes to remove. `FIELD=CODE` removes one from that field only. */
  readonly remove?: readonly string[];
  /** The new value of each field. The empty string removes the field. */
  readonly set?: Readonly<Record<string, string | number>>;
}

export interface CodeArgument {
  /** With aliases resolved. */
  readonly key: string;
  readonly name: string;
  /** The field that the argument names. */
  readonly field: string | undefined;
}

export interface RecodePlan {
  readonly additions: readonly CodeArgument[];
  readonly removals: readonly CodeArgument[];
  /** By field name, the text to write. */
  readonly assignments: ReadonlyMap<string, string>;
  /** The field for an added code that names none. */
  readonly defaultField: string | undefined;
}

export function createRecodePlan(
  project: Project,
  { add = [], remove = [], set = {} }: Recoding,
): RecodePlan {
  const resolveCodes = (option: string, texts: readonly string[]) => {
    const codes = [texts].flat().flatMap((text) => parseCodeArgument(project, option, text));
    return [...new Map(codes.map((code) => [`${code.field} ${code.key}`, code])).values()];
  };
  const plan = {
    additions: resolveCodes("add", add),
    removals: resolveCodes("remove", remove),
    assignments: new Map(
      Object.entries(set).map(([name, value]) => {
        const spec = resolveItemField(project, "set", name);
        const choice = findChoice(spec, String(value).trim());
        const text = choice ? spec.type === "ORDERED" ? choice.index : choice.name.text : undefined;
        return [spec.name, String(text ?? value).trim()];
      }),
    ),
    defaultField: findItemField(project.template, "CODE")?.name,
  };
  assertPlanConsistent(project, plan);
  return plan;
}

function resolveItemField(project: Project, option: string, name: string): FieldSpec {
  const attribute = withExpression(
    name.trim(),
    (text) => resolveAttribute(project, { text, start: 0, end: text.length }),
  );
  if (attribute.spec?.scope !== "ITEM") throw createScopeError(option, attribute, "ITEM");
  return attribute.spec;
}

/** Parses `[FIELD=]CODE[,CODE...]`. */
function parseCodeArgument(project: Project, option: string, text: string): CodeArgument[] {
  const separatorIndex = text.indexOf("=");
  const spec = separatorIndex < 0
    ? undefined
    : resolveItemField(project, option, text.slice(0, separatorIndex));
  if (spec && spec.type !== "CODE" && spec.type !== "CHAIN") {
    throw createArgumentError({
      en: `The field ${quoteText(spec.name)} holds no codes.`,
      pt: `O campo ${quoteText(spec.name)} não contém códigos.`,
    });
  }
  return text.slice(separatorIndex + 1).split(",").map((part) => {
    const name = part.trim();
    if (isCode(project, name)) {
      const key = project.codebook.graph.resolveAlias(toCodeKey(name));
      return { key, name: getConceptDisplayName(project, key), field: spec?.name };
    }
    if (option === "remove") lookupSymbols(project, name, ["code"]);
    const error = validateNameSyntax("code", name);
    if (error) throw createArgumentError(error);
    return { key: toCodeKey(name), name, field: spec?.name };
  });
}

function assertPlanConsistent({ template }: Project, { additions, removals, assignments }: RecodePlan): void {
  if (additions.length + removals.length + assignments.size === 0) {
    throw new SynesisError("invalid-argument", (formatOption) => {
      const [add, remove, set] = ["add", "remove", "set"].map((name) => `\`${formatOption(name)}\``);
      return { en: `Give ${add}, ${remove} or ${set}.`, pt: `Use ${add}, ${remove} ou ${set}.` };
    });
  }
  const conflict = additions.find(({ key, field }) =>
    removals.some((other) => other.key === key && other.field === field)
  );
  if (conflict) {
    throw createArgumentError({
      en: `${quoteText(conflict.name)} cannot be both added and removed.`,
      pt: `${quoteText(conflict.name)} não pode ser acrescentado e removido ao mesmo tempo.`,
    });
  }
  for (const name of assignments.keys()) {
    const { type } = template.fields.get(name)!;
    const editsField = ({ field }: CodeArgument) =>
      field === name || (!field && (type === "CODE" || type === "CHAIN"));
    if (!removals.some(editsField) && !additions.some((code) => editsField(code) && type === "CODE")) {
      continue;
    }
    throw createArgumentError({
      en: `The field ${
        quoteText(name)
      } cannot be set while codes are added or removed. Do that in two steps.`,
      pt: `O campo ${
        quoteText(name)
      } não pode ser definido junto com a inclusão ou remoção de códigos. Faça em dois passos.`,
    });
  }
}

function createArgumentError(message: LocalizedText): SynesisError {
  return new SynesisError("invalid-argument", message);
}
