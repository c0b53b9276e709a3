/** The GUID lookup tables and the size counter that the readers of a REFI-QDA file share. */

import { SynesisError } from "../../base/errors.ts";
import { quoteText } from "../../base/i18n.ts";
import type { Note } from "../../import/project_builder.ts";
import { extractDocxText } from "../docx/text.ts";
import { type Element, findElements, getAttribute, getChildElements, getLocalName } from "../xml.ts";
import type { Archive } from "./archive.ts";
import { getElementDescription, getGuid, getTargetGuids } from "./elements.ts";
import { assertImportSizeLimit } from "./import_limits.ts";
import type { LossReport } from "./loss_report.ts";
import { normalizeRawText } from "./offsets.ts";
import type { Attribute, Code, Identity, Selection, Source } from "./refi_project.ts";

export class ReadContext {
  readonly codes = new Map<string, Code>();
  readonly sources = new Map<string, Source>();
  /** By GUID. A selection with several coders has one entry for each coder. */
  readonly selections = new Map<string, Selection[]>();
  readonly notes: Map<string, Element>;
  /** The notes that were already read as a memo, source or standalone note. */
  readonly attachedNotes = new Set<Element>();
  /** The texts that exist only as DOCX. Lines end in CRLF, which positions may count once or twice. */
  readonly docxTexts = new Map<Element, string>();
  readonly #users: Map<string, Element>;
  readonly #variables: Map<string, Element>;
  #totalTextLength = 0;

  constructor(root: Element, private readonly archive: Archive, readonly lossReport: LossReport) {
    const indexByGuid = (...path: string[]) =>
      new Map(findElements(root, ...path).map((element) => [getGuid(element), element]));
    this.notes = indexByGuid("Notes", "Note");
    this.#users = indexByGuid("Users", "User");
    this.#variables = indexByGuid("Variables", "Variable");
  }

  /**
   * Adds the length of `text` to the total, and throws above the size limit: a small file can select or reference
   * a large text any number of times.
   */
  trackTextSize(text: string): string {
    assertImportSizeLimit(this.#totalTextLength += text.length);
    return text;
  }

  /** Extracts the DOCX text of each element under `root` that has no plain text. */
  async loadDocxTexts(root: Element): Promise<void> {
    const elements = [...findElements(root, "Sources").flatMap(getChildElements), ...this.notes.values()]
      .flatMap((element) => [element, ...getChildElements(element)]);
    for (const element of elements) {
      const path = getAttribute(element, "richTextPath");
      if (!path || this.#readPlainText(element)) continue;
      const bytes = await this.archive.readDocx(path);
      if (!bytes) continue;
      try {
        this.docxTexts.set(
          element,
          this.trackTextSize((await extractDocxText(bytes)).replaceAll("\n", "\r\n")),
        );
      } catch (error) {
        if (!(error instanceof SynesisError)) throw error;
        const name = quoteText(getOwnerName(element) || path);
        throw new SynesisError("invalid-file", {
          en: `The text of ${name} cannot be read. ${error.localizedMessage.en}`,
          pt: `Não é possível ler o texto de ${name}. ${error.localizedMessage.pt}`,
        });
      }
    }
  }

  readRawText(element: Element): string | undefined {
    const text = this.docxTexts.get(element) ?? this.#readPlainText(element);
    return text && this.trackTextSize(text);
  }

  #readPlainText(element: Element): string | undefined {
    return this.archive.getText(getAttribute(element, "plainTextPath"), getOwnerName(element)) ??
      findElements(element, "PlainTextContent")[0]?.text;
  }

  getUsers(): Identity[] {
    return [...this.#users].map(([guid, user]) => ({ guid, name: getUserName(user) }));
  }

  resolveGuids<T>(guids: string[], entitiesByGuid: Map<string, T>): T[] {
    const entities = guids.flatMap((guid) => entitiesByGuid.get(guid) ?? []);
    this.lossReport.add("brokenReference", guids.length - entities.length);
    return entities;
  }

  getCoder(element: Element): string | undefined {
    const user = this.#users.get(getGuid(element, "creatingUser"));
    return user && this.trackTextSize(getUserName(user));
  }

  resolveCodes(element: Element, ...path: string[]): Code[] {
    const codes = this.resolveGuids(getTargetGuids(element, ...path), this.codes);
    for (const { name } of codes) this.trackTextSize(name);
    return codes;
  }

  resolveNotes(element: Element): Element[] {
    return this.resolveGuids(getTargetGuids(element, "NoteRef"), this.notes);
  }

  readMemos(element: Element): string[] {
    return this.resolveNotes(element).map((note) => this.readMemo(note));
  }

  /** Returns the note's text, prefixed with its name unless the text starts with that name. */
  readMemo(element: Element): string {
    const { name, text } = this.readNote(element);
    return text.startsWith(name) ? text : `${name}\n${text}`;
  }

  readNote(element: Element): Note {
    const raw = this.readRawText(element);
    const isMissing = raw === undefined &&
      !!(getAttribute(element, "plainTextPath") || getAttribute(element, "richTextPath"));
    if (isMissing && !this.attachedNotes.has(element)) this.lossReport.add("missingNote");
    this.attachedNotes.add(element);
    const parts = new Set([
      this.trackTextSize(getElementDescription(element)),
      normalizeRawText(raw ?? "").trim(),
    ]);
    return {
      name: this.trackTextSize(getAttribute(element, "name")),
      text: [...parts].filter(Boolean).join("\n\n"),
    };
  }

  readAttributes(element: Element): Attribute[] {
    return findElements(element, "VariableValue").flatMap((variableValue) => {
      const value = getChildElements(variableValue).find((child) => getLocalName(child) !== "VariableRef")
        ?.text.trim();
      if (!value) return [];
      return this.resolveGuids(getTargetGuids(variableValue, "VariableRef"), this.#variables).map((
        variable,
      ) => ({
        guid: getGuid(variable),
        name: getAttribute(variable, "name"),
        type: getAttribute(variable, "typeOfVariable") || undefined,
        value,
        description: getElementDescription(variable),
      }));
    });
  }
}

function getUserName(user: Element): string {
  return getAttribute(user, "name") || getAttribute(user, "id") || getGuid(user);
}

/** The name of a text, or of the PDF or recording that it belongs to. */
function getOwnerName(element: Element): string {
  const { parent } = element;
  return getAttribute(element, "name") ||
    (parent && "attributes" in parent ? getAttribute(parent, "name") : "");
}
