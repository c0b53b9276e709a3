import { compareByCodePoint } from "../../base/collections.ts";
import { SynesisError } from "../../base/errors.ts";
import { quoteText } from "../../base/i18n.ts";
import { basename } from "../../base/paths.ts";
import { isIri } from "../../syntax/value_formats.ts";
import { createInsertion, type TextEdit } from "../../text/text_edit.ts";
import { TextFile } from "../../text/text_file.ts";
import type { FileSystem } from "../../vfs/file_system.ts";
import { readText } from "../../vfs/read_text.ts";

const HEADER = "# Addresses of published concepts. Remove none: other people's data may link to them.";

/** The file of published IRIs, one per line. */
export class Registry {
  readonly iris: ReadonlySet<string>;
  readonly #file: TextFile;
  readonly #lines: readonly string[];

  /** Throws if `path` contains anything but IRIs and comments, since it may then be an unrelated user file. */
  constructor(fileSystem: FileSystem, readonly path: string) {
    const info = fileSystem.getInfo(path);
    const file = info ? readText(fileSystem, path, info) : new TextFile(path, "");
    const name = quoteText(basename(path));
    if (!(file instanceof TextFile)) {
      throw new SynesisError("invalid-file", {
        en: `The REGISTRY ${name} cannot be read as UTF-8 text.`,
        pt: `O REGISTRY ${name} não pode ser lido como texto UTF-8.`,
      });
    }
    const lines = Array.from(
      file.lineStarts,
      (_, line) => file.slice(file.getLineSpan(line)).trim().normalize("NFC"),
    );
    const invalidLineNumber = lines.findIndex((line) => isIriLine(line) && !isIri(line)) + 1;
    if (invalidLineNumber > 0) {
      throw new SynesisError("invalid-file", {
        en:
          `Line ${invalidLineNumber} of the REGISTRY ${name} is not a web address. Correct it, or name another file.`,
        pt:
          `A linha ${invalidLineNumber} do REGISTRY ${name} não é um endereço da web. Corrija-a ou indique outro arquivo.`,
      });
    }
    this.#file = file;
    this.#lines = lines;
    this.iris = new Set(lines.filter(isIriLine));
  }

  /**
   * Adds the unregistered `iris` and removes no line. Sorts the IRIs after the leading comment, unless comments or
   * blank lines divide them into groups, in which case it appends.
   */
  createAdditionEdit(iris: readonly string[]): TextEdit {
    const { text, eol } = this.#file;
    const newIris = iris.filter((iri) => !this.iris.has(iri)).sort(compareByCodePoint);
    if (newIris.length === 0) return createInsertion(this.#file, text.length, "");
    const lines = this.#lines.slice(0, this.#lines.findLastIndex((line) => line !== "") + 1);
    const header = lines.slice(0, lines.findLastIndex((line) => !isIriLine(line)) + 1);
    const registeredIris = lines.slice(header.length);
    const newLines = header.some(isIriLine) ? [...lines, ...newIris] : [
      ...header.length > 0 ? header : [HEADER],
      ...[...registeredIris, ...newIris].sort(compareByCodePoint),
    ];
    return { file: this.#file, start: 0, end: text.length, text: newLines.join(eol) + eol };
  }
}

function isIriLine(line: string): boolean {
  return line !== "" && !line.startsWith("#");
}
