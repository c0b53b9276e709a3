/**
 * `openProject` and the object that it returns. Each operation loads its modules on first use, so that opening a
 * project costs no more than checking it.
 *
 * @module
 */

import type { AgreementReport } from "../analysis/agreement/report.ts";
import type { ComputedTable } from "../analysis/computed_table.ts";
import type { CoverageData, UncodedData } from "../analysis/coverage.ts";
import type { MatrixData } from "../analysis/matrix.ts";
import type { SaturationData } from "../analysis/saturation.ts";
import type { SearchResult } from "../analysis/search.ts";
import type { ShownFields } from "../analysis/shown_fields.ts";
import type { SourceTableData } from "../analysis/source_table.ts";
import type { ContextData } from "../analysis/source_texts.ts";
import type { TableKind } from "../analysis/table.ts";
import type { TableData } from "../analysis/table_data.ts";
import { type AnyTableKind, TABLE_KINDS } from "../analysis/table_kinds.ts";
import { SynesisError } from "../base/errors.ts";
import { type Language, type LocalizedText, quoteList, quoteText } from "../base/i18n.ts";
import { memoize } from "../base/memo.ts";
import { resolve } from "../base/paths.ts";
import type { DiffData, DiffOptions } from "../diff/mod.ts";
import type { ExportChecks, ExportSettings } from "../formats/build_exports.ts";
import type { FormatName } from "../formats/registry.ts";
import type { PendingExport } from "../formats/write_exports.ts";
import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import type { RecodeChange } from "../refactor/recode.ts";
import type { Recoding } from "../refactor/recode_plan.ts";
import type { RenameSelector } from "../refactor/select_name.ts";
import { groupEditsByFile, type PathMove, type SourceChange, type TextEdit } from "../text/text_edit.ts";
import type { FileSystem } from "../vfs/file_system.ts";
import type { TransactionOptions } from "../vfs/transaction/run.ts";
import { applyChange } from "../workspace/apply_change.ts";
import { type CheckResult, createCheckResult } from "../workspace/check_result.ts";
import { findRelatedProjects, getSharedFileWarning } from "../workspace/related_projects.ts";
import { assertCountsReliable } from "../workspace/reliability.ts";
import { resolveProjects } from "../workspace/settled_targets.ts";
import { type Snapshot, Workspace } from "../workspace/workspace.ts";
import type { AddOptions, AddResult } from "./add.ts";
import type { AgreementOptions, BlindCopyOptions, BlindCopyResult } from "./agreement.ts";
import {
  type ConceptData,
  type DiagnosticData,
  type ItemData,
  type SourceData,
  toConceptData,
  toDiagnosticData,
  toItemData,
  toSourceData,
} from "./data.ts";
import type {
  AnyTableOptions,
  CoverageOptions,
  MatrixOptions,
  QueryOptions,
  SaturationOptions,
  TableOptions,
} from "./table_options.ts";

export interface OpenOptions extends TransactionOptions {
  /** The language of diagnostics, notes and reports. The default is `en`. */
  readonly language?: Language;
  /** The default is the disk. */
  readonly fileSystem?: FileSystem;
  /** The fields that hold the text of a source without a transcript. Replaces `source_text` of `METADATA`. */
  readonly sourceText?: readonly string[];
}

export interface ContextOptions extends QueryOptions {
  /** The number of sentences of the source text to include on each side. */
  readonly context?: number;
}

export interface ItemQueryOptions extends ContextOptions {
  /** The fields to return in `shown`, each with its bundle's partners. */
  readonly show?: readonly string[];
}

export type ExportOptions = ExportChecks & Omit<ExportSettings, "language" | "formatOption">;

export interface ExportResult {
  /** The absolute paths of the files that were written. */
  readonly paths: readonly string[];
  /** Notes on the data that the export disclosed or omitted. */
  readonly notes: readonly string[];
}

export interface EditOptions {
  /** Returns the change, and writes nothing. */
  readonly dryRun?: boolean;
}

export interface EditResult {
  /** The absolute paths of the edited files. */
  readonly paths: readonly string[];
  /** Each replaces `file.text.slice(start, end)` with `text`. */
  readonly edits: readonly TextEdit[];
  /** The files that moved, such as the transcript of a renamed source. */
  readonly moves: readonly PathMove[];
  readonly warnings: readonly string[];
}

export type RecodeOptions = Recoding & QueryOptions & EditOptions;

export type RecodeResult = EditResult & Pick<RecodeChange, "counts">;

/**
 * Reads a project.
 *
 * @param path A project's directory, its `.synp` file, or any file that it includes.
 * @param options The language of messages, and the file system.
 * @returns The project. An error in its files is one of its `diagnostics`, and not an exception.
 *
 * @example
 * ```ts
 * import { openProject } from "@synesis/synesis";
 *
 * const project = await openProject("gardens.synp");
 * console.log(project.name, project.items.length, project.diagnostics.length); // gardens 30 0
 * ```
 */
export async function openProject(path = ".", options: OpenOptions = {}): Promise<SynesisProject> {
  const workspace = new Workspace({ fileSystem: options.fileSystem, sourceTextFields: options.sourceText });
  const [projectPath] = await resolveProjects(workspace, [path], options);
  return new SynesisProject(workspace, projectPath, options);
}

/**
 * Adds files to a project, or starts one with them, as `synesis add` does.
 *
 * @param paths Transcripts, tables and bibliographies.
 * @param options `project` is a `.synp` file or a directory. The default is the project in or above the working
 * directory. If there is none, a new one is created.
 *
 * @example
 * ```ts
 * import { addFiles } from "@synesis/synesis";
 *
 * await Deno.writeTextFile("survey.csv", "id,Why?\nr1,For the quiet\n");
 * const { counts } = await addFiles(["survey.csv"], { project: "pilot", as: "responses", text: ["Why?"] });
 * console.log(counts.sources, counts.items); // 1 1
 * ```
 */
export async function addFiles(
  paths: readonly string[],
  options: AddOptions & OpenOptions & { readonly project?: string } = {},
): Promise<AddResult> {
  const { addToProject } = await import("./add.ts");
  return await addToProject(
    new Workspace({ fileSystem: options.fileSystem }),
    options.project,
    paths,
    options,
  );
}

/**
 * Compares coders, as `synesis agreement` does.
 *
 * @param paths One project or annotation file for each coder, or one project whose field `options.by` names them.
 * @returns What `synesis agreement --format json` prints.
 *
 * @example
 * ```ts
 * import { createBlindCopy, measureAgreement } from "@synesis/synesis";
 *
 * await createBlindCopy(".", "second", { sample: 10 });
 * const text = await Deno.readTextFile("second/annotations.syn");
 * await Deno.writeTextFile("second/annotations.syn", text.replaceAll("END ITEM", "    code: Trust\nEND ITEM"));
 * const { unit, count } = await measureAgreement([".", "second"]);
 * console.log(unit, count.units); // excerpt 10
 * ```
 */
export async function measureAgreement(
  paths: readonly string[],
  options: AgreementOptions = {},
): Promise<AgreementReport> {
  return await (await import("./agreement.ts")).compareCoders(paths, options);
}

/**
 * Writes the excerpts and the codebook of the project at `path` without its coding, as
 * `synesis agreement --blind-copy` does.
 *
 * @param directory A new or empty directory.
 *
 * @example
 * ```ts
 * import { createBlindCopy } from "@synesis/synesis";
 *
 * const { counts, itemFields } = await createBlindCopy(".", "second", { sample: 10, seed: 7 });
 * console.log(counts.excerpts, itemFields.join()); // 10 quote
 * ```
 */
export async function createBlindCopy(
  path: string,
  directory: string,
  options: BlindCopyOptions = {},
): Promise<BlindCopyResult> {
  return await (await import("./agreement.ts")).writeBlindCopy(path, directory, options);
}

/**
 * Compares two projects, directories or files by meaning, as `synesis diff` does.
 *
 * @returns What `synesis diff --format json` prints.
 *
 * @example
 * ```ts
 * import { diffProjects } from "@synesis/synesis";
 *
 * await Deno.writeTextFile("empty.syn", "");
 * const { excerpts } = await diffProjects("empty.syn", "interviews/rooftop.syn");
 * console.log(excerpts.added[0].file, excerpts.removed.length); // rooftop.syn 0
 * ```
 */
export async function diffProjects(
  oldPath: string,
  newPath: string,
  options: DiffOptions & OpenOptions = {},
): Promise<DiffData> {
  const { computeDiff } = await import("../diff/mod.ts");
  return await computeDiff(new Workspace({ fileSystem: options.fileSystem }), [
    oldPath,
    newPath,
  ], options);
}

const getDiagnostics = memoize((checkResult: CheckResult, language: Language) =>
  checkResult.diagnostics.map((diagnostic) => toDiagnosticData(diagnostic, language))
);
const getSources = memoize((project: Project) =>
  Array.from(project.sources.values(), (source) => toSourceData(project, source))
);
const getItems = memoize((project: Project) => project.items.map((item) => toItemData(project, item)));
const getConcepts = memoize((project: Project) =>
  Array.from(project.codebook.concepts.values(), (concept) => toConceptData(project, concept))
);
const getCheckResult = memoize((snapshot: Snapshot) => createCheckResult([snapshot]));

/** A project as it was when it was opened, reloaded or last edited through this object. */
export class SynesisProject {
  readonly #workspace: Workspace;
  readonly #options: OpenOptions;
  readonly #language: Language;

  /** @internal Use `openProject`. */
  constructor(
    workspace: Workspace,
    /** The absolute path of the `.synp` file. */ readonly path: string,
    options: OpenOptions,
  ) {
    this.#workspace = workspace;
    this.#options = options;
    this.#language = options.language ?? "en";
    // Reads the files now, so that later changes on disk take effect only with `reload`.
    workspace.getProject(path);
  }

  /** The name on the `PROJECT` line. */
  get name(): string {
    return this.model.manifest?.name ?? "";
  }

  /** By file and position. */
  get diagnostics(): readonly DiagnosticData[] {
    return getDiagnostics(this.checkResult, this.#language);
  }

  /** In load order. */
  get sources(): readonly SourceData[] {
    return getSources(this.model);
  }

  /** In load order. */
  get items(): readonly ItemData[] {
    return getItems(this.model);
  }

  /** In load order. */
  get concepts(): readonly ConceptData[] {
    return getConcepts(this.model);
  }

  /**
   * Reads the files that have changed.
   *
   * @returns Whether anything changed.
   *
   * @example
   * ```ts
   * import { openProject } from "@synesis/synesis";
   *
   * const project = await openProject();
   * await Deno.writeTextFile("interviews/new.syn", "SOURCE @nobody\nEND SOURCE\n");
   * console.log(await project.reload(), project.diagnostics.length > 0); // true true
   * ```
   */
  async reload(): Promise<boolean> {
    await resolveProjects(this.#workspace, [this.path], this.#options);
    return !this.#workspace.areUpToDate([this.model]);
  }

  /**
   * Retrieves excerpts, as `synesis query` does.
   *
   * @param expression Codes, `@source`, comparisons, phrases and chain patterns, joined by `and`, `or` and `not`.
   * @returns The matching items, in load order.
   *
   * @example
   * ```ts
   * import { openProject } from "@synesis/synesis";
   *
   * const project = await openProject();
   * const [first] = await project.query("Trust and garden = Rooftop");
   * console.log(first.file, first.codes.includes("Trust")); // interviews/rooftop.syn true
   * const [{ context }] = await project.query('"strawberry"', { context: 1 });
   * console.log(context[0].line, context[0].after.trim()); // 15 Except to the pigeons.
   * ```
   */
  async query(expression: string, options: ItemQueryOptions = {}): Promise<ItemData[]> {
    const { model } = this;
    const items = await this.findItems(expression, options);
    const contexts = await this.findContexts(items, options);
    const shownFields = await this.resolveShownFields(options);
    return items.map((item, index) => ({
      ...toItemData(model, item),
      ...contexts && { context: contexts[index] },
      ...shownFields && { shown: shownFields.getValues(item) },
    }));
  }

  /**
   * Finds a word or a phrase in the source texts, coded or not, as `synesis search` does.
   *
   * @param options The default `context` is 1.
   *
   * @example
   * ```ts
   * import { openProject } from "@synesis/synesis";
   *
   * const project = await openProject();
   * const [{ file, line, codes }] = (await project.search("asparagus")).hits;
   * console.log(file, line, codes.join()); // transcripts/gardener01.txt 19 Commitment
   * ```
   */
  async search(words: string, { context = 1, force }: ContextOptions = {}): Promise<SearchResult> {
    const { loadSourceTexts, searchSourceTexts } = await import("../analysis/evidence.ts");
    const { withExpression } = await import("../analysis/mod.ts");
    assertSentenceCount(context);
    if (!force) assertCountsReliable(this.checkResultWithoutTexts);
    const { model } = this;
    return withExpression(
      words,
      () => searchSourceTexts(model, loadSourceTexts(model, force), words, context),
    );
  }

  /**
   * Counts excerpts and sources, as `synesis table` does.
   *
   * @param kind `codes`, `cooccurrence`, `relations`, `sources`, `matrix`, `saturation` or `coverage`.
   * @returns What `synesis table --format json` prints.
   *
   * @example
   * ```ts
   * import { openProject } from "@synesis/synesis";
   *
   * const project = await openProject();
   * const { groups } = await project.table("codes", { by: "garden" });
   * console.log(groups.map(({ value }) => value).join()); // Riverside,Rooftop,Schoolyard
   * const { rows } = await project.table("coverage");
   * console.log(rows[0].source, rows[0].items); // gardener01 6
   * const { passages } = await project.table("coverage", { uncoded: true });
   * console.log(passages[0].text); // How long have you had your plot?
   * ```
   */
  table(kind: TableKind, options?: TableOptions): Promise<TableData>;
  /** Returns the passages that no item quotes. */
  table(kind: "coverage", options: CoverageOptions & { uncoded: true }): Promise<UncodedData>;
  /** Returns the coded share of each source's text. */
  table(kind: "coverage", options?: CoverageOptions & { uncoded?: false }): Promise<CoverageData>;
  /** Returns the number of sources, excerpts and codes of each source or group. */
  table(kind: "sources", options?: TableOptions): Promise<SourceTableData>;
  /** Returns sources or groups by codes. */
  table(kind: "matrix", options?: MatrixOptions): Promise<MatrixData>;
  /** Returns the new and the cumulative codes of each source. */
  table(kind: "saturation", options?: SaturationOptions): Promise<SaturationData>;
  async table(kind: AnyTableKind, options: AnyTableOptions = {}): Promise<unknown> {
    const table = await this.computeTable(kind, options);
    const { toTableData } = await import("../analysis/table_data.ts");
    return table.kind === "frequencies" ? toTableData(table.data) : table.data;
  }

  /**
   * Writes a table as an Excel workbook, as `synesis table --xls` does.
   *
   * @param target The file to write. Its extension becomes `.xlsx`.
   *
   * @example
   * ```ts
   * import { openProject } from "@synesis/synesis";
   *
   * const project = await openProject();
   * const { paths } = await project.exportTable("matrix", "matrix.xlsx", { cell: "quote" });
   * console.log(paths.length); // 1
   * ```
   */
  async exportTable(
    kind: AnyTableKind,
    target: string,
    options: AnyTableOptions = {},
  ): Promise<ExportResult> {
    return await this.writeTable(await this.computeTable(kind, options), target);
  }

  /**
   * Writes the project in another format, as `synesis export` does.
   *
   * @param format `json`, `csv`, `xls`, `alpaca`, `okf`, `html`, `graph`, `qdpx` or `qdc`.
   * @param target The file or directory to write.
   *
   * @example
   * ```ts
   * import { openProject } from "@synesis/synesis";
   *
   * const project = await openProject();
   * const { paths } = await project.export("csv", "tables", { bom: true });
   * console.log(paths.length); // 4
   * ```
   */
  async export(format: FormatName, target: string, options: ExportOptions = {}): Promise<ExportResult> {
    const { buildExport, FORMATS, validateExportable } = await import(
      "../formats/mod.ts"
    );
    assertOneOf("format", format, Object.keys(FORMATS));
    const { checkResult } = this;
    const error = validateExportable(checkResult, options);
    if (error) throw error;
    const pending = await buildExport(checkResult, format, resolve(target), {
      ...options,
      language: this.#language,
    });
    return await this.#writeExport(pending);
  }

  /**
   * Adds transcripts, tables and bibliographies, as `synesis add` does.
   *
   * @returns The change, and `counts` of what is new. `warnings` lists what was left out.
   *
   * @example
   * ```ts
   * import { openProject } from "@synesis/synesis";
   *
   * const project = await openProject();
   * await Deno.writeTextFile("codes.csv", "Code,Definition\nSeed swap,Giving and taking seeds\n");
   * await project.add(["codes.csv"], { as: "codebook" });
   * console.log(project.concepts.some(({ name }) => name === "Seed_swap")); // true
   * ```
   */
  async add(paths: readonly string[], options: AddOptions = {}): Promise<AddResult> {
    const { addToProject } = await import("./add.ts");
    return await addToProject(this.#workspace, this.path, paths, { ...this.#options, ...options });
  }

  /**
   * Formats the files in the project's directory, as `synesis fmt` does.
   *
   * @example
   * ```ts
   * import { openProject } from "@synesis/synesis";
   *
   * const project = await openProject();
   * const { paths } = await project.format({ dryRun: true });
   * console.log(paths.length); // 0
   * ```
   */
  async format(options: EditOptions = {}): Promise<EditResult> {
    const { planFormatting } = await import("../formatter/mod.ts");
    const computePlan = () => planFormatting([this.model], []);
    return this.#finishEdit(
      await applyChange(this.#workspace, computePlan, { ...this.#options, ...options }),
      options,
    );
  }

  /**
   * Renames a code, source key, field, relation, label or topic, here and in the projects that share the file, as
   * `synesis rename` does.
   *
   * @param options `kind` and `field` choose among several symbols named `oldName`.
   *
   * @example
   * ```ts
   * import { openProject } from "@synesis/synesis";
   *
   * const project = await openProject();
   * await project.rename("Harvest", "Produce");
   * console.log(project.concepts.some(({ name }) => name === "Produce")); // true
   * ```
   */
  async rename(
    oldName: string,
    newName: string,
    options: EditOptions & RenameSelector = {},
  ): Promise<EditResult> {
    const { renameSymbol, selectName } = await import("../refactor/mod.ts");
    return await this.#refactor(
      (projects) => renameSymbol(projects, selectName(projects[0], oldName, options), newName),
      options,
    );
  }

  /**
   * Merges `codes` into `target`, as `synesis merge` does.
   *
   * @param target The code that remains. For two codes or more, it may be a new name.
   *
   * @example
   * ```ts
   * import { openProject } from "@synesis/synesis";
   *
   * const project = await openProject();
   * const { paths } = await project.merge(["Knowledge_Sharing"], "Mutual_Aid", { dryRun: true });
   * console.log(paths.length); // 4
   * ```
   */
  async merge(codes: readonly string[], target: string, options: EditOptions = {}): Promise<EditResult> {
    const { mergeCodes } = await import("../refactor/mod.ts");
    return await this.#refactor((projects) => ({ edits: mergeCodes(projects, codes, target) }), options);
  }

  /**
   * Makes `parent` the only parent of each of `codes`, as `synesis move` does.
   *
   * @example
   * ```ts
   * import { openProject } from "@synesis/synesis";
   *
   * const project = await openProject();
   * await project.move(["Conflict"], "Barriers");
   * console.log(project.concepts.find(({ name }) => name === "Conflict").parents[0]); // Barriers
   * ```
   */
  async move(codes: readonly string[], parent: string, options: EditOptions = {}): Promise<EditResult> {
    const { assertNoAddedErrors, moveConcepts } = await import("../refactor/recoding.ts");
    return await this.#refactor((projects) => {
      const edits = moveConcepts(projects[0], codes, parent);
      assertNoAddedErrors(this.#workspace, projects, edits);
      return { edits };
    }, options);
  }

  /**
   * Adds codes, removes codes and sets fields in the items that match `where`, as `synesis recode` does.
   *
   * @example
   * ```ts
   * import { openProject } from "@synesis/synesis";
   *
   * const project = await openProject();
   * const { counts } = await project.recode("Trust and garden = Rooftop", { add: ["Belonging"], set: { intensity: 4 } });
   * console.log(counts.matched, counts.changed); // 2 2
   * ```
   */
  async recode(where: string, options: RecodeOptions): Promise<RecodeResult> {
    const { assertNoAddedErrors, recodeItems } = await import("../refactor/recoding.ts");
    let change!: RecodeChange;
    const result = await this.#refactor((projects) => {
      if (!options.force) assertCountsReliable(this.checkResultWithoutTexts);
      change = recodeItems(projects[0], where, options);
      assertNoAddedErrors(this.#workspace, projects, change.edits);
      return { edits: change.edits };
    }, options);
    const warnings = [...change.warnings.map((warning) => warning[this.#language]), ...result.warnings];
    return { ...result, warnings, counts: change.counts };
  }

  /** @internal The resolved project, which the command line renders without copying it. */
  get model(): Project {
    return this.#workspace.getProject(this.path);
  }

  /** @internal */
  get checkResult(): CheckResult {
    return getCheckResult(this.#workspace.getSnapshot(this.path));
  }

  /** @internal The diagnostics that do not depend on source texts. */
  get checkResultWithoutTexts(): CheckResult {
    return getCheckResult(this.#workspace.getSnapshotWithoutTexts(this.path));
  }

  /** @internal The contexts of each of `items`. Returns undefined without the `context` option. */
  async findContexts(
    items: readonly Block[],
    { context, force }: ContextOptions,
  ): Promise<ContextData[][] | undefined> {
    if (context === undefined) return undefined;
    const { getItemContexts, loadSourceTexts } = await import("../analysis/evidence.ts");
    assertSentenceCount(context);
    loadSourceTexts(this.model, force);
    return items.map((item) => getItemContexts(this.model, item, context));
  }

  /** @internal `query`, before the conversion to plain data. */
  async findItems(expression: string, { force }: QueryOptions): Promise<Block[]> {
    const { queryItems, withExpression } = await import("../analysis/mod.ts");
    if (!force) assertCountsReliable(this.checkResultWithoutTexts);
    return withExpression(expression, () => queryItems(this.model, expression));
  }

  /** @internal Returns undefined without the `show` option. */
  async resolveShownFields({ show }: ItemQueryOptions): Promise<ShownFields | undefined> {
    if (show === undefined) return undefined;
    const { resolveShownFields, withExpression } = await import("../analysis/mod.ts");
    const { parseList } = await import("../syntax/query.ts");
    return withExpression([show].flat().join(), (text) => resolveShownFields(this.model, parseList(text)));
  }

  /** @internal `table`, before the conversion to plain data. */
  async computeTable(kind: AnyTableKind, options: AnyTableOptions): Promise<ComputedTable> {
    const { computeTable } = await import("./tables.ts");
    assertOneOf("kind", kind, TABLE_KINDS);
    if (!options.force) assertCountsReliable(this.checkResultWithoutTexts);
    return await computeTable(this.model, kind, options);
  }

  /** @internal `exportTable`, for a table that is already computed. */
  async writeTable(table: ComputedTable, target: string): Promise<ExportResult> {
    const { buildTableExport } = await import("../formats/xlsx/table_export.ts");
    return await this.#writeExport(await buildTableExport(table, resolve(target)));
  }

  async #writeExport(pending: PendingExport): Promise<ExportResult> {
    const { getWrittenPaths, writeExports } = await import("../formats/write_exports.ts");
    const notes = await writeExports(this.#workspace.fileSystem, [pending], [this.model], this.#options);
    return { paths: getWrittenPaths(pending), notes: notes.map((note) => note[this.#language]) };
  }

  async #refactor(
    computeChange: (projects: readonly Project[]) => SourceChange,
    options: EditOptions,
  ): Promise<EditResult> {
    const plan = await applyChange(this.#workspace, () => {
      const related = findRelatedProjects(this.#workspace, this.path);
      return { ...related, ...computeChange(related.projects) };
    }, { ...this.#options, ...options });
    return this.#finishEdit(plan, options, getSharedFileWarning(plan, plan.edits));
  }

  #finishEdit(
    { edits, moves = [] }: SourceChange,
    { dryRun }: EditOptions,
    warning?: LocalizedText,
  ): EditResult {
    const paths = Array.from(groupEditsByFile(edits).keys(), ({ path }) => path);
    for (const path of dryRun ? [] : paths) this.#workspace.vfs.evictFile(path);
    return { paths, edits, moves, warnings: warning ? [warning[this.#language]] : [] };
  }
}

function assertSentenceCount(context: number): void {
  if (Number.isInteger(context) && context >= 0) return;
  throw new SynesisError("invalid-argument", (formatOption) => ({
    en: `\`${formatOption("context")}\` takes a whole number of sentences, 0 or more`,
    pt: `\`${formatOption("context")}\` recebe um número inteiro de frases, 0 ou mais`,
  }));
}

/** Scripts are often not type-checked. */
export function assertOneOf(parameter: string, value: string, choices: readonly string[]): void {
  if (choices.includes(value)) return;
  throw new SynesisError("invalid-argument", {
    en: `\`${parameter}\` must be one of ${quoteList(choices)}, not ${quoteText(String(value))}`,
    pt: `\`${parameter}\` deve ser um de ${quoteList(choices)}, e não ${quoteText(String(value))}`,
  });
}
