import type * as lsp from "vscode-languageserver";
import { formatFile } from "../../compiler/formatter/mod.ts";
import type { RequestContext } from "../core/session.ts";

/** Produces the same output as `synesis fmt`, ignoring the client's tab settings. */
export function formatDocument({ project, file, client }: RequestContext, range?: lsp.Range): lsp.TextEdit[] {
  return formatFile(project, file.path, range && client.fromProtoRange(file, range)).map((edit) =>
    client.toTextEdit(edit)
  );
}
