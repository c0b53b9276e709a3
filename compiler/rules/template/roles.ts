/**
 * The `ROLE` lines of a template.
 *
 * @module
 */

import { forEachDuplicate } from "../../base/collections.ts";
import { quoteList, quoteText } from "../../base/i18n.ts";
import { isInsideDirectory } from "../../base/paths.ts";
import { findClosestName } from "../../base/suggest.ts";
import { addOptionalClause, addToBlock } from "../../codegen/scaffold.ts";
import { type FieldSpec, findFieldProperty } from "../../model/field_spec.ts";
import type { Clause } from "../../model/requirements.ts";
import { getHierarchyType, getRoleText, isRole, type Role, ROLES } from "../../model/roles.ts";
import { findNameOccurrences } from "../../model/symbol_index.ts";
import type { Template } from "../../model/template.ts";
import { toFieldKey } from "../../syntax/names.ts";
import { getChildNodes, getChildToken, getChildTokens, type Node } from "../../syntax/tree.ts";
import { getCoveringSpan, type Span, type SpannedText } from "../../text/span.ts";
import { createReplacement } from "../../text/text_edit.ts";
import type { Location } from "../../text/text_file.ts";
import { createNameDeletion } from "../block/name_lists.ts";
import { createRemovalFix, toCompatibilityWarning } from "../common.ts";
import {
  createFix,
  createReplacementFix,
  defineRule,
  type DiagnosticSink,
  getFirstOccurrenceNotes,
} from "../diagnostic.ts";

const ROLE_NAMES = Object.keys(ROLES);
const ROLE_FAMILIES = ["LABEL", "NOTE", "HIERARCHY", "DIVISION"];
const RESERVED_ROLES = ["DIVISION EXCLUSIVE", "DIVISION COMPLETE"];
export const EXPORTED_MEMBERS = ["concept", "location", "frequency", "source_count", "parent_chains"];

const isAssociativeRole = (text: string) => ["ASSOCIATION", "OPPOSITE"].includes(text.split(" ")[0]);
const getFamilyRoles = (family: string) => ROLE_NAMES.filter((role) => role.startsWith(`${family} `));

const unknownRole = defineRule<{ text: string }>({
  code: "E104",
  severity: "error",
  en: ({ text }) => [
    `There is no role ${quoteText(text)}`,
    isAssociativeRole(text)
      ? "Write such links as chains in items, and publish them with `MAP RELATIONS … TO RELATED`."
      : `Use one of ${quoteList(ROLE_NAMES)}.`,
  ],
  pt: ({ text }) => [
    `Não existe o papel ${quoteText(text)}`,
    isAssociativeRole(text)
      ? "Escreva essas ligações como cadeias nos itens e publique-as com `MAP RELATIONS … TO RELATED`."
      : `Use um destes: ${quoteList(ROLE_NAMES)}.`,
  ],
  getSuggestion: ({ text }) => findClosestName(text, ROLE_NAMES),
});

const reservedRole = defineRule<{ text: string; line: Span }>({
  code: "E105",
  severity: "error",
  en: ({ text }) => [`The role ${quoteText(text)} is reserved and not yet available`, "Remove it."],
  pt: ({ text }) => [`O papel ${quoteText(text)} está reservado e ainda não está disponível`, "Remova-o."],
  getFixes: ({ line }, { file }) => [createRemovalFix(file.toLocation(line))],
});

const incompleteRole = defineRule<{ text: string }>({
  code: "E106",
  severity: "error",
  en: ({ text }) => [
    `The role ${quoteText(text)} needs a second word`,
    text === "DIVISION"
      ? "Its roles are reserved, so remove it."
      : `Use one of ${quoteList(getFamilyRoles(text))}.`,
  ],
  pt: ({ text }) => [
    `O papel ${quoteText(text)} precisa de uma segunda palavra`,
    text === "DIVISION"
      ? "Seus papéis estão reservados; remova-o."
      : `Use um destes: ${quoteList(getFamilyRoles(text))}.`,
  ],
  getFixes: ({ text }, location) => getFamilyRoles(text).map((role) => createReplacementFix(location, role)),
});

const roleTypeMismatch = defineRule<{ role: Role }>({
  code: "E107",
  severity: "error",
  en: ({ role }) => [
    `A field with the role ${quoteText(role)} must be of type ${ROLES[role].type}`,
    "Change the type or the role.",
  ],
  pt: ({ role }) => [
    `Um campo com o papel ${quoteText(role)} deve ser do tipo ${ROLES[role].type}`,
    "Mude o tipo ou o papel.",
  ],
  getFixes: ({ role }, location) => [createReplacementFix(location, ROLES[role].type)],
});

const roleScopeMismatch = defineRule<{ spec: FieldSpec; line: Span }>({
  code: "E108",
  severity: "error",
  en: ({ spec }) => [
    `Only a field of concepts can have a role, and ${quoteText(spec.name)} has scope ${spec.scope}`,
    "Give the field `SCOPE ONTOLOGY`, or remove the role.",
  ],
  pt: ({ spec }) => [
    `Só um campo de conceitos pode ter papel, e ${quoteText(spec.name)} tem escopo ${spec.scope}`,
    "Dê ao campo `SCOPE ONTOLOGY` ou remova o papel.",
  ],
  getFixes({ spec, line }, { file }) {
    const scope = getChildToken(findFieldProperty(spec.node, "SCOPE"), "choice");
    const edit = scope
      ? createReplacement(file.toLocation(scope), "ONTOLOGY")
      : addToBlock(file, spec.node, ["SCOPE ONTOLOGY"]);
    return [
      createFix("Use `SCOPE ONTOLOGY`", "Usar `SCOPE ONTOLOGY`", edit),
      createRemovalFix(file.toLocation(line)),
    ];
  },
});

const multipleRoles = defineRule<{ first: Location }>({
  code: "E109",
  severity: "error",
  en: () => ["This field already has a role", "Only the first counts. Define another field for this one."],
  pt: () => ["Este campo já tem um papel", "Só vale o primeiro. Defina outro campo para este."],
  getFixes: (_, location) => [createRemovalFix(location)],
  getRelated: getFirstOccurrenceNotes,
});

const duplicateRole = defineRule<{ role: Role; firstFieldName: string; line: Span; first: Location }>({
  code: "E110",
  severity: "error",
  en: ({ role, firstFieldName }) => [
    `The field ${quoteText(firstFieldName)} already has the role ${quoteText(role)}`,
    "Only one field may have it. Change or remove this role.",
  ],
  pt: ({ role, firstFieldName }) => [
    `O campo ${quoteText(firstFieldName)} já tem o papel ${quoteText(role)}`,
    "Só um campo pode tê-lo. Mude ou remova este papel.",
  ],
  getFixes: ({ line }, { file }) => [createRemovalFix(file.toLocation(line))],
  getRelated: getFirstOccurrenceNotes,
});

const requiredHierarchy = defineRule<{ clause: Clause; fieldName: SpannedText }>({
  code: "E111",
  severity: "error",
  en: ({ fieldName }) => [
    `The hierarchy field ${quoteText(fieldName.text)} cannot be required`,
    "The concepts at the top have no parent. List it as OPTIONAL.",
  ],
  pt: ({ fieldName }) => [
    `O campo de hierarquia ${quoteText(fieldName.text)} não pode ser obrigatório`,
    "Os conceitos do topo não têm pai. Liste-o como OPTIONAL.",
  ],
  getFixes({ clause, fieldName }, { file }, { template }) {
    const edits = clause.isBundle || clause.fields.length === 1
      ? createReplacement(file.toLocation(getChildToken(clause.node, "keyword")!), "OPTIONAL")
      : [
        createNameDeletion(file, clause.fields, fieldName),
        addOptionalClause(template, "ONTOLOGY", [fieldName.text]),
      ];
    return [createFix("Make it optional", "Torná-lo opcional", edits)];
  },
});

const reservedName = defineRule<{ name: string }>({
  code: "E112",
  severity: "error",
  en: ({ name }) => [
    `Exports already give each concept a ${quoteText(name.toLowerCase())}`,
    `Rename the field ${quoteText(name)}.`,
  ],
  pt: ({ name }) => [
    `As exportações já dão a cada conceito um ${quoteText(name.toLowerCase())}`,
    `Renomeie o campo ${quoteText(name)}.`,
  ],
});

const reservedNameWithoutRoles = toCompatibilityWarning<{ name: string }>({
  ...reservedName,
  getFixes({ name }, _, project) {
    const newName = `${name.toLowerCase()}_value`;
    const occurrences = findNameOccurrences(project, { kind: "field", key: toFieldKey(name) });
    // Other projects may depend on a file outside this one, or on a standalone template.
    const isLocal = project.manifest &&
      occurrences.every(({ file }) => isInsideDirectory(project.root, file.path));
    if (!isLocal || project.template.getField(newName)) return [];
    const edits = occurrences.map((occurrence) => createReplacement(occurrence, newName));
    return [createFix(`Rename it to ${quoteText(newName)}`, `Renomeá-lo para ${quoteText(newName)}`, edits)];
  },
});

interface RoleDeclaration {
  readonly spec: FieldSpec;
  readonly role: Role;
  readonly line: Node;
}

export function checkRoles(template: Template, report: DiagnosticSink): void {
  const { file } = template;
  const declarations = template.definitions.flatMap((spec) => checkFieldRole(spec, template, report) ?? []);
  forEachDuplicate(
    declarations,
    ({ role }) => ROLES[role].isUnique ? role : undefined,
    ({ role, line }, first) => {
      report(duplicateRole, getRoleSpan(line), {
        role,
        line,
        firstFieldName: first.spec.name,
        first: file.toLocation(first.line),
      });
    },
  );

  const hierarchyFieldNames = new Set(
    declarations.flatMap(({ spec, role }) => getHierarchyType(role) ? spec.name : []),
  );
  for (const clause of template.clauses) {
    if (clause.scope !== "ONTOLOGY" || clause.presence !== "required") continue;
    for (const fieldName of clause.fields) {
      if (hierarchyFieldNames.has(fieldName.key)) report(requiredHierarchy, fieldName, { clause, fieldName });
    }
  }
  checkReservedNames(template, report);
}

function checkFieldRole(
  spec: FieldSpec,
  { file }: Template,
  report: DiagnosticSink,
): RoleDeclaration | undefined {
  const [line, ...duplicates] = getChildNodes(spec.node, "ROLE");
  if (!line) return;
  for (const duplicate of duplicates) report(multipleRoles, duplicate, { first: file.toLocation(line) });
  const text = getRoleText(line);
  const roleSpan = getRoleSpan(line);
  if (RESERVED_ROLES.includes(text)) report(reservedRole, roleSpan, { text, line });
  else if (ROLE_FAMILIES.includes(text)) report(incompleteRole, roleSpan, { text });
  else if (!isRole(text)) report(unknownRole, roleSpan, { text });
  else if (spec.scope !== "ONTOLOGY") report(roleScopeMismatch, roleSpan, { spec, line });
  else {
    if (spec.type !== ROLES[text].type) report(roleTypeMismatch, spec.typeToken, { role: text });
    return { spec, role: text, line };
  }
}

function checkReservedNames(template: Template, report: DiagnosticSink): void {
  const fields = template.getFields("ONTOLOGY");
  const rule = template.hasRoles ? reservedName : reservedNameWithoutRoles;
  const hasDefinition = fields.some(({ role }) => role === "NOTE DEFINITION");
  for (const { name, nameToken, role } of fields) {
    const isReserved = name === "description"
      ? hasDefinition && role !== "NOTE DEFINITION"
      : EXPORTED_MEMBERS.includes(name.toLowerCase());
    if (isReserved) report(rule, nameToken, { name: nameToken.text });
  }
}

function getRoleSpan(line: Node): Span {
  const tokens = getChildTokens(line, "choice");
  return getCoveringSpan(tokens[0], tokens.at(-1)!);
}

export const RULES = [
  unknownRole,
  reservedRole,
  incompleteRole,
  roleTypeMismatch,
  roleScopeMismatch,
  multipleRoles,
  duplicateRole,
  requiredHierarchy,
  reservedName,
  reservedNameWithoutRoles,
];
