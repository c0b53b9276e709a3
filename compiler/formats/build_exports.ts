/**
 * Builds the exports of checked projects, for explicit targets or for an `EXPORT` block.
 *
 * @module
 */

import { SynesisError } from "../base/errors.ts";
import { quoteDisplayPath, resolveDeclaredPath } from "../base/paths.ts";
import { type ExportBlock, getExportProperty } from "../model/export_blocks.ts";
import { isMappedAlpaca } from "../model/export_maps.ts";
import type { Project } from "../model/project.ts";
import { validateOutputPath } from "../rules/project/export_paths.ts";
import { resolveDestination } from "../vfs/file_system.ts";
import { type CheckResult, isSuccessful } from "../workspace/check_result.ts";
import type { Export, ExportJob } from "./exporter.ts";
import { type FormatName, FORMATS } from "./registry.ts";
import type { PendingExport } from "./write_exports.ts";

export type ExportSettings = Omit<ExportJob, "project" | "linkage" | "target">;

export interface ExportChecks {
  /** Exports in spite of errors, if the project file and the template can be read. */
  readonly force?: boolean;
  /** Treats warnings as errors. */
  readonly strict?: boolean;
}

/** Returns the error that forbids exporting the projects of `checkResult`, if there is one. */
export function validateExportable(
  checkResult: CheckResult,
  { force, strict }: ExportChecks,
): SynesisError | undefined {
  const { projects } = checkResult;
  if (projects.length > 1 && !isSuccessful(checkResult)) {
    return new SynesisError("invalid-project", (formatOption) => ({
      en: `Nothing was written. Linked projects must be free of errors, even with \`${
        formatOption("force")
      }\`.`,
      pt: `Nada foi gravado. Projetos ligados não podem ter erros, nem com \`${formatOption("force")}\`.`,
    }));
  }
  if (projects.length === 1 && !projects[0].isUsable) {
    return new SynesisError("invalid-project", (formatOption) => ({
      en: `Nothing was written. The project file and the template must be readable, even with \`${
        formatOption("force")
      }\`.`,
      pt: `Nada foi gravado. O arquivo do projeto e o template precisam ser legíveis, mesmo com \`${
        formatOption("force")
      }\`.`,
    }));
  }
  return force || isSuccessful(checkResult, { strict }) ? undefined : createUnforcedError();
}

export function createUnforcedError(): SynesisError {
  return new SynesisError("invalid-project", (formatOption) => ({
    en: `Nothing was written. Correct the problems above, or add \`${
      formatOption("force")
    }\` to export in spite of them.`,
    pt: `Nada foi gravado. Corrija os problemas acima, ou use \`${
      formatOption("force")
    }\` para exportar apesar deles.`,
  }));
}

/** `target` is an absolute path that the user named. */
export async function buildExport(
  { projects, linkage }: CheckResult,
  format: FormatName,
  target: string,
  settings: ExportSettings,
): Promise<PendingExport> {
  // Ignoring a filter would export data that the user meant to leave out.
  const filterName = (["where", "minSources"] as const).find((name) => settings[name] !== undefined);
  if (filterName && format !== "graph") {
    throw new SynesisError("invalid-argument", (formatOption) => ({
      en: `\`${
        formatOption(filterName)
      }\` filters only a graph. Export \`${format}\` separately, without it.`,
      pt: `\`${
        formatOption(filterName)
      }\` só filtra um grafo. Exporte \`${format}\` à parte, sem essa opção.`,
    }));
  }
  const { default: exportProject } = await FORMATS[format].load();
  return {
    ...await exportProject({ ...settings, project: projects[0], linkage, target }),
    format,
    explicitPath: target,
  };
}

/** `block` must have no diagnostics. With `publish`, a SKOS block also extends its registry. */
export async function buildBlockExport(
  project: Project,
  block: ExportBlock,
  { publish, ...settings }: ExportSettings & { readonly publish: boolean },
): Promise<PendingExport> {
  const [target, registry] = ["OUTPUT", "REGISTRY"].map((property) => {
    const rawPath = getExportProperty(block, property);
    return rawPath && resolveDeclaredPath(project.root, rawPath);
  });
  assertConfined(project, registry ? [target!, registry] : [target!]);
  const job = {
    ...settings,
    project,
    target: target!,
    generatedAt: getExportProperty(block, "GENERATED_AT"),
  };
  const result = await runBlockExporter(block, job, publish);
  assertConfined(project, [...result.files.keys(), ...result.obsoletePaths ?? []]);
  return { ...result, format: block.format!.toLowerCase() };
}

async function runBlockExporter(block: ExportBlock, job: ExportJob, publish: boolean): Promise<Export> {
  if (block.format === "SKOS") return (await import("./skos/export.ts")).exportSkos(job, block, publish);
  if (isMappedAlpaca(block)) return (await import("./alpaca/mapped.ts")).exportMappedAlpaca(job, block);
  return (await FORMATS[block.format!.toLowerCase() as FormatName].load()).default(job);
}

/** The rules validate the declared paths. This validates `paths` again with symbolic links resolved. */
function assertConfined({ root, fileSystem }: Project, paths: readonly string[]): void {
  const realRoot = fileSystem.getRealPath(root);
  for (const path of paths) {
    const reason = validateOutputPath(resolveDestination(fileSystem, path), realRoot);
    if (!reason) continue;
    throw new SynesisError("write-rejected", {
      en: `It may not use ${quoteDisplayPath(path)}, which ${reason.en} once links are followed.`,
      pt: `Ele não pode usar ${quoteDisplayPath(path)}, que, seguidos os links, ${reason.pt}.`,
    });
  }
}
