/**
 * Formatting functions shared by the diagnostic renderers.
 *
 * @module
 */

import { memoize, toDisplayPath } from "../../compiler/base/mod.ts";
import type { Project } from "../../compiler/model/mod.ts";
import { type Diagnostic, getDiagnosticCode, type Severity } from "../../compiler/rules/mod.ts";
import { getFileKind } from "../../compiler/syntax/mod.ts";
import type { Location, TextFile } from "../../compiler/text/mod.ts";
import { type Colorize, sanitizeLine, type Style } from "../terminal/terminal.ts";

export const SEVERITY_COLORS: Record<Severity, Style> = { error: "red", warning: "yellow", info: "cyan" };

const getDisplayPath = memoize((file: TextFile) => toDisplayPath(file.path));

/** Lines and columns start at 1, columns count UTF-16 units, and the end is exclusive. */
export function toDisplayLocation({ file, start, end }: Location) {
  const [startPosition, endPosition] = [file.getPosition(start), file.getPosition(end)];
  return {
    file: getDisplayPath(file),
    line: startPosition.line + 1,
    column: startPosition.character + 1,
    endLine: endPosition.line + 1,
    endColumn: endPosition.character + 1,
  };
}

/** Formats `location` as `file:line:column`, which terminals recognize as a link. */
export function formatFileLineColumn(location: Location): string {
  const { file, line, column } = toDisplayLocation(location);
  return `${sanitizeLine(file)}:${line}:${column}`;
}

/** The severity is not localized, because editors and scripts parse it. */
export function formatSeverityLabel(diagnostic: Diagnostic, colorize: Colorize): string {
  const { severity } = diagnostic.rule;
  return colorize(
    "bold",
    colorize(SEVERITY_COLORS[severity], `${severity}[${getDiagnosticCode(diagnostic)}]`),
  );
}

/** Returns the scope of the check. A file that no project includes is checked standalone. */
export function getCheckScope({ path, reviewFile }: Project): "project" | "review" | "template" | "syntax" {
  if (reviewFile) return "review";
  const kind = getFileKind(path);
  return kind === "PROJECT" ? "project" : kind === "TEMPLATE" ? "template" : "syntax";
}
