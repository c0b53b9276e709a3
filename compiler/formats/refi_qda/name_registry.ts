/**
 * Maps the names in a project to the names and GUIDs in another tool.
 *
 * An import saves a registry as `NAMES_FILE`, for the entities that have no block to store their original name. An
 * export embeds one in `NAMES_NOTE`, so that a later import restores the project's identifiers.
 *
 * @module
 */

import { appendToGroup } from "../../base/collections.ts";
import type { Identity } from "./refi_project.ts";

export const NAMES_FILE = "refi-qda-names.json";
export const NAMES_NOTE = "Synesis names";

export type NameKind = "code" | "source" | "variable" | "user" | "set" | "case" | "relation";

export interface NameEntry {
  kind: NameKind;
  /** The name in the project. For a set, the `field: value` line of its members. */
  key: string;
  /** The name in the other tool. */
  name: string;
  guid?: string;
  /** A variable's `typeOfVariable`. */
  type?: string;
  /** Whether a variable's values came from cases. */
  isCaseVariable?: boolean;
}

export class NameRegistry {
  readonly #byKey = new Map<string, NameEntry>();
  readonly #byName = new Map<string, NameEntry[]>();

  /** Returns undefined if `json` is not a list of entries. */
  static parse(json: string): NameRegistry | undefined {
    let entries: unknown;
    try {
      entries = JSON.parse(json);
    } catch {
      return undefined;
    }
    if (!Array.isArray(entries) || !entries.every(isNameEntry)) return undefined;
    const registry = new NameRegistry();
    for (const entry of entries) registry.add(entry);
    return registry;
  }

  get size(): number {
    return this.#byKey.size;
  }

  /** The first entry for a key is kept. */
  add(entry: NameEntry): void {
    if (this.get(entry.kind, entry.key)) return;
    this.#byKey.set(`${entry.kind}\n${entry.key}`, entry);
    appendToGroup(this.#byName, `${entry.kind}\n${entry.name}`, entry);
  }

  get(kind: NameKind, key: string): NameEntry | undefined {
    return this.#byKey.get(`${kind}\n${key}`);
  }

  /** Returns the keys exported under `name`. Some tools replace GUIDs, so `guid` only disambiguates equal names. */
  findKeys(kind: NameKind, { name, guid }: Partial<Identity>): string[] {
    const entries = this.#byName.get(`${kind}\n${name}`) ?? [];
    const exactEntries = entries.filter((entry) => entry.guid === guid);
    return (exactEntries.length > 0 ? exactEntries : entries).map(({ key }) => key);
  }

  serialize(): string {
    return `[\n${[...this.#byKey.values()].map((entry) => `  ${JSON.stringify(entry)}`).join(",\n")}\n]\n`;
  }
}

function isNameEntry(value: Partial<Record<keyof NameEntry, unknown>> | null): value is NameEntry {
  return [value?.kind, value?.key, value?.name, value?.guid ?? "", value?.type ?? ""]
    .every((member) => typeof member === "string");
}
