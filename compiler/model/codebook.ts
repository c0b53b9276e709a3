import { concatMap } from "../base/collections.ts";
import { Suggester } from "../base/suggest.ts";
import { toExactKey } from "../syntax/names.ts";
import { splitValueLines } from "../syntax/values.ts";
import type { Block } from "./block.ts";
import { ConceptGraph } from "./concept_graph.ts";
import type { DataFile } from "./data_file.ts";
import type { FieldSpec } from "./field_spec.ts";
import type { Code, Value } from "./resolved_block.ts";
import { getBuiltinField, isLabelRole } from "./roles.ts";

/** The concept names and labels. The instance is reused until one of them changes. */
export class Vocabulary {
  #suggester?: Suggester;

  constructor(
    /** Maps a code key to the declared name. */
    readonly names: ReadonlyMap<string, string>,
    /** Maps a term of a `LABEL` field to the name of its concept. */
    readonly labels: ReadonlyMap<string, string>,
    /** Whether every included ontology file was read. */
    readonly isComplete: boolean,
  ) {}

  has(key: string): boolean {
    return this.names.has(key);
  }

  /** Returns false for every `key` while an ontology file is unreadable, which is reported separately. */
  isUndefinedCode(key: string): boolean {
    return !this.names.has(key) && this.isComplete;
  }

  /** Returns the name of the concept whose name or label is most similar to the undefined `code`. */
  findClosestConcept(code: string): string | undefined {
    this.#suggester ??= new Suggester([...this.labels.keys(), ...this.names.values()]);
    const match = this.#suggester.findClosest(code);
    return match && (this.labels.get(match) ?? match);
  }

  /** Returns the symmetric difference of the code keys of this vocabulary and `other`. */
  diffKeys(other: Vocabulary): Set<string> {
    return new Set(this.names.keys()).symmetricDifference(other.names);
  }

  equals(other: Vocabulary): boolean {
    return this.isComplete === other.isComplete && hasSameEntries(this.names, other.names) &&
      hasSameEntries(this.labels, other.labels);
  }
}

/** The project's concepts. The instance is reused until an ontology file changes. */
export class Codebook {
  /** Every `ONTOLOGY` block in load order, including duplicates. */
  readonly blocks: readonly Block[];
  /** By code key. A duplicate key keeps the position of its first block and maps to its last. */
  readonly concepts = new Map<string, Block>();
  readonly vocabulary: Vocabulary;
  #graph?: ConceptGraph;

  constructor(readonly files: readonly DataFile[], isComplete: boolean, previous?: Codebook) {
    this.blocks = concatMap(files, (file) => file.concepts);
    const names = new Map<string, string>();
    for (const block of this.blocks) {
      this.concepts.set(block.key, block);
      names.set(block.key, block.name);
    }
    const labels = new Map<string, string>();
    for (const block of files[0]?.template.hasRoles ? this.blocks : []) {
      for (const term of block.values.flatMap(getLabelTerms)) labels.set(term.text, block.name);
    }
    const vocabulary = new Vocabulary(names, labels, isComplete);
    this.vocabulary = previous?.vocabulary.equals(vocabulary) ? previous.vocabulary : vocabulary;
  }

  get graph(): ConceptGraph {
    return this.#graph ??= new ConceptGraph(this.concepts);
  }
}

/** The terms of a value whose field has a `LABEL` role. */
export function getLabelTerms(value: Value): Code[] {
  return isLabelRole(value.spec?.role) && value.form === "text" ? splitValueLines(value.lines, ",") : [];
}

/**
 * The first term of the concept's `LABEL PREFERRED` field, in NFC, or `undefined` if it has none or if the code has
 * no block. A term has no language of its own: a SKOS block's `LANGUAGE` applies to the whole scheme.
 */
export function getPreferredLabel(concept: Block | undefined): string | undefined {
  const term = concept?.values.filter(({ spec }) => spec?.role === "LABEL PREFERRED").flatMap(
    getLabelTerms,
  )[0];
  return term && toExactKey(term.text);
}

/** Returns the `NOTE DEFINITION` field, else `description`, else the first free-text field without a role. */
export function findDefinitionField<Field extends Pick<FieldSpec, "name" | "type" | "role">>(
  fields: readonly Field[],
): Field | undefined {
  const textFields = fields.filter(({ type }) => type === "TEXT" || type === "MEMO" || type === "QUOTATION");
  return textFields.find(({ role }) => role === "NOTE DEFINITION") ??
    textFields.find(({ name }) => getBuiltinField(name) === "description") ??
    textFields.find(({ name, role }) => !role && getBuiltinField(name) !== "parent");
}

/** Returns the text of the concept's definition field, by template order. An undeclared field is treated as TEXT. */
export function getConceptDefinition({ values }: Block): string | undefined {
  const texts = values.filter(({ form }) => form === "text");
  const getPosition = ({ spec }: Value) => spec?.node.start ?? Number.MAX_SAFE_INTEGER;
  const field = findDefinitionField(
    texts.toSorted((a, b) => getPosition(a) - getPosition(b)).map(({ name, spec }) =>
      spec ?? { name, type: "TEXT" as const, role: undefined }
    ),
  );
  return field &&
    texts.filter(({ name }) => name === field.name).map(({ content }) => content.text).join("\n\n");
}

export function getTopicValues(concept: Block): Value[] {
  return concept.values.filter((value) => value.form === "word" && value.spec?.type === "TOPIC");
}

function hasSameEntries(a: ReadonlyMap<string, string>, b: ReadonlyMap<string, string>): boolean {
  if (a.size !== b.size) return false;
  for (const [key, value] of a) if (b.get(key) !== value) return false;
  return true;
}
