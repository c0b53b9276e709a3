import { listExplorerCommands } from "../testdata/support/explorer.ts";
import assert from "node:assert/strict";
import { Workspace } from "../compiler/workspace/workspace.ts";
import { createDiskFixture, readFixture } from "../testdata/support/fixture.ts";
import { fc, getFuzzParameters, mutation, STUDY } from "../testdata/support/mutations.ts";
import { startServer, toFileUri } from "../testdata/support/server.ts";
import { Client } from "./protocol/client.ts";
import { getFileDiagnostics, toProtoDiagnostics } from "./protocol/to_proto.ts";

const FILES = readFixture(STUDY.replace("code: Sharing", "code: 𠮷é, Sharing")).files;
const FILE_NAMES = ["a.syn", "a.syn", "b.syn", "c.syno", "c.syno", "study.synt", "study.synp", "refs.bib"];
const SYMBOL_NAMES = ["Trust", "Care", "@ana", "", "a, b -> c", "𠮷", "__proto__", "END", "code"];
const [REQUEST_FAILED, METHOD_NOT_FOUND] = [-32803, -32601];

const FULL_CAPABILITIES = {
  workspace: { workspaceEdit: { documentChanges: true }, diagnostics: { refreshSupport: true } },
  textDocument: {
    diagnostic: {},
    hover: { contentFormat: ["markdown"] },
    definition: { linkSupport: true },
    completion: { completionItem: { snippetSupport: true } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    codeAction: {
      codeActionLiteralSupport: { codeActionKind: { valueSet: [] } },
      dataSupport: true,
      resolveSupport: { properties: ["edit"] },
    },
  },
};

const DOCUMENT_METHODS = `
  hover definition references documentHighlight inlayHint prepareCallHierarchy prepareTypeHierarchy completion
  signatureHelp formatting rangeFormatting prepareRename rename codeAction documentSymbol foldingRange
  selectionRange documentLink codeLens semanticTokens/full semanticTokens/full/delta semanticTokens/range
`.trim().split(/\s+/).map((name) => `textDocument/${name}`);

const NOTIFICATIONS = [
  ...["didClose", "didOpen", "didChange", "didSave"].map((name) => `textDocument/${name}`),
  ...["Configuration", "WatchedFiles", "WorkspaceFolders"].map((name) => `workspace/didChange${name}`),
];

/** Requests whose params are an element of an earlier response, keyed by the earlier method. */
const FOLLOW_UP_METHODS = {
  "textDocument/completion": ["completionItem/resolve"],
  "textDocument/codeAction": ["codeAction/resolve"],
  "textDocument/prepareCallHierarchy": ["callHierarchy/incomingCalls", "callHierarchy/outgoingCalls"],
  "textDocument/prepareTypeHierarchy": ["typeHierarchy/supertypes", "typeHierarchy/subtypes"],
};

const LENGTH_FUNCTIONS = {
  "utf-16": (text) => text.length,
  "utf-8": (text) => new TextEncoder().encode(text).length,
  "utf-32": (text) => [...text].length,
};

const splitLines = (text) => text.split(/\r\n|\r|\n/);
const pickElement = (list, seed) => list[seed % list.length];

/** A client that keeps a model of every document's text, against which responses are checked. */
class ModelClient {
  buffers = new Map();
  publishedDiagnostics = new Map();
  version = 0;

  constructor(readonly client, readonly directory, readonly encoding, readonly commands) {
    this.names = new Map(FILE_NAMES.map((name) => [this.getDocumentId(name).uri, name]));
  }

  getDocumentId = (name) => ({ uri: toFileUri(this.directory.path(name)), version: this.version });
  getFileName = (uri) => this.names.get(uri);
  getText = (name) => this.buffers.get(name) ?? this.directory.read(name);
  sendNotification = (event, name, overrides = {}, documentOverrides = {}) =>
    this.client.notify(`textDocument/${event}`, {
      textDocument: { ...this.getDocumentId(name), ...documentOverrides },
      ...overrides,
    });

  getEndPosition(text) {
    const lines = splitLines(text);
    return { line: lines.length - 1, character: LENGTH_FUNCTIONS[this.encoding](lines.at(-1)) };
  }

  /** Selects a range whose endpoints split neither a code point nor a CRLF. */
  selectRange(name, { offset: offsetSeed, removed: removedCount }) {
    const characters = this.getText(name).match(/\r\n|[^]/gu) ?? [];
    const start = offsetSeed % (characters.length + 1);
    const [before, textThroughEnd] = [start, start + removedCount].map((end) =>
      characters.slice(0, end).join("")
    );
    const range = { start: this.getEndPosition(before), end: this.getEndPosition(textThroughEnd) };
    return { before, range, after: this.getText(name).slice(textThroughEnd.length) };
  }

  async openDocument(name) {
    if (this.buffers.has(name)) return;
    this.buffers.set(name, this.getText(name));
    await this.sendNotification("didOpen", name, {}, { languageId: "synesis", text: this.getText(name) });
  }

  async closeDocument(name) {
    if (this.buffers.delete(name)) await this.sendNotification("didClose", name);
  }

  async saveDocument(name) {
    await this.openDocument(name);
    this.directory.write(name, this.getText(name));
    await this.sendNotification("didSave", name);
  }

  async editDocument(name, edits) {
    await this.openDocument(name);
    const contentChanges = edits.map((edit) => {
      const { before, range, after } = this.selectRange(name, edit);
      this.buffers.set(name, before + edit.inserted + after);
      return { range, text: edit.inserted };
    });
    this.version++;
    await this.sendNotification("didChange", name, { contentChanges });
  }

  /** All document methods share one params object, since each ignores unknown members. */
  buildRequests(name, edit, overshoot) {
    const { range } = this.selectRange(name, edit);
    range.end = {
      line: range.end.line + overshoot.lines,
      character: range.end.character + overshoot.columns,
    };
    const symbolName = pickElement(SYMBOL_NAMES, edit.offset);
    const params = {
      textDocument: this.getDocumentId(name),
      position: range.end,
      positions: [range.start, range.end],
      range,
      newName: symbolName,
      previousResultId: "1",
      options: { tabSize: 4, insertSpaces: true },
      context: { diagnostics: [], includeDeclaration: true, triggerKind: 1 },
    };
    const file = this.directory.path(name);
    const args = pickElement([{ file }, { activeFile: file }, { bibref: symbolName }, {
      concept: symbolName,
    }], edit.file);
    return [
      ...DOCUMENT_METHODS.map((method) => [method, params]),
      ["workspace/symbol", { query: symbolName }],
      ["workspace/executeCommand", { command: pickElement(this.commands, edit.offset), arguments: [args] }],
      [pickElement(this.commands, edit.file), args],
    ];
  }

  async sendRequests(name, [edit], { overshoot }) {
    await Promise.all(
      this.buildRequests(name, edit, overshoot).map(async ([method, params]) => {
        const response = await this.sendCheckedRequest(name, method, params);
        for (const followUpMethod of FOLLOW_UP_METHODS[method] ?? []) {
          const item = pickElement(response?.items ?? response ?? [], edit.offset);
          if (item) {
            await this.sendCheckedRequest(
              this.getFileName(item.uri) ?? name,
              followUpMethod,
              followUpMethod.endsWith("resolve") ? item : { item },
            );
          }
        }
      }),
    );
  }

  /** Accepts any response except MethodNotFound, which makes the VS Code extension retry. */
  async sendMalformedRequests(name, [edit], { overshoot, arbitraryJson }) {
    await Promise.all(
      this.buildRequests(name, edit, overshoot).map(([method, params]) => {
        const malformedParams = pickElement(
          [undefined, [arbitraryJson], {
            ...params,
            [pickElement(Object.keys(params), edit.offset)]: arbitraryJson,
          }],
          edit.file,
        );
        return this.client.request(method, malformedParams).catch((error) =>
          assert.ok(error.code < 0 && error.code !== METHOD_NOT_FOUND, `${method}: ${error.message}`)
        );
      }),
    );
  }

  /** Uses a document outside the project, so the project's diagnostics must not change. */
  async sendMalformedNotifications(_name, [edit], { arbitraryJson }) {
    const textDocument = { uri: "untitled:unrelated", languageId: "synesis", version: 1, text: "ITEM" };
    const malformedDocument = {
      ...textDocument,
      [pickElement(["languageId", "version", "text"], edit.offset)]: arbitraryJson,
    };
    const changes = pickElement([arbitraryJson, [arbitraryJson], [{ text: arbitraryJson }], [{
      range: arbitraryJson,
      text: "x",
    }]], edit.file);
    for (
      const params of [undefined, { textDocument: malformedDocument }, {
        textDocument,
        contentChanges: changes,
      }]
    ) {
      for (const method of NOTIFICATIONS) await this.client.notify(method, params);
    }
  }

  async sendCheckedRequest(name, method, params) {
    const response = await this.client.request(method, params).catch((error) =>
      assert.equal(error.code, REQUEST_FAILED, `${method}: ${error.message}`)
    );
    if (!method.includes("/semanticTokens")) this.checkRanges(response, name);
    else if (response?.data) this.checkRanges(decodeTokenRanges(response.data), name);
    return response;
  }

  /**
   * Asserts that each range in `value` is within the document of the nearest enclosing URI, by default
   * `name`.
   */
  checkRanges(value, name) {
    if (typeof value !== "object" || value === null) return;
    if ("line" in value && "character" in value) {
      const line = splitLines(this.getText(name))[value.line];
      const isInside = line !== undefined && value.character >= 0 &&
        value.character <= LENGTH_FUNCTIONS[this.encoding](line);
      return assert.ok(isInside, `${JSON.stringify(value)} is outside ${name}`);
    }
    if (value.start?.line !== undefined) {
      const { start, end } = value;
      assert.ok(
        (end.line - start.line || end.character - start.character) >= 0,
        `range ${JSON.stringify(value)} ends before its start`,
      );
    }
    const documentName =
      this.getFileName(value.uri ?? value.targetUri ?? value.textDocument?.uri ?? value.from?.uri) ??
        name;
    for (const [key, member] of Object.entries(value)) {
      if (key === "data") continue;
      this.checkRanges(member, key === "originSelectionRange" ? name : this.getFileName(key) ?? documentName);
    }
  }

  /** Waits for validation, and returns the published diagnostics of each file. */
  async collectDiagnostics() {
    await this.client.request("synesis/validateWorkspace", {}).catch(({ code }) =>
      assert.equal(code, REQUEST_FAILED)
    );
    for (const { method, params } of this.client.notifications.splice(0)) {
      if (method === "textDocument/publishDiagnostics") {
        this.publishedDiagnostics.set(params.uri, params.diagnostics);
      }
    }
    const diagnosticsByFile = {};
    for (const name of FILES.keys()) {
      diagnosticsByFile[name] = this.publishedDiagnostics.get(this.getDocumentId(name).uri) ?? [];
    }
    return diagnosticsByFile;
  }

  /** Returns the diagnostics that a new workspace computes from the current texts. */
  computeExpectedDiagnostics() {
    const workspace = new Workspace();
    const client = new Client({ general: { positionEncodings: [this.encoding] } });
    for (const [name, text] of this.buffers) workspace.vfs.open(this.directory.path(name), text);
    const paths = [...FILES.keys()].map(this.directory.path);
    const standalonePaths = [...this.buffers.keys()].map(this.directory.path)
      .filter((path) => workspace.findIncludingProjects(path).length === 0);
    const snapshots = [this.directory.path("study.synp"), ...standalonePaths].map((path) =>
      workspace.getSnapshot(path)
    );
    const diagnosticLists = paths.map((path) =>
      toProtoDiagnostics(getFileDiagnostics(path, snapshots), client)
    );
    return JSON.parse(
      JSON.stringify(Object.fromEntries([...FILES.keys()].map((name, i) => [name, diagnosticLists[i]]))),
    );
  }
}

function decodeTokenRanges(data) {
  const ranges = [];
  for (let index = 0, line = 0, character = 0; index < data.length; index += 5) {
    line += data[index];
    character = data[index + 1] + (data[index] === 0 ? character : 0);
    ranges.push({ start: { line, character }, end: { line, character: character + data[index + 2] } });
  }
  return ranges;
}

const createMostlyZeroArbitrary = (max) =>
  fc.oneof({ weight: 5, arbitrary: fc.constant(0) }, { weight: 1, arbitrary: fc.nat(max) });
const step = fc.record({
  action: fc.constantFrom(
    "editDocument",
    "editDocument",
    "editDocument",
    "sendRequests",
    "sendRequests",
    "openDocument",
    "closeDocument",
    "saveDocument",
    "sendMalformedRequests",
    "sendMalformedNotifications",
  ),
  name: fc.constantFrom(...FILE_NAMES),
  edits: fc.array(mutation, { minLength: 1, maxLength: 3 }),
  overshoot: fc.record({
    lines: createMostlyZeroArbitrary(100),
    columns: createMostlyZeroArbitrary(2 ** 30),
  }),
  arbitraryJson: fc.jsonValue({ maxDepth: 2 }),
});

for (
  const [encoding, capabilities] of [["utf-16", FULL_CAPABILITIES], ["utf-8", {}], [
    "utf-32",
    FULL_CAPABILITIES,
  ]]
) {
  Deno.test(`after random ${encoding} client actions, ranges are in bounds and diagnostics equal those of a new workspace`, async () => {
    using directory = createDiskFixture(FILES);
    await using client = startServer([], { timeoutMs: 30_000 });
    const { capabilities: serverCapabilities } = await client.initialize(
      directory.root,
      { ...capabilities, general: { positionEncodings: [encoding] } },
      { initializationOptions: { debounceMs: 1 } },
    );
    const model = new ModelClient(
      client,
      directory,
      encoding,
      listExplorerCommands(serverCapabilities),
    );
    const property = fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 10 }), async (steps) => {
      for (const [name, text] of FILES) {
        await model.closeDocument(name);
        directory.write(name, text);
      }
      await model.openDocument("study.synp");
      for (const { action, name, edits, ...overrides } of steps) await model[action](name, edits, overrides);
      assert.deepEqual(
        await model.collectDiagnostics(),
        model.computeExpectedDiagnostics(),
      );
      assert.equal(client.stderr, "");
    });
    await fc.assert(property, getFuzzParameters(15));
    assert.equal(await client.shutdown(), 0);
  });
}
