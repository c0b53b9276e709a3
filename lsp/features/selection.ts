import type * as lsp from "vscode-languageserver";
import type { Block } from "../../compiler/model/mod.ts";
import { findElementPath } from "../../compiler/syntax/mod.ts";
import { getCoveringSpan, type Span, touchesOffset } from "../../compiler/text/mod.ts";
import type { RequestContext } from "../core/session.ts";

export function getSelectionRanges(
  { project, file, client }: RequestContext,
  positions: readonly lsp.Position[],
): lsp.SelectionRange[] {
  return positions.map((position) => {
    const offset = client.toOffset(file, position);
    const block = project.findBlockAt(file.path, offset);
    const tree = project.getTree(file.path);
    const spans: Span[] = block
      ? findEnclosingSpans(block, offset)
      : tree
      ? findElementPath(tree.root, offset)
      : [];
    let outerSpan: Span = { start: 0, end: file.text.length };
    let selection: lsp.SelectionRange = { range: client.toRange(file.toLocation(outerSpan)) };
    for (const span of spans) {
      if (span.end - span.start === outerSpan.end - outerSpan.start) continue;
      selection = { range: client.toRange(file.toLocation(outerSpan = span)), parent: selection };
    }
    return selection;
  });
}

/** Returns the spans of `block` that contain `offset`, outermost first. */
function findEnclosingSpans(block: Block, offset: number): Span[] {
  const { header, name, fields } = block.syntax;
  const relativeOffset = offset - block.offset;
  const field = fields.find(({ name, value }) => touchesOffset(getCoveringSpan(name, value), relativeOffset));
  const elements = block.findValueAt(offset)?.elements ?? [];
  const innerSpans = field
    ? [getCoveringSpan(field.name, field.value), field.name, field.value, ...field.lines, ...elements]
    : [header, name];
  return [block.location, ...innerSpans.map((span) => block.toLocation(span))].filter((span) =>
    touchesOffset(span, offset)
  );
}
