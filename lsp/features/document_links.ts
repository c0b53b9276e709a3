import type * as lsp from "vscode-languageserver";
import type { RequestContext } from "../core/session.ts";

/** Omits a directory or glob that matches several files; go to definition lists those. */
export function getDocumentLinks({ project, file, client }: RequestContext): lsp.DocumentLink[] {
  return (file === project.manifest?.file ? project.resolvedIncludes.includes : [])
    .filter(({ paths }) => paths.length === 1)
    .map(({ include, paths }) => ({
      range: client.toRange(file.toLocation(include.path)),
      target: client.getUri(paths[0]),
    }));
}
