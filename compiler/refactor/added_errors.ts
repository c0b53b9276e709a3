/**
 * Rejects edits that add an error to a project.
 *
 * @module
 */

import { findFloorIndex } from "../base/collections.ts";
import { SynesisError } from "../base/errors.ts";
import type { Language } from "../base/i18n.ts";
import type { Project } from "../model/project.ts";
import { type Diagnostic, getDiagnosticCode, renderDiagnostic } from "../rules/diagnostic.ts";
import type { TextEdit } from "../text/text_edit.ts";
import type { Snapshot, Workspace } from "../workspace/workspace.ts";
import { EditTransaction } from "./edit_transaction.ts";
import { formatFileLine } from "./rename_preconditions.ts";

/** `edits` must neither add nor remove a block, because errors are compared block by block. */
export function assertNoAddedErrors(
  workspace: Workspace,
  projects: readonly Project[],
  edits: readonly TextEdit[],
): void {
  if (edits.length === 0) return;
  const snapshots = projects.map(({ path }) => workspace.getSnapshotWithoutTexts(path));
  const transaction = new EditTransaction(workspace);
  transaction.apply(edits);
  for (const original of snapshots) {
    const edited = transaction.workspace.getSnapshotWithoutTexts(original.project.path);
    const originalErrors = groupErrors(original);
    const addedErrors = [...groupErrors(edited)].flatMap(([key, errors]) =>
      errors.slice(originalErrors.get(key)?.length ?? 0)
    );
    if (addedErrors.length === 0) continue;

    const [error] = addedErrors;
    const originalFile = original.project.dataFiles.get(error.file.path);
    const block = originalFile?.findBlockAt(
      originalFile.tree.starts[findNodeIndex(edited.project, error)] + 1,
    );
    const location = formatFileLine(projects[0], block?.headerLocation ?? error);
    const formatError = (language: Language) => {
      const { message, help } = renderDiagnostic(error, edited.project, language);
      return `\n  ${location}: ${getDiagnosticCode(error)} ${message}\n  ${help}`.trimEnd();
    };
    const count = addedErrors.length;
    throw new SynesisError("refactoring-rejected", {
      en: `Nothing was changed, because the edit would add ${
        count === 1 ? "an error" : `${count} errors, such as`
      }:${formatError("en")}`,
      pt: `Nada mudou, porque a edição criaria ${count === 1 ? "um erro" : `${count} erros, como`}:${
        formatError("pt")
      }`,
    });
  }
}

/** Groups the errors by file, block and diagnostic code. */
function groupErrors({ project, diagnostics }: Snapshot): Map<string, Diagnostic[]> {
  return Map.groupBy(
    [...diagnostics.values()].flat().filter(({ rule }) => rule.severity === "error"),
    (error) => `${error.file.path}\n${findNodeIndex(project, error)}\n${error.rule.code}`,
  );
}

function findNodeIndex({ dataFiles }: Project, { file, start }: Diagnostic): number {
  return findFloorIndex(dataFiles.get(file.path)?.tree.starts ?? [0], start);
}
