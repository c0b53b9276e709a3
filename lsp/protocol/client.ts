/**
 * The facade through which features access the client: its capabilities, language, open documents and position
 * encoding. It holds no connection, so features run without a server.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import type { Language, LocalizedText } from "../../compiler/base/mod.ts";
import type { Location, PathMove, TextEdit, TextFile } from "../../compiler/text/mod.ts";
import { DocumentStore, type OpenDocument } from "./documents.ts";
import { chooseEncoding, type Encoding } from "./encoding.ts";
import { fromProtoPosition, fromProtoRange } from "./from_proto.ts";
import {
  toProtoLocation,
  toProtoPosition,
  toProtoRange,
  toProtoTextEdit,
  toProtoWorkspaceEdit,
} from "./to_proto.ts";

export class Client {
  readonly encoding: Encoding;
  readonly #store: DocumentStore;
  /** Maps any path of a file to the path of its active document. */
  findDocumentPath: (path: string) => string | undefined = (path) => path;

  constructor(readonly capabilities: lsp.ClientCapabilities = {}, readonly language: Language = "en") {
    this.encoding = chooseEncoding(capabilities.general?.positionEncodings);
    this.#store = new DocumentStore(this.encoding);
  }

  /** The open documents, keyed by the path of their URI. */
  get documents(): ReadonlyMap<string, OpenDocument> {
    return this.#store.documentsByPath;
  }

  /** Returns the document whose text the workspace reads at `path`, which may be another path of its file. */
  getDocument(path: string): OpenDocument | undefined {
    return this.documents.get(this.findDocumentPath(path) ?? path);
  }

  localize(text: LocalizedText): string {
    return text[this.language];
  }

  openDocument(document: lsp.TextDocumentItem): void {
    this.#store.openDocument(document);
  }

  changeDocument(params: lsp.DidChangeTextDocumentParams): void {
    this.#store.changeDocument(params);
  }

  closeDocument(path: string): void {
    this.#store.closeDocument(path);
  }

  /** Returns the URI under which the file at `path` is open, or else the URI of `path`. */
  getUri(path: string): string {
    return this.getDocument(path)?.uri ?? this.getExactUri(path);
  }

  /** Unlike `getUri`, never returns the URI of another path of the file. */
  getExactUri(path: string): string {
    return this.#store.getUri(path);
  }

  toOffset(file: TextFile, position: lsp.Position): number {
    return fromProtoPosition(this.encoding, file, position);
  }

  fromProtoRange(file: TextFile, range: lsp.Range): Location {
    return fromProtoRange(this.encoding, file, range);
  }

  toPosition(file: TextFile, offset: number): lsp.Position {
    return toProtoPosition(this.encoding, file, offset);
  }

  toRange(location: Location): lsp.Range {
    return toProtoRange(this.encoding, location);
  }

  toLocation(location: Location): lsp.Location {
    return toProtoLocation(this, location);
  }

  toTextEdit(edit: TextEdit): lsp.TextEdit {
    return toProtoTextEdit(this, edit);
  }

  toWorkspaceEdit(edits: readonly TextEdit[], moves: readonly PathMove[] = []): lsp.WorkspaceEdit {
    return toProtoWorkspaceEdit(this, edits, moves);
  }
}
