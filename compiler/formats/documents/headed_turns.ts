/** Parses transcripts in which a line with a speaker and a time precedes each turn: Teams, Otter, Zoom and Meet. */

import { extractSpeakerPrefixes, type Transcript } from "./turns.ts";

/** `[Name] 17:03:12`, `Name  0:04` or a time alone. With one space, speech that ends in a time would match. */
const TURN_HEADER = /^(?:\[(.{1,80})\] |(\S(?:.{0,78}\S)?)(?:\s{2,9}|\t))?(\d{1,3}(?::[0-5]\d){1,2})$/;

/** Returns `undefined` if `lines` have another layout. */
export function parseHeadedTurns(lines: string[]): Transcript | undefined {
  const preamble: string[] = [];
  const turns: { time: string; speaker: string; lines: string[] }[] = [];
  for (const line of lines) {
    const header = TURN_HEADER.exec(line.trim());
    if (header) turns.push({ time: header[3], speaker: header[1] ?? header[2] ?? "", lines: [] });
    else if (turns.length === 0) preamble.push(line);
    else if (line.trim() !== "") turns.at(-1)!.lines.push(line.trim());
  }
  // An agenda has times without text, and field notes have times of day without names.
  const spokenTurns = turns.filter(({ lines }) => lines.length > 0);
  const isTranscript = spokenTurns.length >= 0.8 * turns.length &&
    spokenTurns.some(({ speaker, time }) => speaker !== "" || /^00?:/.test(time)) &&
    (turns.length > 1 || /^00?:/.test(turns[0].time) || preamble.join("").trim() === "");
  if (!isTranscript) return undefined;
  const cues = turns.flatMap(({ time, speaker, lines }) => lines.map((text) => ({ time, speaker, text })));
  return { preamble, cues: extractSpeakerPrefixes(cues) };
}
