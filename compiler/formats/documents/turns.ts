/** Joins timed cues into speaker turns. */

import { collapseWhitespace } from "../../base/strings.ts";

export interface Cue {
  /** `M:SS` or `H:MM:SS`. */
  time: string;
  /** Empty if unknown. */
  speaker: string;
  text: string;
}

export interface Transcript {
  /** The lines before the first cue. */
  preamble: string[];
  cues: Cue[];
}

/** `Name: ` or `[SPEAKER_00]: `. The space excludes clock times and URLs. */
const SPEAKER_PREFIX = /^(?:\[([^\]]{1,60})\]|([^:?!"“[]{1,60})):(?:\s+|$)/;
const NAME_PARTICLE = /^(?:d[aeiou]s?|de[lnr]|v[ao]n|l[ae]|e|y|bin|al)$/;
const SENTENCE_END = /[.?!…。？！؟।)\]]["'”’»]?$/;
/** Ends the paragraphs of captions that have neither speakers nor punctuation. */
const MAX_UNATTRIBUTED_LENGTH = 1000;

/** Whether `text` is a few capitalized words, not counting a suffix in parentheses. */
export function isPersonName(text: string): boolean {
  if (text.length > 60) return false;
  const words = text.replace(/\(.*\)/, "").trim().split(/\s+/);
  return words.length <= 6 && words.every((word) => !/^\p{Ll}/u.test(word) || NAME_PARTICLE.test(word)) &&
    /^\p{L}/u.test(text);
}

/**
 * Moves a `Name: ` prefix from the text of each cue to its speaker. Speech also contains colons, so a prefix
 * needs two of three signs: it has the form of a name, it recurs, and most cues have a prefix.
 */
export function extractSpeakerPrefixes(cues: Cue[]): Cue[] {
  if (cues.some(({ speaker }) => speaker !== "")) return cues;
  const matches = cues.map(({ text }) => SPEAKER_PREFIX.exec(text));
  const names = matches.map((match) => (match?.[1] ?? match?.[2] ?? "").trim());
  const occurrences = Map.groupBy(names.filter(Boolean), (name) => name);
  const isPrefixUsual = matches.filter(Boolean).length * 2 > cues.length;
  const speakers = new Set(
    occurrences.keys().filter((name) =>
      [isPersonName(name), occurrences.get(name)!.length > 1, isPrefixUsual].filter(Boolean).length >= 2
    ),
  );
  return cues.map((cue, index) =>
    speakers.has(names[index])
      ? { time: cue.time, speaker: names[index], text: cue.text.slice(matches[index]![0].length) }
      : cue
  );
}

/** Returns one paragraph for each turn, as in `[00:01:02] Ana: text`. */
export function formatTurns(cues: readonly Cue[]): string {
  const turns: Cue[] = [];
  let previousText = "";
  for (const { time, speaker, text: rawText } of cues) {
    const text = collapseWhitespace(rawText);
    if (text === "") continue;
    const turn = turns.at(-1);
    // Two cues without a known speaker may belong to two people, so they are joined only within a sentence.
    const isContinuation = turn &&
      (/^$|^unknown\b/i.test(speaker)
        ? !SENTENCE_END.test(previousText.slice(-2)) && turn.text.length < MAX_UNATTRIBUTED_LENGTH &&
          (turn.speaker === speaker || speaker === "" && /^\p{Ll}/u.test(text))
        : turn.speaker === speaker);
    if (isContinuation) turn.text += ` ${text}`;
    else turns.push({ time, speaker, text });
    previousText = text;
  }
  return turns.map(({ time, speaker, text }) =>
    `[${formatTime(time)}] ${speaker && `${collapseWhitespace(speaker)}: `}${text}`
  ).join("\n\n");
}

function formatTime(time: string): string {
  const seconds = time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  return [seconds / 3600, seconds / 60 % 60, seconds % 60].map((part) =>
    String(Math.floor(part)).padStart(2, "0")
  ).join(":");
}
