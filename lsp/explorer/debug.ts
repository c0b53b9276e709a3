/**
 * The `synesis/debug/*` commands, for manual troubleshooting of the Explorer's trees.
 *
 * @module
 */

import type { ExplorerCommand, ExplorerCommandContext } from "./command_context.ts";
import { computeExplorerStats } from "./stats.ts";

export async function getDiagnosticsStatus(
  { args, projects, diagnosticsScheduler, signal }: ExplorerCommandContext,
): Promise<object> {
  const status = {
    validation_enabled: diagnosticsScheduler.settings.isValidationEnabled,
    command_diagnostics_module: "imported",
  };
  const path = args.getPath("uri");
  if (path === undefined) return { status };
  const { manifest, template } = (await projects.loadView(args.root, signal, path)).project;
  return {
    status: {
      ...status,
      cached_available: manifest !== undefined,
      context_discoverable: manifest !== undefined,
      template_available: template.isUsable,
      template_fields: [...template.fields.keys()],
    },
  };
}

export async function getProjectInfo(
  context: ExplorerCommandContext,
  queries: ReadonlyMap<string, ExplorerCommand>,
): Promise<object> {
  const { args, projects, signal } = context;
  const view = await projects.loadView(args.root, signal);
  const { sources, items, useCounts, codebook, template } = view.project;
  const stats = await computeExplorerStats(view.project, signal);
  const usageItems = items.reduce(
    (sum, { resolved }) => sum + new Set(resolved.uses.map(({ key }) => key)).size,
    0,
  );
  return {
    workspaceRoot: args.root,
    stats,
    linkedProject: {
      sources: sources.size,
      itemsFromSources: items.filter(({ key }) => sources.has(key)).length,
      codeUsage: { codeCount: useCounts.size, usageItems },
      ontologyIndex: codebook.concepts.size,
      allTriples: stats.triple_count,
    },
    template: {
      loaded: template.isUsable,
      fieldSpecCount: template.fields.size,
      chainHasRelations: template.definitions.some(({ relations }) => relations.size > 0),
    },
    ...args.getFlag("runQueries") && { timings: await measureQueries(context, queries) },
  };
}

/** Times each of `queries`. `size` is the length of the response's array, or of the graph's text. */
async function measureQueries(
  context: ExplorerCommandContext,
  queries: ReadonlyMap<string, ExplorerCommand>,
): Promise<object> {
  const timings = new Map<string, object>();
  for (const [name, runQuery] of queries) {
    const startTime = performance.now();
    const { length: size } = Object.values(await runQuery(context)).at(-1);
    timings.set(name, { success: true, durationMs: Math.round(performance.now() - startTime), size });
  }
  return Object.fromEntries(timings);
}
