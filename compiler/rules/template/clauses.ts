/**
 * The `FIELDS` blocks of a template.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteText } from "../../base/i18n.ts";
import { findClosestName } from "../../base/suggest.ts";
import { addOptionalClause, addToBlock, defineField } from "../../codegen/scaffold.ts";
import { type FieldSpec, findFieldProperty } from "../../model/field_spec.ts";
import { type Clause, getClauseScope } from "../../model/requirements.ts";
import type { Template } from "../../model/template.ts";
import { type Scope, SCOPES } from "../../syntax/keywords.ts";
import { getChildNodes, getChildTokens, getHeaderNode, type Node } from "../../syntax/tree.ts";
import { createDeletion, createReplacement } from "../../text/text_edit.ts";
import { getFieldDefinitionNotes } from "../common.ts";
import { createFix, defineRule, type DiagnosticSink, getFirstOccurrenceNotes } from "../diagnostic.ts";

const listedUnderOtherScope = defineRule<{ spec: FieldSpec; scope: Scope }>({
  code: "E006",
  severity: "error",
  en: ({ spec, scope }) => [
    `${quoteText(spec.name)} is listed under ${scope} FIELDS, but its scope is ${spec.scope}`,
    "A field has one scope. Change it, or define another field, with another name, for these blocks.",
  ],
  pt: ({ spec, scope }) => [
    `${quoteText(spec.name)} está listado em ${scope} FIELDS, mas seu escopo é ${spec.scope}`,
    "Um campo tem um só escopo. Mude-o ou defina outro campo, com outro nome, para estes blocos.",
  ],
  getRelated: getFieldDefinitionNotes,
  getFixes({ spec, scope }, { file }) {
    const [property, line] = [findFieldProperty(spec.node, "SCOPE"), `SCOPE ${scope}`];
    const edit = property
      ? createReplacement(file.toLocation(property), line)
      : addToBlock(file, spec.node, [line]);
    return [createFix(`Change the field to \`${line}\``, `Mudar o campo para \`${line}\``, edit)];
  },
});

const singleFieldBundle = defineRule<{ clause: Clause }>({
  code: "E018",
  severity: "error",
  en:
    () => ["A bundle needs two or more fields", "Add the fields that go with this one, or remove `BUNDLE`."],
  pt: () => [
    "Um BUNDLE precisa de dois ou mais campos",
    "Acrescente os campos que acompanham este ou remova `BUNDLE`.",
  ],
  getFixes({ clause }, { file }) {
    const keywords = getChildTokens(clause.node, "keyword");
    const bundle = file.toLocation(keywords.at(-1)!);
    return [
      createFix(
        "Remove `BUNDLE`",
        "Remover `BUNDLE`",
        keywords.length > 1 ? createDeletion(bundle) : createReplacement(bundle, "OPTIONAL"),
      ),
    ];
  },
});

const listedButUndefined = defineRule<{ name: string; scope: Scope }>({
  code: "E039",
  severity: "error",
  en: (
    { name },
  ) => [`${quoteText(name)} is listed, but no FIELD defines it`, "Correct the name, or define the field."],
  pt: (
    { name },
  ) => [`${quoteText(name)} está listado, mas nenhum FIELD o define`, "Corrija o nome ou defina o campo."],
  getSuggestion: ({ name }, { template }) => findClosestName(name, template.fields.keys()),
  getFixes: ({ name, scope }, _, { template }) => [
    createFix(
      `Define the field ${quoteText(name)}`,
      `Definir o campo ${quoteText(name)}`,
      defineField(template, scope, name),
    ),
  ],
});

const definedButUnlisted = defineRule<{ spec: FieldSpec }>({
  code: "E042",
  severity: "warning",
  en: (
    { spec },
  ) => [`${quoteText(spec.name)} is defined, but listed nowhere`, `List it under \`${spec.scope} FIELDS\`.`],
  pt: (
    { spec },
  ) => [
    `${quoteText(spec.name)} está definido, mas não está listado`,
    `Liste-o em \`${spec.scope} FIELDS\`.`,
  ],
  getFixes: ({ spec }, _, { template }) => [
    createFix(
      "List it as OPTIONAL",
      "Listar como OPTIONAL",
      addOptionalClause(template, spec.scope, [spec.nameToken.text]),
    ),
  ],
});

const duplicateFieldsBlock = defineRule<{ first: Node; duplicate: Node }>({
  code: "E057",
  severity: "warning",
  en: (
    { duplicate },
  ) => [
    `There is already a block \`${getClauseScope(duplicate)} FIELDS\``,
    "Both apply. Merge them into one.",
  ],
  pt: (
    { duplicate },
  ) => [`Já existe um bloco \`${getClauseScope(duplicate)} FIELDS\``, "Os dois valem. Junte-os em um só."],
  getRelated: ({ first }, { template }) =>
    getFirstOccurrenceNotes({ first: template.file.toLocation(getHeaderNode(first)) }),
  getFixes({ first, duplicate }, { file }) {
    const lines = duplicate.children.filter(({ kind }) => kind === "clause" || kind === "comment").map((
      child,
    ) => file.slice(child));
    const insertions = lines.length > 0 ? [addToBlock(file, first, lines)] : [];
    return [
      createFix("Merge the two blocks", "Juntar os dois blocos", [
        ...insertions,
        createDeletion(file.toLocation(duplicate)),
      ]),
    ];
  },
});

export function checkClauses(template: Template, report: DiagnosticSink): void {
  const visitedKeys = new Set<string>();
  for (const clause of template.clauses) {
    const { scope, fields } = clause;
    if (clause.isBundle && fields.length === 1) report(singleFieldBundle, fields[0], { clause });
    for (const field of fields) {
      if (visitedKeys.has(`${scope} ${field.key}`)) continue;
      visitedKeys.add(`${scope} ${field.key}`);
      const spec = template.fields.get(field.key);
      if (!spec) report(listedButUndefined, field, { name: field.text, scope });
      else if (spec.scope !== scope) report(listedUnderOtherScope, field, { spec, scope });
    }
  }
  for (const spec of template.fields.values()) {
    const isListed = SCOPES.some((scope) => template.requirements[scope].listed.has(spec.name));
    if (!isListed) report(definedButUnlisted, spec.nameToken, { spec });
  }
  forEachDuplicate(getChildNodes(template.tree.root, "FIELDS"), getClauseScope, (duplicate, first) => {
    report(duplicateFieldsBlock, getHeaderNode(duplicate), { first, duplicate });
  });
}

export const RULES = [
  listedUnderOtherScope,
  singleFieldBundle,
  listedButUndefined,
  definedButUnlisted,
  duplicateFieldsBlock,
];
