/** Chooses the files that receive added text, and includes them in the project. */

import {
  basename,
  dirname,
  getRelativePath,
  isInsideDirectory,
  join,
  toForwardSlashes,
} from "../base/paths.ts";
import { SynesisError } from "../base/errors.ts";
import { printProjectLine } from "../codegen/printer.ts";
import { addIncludeLines } from "../codegen/scaffold.ts";
import type { Project } from "../model/project.ts";
import { toCaselessKey } from "../syntax/names.ts";
import { appendLines, createInsertion, type TextEdit } from "../text/text_edit.ts";
import { TextFile } from "../text/text_file.ts";
import { resolveDestination } from "../vfs/file_system.ts";
import { MAX_FILE_LENGTH } from "./print_project.ts";

const LAYOUTS = {
  ANNOTATIONS: { directory: "annotations", extension: ".syn" },
  ONTOLOGY: { directory: "ontology", extension: ".syno" },
  BIBLIOGRAPHY: { directory: ".", extension: ".bib" },
};

type FileKind = keyof typeof LAYOUTS;

interface PendingFile {
  readonly file: TextFile;
  readonly sections: string[];
  length: number;
}

export class FileExtension {
  /** By kind and file stem, in lower case. */
  readonly #currentFiles = new Map<string, PendingFile>();
  /** By path, in lower case. */
  readonly #pendingFiles = new Map<string, PendingFile>();
  readonly #newFileEdits: TextEdit[] = [];
  readonly #includeLines = new Set<string>();
  readonly #directories = new Map<FileKind, { directory: string; pattern?: string; isIncluded: boolean }>();

  constructor(private readonly project: Project) {}

  /** Appends `section` to a file of `kind`. A new file is named after `stem`, and a full one gets a successor. */
  appendSection(kind: FileKind, stem: string, section: string): void {
    const key = toCaselessKey(`${kind} ${stem}`);
    let pending = this.#currentFiles.get(key);
    if (!pending || pending.length > MAX_FILE_LENGTH) {
      this.#currentFiles.set(key, pending = this.#openFile(kind, stem));
    }
    pending.sections.push(section);
    pending.length += section.length;
  }

  createFile(relativePath: string, text: string): void {
    const path = join(this.project.root, relativePath);
    this.#assertInsideProject(dirname(path));
    this.#newFileEdits.push(createInsertion(new TextFile(path, ""), 0, text));
  }

  toEdits(): TextEdit[] {
    return [
      ...this.#includeLines.size > 0
        ? [addIncludeLines(this.project.manifest!, [...this.#includeLines])]
        : [],
      ...this.#pendingFiles.values().map(({ file, sections }) =>
        appendLines(file, [sections.join("\n\n").replaceAll("\n", file.eol)])
      ),
      ...this.#newFileEdits,
    ];
  }

  #openFile(kind: FileKind, stem: string): PendingFile {
    const { project } = this;
    const includedFiles = project.resolvedIncludes.includes
      .flatMap(({ include, paths }) => include.kind === kind && !include.shared ? paths : [])
      .flatMap((path) => project.files.get(path) ?? []);
    const getPendingFile = (file: TextFile) =>
      this.#pendingFiles.getOrInsert(toCaselessKey(file.path), {
        file,
        sections: [],
        length: file.text.length,
      });
    const hasCapacity = (file: TextFile) =>
      (this.#pendingFiles.get(toCaselessKey(file.path))?.length ?? file.text.length) <= MAX_FILE_LENGTH;
    const sharedFile = kind === "ANNOTATIONS" ? undefined : includedFiles.find(hasCapacity);
    if (sharedFile) return getPendingFile(sharedFile);

    const { directory, pattern, isIncluded } = this.#directories.getOrInsertComputed(
      kind,
      () => this.#findDirectory(kind),
    );
    for (let suffix = 1;; suffix++) {
      const path = join(directory, `${stem}${suffix === 1 ? "" : `_${suffix}`}${LAYOUTS[kind].extension}`);
      const includedFile = includedFiles.find((file) => toCaselessKey(file.path) === toCaselessKey(path));
      const file = includedFile ?? new TextFile(path, "");
      if (!hasCapacity(file) || (!includedFile && project.fileSystem.getLinkInfo(path))) continue;
      if (!includedFile && !isIncluded) {
        const includePath = getRelativePath(project.root, join(directory, pattern ?? basename(path)));
        this.#includeLines.add(printProjectLine(`INCLUDE ${kind}`, includePath));
      }
      return getPendingFile(file);
    }
  }

  /** Prefers a directory whose new files an `INCLUDE` line selects. A new pattern must select no existing file. */
  #findDirectory(kind: FileKind): { directory: string; pattern?: string; isIncluded: boolean } {
    const { root, resolvedIncludes, fileSystem } = this.project;
    const { extension, directory: defaultDirectory } = LAYOUTS[kind];
    const includedDirectory = resolvedIncludes.includes.flatMap(({ include, target }) => {
      const path = toForwardSlashes(include.path.text.trim());
      const match = /^((?:[^*?[]*\/)?)(?:\*\*\/)?\*(\.\w+)$/.exec(path);
      const directory = target === "directory" ? path : match?.[2] === extension ? match[1] : undefined;
      return include.kind === kind && directory !== undefined ? [join(root, directory)] : [];
    })[0];
    const directory = includedDirectory ?? join(root, defaultDirectory);
    this.#assertInsideProject(directory);
    const usesPattern = directory !== root &&
      !fileSystem.listDirectory(directory)?.some(({ name }) => name.toLowerCase().endsWith(extension));
    return {
      directory,
      pattern: usesPattern ? `*${extension}` : undefined,
      isIncluded: includedDirectory !== undefined,
    };
  }

  #assertInsideProject(directory: string): void {
    const { root, fileSystem } = this.project;
    if (isInsideDirectory(resolveDestination(fileSystem, root), resolveDestination(fileSystem, directory))) {
      return;
    }
    throw new SynesisError("write-rejected", {
      en: `\`${directory}\` leads outside the project's directory, so nothing was written.`,
      pt: `\`${directory}\` leva para fora do diretório do projeto, então nada foi gravado.`,
    });
  }
}
