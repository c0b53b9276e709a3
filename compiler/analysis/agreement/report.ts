/**
 * Builds the agreement report.
 *
 * @module
 */

import { getSourceTexts, hasSourceTexts } from "../../anchoring/source_text.ts";
import { concatMap } from "../../base/collections.ts";
import type { Language, LocalizedText } from "../../base/i18n.ts";
import type { Project } from "../../model/project.ts";
import { loadSourceTexts } from "../source_texts.ts";
import {
  alignCodings,
  type AlignedSource,
  countCoders,
  createSourceUnit,
  isBlindSample,
  omitPendingCodings,
  type Unit,
} from "./alignment.ts";
import { type CategoryKind, compareCategories } from "./categories.ts";
import { splitQuotations, splitSourceTexts } from "./characters.ts";
import type { BinaryAgreement } from "./coefficients.ts";
import { type AgreementInput, type CodingSet, collectCodings } from "./codings.ts";
import {
  type Disagreement,
  DisagreementList,
  type FileLine,
  toFileLine,
  toUnmatchedExcerpt,
  type UnmatchedExcerpt,
} from "./disagreements.ts";
import {
  createIdleCoderError,
  createNoOverlapError,
  createSampleUnitError,
  formatNote,
  NOTES,
  rejectUnreliableData,
} from "./messages.ts";
import { isRatingField } from "./rating_values.ts";
import { compareField, type FieldAgreement, type RatingContext } from "./ratings.ts";

export const AGREEMENT_UNITS = ["source", "excerpt", "character"] as const;
export type AgreementUnit = typeof AGREEMENT_UNITS[number];

export interface ReportOptions {
  /** The field whose values are the coders. */
  readonly by?: string;
  /** The default is `excerpt`. */
  readonly unit?: AgreementUnit;
  /** A query. An excerpt is compared if the item of any coder matches. */
  readonly where?: string;
  /** Returns a result even if data is unread, duplicated, ambiguous or invalid. */
  readonly force?: boolean;
  readonly language?: Language;
}

export type AgreementReport = {
  readonly unit: AgreementUnit;
  readonly coders: readonly string[];
  /** The numbers of units and of sources that were compared. */
  readonly count: { readonly units: number; readonly sources: number };
  /** Pools the decisions on all `codes`. */
  readonly overall: BinaryAgreement;
  /** For more than two coders: `overall` for each pair that shares a unit. */
  readonly pairs: readonly (BinaryAgreement & { readonly coders: readonly string[] })[];
  readonly codes: readonly (BinaryAgreement & { readonly code: string })[];
  readonly links_overall: BinaryAgreement;
  readonly links: readonly (BinaryAgreement & { readonly link: string })[];
  readonly fields: readonly FieldAgreement[];
  readonly disagreements: readonly Disagreement[];
  readonly unmatched: readonly UnmatchedExcerpt[];
  /** What was left out, and why. */
  readonly notes: readonly string[];
};

export function buildAgreementReport(
  inputs: readonly AgreementInput[],
  options: ReportOptions,
): AgreementReport {
  const { by, unit = "excerpt", where, force, language = "en" } = options;
  const projects = [...new Set(inputs.map(({ project }) => project))];
  if (unit === "character" && projects.some(isBlindSample)) throw createSampleUnitError();
  const set = collectCodings(inputs, by);
  const { coders, sources, unsampledCount } = alignCodings(set, projects, where);
  assertCodersActive(set, coders);

  const allExcerpts = concatMap(sources, ({ excerpts }) => excerpts);
  const excerptUnits = allExcerpts.map(omitPendingCodings).filter((excerpt) => countCoders(excerpt) >= 2);
  const sharedSources = sources.filter(({ isFinishedBy }) => isFinishedBy.filter(Boolean).length >= 2);
  const unmatched = concatMap(
    sources,
    ({ excerpts, coderCount }) =>
      excerpts.filter((excerpt) => countCoders(excerpt) === 1)
        .map((excerpt) => toUnmatchedExcerpt(excerpt, coders, coderCount > 1)),
  );
  const unsharedSources = unit === "excerpt"
    ? sources.filter(({ coderCount }) => coderCount < 2)
    : [...new Set(sources).difference(new Set(sharedSources))];
  const notes = [
    ...formatNote(NOTES.unassigned, set.unassignedCount),
    ...describeUncodedItems(allExcerpts),
    ...formatNote(NOTES.unsampled, unsampledCount),
    ...formatNote(NOTES.unsharedSources, unsharedSources.map(({ name }) => name)),
    ...formatNote(NOTES.unmatched, unit === "excerpt" ? unmatched.length : 0),
    ...formatNote(NOTES.unsharedCodes, set.names.findUnsharedCodes()),
  ];

  const { template } = projects[0];
  // Only separate projects have a SOURCE block for each coder.
  const sourceFields = by === undefined && projects.length === inputs.length
    ? template.getFields("SOURCE").filter(isRatingField)
    : [];
  const sourceUnits = unit === "source" || sourceFields.length > 0 ? sharedSources.map(createSourceUnit) : [];
  const { units, isComplete } = unit === "character"
    ? buildCharacterUnits(sharedSources, projects, force, notes)
    : { units: unit === "source" ? sourceUnits : excerptUnits, isComplete: true };
  if (units.length === 0) throw createNoOverlapError(unit === "excerpt", notes);

  const list = new DisagreementList(coders);
  const [codes, links] = (["codes", "links"] satisfies CategoryKind[]).map((kind) =>
    compareCategories(units, kind, { coderCount: coders.length, isComplete }, (differing, name) => {
      // A run of spaces or punctuation between two quotations is counted, but not worth discussing.
      if (unit !== "character" || /[\p{L}\p{N}]/u.test(differing.text)) {
        list.getDifferences(differing)[kind].push(name);
      }
    })
  );

  const findIdleCoders = (kind: CategoryKind) =>
    coders.filter((_, coder) =>
      !units.some(({ codings }) => codings[coder]?.some((own) => own[kind].length > 0))
    );
  if (codes.rows.length > 0) notes.push(...formatNote(NOTES.codersWithoutCodes, findIdleCoders("codes")));
  if (links.rows.length > 0) notes.push(...formatNote(NOTES.codersWithoutLinks, findIdleCoders("links")));

  const invalidValues = new Map<string, FileLine>();
  const context: RatingContext = {
    template,
    readRatings: set.readRatings,
    coderCount: coders.length,
    onInvalidValue(block, offset) {
      const location = toFileLine(block, offset);
      invalidValues.set(`${location.file}:${location.line}`, location);
    },
    onDisagreement: (differing, difference) => list.getDifferences(differing).fields.push(difference),
  };
  const [bySource, byExcerpt] = [["source", sourceUnits], ["excerpt", excerptUnits]] as const;
  const fields = [...template.getFields("ITEM"), ...sourceFields]
    .filter((spec) => isRatingField(spec) && spec.name !== set.coderField).flatMap((spec) => {
      const candidates = spec.scope === "SOURCE"
        ? [bySource]
        : unit === "source"
        ? [bySource, byExcerpt]
        : [byExcerpt];
      return compareField(spec, candidates, context) ?? [];
    });
  notes.push(...rejectUnreliableData(NOTES.invalidValues, [...invalidValues.values()], force));

  return {
    unit,
    coders,
    count: {
      units: units.reduce((sum, { weight }) => sum + weight, 0),
      sources: new Set(units.map(({ source }) => source)).size,
    },
    overall: codes.overall,
    pairs: coders.length > 2 ? comparePairs(units, coders, isComplete) : [],
    codes: codes.rows.map(([code, agreement]) => ({ code, ...agreement })),
    links_overall: links.overall,
    links: links.rows.map(([link, agreement]) => ({ link, ...agreement })),
    fields,
    disagreements: [
      ...list.listPassages(unit === "character" ? units : []),
      ...list.listPassages(excerptUnits),
      ...list.listSources(sourceUnits),
    ],
    unmatched,
    notes: notes.map((note) => note[language]),
  };
}

/** Rejects a coder without any decision, such as an untouched blind copy, whose kappa would be a plausible 0. */
function assertCodersActive(
  { coders, codings }: CodingSet,
  selectedCoders: readonly string[],
): void {
  const isActive = coders.map(() => false);
  for (const { coder, codes, ratings } of codings) isActive[coder] ||= codes.length + ratings.length > 0;
  const idleCoder = coders.find((name, index) => !isActive[index] && selectedCoders.includes(name));
  if (idleCoder !== undefined) throw createIdleCoderError(idleCoder);
}

function describeUncodedItems(excerpts: readonly Unit[]): LocalizedText[] {
  let [pendingCount, uncodedCount, codedCount] = [0, 0, 0];
  for (const excerpt of excerpts) {
    for (const codings of excerpt.codings) {
      for (const { isPending, codes } of codings ?? []) {
        if (isPending) pendingCount++;
        else if (codes.length === 0) uncodedCount++;
        else codedCount++;
      }
    }
  }
  return [
    ...formatNote(NOTES.pending, pendingCount),
    ...formatNote(NOTES.uncoded, codedCount && uncodedCount),
  ];
}

/** All coders' quotations are located in the texts of the first project that has any. Appends to `notes`. */
function buildCharacterUnits(
  sources: readonly AlignedSource[],
  projects: readonly Project[],
  force: boolean | undefined,
  notes: LocalizedText[],
): { units: Unit[]; isComplete: boolean } {
  // This throws for an unreadable transcript, which would otherwise pass for a source without a text.
  for (const project of projects) if (project.transcripts.paths.size > 0) loadSourceTexts(project, force);
  const notFound: FileLine[] = [];
  const namesWithoutText: string[] = [];
  const units = concatMap(sources, (source) => {
    const texts = projects.values().map((project) => getSourceTexts(project, source.key))
      .find(({ length }) => length > 0);
    if (!texts) namesWithoutText.push(source.name);
    return texts ? splitSourceTexts(source, texts, ({ item }) => notFound.push(toFileLine(item))) : [];
  });
  if (namesWithoutText.length === sources.length) {
    // This throws if the fields that should hold the texts hold none.
    if (hasSourceTexts(projects[0])) loadSourceTexts(projects[0], force);
    notes.push(...formatNote(NOTES.noSourceTexts, sources.length));
    return { units: concatMap(sources, splitQuotations), isComplete: false };
  }
  notes.push(
    ...formatNote(NOTES.sourcesWithoutText, namesWithoutText),
    ...rejectUnreliableData(NOTES.notFound, notFound, force),
  );
  return { units, isComplete: true };
}

function comparePairs(
  units: readonly Unit[],
  coders: readonly string[],
  isComplete: boolean,
): AgreementReport["pairs"] {
  return coders.flatMap((firstName, first) =>
    coders.flatMap((secondName, second) => {
      const sharedUnits = second <= first
        ? []
        : units.filter(({ codings }) => codings[first] && codings[second])
          .map((unit) => ({ ...unit, codings: [unit.codings[first], unit.codings[second]] }));
      const { overall, rows } = compareCategories(sharedUnits, "codes", { coderCount: 2, isComplete });
      return rows.length > 0 ? { coders: [firstName, secondName], ...overall } : [];
    })
  );
}
