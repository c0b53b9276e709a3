/** Collects the sources, items, concepts and references that `add` adds to a project, and converts them to edits. */

import { SynesisError } from "../base/errors.ts";
import { type Language, quoteList, quoteText } from "../base/i18n.ts";
import { getFileStem, isInsideDirectory } from "../base/paths.ts";
import { printBlock } from "../codegen/printer.ts";
import type { Block } from "../model/block.ts";
import type { Project } from "../model/project.ts";
import { getTranscriptPath } from "../model/transcripts.ts";
import { PLACEHOLDER, type Scope } from "../syntax/keywords.ts";
import { toCaselessKey, toCodeKey } from "../syntax/names.ts";
import type { TextEdit } from "../text/text_edit.ts";
import { TextFile } from "../text/text_file.ts";
import { AddReport } from "./add_report.ts";
import { BlockExtension, isSameText, toFieldValue } from "./block_extension.ts";
import { FileExtension } from "./file_extension.ts";
import { toStableSourceKey } from "./names.ts";
import type { FieldDefinition } from "./template_builder.ts";
import { TemplateExtension } from "./template_extension.ts";

interface SourceExtension {
  readonly block: BlockExtension;
  readonly items: BlockExtension[];
  /** The stem of the annotation file for its new blocks. */
  readonly fileStem: string;
  document?: { readonly fileName: string; readonly text: string };
}

export class ProjectExtension {
  readonly report = new AddReport();
  readonly template: TemplateExtension;
  readonly #files: FileExtension;
  /** By source key. */
  readonly #sources = new Map<string, SourceExtension>();
  /** By code key. */
  readonly #concepts = new Map<string, BlockExtension>();
  readonly #referenceKeys = new Set<string>();
  readonly #placeholderNames = new Set<string>();

  constructor(readonly project: Project, language: Language) {
    this.template = new TemplateExtension(project.template, language);
    this.#files = new FileExtension(project);
  }

  /** Returns the key for `name`, a file stem or a cell: `name` itself if the project already uses it. */
  getSourceKey(name: string): string {
    const { sources, bibliography } = this.project;
    const key = toCaselessKey(name);
    return sources.has(key) || bibliography?.getEntry(key) && !/[\s#,{}]/.test(name)
      ? name
      : toStableSourceKey(name);
  }

  /** Returns the source for `name`. A new one keeps `name` as a value, if its key differs. */
  ensureSource(name: string, fileStem?: string): SourceExtension {
    const key = this.getSourceKey(name);
    return this.#sources.getOrInsertComputed(toCaselessKey(key), (caselessKey) => {
      const block = this.#createBlock("SOURCE", key, this.project.sources.get(caselessKey));
      if (!block.existing && key !== name) block.addValue(this.template.ensureField("source_name"), name);
      return { block, items: [], fileStem: fileStem ?? toStableSourceKey(key) };
    });
  }

  ensureConcept(name: string): BlockExtension {
    return this.#concepts.getOrInsertComputed(
      toCodeKey(name),
      (key) => this.#createBlock("ONTOLOGY", name, this.project.codebook.concepts.get(key)),
    );
  }

  /** Adds `text` to `block`, unless `field` has a value. Reports a value that differs or is invalid. */
  mergeValue(
    block: BlockExtension,
    field: FieldDefinition,
    text: string,
    value = toFieldValue(field.spec, text),
  ): void {
    if (text === "" || (text === PLACEHOLDER && block.existing)) return;
    const currentTexts = block.getTexts(field);
    if (currentTexts.some((current) => isSameText(current, value ?? text))) return;
    const isShared = block.existing && !isInsideDirectory(this.project.root, block.existing.file.path);
    if (currentTexts.length === 0 && value !== undefined && !isShared) return block.addValue(field, value);
    const subject = `${block.scope === "SOURCE" ? "@" : ""}${block.name} ${field.name}`;
    if (value === undefined) this.report.addOmission("invalidValue", `${subject}: ${quoteText(text)}`);
    else this.#reportDifference(subject, currentTexts[0] ?? "", text);
  }

  /** Adds an uncoded item, unless `source` has one for `question`. */
  addAnswer(source: SourceExtension, question: string, answer: string): void {
    const [quoteField, questionField] = [
      this.template.ensureField("quote"),
      this.template.ensureField("question"),
    ];
    const { name, existing } = source.block;
    const existingItems = existing ? this.project.getSourceItems(existing.key) : [];
    const items = [...existingItems.map((item) => this.#createBlock("ITEM", name, item)), ...source.items];
    const answers = items.filter((item) =>
      item.getTexts(questionField).some((text) => isSameText(text, question))
    )
      .map((item) => item.getTexts(quoteField).join("\n"));
    if (answers.length === 0) {
      const item = this.#createBlock("ITEM", name);
      item.addValue(questionField, question);
      item.addValue(quoteField, answer);
      source.items.push(item);
    } else if (answer !== PLACEHOLDER && !answers.some((text) => isSameText(text, answer))) {
      this.#reportDifference(`@${name} ${quoteText(question)}`, answers[0], answer);
    }
  }

  /** Adds a transcript and its source, whose key derives from `fileName`. */
  addDocument(fileName: string, text: string): void {
    const source = this.ensureSource(getFileStem(fileName));
    const { block: { name }, document } = source;
    if (document && document.text !== text) {
      const names = quoteList([document.fileName, fileName]);
      throw new SynesisError("invalid-argument", {
        en: `The files ${names} would both be the source \`@${name}\`. Rename one of them`,
        pt: `Os arquivos ${names} seriam ambos a fonte \`@${name}\`. Renomeie um deles`,
      });
    }
    if (document) return;
    source.document = { fileName, text };
    const transcript = this.project.transcripts.read(toCaselessKey(name));
    if (!transcript) {
      this.#files.createFile(getTranscriptPath(name), text);
      this.report.counts.transcripts++;
    } else if (!(transcript instanceof TextFile && isSameText(transcript.text, text))) {
      this.report.addOmission("differentTranscript", `${fileName}: ${getTranscriptPath(name)}`);
    }
  }

  /** `text` holds the BibTeX entries for `keys`. */
  addReferences(text: string, keys: readonly string[]): void {
    if (keys.length === 0) return;
    for (const key of keys) this.#referenceKeys.add(toCaselessKey(key));
    for (const entry of text.trim().split(/\n\n(?=@)/)) {
      this.#files.appendSection("BIBLIOGRAPHY", "references", entry);
    }
    this.report.counts.references += keys.length;
  }

  /** Call it once, after all additions. */
  toEdits(): TextEdit[] {
    const edits: TextEdit[] = [];
    const { counts } = this.report;
    const writeBlock = (
      block: BlockExtension,
      fileStem: string,
      countName: "sources" | "items" | "concepts",
    ) => {
      if (block.existing) {
        counts.values += block.entries.length;
        edits.push(...block.toEdits());
        return;
      }
      counts[countName]++;
      this.#satisfyRequirements(block);
      const fields = block.entries.map(({ field, text }) => ({ name: field.name, text }));
      const kind = block.scope === "ONTOLOGY" ? "ONTOLOGY" : "ANNOTATIONS";
      this.#files.appendSection(kind, fileStem, printBlock(block.scope, block.name, fields).join("\n"));
    };
    for (const { block, items, fileStem } of this.#sources.values()) {
      writeBlock(block, fileStem, "sources");
      for (const item of items) writeBlock(item, fileStem, "items");
    }
    for (const block of this.#concepts.values()) writeBlock(block, "codes", "concepts");
    this.#addMissingReferences();
    this.#reportRequirements();
    counts.fields = this.template.newFields.length;
    return [...this.template.toEdits(), ...this.#files.toEdits(), ...edits];
  }

  #createBlock(scope: Scope, name: string, existing?: Block): BlockExtension {
    const block = new BlockExtension(scope, existing?.name ?? name, this.template.builder);
    block.existing = existing;
    return block;
  }

  #reportDifference(subject: string, currentText: string, text: string): void {
    this.report.addOmission("differentValue", `${subject}: ${quoteText(currentText)} ≠ ${quoteText(text)}`);
  }

  /**
   * Writes a placeholder for each required field that `block` lacks. The Python toolchain accepts a placeholder
   * only as free text, so a field of another type becomes optional instead.
   */
  #satisfyRequirements(block: BlockExtension): void {
    const { required, bundles } = this.project.template.requirements[block.scope];
    const groups = [
      ...required.map((name) => [name]),
      ...bundles.flatMap(({ required, members }) => required ? [members] : []),
    ];
    for (const names of groups) {
      const missingFields = names.flatMap((name) => this.template.builder.getEmbeddedField(name) ?? [])
        .filter((field) =>
          block.getTexts(field).length === 0 &&
          this.project.getExternalValue(toCaselessKey(block.name), field.spec!) === undefined
        );
      const acceptsPlaceholders = missingFields.every(({ spec }) =>
        spec!.form === "text" && spec!.origin === "document" && !spec!.identifies &&
        !spec!.role?.startsWith("LABEL")
      );
      for (const field of missingFields) {
        (acceptsPlaceholders ? this.#placeholderNames : this.template.relaxedNames).add(field.name);
        if (acceptsPlaceholders) block.addValue(field, PLACEHOLDER);
      }
    }
  }

  #reportRequirements(): void {
    const [placeholders, relaxed] = [this.#placeholderNames, this.template.relaxedNames].map(quoteList);
    if (placeholders) {
      this.report.addNote({
        en: `Required fields that the files do not give hold \`${PLACEHOLDER}\`: ${placeholders}`,
        pt: `Os campos obrigatórios que os arquivos não trazem contêm \`${PLACEHOLDER}\`: ${placeholders}`,
      });
    }
    if (relaxed) {
      this.report.addNote({
        en: `Changed from REQUIRED to OPTIONAL in the template, since the files give no value: ${relaxed}`,
        pt: `Passaram de REQUIRED a OPTIONAL no template, pois os arquivos não trazem valor: ${relaxed}`,
      });
    }
  }

  /** In a project with a bibliography, every source needs an entry. */
  #addMissingReferences(): void {
    const { bibliography, sources } = this.project;
    if (!bibliography && this.#referenceKeys.size === 0) return;
    const newSources = [
      ...this.#sources.values().map(({ block }) => block).filter(({ existing }) => !existing),
    ];
    const keys = [...bibliography ? [] : sources.values(), ...newSources].map(({ name }) => name).filter((
      name,
    ) => !bibliography?.getEntry(toCaselessKey(name)) && !this.#referenceKeys.has(toCaselessKey(name)));
    const entries = keys.map((key) =>
      `@misc{${key},\n  title = {${key.replace(/[^\p{L}\p{N}-]+/gu, " ")}}\n}`
    );
    this.addReferences(entries.join("\n\n"), keys);
  }
}
