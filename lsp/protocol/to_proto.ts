/**
 * Conversions from compiler types to LSP types.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { SynesisError, truncateText } from "../../compiler/base/mod.ts";
import {
  formatDiagnosticParagraph,
  getDiagnosticCode,
  getRelatedInformation,
  isSyntaxError,
  renderDiagnostic,
  type Severity,
} from "../../compiler/rules/mod.ts";
import { isSynesisFile } from "../../compiler/syntax/mod.ts";
import {
  groupEditsByFile,
  type Location,
  type PathMove,
  type TextEdit,
  type TextFile,
} from "../../compiler/text/mod.ts";
import {
  collectProjectDiagnostics,
  type ProjectDiagnostic,
  type Snapshot,
} from "../../compiler/workspace/mod.ts";
import type { Client } from "./client.ts";
import { type Encoding, getEncodedLength } from "./encoding.ts";
import { isOnDisk } from "./uris.ts";

/** Editors slow down well below this limit. `synesis check` has no limit. */
export const MAX_DIAGNOSTICS_PER_FILE = 5000;

const SEVERITIES: Record<Severity, lsp.DiagnosticSeverity> = { error: 1, warning: 2, info: 3 };

export function toProtoPosition(encoding: Encoding, file: TextFile, offset: number): lsp.Position {
  const position = file.getPosition(offset);
  if (encoding === "utf-16") return position;
  return {
    line: position.line,
    character: getEncodedLength(encoding, file.text.slice(offset - position.character, offset)),
  };
}

export function toProtoRange(encoding: Encoding, { file, start, end }: Location): lsp.Range {
  return { start: toProtoPosition(encoding, file, start), end: toProtoPosition(encoding, file, end) };
}

export function toProtoLocation(client: Client, location: Location): lsp.Location {
  return { uri: client.getUri(location.file.path), range: client.toRange(location) };
}

/** Excludes a byte order mark that the client sent from the edited range. */
export function toProtoTextEdit(client: Client, { file, start, end, text }: TextEdit): lsp.TextEdit {
  const editStart = start === 0 && client.getDocument(file.path)?.hasBom ? 1 : start;
  return { range: client.toRange({ file, start: editStart, end: Math.max(editStart, end) }), newText: text };
}

/** Includes document versions if the client supports `documentChanges`, so that it can reject a stale edit. */
export function toProtoWorkspaceEdit(
  client: Client,
  edits: readonly TextEdit[],
  moves: readonly PathMove[],
): lsp.WorkspaceEdit {
  const documentChanges = [...groupEditsByFile(edits)].map(([{ path }, fileEdits]) => ({
    textDocument: { uri: client.getUri(path), version: client.getDocument(path)?.version ?? null },
    edits: fileEdits.map((edit) => toProtoTextEdit(client, edit)),
  }));
  const capabilities = client.capabilities.workspace?.workspaceEdit;
  if (
    moves.length > 0 &&
    !(capabilities?.documentChanges && capabilities.resourceOperations?.includes("rename"))
  ) {
    throw new SynesisError("refactoring-rejected", {
      en: "The source's transcript must be renamed too, which this editor cannot do. Use `synesis rename`.",
      pt:
        "A transcrição da fonte também precisa ser renomeada, o que este editor não faz. Use `synesis rename`.",
    });
  }
  const renames = moves.map(({ path, newPath }): lsp.RenameFile => (
    { kind: "rename", oldUri: client.getExactUri(path), newUri: client.getExactUri(newPath) }
  ));
  if (capabilities?.documentChanges) return { documentChanges: [...documentChanges, ...renames] };
  return {
    changes: Object.fromEntries(
      documentChanges.map(({ textDocument, edits }) => [textDocument.uri, edits]),
    ),
  };
}

/**
 * Returns the diagnostics of `path` in `snapshots`. A buffer that is not on disk has no project, so only its
 * syntax errors are returned. `aliases` are the paths under which the projects read the file.
 */
export function getFileDiagnostics(
  path: string,
  snapshots: readonly Snapshot[],
  aliases: readonly string[] = [path],
): ProjectDiagnostic[] {
  const diagnostics = collectProjectDiagnostics(snapshots, aliases);
  if (!isOnDisk(path)) return diagnostics.filter(({ diagnostic }) => isSyntaxError(diagnostic));
  return isSynesisFile(path) ? diagnostics : diagnostics.filter(({ project }) => project.manifest);
}

export function toProtoDiagnostic(
  { diagnostic, project }: ProjectDiagnostic,
  client: Client,
): lsp.Diagnostic {
  const description = renderDiagnostic(diagnostic, project, client.language);
  const related = getRelatedInformation(diagnostic, project);
  return {
    range: client.toRange(diagnostic),
    severity: SEVERITIES[diagnostic.rule.severity],
    code: getDiagnosticCode(diagnostic),
    source: "synesis",
    message: formatDiagnosticParagraph(description),
    relatedInformation: related.length === 0 ? undefined : related.map(({ location, note }) => (
      { location: client.toLocation(location), message: client.localize(note) }
    )),
    data: { text: truncateText(diagnostic.file.slice(diagnostic), 80), suggestion: description.suggestion },
  };
}

/** Truncates to `MAX_DIAGNOSTICS_PER_FILE`, most severe first, and appends a note with the omitted count. */
export function toProtoDiagnostics(
  diagnostics: readonly ProjectDiagnostic[],
  client: Client,
): lsp.Diagnostic[] {
  if (diagnostics.length <= MAX_DIAGNOSTICS_PER_FILE) {
    return diagnostics.map((entry) => toProtoDiagnostic(entry, client));
  }
  const getSeverityRank = ({ diagnostic }: ProjectDiagnostic) => SEVERITIES[diagnostic.rule.severity];
  const includedDiagnostics = diagnostics.toSorted((a, b) => getSeverityRank(a) - getSeverityRank(b)).slice(
    0,
    MAX_DIAGNOSTICS_PER_FILE,
  );
  const omittedCount = diagnostics.length - includedDiagnostics.length;
  const start = { line: 0, character: 0 };
  const message = client.localize({
    en: `${omittedCount} more problems in this file are not shown. \`synesis check\` lists them all.`,
    pt: `Outros ${omittedCount} problemas deste arquivo não são mostrados. \`synesis check\` lista todos.`,
  });
  const note = { range: { start, end: start }, severity: SEVERITIES.info, source: "synesis", message };
  return [...includedDiagnostics.map((entry) => toProtoDiagnostic(entry, client)), note];
}
