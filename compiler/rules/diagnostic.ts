/**
 * A diagnostic is a rule, its arguments and a location. Messages, suggestions and fixes are computed on
 * demand, so diagnostics that are never displayed are cheap.
 *
 * @module
 */

import { type Language, type LocalizedText, quoteText } from "../base/i18n.ts";
import { formatSuggestion } from "../base/suggest.ts";
import type { Project } from "../model/project.ts";
import type { Span } from "../text/span.ts";
import { createReplacement, type TextEdit } from "../text/text_edit.ts";
import type { Location } from "../text/text_file.ts";

export type Severity = "error" | "warning" | "info";

/** The description of a problem, and the help text that explains how to correct it. */
export type DiagnosticMessage = readonly [message: string, help: string];

export interface Fix {
  readonly title: LocalizedText;
  readonly edits: readonly TextEdit[];
  /** Whether the fix is unambiguous, and so may be applied without confirmation. */
  readonly safe: boolean;
}

export interface RelatedInformation {
  readonly location: Location;
  readonly note: LocalizedText;
}

export interface Rule<Args = unknown> {
  /** Without the `SYNESIS_` prefix. Codes that start with X do not exist in the Python toolchain. */
  readonly code: string;
  readonly severity: Severity;
  /** Set if the error means that data is unread, duplicated or ambiguous. `query` and `table` then print no result. */
  readonly invalidatesCounts?: true;
  /** Set if messages quote users' text and rarely repeat. A summary then lists the first ones and formats no others. */
  readonly hasDistinctMessages?: true;
  en(args: Args): DiagnosticMessage;
  pt(args: Args): DiagnosticMessage;
  /** Returns the most likely replacement for the text at the diagnostic's span. It becomes the first fix. */
  getSuggestion?(args: Args, project: Project): string | undefined;
  isSuggestionSafe?(args: Args): boolean;
  getFixes?(args: Args, location: Location, project: Project): Fix[];
  getRelated?(args: Args, project: Project): RelatedInformation[];
}

/** A diagnostic whose span is relative to the start of its block or file. */
export interface RelativeDiagnostic extends Span {
  readonly rule: Rule;
  readonly args: unknown;
}

export interface Diagnostic extends RelativeDiagnostic, Location {}

export type DiagnosticSink<SpanType extends Span = Span> = <Args>(
  rule: Rule<Args>,
  span: SpanType,
  args: NoInfer<Args>,
) => void;

/** Types the arguments of `definition`. The defining module must also list the rule in its `RULES`. */
export function defineRule<Args = undefined>(definition: Rule<Args>): Rule<Args> {
  return definition;
}

/** Runs `check` and returns the diagnostics that it reports, which may be in any file. */
export function runChecks(check: (report: DiagnosticSink<Location>) => void): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  check((rule, { file, start, end }, args) => diagnostics.push({ rule, args, file, start, end }));
  return diagnostics;
}

/** Runs `check` and returns the diagnostics that it reports, whose spans are offsets in `file`. */
export function runFileChecks(file: Location["file"], check: (report: DiagnosticSink) => void): Diagnostic[] {
  return runChecks((report) => check((rule, span, args) => report(rule, file.toLocation(span), args)));
}

export function createFix(en: string, pt: string, edits: TextEdit | readonly TextEdit[], safe = false): Fix {
  return { title: { en, pt }, edits: [edits].flat(), safe };
}

export function createReplacementFix(location: Location, text: string, safe = false): Fix {
  return createFix(
    `Change to ${quoteText(text)}`,
    `Mudar para ${quoteText(text)}`,
    createReplacement(location, text),
    safe,
  );
}

/** Returns the `first` occurrence of a duplicate, as related information. */
export function getFirstOccurrenceNotes({ first }: { first: Location }): RelatedInformation[] {
  return [{ location: first, note: { en: "first written here", pt: "escrito primeiro aqui" } }];
}

export function getDiagnosticCode({ rule }: RelativeDiagnostic): string {
  return `SYNESIS_${rule.code}`;
}

export interface RenderedDiagnostic {
  readonly message: string;
  readonly help: string;
  /**
   * The most likely replacement text, if there is a close match. `hint` formats it as a "did you mean"
   * question.
   */
  readonly suggestion: string | undefined;
  readonly hint: string | undefined;
}

export function renderDiagnostic(
  { rule, args }: Diagnostic,
  project: Project,
  language: Language,
): RenderedDiagnostic {
  const [message, help] = rule[language](args);
  const suggestion = rule.getSuggestion?.(args, project);
  return { message, help, suggestion, hint: suggestion && formatSuggestion(suggestion)[language] };
}

/** Joins `message`, `hint` and `help` into one paragraph, for editors and machine-readable reports. */
export function formatDiagnosticParagraph({ message, help, hint }: RenderedDiagnostic): string {
  return hint ? `${message}; ${hint} ${help}` : `${message}. ${help}`;
}

export function getDiagnosticFixes(diagnostic: Diagnostic, project: Project): Fix[] {
  const { rule, args } = diagnostic;
  const suggestion = rule.getSuggestion?.(args, project);
  const suggestionFixes = suggestion === undefined
    ? []
    : [createReplacementFix(diagnostic, suggestion, rule.isSuggestionSafe?.(args))];
  return [...suggestionFixes, ...rule.getFixes?.(args, diagnostic, project) ?? []];
}

export function getRelatedInformation({ rule, args }: Diagnostic, project: Project): RelatedInformation[] {
  return rule.getRelated?.(args, project) ?? [];
}
