/**
 * Builds documentation from plain text. This is the only module that adds markup and escapes user text.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { escapeMarkdown, type LocalizedText, truncateText } from "../../compiler/base/mod.ts";
import type { Client } from "../protocol/client.ts";

const MAX_PARAGRAPH_LENGTH = 2000;
const MAX_LIST_LENGTH = 30;

type Text = string | LocalizedText;

export class MarkupBuilder {
  readonly #paragraphs: string[] = [];
  readonly #isMarkdown: boolean;

  constructor(
    private readonly client: Client,
    formats = client.capabilities.textDocument?.hover?.contentFormat,
  ) {
    this.#isMarkdown = formats?.includes("markdown") ?? false;
  }

  addTitle(name: string, kind: Text): this {
    return this.#addMarkup(`${this.#formatBold(name)} — ${this.#formatPlain(kind)}`);
  }

  addParagraph(text: Text | undefined): this {
    return text
      ? this.#addMarkup(this.#formatPlain(text).replaceAll("\n", this.#isMarkdown ? "  \n" : "\n"))
      : this;
  }

  /** Adds a labelled, comma-separated list, unless `values` is empty. */
  addLabeledList(label: Text, values: readonly string[]): this {
    const listText = values.slice(0, MAX_LIST_LENGTH).join(", ") +
      (values.length > MAX_LIST_LENGTH ? ", …" : "");
    return values.length === 0
      ? this
      : this.#addMarkup(`${this.#formatBold(label)}: ${this.#formatPlain(listText)}`);
  }

  addBulletList(lines: readonly string[]): this {
    const bullets = lines.slice(0, MAX_LIST_LENGTH).map((line) => `- ${this.#formatPlain(line)}`);
    return bullets.length === 0
      ? this
      : this.#addMarkup(bullets.join("\n") + (lines.length > MAX_LIST_LENGTH ? "\n- …" : ""));
  }

  addQuotation(text: string, source: string): this {
    return this.#addMarkup(`> ${this.#formatPlain(`${text.replaceAll("\n", " ")} (${source})`)}`);
  }

  render(): lsp.MarkupContent {
    return { kind: this.#isMarkdown ? "markdown" : "plaintext", value: this.#paragraphs.join("\n\n") };
  }

  #addMarkup(paragraph: string): this {
    this.#paragraphs.push(paragraph);
    return this;
  }

  #formatPlain(text: Text): string {
    const plain = truncateText(
      typeof text === "string" ? text : this.client.localize(text),
      MAX_PARAGRAPH_LENGTH,
    );
    return this.#isMarkdown ? escapeMarkdown(plain) : plain;
  }

  #formatBold(text: Text): string {
    return this.#isMarkdown ? `**${this.#formatPlain(text)}**` : this.#formatPlain(text);
  }
}

/** Returns a plain string if the client declares no `formats`. */
export function toDocumentation(
  content: lsp.MarkupContent | undefined,
  formats: readonly lsp.MarkupKind[],
): lsp.MarkupContent | string | undefined {
  return formats.length > 0 ? content : content?.value;
}
