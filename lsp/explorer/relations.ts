/**
 * The Relations tree and the graphs.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { computeWeightedLinks } from "../../compiler/analysis/mod.ts";
import { EMPTY_ARRAY, memoize } from "../../compiler/base/mod.ts";
import { formatMermaidGraph } from "../../compiler/formats/graph/mod.ts";
import { type Block, buildTriples, type DataFile, type Project } from "../../compiler/model/mod.ts";
import { logError } from "../protocol/transport.ts";
import type { CommandArguments } from "./arguments.ts";
import type { ExplorerCommandContext } from "./command_context.ts";
import { getChainCandidates } from "./stats.ts";
import { type ProjectView, toExplorerLocation } from "./view.ts";

/** Returns every triple of every chain, with names as in the source text. */
export const buildRelationEntries = memoize(({ project, root }: ProjectView) =>
  project.annotationFiles.flatMap((file) => collectFileRelations(file, root))
);

const collectFileRelations = memoize((file: DataFile, root: string) =>
  getChainCandidates(file).flatMap((item) =>
    item.chains.flatMap((chain) => {
      const location = toExplorerLocation(item.toLocation(chain.syntax.name), root);
      const type = chain.spec!.relations.size > 0 ? "qualified" : "simple";
      return buildTriples(chain).map(({ from, relation, to }) => (
        { from: from.text, relation, to: to.text, location, type }
      ));
    })
  )
);

export function buildRelationGraph(
  { project }: ProjectView,
  { args, connection, session: { client } }: ExplorerCommandContext,
) {
  const { text, note } = formatMermaidGraph(
    computeWeightedLinks(project, getItemsInScope(project, args)),
    client.language,
  );
  // The graph contains `note` too, but a graph of that size is rendered too small to read.
  if (note) {
    const message: lsp.ShowMessageParams = { type: lsp.MessageType.Info, message: client.localize(note) };
    connection.sendNotification(lsp.ShowMessageNotification.type, message).catch(logError);
  }
  return { mermaidCode: text };
}

/**
 * Returns the items selected by the first argument present among `file`, `item` and `bibref`, or else all
 * items.
 */
function getItemsInScope(project: Project, args: CommandArguments): readonly Block[] {
  const getFileItems = (path: string) => project.dataFiles.get(path)?.items ?? EMPTY_ARRAY;
  const file = args.getPath("file");
  if (file !== undefined) return getFileItems(file);

  const key = args.getSourceKey("item");
  if (key !== undefined) {
    const [path, line] = [args.getPath("itemFile"), args.getNumber("itemLine")];
    const items = path && line !== undefined ? getFileItems(path) : findSourceItems(project, key);
    return items.filter(({ file, headerLocation }) =>
      line === undefined || file.getPosition(headerLocation.start).line === line
    );
  }
  const source = args.getSourceKey("bibref");
  return source === undefined ? project.items : findSourceItems(project, source);
}

/**
 * The extension truncates a key at its first non-ASCII character or colon. A truncated `key` is accepted if
 * exactly one source matches.
 */
function findSourceItems(project: Project, key: string): readonly Block[] {
  if (project.sources.has(key) || project.getSourceItems(key).length > 0) return project.getSourceItems(key);
  const matchingKeys = [...project.sources.keys()].filter((sourceKey) =>
    /^[\w.-]*/.exec(sourceKey)![0] === key
  );
  return matchingKeys.length === 1 ? project.getSourceItems(matchingKeys[0]) : EMPTY_ARRAY;
}
