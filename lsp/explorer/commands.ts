/**
 * The commands of Synesis Explorer, the official VS Code extension. Responses follow the schemas that it
 * expects, including their mixed naming conventions and mixed 0-based and 1-based lines.
 *
 * @module
 */

import { memoizeOnce } from "../../compiler/base/mod.ts";
import { buildAnnotationEntries, buildCodeEntries } from "./codes.ts";
import type { ExplorerCommand, ExplorerCommandContext } from "./command_context.ts";
import { getDiagnosticsStatus, getProjectInfo } from "./debug.ts";
import { loadProject, validateWorkspace } from "./load.ts";
import { buildRelationEntries, buildRelationGraph } from "./relations.ts";
import { computeExplorerStats } from "./stats.ts";
import { buildTemplateOutline } from "./template.ts";
import { buildTopicTree, collectSubtreeEvidence } from "./topics.ts";
import type { ProjectView } from "./view.ts";

type ViewQuery = (view: ProjectView, context: ExplorerCommandContext) => object | Promise<object>;

// Imported lazily: titles need the LaTeX tables, which would delay the first load.
const importSources = memoizeOnce(() => import("./sources.ts"));

/**
 * Creates a command that calls `runQuery` on the selected project of the root, or on the project that
 * contains the file or source in the arguments.
 */
function createQueryCommand(runQuery: ViewQuery): ExplorerCommand {
  return async (context) => {
    const { args, projects, signal } = context;
    const file = args.getPath("file") ?? args.getPath("itemFile") ?? args.getPath("activeFile");
    const view = file === undefined
      ? await projects.loadViewForSource(
        args.root,
        signal,
        args.getSourceKey("item") ?? args.getSourceKey("bibref"),
      )
      : await projects.loadView(args.root, signal, file);
    return runQuery(view, context);
  };
}

/** The commands that the extension probes before `loadProject`. */
const PROBED_COMMANDS: Record<string, ExplorerCommand> = {
  getReferences: createQueryCommand(async (view) => ({
    references: (await importSources()).buildReferenceEntries(view),
  })),
  getCodes: createQueryCommand((view) => ({ codes: buildCodeEntries(view) })),
  getRelations: createQueryCommand((view) => ({ relations: buildRelationEntries(view) })),
  getRelationGraph: createQueryCommand(buildRelationGraph),
  getOntologyTopics: createQueryCommand((view) => buildTopicTree(view)),
  getOntologyAnnotations: createQueryCommand((view, { args }) => ({
    annotations: buildAnnotationEntries(view, args.getPath("activeFile")),
  })),
};

const COMMANDS_BY_NAME: Record<string, ExplorerCommand> = {
  ...PROBED_COMMANDS,
  loadProject,
  validateWorkspace,
  getProjectStats: createQueryCommand(async ({ project }, { signal }) => ({
    stats: await computeExplorerStats(project, signal),
  })),
  getExcerpts: createQueryCommand(async (view, { args }) =>
    (await importSources()).buildExcerptEntries(view, args.getSourceKey("bibref"))
  ),
  getBlocks: createQueryCommand(async (view, { args, session }) => ({
    blocks: (await importSources()).buildBlockEntries(view, args.getPath("file"), session.client),
  })),
  getTemplate: createQueryCommand(({ project }) => ({ template: buildTemplateOutline(project.template) })),
  getAbstract: createQueryCommand(async (view, { args }) =>
    (await importSources()).findAbstract(view, args.getPath("file"))
  ),
  getSubtreeEvidence: createQueryCommand(({ project }, { args, session }) =>
    collectSubtreeEvidence(project, args.getString("concept") ?? "", session.client)
  ),
  "debug/diagnostics": getDiagnosticsStatus,
  "debug/projectInfo": (context) => getProjectInfo(context, new Map(Object.entries(PROBED_COMMANDS))),
};

export const EXPLORER_COMMANDS: ReadonlyMap<string, ExplorerCommand> = new Map(
  Object.entries(COMMANDS_BY_NAME).map(([name, command]) => [`synesis/${name}`, command]),
);
