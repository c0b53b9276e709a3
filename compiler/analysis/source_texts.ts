/**
 * The source texts that search, context and coverage read, and positions in them as plain data.
 *
 * @module
 */

import { getAnchors, getQuotationFields } from "../anchoring/anchors.ts";
import { getSourceTexts, type SourceText } from "../anchoring/source_text.ts";
import { SynesisError } from "../base/errors.ts";
import { type LocalizedText, quoteList } from "../base/i18n.ts";
import { getRelativePath } from "../base/paths.ts";
import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import { getTranscriptKey } from "../model/transcripts.ts";
import { getTextContext, type TextContext } from "./text_structure.ts";

export interface SourceWithTexts {
  readonly key: string;
  readonly name: string;
  /** Empty if it has no readable text. */
  readonly texts: readonly SourceText[];
}

/** A position in a transcript has `file` and `line`. One in a field, such as an abstract, has `field`. */
export type TextPosition = {
  /** Relative to the directory of the project file, with `/`. */
  readonly file: string | null;
  /** Starts at 1. */
  readonly line: number | null;
  readonly field: string | null;
};

/** A quoted passage in its source text. */
export type ContextData = TextPosition & TextContext;

/** What a result does not account for. */
export type OmissionCounts = {
  readonly sourcesWithoutText: number;
  /** The quotations that their source's text does not hold. They code no passage. */
  readonly quotationsNotFound: number;
};

export const ADD_TEXTS_HINT: LocalizedText = {
  en: "Save each text as `transcripts/KEY.txt` beside the project file, where KEY is its source's key.",
  pt:
    "Salve cada texto como `transcripts/CHAVE.txt` ao lado do arquivo do projeto, com a chave da sua fonte.",
};

/**
 * Returns the sources in load order, and then the transcripts that have no `SOURCE` block yet. Throws if there is no
 * text or, unless `force` is set, if a transcript is unreadable.
 */
export function loadSourceTexts(project: Project, force = false): SourceWithTexts[] {
  const { sources, transcripts, sourceTextFields, root } = project;
  const entries = Array.from(new Set([...sources.keys(), ...transcripts.paths.keys()]), (key) => ({
    key,
    name: sources.get(key)?.name ?? getTranscriptKey(transcripts.paths.get(key)!),
    texts: getSourceTexts(project, key),
  }));
  const unreadablePaths = entries.flatMap(({ key, texts }) =>
    texts.length === 0 ? transcripts.paths.get(key) ?? [] : []
  ).map((path) => getRelativePath(root, path));
  if (unreadablePaths.length > 0 && !force) {
    const list = quoteList(unreadablePaths);
    throw new SynesisError("unreliable-data", (formatOption) => ({
      en:
        `Cannot read ${list}, so the result would be incomplete. A transcript must be a UTF-8 text file in ` +
        `the project's folder. Save it so, or add \`${formatOption("force")}\`.`,
      pt:
        `Não foi possível ler ${list}, e o resultado sairia incompleto. Uma transcrição deve ser um arquivo de ` +
        `texto UTF-8 na pasta do projeto. Salve-a assim ou use \`${formatOption("force")}\`.`,
    }));
  }
  if (entries.some(({ texts }) => texts.length > 0)) return entries;
  const fields = quoteList(sourceTextFields);
  throw new SynesisError("no-source-texts", (formatOption) => ({
    en: `No source has a transcript${fields && ` or a text in ${fields}`}. ${ADD_TEXTS_HINT.en} ` +
      `If a field such as \`abstract\` holds the text, name it with \`${formatOption("sourceText")}\`, ` +
      "or write `source_text: abstract` in METADATA.",
    pt: `Nenhuma fonte tem transcrição${fields && ` ou texto em ${fields}`}. ${ADD_TEXTS_HINT.pt} ` +
      `Se um campo como \`abstract\` contém o texto, indique-o com \`${formatOption("sourceText")}\` ` +
      "ou escreva `source_text: abstract` em METADATA.",
  }));
}

export function countUnanchoredQuotations(project: Project, sourceKey: string): number {
  const quotations = project.getSourceItems(sourceKey).flatMap(({ syntax }) =>
    getQuotationFields(syntax, project.template)
  );
  return quotations.length - getAnchors(project, sourceKey).length;
}

/** Counts the quotations of `anchoredSources` only. */
export function countOmissions(
  project: Project,
  sources: readonly SourceWithTexts[],
  anchoredSources = sources,
): OmissionCounts {
  return {
    sourcesWithoutText: sources.filter(({ texts }) => texts.length === 0).length,
    quotationsNotFound: anchoredSources.reduce(
      (sum, { key, texts }) => sum + (texts.length > 0 ? countUnanchoredQuotations(project, key) : 0),
      0,
    ),
  };
}

export function getTextPosition({ name, file }: SourceText, offset: number): TextPosition {
  return file
    ? { file: name, line: file.getPosition(offset).line + 1, field: null }
    : { file: null, line: null, field: name };
}

/** Returns the context of each quotation of `item` that is found. */
export function getItemContexts(project: Project, item: Block, sentenceCount: number): ContextData[] {
  return getAnchors(project, item.key).filter((anchor) => anchor.item === item).map((anchor) => ({
    ...getTextPosition(anchor.source, anchor.start),
    ...getTextContext(anchor.source, anchor, sentenceCount),
  }));
}
