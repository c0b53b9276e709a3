/**
 * The client's open documents, maintained from `didOpen`, `didChange` and `didClose` notifications.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { memoizeByText } from "../../compiler/base/mod.ts";
import { TextFile } from "../../compiler/text/mod.ts";
import type { Encoding } from "./encoding.ts";
import { fromProtoRange } from "./from_proto.ts";
import { pathToUri, uriToPath } from "./uris.ts";

export interface OpenDocument {
  /** The URI exactly as the client sent it. */
  readonly uri: string;
  readonly version: number;
  readonly file: TextFile;
  /** A client that sends a byte order mark counts it in positions, so `file` has a space at offset 0. */
  readonly hasBom: boolean;
}

function createDocument(uri: string, version: number, text: string): OpenDocument {
  const hasBom = text.startsWith("\ufeff");
  return { uri, version, hasBom, file: new TextFile(uriToPath(uri), hasBom ? ` ${text.slice(1)}` : text) };
}

export class DocumentStore {
  readonly #documents = new Map<string, OpenDocument>();
  readonly #getFileUri = memoizeByText(pathToUri);

  constructor(private readonly encoding: Encoding) {}

  get documentsByPath(): ReadonlyMap<string, OpenDocument> {
    return this.#documents;
  }

  openDocument({ uri, version, text }: lsp.TextDocumentItem): void {
    this.#documents.set(uriToPath(uri), createDocument(uri, version, text));
  }

  changeDocument({ textDocument: { uri, version }, contentChanges }: lsp.DidChangeTextDocumentParams): void {
    let document = this.#documents.get(uriToPath(uri));
    if (!document) return;
    // The range of each change refers to the text produced by the previous change.
    for (const change of contentChanges) {
      const file: TextFile = document.file;
      document = "range" in change
        ? {
          ...document,
          file: file.applyEdit(fromProtoRange(this.encoding, file, change.range), change.text),
        }
        : createDocument(document.uri, version, change.text);
    }
    this.#documents.set(document.file.path, { ...document, version });
  }

  closeDocument(path: string): void {
    this.#documents.delete(path);
  }

  /** Returns the URI that the client sent if `path` is open, and otherwise its `file:` URI. */
  getUri(path: string): string {
    return this.#documents.get(path)?.uri ?? this.#getFileUri(path);
  }
}
