/**
 * An immutable view of a project, which is the input of every rule, export and language server feature.
 *
 * Construction is linear in the file count. Data that is linear in the item count is computed lazily.
 *
 * @module
 */

import { appendToGroup, concatMap, EMPTY_ARRAY } from "../base/collections.ts";
import type { Tree } from "../syntax/tree.ts";
import type { TextFile } from "../text/text_file.ts";
import type { FileSystem } from "../vfs/file_system.ts";
import type { FileReadError } from "../vfs/read_text.ts";
import type { Bibliography } from "./bibliography.ts";
import type { Block } from "./block.ts";
import type { Codebook } from "./codebook.ts";
import type { DataFile } from "./data_file.ts";
import { type DataValue, getValueAtPath } from "./dataset.ts";
import type { FieldSpec } from "./field_spec.ts";
import { type Include, type Manifest, splitFieldNames } from "./manifest.ts";
import type { Records } from "./records.ts";
import type { ResolvedIncludes, UnsupportedFile } from "./resolved_includes.ts";
import type { Template } from "./template.ts";
import type { Transcripts } from "./transcripts.ts";

/** Settings for one run, which the project's files do not hold. */
export interface ProjectOptions {
  /** Replaces the `source_text` entry of `METADATA`. */
  readonly sourceTextFields?: readonly string[];
  /** The name of the last completed `PHASE`. Fields that only later phases produce are not required. */
  readonly untilPhase?: string;
  /** The flags of the requested exports that cannot be combined with `untilPhase`. */
  readonly completeExportFlags?: readonly string[];
}

export interface ProjectParts {
  /** The path of the project file, or of the standalone file if no project includes it. */
  readonly path: string;
  readonly root: string;
  /** The file system that the project was loaded from, used to read files that are not included. */
  readonly fileSystem: FileSystem;
  /** Undefined for a standalone file or an unreadable project file. */
  readonly manifest: Manifest | undefined;
  readonly resolvedIncludes: ResolvedIncludes;
  /** If the template is missing, an empty one whose `isUsable` is false. */
  readonly template: Template;
  /** In load order. A file with both roles is also in `codebook.files`. */
  readonly annotationFiles: readonly DataFile[];
  readonly codebook: Codebook;
  /** Absent without `INCLUDE BIBLIOGRAPHY`. */
  readonly bibliography: Bibliography | undefined;
  readonly records: Records | undefined;
  readonly transcripts: Transcripts;
  readonly options: ProjectOptions;
  readonly readErrors: readonly FileReadError[];
  /** The first file in an unsupported format for each `INCLUDE` line. */
  readonly unsupportedFiles: ReadonlyMap<Include, UnsupportedFile>;
  /** The `.synr` file at `path`, if this is a view of its nearest project. Its blocks are not counted. */
  readonly reviewFile?: DataFile;
}

export class Project implements ProjectParts {
  declare readonly path: string;
  declare readonly root: string;
  declare readonly fileSystem: FileSystem;
  declare readonly manifest: Manifest | undefined;
  declare readonly resolvedIncludes: ResolvedIncludes;
  declare readonly template: Template;
  declare readonly annotationFiles: readonly DataFile[];
  declare readonly codebook: Codebook;
  declare readonly bibliography: Bibliography | undefined;
  declare readonly records: Records | undefined;
  declare readonly transcripts: Transcripts;
  declare readonly options: ProjectOptions;
  declare readonly readErrors: readonly FileReadError[];
  declare readonly unsupportedFiles: ReadonlyMap<Include, UnsupportedFile>;
  declare readonly reviewFile?: DataFile;

  /** Each annotation, ontology and review file once, by path. */
  readonly dataFiles: ReadonlyMap<string, DataFile>;
  /** Every `SOURCE` block in load order, including duplicates. */
  readonly sourceBlocks: readonly Block[];
  /** By source key. A duplicate key keeps the position of its first block and maps to its last. */
  readonly sources: ReadonlyMap<string, Block>;
  #files?: Map<string, TextFile>;
  #sourceTextFields?: readonly string[];
  #items?: Block[];
  #itemsBySource?: Map<string, Block[]>;
  #useCounts?: Map<string, number>;

  constructor(parts: ProjectParts) {
    Object.assign(this, parts);
    const dataFiles = parts.annotationFiles.concat(parts.codebook.files, parts.reviewFile ?? []);
    this.dataFiles = new Map(dataFiles.map((dataFile) => [dataFile.file.path, dataFile]));
    this.sourceBlocks = parts.annotationFiles.flatMap((file) => file.sources);
    this.sources = new Map(this.sourceBlocks.map((source) => [source.key, source]));
  }

  /** Whether the data can be checked and exported: the project file and the template have no syntax error. */
  get isUsable(): boolean {
    return this.manifest?.tree.errors.length === 0 && this.template.isUsable;
  }

  /** The names of the fields that hold the text of a source without a transcript. */
  get sourceTextFields(): readonly string[] {
    return this.#sourceTextFields ??= this.options.sourceTextFields ??
      splitFieldNames(this.manifest?.sourceText?.text ?? "");
  }

  /** Every file that was read, by path. */
  get files(): ReadonlyMap<string, TextFile> {
    if (this.#files) return this.#files;
    const parsedFiles = [
      this.manifest,
      this.template,
      ...this.bibliography?.files ?? EMPTY_ARRAY,
      ...this.dataFiles.values(),
      ...this.records?.files ?? EMPTY_ARRAY,
    ];
    return this.#files = new Map(
      parsedFiles.flatMap((parsedFile) =>
        parsedFile?.file.path ? [[parsedFile.file.path, parsedFile.file]] : []
      ),
    );
  }

  /** Every item in load order, including those without a source. */
  get items(): readonly Block[] {
    return this.#items ??= concatMap(this.annotationFiles, (file) => file.items);
  }

  getSourceItems(sourceKey: string): readonly Block[] {
    if (!this.#itemsBySource) {
      this.#itemsBySource = new Map();
      for (const item of this.items) appendToGroup(this.#itemsBySource, item.key, item);
    }
    return this.#itemsBySource.get(sourceKey) ?? EMPTY_ARRAY;
  }

  /** Returns the items that use any of the code `keys`, in load order. */
  findItemsUsing(keys: ReadonlySet<string>): Block[] {
    return concatMap(this.annotationFiles, (file) => file.findItemsUsing(keys));
  }

  /** The number of occurrences in items of each code key, defined or not. The key order is unspecified. */
  get useCounts(): ReadonlyMap<string, number> {
    if (this.#useCounts) return this.#useCounts;
    const counts = new Map<string, number>();
    for (const file of this.annotationFiles) {
      for (const [key, count] of file.useCounts) counts.set(key, (counts.get(key) ?? 0) + count);
    }
    return this.#useCounts = counts;
  }

  /** Returns the bibliography or dataset value of the `ON` field `spec`, or undefined if it is only whitespace. */
  getExternalValue(sourceKey: string, spec: FieldSpec): DataValue | undefined {
    if (spec.origin === "bibliography") {
      const text = this.bibliography?.getEntry(sourceKey)?.getField(spec.name.toLowerCase());
      return text?.trim() ? text : undefined;
    }
    const record = spec.origin === "dataset" ? this.records?.byKey.get(sourceKey) : undefined;
    return record === undefined ? undefined : getValueAtPath(record, spec.datasetPath ?? "");
  }

  /** Returns the syntax tree of the template or project file at `path`. */
  getTree(path: string): Tree | undefined {
    return [this.template, this.manifest].find((parsedFile) => parsedFile?.file.path === path)?.tree;
  }

  findBlockAt(path: string, offset: number): Block | undefined {
    return this.dataFiles.get(path)?.findBlockAt(offset);
  }
}

/** Returns the text of the first QUOTATION field of `item`, or else of its first free-text field. */
export function getExcerptText({ values }: Pick<Block, "values">): string {
  const textValues = values.filter((value) => value.form === "text" && value.spec?.type !== "DATE");
  const name = (textValues.find((value) => value.spec?.type === "QUOTATION") ?? textValues[0])?.name;
  return values.filter((value) => value.name === name).map((value) => value.text).join("\n");
}
