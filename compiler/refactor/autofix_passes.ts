/**
 * Multi-pass automatic fixes, in which each pass reads the result of the previous one.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";
import { basename } from "../base/paths.ts";
import { addConcepts, findOntologyToExtend } from "../codegen/scaffold.ts";
import type { Project } from "../model/project.ts";
import { addDefinitionField, includeOntology } from "./add_ontology.ts";
import { computeSafeFixes, findMissingConcepts } from "./autofix.ts";
import type { EditTransaction } from "./edit_transaction.ts";

/** Applies safe fixes to the project at `projectPath` until none remain. Returns the edit count. */
export function applyAllSafeFixes(transaction: EditTransaction, projectPath: string): number {
  const { workspace } = transaction;
  return transaction.applyUntilFixpoint(() => computeSafeFixes(workspace.getSnapshot(projectPath)));
}

/**
 * Defines all undefined codes, adding an ontology file if there is none. Returns the number of new concepts.
 */
export function defineAllConcepts(transaction: EditTransaction, projectPath: string): number {
  const { workspace } = transaction;
  if (!workspace.getProject(projectPath).codebook.vocabulary.isComplete) {
    throw createUnreadableOntologyError(projectPath);
  }
  let names = findMissingConcepts(workspace.getSnapshot(projectPath));
  if (names.length === 0) return 0;
  if (workspace.getProject(projectPath).codebook.files.length === 0) {
    transaction.apply(includeOntology(workspace.getProject(projectPath)));
    if (workspace.getProject(projectPath).codebook.blocks.length > 0) {
      names = findMissingConcepts(workspace.getSnapshot(projectPath));
    }
  }
  if (!isOntologyLoaded(workspace.getProject(projectPath))) throw createUnreadableOntologyError(projectPath);
  if (names.length === 0) return 0;
  transaction.apply(addDefinitionField(workspace.getProject(projectPath)));
  transaction.apply([addConcepts(workspace.getProject(projectPath), names)!]);
  return names.length;
}

function isOntologyLoaded(project: Project): boolean {
  return findOntologyToExtend(project) !== undefined && project.codebook.vocabulary.isComplete;
}

/** An unreadable file may already define the codes, so none is added. */
function createUnreadableOntologyError(projectPath: string): SynesisError {
  const project = quoteText(basename(projectPath));
  return new SynesisError("refactoring-rejected", {
    en:
      `An ontology file of ${project} cannot be read or has a syntax error, so nothing was changed. \`synesis check\` says why.`,
    pt:
      `Um arquivo de ontologia de ${project} não pode ser lido ou tem erro de sintaxe, então nada mudou. \`synesis check\` diz por quê.`,
  });
}
