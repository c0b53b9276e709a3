/**
 * Rules for unknown, out-of-scope, forbidden and missing fields.
 *
 * @module
 */

import { quoteList, quoteText } from "../../base/i18n.ts";
import { findClosestName } from "../../base/suggest.ts";
import { removeField } from "../../codegen/removal.ts";
import { addFields } from "../../codegen/scaffold.ts";
import type { FieldSpec } from "../../model/field_spec.ts";
import type { Project } from "../../model/project.ts";
import type { ResolvedBlock, Value } from "../../model/resolved_block.ts";
import type { Template } from "../../model/template.ts";
import { findLeadingFieldName } from "../../syntax/field.ts";
import { PLACEHOLDER, type Scope } from "../../syntax/keywords.ts";
import { createReplacement } from "../../text/text_edit.ts";
import type { Location } from "../../text/text_file.ts";
import { BLOCK_SUBJECTS, createRemovalFix, getFieldDefinitionNotes } from "../common.ts";
import { createFix, defineRule, type DiagnosticSink, type Fix } from "../diagnostic.ts";

type FieldArguments = { name: string; kind: Scope };

const unknownField = defineRule<FieldArguments>({
  code: "E022",
  severity: "error",
  en: (
    { name },
  ) => [
    `The template has no field ${quoteText(name)}`,
    "Correct the name, or define the field in the template.",
  ],
  pt: (
    { name },
  ) => [`O template não tem o campo ${quoteText(name)}`, "Corrija o nome ou defina o campo no template."],
  getSuggestion: ({ name, kind }, { template }) =>
    findClosestName(name, template.getFields(kind).map((spec) => spec.name)),
});

const outOfScopeField = defineRule<{ spec: FieldSpec; kind: Scope }>({
  code: "X008",
  severity: "warning",
  en: ({ spec, kind }) => [
    `${quoteText(spec.name)} is a field of ${spec.scope} blocks, not of ${kind} blocks`,
    "Move it, or change its SCOPE in the template. Its text is exported all the same.",
  ],
  pt: ({ spec, kind }) => [
    `${quoteText(spec.name)} é um campo de blocos ${spec.scope}, não de blocos ${kind}`,
    "Mova-o ou mude seu SCOPE no template. O texto é exportado mesmo assim.",
  ],
  getRelated: getFieldDefinitionNotes,
});

const forbiddenField = defineRule<FieldArguments>({
  code: "E021",
  severity: "error",
  en: ({ name, kind }) => [`The template forbids ${quoteText(name)} in ${kind} blocks`, "Remove the field."],
  pt: ({ name, kind }) => [`O template proíbe ${quoteText(name)} em blocos ${kind}`, "Remova o campo."],
  getFixes({ name }, location, project) {
    const block = project.findBlockAt(location.file.path, location.start)!;
    const edits = block.getValues(name).map((value) => removeField(block, value.syntax));
    return [createFix(`Remove ${quoteText(name)}`, `Remover ${quoteText(name)}`, edits)];
  },
});

export const missingField = defineRule<FieldArguments>({
  code: "E020",
  severity: "error",
  en: ({ name, kind }) => [
    `${BLOCK_SUBJECTS[kind].en} lacks the required field ${quoteText(name)}`,
    `Add a line ${quoteText(`${name}: …`)}.`,
  ],
  pt: ({ name, kind }) => [
    `${BLOCK_SUBJECTS[kind].pt} não tem o campo obrigatório ${quoteText(name)}`,
    `Acrescente uma linha ${quoteText(`${name}: …`)}.`,
  ],
  getFixes: ({ name }, location, project) => [createAddFieldsFix([name], location, project)],
});

const emptyItem = defineRule({
  code: "E023",
  severity: "error",
  en: () => ["This item has no fields", "Write its fields, or remove the block."],
  pt: () => ["Este item não tem campos", "Escreva seus campos ou remova o bloco."],
  getFixes: (
    _,
    location,
    project,
  ) => [
    createRemovalFix(
      project.findBlockAt(location.file.path, location.start)!.location,
      location.file.slice(location),
    ),
  ],
});

const overIndentedField = defineRule<{ name: string; value: Value }>({
  code: "X007",
  severity: "warning",
  en: ({ name, value }) => [
    `This line looks like the field ${quoteText(name)}, but it is indented as more text of ${
      quoteText(value.name)
    }`,
    "If it is a field, line it up with the one above.",
  ],
  pt: ({ name, value }) => [
    `Esta linha parece o campo ${quoteText(name)}, mas está recuada como continuação de ${
      quoteText(value.name)
    }`,
    "Se for um campo, alinhe-a com o de cima.",
  ],
  getFixes({ value }, { file, start }, project) {
    const indentation = file.getIndentationAt(
      project.findBlockAt(file.path, start)!.toLocation(value.syntax.name).start,
    );
    return [
      createFix(
        "Unindent the line",
        "Desfazer o recuo da linha",
        createReplacement({ file, start: file.getLineSpanAt(start).start, end: start }, indentation),
      ),
    ];
  },
});

export const unfilledPlaceholder = defineRule<{ names: readonly string[] }>({
  code: "X014",
  severity: "warning",
  en: (
    { names },
  ) => [`Still to be written: ${quoteList(names)}`, `Replace \`${PLACEHOLDER}\` with your own text.`],
  pt: (
    { names },
  ) => [`Ainda por escrever: ${quoteList(names)}`, `Substitua \`${PLACEHOLDER}\` pelo seu texto.`],
});

/** Returns a fix that adds the fields `names` to the block at `location`. */
export function createAddFieldsFix(names: readonly string[], location: Location, project: Project): Fix {
  const edit = addFields(project.findBlockAt(location.file.path, location.start)!, names);
  return createFix(`Add ${quoteList(names)}`, `Acrescentar ${quoteList(names)}`, edit);
}

export function checkPresentFields(
  { kind, values }: ResolvedBlock,
  template: Template,
  report: DiagnosticSink,
): void {
  const { forbidden, listed } = template.requirements[kind];
  let reportedNames: Set<string> | undefined;
  let placeholders: Value[] | undefined;
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    const { spec, syntax } = value;
    if (value.form === "placeholder") (placeholders ??= []).push(value);
    if (syntax.isMultiline && syntax.startsOnNameLine) checkContinuation(value, template, report);

    if (spec?.scope === kind && forbidden.length === 0) continue;
    const { name } = value;
    const isForbidden = forbidden.includes(name);
    const isOutOfScope = spec && spec.scope !== kind && kind !== "ONTOLOGY" && !listed.has(name);
    if ((spec && !isForbidden && !isOutOfScope) || reportedNames?.has(name)) continue;
    (reportedNames ??= new Set()).add(name);
    if (isForbidden) report(forbiddenField, syntax.name, { name, kind });
    if (!spec) report(unknownField, syntax.name, { name: syntax.name.text, kind });
    if (isOutOfScope) report(outOfScopeField, syntax.name, { spec, kind });
  }
  if (placeholders) {
    report(unfilledPlaceholder, placeholders[0].content, { names: placeholders.map(({ name }) => name) });
  }
}

function checkContinuation(value: Value, template: Template, report: DiagnosticSink): void {
  for (const line of value.syntax.lines.slice(1)) {
    const name = findLeadingFieldName(line);
    if (name && template.getField(name.text)) report(overIndentedField, name, { name: name.text, value });
  }
}

/** Reports missing required fields. Returns false for an empty item, whose bundles are then not checked. */
export function checkRequiredFields(
  { kind, values, syntax }: ResolvedBlock,
  template: Template,
  report: DiagnosticSink,
): boolean {
  if (kind === "ITEM" && values.length === 0) {
    report(emptyItem, syntax.header, undefined);
    return false;
  }
  const { requiredInline } = template.requirements[kind];
  for (let index = 0; index < requiredInline.length; index++) {
    const name = requiredInline[index];
    if (!hasField(values, name)) report(missingField, syntax.header, { name, kind });
  }
  return true;
}

function hasField(values: readonly Value[], name: string): boolean {
  for (let index = 0; index < values.length; index++) if (values[index].name === name) return true;
  return false;
}

export const RULES = [
  unknownField,
  outOfScopeField,
  forbiddenField,
  missingField,
  emptyItem,
  overIndentedField,
  unfilledPlaceholder,
];
