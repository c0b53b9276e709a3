/**
 * Builds the template of an imported project: the fields of the template embedded in the archive, if Synesis
 * exported it, and the fields that the imported data requires.
 *
 * @module
 */

import type { Language } from "../base/i18n.ts";
import { collapseWhitespace } from "../base/strings.ts";
import { printFieldDefinition } from "../codegen/printer.ts";
import type { FieldSpec } from "../model/field_spec.ts";
import type { Clause } from "../model/requirements.ts";
import { Template } from "../model/template.ts";
import { type FieldType, isOneOf, type Scope } from "../syntax/keywords.ts";
import { TextFile } from "../text/text_file.ts";
import { DEFAULT_FIELDS, type FieldPurpose, isDefaultField, MEDIA_FIELDS } from "./default_fields.ts";
import { NameAllocator, toIdentifier } from "./names.ts";

export interface FieldDefinition {
  name: string;
  scope: Scope;
  type: FieldType;
  /** The whole `FIELD` block. */
  text: string;
  /** Present if the field comes from the embedded template. */
  spec?: FieldSpec;
}

const FREE_TEXT_TYPES: FieldType[] = ["TEXT", "MEMO", "QUOTATION"];

export class TemplateBuilder {
  readonly definitions: FieldDefinition[] = [];
  clauses: (Clause & { text: string })[] = [];
  readonly #embeddedFields = new Map<string, FieldDefinition>();
  readonly #defaultFields = new Map<FieldPurpose, FieldDefinition>();
  readonly #variableFields = new Map<string, FieldDefinition>();
  readonly #names = new NameAllocator();

  constructor(private readonly language: Language, embeddedText = "") {
    const { file, isUsable, fields, clauses } = new Template(new TextFile("", embeddedText));
    if (!isUsable) return;
    for (const spec of fields.values()) {
      const { name, scope, type, node } = spec;
      const definition = { name, scope, type, text: file.slice(node).trim(), spec };
      this.#names.allocateName(name);
      this.#embeddedFields.set(name, definition);
      this.definitions.push(definition);
    }
    // Bibliography and dataset values are imported into the SOURCE blocks, so clauses with those origins are dropped.
    this.clauses = clauses.filter(({ origin }) => origin === "document")
      .map((clause) => ({ ...clause, text: file.slice(clause.node).trim() }));
  }

  get isEmbedded(): boolean {
    return this.#embeddedFields.size > 0;
  }

  getEmbeddedField(name: string): FieldDefinition | undefined {
    return this.#embeddedFields.get(name);
  }

  /** Returns the field for `purpose`, and defines it on first use unless an embedded field is compatible. */
  ensureDefaultField(purpose: FieldPurpose): FieldDefinition {
    let definition = this.#defaultFields.get(purpose);
    if (!definition) {
      const { scope, type, description } = DEFAULT_FIELDS[purpose];
      definition = this.#findEmbeddedField(purpose) ??
        this.addDefinition(purpose, scope, type, description[this.language]);
      this.#defaultFields.set(purpose, definition);
    }
    return definition;
  }

  /** Returns the field for the REFI-QDA variable `name` in `scope`, and defines it on first use. */
  ensureVariableField(name: string, description = "", scope: Scope = "SOURCE"): FieldDefinition {
    let definition = this.#variableFields.get(`${scope} ${name}`);
    if (!definition) {
      const identifier = toIdentifier(name, "attribute").toLowerCase();
      const isReserved = Object.hasOwn(DEFAULT_FIELDS, identifier) && !isOneOf(MEDIA_FIELDS, identifier);
      // After `OPTIONAL`, a field named `bundle` would be read as the keyword.
      const hasConflict = isReserved || identifier === "bundle" ||
        this.definitions.some((other) => other.name === identifier && other.scope !== scope);
      const requestedName = hasConflict
        ? `${scope === "SOURCE" ? "source" : "case"}_${identifier}`
        : identifier;
      const fieldDescription = [name, description].filter(Boolean).join(": ");
      definition = this.addDefinition(
        requestedName,
        scope,
        "TEXT",
        fieldDescription === requestedName ? "" : fieldDescription,
      );
      this.#variableFields.set(`${scope} ${name}`, definition);
    }
    return definition;
  }

  addDefinition(
    requestedName: string,
    scope: Scope,
    type: FieldType,
    description: string,
    properties: string[] = [],
  ): FieldDefinition {
    const name = this.#names.allocateName(requestedName);
    const lines = [
      ...description ? [`DESCRIPTION ${collapseWhitespace(description)}`] : [],
      ...type === "CHAIN" ? ["ARITY >= 2"] : [],
      ...properties,
    ];
    const definition = {
      name,
      scope,
      type,
      text: printFieldDefinition({ name, scope, type }, lines).join("\n"),
    };
    this.definitions.push(definition);
    return definition;
  }

  #findEmbeddedField(purpose: FieldPurpose): FieldDefinition | undefined {
    const { scope, type } = DEFAULT_FIELDS[purpose];
    // These built-in fields are identified by name, regardless of scope and type.
    if (purpose === "description" || purpose === "parent") return this.getEmbeddedField(purpose);
    const scopeFields = [...this.#embeddedFields.values()].filter((field) => field.scope === scope);
    const defaultField = scopeFields.find(({ spec }) => isDefaultField(spec!, purpose));
    if (defaultField) return defaultField;
    if (purpose === "excerpt") return scopeFields.find((field) => field.type === type);
    // Bundle values are paired by index, so an additional value would misalign them.
    const unbundledFields = scopeFields.filter(({ name }) =>
      !this.clauses.some((clause) => clause.isBundle && clause.fields.some(({ key }) => key === name))
    );
    if (purpose === "code") return unbundledFields.find((field) => field.type === type);
    return unbundledFields.find((field) =>
      field.name === purpose &&
      (field.type === type || (FREE_TEXT_TYPES.includes(field.type) && FREE_TEXT_TYPES.includes(type)))
    );
  }
}
