/** Reads the sources of a REFI-QDA project, with the selections in their texts. */

import { type Element, findElements, getAttribute, getChildElements, getLocalName } from "../xml.ts";
import { getElementDescription, getGuid } from "./elements.ts";
import { assertSelectionLimit } from "./import_limits.ts";
import {
  createRangeDecoder,
  detectOffsetEncoding,
  formatOffsetsOption,
  getWriterEncoding,
  isNameDerivedFromText,
  normalizeRawText,
  type OffsetEncoding,
} from "./offsets.ts";
import type { ReadContext } from "./read_context.ts";
import type { MediaLocation, Range, Selection, Source } from "./refi_project.ts";

/** A source whose selection positions are not yet decoded. */
interface RawSource {
  source: Source;
  raw?: string;
  isDocx: boolean;
  rawSelections: RawSelection[];
}

interface RawSelection {
  /** One element, or the two elements that represent one PDF selection: in the text and on the page. */
  elements: Element[];
  name: string;
  positions?: Range;
  location?: MediaLocation;
  /** The text of a PDF selection that has no positions. */
  text?: string;
  /** The text of the annotation that this selection anchors. */
  memo?: string;
}

export function readSources(
  root: Element,
  context: ReadContext,
  requestedEncoding: Partial<OffsetEncoding>,
): Source[] {
  const elements = findElements(root, "Sources").flatMap(getChildElements);
  const textPaths = new Set(
    elements.map((element) => getAttribute(element, "plainTextPath")).filter(Boolean),
  );
  // ATLAS.ti lists a transcript both under its recording and as a text.
  const isDistinctTranscript = (transcript: Element) =>
    !textPaths.has(getAttribute(transcript, "plainTextPath")) ||
    findElements(transcript, "TranscriptSelection").length > 0;
  // A note that has codings is imported as a source.
  const codedNotes = [...context.notes.values()].filter((note) =>
    findElements(note, "Coding").length + findElements(note, "PlainTextSelection", "Coding").length > 0
  );
  for (const note of codedNotes) context.attachedNotes.add(note);

  const rawSources = [...elements, ...codedNotes]
    .flatMap((element) => [element, ...findElements(element, "Transcript").filter(isDistinctTranscript)])
    .map((element) => readRawSource(element, context));
  assertSelectionLimit(rawSources.reduce((count, { rawSelections }) => count + rawSelections.length, 0));
  const writerEncoding = getWriterEncoding(getAttribute(root, "origin"));
  for (const [isDocx, group] of Map.groupBy(rawSources, ({ isDocx }) => isDocx)) {
    // A tool's CRLF length for plain texts does not apply to DOCX paragraph ends.
    const { crlf: _, ...docxWriterEncoding } = writerEncoding;
    const { encoding, ambiguousCount } = detectOffsetEncoding(
      group.map(({ raw = "", rawSelections }) => ({
        raw,
        selections: rawSelections.flatMap(({ positions, name }) => positions ? { positions, name } : []),
      })),
      {
        requested: requestedEncoding,
        writerDefaults: isDocx ? docxWriterEncoding : writerEncoding,
        defaultCrlf: isDocx ? 1 : 2,
      },
    );
    context.lossReport.add("ambiguousPosition", ambiguousCount, formatOffsetsOption(encoding));
    for (const { source, raw, rawSelections } of group) {
      const toRange = raw === undefined ? undefined : createRangeDecoder(raw, encoding);
      source.selections = rawSelections.flatMap((rawSelection) =>
        readSelection(
          rawSelection,
          source,
          rawSelection.positions && toRange?.(rawSelection.positions),
          context,
        )
      );
    }
  }
  return rawSources.map(({ source }) => source);
}

function readRawSource(element: Element, context: ReadContext): RawSource {
  const isText = ["TextSource", "Transcript", "Note"].includes(getLocalName(element));
  const [body] = isText
    ? [element]
    : [...findElements(element, "Representation"), ...findElements(element, "TextDescription")];
  const raw = body && context.readRawText(body);
  const parts = isText || !body ? [element] : [element, body];
  context.lossReport.add("mediaFile", Number(!isText));
  context.lossReport.add("syncPoint", findElements(element, "Transcript", "SyncPoint").length);
  if (body && raw === undefined) context.lossReport.add("missingText");
  if (body && getAttribute(body, "richTextPath")) context.lossReport.add("formatting");

  const rawSelections = body ? [...readTextSelections(body), ...readTranscriptSelections(body)] : [];
  addMediaSelections(element, rawSelections, context);
  const memos = findElements(element, "Coding").flatMap((coding) => context.readMemos(coding));
  for (const note of parts.flatMap((part) => context.resolveNotes(part))) {
    // QualCoder writes an annotation as a note whose selections point into the source, not into the note.
    const annotatedSelections = context.sources.has(getGuid(note)) || getAttribute(note, "name")
      ? []
      : readTextSelections(note);
    if (annotatedSelections.length === 0) memos.push(context.readMemo(note));
    for (const selection of annotatedSelections) {
      rawSelections.push({ ...selection, memo: context.readMemo(note) });
    }
  }

  const source: Source = {
    guid: getGuid(element),
    name: getAttribute(element, "name"),
    description: [...new Set(parts.map(getElementDescription))].join("\n").trim(),
    memos,
    text: raw && normalizeRawText(raw),
    attributes: parts.flatMap((part) => context.readAttributes(part)),
    codes: parts.flatMap((part) => context.resolveCodes(part, "Coding", "CodeRef")),
    cases: [],
    sets: [],
    selections: [],
  };
  for (const part of parts) context.sources.set(getGuid(part), source);
  return { source, raw, rawSelections, isDocx: context.docxTexts.has(body) };
}

function parseRange(start = "", end = ""): Range | undefined {
  const range = { start: parseInt(start), end: parseInt(end) };
  return Number.isNaN(range.start + range.end) ? undefined : range;
}

function createRawSelection(element: Element, start?: string, end?: string): RawSelection {
  return { elements: [element], name: getAttribute(element, "name"), positions: parseRange(start, end) };
}

function readTextSelections(body: Element): RawSelection[] {
  return findElements(body, "PlainTextSelection").map((selection) =>
    createRawSelection(
      selection,
      getAttribute(selection, "startPosition"),
      getAttribute(selection, "endPosition"),
    )
  );
}

function readTranscriptSelections(body: Element): RawSelection[] {
  const syncPoints = new Map(
    findElements(body, "SyncPoint").map((point) => [getGuid(point), point.attributes]),
  );
  return findElements(body, "TranscriptSelection").map((selection) => {
    const [from, to] = ["fromSyncPoint", "toSyncPoint"].map((name) =>
      syncPoints.get(getGuid(selection, name))
    );
    return {
      ...createRawSelection(selection, from?.position, to?.position),
      location: { time: parseRange(from?.timeStamp, to?.timeStamp) },
    };
  });
}

/**
 * Adds the selections in a PDF, picture or recording to `rawSelections`. One that has the GUID of a text selection
 * is merged into it.
 */
function addMediaSelections(element: Element, rawSelections: RawSelection[], context: ReadContext): void {
  const textSelectionsByGuid = new Map(
    rawSelections.map((rawSelection) => [getGuid(rawSelection.elements[0]), rawSelection]),
  );
  for (const selection of getChildElements(element)) {
    if (!/^(PDF|Picture|Audio|Video)Selection$/.test(getLocalName(selection))) continue;
    const [text] = findElements(selection, "Representation").map((body) =>
      normalizeRawText(context.readRawText(body) ?? "")
    );
    const textSelection = textSelectionsByGuid.get(getGuid(selection));
    const rawSelection = Object.assign(textSelection ?? createRawSelection(selection), {
      text,
      location: readLocation(selection),
    });
    if (textSelection) textSelection.elements.push(selection);
    else rawSelections.push(rawSelection);
  }
}

function readLocation(selection: Element): MediaLocation {
  const [page, ...region] = ["page", "firstX", "firstY", "secondX", "secondY"]
    .map((name) => parseFloat(getAttribute(selection, name)));
  return {
    page: Number.isNaN(page) ? undefined : page,
    region: region.some(Number.isNaN) ? undefined : region,
    time: parseRange(getAttribute(selection, "begin"), getAttribute(selection, "end")),
  };
}

/** Returns one selection for each coder. The first gets the description and memos; the creator sorts first. */
function readSelection(
  rawSelection: RawSelection,
  source: Source,
  range: Range | undefined,
  context: ReadContext,
): Selection[] {
  const [element] = rawSelection.elements;
  const text = range ? source.text!.slice(range.start, range.end) : rawSelection.text ?? "";
  const title = isNameDerivedFromText(rawSelection.name, text) ? undefined : rawSelection.name;
  const creator = context.getCoder(element);
  const codings = rawSelection.elements.flatMap((element) => findElements(element, "Coding"));
  const codingsByCoder = [...Map.groupBy(codings, (coding) => context.getCoder(coding) ?? creator)]
    .sort(([a], [b]) => Number(b === creator) - Number(a === creator));
  if (codingsByCoder.length === 0) codingsByCoder.push([creator, []]);

  const selections = codingsByCoder.map(([coder, coderCodings], index): Selection => ({
    ...rawSelection.location,
    range,
    positions: range ? undefined : rawSelection.positions,
    text: context.trackTextSize(text),
    title: title && context.trackTextSize(title),
    description: index > 0
      ? ""
      : [...new Set(rawSelection.elements.map(getElementDescription))].join("\n").trim(),
    memos: [...index > 0 ? [] : rawSelection.elements, ...coderCodings].flatMap((element) =>
      context.readMemos(element)
    )
      .concat(rawSelection.memo ?? []),
    coder,
    codes: [...new Set(coderCodings.flatMap((coding) => context.resolveCodes(coding, "CodeRef")))],
    cases: [],
  }));
  const isTextSelection = /^(PlainText|Transcript)Selection$/.test(getLocalName(element));
  if (isTextSelection && !range && !text) context.lossReport.add("unanchoredSelection", selections.length);
  context.selections.set(getGuid(element), selections);
  return selections;
}
