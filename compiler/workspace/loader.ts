/**
 * Builds successive versions of a `Project`, reusing the results for unchanged files.
 *
 * @module
 */

import { copyEntries, hasSameElements } from "../base/collections.ts";
import { MAX_PROJECT_BLOCKS } from "../base/limits.ts";
import { memoize } from "../base/memo.ts";
import { dirname, getExtension } from "../base/paths.ts";
import { runToCompletion, type Task } from "../base/task.ts";
import { type BibFile, Bibliography } from "../model/bibliography.ts";
import { Codebook } from "../model/codebook.ts";
import { DataFile } from "../model/data_file.ts";
import { parseRecord } from "../model/dataset.ts";
import { type Include, Manifest } from "../model/manifest.ts";
import { Project, type ProjectOptions } from "../model/project.ts";
import { getRecordKeyPath, type RecordFile, Records } from "../model/records.ts";
import type { ResolvedIncludes } from "../model/resolved_includes.ts";
import { Template } from "../model/template.ts";
import { parseBibtex } from "../syntax/bibtex/parse.ts";
import { parseBlocks } from "../syntax/block_tree.ts";
import { hasConflicts } from "../syntax/conflicts.ts";
import {
  getFileKind,
  inferFileKind,
  isExternalFormat,
  isPlainTextFile,
  isProjectFile,
} from "../syntax/file_kinds.ts";
import { TextFile } from "../text/text_file.ts";
import type { Vfs } from "../vfs/vfs.ts";
import { resolveIncludes } from "./includes.ts";
import { ProjectReader, readProjectInput } from "./reader.ts";
import { createTranscripts, NO_TRANSCRIPTS } from "./transcripts.ts";

const getManifest = memoize((file: TextFile) => new Manifest(file));
export const getTemplate = memoize((file: TextFile) => new Template(file));
const getBibFile = memoize((file: TextFile): BibFile => ({ file, tree: parseBibtex(file.text) }));
const getRecordFile = memoize((file: TextFile, include: Include): RecordFile => (
  { file, include, parsed: parseRecord(file.text) }
));
const getResolvedIncludes = memoize((manifest: Manifest, vfs: Vfs, _layoutRevision: number) =>
  resolveIncludes(manifest, vfs)
);

const EMPTY_FILE = new TextFile("", "");
const EMPTY_INCLUDES: ResolvedIncludes = { includes: [], unincludedFiles: [], siblingTemplates: [] };

/** Parses the project file at `path` and resolves its includes, without reading the included files. */
export function readManifestIncludes(
  path: string,
  vfs: Vfs,
): { manifest: Manifest | undefined; resolvedIncludes: ResolvedIncludes } {
  const file = isProjectFile(path) ? readProjectInput(path, vfs) : undefined;
  if (!(file instanceof TextFile)) return { manifest: undefined, resolvedIncludes: EMPTY_INCLUDES };
  const manifest = getManifest(file);
  return { manifest, resolvedIncludes: getResolvedIncludes(manifest, vfs, vfs.layoutRevision) };
}

/** Past this many blocks, resolving an item again costs less than the garbage collection of all resolved items. */
const MAX_RETAINED_BLOCK_COUNT = 20_000;

export class ProjectLoader {
  /** Updated file by file, so that a cancelled load keeps its completed work. */
  readonly #dataFiles = new Map<string, DataFile>();
  #previousProject?: Project;

  /** `path` is a project file, or a standalone file. */
  constructor(
    private readonly path: string,
    private readonly vfs: Vfs,
    private readonly retainsItems: boolean,
    private readonly options: ProjectOptions,
  ) {}

  /** Returns a loader for `vfs` that starts from this one's results. */
  fork(vfs: Vfs): ProjectLoader {
    const fork = new ProjectLoader(this.path, vfs, this.retainsItems, this.options);
    copyEntries(this.#dataFiles, fork.#dataFiles);
    fork.#previousProject = this.#previousProject;
    return fork;
  }

  *load(): Task<Project> {
    const { path } = this;
    const { manifest, resolvedIncludes } = readManifestIncludes(path, this.vfs);
    const reader = new ProjectReader(this.vfs, resolvedIncludes.includes);
    const targetFile = reader.read(path);
    const kind = targetFile && (getExtension(path) ? getFileKind(path) : inferFileKind(targetFile.text));

    const [templateFile] = reader.readAll(kind === "TEMPLATE" ? [path] : reader.getIncludedPaths("TEMPLATE"));
    const template = getTemplate(templateFile ?? EMPTY_FILE);
    const isBlockFile = targetFile && kind !== "PROJECT" && kind !== "TEMPLATE" &&
      !isExternalFormat(path) && !isPlainTextFile(path);
    const standalonePaths = isBlockFile ? [path] : [];
    const annotations = new Set(reader.getIncludedPaths("ANNOTATIONS").concat(standalonePaths));
    const ontologies = new Set(reader.getIncludedPaths("ONTOLOGY").concat(standalonePaths));
    const dataFiles = yield* this.#readDataFiles(reader, annotations, ontologies, template);
    for (const path of this.#dataFiles.keys()) if (!dataFiles.has(path)) this.#dataFiles.delete(path);
    const getDataFiles = (paths: Set<string>) => [...paths].flatMap((path) => dataFiles.get(path) ?? []);

    for (const resolvedInclude of resolvedIncludes.includes) {
      const { include: { kind }, isEmpty } = resolvedInclude;
      const isUnused = kind === "DATASET" && getRecordKeyPath(template) === undefined;
      if (isUnused || (isEmpty && (kind === "DATASET" || kind === "BIBLIOGRAPHY"))) {
        reader.sampleFormats(resolvedInclude, dirname(path));
      }
    }

    return this.#previousProject = new Project({
      path,
      root: dirname(path),
      fileSystem: this.vfs.fileSystem,
      manifest: manifest ?? (kind === "PROJECT" ? getManifest(targetFile!) : undefined),
      resolvedIncludes,
      template,
      annotationFiles: getDataFiles(annotations),
      codebook: this.#buildCodebook(getDataFiles(ontologies), reader.isFullyRead("ONTOLOGY")),
      bibliography: this.#buildBibliography(reader),
      records: this.#buildRecords(reader, template),
      transcripts: manifest ? createTranscripts(dirname(path), this.vfs) : NO_TRANSCRIPTS,
      options: this.options,
      readErrors: [...reader.readErrors],
      unsupportedFiles: reader.unsupportedFiles,
    });
  }

  /** Returns the project with only its template and the file at `filePath`. A later `load` reuses the parsed file. */
  loadPreview(filePath: string): Project | undefined {
    const { path, vfs } = this;
    const { manifest, resolvedIncludes } = readManifestIncludes(path, vfs);
    if (!manifest) return undefined;
    const reader = new ProjectReader(vfs, resolvedIncludes.includes);
    const template = getTemplate(reader.readAll(reader.getIncludedPaths("TEMPLATE"))[0] ?? EMPTY_FILE);
    const selectFile = (kind: Include["kind"]) =>
      new Set(reader.getIncludedPaths(kind).filter((path) => path === filePath));
    const dataFiles = runToCompletion(
      this.#readDataFiles(reader, selectFile("ANNOTATIONS"), selectFile("ONTOLOGY"), template),
    );
    return new Project({
      path,
      root: dirname(path),
      fileSystem: vfs.fileSystem,
      manifest,
      resolvedIncludes,
      template,
      annotationFiles: [...dataFiles.values()],
      codebook: new Codebook([], false),
      bibliography: undefined,
      records: undefined,
      transcripts: NO_TRANSCRIPTS,
      options: this.options,
      readErrors: [...reader.readErrors],
      unsupportedFiles: reader.unsupportedFiles,
    });
  }

  /** Returns a view of `project` that adds the review file at `path`, or a standalone project if it is unreadable. */
  *loadReview(project: Project): Task<Project> {
    const { path } = this;
    const reader = new ProjectReader(this.vfs, []);
    const dataFiles = yield* this.#readDataFiles(reader, new Set([path]), new Set(), project.template);
    const reviewFile = dataFiles.get(path);
    return reviewFile ? new Project({ ...project, path, reviewFile }) : yield* this.load();
  }

  *#readDataFiles(
    reader: ProjectReader,
    annotations: Set<string>,
    ontologies: Set<string>,
    template: Template,
  ): Task<Map<string, DataFile>> {
    const dataFiles = new Map<string, DataFile>();
    for (const path of annotations.union(ontologies)) {
      const file = reader.read(path);
      if (!file) continue;
      const role = !ontologies.has(path) ? "annotations" : annotations.has(path) ? "both" : "ontology";
      let dataFile = this.#dataFiles.get(path);
      const tree = dataFile?.file === file
        ? dataFile.tree
        : parseBlocks(file, dataFile?.tree, MAX_PROJECT_BLOCKS);
      if (!reader.tryAddBlocks(tree)) continue;
      if (dataFile?.tree !== tree || dataFile.role !== role || dataFile.template !== template) {
        const retainsItems = this.retainsItems || reader.blockCount <= MAX_RETAINED_BLOCK_COUNT;
        dataFile = new DataFile(tree, role, template, retainsItems, dataFile);
        this.#dataFiles.set(path, dataFile);
        yield;
      }
      dataFiles.set(path, dataFile);
    }
    return dataFiles;
  }

  #buildCodebook(files: DataFile[], isComplete: boolean): Codebook {
    const previous = this.#previousProject?.codebook;
    const isCurrent = previous?.vocabulary.isComplete === isComplete &&
      hasSameElements(previous.files, files);
    return isCurrent ? previous : new Codebook(files, isComplete, previous);
  }

  #buildBibliography(reader: ProjectReader): Bibliography | undefined {
    if (reader.getIncludes("BIBLIOGRAPHY").length === 0) return undefined;
    const files = reader.getIncludes("BIBLIOGRAPHY").flatMap((resolvedInclude) =>
      reader.readExpectedFormat(resolvedInclude)
    )
      .map((
        file,
      ) => getBibFile(file));
    const isComplete = reader.isFullyRead("BIBLIOGRAPHY") && !files.some(({ file }) => hasConflicts(file));
    const previous = this.#previousProject?.bibliography;
    const isCurrent = previous?.isComplete === isComplete && hasSameElements(previous.files, files);
    return isCurrent ? previous : new Bibliography(files, isComplete);
  }

  #buildRecords(reader: ProjectReader, template: Template): Records | undefined {
    const keyPath = getRecordKeyPath(template);
    if (keyPath === undefined) return undefined;
    const files = reader.getIncludes("DATASET")
      .flatMap((resolvedInclude) =>
        reader.readExpectedFormat(resolvedInclude).map((file) => getRecordFile(file, resolvedInclude.include))
      );
    const isFullyRead = reader.isFullyRead("DATASET");
    const previous = this.#previousProject?.records;
    const isCurrent = previous?.keyPath === keyPath && previous.isFullyRead === isFullyRead &&
      hasSameElements(previous.files, files);
    return isCurrent ? previous : new Records(files, keyPath, isFullyRead);
  }
}
