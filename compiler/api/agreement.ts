/**
 * Loads the projects for `measureAgreement` and `createBlindCopy`.
 *
 * @module
 */

import {
  type BlindCopySelection,
  type BlindCopySummary,
  buildBlindCopy,
  PROJECT_FILE_NAME,
} from "../analysis/agreement/blind_copy.ts";
import type { AgreementInput } from "../analysis/agreement/codings.ts";
import { CODER_FIELD } from "../analysis/agreement/excerpt_text.ts";
import { formatNote } from "../analysis/agreement/messages.ts";
import {
  AGREEMENT_UNITS,
  type AgreementReport,
  buildAgreementReport,
  type ReportOptions,
} from "../analysis/agreement/report.ts";
import { SynesisError } from "../base/errors.ts";
import { type LocalizedText, quoteText } from "../base/i18n.ts";
import {
  basename,
  isInsideDirectory,
  join,
  quoteDisplayPath,
  resolve,
  toDisplayPath,
} from "../base/paths.ts";
import { getDiagnosticCode } from "../rules/diagnostic.ts";
import { createCheckResult } from "../workspace/check_result.ts";
import { assertCountsReliable } from "../workspace/reliability.ts";
import { recoverDirectories, resolveProjects } from "../workspace/settled_targets.ts";
import { Workspace } from "../workspace/workspace.ts";
import { assertOneOf, type OpenOptions } from "./project.ts";

interface LoadOptions extends OpenOptions {
  /** Continues even if data is unread, duplicated or ambiguous. */
  readonly force?: boolean;
}

export type AgreementOptions = LoadOptions & ReportOptions;
export type BlindCopyOptions = LoadOptions & BlindCopySelection;

export interface BlindCopyResult extends BlindCopySummary {
  /** The absolute paths of the files that were written. */
  readonly paths: readonly string[];
}

export async function compareCoders(
  paths: readonly string[],
  options: AgreementOptions,
): Promise<AgreementReport> {
  const { unit = "excerpt", language = "en" } = options;
  assertOneOf("unit", unit, AGREEMENT_UNITS);
  const workspace = createWorkspace(options);
  const inputs: LoadedInput[] = [];
  for (const path of paths.length > 0 ? paths : ["."]) inputs.push(await loadInput(workspace, path, options));
  assertDisjoint(inputs);

  const by = options.by ?? (inputs.length === 1 ? CODER_FIELD : undefined);
  if (options.by === undefined && by !== undefined && !inputs[0].project.template.getField(by)) {
    throw new SynesisError("invalid-argument", (formatOption) => ({
      en: `Name two projects, or give \`${formatOption("by")}\` the field that holds the coder`,
      pt: `Indique dois projetos, ou dê a \`${formatOption("by")}\` o campo que indica o codificador`,
    }));
  }
  const report = buildAgreementReport(inputs, { ...options, by });
  const errorNotes = new Set(inputs.flatMap(({ notes }) => notes.map((note) => note[language])));
  return { ...report, notes: [...errorNotes, ...report.notes] };
}

export async function writeBlindCopy(
  path: string,
  target: string,
  options: BlindCopyOptions,
): Promise<BlindCopyResult> {
  assertInteger("sample", options.sample, 1);
  assertInteger("seed", options.seed, 0);
  const workspace = createWorkspace(options);
  const { fileSystem } = workspace;
  const directory = resolve(target);
  const input = await loadInput(workspace, path, options);
  await recoverDirectories(fileSystem, [directory], options);
  if (fileSystem.getInfo(directory) && fileSystem.listDirectory(directory)?.length !== 0) {
    throw new SynesisError("write-rejected", {
      en: `${
        quoteDisplayPath(directory)
      } exists and is not an empty folder. A blind copy replaces nothing; name a new folder`,
      pt: `${
        quoteDisplayPath(directory)
      } já existe e não é uma pasta vazia. A cópia cega não substitui nada; indique uma pasta nova`,
    });
  }
  const { files: relativeFiles, ...summary } = buildBlindCopy(input, options);
  const files = new Map(relativeFiles.entries().map(([name, text]) => [join(directory, name), text]));
  validateBlindCopy(workspace.fork(), input, directory, files, options);
  const { createFiles } = await import("../vfs/transaction/mod.ts");
  await createFiles(fileSystem, directory, files, options);
  return { ...summary, paths: [...files.keys()] };
}

interface LoadedInput extends AgreementInput {
  readonly notes: readonly LocalizedText[];
}

function createWorkspace({ fileSystem, sourceText }: LoadOptions): Workspace {
  return new Workspace({ fileSystem, sourceTextFields: sourceText });
}

/** A path to an annotation file, or to a directory below the project's, selects only the items there. */
async function loadInput(workspace: Workspace, path: string, options: LoadOptions): Promise<LoadedInput> {
  const [projectPath] = await resolveProjects(workspace, [path], options);
  const snapshot = workspace.getSnapshotWithoutTexts(projectPath);
  const checkResult = createCheckResult([snapshot]);
  if (!options.force) assertCountsReliable(checkResult);

  const { project } = snapshot;
  const { vfs } = workspace;
  const scope = vfs.getRealPath(resolve(path));
  const files = project.annotationFiles.filter(({ file }) => {
    const realPath = vfs.getRealPath(file.path);
    return realPath === scope || isInsideDirectory(scope, realPath);
  });
  const isPart = files.length > 0 && scope !== vfs.getRealPath(project.root);
  const displayPath = toDisplayPath(resolve(path));
  const name = /^[./\\]*$/.test(displayPath) ? basename(resolve(path)) : displayPath;
  const quotedPath = quoteDisplayPath(projectPath);
  const notes = formatNote({
    en: `The result may be wrong, see \`synesis check\`. Errors in ${quotedPath}`,
    pt: `O resultado pode estar errado, veja \`synesis check\`. Erros em ${quotedPath}`,
  }, checkResult.counts.error);
  return { name, project, items: isPart ? files.flatMap(({ items }) => items) : project.items, notes };
}

/** Rejects different paths that select the same items, which would agree with themselves unnoticed. */
function assertDisjoint(inputs: readonly AgreementInput[]): void {
  const owners = new Map<string, AgreementInput>();
  for (const input of inputs) {
    for (const { path } of new Set(input.items.map(({ file }) => file))) {
      const realPath = input.project.fileSystem.getRealPath(path);
      const owner = owners.get(realPath) ?? input;
      owners.set(realPath, owner);
      if (owner.name === input.name) continue;
      const [first, second, file] = [quoteText(owner.name), quoteText(input.name), quoteDisplayPath(path)];
      throw new SynesisError("invalid-argument", {
        en: `${first} and ${second} both hold ${file}, so a coder would be compared with their own items`,
        pt: `${first} e ${second} contêm ${file}, e um codificador seria comparado com os próprios itens`,
      });
    }
  }
}

/** Checks in `fork` that the original project does not include `files`, and that they compile. */
function validateBlindCopy(
  fork: Workspace,
  { project }: AgreementInput,
  directory: string,
  files: ReadonlyMap<string, string>,
  { force }: LoadOptions,
): void {
  for (const [path, text] of files) fork.vfs.open(path, text);
  const name = quoteDisplayPath(directory);
  if (fork.getProject(project.path).files.size > project.files.size) {
    throw new SynesisError("write-rejected", {
      en: `The project would include the files in ${name} as its own. Name a folder outside it`,
      pt: `O projeto incluiria os arquivos de ${name} como seus. Indique uma pasta fora dele`,
    });
  }
  const { diagnostics } = createCheckResult([
    fork.getSnapshotWithoutTexts(join(directory, PROJECT_FILE_NAME)),
  ]);
  const error = diagnostics.find(({ diagnostic }) => diagnostic.rule.severity === "error")?.diagnostic;
  if (!error || force) return;
  const [en, pt] = (["en", "pt"] as const).map((language) =>
    `${getDiagnosticCode(error)} ${error.rule[language](error.args)[0]}`
  );
  throw new SynesisError("invalid-project", (formatOption) => ({
    en: `The copy would inherit an error: ${en}. See \`synesis check\`, or add \`${formatOption("force")}\``,
    pt: `A cópia herdaria um erro: ${pt}. Veja \`synesis check\` ou use \`${formatOption("force")}\``,
  }));
}

function assertInteger(option: string, value: number | undefined, min: number): void {
  if (value === undefined || (Number.isSafeInteger(value) && value >= min)) return;
  throw new SynesisError("invalid-argument", (formatOption) => ({
    en: `\`${formatOption(option)}\` must be a whole number, ${min} or more`,
    pt: `\`${formatOption(option)}\` deve ser um número inteiro, ${min} ou maior`,
  }));
}
