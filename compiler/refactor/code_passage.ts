/**
 * Codes a passage of a transcript: adds an item that quotes it, or a code to an item that does.
 *
 * @module
 */

import { type Anchor, formatDeclaredRange, getAnchors, RANGE_FIELD } from "../anchoring/anchors.ts";
import { getSourceTexts, type SourceText } from "../anchoring/source_text.ts";
import { SynesisError } from "../base/errors.ts";
import type { Language } from "../base/i18n.ts";
import { type PrintableField, printBlock } from "../codegen/printer.ts";
import { addBlockAbove, addFields, getRequiredFieldNames } from "../codegen/scaffold.ts";
import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import { PLACEHOLDER } from "../syntax/keywords.ts";
import type { Span } from "../text/span.ts";
import { createInsertion, createReplacement, insertLinesBelow, type TextEdit } from "../text/text_edit.ts";
import type { Location } from "../text/text_file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { ensureSource } from "./add_source.ts";
import {
  declareFields,
  declareRangeField,
  expandBundles,
  findCodeField,
  findItemField,
  findMissingFields,
} from "./coding_fields.ts";
import { EditTransaction } from "./edit_transaction.ts";
import { isSamePassage, snapSelection } from "./selection.ts";

export interface CodingOptions {
  /** The default is a placeholder. */
  readonly code?: string;
  /** The language of a description that is added to the template. */
  readonly language?: Language;
}

export interface CodingChange {
  /** A file that does not exist yet is edited as an empty one. */
  readonly edits: readonly TextEdit[];
  /** The placeholder of the code or else the item's first one, in the edited text. Undefined if it has none. */
  readonly cursor: Location | undefined;
}

/** The span that a quotation must anchor at. `itemIndex` counts the items of the source. */
interface ExpectedAnchor extends Span {
  readonly itemIndex: number;
  readonly text: string;
}

/** Adds an item for `selection`, which is in a transcript, in the order of the text. `workspace` is not modified. */
export function codePassage(
  workspace: Workspace,
  projectPath: string,
  selection: Location,
  { code = PLACEHOLDER, language = "en" }: CodingOptions = {},
): CodingChange {
  const transaction = new SourceTransaction(workspace, projectPath, selection.file.path);
  const { source } = transaction;
  const span = snapSelection(source, selection);
  if (!span) {
    throw new SynesisError("refactoring-rejected", {
      en: "The selection cannot be quoted. Select a passage with more words.",
      pt: "A seleção não pode ser citada. Selecione um trecho com mais palavras.",
    });
  }
  transaction.declareMissingFields();
  ensureSource(transaction, projectPath, selection.file.path);

  const { project: { template, sources }, items, anchors, sourceKey } = transaction;
  const sourceBlock = sources.get(sourceKey)!;
  const quotationField = findItemField(template, "QUOTATION")!.name;
  const codeField = findCodeField(template)!.name;
  const texts = new Map([
    [quotationField, source.text.slice(span.start, span.end)],
    [codeField, code],
    [RANGE_FIELD, formatDeclaredRange(source, span)],
  ]);
  const names = expandBundles(template, [
    quotationField,
    codeField,
    ...getRequiredFieldNames(template, "ITEM"),
  ]);
  const lines = printBlock("ITEM", sourceBlock.name, createFields(names, texts));

  const sortedAnchors = anchors.toSorted((a, b) => a.start - b.start);
  const previous = sortedAnchors.findLast(({ start }) => start <= span.start)?.item;
  const next = previous ? undefined : sortedAnchors[0]?.item;
  const reference = previous ?? next ?? items.at(-1) ?? sourceBlock;
  const itemIndex = items.indexOf(reference) + (next ? 0 : 1);
  transaction.apply([
    next
      ? addBlockAbove(next, lines)
      : insertLinesBelow(reference.file, reference.location.end, ["", ...lines]),
  ]);

  transaction.preserveAnchors(
    [
      { ...span, itemIndex, text: transaction.items[itemIndex].getValues(quotationField)[0].text },
      ...anchors.map(({ start, end, item, value }) => {
        const index = items.indexOf(item);
        return { start, end, itemIndex: index < itemIndex ? index : index + 1, text: value.text };
      }),
    ],
    language,
  );
  return transaction.createChange(itemIndex);
}

/** Adds a code to the item of `anchor`, which is in a transcript. `workspace` is not modified. */
export function addCode(
  workspace: Workspace,
  projectPath: string,
  anchor: Anchor,
  { code = PLACEHOLDER }: CodingOptions = {},
): CodingChange {
  const transaction = new SourceTransaction(workspace, projectPath, anchor.source.file!.path);
  const itemIndex = transaction.items.findIndex(({ file, offset }) =>
    file.path === anchor.item.file.path && offset === anchor.item.offset
  );
  transaction.declareMissingFields();
  const { template } = transaction.project;
  const item = transaction.items[itemIndex];
  const { name, type } = findCodeField(template)!;
  const values = item.getValues(name);
  const placeholder = values.find(({ form }) => form === "placeholder");
  const names = expandBundles(template, [name]);
  const lastCode = values.at(-1)?.elements.at(-1);
  if (placeholder) {
    if (code !== PLACEHOLDER) {
      transaction.apply([createReplacement(item.toLocation(placeholder.content), code)]);
    }
  } else if (lastCode && code !== PLACEHOLDER && type === "CODE" && names.length === 1) {
    transaction.apply([createInsertion(item.file, item.offset + lastCode.end, `, ${code}`)]);
  } else {
    // A placeholder is a whole value, and each code of a bundle needs its own set of the other members.
    const fields = createFields(names, new Map([[anchor.value.name, anchor.value.text], [name, code]]));
    transaction.apply([
      addFields(item, fields, item.values.findLast((value) => names.includes(value.name))?.syntax),
    ]);
  }
  return transaction.createChange(itemIndex);
}

function createFields(names: readonly string[], texts: ReadonlyMap<string, string>): PrintableField[] {
  return names.map((name) => ({ name, text: texts.get(name) ?? PLACEHOLDER }));
}

/** A transaction on the source of one transcript. The getters reflect the edits so far. */
class SourceTransaction extends EditTransaction {
  readonly sourceKey: string;
  readonly source: SourceText;

  constructor(workspace: Workspace, private readonly projectPath: string, transcriptPath: string) {
    super(workspace);
    if (!this.project.isUsable) {
      throw new SynesisError("invalid-project", {
        en:
          "The project file or the template has a syntax error or is missing. Correct that before you code.",
        pt:
          "O arquivo do projeto ou o template tem um erro de sintaxe ou não existe. Corrija isso antes de codificar.",
      });
    }
    this.sourceKey = this.project.transcripts.findSourceKey(transcriptPath)!;
    [this.source] = getSourceTexts(this.project, this.sourceKey);
  }

  get project(): Project {
    return this.workspace.getProject(this.projectPath);
  }

  get items(): readonly Block[] {
    return this.project.getSourceItems(this.sourceKey);
  }

  get anchors(): readonly Anchor[] {
    return getAnchors(this.project, this.sourceKey);
  }

  declareMissingFields(): void {
    const { template } = this.project;
    this.apply(declareFields(template, findMissingFields(template)));
  }

  /** Adds a `range` to each item that would anchor at another occurrence, in order, since an anchor affects the next. */
  preserveAnchors(expectedAnchors: readonly ExpectedAnchor[], language: Language): void {
    for (const expected of expectedAnchors.toSorted((a, b) => a.itemIndex - b.itemIndex)) {
      const item = this.items[expected.itemIndex];
      const isAnchored = this.anchors.some((anchor) =>
        anchor.item === item && anchor.value.text === expected.text &&
        isSamePassage(this.source, anchor, expected)
      );
      if (isAnchored || item.getValues(RANGE_FIELD).length > 0) continue;
      this.apply([
        ...declareRangeField(this.project.template, language),
        addFields(item, [{ name: RANGE_FIELD, text: formatDeclaredRange(this.source, expected) }]),
      ]);
    }
  }

  createChange(itemIndex: number): CodingChange {
    const item = this.items[itemIndex];
    const codeField = findCodeField(this.project.template);
    const placeholders = item.values.filter(({ form }) => form === "placeholder");
    const value = placeholders.find(({ spec }) => spec === codeField) ?? placeholders[0];
    return { edits: this.edits, cursor: value && item.toLocation(value.content) };
  }
}
