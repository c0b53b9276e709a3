/** What `add` added to a project, and what it left out. */

import { appendToGroup } from "../base/collections.ts";
import type { OptionFormatter } from "../base/errors.ts";
import type { LocalizedText } from "../base/i18n.ts";

/** The number of records of each kind that were added. */
export interface AddCounts {
  sources: number;
  items: number;
  concepts: number;
  transcripts: number;
  references: number;
  /** The fields that the template gained. */
  fields: number;
  /** The values that existing sources and concepts gained. */
  values: number;
}

export type AddNote = (formatOption: OptionFormatter) => LocalizedText;

const HEADINGS = {
  differentValue: {
    en: "Values that differ from those in the project, which were kept",
    pt: "Valores que diferem dos do projeto, que foram mantidos",
  },
  invalidValue: {
    en: "Values left out because the template does not allow them",
    pt: "Valores deixados de fora porque o template não os permite",
  },
  differentTranscript: {
    en: "Files left out because their source already has a different transcript",
    pt: "Arquivos deixados de fora porque a fonte já tem outra transcrição",
  },
  duplicateReference: {
    en: "References left out because the bibliography has the work",
    pt: "Referências deixadas de fora porque a bibliografia já tem a obra",
  },
  changedKey: {
    en: "Reference keys replaced because they are in use or cannot be cited",
    pt: "Chaves de referência substituídas por estarem em uso ou não poderem ser citadas",
  },
  keylessRow: {
    en: "Rows left out because they have no key",
    pt: "Linhas deixadas de fora por não terem chave",
  },
};

const MAX_LISTED_COUNT = 20;

export class AddReport {
  readonly counts: AddCounts = {
    sources: 0,
    items: 0,
    concepts: 0,
    transcripts: 0,
    references: 0,
    fields: 0,
    values: 0,
  };
  readonly #notes: AddNote[] = [];
  readonly #omissions = new Map<keyof typeof HEADINGS, string[]>();

  /** Prefixes the message with `fileName`, if there is one. */
  addNote(note: LocalizedText | AddNote, fileName?: string): void {
    const prefix = fileName === undefined ? "" : `${fileName}: `;
    this.#notes.push((formatOption) => {
      const { en, pt } = typeof note === "function" ? note(formatOption) : note;
      return { en: prefix + en, pt: prefix + pt };
    });
  }

  addOmission(kind: keyof typeof HEADINGS, detail: string): void {
    appendToGroup(this.#omissions, kind, detail);
  }

  formatNotes(formatOption: OptionFormatter): LocalizedText[] {
    const omissionNotes = Array.from(this.#omissions, ([kind, details]) => {
      const lines = [
        ...details.slice(0, MAX_LISTED_COUNT),
        ...details.length > MAX_LISTED_COUNT ? ["…"] : [],
      ];
      const suffix = [`: ${details.length}`, ...lines].join("\n  ");
      return { en: HEADINGS[kind].en + suffix, pt: HEADINGS[kind].pt + suffix };
    });
    return [...this.#notes.map((note) => note(formatOption)), ...omissionNotes];
  }
}
