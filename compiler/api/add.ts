/**
 * Adds files of other programs to a project, or starts a project with them.
 *
 *     files ─▶ readInputFile() ─▶ ProjectExtension ─▶ edits ─▶ check ─▶ one transaction
 *
 * @module
 */

import { type OptionFormatter, SynesisError } from "../base/errors.ts";
import { type Language, quoteList, quoteText } from "../base/i18n.ts";
import { basename, getExtension, join, resolve, toDisplayPath } from "../base/paths.ts";
import { printProjectLine, printSection } from "../codegen/printer.ts";
import { validateEncoding } from "../formats/decode.ts";
import { type InputFile, readInputFile } from "../formats/input_files.ts";
import { getInputKind } from "../formats/input_kinds.ts";
import type { AddCounts, AddReport } from "../import/add_report.ts";
import { addTable, type TableOptions } from "../import/add_table.ts";
import { toFileStem, toIdentifier, toSourceKey } from "../import/names.ts";
import { ProjectExtension } from "../import/project_extension.ts";
import type { Project } from "../model/project.ts";
import type { Diagnostic } from "../rules/diagnostic.ts";
import { isProjectFile } from "../syntax/file_kinds.ts";
import { applyEdits, createInsertion, groupEditsByFile, type TextEdit } from "../text/text_edit.ts";
import { TextFile } from "../text/text_file.ts";
import { type FileSystem, resolveDestination } from "../vfs/file_system.ts";
import { createFiles } from "../vfs/transaction/mod.ts";
import { applyChange } from "../workspace/apply_change.ts";
import { findAncestorProjects } from "../workspace/discovery.ts";
import { recoverDirectories, resolveProjects } from "../workspace/settled_targets.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { EditOptions, EditResult, OpenOptions } from "./project.ts";

export interface AddOptions extends EditOptions, TableOptions {
  /** The encoding of the files that are not UTF-8 and have no byte order mark. */
  readonly encoding?: string;
  /** The worksheet, if a workbook has several tables. */
  readonly sheet?: string;
  /** Receives a description of each step as it starts. */
  readonly onProgress?: (message: string) => void;
  /** @internal Formats the names of options in `warnings`. */
  readonly formatOption?: OptionFormatter;
}

export interface AddResult extends EditResult {
  /** The absolute path of the `.synp` file. */
  readonly projectPath: string;
  readonly isNewProject: boolean;
  readonly counts: Readonly<AddCounts>;
}

type ReferenceAdder = (extension: ProjectExtension) => void;

/** `target` is a project file or a directory. It defaults to the project in or above the working directory. */
export async function addToProject(
  workspace: Workspace,
  target: string | undefined,
  paths: readonly string[],
  options: AddOptions & OpenOptions,
): Promise<AddResult> {
  const { language = "en", formatOption = (option) => option, dryRun, onProgress } = options;
  const { fileSystem } = workspace;
  validateOptions(paths, options);
  const existingPath = await findProject(workspace, target, options);
  const inputs = await readInputFiles(fileSystem, paths, options);
  const addReferences = await createReferenceAdder(inputs);
  const computePlan = (project: Project, skeleton?: ReadonlyMap<string, string>) => {
    onProgress?.({ en: "Building the project…", pt: "Montando o projeto…" }[language]);
    const { edits, report } = planAdditions(project, inputs, addReferences, options);
    const texts = new Map(skeleton);
    for (const [file, fileEdits] of groupEditsByFile(edits)) {
      texts.set(file.path, applyEdits(file.text, fileEdits));
    }
    onProgress?.({ en: "Checking…", pt: "Verificando…" }[language]);
    assertNoNewErrors(project, texts, skeleton);
    onProgress?.({ en: "Writing…", pt: "Gravando…" }[language]);
    return { edits, report, texts, projects: [project] };
  };

  let plan;
  if (existingPath) {
    workspace.vfs.refresh();
    plan = await applyChange(workspace, () => computePlan(workspace.getProject(existingPath)), options);
    if (!dryRun) workspace.vfs.refresh();
  } else {
    const directory = resolveDestination(fileSystem, resolve(target ?? "."));
    const skeleton = createSkeleton(fileSystem, directory);
    plan = computePlan(
      createOverlay(fileSystem, skeleton).getProject(skeleton.keys().next().value!),
      skeleton,
    );
    plan.edits = Array.from(plan.texts, ([path, text]) => createInsertion(new TextFile(path, ""), 0, text));
    if (!dryRun) await createFiles(fileSystem, directory, plan.texts, options);
  }
  return {
    projectPath: plan.projects[0].path,
    isNewProject: !existingPath,
    counts: plan.report.counts,
    paths: [...plan.texts.keys()],
    edits: plan.edits,
    moves: [],
    warnings: plan.report.formatNotes(formatOption).map((note) => note[language]),
  };
}

function validateOptions(paths: readonly string[], { as, key, text, encoding }: AddOptions): void {
  if (encoding !== undefined) validateEncoding(encoding);
  const hasTable = paths.some((path) => getInputKind(path) !== "document" || getExtension(path) === ".txt");
  const isModeValid = as === undefined || ["sources", "codebook", "responses"].includes(as);
  if (
    isModeValid && (hasTable || (as ?? key ?? text) === undefined) && (!text || !as || as === "responses")
  ) return;
  throw new SynesisError("invalid-argument", (formatOption) => {
    const [asFlag, keyFlag, textFlag] = ["as", "key", "text"].map((option) =>
      quoteText(formatOption(option))
    );
    const modes = quoteList(["sources", "codebook", "responses"]);
    return {
      en: `${asFlag} (${modes}) and ${keyFlag} apply only to tables, and ${textFlag} only to \`responses\``,
      pt: `${asFlag} (${modes}) e ${keyFlag} só valem para tabelas, e ${textFlag} só para \`responses\``,
    };
  });
}

/** Ignores projects below the directory, which the user may not intend to change. */
async function findProject(
  workspace: Workspace,
  target: string | undefined,
  options: OpenOptions,
): Promise<string | undefined> {
  const { fileSystem, vfs } = workspace;
  const path = resolve(target ?? ".");
  if (isProjectFile(path) || fileSystem.getInfo(path)?.isFile) {
    return (await resolveProjects(workspace, [path], options))[0];
  }
  await recoverDirectories(fileSystem, [path], options);
  const [nearestProjects] = findAncestorProjects(join(path, "any"), vfs);
  const directory = nearestProjects && resolve(nearestProjects[0], "..");
  if (!directory || (target !== undefined && directory !== path)) return undefined;
  return (await resolveProjects(workspace, [directory], options))[0];
}

async function readInputFiles(
  fileSystem: FileSystem,
  paths: readonly string[],
  { as, encoding, sheet, onProgress, language = "en" }: AddOptions & OpenOptions,
): Promise<InputFile[]> {
  const isTable = as !== undefined && !paths.some((path) => getInputKind(path) === "table");
  // Word and Excel keep a lock file beside an open document, which a shell pattern also selects.
  const inputPaths = paths.filter((path) => paths.length === 1 || !basename(path).startsWith("~$"));
  const inputs: InputFile[] = [];
  for (const [index, path] of inputPaths.entries()) {
    onProgress?.(
      `${{ en: "Reading", pt: "Lendo" }[language]} ${index + 1}/${inputPaths.length}: ${basename(path)}`,
    );
    inputs.push(await readInputFile(fileSystem, resolve(path), { encoding, sheet, isTable }));
  }
  return inputs;
}

async function createReferenceAdder(inputs: readonly InputFile[]): Promise<ReferenceAdder | undefined> {
  const entries = inputs.flatMap((input) => input.kind === "references" ? input.entries : []);
  if (entries.length === 0) return undefined;
  const { planReferences } = await import("../formats/references/mod.ts");
  return (extension) => {
    const { text, addedKeys, duplicates, changedKeys } = planReferences(extension.project, entries);
    extension.addReferences(text, addedKeys);
    for (const { title, key } of duplicates) {
      extension.report.addOmission("duplicateReference", `@${key} ${quoteText(title)}`);
    }
    for (const { originalKey, key } of changedKeys) {
      extension.report.addOmission("changedKey", `${quoteText(originalKey)} → @${key}`);
    }
  };
}

function planAdditions(
  project: Project,
  inputs: readonly InputFile[],
  addReferences: ReferenceAdder | undefined,
  options: AddOptions & { language?: Language },
): { edits: TextEdit[]; report: AddReport } {
  // A block that was not read would be added a second time.
  const hasSyntaxError = project.dataFiles.values().some(({ tree }) =>
    tree.nodes.some(({ errors }) => errors.length > 0)
  );
  if (!project.isUsable || project.readErrors.length > 0 || hasSyntaxError) {
    const name = quoteText(toDisplayPath(project.path));
    throw new SynesisError("invalid-project", {
      en: `${name} has a syntax error or an unreadable file. Correct what \`synesis check\` reports first`,
      pt:
        `${name} tem um erro de sintaxe ou um arquivo ilegível. Corrija antes o que \`synesis check\` aponta`,
    });
  }
  const extension = new ProjectExtension(project, options.language ?? "en");
  if (project.template.fields.size === 0) {
    for (const purpose of ["quote", "code", "memo", "description"] as const) {
      extension.template.ensureField(purpose);
    }
  }
  addReferences?.(extension);
  for (const input of inputs) {
    if (input.kind !== "document") continue;
    extension.addDocument(input.fileName, input.text);
    for (const { en, pt } of input.omissions) {
      extension.report.addNote({ en: `Left out: ${en}`, pt: `Deixado de fora: ${pt}` }, input.fileName);
    }
  }
  for (const input of inputs) if (input.kind === "table") addTable(extension, input.table, options);
  return { edits: extension.toEdits(), report: extension.report };
}

/** Returns the project file and the template of an empty project, by path. */
function createSkeleton(fileSystem: FileSystem, directory: string): Map<string, string> {
  const name = toIdentifier(toSourceKey(basename(directory)).replace(/^(?=end|bundle)/i, "study_"), "study");
  let templateName = "template.synt";
  for (let suffix = 2; fileSystem.getLinkInfo(join(directory, templateName)); suffix++) {
    templateName = `template_${suffix}.synt`;
  }
  return new Map([
    [
      join(directory, `${toFileStem(name, "study")}.synp`),
      `${printSection("PROJECT", [printProjectLine("TEMPLATE", templateName)], name).join("\n")}\n`,
    ],
    [join(directory, templateName), `TEMPLATE ${name}\n`],
  ]);
}

/** Returns a workspace in which `texts` replace the files at their paths. */
function createOverlay(fileSystem: FileSystem, texts: ReadonlyMap<string, string> = new Map()): Workspace {
  const workspace = new Workspace({ fileSystem });
  for (const [path, text] of texts) workspace.vfs.open(path, text);
  return workspace;
}

/** Throws if `project` has more errors of some rule with `texts` than with `previousTexts`. */
function assertNoNewErrors(
  { fileSystem, path }: Project,
  texts: ReadonlyMap<string, string>,
  previousTexts?: ReadonlyMap<string, string>,
): void {
  if (texts.size === 0) return;
  const findErrors = (overlayTexts?: ReadonlyMap<string, string>): Map<unknown, Diagnostic[]> => {
    const { diagnostics } = createOverlay(fileSystem, overlayTexts).getSnapshot(path);
    const errors = diagnostics.values().flatMap((list) => list).filter(({ rule }) =>
      rule.severity === "error"
    );
    return Map.groupBy(errors, ({ rule }) => rule);
  };
  const errors = findErrors(texts);
  const previousErrors = errors.size > 0 ? findErrors(previousTexts) : errors;
  for (const [key, diagnostics] of errors) {
    if (diagnostics.length <= (previousErrors.get(key)?.length ?? 0)) continue;
    const { rule, args } = diagnostics.at(-1)!;
    throw new SynesisError("invalid-file", {
      en: `Nothing was added, because the project would gain an error: ${rule.en(args)[0]}`,
      pt: `Nada foi acrescentado, porque o projeto ganharia um erro: ${rule.pt(args)[0]}`,
    });
  }
}
