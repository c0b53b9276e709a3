import type * as lsp from "vscode-languageserver";
import { findElementPath } from "../../compiler/syntax/mod.ts";
import { type Location, touchesOffset } from "../../compiler/text/mod.ts";
import type { CursorRequestContext } from "../core/session.ts";
import { describeName } from "./descriptions.ts";
import { describeKeyword } from "./keywords.ts";
import { findSymbolAtCursor } from "./symbol_at_cursor.ts";

export function getHover(context: CursorRequestContext): lsp.Hover | null {
  const { project, client } = context;
  const name = findSymbolAtCursor(context);
  const keyword = name ? undefined : findKeywordAtCursor(context);
  const contents = name
    ? describeName(project, name, client)
    : keyword && describeKeyword(project, context.file.slice(keyword), client);
  return contents ? { contents, range: client.toRange(name ?? keyword!) } : null;
}

function findKeywordAtCursor({ project, file, offset }: CursorRequestContext): Location | undefined {
  const block = project.findBlockAt(file.path, offset);
  if (block) {
    const { header, closing } = block.syntax;
    const spans = [
      { start: header.start, end: header.start + block.kind.length },
      ...closing ? [closing] : [],
    ];
    return spans.map((span) => block.toLocation(span)).find((location) => touchesOffset(location, offset));
  }
  const tree = project.getTree(file.path);
  const token = tree && findElementPath(tree.root, offset).at(-1);
  return token && ["keyword", "choice", "type"].includes(token.kind) ? file.toLocation(token) : undefined;
}
