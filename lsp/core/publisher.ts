/**
 * Tracks the diagnostics that the client has received for each file.
 *
 * All diagnostics are pushed. VS Code pulls only for documents that have a tab, and the Explorer's switch for
 * diagnostics does not filter pulled ones.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { hasSameElements, type Task } from "../../compiler/base/mod.ts";
import type { Diagnostic } from "../../compiler/rules/mod.ts";
import type { ProjectDiagnostic, Snapshot } from "../../compiler/workspace/mod.ts";
import { getFileDiagnostics, toProtoDiagnostics } from "../protocol/to_proto.ts";
import { getEarlyDiagnostics } from "./early_diagnostics.ts";
import type { Session } from "./session.ts";

interface FileResult {
  readonly id: string;
  readonly diagnostics: readonly Diagnostic[];
  readonly items: lsp.Diagnostic[];
  readonly json: string;
}

export class DiagnosticsPublisher {
  readonly #results = new Map<string, FileResult>();
  readonly #pushedResults = new Map<string, { uri: string; id: string; isEmpty: boolean }>();
  #nextId = 1;

  constructor(
    private readonly session: Session,
    private readonly send: (params: lsp.PublishDiagnosticsParams) => void,
  ) {}

  /** Publishes syntax errors for the documents that have received no diagnostics yet. */
  *publishEarly(): Task<void> {
    const { client } = this.session;
    for (const [path, document] of client.documents) {
      if (this.#pushedResults.has(path) || client.getDocument(path) !== document) continue;
      const diagnostics = getEarlyDiagnostics(this.session, path);
      if (diagnostics.length > 0) this.#pushDiagnostics(path, this.#computeResult(path, diagnostics));
      yield;
    }
  }

  /** Publishes the diagnostics that changed, starting with those of `priorityPath`. */
  *publish(snapshots: readonly Snapshot[], priorityPath?: string): Task<void> {
    const { client, workspace: { vfs } } = this.session;
    const pathsWithDiagnostics = new Set(snapshots.flatMap(({ diagnostics }) => [...diagnostics.keys()]));
    const aliasesByRealPath = Map.groupBy(pathsWithDiagnostics, (path) => vfs.getRealPath(path));
    const paths = new Set([
      ...priorityPath ? [priorityPath] : [],
      ...client.documents.keys(),
      ...pathsWithDiagnostics,
      ...this.#results.keys(),
    ]);
    for (const path of paths) {
      const aliases = aliasesByRealPath.get(vfs.getRealPath(path)) ?? [];
      const [document, activeDocument] = [client.documents.get(path), client.getDocument(path)];
      // A file's diagnostics go to the documents that hold the checked text or, if it is closed, to one path.
      const isRecipient = activeDocument
        ? document?.file.text === activeDocument.file.text
        : path === aliases[0];
      const result = this.#computeResult(
        path,
        getFileDiagnostics(path, snapshots, isRecipient ? aliases : []),
      );
      if (document || result.items.length > 0) this.#pushDiagnostics(path, result);
      else {
        this.#clearDiagnostics(path);
        this.#results.delete(path);
      }
      yield;
    }
  }

  /** Returns the result for `path`. Its `id` changes only when the serialized diagnostics change. */
  #computeResult(path: string, projectDiagnostics: readonly ProjectDiagnostic[]): FileResult {
    const cached = this.#results.get(path);
    const diagnostics = projectDiagnostics.map(({ diagnostic }) => diagnostic);
    if (cached && hasSameElements(cached.diagnostics, diagnostics)) return cached;
    const items = toProtoDiagnostics(projectDiagnostics, this.session.client);
    const json = JSON.stringify(items);
    const result = {
      id: json === cached?.json ? cached.id : String(this.#nextId++),
      diagnostics,
      items,
      json,
    };
    this.#results.set(path, result);
    return result;
  }

  #pushDiagnostics(path: string, { id, items }: FileResult): void {
    const uri = this.session.client.getExactUri(path);
    const pushedResult = this.#pushedResults.get(path);
    if (pushedResult?.uri === uri && pushedResult.id === id) return;
    if (pushedResult?.uri !== uri) this.#clearDiagnostics(path);
    this.#pushedResults.set(path, { uri, id, isEmpty: items.length === 0 });
    this.send({ uri, version: this.session.client.documents.get(path)?.version, diagnostics: items });
  }

  #clearDiagnostics(path: string): void {
    const pushedResult = this.#pushedResults.get(path);
    if (pushedResult && !pushedResult.isEmpty) this.send({ uri: pushedResult.uri, diagnostics: [] });
    this.#pushedResults.delete(path);
  }
}
