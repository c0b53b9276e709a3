/** Restores the identifiers that an export replaced, and records the names and GUIDs that an import replaces. */

import type { Note } from "../../import/project_builder.ts";
import { type NameEntry, type NameKind, NameRegistry, NAMES_NOTE } from "./name_registry.ts";
import type { Identity } from "./refi_project.ts";
import { deriveGuid } from "./write_xml.ts";

export class ImportNames {
  /** The entries to save beside the project file. */
  readonly originalNames = new NameRegistry();
  /** The notes of the archive, except the one that contains the registry. */
  readonly otherNotes: Note[];
  readonly #embeddedRegistry: NameRegistry | undefined;

  constructor(notes: Note[]) {
    const note = notes.find(({ name }) => name === NAMES_NOTE);
    this.#embeddedRegistry = note && NameRegistry.parse(note.text);
    this.otherNotes = notes.filter((candidate) => !this.#embeddedRegistry || candidate !== note);
  }

  /** Returns the project's names for `entity` at export time, or else its current name. */
  findKeys(kind: NameKind, entity: Pick<Identity, "name"> & Partial<Identity>): string[] {
    const keys = this.#embeddedRegistry?.findKeys(kind, entity) ?? [];
    return keys.length > 0 ? keys : [entity.name];
  }

  /** Skips `entry` if an export would derive the same name and GUID from its key. */
  recordEntry(entry: NameEntry): void {
    const { kind, key, name, guid, isCaseVariable } = entry;
    if (key !== name || isCaseVariable || (guid && guid !== deriveGuid(kind, name))) {
      this.originalNames.add(entry);
    }
  }
}
