/**
 * Converts a `.qdpx` or `.qdc` to the files of a new project.
 *
 *     Archive ─▶ readRefiProject() ─▶ RefiProject ─▶ convertProject() ─▶ ProjectBuilder ─▶ printProject()
 *
 * The generated files are compiled, so the result always passes `check`. After a forced export or edits in another
 * tool, the data may violate the embedded template. The violated constraints are then relaxed, with all text
 * preserved, and the project is compiled again.
 *
 * @module
 */

import { findFloorIndex } from "../../base/collections.ts";
import { SynesisError } from "../../base/errors.ts";
import type { Language, LocalizedText } from "../../base/i18n.ts";
import { join } from "../../base/paths.ts";
import { printFieldDefinition } from "../../codegen/printer.ts";
import { printProject, type TextOrigin } from "../../import/print_project.ts";
import type { ProjectBuilder } from "../../import/project_builder.ts";
import type { Diagnostic } from "../../rules/diagnostic.ts";
import { MemoryFileSystem } from "../../vfs/memory_file_system.ts";
import { type Snapshot, Workspace } from "../../workspace/workspace.ts";
import type { RandomAccessFile } from "../zip.ts";
import { openArchive } from "./archive.ts";
import { convertProject } from "./convert_project.ts";
import { LossReport } from "./loss_report.ts";
import type { OffsetEncoding } from "./offsets.ts";
import { readRefiProject } from "./read_project.ts";

export interface ImportJob {
  readonly input: RandomAccessFile;
  /** The absolute path of the directory for the new project. */
  readonly outputDirectory: string;
  /** The project name, if the archive has none. */
  readonly name: string;
  /** The language of the field descriptions in the template. */
  readonly language: Language;
  readonly offsets?: Partial<OffsetEncoding>;
  /** The encoding of texts that are not UTF-8, as a label that `TextDecoder` accepts. */
  readonly encoding?: string;
}

export interface ImportResult {
  /** File contents by absolute path. The caller writes them. */
  readonly files: ReadonlyMap<string, string>;
  readonly snapshot: Snapshot;
  readonly notes: readonly LocalizedText[];
}

const MEMO_FIELDS = { SOURCE: "source_memo", ITEM: "memo", ONTOLOGY: "code_memo" } as const;

/** Covers relaxing definitions, values and requirements, and the follow-up errors that each step can cause. */
const MAX_ITERATION_COUNT = 8;

export async function importRefiProject(job: ImportJob): Promise<ImportResult> {
  const { input, outputDirectory, name, language, offsets, encoding } = job;
  const lossReport = new LossReport();
  const refiProject = await readRefiProject(await openArchive(input, encoding), lossReport, offsets);
  const builder = convertProject(refiProject, name, language, lossReport);
  for (let iteration = 1;; iteration++) {
    const generatedFiles = new Map(
      [...printProject(builder)].map(([path, generatedFile]) => [join(outputDirectory, path), generatedFile]),
    );
    const files = new Map([...generatedFiles].map(([path, { text }]) => [path, text]));
    const workspace = new Workspace({ fileSystem: new MemoryFileSystem() });
    for (const [path, text] of files) workspace.vfs.open(path, text);
    const snapshot = workspace.getSnapshot(files.keys().next().value!);

    const errors = [...snapshot.diagnostics.values()].flat().filter(({ rule }) => rule.severity === "error");
    if (errors.length === 0) return { files, snapshot, notes: lossReport.formatMessages() };
    const origins = errors.flatMap(({ file, start }) => {
      const generatedFile = generatedFiles.get(file.path);
      return generatedFile?.origins[findFloorIndex(generatedFile.originOffsets, start)] ?? [];
    });
    if (iteration === MAX_ITERATION_COUNT || !relaxTemplate(builder, origins, lossReport)) {
      throwCheckError(errors[0]);
    }
  }
}

/**
 * Fixes one error category (definitions, else values, else requirements), since it may be the cause of the later
 * ones. Returns whether anything changed.
 */
function relaxTemplate({ template }: ProjectBuilder, origins: TextOrigin[], lossReport: LossReport): boolean {
  const definitions = new Set(origins.flatMap(({ definition }) => definition ?? []));
  for (const definition of definitions) {
    definition.type = "TEXT";
    definition.text = printFieldDefinition(definition).join("\n");
  }
  lossReport.add("invalidField", definitions.size);
  if (definitions.size > 0) return true;

  const values = new Map(origins.flatMap(({ scope, entry }) => entry ? [[entry, scope] as const] : []));
  for (const [entry, scope] of values) {
    entry.text = `${entry.field.name}: ${entry.text}`;
    entry.field = template.ensureDefaultField(MEMO_FIELDS[scope]);
  }
  lossReport.add("invalidValue", values.size);
  if (values.size > 0) return true;

  const scopes = new Set(origins.map(({ scope }) => scope)).intersection(
    new Set(template.clauses.map(({ scope }) => scope)),
  );
  template.clauses = template.clauses.filter(({ scope }) => !scopes.has(scope));
  lossReport.add("relaxedScope", scopes.size);
  return scopes.size > 0;
}

function throwCheckError({ rule, args }: Diagnostic): never {
  throw new SynesisError("invalid-file", {
    en: `The imported project would not pass its check: ${rule.en(args)[0]}`,
    pt: `O projeto importado não passaria na verificação: ${rule.pt(args)[0]}`,
  });
}
