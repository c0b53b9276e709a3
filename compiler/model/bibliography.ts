import { appendToGroup } from "../base/collections.ts";
import { Suggester } from "../base/suggest.ts";
import type { BibEntry, BibTree } from "../syntax/bibtex/parse.ts";
import { toCaselessKey } from "../syntax/names.ts";
import type { SpannedText } from "../text/span.ts";
import type { TextFile } from "../text/text_file.ts";
import { decodeField } from "./latex.ts";

export interface BibFile {
  readonly file: TextFile;
  readonly tree: BibTree;
}

export interface BibReference {
  readonly file: TextFile;
  readonly entry: DecodedEntry;
}

/** Fields that are specific to one entry and are not inherited through `crossref`. */
const UNINHERITED_FIELD = /^(?:abstract|crossref|doi|file|ids|shorttitle|subtitle|url)$/;

/** A BibTeX entry whose values are display text. Each value is decoded on first access. */
export class DecodedEntry {
  readonly type: string;
  readonly key: SpannedText;
  readonly #bibliography?: Bibliography;
  #rawFields?: ReadonlyMap<string, string>;
  #decodedValues?: Map<string, string>;

  constructor(readonly raw: BibEntry, bibliography?: Bibliography) {
    this.#bibliography = bibliography;
    this.type = raw.type;
    this.key = raw.key;
  }

  /** The caseless key in the `crossref` field. */
  get parentKey(): string | undefined {
    const { crossref } = this.raw;
    return crossref && toCaselessKey(crossref.text);
  }

  /** The entry's own values, followed by those that it inherits through `crossref`. */
  get rawFields(): ReadonlyMap<string, string> {
    if (this.#rawFields) return this.#rawFields;
    const { parentKey } = this;
    const parent = parentKey && this.#bibliography?.getEntry(parentKey);
    if (!parent) return this.#rawFields = this.raw.fields;
    const fields = new Map(this.raw.fields);
    for (const [parentName, value] of parent.raw.fields) {
      const name = parentName === "title" ? "booktitle" : parentName;
      if (!fields.has(name) && !UNINHERITED_FIELD.test(name)) fields.set(name, value);
    }
    return this.#rawFields = fields;
  }

  /** `name` must be in lower case. */
  getField(name: string): string | undefined {
    const rawValue = this.rawFields.get(name);
    if (rawValue === undefined) return undefined;
    const values = this.#decodedValues ??= new Map();
    if (!values.has(name)) values.set(name, decodeField(name, rawValue));
    return values.get(name);
  }

  get fields(): ReadonlyMap<string, string> {
    return new Map(this.rawFields.keys().map((name) => [name, this.getField(name)!]));
  }
}

export class Bibliography {
  /** By source key. For a duplicate key, the last entry within a file wins, and the first file wins. */
  readonly references = new Map<string, BibReference>();
  /** All entries of each key that occurs more than once, in load order. */
  readonly repeatedKeys = new Map<string, BibReference[]>();
  readonly #malformedKeys: ReadonlySet<string>;
  #suggester?: Suggester;

  constructor(
    readonly files: readonly BibFile[],
    /** Whether every included bibliography file was read. */
    readonly isComplete: boolean,
  ) {
    for (const { file, tree } of files) {
      for (const entry of tree.entries) {
        const key = toCaselessKey(entry.key.text);
        const reference = { file, entry: new DecodedEntry(entry, this) };
        const previous = this.references.get(key);
        if (!previous || previous.file === file) this.references.set(key, reference);
        if (!previous) continue;
        if (!this.repeatedKeys.has(key)) appendToGroup(this.repeatedKeys, key, previous);
        appendToGroup(this.repeatedKeys, key, reference);
      }
    }
    this.#malformedKeys = new Set(files.flatMap(({ tree }) => tree.malformedKeys.map(toCaselessKey)));
  }

  getEntry(key: string): DecodedEntry | undefined {
    return this.references.get(key)?.entry;
  }

  /** Returns false if an unreadable file or a malformed entry, reported separately, may define `key`. */
  isKeyLookupReliable(key: string): boolean {
    return this.isComplete && !this.#malformedKeys.has(key);
  }

  findClosestKey(key: string): string | undefined {
    this.#suggester ??= new Suggester([...this.references.values()].map(({ entry }) => entry.key.text));
    return this.#suggester.findClosest(key);
  }
}
