/**
 * Code actions: quick fixes, fix-all, defining all undefined codes, and merge.
 *
 * The resolve request recomputes an action from its location and title, so no state is kept.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { type LocalizedText, memoize, quoteText } from "../../compiler/base/mod.ts";
import { findOntologyToExtend } from "../../compiler/codegen/mod.ts";
import { findNameAt, type Project } from "../../compiler/model/mod.ts";
import {
  computeSafeFixes,
  defineMissingConcepts,
  findMissingConcepts,
  mergeCodes,
} from "../../compiler/refactor/mod.ts";
import { getDiagnosticFixes, undefinedCode } from "../../compiler/rules/mod.ts";
import type { Location, Span, TextEdit } from "../../compiler/text/mod.ts";
import type { ProjectDiagnostic, Snapshot } from "../../compiler/workspace/mod.ts";
import type { RequestContext } from "../core/session.ts";
import { getFileDiagnostics, toProtoDiagnostic } from "../protocol/to_proto.ts";
import { findMergeTargets } from "./code_actions_merge.ts";

const { QuickFix, RefactorExtract, RefactorRewrite, SourceFixAll } = lsp.CodeActionKind;
export const ACTION_KINDS = [QuickFix, RefactorExtract, RefactorRewrite, SourceFixAll];

/** Limits the menu size, since a selection may contain thousands of diagnostics. */
const MAX_FIXED_DIAGNOSTICS = 100;

export interface Action {
  readonly title: LocalizedText;
  readonly kind: lsp.CodeActionKind;
  readonly location: Location;
  readonly fixedDiagnostic?: ProjectDiagnostic;
  readonly isPreferred?: boolean;
  /** Whether `computeEdits` needs all known projects and may throw. */
  readonly needsAllProjects?: boolean;
  computeEdits(projects: readonly Project[]): readonly TextEdit[];
  /** Computes one pass of an action that is repeated until it returns no edits. */
  readonly computePass?: (snapshot: Snapshot) => readonly TextEdit[];
}

/** The `data` that the client returns in `codeAction/resolve`. */
interface ActionData {
  readonly textDocument: lsp.TextDocumentIdentifier;
  readonly version: number | undefined;
  readonly range: lsp.Range;
}

export function isKindRequested(only: readonly string[] | undefined, kind: string): boolean {
  return !only || only.some((prefix) => prefix === "" || `${kind}.`.startsWith(`${prefix}.`));
}

/** `snapshots` are those of the projects that include the document, starting with `context.project`. */
export function getCodeActions(
  context: RequestContext,
  snapshots: readonly Snapshot[],
  range: lsp.Range,
  { only, diagnostics, triggerKind }: lsp.CodeActionContext,
): Action[] {
  const { file, client } = context;
  const selection = client.fromProtoRange(file, range);
  const requestedOffsets = new Set(diagnostics.map(({ range }) => client.toOffset(file, range.start)));
  const isSelected = ({ start, end }: Span) =>
    (start <= selection.end && selection.start <= end) || requestedOffsets.has(start);
  const selectedDiagnostics = isKindRequested(only, QuickFix)
    ? getFileDiagnostics(file.path, snapshots).filter(({ diagnostic }) => isSelected(diagnostic)).slice(
      0,
      MAX_FIXED_DIAGNOSTICS,
    )
    : [];
  // Clients send an automatic request on each cursor move, but do not show source actions for it.
  const isAutomatic = !only && triggerKind === lsp.CodeActionTriggerKind.Automatic;
  return [
    ...createQuickFixes(selectedDiagnostics),
    ...createDefineAllActions(selectedDiagnostics, snapshots),
    ...isKindRequested(only, RefactorRewrite) ? createMergeActions(context.project, selection) : [],
    ...isKindRequested(only, SourceFixAll) && !isAutomatic ? createFixAllActions(context, snapshots[0]) : [],
  ];
}

/** Deduplicates fixes with identical edits, such as defining a code that several diagnostics report. */
function createQuickFixes(selectedDiagnostics: readonly ProjectDiagnostic[]): Action[] {
  const actions = new Map<string, Action>();
  for (const entry of selectedDiagnostics) {
    for (const { title, edits, safe } of getDiagnosticFixes(entry.diagnostic, entry.project)) {
      const editsKey = JSON.stringify(
        edits.map(({ file, start, end, text }) => [file.path, start, end, text]),
      );
      if (actions.has(editsKey)) continue;
      const location = entry.diagnostic;
      actions.set(editsKey, {
        title,
        kind: QuickFix,
        location,
        fixedDiagnostic: entry,
        isPreferred: safe,
        computeEdits: () => edits,
      });
    }
  }
  return [...actions.values()];
}

const countMissingConcepts = memoize((snapshot: Snapshot) => findMissingConcepts(snapshot).length);

function createDefineAllActions(
  selectedDiagnostics: readonly ProjectDiagnostic[],
  snapshots: readonly Snapshot[],
): Action[] {
  const fixedDiagnostic = selectedDiagnostics.find(({ diagnostic }) => diagnostic.rule === undefinedCode);
  const snapshot = snapshots.find(({ project }) => project === fixedDiagnostic?.project);
  const count = snapshot && findOntologyToExtend(snapshot.project) ? countMissingConcepts(snapshot) : 0;
  if (count < 2) return [];
  return [{
    title: { en: `Define all ${count} undefined codes`, pt: `Definir todos os ${count} códigos indefinidos` },
    kind: QuickFix,
    location: fixedDiagnostic!.diagnostic,
    fixedDiagnostic,
    computeEdits: () => defineMissingConcepts(snapshot!),
  }];
}

function createMergeActions(project: Project, { file, start, end }: Location): Action[] {
  const code = findNameAt(project, file.path, start);
  if (code?.kind !== "code" || end > code.end) return [];
  return findMergeTargets(project, code).map(({ name, reason }): Action => ({
    title: {
      en: `Merge ${quoteText(code.text)} into ${quoteText(name)} (${reason.en})`,
      pt: `Mesclar ${quoteText(code.text)} em ${quoteText(name)} (${reason.pt})`,
    },
    kind: RefactorRewrite,
    location: code,
    needsAllProjects: true,
    computeEdits: (projects) => mergeCodes(projects, [code.text], name),
  }));
}

function createFixAllActions({ file }: RequestContext, snapshot: Snapshot): Action[] {
  const computePass = (snapshot: Snapshot) => computeSafeFixes(snapshot, file.path);
  const edits = computePass(snapshot);
  const title = {
    en: "Apply all safe fixes in this file",
    pt: "Aplicar todas as correções seguras neste arquivo",
  };
  const location = file.toLocation({ start: 0, end: 0 });
  return edits.length > 0
    ? [{ title, kind: SourceFixAll, location, computeEdits: () => edits, computePass }]
    : [];
}

export function supportsEditResolve({ client }: RequestContext): boolean {
  const capabilities = client.capabilities.textDocument?.codeAction;
  return Boolean(capabilities?.dataSupport && capabilities.resolveSupport?.properties.includes("edit"));
}

/** Converts an action to its protocol form, without the edit. */
export function toCodeAction(
  { file, client }: RequestContext,
  { title, kind, location, fixedDiagnostic, isPreferred }: Action,
): lsp.CodeAction {
  const data: ActionData = {
    textDocument: { uri: client.getUri(file.path) },
    version: client.getDocument(file.path)?.version,
    range: client.toRange(location),
  };
  return {
    title: client.localize(title),
    kind,
    diagnostics: fixedDiagnostic && [toProtoDiagnostic(fixedDiagnostic, client)],
    isPreferred,
    data,
  };
}

/** Recomputes `codeAction`. Returns undefined if a document or project change has invalidated it. */
export function findCodeAction(
  context: RequestContext,
  snapshots: readonly Snapshot[],
  codeAction: lsp.CodeAction,
): Action | undefined {
  const { file, client } = context;
  const { range, version }: ActionData = codeAction.data;
  if (version !== client.getDocument(file.path)?.version) return undefined;
  const { start, end } = client.fromProtoRange(file, range);
  return getCodeActions(context, snapshots, range, {
    diagnostics: [],
    only: codeAction.kind ? [codeAction.kind] : undefined,
  })
    .find(({ title, location }) =>
      client.localize(title) === codeAction.title && location.start === start && location.end === end
    );
}
