/**
 * The edits that recode one item.
 *
 * @module
 */

import { getBundles } from "../analysis/pairing.ts";
import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";
import type { PrintableField } from "../codegen/printer.ts";
import { removeElements, removeValue } from "../codegen/removal.ts";
import { addFieldLines } from "../codegen/scaffold.ts";
import type { Block } from "../model/block.ts";
import { type BundleOccurrence, getBundleOccurrences } from "../model/bundles.ts";
import type { Project } from "../model/project.ts";
import { type Code, isConceptUse, type Value } from "../model/resolved_block.ts";
import type { FieldNode } from "../syntax/field.ts";
import { PLACEHOLDER } from "../syntax/keywords.ts";
import { createInsertion, createReplacement, type TextEdit } from "../text/text_edit.ts";
import type { CodeArgument, RecodePlan } from "./recode_plan.ts";
import { formatFileLine } from "./rename_preconditions.ts";

/** Returns whether an edit of `field` applies to the occurrence at `index` of its bundle. */
export type OccurrencePredicate = (field: string, index: number) => boolean;

interface ItemBundle {
  readonly members: readonly string[];
  readonly occurrences: readonly BundleOccurrence[];
}

export class ItemRecoder {
  /** The number of values that were removed because their bundle lost its code. */
  removedPartnerCount = 0;
  readonly #edits: TextEdit[] = [];
  readonly #removedCodes = new Set<Code>();
  readonly #removedFields = new Set<FieldNode>();
  readonly #removedOccurrences = new Set<BundleOccurrence>();
  /** The additions that have replaced a removed code. */
  readonly #substitutes = new Set<CodeArgument>();
  /** The bundles that gain an occurrence. */
  readonly #extendedBundles = new Set<ItemBundle>();
  /** The values in which an added code has replaced a code or a placeholder. */
  readonly #recodedValues = new Set<Value>();
  /** By field name. The members of a bundle share one entry. */
  readonly #bundles = new Map<string, ItemBundle>();

  constructor(
    private readonly project: Project,
    private readonly item: Block,
    private readonly plan: RecodePlan,
    private readonly isSelected: OccurrencePredicate,
  ) {
    for (const { scope, members } of getBundles(project.template)) {
      if (scope !== "ITEM") continue;
      const bundle = { members, occurrences: getBundleOccurrences(item.values, members) };
      for (const member of members) this.#bundles.set(member, bundle);
    }
  }

  computeEdits(): TextEdit[] {
    const { item, plan } = this;
    const codingValues = item.values.filter((value) =>
      value.concepts.length > 0 && isConceptUse("ITEM", value)
    );
    const fields = plan.removals.length > 0 ? Map.groupBy(codingValues, ({ name }) => name) : [];
    for (const [name, values] of fields) {
      const bundle = this.#bundles.get(name);
      if (!bundle) this.#removeCodes(values);
      bundle?.occurrences.forEach((occurrence, index) => {
        const value = occurrence[bundle.members.indexOf(name)];
        if (value && this.isSelected(name, index)) this.#removeCodes([value], occurrence);
      });
    }
    const additions = Map.groupBy(plan.additions, ({ field }) => field ?? plan.defaultField);
    for (const [name, codes] of additions) this.#addCodes(name, codes);
    for (const [name, text] of plan.assignments) this.#setField(name, text);
    const edits = this.#edits.concat(
      item.values.flatMap((value) =>
        this.#removedFields.has(value.syntax)
          ? removeValue(item, value)
          : removeElements(item, value, this.#removedCodes)
      ),
    ).sort((a, b) => a.start - b.start || a.end - b.end);
    if (edits.some(({ start }, index) => index > 0 && start < edits[index - 1].end)) {
      throw this.#createOverlapError();
    }
    return edits;
  }

  #resolveKey({ key }: Code): string {
    return this.project.codebook.graph.resolveAlias(key);
  }

  /** `values` are all values of an unbundled field, or the one in `occurrence`. An added code takes the position of a removed one. */
  #removeCodes(values: readonly Value[], occurrence?: BundleOccurrence): void {
    const [{ name, form, spec }] = values;
    const codes = values.flatMap(({ concepts }) => concepts);
    const removed = codes.filter((code) =>
      this.plan.removals.some(({ key, field = name }) => field === name && key === this.#resolveKey(code))
    );
    if (removed.length === 0) return;
    const additions = this.plan.additions.filter(({ field = name }) => field === name);
    if (form === "chain") {
      if (additions.length !== 1) throw this.#createChainError(removed[0]);
      for (const code of removed) this.#substitute(code, additions);
      this.#recodedValues.add(values[0]);
      return;
    }
    const keptKeys = new Set(
      codes.filter((code) => !removed.includes(code)).map((code) => this.#resolveKey(code)),
    );
    for (const addition of additions) if (keptKeys.has(addition.key)) this.#substitutes.add(addition);
    const substitutes = additions.filter(({ key }) => !keptKeys.has(key))
      .slice(0, occurrence && spec!.builtin === "code" ? 1 : undefined);
    if (substitutes.length > 0) {
      this.#substitute(removed.shift()!, substitutes);
      this.#recodedValues.add(values[0]);
    }
    for (const code of removed) this.#removedCodes.add(code);
    if (occurrence && removed.length === codes.length) {
      this.#removedOccurrences.add(occurrence);
      const partners = occurrence.filter((value): value is Value =>
        value !== undefined && value !== values[0]
      );
      for (const partner of partners) this.#remove(partner);
      this.removedPartnerCount += partners.length;
    }
  }

  #substitute(code: Code, additions: readonly CodeArgument[]): void {
    this.#edits.push(createReplacement(this.item.toLocation(code), formatCodeList(additions)));
    for (const addition of additions) this.#substitutes.add(addition);
  }

  /** `value` may be one code of a list. */
  #remove(value: Value): void {
    if (value.form === "codes") { for (const code of value.elements) this.#removedCodes.add(code); }
    else this.#removedFields.add(value.syntax);
  }

  #addCodes(name: string | undefined, additions: readonly CodeArgument[]): void {
    const { item } = this;
    const isCodeField = name !== undefined && this.project.template.fields.get(name)!.type === "CODE";
    const values = isCodeField ? item.getValues(name) : [];
    const codes = values.flatMap(({ elements }) => elements).filter((code) => !this.#removedCodes.has(code));
    const presentKeys = new Set(
      (isCodeField ? codes : item.resolved.uses).map((code) => this.#resolveKey(code)),
    );
    const missing = additions.filter((addition) =>
      !this.#substitutes.has(addition) && !presentKeys.has(addition.key)
    );
    if (missing.length === 0) return;
    if (!isCodeField) throw this.#createNoCodeFieldError(missing[0]);

    const isBundled = this.#bundles.has(name);
    const placeholder = values.find(({ form }) => form === "placeholder");
    if (placeholder) {
      const text = formatCodeList(missing.splice(0, isBundled ? 1 : missing.length));
      this.#edits.push(createReplacement(item.toLocation(placeholder.content), text));
      this.#recodedValues.add(placeholder);
    }
    if (missing.length === 0) return;
    if (isBundled) { for (const code of missing) this.#addOccurrence(name, code.name); }
    else if (codes.length === 0) this.#addFields([{ name, text: formatCodeList(missing) }]);
    else {this.#edits.push(
        createInsertion(item.file, item.offset + codes.at(-1)!.end, `, ${formatCodeList(missing)}`),
      );}
  }

  /** Appends an occurrence to the bundle of `name`. A partner without an assigned value gets a placeholder. */
  #addOccurrence(name: string, text: string): void {
    const bundle = this.#bundles.get(name)!;
    const { members } = bundle;
    const fields = members.map((member) => ({
      name: member,
      text: member === name ? text : this.plan.assignments.get(member) || PLACEHOLDER,
    }));
    this.#extendedBundles.add(bundle);
    this.#addFields(fields, this.item.values.findLast((value) => members.includes(value.name))?.syntax);
  }

  #addFields(fields: readonly PrintableField[], previousField?: FieldNode): void {
    this.#edits.push(addFieldLines(this.item, fields, previousField));
  }

  #setField(name: string, text: string): void {
    const bundle = this.#bundles.get(name);
    if (!bundle) {
      const [first, ...others] = this.item.getValues(name);
      if (first) this.#replaceValue(first, text);
      else if (text !== "") this.#addFields([{ name, text }]);
      for (const value of others) this.#remove(value);
    } else if (bundle.occurrences.length === 0) {
      if (text !== "" && !this.#extendedBundles.has(bundle)) this.#addOccurrence(name, text);
    } else {
      for (const occurrence of this.#selectOccurrences(bundle, name)) {
        const value = occurrence[bundle.members.indexOf(name)];
        if (value && !this.#removedOccurrences.has(occurrence)) this.#replaceValue(value, text, true);
      }
    }
  }

  /** If codes are added to `bundle`, the assignment to `name` is for their partners only. */
  #selectOccurrences({ members, occurrences }: ItemBundle, name: string): BundleOccurrence[] {
    const { additions, defaultField } = this.plan;
    const addedKeys = new Set(
      additions.filter(({ field = defaultField }) => members.includes(field!)).map(({ key }) => key),
    );
    const holdsAddedCode = (value: Value | undefined) =>
      value &&
      (this.#recodedValues.has(value) ||
        value.concepts.some((code) => addedKeys.has(this.#resolveKey(code))));
    if (addedKeys.size > 0) return occurrences.filter((occurrence) => occurrence.some(holdsAddedCode));
    const selected = occurrences.filter((_, index) => this.isSelected(name, index));
    if (selected.length === 0) throw this.#createOccurrenceError(name);
    return selected;
  }

  #replaceValue(value: Value, text: string, isBundled = false): void {
    if (text === "") return this.#remove(value);
    const isListElement = isBundled && value.form === "codes" && value.spec!.builtin === "code";
    const content = isListElement ? value.elements[0] : value.content;
    if (content.text === text) return;
    if (isListElement || (!value.syntax.isMultiline && !/[\r\n]/.test(text))) {
      this.#edits.push(createReplacement(this.item.toLocation(content), text));
    } else {
      this.#removedFields.add(value.syntax);
      this.#addFields([{ name: value.syntax.nameText, text }], value.syntax);
    }
  }

  #createChainError(code: Code): SynesisError {
    const [name, location] = [quoteText(code.text), formatFileLine(this.project, this.item.toLocation(code))];
    const argument = `${this.plan.defaultField}=${code.text}`;
    return new SynesisError("refactoring-rejected", (formatOption) => {
      const [add, remove] = [`\`${formatOption("add")}\``, `\`${formatOption("remove")} ${argument}\``];
      const hasCodeField = this.plan.defaultField !== undefined;
      return {
        en:
          `${name} is in a chain at ${location}, where exactly one code must replace it. Name that code with ${add}` +
          (hasCodeField ? `, or leave chains as they are with ${remove}.` : "."),
        pt:
          `${name} está em uma cadeia em ${location}, onde exatamente um código deve substituí-lo. Indique-o com ${add}` +
          (hasCodeField ? `, ou deixe as cadeias como estão com ${remove}.` : "."),
      };
    });
  }

  #createNoCodeFieldError(code: CodeArgument): SynesisError {
    const [name, location] = [quoteText(code.name), formatFileLine(this.project, this.item.headerLocation)];
    return new SynesisError("refactoring-rejected", {
      en:
        `Without a CODE field, ${name} can only replace a code in a chain, and the item at ${location} has no code to remove. Select fewer items, or add a CODE field to the template.`,
      pt:
        `Sem um campo CODE, ${name} só pode substituir um código em uma cadeia, e o item em ${location} não tem código a remover. Selecione menos itens, ou acrescente um campo CODE ao template.`,
    });
  }

  #createOverlapError(): SynesisError {
    const location = formatFileLine(this.project, this.item.headerLocation);
    return new SynesisError("refactoring-rejected", {
      en: `A value of the item at ${location} would be both changed and removed. Recode in two steps.`,
      pt: `Um valor do item em ${location} seria alterado e também removido. Recodifique em dois passos.`,
    });
  }

  #createOccurrenceError(field: string): SynesisError {
    const [name, location] = [quoteText(field), formatFileLine(this.project, this.item.headerLocation)];
    return new SynesisError("refactoring-rejected", {
      en:
        `The item at ${location} matches only as a whole, so the expression does not say which ${name} of its bundle to set.`,
      pt:
        `O item em ${location} só atende à expressão como um todo, e ela não diz qual ${name} do seu BUNDLE definir.`,
    });
  }
}

function formatCodeList(codes: readonly CodeArgument[]): string {
  return codes.map(({ name }) => name).join(", ");
}
