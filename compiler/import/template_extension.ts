/** Finds the fields that added data needs in a project's template, and declares those that are missing. */

import { tryOrUndefined } from "../base/errors.ts";
import type { Language } from "../base/i18n.ts";
import { printFieldsBlock, printOptionalClause } from "../codegen/printer.ts";
import { addOptionalClause } from "../codegen/scaffold.ts";
import { findDefinitionField } from "../model/codebook.ts";
import type { FieldSpec } from "../model/field_spec.ts";
import { type Clause, getClauseScope } from "../model/requirements.ts";
import { getBuiltinField, getHierarchyType } from "../model/roles.ts";
import type { Template } from "../model/template.ts";
import { type FieldType, type Scope, SCOPES } from "../syntax/keywords.ts";
import { getChildNodes, getChildToken } from "../syntax/tree.ts";
import { appendLines, createReplacement, type TextEdit } from "../text/text_edit.ts";
import { getCell, type InputColumn, type InputTable, toHeaderKey } from "./input_table.ts";
import { toIdentifier, toPortableCodeName } from "./names.ts";
import { type FieldDefinition, TemplateBuilder } from "./template_builder.ts";

const ADDED_FIELDS = {
  quote: ["ITEM", "QUOTATION", "The words of the source", "As palavras da fonte"],
  question: ["ITEM", "TEXT", "The question that the excerpt answers", "A pergunta a que o trecho responde"],
  code: ["ITEM", "CODE", "The codes applied to the excerpt", "Os códigos aplicados ao trecho"],
  memo: ["ITEM", "MEMO", "A note on the excerpt", "Uma nota sobre o trecho"],
  source_name: ["SOURCE", "TEXT", "The name in the added file", "O nome no arquivo acrescentado"],
  description: ["ONTOLOGY", "TEXT", "What the code means", "O que o código significa"],
  label: ["ONTOLOGY", "TEXT", "The name in the added codebook", "O nome no livro de códigos acrescentado"],
  parent: ["ONTOLOGY", "CHAIN", "The code, then the one above it", "O código, depois o que fica acima dele"],
} as const satisfies Record<string, readonly [Scope, FieldType, en: string, pt: string]>;

export type AddedField = keyof typeof ADDED_FIELDS;

const NAME_PREFIXES = { SOURCE: "source", ITEM: "item", ONTOLOGY: "concept" } as const;
const MAX_NAME_LENGTH = 40;
/** The Python toolchain reads these as keywords, and exports use the others for members of their own. */
const RESERVED_NAME =
  /^(?:end|bundle|fields)|^(?:bibref|frequency|source_count|source_file|source_line|source_column)$/;

export class TemplateExtension {
  readonly builder: TemplateBuilder;
  /** The required fields that become optional, since added blocks lack them. */
  readonly relaxedNames = new Set<string>();
  readonly #existingFields: readonly FieldDefinition[];
  readonly #addedFields = new Map<AddedField, FieldDefinition>();
  readonly #descriptions = new Map<FieldDefinition, string | undefined>();

  constructor(private readonly template: Template, private readonly language: Language) {
    this.builder = new TemplateBuilder(language, template.file.text);
    this.#existingFields = [...this.builder.definitions];
    for (const field of this.#existingFields) this.#descriptions.set(field, field.spec!.description);
  }

  get newFields(): FieldDefinition[] {
    return this.builder.definitions.slice(this.#existingFields.length);
  }

  /** Returns the template's field for `purpose`, if it has one. */
  findField(purpose: AddedField): FieldDefinition | undefined {
    const [scope, type, ...descriptions] = ADDED_FIELDS[purpose];
    const fields = this.#getWritableFields(scope).filter(({ spec }) => spec);
    const findBySpec = (predicate: (spec: FieldSpec) => unknown) =>
      fields.find(({ spec }) => predicate(spec!));
    const definitionField = findDefinitionField(fields.map(({ spec }) => spec!));
    return this.#addedFields.get(purpose) ??
      findBySpec(({ description }) => descriptions.some((text) => text === description)) ??
      findBySpec((spec) => {
        if (purpose === "parent") return getHierarchyType(spec.role) || spec.builtin === "parent";
        if (purpose !== "description") {
          return spec.type === type && (type !== "TEXT" || spec.name === purpose);
        }
        return spec === definitionField && (spec.role || /descri|defini/.test(spec.name));
      });
  }

  ensureField(purpose: AddedField): FieldDefinition {
    return this.#addedFields.getOrInsertComputed(purpose, () => {
      const [scope, type, en, pt] = ADDED_FIELDS[purpose];
      return this.findField(purpose) ?? this.#defineField(purpose, scope, type, { en, pt }[this.language]);
    });
  }

  /**
   * Returns a distinct field for each of `columns`. A new field has the column's title as its description, by
   * which a later call finds it again.
   */
  ensureColumnFields(table: InputTable, columns: readonly InputColumn[], scope: Scope): FieldDefinition[] {
    const unusedFields = new Set(this.#getWritableFields(scope));
    const takeField = (predicate: (field: FieldDefinition) => boolean) => {
      const field = unusedFields.values().find(predicate);
      unusedFields.delete(field!);
      return field;
    };
    const describedFields = columns.map(({ title }) =>
      takeField((field) => this.#descriptions.get(field) === title)
    );
    return columns.map((column, index) => {
      // A short name such as `Q1` denotes another question in each survey, unless the field has no description.
      const hasColumnName = (field: FieldDefinition) =>
        toHeaderKey(field.name) === toHeaderKey(column.title) ||
        toHeaderKey(field.name) === toHeaderKey(column.name) && !this.#descriptions.get(field);
      return describedFields[index] ?? takeField(hasColumnName) ??
        this.#defineField(
          toFieldName(column, scope),
          scope,
          inferType(table, column),
          column.title,
        );
    });
  }

  toEdits(): TextEdit[] {
    const { template, newFields } = this;
    const edits = template.clauses.flatMap((clause) => this.#relaxClause(clause));
    const sections: string[] = [];
    const existingScopes = getChildNodes(template.tree.root, "FIELDS").map(getClauseScope);
    for (const scope of SCOPES) {
      const names = newFields.filter((field) => field.scope === scope).map(({ name }) => name);
      if (names.length === 0) continue;
      if (existingScopes.includes(scope)) edits.push(addOptionalClause(template, scope, names));
      else sections.push(printFieldsBlock(scope, [printOptionalClause(names)]).join("\n"));
    }
    const text = [...sections, ...newFields.map(({ text }) => text)].join("\n\n");
    return text ? [...edits, appendLines(template.file, text.split("\n"))] : edits;
  }

  /** Excludes the members of bundles, whose values are paired by index. */
  #getWritableFields(scope: Scope): FieldDefinition[] {
    const { required, optional } = this.template.requirements[scope];
    return this.builder.definitions.filter(({ name, scope: fieldScope, spec }) =>
      fieldScope === scope && (!spec || required.includes(name) || optional.includes(name))
    );
  }

  #defineField(name: string, scope: Scope, type: FieldType, description: string): FieldDefinition {
    const isInOtherScope = this.builder.definitions.some((field) =>
      field.name === name && field.scope !== scope
    );
    const requestedName = isInOtherScope ? `${NAME_PREFIXES[scope]}_${name}` : name;
    const field = this.builder.addDefinition(requestedName, scope, type, description);
    this.#descriptions.set(field, description);
    return field;
  }

  #relaxClause({ node, presence, isBundle, fields }: Clause): TextEdit[] {
    const { file } = this.template;
    const relaxedFields = fields.filter(({ key }) => this.relaxedNames.has(key));
    if (presence !== "required" || relaxedFields.length === 0) return [];
    if (isBundle || relaxedFields.length === fields.length) {
      return [createReplacement(file.toLocation(getChildToken(node, "keyword")!), "OPTIONAL")];
    }
    const requiredNames = fields.filter((field) => !relaxedFields.includes(field)).map(({ text }) => text);
    const text = requiredNames.join(", ") + file.eol + file.getIndentationAt(node.start) +
      printOptionalClause(relaxedFields.map(({ text }) => text));
    return [createReplacement({ file, start: fields[0].start, end: fields.at(-1)!.end }, text)];
  }
}

/** Returns a name in snake case, shortened at a word boundary. */
function toFieldName({ name: header }: InputColumn, scope: Scope): string {
  const [, question, option = ""] = /^(.*?)(?: \[(.*)\])?$/s.exec(header.normalize("NFKC"))!;
  const shorten = (text: string, maxLength: number) => {
    const words = toPortableCodeName(text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").toLowerCase(), "")
      .replaceAll("-", "_");
    const characters = Array.from(words);
    return characters.length <= maxLength
      ? words
      : characters.slice(0, maxLength + 1).join("").replace(/_[^_]*$/, "");
  };
  const parts = [shorten(question, MAX_NAME_LENGTH), shorten(option, MAX_NAME_LENGTH / 2)];
  const name = toIdentifier(parts.filter(Boolean).join("_"), "column");
  const isReserved = RESERVED_NAME.test(name) || getBuiltinField(name) || Object.hasOwn(ADDED_FIELDS, name);
  return isReserved ? `${NAME_PREFIXES[scope]}_${name}` : name;
}

/** Only ISO dates are unambiguous. A number may be a label, and the data does not give the bounds of a scale. */
function inferType({ rows }: InputTable, column: InputColumn): FieldType {
  const isDate = (text: string) =>
    /^\d{4}-\d\d-\d\d$/.test(text) && tryOrUndefined(() => new Date(text).toISOString().startsWith(text));
  return rows.every((row) => !getCell(row, column) || isDate(getCell(row, column))) ? "DATE" : "TEXT";
}
