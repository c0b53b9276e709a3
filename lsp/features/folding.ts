import type * as lsp from "vscode-languageserver";
import { collectTokens, getChildNodes, type Node } from "../../compiler/syntax/mod.ts";
import { getCoveringSpan, type Span, type TextFile } from "../../compiler/text/mod.ts";
import type { RequestContext } from "../core/session.ts";

/** The range of a block excludes its `END` line, which stays visible. */
export function getFoldingRanges({ project, file, client }: RequestContext): lsp.FoldingRange[] {
  const ranges: lsp.FoldingRange[] = [];
  const addRange = ({ start, end }: Span, isClosed: boolean) => {
    const [startLine, endLine] = [
      file.getPosition(start).line,
      file.getPosition(end).line - Number(isClosed),
    ];
    if (startLine < endLine) ranges.push({ startLine, endLine });
  };
  const addNodeRanges = (parent: Node) => {
    for (const node of getChildNodes(parent)) {
      addRange(node, getChildNodes(node, "end").length > 0);
      addNodeRanges(node);
    }
  };

  const data = project.dataFiles.get(file.path);
  const tree = project.getTree(file.path);
  if (tree) addNodeRanges(tree.root);
  for (const block of data?.blocks ?? []) {
    const { closing } = block.syntax;
    addRange(block.location, closing !== undefined);
    for (const field of block.syntax.fields) {
      if (field.startsOnNameLine ? field.isMultiline : field.lines.length > 0) {
        addRange(block.toLocation(getCoveringSpan(field.name, field.value)), false);
      }
    }
  }
  const comments = tree
    ? collectTokens(tree.root).filter(({ kind }) => kind === "comment").map(({ start }) => start)
    : data?.tree.nodes.flatMap((node, index) =>
      node.comments.map(({ start }) => data.tree.starts[index] + start)
    ) ?? [];
  return ranges.concat(findCommentRanges(file, comments)).slice(
    0,
    client.capabilities.textDocument?.foldingRange?.rangeLimit,
  );
}

function findCommentRanges(file: TextFile, starts: readonly number[]): lsp.FoldingRange[] {
  const runs: lsp.FoldingRange[] = [];
  for (const start of starts) {
    const { line, character } = file.getPosition(start);
    if (character !== file.getIndentationAt(start).length) continue;
    const last = runs.at(-1);
    if (last?.endLine === line - 1) last.endLine = line;
    else runs.push({ startLine: line, endLine: line, kind: "comment" });
  }
  return runs.filter(({ startLine, endLine }) => startLine < endLine);
}
