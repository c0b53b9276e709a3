/**
 * Reads the cases of a REFI-QDA project, and links them to its sources and selections.
 *
 * A case refers to its sources and selections, or has a code that is applied to them. NVivo marks the turns of
 * a speaker in that way, with one GUID for the case and the code.
 *
 * @module
 */

import type { Note } from "../../import/project_builder.ts";
import { type Element, findElements, getAttribute } from "../xml.ts";
import { getElementDescription, getGuid, getTargetGuids } from "./elements.ts";
import type { ReadContext } from "./read_context.ts";
import type { Case, Code, Range, Selection, Source } from "./refi_project.ts";

export interface CaseResult {
  /** The codes that represent a case. They have been removed from all sources and selections. */
  caseCodes: Set<Code>;
  /** Case descriptions, and the attributes of cases that are linked to no source or selection. */
  notes: Note[];
}

export function readCases(root: Element, sources: Source[], context: ReadContext): CaseResult {
  const casesByCode = new Map<Code, Case>();
  const descriptions = new Map<Case, string[]>();
  for (const element of findElements(root, "Cases", "Case")) {
    const name = getAttribute(element, "name");
    const attributes = context.readAttributes(element).map((attribute) => ({
      ...attribute,
      isFromCase: true,
    }));
    const refiCase: Case = { guid: getGuid(element), name, attributes };
    const referencedCodes = context.resolveCodes(element, "CodeRef");
    const caseCode = context.codes.get(refiCase.guid) ?? referencedCodes.find((code) => code.name === name);
    if (caseCode) casesByCode.set(caseCode, refiCase);
    for (const guid of getTargetGuids(element, "SourceRef")) context.sources.get(guid)?.cases.push(refiCase);
    for (const guid of getTargetGuids(element, "SelectionRef")) {
      for (const selection of context.selections.get(guid) ?? []) selection.cases.push(refiCase);
    }
    const otherCodes = referencedCodes.filter((code) => code !== caseCode).map(({ name }) => name).join(", ");
    const texts = [
      getElementDescription(element),
      caseCode?.description ?? "",
      ...caseCode?.memos ?? [],
      otherCodes,
    ];
    descriptions.set(refiCase, [...new Set(texts)].filter(Boolean));
  }

  const linkedCases = new Set<Case>();
  const trackCaseSize = (refiCase: Case) =>
    context.trackTextSize(refiCase.name + formatAttributes(refiCase).join());
  for (const target of sources.flatMap((source) => [source, ...source.selections])) {
    const codedCases = target.codes.flatMap((code) => casesByCode.get(code) ?? []);
    target.cases = [...new Set([...target.cases, ...codedCases])];
    target.codes = target.codes.filter((code) => !casesByCode.has(code));
    for (const refiCase of target.cases) {
      linkedCases.add(refiCase);
      trackCaseSize(refiCase);
    }
  }
  const hasSelectionCases = sources.some(({ selections }) =>
    selections.some(({ cases }) => cases.length > 0)
  );
  for (const source of sources) {
    for (const refiCase of source.cases) source.attributes = source.attributes.concat(refiCase.attributes);
    if (hasSelectionCases) inheritCases(source, trackCaseSize);
  }

  context.lossReport.add("unlinkedCase", descriptions.size - linkedCases.size);
  const notes = [...descriptions].filter(([refiCase, texts]) =>
    texts.length > 0 || !linkedCases.has(refiCase)
  )
    .map(([refiCase, texts]) => ({
      name: refiCase.name,
      text: [...texts, ...formatAttributes(refiCase)].join("\n"),
    }));
  return { caseCodes: new Set(casesByCode.keys()), notes };
}

function formatAttributes({ attributes }: Case): string[] {
  return attributes.map(({ name, value }) => `${name}: ${value}`);
}

/**
 * Assigns to each selection the cases of the speaker turns that it overlaps, and the cases of `source` that have
 * no turn. A query on one field then matches a person's excerpts in both group discussions and individual
 * interviews.
 */
function inheritCases(source: Source, trackCaseSize: (refiCase: Case) => void): void {
  const turns = source.selections.filter(({ cases }) => cases.length > 0);
  const speakers = new Set(turns.flatMap(({ cases }) => cases));
  const sourceCases = source.cases.filter((refiCase) => !speakers.has(refiCase));
  for (const selection of source.selections) {
    // A turn inherits only from turns that contain it, not from turns that interrupt it.
    const isInheritable = (turn: Selection) =>
      selection.cases.length > 0
        ? containsRange(turn.range, selection.range)
        : hasOverlap(turn, selection, source);
    const turnCases = turns.filter(isInheritable).flatMap(({ cases }) => cases);
    selection.inheritedCases = [...new Set([...turnCases, ...sourceCases])];
    selection.inheritedCases.forEach(trackCaseSize);
  }
}

function containsRange(outer?: Range, inner?: Range): boolean {
  return !!outer && !!inner && outer.start <= inner.start && inner.end <= outer.end;
}

/** Ignores an overlap that consists only of whitespace. */
function hasOverlap(a: Selection, b: Selection, { text }: Source): boolean {
  const textRange = intersectRanges(a.range, b.range);
  if (a.range && b.range) return !!textRange && /\S/.test(text!.slice(textRange.start, textRange.end));
  return !!(intersectRanges(a.positions, b.positions) ?? intersectRanges(a.time, b.time));
}

function intersectRanges(a?: Range, b?: Range): Range | undefined {
  if (!a || !b || a.end <= b.start || b.end <= a.start) return undefined;
  return { start: Math.max(a.start, b.start), end: Math.min(a.end, b.end) };
}
