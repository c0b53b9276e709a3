/** Exports the fields of sources as variable values, and restores the cases and sets of an imported project. */

import { normalizeLineEndings } from "../../base/strings.ts";
import type { Block } from "../../model/block.ts";
import { formatDataValues } from "../../model/dataset.ts";
import type { Project } from "../../model/project.ts";
import type { ExportNames } from "./export_names.ts";
import type { Attribute, Case, Source } from "./refi_project.ts";

/** The default fields that are not exported as REFI-QDA variables. */
const STRUCTURAL_FIELDS = [
  "source_name",
  "source_guid",
  "source_case",
  "source_set",
  "source_code",
  "source_memo",
] as const;

export class AttributeExporter {
  readonly #cases = new Map<string, Case>();

  constructor(private readonly project: Project, private readonly names: ExportNames) {}

  /** Other tools keep one value for each variable, so a repeated field becomes `name`, `name (2)` and so on. */
  exportSourceFields(block: Block): Pick<Source, "attributes" | "cases" | "sets"> {
    const { project, names } = this;
    const cases = this.#getCases(block, "source_case");
    const sets = names.getTexts(block, "source_set").map((text) =>
      names.resolveIdentity("set", `${names.getField("source_set")!.name}: ${text}`, text)
    );
    const structuralFields = STRUCTURAL_FIELDS.map((purpose) => names.getField(purpose)?.name);
    const declaredValues = block.values.map(({ name, content }) => ({ field: name, text: content.text }));
    const externalValues = project.template.getFields("SOURCE").filter(({ name }) =>
      block.getValues(name).length === 0
    )
      .flatMap((spec) =>
        formatDataValues(project.getExternalValue(block.key, spec) ?? [])
          .map((text) => ({ field: spec.name, text: normalizeLineEndings(text) }))
      );
    const attributes: Attribute[] = [];
    for (const [field, values] of Map.groupBy([...declaredValues, ...externalValues], ({ field }) => field)) {
      if (structuralFields.includes(field)) continue;
      let occurrence = 0;
      for (const { text } of values) {
        const setKey = `${field}: ${text}`;
        if (names.importedNames.get("set", setKey)) sets.push(names.resolveIdentity("set", setKey));
        else if (!this.#addToCase(cases, field, text)) {
          attributes.push(this.#createAttribute(field, text, ++occurrence));
        }
      }
    }
    return { attributes, cases, sets };
  }

  exportItemCases(item: Block): Case[] {
    const cases = this.#getCases(item, "case");
    if (cases.length > 0) {
      for (const { name, content } of item.values) this.#addToCase(cases, name, content.text);
    }
    return cases;
  }

  #getCases(block: Block, purpose: "case" | "source_case"): Case[] {
    return [...new Set(this.names.getTexts(block, purpose))].map((name) => {
      if (!this.#cases.has(name)) {
        this.#cases.set(name, { ...this.names.resolveIdentity("case", name), attributes: [] });
      }
      return this.#cases.get(name)!;
    });
  }

  /**
   * Stores the value on the single element of `cases`, and returns whether that case has it. With several cases,
   * the owner of the value is ambiguous.
   */
  #addToCase(cases: Case[], field: string, text: string): boolean {
    if (cases.length !== 1 || !this.names.importedNames.get("variable", field)?.isCaseVariable) return false;
    const attribute = this.#createAttribute(field, text, 1);
    const existingAttribute = cases[0].attributes.find(({ guid }) => guid === attribute.guid);
    if (!existingAttribute) cases[0].attributes.push(attribute);
    return !existingAttribute || existingAttribute.value === text;
  }

  #createAttribute(field: string, value: string, occurrence: number): Attribute {
    const original = this.names.importedNames.get("variable", field);
    const suffix = occurrence === 1 ? "" : ` (${occurrence})`;
    const identity = this.names.resolveIdentity(
      "variable",
      field + suffix,
      (original?.name ?? field) + suffix,
    );
    let description = this.project.template.fields.get(field)?.description;
    // An import prefixes the description with the variable's name.
    if (original && `${description}: `.startsWith(`${original.name}: `)) {
      description = description?.slice(original.name.length + 2);
    }
    return { ...identity, value, description, type: original?.type };
  }
}
