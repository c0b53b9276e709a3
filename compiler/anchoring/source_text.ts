/**
 * The texts that a source's quotations are checked against: its transcript or, without one, the fields that
 * `source_text` names.
 *
 * @module
 */

import { EMPTY_ARRAY } from "../base/collections.ts";
import { memoize, memoizeOnce } from "../base/memo.ts";
import { getRelativePath } from "../base/paths.ts";
import { getExternalValues } from "../model/external_values.ts";
import { latexToPlainText } from "../model/latex.ts";
import type { Project } from "../model/project.ts";
import { TextFile } from "../text/text_file.ts";
import { FoldedText } from "./folded_text.ts";

const TIME = String.raw`\d{1,2}:\d\d(?::\d\d)?(?:[.,-]\d{1,3})?`;
const BRACKETED_TIME = String.raw`[\[(#]${TIME}[\])#]`;
/** Up to four words, the first and last not in lower case; or a short name in a script without case. */
const SPEAKER = String
  .raw`(?:[\p{Lu}\d][\p{L}\p{M}\d.'’_-]{0,24}(?:(?:,? [\p{L}\p{M}.'’-]{1,24}){0,2},? [\p{Lu}\d(][\p{L}\p{M}\d.'’_/)-]{0,24})?|\p{Lo}[\p{Lo}\p{M}\d ]{0,11})`;
const getTimeStampsPattern = memoizeOnce(() =>
  new RegExp(
    String
      .raw`${BRACKETED_TIME}|^[ \t]*${TIME}(?: *--> *${TIME})?(?=\s)|(?<= {2})${TIME}(?=[ \t]*$)|(?<= )${TIME}(?=: )`,
    "gmu",
  )
);
const getSpeakerLabelsPattern = memoizeOnce(() =>
  new RegExp(
    String
      .raw`^[ \t]*(?:(?:${BRACKETED_TIME}|${TIME})[ \t]*)?${SPEAKER}(?:(?:[ \t]*(?:${BRACKETED_TIME}|${TIME}))?[ \t]?(?::(?=\s)|：)|[ \t]+(?:${BRACKETED_TIME}|${TIME})[ \t]*$)`,
    "gmu",
  )
);
const MARKUP_TAGS = /<\/?(?:inf|sub|sup|i|b|em|strong|p)>/g;

/** A replacement of the same length, so that offsets stay valid. */
const toSpaces = (match: string) => " ".repeat(match.length);

export class SourceText {
  readonly #variants: FoldedText[] = [];
  #variantTexts?: string[];

  /** `name` is the path of a transcript, relative to the project, or the name of a field. Only a transcript has a `file`. */
  constructor(readonly name: string, readonly text: string, readonly file?: TextFile) {}

  /** The folded form of the whole text. */
  get folded(): FoldedText {
    return this.#variants[0] ??= new FoldedText(this.text);
  }

  /** Yields the whole text, and then the text without time stamps and without speaker labels, where it has any. */
  *iterateVariants(): Generator<FoldedText> {
    yield this.folded;
    if (!this.#variantTexts) {
      const withoutTimes = this.text.replace(getTimeStampsPattern(), toSpaces).replace(MARKUP_TAGS, toSpaces);
      const withoutSpeakers = this.text.replace(getSpeakerLabelsPattern(), toSpaces).replace(
        getTimeStampsPattern(),
        toSpaces,
      )
        .replace(MARKUP_TAGS, toSpaces);
      this.#variantTexts = [this.text, withoutTimes, withoutSpeakers].filter((text, index, texts) =>
        text !== texts[index - 1]
      );
    }
    for (let index = 1; index < this.#variantTexts.length; index++) {
      yield this.#variants[index] ??= new FoldedText(this.#variantTexts[index]);
    }
  }

  /** The last variant: what was said, with spaces in place of speaker labels and time stamps. */
  get speech(): FoldedText {
    return [...this.iterateVariants()].at(-1)!;
  }
}

const getTranscriptTexts = memoize((
  file: TextFile,
  root: string,
) => [new SourceText(getRelativePath(root, file.path), file.text, file)]);

/** By the bibliography entry, dataset record or `SOURCE` node that holds the text, and then by field and text. */
const getFieldTextCache = memoize((_owner: object) => new Map<string, SourceText>());

export function hasSourceTexts({ transcripts, sourceTextFields }: Project): boolean {
  return transcripts.paths.size > 0 || sourceTextFields.length > 0;
}

/** Unchanged texts are the same objects in successive versions of a project, so they are folded once. */
export function getSourceTexts(project: Project, sourceKey: string): readonly SourceText[] {
  const transcript = project.transcripts.read(sourceKey);
  if (transcript) {
    return transcript instanceof TextFile ? getTranscriptTexts(transcript, project.root) : EMPTY_ARRAY;
  }
  return project.sourceTextFields.flatMap((name) => {
    const { owner, texts = [] } = findFieldTexts(project, sourceKey, name) ?? {};
    return texts.filter((text) => text.trim() !== "").map((text, index) => {
      const [cache, key] = [getFieldTextCache(owner!), `${name} ${index}`];
      if (cache.get(key)?.text !== text) cache.set(key, new SourceText(name, text));
      return cache.get(key)!;
    });
  });
}

function findFieldTexts(
  project: Project,
  sourceKey: string,
  name: string,
): { owner: object; texts: string[] } | undefined {
  const [source, spec] = [project.sources.get(sourceKey), project.template.getField(name)];
  const values = source && spec
    ? source.getValues(spec.name).filter(({ form }) => form !== "placeholder")
    : [];
  if (values.length > 0) return { owner: source!.syntax, texts: values.map(({ text }) => decodeTex(text)) };
  if (spec?.origin === "dataset" && project.records) {
    return {
      owner: project.records,
      texts: getExternalValues(project, sourceKey, spec).map(({ rawText }) => decodeTex(rawText)),
    };
  }
  const entry = project.bibliography?.getEntry(sourceKey);
  return entry && { owner: entry, texts: [entry.getField(name.toLowerCase()) ?? ""] };
}

export function decodeTex(text: string): string {
  return /[\\$]/.test(text) ? latexToPlainText(text) : text;
}

/** Returns `text` without TeX commands and HTML tags, as databases put them into abstracts. */
export function stripMarkup(text: string): string {
  return decodeTex(text).replace(MARKUP_TAGS, "");
}
