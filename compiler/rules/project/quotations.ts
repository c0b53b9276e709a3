/**
 * Quotations that their source's text does not hold.
 *
 * @module
 */

import type { Difference, WordingDifference } from "../../anchoring/difference.ts";
import { listReadings, matchReadings } from "../../anchoring/quotation.ts";
import { getSourceTexts, hasSourceTexts, type SourceText } from "../../anchoring/source_text.ts";
import { type FileVerification, type Mismatch, verifyFile } from "../../anchoring/verification.ts";
import { hasSameElements } from "../../base/collections.ts";
import { type LocalizedText, quoteText, truncateText } from "../../base/i18n.ts";
import { memoize, memoizeOnce } from "../../base/memo.ts";
import { collapseWhitespace } from "../../base/strings.ts";
import type { Task } from "../../base/task.ts";
import type { Project } from "../../model/project.ts";
import type { Span } from "../../text/span.ts";
import { createInsertion, createReplacement } from "../../text/text_edit.ts";
import type { TextFile } from "../../text/text_file.ts";
import { createFix, defineRule, type Diagnostic, type Rule } from "../diagnostic.ts";

interface MismatchArguments extends Mismatch {
  /** Returns the key of another source whose text holds the whole quotation. */
  findOtherSource(): string | undefined;
}

/** The texts of every source, by its key as written. */
type TextsBySource = readonly (readonly [name: string, source: SourceText])[];

const MAX_QUOTED_LENGTH = 160;
/** A quotation of a few words occurs in other sources by chance. */
const MIN_ATTRIBUTED_LENGTH = 20;

const quotationNotFound = defineRule<MismatchArguments>({
  code: "X060",
  severity: "warning",
  hasDistinctMessages: true,
  en: (args) => [describeMismatch(args).en, getHelp(args).en],
  pt: (args) => [describeMismatch(args).pt, getHelp(args).pt],
  getFixes({ difference, field, blockOffset }, { file }) {
    if (difference.kind !== "wording") return [];
    const location = { file, ...toFileSpan({ field, blockOffset }, difference.span) };
    const wording = getWording(difference);
    if (location.start < location.end) {
      const end = wording === "" && file.text[location.end] === " " ? location.end + 1 : location.end;
      return [
        createFix(
          "Use the wording of the text",
          "Usar a redação do texto",
          createReplacement({ ...location, end }, wording),
        ),
      ];
    }
    // Between two words, the insertion follows the gap that the quotation has, and brings the one that the text has.
    const { folded, range } = difference;
    const nextWord = folded.toSpan({ start: range.end, end: range.end + 1 });
    const gap = folded.text.slice(folded.toSpan(range).end, nextWord.start).replace(/\s+/g, " ");
    const insertWords = (text: string) =>
      createInsertion(file, toFileSpan({ field, blockOffset }, difference.nextWordSpan).start, text);
    return [
      createFix("Use the wording of the text", "Usar a redação do texto", insertWords(wording + gap)),
      createFix("Mark the omission with `[...]`", "Marcar a omissão com `[...]`", insertWords("[...] ")),
    ];
  },
  getRelated({ difference }) {
    if (difference.kind !== "wording" || !difference.source.file) return [];
    const location = difference.source.file.toLocation(difference.folded.toSpan(difference.range));
    return [{ location, note: { en: "the text is here", pt: "o texto está aqui" } }];
  },
});

export const RULES: readonly Rule[] = [quotationNotFound];

function getWording({ folded, range }: WordingDifference): string {
  const { start, end } = folded.toSpan(range);
  return collapseWhitespace(folded.text.slice(start, end));
}

function describeMismatch(
  { difference, field, sourceKey, findOtherSource }: MismatchArguments,
): LocalizedText {
  const [source, otherKey] = [quoteText(`@${sourceKey}`), findOtherSource()];
  if (otherKey !== undefined) {
    const other = quoteText(`@${otherKey}`);
    return {
      en: `This quotation is in the text of ${other}, not in that of ${source}`,
      pt: `Esta citação está no texto de ${other}, e não no de ${source}`,
    };
  }
  if (difference.kind === "absent") {
    return {
      en: `The text of ${source} does not hold these words`,
      pt: `O texto de ${source} não contém estas palavras`,
    };
  }
  if (difference.kind !== "wording") {
    return {
      en: `The text of ${source} holds these words, but not at this point of the quotation`,
      pt: `O texto de ${source} contém estas palavras, mas não neste ponto da citação`,
    };
  }
  const [actual, quoted] = [
    getWording(difference),
    collapseWhitespace(field.text.slice(difference.span.start, difference.span.end)),
  ]
    .map((text) => text && `\`${truncateText(text, MAX_QUOTED_LENGTH)}\``);
  if (!quoted) {
    return {
      en: `The quotation leaves out ${actual} without a mark`,
      pt: `A citação omite ${actual} sem indicar`,
    };
  }
  if (!actual) {
    return {
      en: `The text of ${source} does not have ${quoted} here`,
      pt: `O texto de ${source} não tem ${quoted} aqui`,
    };
  }
  return {
    en: `The text of ${source} says ${actual}, not ${quoted}`,
    pt: `O texto de ${source} diz ${actual}, e não ${quoted}`,
  };
}

function getHelp({ findOtherSource }: MismatchArguments): LocalizedText {
  return findOtherSource() !== undefined
    ? {
      en: "Check who said it, and correct the key of the item.",
      pt: "Confira quem disse isso e corrija a chave do item.",
    }
    : {
      en: "Quote the text as it is. Mark an omission with `[...]`, and put your own words in `[brackets]`.",
      pt:
        "Cite o texto como ele está. Marque uma omissão com `[...]` e ponha suas próprias palavras entre `[colchetes]`.",
    };
}

/** Converts a span of the field's joined lines. */
function toFileSpan(
  { field, blockOffset }: Pick<Mismatch, "field" | "blockOffset">,
  { start, end }: Span,
): Span {
  const toFileOffset = (offset: number) => {
    for (const line of field.lines) {
      if (offset <= line.text.length) return blockOffset + line.start + offset;
      offset -= line.text.length + 1;
    }
    return blockOffset + field.end;
  };
  return { start: toFileOffset(start), end: toFileOffset(end) };
}

const getMarkedSpan = (difference: Difference) =>
  difference.kind === "wording" ? difference.markedSpan : difference.span;

const getFileDiagnostics = memoize((
  { mismatches }: FileVerification,
  file: TextFile,
  texts: TextsBySource,
): Diagnostic[] =>
  mismatches.map((mismatch) => {
    const findOtherSource = memoizeOnce(() => {
      const { field: { text }, difference } = mismatch;
      if (text.length < MIN_ATTRIBUTED_LENGTH) return undefined;
      const readings = listReadings(text);
      // A near miss in the item's own source does not justify folding every other text a second time.
      const getVariants = (source: SourceText) =>
        difference.kind === "wording" ? [source.folded] : source.iterateVariants();
      return texts.find(([, source]) => matchReadings(getVariants(source), readings))?.[0];
    });
    return {
      rule: quotationNotFound,
      args: { ...mismatch, findOtherSource },
      file,
      ...toFileSpan(mismatch, getMarkedSpan(mismatch.difference)),
    };
  })
);

/** Checks successive versions of one project. */
export class QuotationChecker {
  #texts: TextsBySource = [];

  /** Returns the diagnostics of each file that has any. Yields after each file. */
  *check(project: Project): Task<(readonly Diagnostic[])[]> {
    if (!hasSourceTexts(project)) return [];
    const lists: (readonly Diagnostic[])[] = [];
    let texts: TextsBySource | undefined;
    for (const data of project.annotationFiles) {
      const verification = verifyFile(project, data);
      if (verification.mismatches.length > 0) {
        lists.push(getFileDiagnostics(verification, data.file, texts ??= this.#collectTexts(project)));
      }
      yield;
    }
    return lists;
  }

  /** Returns the same array while no text changes, so that unchanged files keep their diagnostics. */
  #collectTexts(project: Project): TextsBySource {
    const texts = [...project.sources].flatMap(([key, { name }]) =>
      getSourceTexts(project, key).map((source) => [name, source] as const)
    );
    if (!hasSameElements(texts.flat(), this.#texts.flat())) this.#texts = texts;
    return this.#texts;
  }
}
