import { appendToGroup, EMPTY_ARRAY } from "../base/collections.ts";
import { isConceptUse, type ResolvedBlock } from "./resolved_block.ts";

/** Node indexes by key. They are grouped on first use, because a plain check never reads them. */
class IndexGroups {
  readonly #keys: string[] = [];
  readonly #indexes: number[] = [];
  #byKey?: Map<string, number[]>;

  /** Must not be called after `byKey` is read. */
  add(key: string, index: number): void {
    this.#keys.push(key);
    this.#indexes.push(index);
  }

  get byKey(): ReadonlyMap<string, number[]> {
    if (this.#byKey) return this.#byKey;
    const groups = new Map<string, number[]>();
    this.#keys.forEach((key, position) => appendToGroup(groups, key, this.#indexes[position]));
    this.#keys.length = this.#indexes.length = 0;
    return this.#byKey = groups;
  }
}

/** The nodes of one file by the codes that they name, so that a search for a code resolves no other block. */
export class CodeIndex {
  /** By code key: one node index for each use, in ascending order. */
  readonly #useIndexes = new IndexGroups();
  /** By code key: the concepts with that name, and the blocks that mention it without using it. */
  readonly #mentionIndexes = new IndexGroups();
  /** By code key: the blocks with that name in the relation position of a chain. */
  readonly #relationIndexes = new IndexGroups();
  /** The blocks with a field that the template does not define for their kind, in ascending order. */
  readonly undefinedFieldIndexes: number[] = [];

  /** Must be called in node order. */
  add(index: number, { kind, key, values }: ResolvedBlock): void {
    if (kind === "ONTOLOGY") this.#mentionIndexes.add(key, index);
    for (const value of values) {
      if (value.spec?.scope !== kind && this.undefinedFieldIndexes.at(-1) !== index) {
        this.undefinedFieldIndexes.push(index);
      }
      if (value.elements.length === 0) continue;
      const indexes = isConceptUse(kind, value) ? this.#useIndexes : this.#mentionIndexes;
      for (const code of value.concepts) indexes.add(code.key, index);
      if (value.concepts.length === value.elements.length) continue;
      let conceptIndex = 0;
      for (const element of value.elements) {
        if (element === value.concepts[conceptIndex]) conceptIndex++;
        else this.#relationIndexes.add(element.key, index);
      }
    }
  }

  countUses(): Map<string, number> {
    return new Map(this.#useIndexes.byKey.entries().map(([key, indexes]) => [key, indexes.length]));
  }

  findUses(keys: Iterable<string>): number[] {
    return mergeIndexes([...keys].map((key) => this.#useIndexes.byKey.get(key)));
  }

  findOccurrences(key: string): number[] {
    return mergeIndexes([this.#useIndexes.byKey.get(key), this.#mentionIndexes.byKey.get(key)]);
  }

  /** Returns the blocks with an undefined field, or with a list or chain element that satisfies `predicate`. */
  findMatches(predicate: (key: string, isRelation: boolean) => boolean): number[] {
    const lists = [this.undefinedFieldIndexes];
    for (const groups of [this.#useIndexes, this.#mentionIndexes, this.#relationIndexes]) {
      const isRelation = groups === this.#relationIndexes;
      groups.byKey.forEach((indexes, key) => predicate(key, isRelation) && lists.push(indexes));
    }
    return mergeIndexes(lists);
  }
}

/** Returns the distinct indexes in ascending order. */
function mergeIndexes(lists: readonly (readonly number[] | undefined)[]): number[] {
  return lists.flatMap((list) => list ?? EMPTY_ARRAY).sort((a, b) => a - b)
    .filter((index, position, sorted) => index !== sorted[position - 1]);
}
