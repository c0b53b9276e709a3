/**
 * Runs the block rules on one file. A block is rechecked only if its text, the template or a concept that it
 * references has changed.
 *
 * @module
 */

import { EMPTY_ARRAY } from "../../base/collections.ts";
import { mapIncremental, type Mapping, memoize } from "../../base/memo.ts";
import type { Task } from "../../base/task.ts";
import type { Vocabulary } from "../../model/codebook.ts";
import type { DataFile } from "../../model/data_file.ts";
import type { ResolvedBlock } from "../../model/resolved_block.ts";
import type { FileNode } from "../../syntax/block.ts";
import type { Diagnostic, DiagnosticSink, RelativeDiagnostic } from "../diagnostic.ts";
import { reportParseErrors } from "../syntax.ts";
import { checkBlock } from "./check_block.ts";
import { undefinedCode } from "./codes.ts";

export interface FileCheck {
  readonly data: DataFile;
  readonly vocabulary: Vocabulary;
  /** One list for each node of the file. */
  readonly nodeDiagnostics: readonly (readonly RelativeDiagnostic[])[];
  /** In text order. */
  readonly diagnostics: readonly Diagnostic[];
}

const getChangedKeys = memoize((before: Vocabulary, after: Vocabulary) => before.diffKeys(after));

/** If the result has more than `maxCount` diagnostics, it may be incomplete and must not be passed as `previous`. */
export function* checkFile(
  data: DataFile,
  vocabulary: Vocabulary,
  previous?: FileCheck,
  maxCount = Infinity,
): Task<FileCheck> {
  if (previous?.vocabulary.isComplete !== vocabulary.isComplete) previous = undefined;
  if (previous?.data === data && !isAffectedByVocabulary(previous, vocabulary)) {
    return { ...previous, vocabulary };
  }

  const context = { role: data.role, template: data.template, vocabulary };
  let currentDiagnostics: RelativeDiagnostic[] | undefined;
  let reportedCount = 0;
  const report: DiagnosticSink = (rule, { start, end }, args) => {
    if (reportedCount++ <= maxCount) (currentDiagnostics ??= []).push({ rule, args, start, end });
  };
  const checkNode = (node: FileNode, resolved: ResolvedBlock | undefined) => {
    currentDiagnostics = undefined;
    if (resolved) checkBlock(resolved, context, report);
    else reportParseErrors(node.errors, report);
    return (currentDiagnostics as RelativeDiagnostic[] | undefined)?.sort((a, b) => a.start - b.start) ??
      EMPTY_ARRAY;
  };
  const reusableResults = getReusableResults(previous, data, vocabulary);
  const nodeDiagnostics = reusableResults
    ? mapIncremental(
      data.tree.nodes,
      reusableResults,
      (node, index) => checkNode(node, node.kind === "filler" ? undefined : data.resolveUncached(index)),
    )
    : yield* data.mapNodes(checkNode);

  const { file, starts } = data.tree;
  const diagnostics: Diagnostic[] = [];
  for (let index = 0; index < nodeDiagnostics.length; index++) {
    if (nodeDiagnostics[index] === EMPTY_ARRAY) continue;
    for (const { rule, args, start, end } of nodeDiagnostics[index]) {
      diagnostics.push({ rule, args, file, start: starts[index] + start, end: starts[index] + end });
    }
  }
  return { data, vocabulary, nodeDiagnostics, diagnostics };
}

/** Any change to `vocabulary` affects a file with an undefined code, because the suggestion may change. */
function isAffectedByVocabulary(previous: FileCheck, vocabulary: Vocabulary): boolean {
  return previous.vocabulary !== vocabulary &&
    (usesChangedConcept(previous, vocabulary) ||
      previous.diagnostics.some(({ rule }) => rule === undefinedCode));
}

function usesChangedConcept(previous: FileCheck, vocabulary: Vocabulary): boolean {
  return previous.vocabulary !== vocabulary &&
    !getChangedKeys(previous.vocabulary, vocabulary).isDisjointFrom(previous.data.useCounts);
}

function getReusableResults(
  previous: FileCheck | undefined,
  { role, template }: DataFile,
  vocabulary: Vocabulary,
): Mapping<FileNode, readonly RelativeDiagnostic[]> | undefined {
  if (previous?.data.role !== role || previous.data.template !== template) return undefined;
  const { data, data: { tree: { nodes } }, nodeDiagnostics } = previous;
  if (!usesChangedConcept(previous, vocabulary)) return { inputs: nodes, outputs: nodeDiagnostics };
  const changedKeys = getChangedKeys(previous.vocabulary, vocabulary);
  const affectedNodes = new Set<FileNode>(data.findItemsUsing(changedKeys).map(({ syntax }) => syntax));
  const isReusable = nodes.map((node) => !affectedNodes.has(node));
  return {
    inputs: nodes.filter((_, index) => isReusable[index]),
    outputs: nodeDiagnostics.filter((_, index) => isReusable[index]),
  };
}
