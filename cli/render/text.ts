/**
 * The human-readable diagnostic format: the message, a code frame and the help text.
 *
 * @module
 */

import type { Language } from "../../compiler/base/mod.ts";
import {
  getDiagnosticFixes,
  getRelatedInformation,
  renderDiagnostic,
  undefinedCode,
} from "../../compiler/rules/mod.ts";
import type { Location } from "../../compiler/text/mod.ts";
import type { CheckResult } from "../../compiler/workspace/mod.ts";
import { type Colorize, sanitizeLine, type Style, wrapToWidth } from "../terminal/terminal.ts";
import { buildCodeFrame } from "./code_frame.ts";
import {
  formatFileLineColumn,
  formatSeverityLabel,
  SEVERITY_COLORS,
  toDisplayLocation,
} from "./diagnostic_format.ts";
import { type DiagnosticGroup, groupDiagnosticsByRule } from "./group_diagnostics.ts";
import { formatInteger } from "./number_format.ts";
import type { RenderOptions } from "./render_options.ts";

const MAX_RELATED_COUNT = 3;

const MESSAGES = {
  en: {
    help: "help",
    fix: "fix",
    safeFix: "`synesis check --fix` corrects this.",
    defineMissing: "`synesis check --define-missing` adds the missing concepts to the ontology.",
    formatOtherCount: (count: string) => `${count} more like this:`,
    formatRepeatCount: (count: string) => `${count} times`,
    formatOmittedCount: (count: string) =>
      `… and ${count} more; \`synesis check --format concise\` lists all`,
  },
  pt: {
    help: "ajuda",
    fix: "correção",
    safeFix: "`synesis check --fix` corrige isto.",
    defineMissing: "`synesis check --define-missing` acrescenta à ontologia os conceitos que faltam.",
    formatOtherCount: (count: string) => `mais ${count} como este:`,
    formatRepeatCount: (count: string) => `${count} vezes`,
    formatOmittedCount: (count: string) =>
      `… e mais ${count}; \`synesis check --format concise\` lista todos`,
  },
};

/** Each diagnostic is followed by a blank line. */
export function renderTextDiagnostics(
  { diagnostics }: CheckResult,
  language: Language,
  colorize: Colorize,
  width: number,
): string[] {
  return groupDiagnosticsByRule(diagnostics).flatMap((
    group,
  ) => [...renderGroup(group, { language, colorize, width }), ""]);
}

function* renderGroup(group: DiagnosticGroup, options: RenderOptions): Iterable<string> {
  const { language, colorize, width } = options;
  const { diagnostic, project } = group.primary;
  const messages = MESSAGES[language];
  const { message, help, hint } = renderDiagnostic(diagnostic, project, language);
  const related = getRelatedInformation(diagnostic, project).slice(0, MAX_RELATED_COUNT);
  const locations = [diagnostic, ...related.map(({ location }) => location)];
  const margin = " ".repeat(
    Math.max(...locations.map((location) => String(toDisplayLocation(location).line).length)),
  );

  function* renderCodeFrame(location: Location, marker: string, color: Style, label = ""): Iterable<string> {
    yield `${margin}${colorize("blue", "-->")} ${formatFileLineColumn(location)}`;
    if (location.file.text === "") return;
    const bar = colorize("blue", `${margin} |`);
    const availableWidth = width - margin.length - 3;
    const { text, indent, length } = buildCodeFrame(location, availableWidth);
    const formatUnderline = (column: number, text: string) =>
      `${bar} ${" ".repeat(column)}${colorize(color, text)}`;
    yield bar;
    yield `${
      colorize("blue", `${String(toDisplayLocation(location).line).padStart(margin.length)} |`)
    } ${text}`
      .trimEnd();
    if (label === "" || indent + length + label.length < availableWidth) {
      yield formatUnderline(indent, `${marker.repeat(length)} ${sanitizeLine(label)}`.trimEnd());
    } else {
      yield formatUnderline(indent, marker.repeat(length));
      yield formatUnderline(
        Math.max(0, Math.min(indent, availableWidth - label.length)),
        sanitizeLine(label),
      );
    }
    yield bar;
  }

  function formatNote(label: string, text: string): string[] {
    const indent = margin.length + label.length + 5;
    return wrapToWidth(sanitizeLine(text), width - indent).map((line, index) =>
      index === 0
        ? `${margin} ${colorize("blue", "=")} ${colorize("bold", `${label}:`)} ${line}`
        : " ".repeat(indent) + line
    );
  }

  yield `${formatSeverityLabel(diagnostic, colorize)}${colorize("bold", `: ${sanitizeLine(message)}`)}`;
  yield* renderCodeFrame(diagnostic, "^", SEVERITY_COLORS[diagnostic.rule.severity], hint);
  for (const { location, note } of related) yield* renderCodeFrame(location, "-", "blue", note[language]);
  yield* formatNote(messages.help, help);
  if (getDiagnosticFixes(diagnostic, project).some(({ safe }) => safe)) {
    yield* formatNote(messages.fix, messages.safeFix);
  }
  if (group.otherCount === 0) return;
  if (diagnostic.rule === undefinedCode) yield* formatNote(messages.fix, messages.defineMissing);
  yield `${margin} ${colorize("blue", "=")} ${
    colorize("bold", messages.formatOtherCount(formatInteger(group.otherCount, language)))
  }`;
  for (const row of renderSummaryRows(group, message, options)) yield `${margin}   ${row}`;
}

function* renderSummaryRows(
  { rows, otherCount }: DiagnosticGroup,
  shownMessage: string,
  { language, colorize }: RenderOptions,
): Iterable<string> {
  const messages = MESSAGES[language];
  const locationLabels = rows.map(({ first }) => formatFileLineColumn(first.diagnostic));
  const column = Math.max(...locationLabels.map(({ length }) => length));
  const descriptions = rows.map(({ first }) => renderDiagnostic(first.diagnostic, first.project, language));
  const hasIdenticalMessages = descriptions.every(({ message }) => message === shownMessage);
  for (const [index, { count }] of rows.entries()) {
    const { message, hint } = descriptions[index];
    const countSuffix = count > 1 ? ` (${messages.formatRepeatCount(formatInteger(count, language))})` : "";
    const rowText = sanitizeLine(`${message}${countSuffix}${hint ? `; ${hint}` : ""}`);
    yield hasIdenticalMessages
      ? locationLabels[index]
      : `${locationLabels[index].padEnd(column)}  ${rowText}`;
  }
  const omittedCount = rows.reduce((remaining, { count }) => remaining - count, otherCount);
  if (omittedCount > 0) {
    yield colorize("dim", messages.formatOmittedCount(formatInteger(omittedCount, language)));
  }
}
