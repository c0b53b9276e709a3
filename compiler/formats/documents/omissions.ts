/** Removes and counts the text that transcription programs add to the speech. */

import type { LocalizedText } from "../../base/i18n.ts";

const OMISSION_TERMS = {
  summary: {
    en: ["line of a meeting's header or summary", "lines of a meeting's header or summary"],
    pt: ["linha de cabeçalho ou resumo da reunião", "linhas de cabeçalho ou resumo da reunião"],
  },
  recordingPath: {
    en: ["path of a recording", "paths of recordings"],
    pt: ["caminho de gravação", "caminhos de gravação"],
  },
  statusLine: {
    en: ["status line of the transcription program", "status lines of the transcription program"],
    pt: ["linha de status do programa de transcrição", "linhas de status do programa de transcrição"],
  },
  wordNote: {
    en: ["Word comment, footnote or endnote", "Word comments, footnotes or endnotes"],
    pt: ["comentário ou nota do Word", "comentários ou notas do Word"],
  },
  captionNote: { en: ["NOTE block", "NOTE blocks"], pt: ["bloco NOTE", "blocos NOTE"] },
  emptyPage: {
    en: ["page without text", "pages without text"],
    pt: ["página sem texto", "páginas sem texto"],
  },
} satisfies Record<string, LocalizedText<[singular: string, plural: string]>>;

type OmissionKind = keyof typeof OMISSION_TERMS;

const RECORDING_PATH =
  /^(?:[\p{L} ]{1,30}: ?)?(?:file:|~?\/|[A-Z]:[\\/]|\\\\).{1,400}\.(?:mp[34]|m4[av]|wav|ogg|opus|flac|aac|wm[av]|mov|mkv|webm|avi)$/iu;
/** The name starts with a capital letter and is not a pronoun, which excludes "We started transcription". */
const TEAMS_STATUS =
  /^(?!(?:I|We|You|He|She|They|It)\s)\p{Lu}[^:.?!]{0,60} (?:(?:started|stopped) transcription|(?:iniciou|começou|parou|interrompeu) a transcrição)$/u;
const FOOTER =
  /^(?:Transcribed by https:\/\/otter\.ai|Transcription ended after [\d:]+|This editable transcript was computer generated.*)$/;
const MEETING_TITLE = /-\d{8}_\d{6}(?:UTC)?-/;
const SUMMARY_HEADING =
  /^[^\p{L}]{0,6}(?:(?:meeting |AI )?summary(?: keywords)?|quick recap|resumo|resumen)[:*]{0,3}$/iu;
const TRANSCRIPT_HEADING = /^[^\p{L}]{0,6}(?:transcript|transcrição|transcripción)[:*]{0,3}$/iu;
const SUMMARY_DISCLAIMER = /^You should review Gemini['’]s notes/;
/** A longer text between the two headings is the body of a report or a thesis. */
const MAX_SUMMARY_LINES = 150;

export class OmissionCounter {
  readonly #counts = new Map<OmissionKind, number>();

  add(kind: OmissionKind, count = 1): void {
    if (count > 0) this.#counts.set(kind, (this.#counts.get(kind) ?? 0) + count);
  }

  formatOmissions(): LocalizedText[] {
    return Array.from(this.#counts, ([kind, count]) => {
      const [{ en, pt }, index] = [OMISSION_TERMS[kind], count === 1 ? 0 : 1];
      return { en: `${count} ${en[index]}`, pt: `${count} ${pt[index]}` };
    });
  }
}

/** Removes a leading summary, the paths of recordings and status lines. Page breaks are preserved. */
export function removeMetadata(lines: string[], counter: OmissionCounter): string[] {
  const summaryLength = findSummaryLength(lines.map((line) => line.trim()));
  let pageBreaks = "";
  return lines.flatMap((line, index) => {
    const kind = index < summaryLength ? "summary" : classifyLine(line.trim());
    const prefix = pageBreaks;
    pageBreaks = kind ? prefix + line.replace(/[^\f]/g, "") : "";
    if (!kind) return [prefix + line];
    if (line.trim() !== "") counter.add(kind);
    return [];
  });
}

/** Removes the lines before the first turn if a program wrote them. A researcher's own notes are preserved. */
export function removePreamble(lines: string[], counter: OmissionCounter): string[] {
  const textLines = lines.map((line) => line.trim()).filter(Boolean);
  const isGenerated = textLines.some((line) =>
    MEETING_TITLE.test(line) || SUMMARY_HEADING.test(line) || line.endsWith(" - Transcript")
  );
  if (!isGenerated) return lines;
  counter.add("summary", textLines.length);
  return [];
}

function classifyLine(line: string): OmissionKind | undefined {
  if (RECORDING_PATH.test(line)) return "recordingPath";
  return FOOTER.test(line) || TEAMS_STATUS.test(line) ? "statusLine" : undefined;
}

/** Returns the number of lines up to the heading or the disclaimer that ends a summary, or 0 without one. */
function findSummaryLength(lines: string[]): number {
  const startIndex = lines.slice(0, 40).findIndex((line) => SUMMARY_HEADING.test(line));
  const findEnd = (pattern: RegExp) => lines.findIndex((line) => pattern.test(line)) + 1;
  if (startIndex < 0) return 0;
  const end = findEnd(TRANSCRIPT_HEADING) || findEnd(SUMMARY_DISCLAIMER);
  return end > startIndex && lines.slice(0, end).filter(Boolean).length <= MAX_SUMMARY_LINES ? end : 0;
}
