/**
 * Gives a transcript its SOURCE block, with the annotation file and the bibliography entry that the block needs.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { quoteText } from "../base/i18n.ts";
import {
  dirname,
  getFileStem,
  getRelativePath,
  isInsideDirectory,
  join,
  toForwardSlashes,
} from "../base/paths.ts";
import { printProjectLine } from "../codegen/printer.ts";
import { addIncludeLines, addSourceAbove, printScaffoldBlock } from "../codegen/scaffold.ts";
import type { Project } from "../model/project.ts";
import { getTranscriptKey, getTranscriptPath } from "../model/transcripts.ts";
import { isSourceKey, toCaselessKey } from "../syntax/names.ts";
import { appendLines, createInsertion } from "../text/text_edit.ts";
import { TextFile } from "../text/text_file.ts";
import { resolveDestination } from "../vfs/file_system.ts";
import { findIncludedPath } from "../workspace/discovery.ts";
import type { EditTransaction } from "./edit_transaction.ts";

/** Does nothing if the source of the transcript at `transcriptPath` has a block. */
export function ensureSource(
  transaction: EditTransaction,
  projectPath: string,
  transcriptPath: string,
): void {
  const getProject = () => transaction.workspace.getProject(projectPath);
  const key = toCaselessKey(getTranscriptKey(transcriptPath));
  const { sources, bibliography } = getProject();
  if (sources.has(key)) return;
  const name = bibliography?.getEntry(key)?.key.text ?? getTranscriptKey(transcriptPath);
  if (!isSourceKey(name)) {
    throw new SynesisError("refactoring-rejected", {
      en: `${
        quoteText(name)
      } cannot be a source key. Rename the transcript so that it has no space, comma, brace or \`#\`.`,
      pt: `${
        quoteText(name)
      } não pode ser a chave de uma fonte. Renomeie a transcrição sem espaço, vírgula, chaves ou \`#\`.`,
    });
  }
  if (bibliography?.files[0] && bibliography.isKeyLookupReliable(key) && !bibliography.getEntry(key)) {
    const title = name.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
    transaction.apply([
      appendLines(bibliography.files[0].file, [`@misc{${name},`, `  title = {${title}}`, "}"]),
    ]);
  }

  const path = getProject().getSourceItems(key).length > 0
    ? undefined
    : includeSourceFile(transaction, getProject(), name);
  const project = getProject();
  // A file that was just included may hold the source or its items.
  if (project.sources.has(key)) return;
  const [item] = project.getSourceItems(key);
  transaction.apply([
    item
      ? addSourceAbove(item, project.template)
      : appendLines(project.files.get(path!)!, printScaffoldBlock(project.template, "SOURCE", name)),
  ]);
}

/**
 * Returns the path of an annotation file named after the source. It is created if necessary, in a directory where an
 * `INCLUDE` line selects it, or else with a line of its own.
 */
function includeSourceFile(transaction: EditTransaction, project: Project, name: string): string {
  const { root, fileSystem, manifest, resolvedIncludes, annotationFiles } = project;
  const { vfs } = transaction.workspace;
  const directories = [
    ...annotationFiles.map(({ file }) => dirname(file.path)).reverse(),
    ...resolvedIncludes.includes.filter(({ include }) => include.kind === "ANNOTATIONS").map(
      ({ include, target }) => {
        const path = join(root, toForwardSlashes(include.path.text).replace(/[*?[].*/, "*"));
        return target === "directory" ? path : dirname(path);
      },
    ),
    root,
  ];
  const realRoot = resolveDestination(fileSystem, root);
  const candidates = [...new Set(directories)].map((directory) =>
    join(directory, `${getFileStem(getTranscriptPath(name))}.syn`)
  )
    .filter((path) => isInsideDirectory(realRoot, resolveDestination(fileSystem, path)));
  const includedPath = candidates.find((path) => {
    const trial = vfs.fork();
    trial.open(path, "");
    return findIncludedPath(project.path, path, trial) !== undefined;
  });
  const path = includedPath ?? candidates[0];
  const content = path === undefined ? undefined : vfs.read(path);
  if (!(content instanceof TextFile)) {
    if (content?.cause !== "missing") {
      throw new SynesisError("refactoring-rejected", {
        en: `The annotation file of ${
          quoteText(name)
        } cannot be read, or is outside the project. Add its SOURCE block to another file.`,
        pt: `O arquivo de anotações de ${
          quoteText(name)
        } não pode ser lido ou está fora do projeto. Acrescente o bloco SOURCE a outro arquivo.`,
      });
    }
    transaction.apply([createInsertion(new TextFile(path, ""), 0, "")]);
  }
  if (!includedPath) {
    transaction.apply([
      addIncludeLines(manifest!, [printProjectLine("INCLUDE ANNOTATIONS", getRelativePath(root, path))]),
    ]);
  }
  return path;
}
