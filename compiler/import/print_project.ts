/** Prints the files of an imported project, with a source map from their text to the builders. */

import { normalizeLineEndings } from "../base/strings.ts";
import {
  indentLines,
  printBlock,
  printField,
  printFieldsBlock,
  printOptionalClause,
  printProjectDescription,
  printProjectLine,
  printSection,
} from "../codegen/printer.ts";
import { getTranscriptPath } from "../model/transcripts.ts";
import { type Scope, SCOPES } from "../syntax/keywords.ts";
import { NameAllocator, toFileStem } from "./names.ts";
import type { BlockBuilder, FieldEntry, ProjectBuilder } from "./project_builder.ts";
import type { FieldDefinition, TemplateBuilder } from "./template_builder.ts";

/** In UTF-16 code units. At 3 bytes per unit, a file stays below the compiler's 32 MiB limit. */
export const MAX_FILE_LENGTH = 8_000_000;

/** The builder data from which a range of generated text was printed. */
export type TextOrigin = { scope: Scope; entry?: FieldEntry; definition?: FieldDefinition };

export class GeneratedFile {
  #chunks: string[] = [];
  length = 0;
  readonly originOffsets: number[] = [];
  readonly origins: TextOrigin[] = [];

  write(text: string, origin?: TextOrigin): GeneratedFile {
    if (origin) {
      this.originOffsets.push(this.length);
      this.origins.push(origin);
    }
    this.#chunks.push(text);
    this.length += text.length;
    return this;
  }

  get text(): string {
    return this.compact();
  }

  /** Joins the chunks, which take several times the memory of their text. */
  compact(): string {
    this.#chunks = [this.#chunks.join("")];
    return this.#chunks[0];
  }
}

/** Returns the files by path relative to the project directory. The project file is the first entry. */
export function printProject(builder: ProjectBuilder): Map<string, GeneratedFile> {
  const files = new Map([[
    `${builder.name}.synp`,
    new GeneratedFile().write(printProjectFile(builder)),
  ]]);
  files.set("template.synt", printTemplateFile(builder.name, builder.template));
  const stems = new NameAllocator();
  const allocatePath = (directory: string, stem: string, extension: string) =>
    `${directory}/${stems.allocateName(stem)}.${extension}`;
  const writeBlocks = (directory: string, stem: string, extension: string, blocks: BlockBuilder[]) => {
    let file: GeneratedFile | undefined;
    for (const block of blocks) {
      if (file && file.length < MAX_FILE_LENGTH) file.write("\n");
      else {
        file?.compact();
        files.set(allocatePath(directory, stem, extension), file = new GeneratedFile());
      }
      writeBlock(block, file);
    }
  };
  writeBlocks("ontology", "codes", "syno", builder.concepts);
  for (const { block, items, transcript } of builder.sources) {
    writeBlocks("annotations", toFileStem(block.name, "source"), "syn", [block, ...items]);
    if (transcript !== undefined) {
      files.set(getTranscriptPath(block.name), new GeneratedFile().write(transcript));
    }
  }
  for (const { name, text } of builder.notes) {
    const note = [name, normalizeLineEndings(text)].filter(Boolean).join("\n\n");
    files.set(allocatePath("notes", toFileStem(name, "note"), "txt"), new GeneratedFile().write(`${note}\n`));
  }
  for (const [path, text] of builder.extraFiles) files.set(path, new GeneratedFile().write(text));
  return files;
}

function printProjectFile({ name, description, sources, concepts }: ProjectBuilder): string {
  const body = [
    printProjectLine("TEMPLATE", "template.synt"),
    ...sources.length > 0 ? [printProjectLine("INCLUDE ANNOTATIONS", "annotations/*.syn")] : [],
    ...concepts.length > 0 ? [printProjectLine("INCLUDE ONTOLOGY", "ontology/*.syno")] : [],
    ...description ? printProjectDescription(description) : [],
  ];
  return terminateLines(printSection("PROJECT", body, name));
}

function printTemplateFile(name: string, { definitions, clauses }: TemplateBuilder): GeneratedFile {
  const file = new GeneratedFile().write(`TEMPLATE ${name}\n`);
  const definitionsByScope = Map.groupBy(definitions, ({ scope }) => scope);
  for (const scope of SCOPES) {
    const scopeClauses = clauses.filter((clause) => clause.scope === scope);
    const listedNames = new Set(scopeClauses.flatMap(({ fields }) => fields.map(({ key }) => key)));
    const optionalNames = (definitionsByScope.get(scope) ?? []).map(({ name }) => name).filter((name) =>
      !listedNames.has(name)
    );
    const body = scopeClauses.map(({ text }) => text);
    if (optionalNames.length > 0) body.push(printOptionalClause(optionalNames));
    if (body.length > 0) {
      file.write(terminateLines(["", ...printFieldsBlock(scope, body)]), { scope });
    }
  }
  for (const definition of SCOPES.flatMap((scope) => definitionsByScope.get(scope) ?? [])) {
    file.write(`\n${definition.text}\n`, { scope: definition.scope, definition });
  }
  return file;
}

function writeBlock({ scope, name, label, entries }: BlockBuilder, file: GeneratedFile): void {
  const [headerLine, endLine] = printBlock(scope, name, [], label);
  const blockOrigin = { scope };
  file.write(`${headerLine}\n`, blockOrigin);
  for (const entry of entries) {
    const text = terminateLines(indentLines(printField({ name: entry.field.name, text: entry.text })));
    // A diagnostic on the field name maps to the block, and one on the value maps to `entry`.
    const valueStart = text.indexOf(":") + 1;
    file.write(text.slice(0, valueStart), blockOrigin);
    file.write(text.slice(valueStart), { scope, entry });
  }
  file.write(`${endLine}\n`);
}

function terminateLines(lines: string[]): string {
  return `${lines.join("\n")}\n`;
}
