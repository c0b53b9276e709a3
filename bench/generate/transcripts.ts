/**
 * Adds a transcript of about 200 KB to each interview of the generated study. It holds the interview's quotations in
 * order, among uncoded turns.
 *
 * @module
 */

import { generateInterviewStudy } from "./interviews.ts";
import { Random } from "./random.ts";

const TRANSCRIPT_LENGTH = 195_000;
const QUOTATION_LINE = /(?<=^\tcitação: ).*/gm;

/** With `hasWrongQuotations`, one word of each quotation differs from its transcript. */
export function* generateTranscribedStudy(
  interviewCount: number,
  hasWrongQuotations = false,
): Iterable<[string, string]> {
  const random = new Random(2);
  const replaceWord = (quotation: string) => {
    const words = quotation.split(" ");
    return words.with(random.nextInteger(1, words.length - 2), "inventada").join(" ");
  };
  for (const [path, text] of generateInterviewStudy(interviewCount)) {
    yield [path, hasWrongQuotations ? text.replace(QUOTATION_LINE, replaceWord) : text];
    const quotations = text.match(QUOTATION_LINE) ?? [];
    let transcript = "";
    for (const [index, quotation] of quotations.entries()) {
      transcript += `Entrevistadora: ${random.generateText(1)}\nParticipante: ${quotation}`;
      while (transcript.length < TRANSCRIPT_LENGTH * (index + 1) / quotations.length) {
        transcript += ` ${random.generateText(1)}`;
      }
      transcript += "\n\n";
    }
    if (transcript) yield [path.replace(/^entrevistas\/(.*)\.syn$/, "transcripts/$1.txt"), transcript];
  }
}
