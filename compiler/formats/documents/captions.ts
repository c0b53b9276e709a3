/** Parses WebVTT and SubRip captions, and the variants that Teams writes into text and Word files. */

import { decodeHTMLStrict } from "entities/decode";
import type { OmissionCounter } from "./omissions.ts";
import { type Cue, extractSpeakerPrefixes, isPersonName, type Transcript } from "./turns.ts";

const TIMING = /^(\d{1,3}(?::\d{1,2}){1,2})(?:[.,]\d+)?\s*-->\s*\d+:\d/;
const GENERATED_ID = /^(?:\d+|[\da-f]{8}-[\da-f-]{27}\S*)$/i;
const VOICE_TAG = /<v(?:\.[^\s<>]*)?(?:\s([^<>]*))?>/;
/** Other text in angle brackets, such as `<inaudible>`, is part of the transcript. */
const STYLE_TAG =
  /<\/?(?:[biucv]|ruby|rt)(?:\.[^\s<>]*)?>|<\/?(?:font|lang)\b[^<>]*>|<\d[\d:.]*>|\{\\an\d\}/gi;
const LEADING_TIME = /^\[\d+:\d\d:\d\d\]\s*/;
const WORD_TIMING = /<\d[\d:.]*><c>/;

interface RawCue {
  time: string;
  lines: string[];
}

/** Returns `undefined` if `rawLines` are not captions. */
export function parseCaptions(rawLines: string[], counter: OmissionCounter): Transcript | undefined {
  const lines = rawLines.map((line) => line.trim());
  const times = lines.map((line) => TIMING.exec(line)?.[1]);
  const firstIndex = lines.findIndex(Boolean);
  const isWebVtt = /^WEBVTT\b/.test(lines[firstIndex] ?? "");
  if (!isWebVtt && !times[firstIndex] && !times[firstIndex + 1] && times.filter(Boolean).length < 2) return;

  const preamble: string[] = [];
  const rawCues: RawCue[] = [];
  let isInMetadataBlock = false;
  let lastId: string | undefined;
  for (const [index, line] of lines.entries()) {
    const time = times[index];
    const isBlockStart = !lines[index - 1];
    if (time || line === "") {
      isInMetadataBlock = false;
      if (time) rawCues.push({ time, lines: [] });
    } else if (isWebVtt && isBlockStart && /^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)/.test(line)) {
      isInMetadataBlock = true;
      if (line.startsWith("NOTE")) counter.add("captionNote");
    } else if (
      times[index + 1] &&
      (isBlockStart ? isWebVtt || GENERATED_ID.test(line) : lastId && line === String(Number(lastId) + 1))
    ) lastId = line;
    else if (!isInMetadataBlock) (rawCues.at(-1)?.lines ?? preamble).push(line);
  }

  if (lines.some((line) => WORD_TIMING.test(line))) removeRepeatedLines(rawCues);
  const cues = !isWebVtt && lastId === undefined && hasSpeakerLines(rawCues)
    ? rawCues.map(({ time, lines }) =>
      lines.length > 1
        ? createCue(time, lines[0], lines.slice(1).join(" "))
        : createCue(time, "", lines.join(""))
    )
    : extractSpeakerPrefixes(rawCues.flatMap(splitVoices));
  return { preamble, cues };
}

/** Older Teams documents have the speaker on the line after the timing. */
function hasSpeakerLines(rawCues: RawCue[]): boolean {
  const namedCues = rawCues.filter(({ lines }) =>
    lines.length > 1 && isPersonName(lines[0]) && !/[:?!]/.test(lines[0])
  );
  return namedCues.length * 2 > rawCues.length;
}

/** Rolling captions, such as YouTube's, repeat the last line of the previous cue. */
function removeRepeatedLines(rawCues: RawCue[]): void {
  let previousLine = "";
  for (const { lines } of rawCues) {
    const lastLine = lines.at(-1)?.replace(STYLE_TAG, "") ?? previousLine;
    if (lines[0] === previousLine) lines.shift();
    previousLine = lastLine;
  }
}

function splitVoices({ time, lines }: RawCue): Cue[] {
  // `split` puts the captured names at the odd indices.
  const parts = lines.join(" ").split(VOICE_TAG);
  return parts.flatMap((text, index) =>
    index % 2 === 0 && text !== "" ? [createCue(time, parts[index - 1] ?? "", text)] : []
  );
}

function createCue(time: string, rawSpeaker: string, markup: string): Cue {
  const speaker = decodeHTMLStrict(rawSpeaker).trim();
  const text = decodeHTMLStrict(markup.replace(STYLE_TAG, "")).trim();
  const speech = speaker && text.startsWith(`${speaker}:`) ? text.slice(speaker.length + 1).trim() : text;
  return { time, speaker, text: speech.replace(LEADING_TIME, "") };
}
