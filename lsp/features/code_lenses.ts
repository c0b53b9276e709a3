import type * as lsp from "vscode-languageserver";
import { EMPTY_ARRAY, formatCount } from "../../compiler/base/mod.ts";
import type { Block } from "../../compiler/model/mod.ts";
import type { RequestContext } from "../core/session.ts";

/** Returns a lens for each concept with its use count, including its aliases. */
export function getCodeLenses(context: RequestContext): lsp.CodeLens[] {
  const { client } = context;
  const counts = computeLensCounts(context);
  return getFileConcepts(context).map(({ headerLocation }, index) => (
    {
      range: client.toRange(headerLocation),
      command: { title: client.localize(formatCount(counts[index], "use")), command: "" },
    }
  ));
}

export function computeLensCounts(context: RequestContext): number[] {
  const { project } = context;
  return getFileConcepts(context).map(({ key }) =>
    [key, ...project.codebook.graph.getAliases(key)]
      .reduce((sum, key) => sum + (project.useCounts.get(key) ?? 0), 0)
  );
}

/** Returns no blocks for a standalone file, which has no items to count. */
function getFileConcepts({ project, file }: RequestContext): readonly Block[] {
  return (project.manifest && project.dataFiles.get(file.path)?.concepts) ?? EMPTY_ARRAY;
}
