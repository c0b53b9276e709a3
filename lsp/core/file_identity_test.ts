import assert from "node:assert/strict";
import { basename, dirname, join, resolve } from "../../compiler/base/paths.ts";
import { runToCompletion } from "../../compiler/base/task.ts";
import { MemoryFileSystem } from "../../compiler/vfs/memory_file_system.ts";
import { findTargets, Workspace } from "../../compiler/workspace/mod.ts";
import { createDiskFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import { toFileUri } from "../../testdata/support/server.ts";
import { renameAtCursor } from "../features/rename.ts";
import { Client } from "../protocol/client.ts";
import { DiagnosticsPublisher } from "./publisher.ts";
import { Session } from "./session.ts";

const UNIX_ONLY = { ignore: Deno.build.os === "windows" };
const STORED_NAME = "Study/notes/José.syn".normalize("NFD");
const SAVED_TEXT = "SOURCE @a\nEND SOURCE\nITEM @a\n    code: Trust\nEND ITEM\n";
const UNSAVED_TEXT = `\n${SAVED_TEXT.replace("Trust", "Trust, Care")}`;
const FILES = [
  [
    "Study/p.synp",
    'PROJECT p\nTEMPLATE "t.synt"\nINCLUDE ANNOTATIONS "notes"\nINCLUDE ONTOLOGY "c.syno"\nEND PROJECT\n',
  ],
  ["Study/t.synt", DEFAULT_TEMPLATE],
  ["Study/c.syno", "ONTOLOGY Trust\nEND ONTOLOGY\n"],
  [STORED_NAME, SAVED_TEXT],
];
const toMemoryPath = (name) => resolve("memory", name);
const createSensitiveFileSystem = () =>
  new MemoryFileSystem(FILES.map(([name, text]) => [toMemoryPath(name), text]));

/** Ignores case and Unicode form. As on some mounts, `getRealPath` keeps the caller's spelling. */
function createInsensitiveFileSystem() {
  const memory = createSensitiveFileSystem();
  const fold = (name) => name.toLowerCase().normalize();
  const toStoredPath = (path) => {
    if (dirname(path) === path) return path;
    const parent = toStoredPath(dirname(path));
    const entry = memory.listDirectory(parent)?.find(({ name }) => fold(name) === fold(basename(path)));
    return join(parent, entry?.name ?? basename(path));
  };
  return new Proxy(memory, {
    get: (_, method) => (path, ...args) =>
      memory[method](method === "getRealPath" ? path : toStoredPath(path), ...args),
  });
}

function createEditor(fileSystem?) {
  const session = new Session(new Client(), new Workspace({ fileSystem }));
  const codesByUri = new Map();
  const publisher = new DiagnosticsPublisher(
    session,
    ({ uri, diagnostics }) => codesByUri.set(uri, diagnostics.map(({ code }) => code.slice(8))),
  );
  return {
    session,
    open: (path, text) =>
      session.openDocument({ uri: toFileUri(path), languageId: "synesis", version: 1, text }),
    getDiagnostics() {
      const snapshots = runToCompletion(session.createSnapshotsTask(() => session.updateDiagnosticTargets()));
      runToCompletion(publisher.publish(snapshots));
      return [...codesByUri].filter(([, codes]) => codes.length > 0);
    },
  };
}

/** Asserts that `alias` and the file `STORED_NAME` are one file, whichever document is opened first. */
async function assertSameFile(toPath, alias, fileSystem?) {
  const [uri, projectPath, storedPath] = [
    toFileUri(toPath(alias)),
    toPath("Study/p.synp"),
    toPath(STORED_NAME),
  ];
  for (const isProjectActive of [true, false]) {
    const { session, open, getDiagnostics } = createEditor(fileSystem);
    if (isProjectActive) session.activateProject(projectPath);
    assert.deepEqual(getDiagnostics(), []);
    open(toPath(alias), SAVED_TEXT);
    session.changeDocument({ textDocument: { uri, version: 2 }, contentChanges: [{ text: UNSAVED_TEXT }] });
    open(toPath("Study/c.syno"), FILES[2][1]);
    assert.deepEqual(getDiagnostics(), [[uri, ["E004"]]], alias);
    assert.deepEqual([session.activeProjects.length, session.getDistinctProjects([projectPath]).length], [
      1,
      1,
    ]);

    const context = await session.createRequestContext({ textDocument: { uri } });
    const { edits } = renameAtCursor({ ...context, offset: UNSAVED_TEXT.indexOf("Trust") }, "Faith", [
      context.project,
    ]);
    const { changes } = session.client.toWorkspaceEdit(edits);
    assert.deepEqual(new Set(Object.keys(changes)), new Set([uri, toFileUri(toPath("Study/c.syno"))]));
    assert.deepEqual(changes[uri].map(({ range }) => range.start.line), [4]);

    open(storedPath, SAVED_TEXT);
    assert.deepEqual(getDiagnostics(), [[uri, ["E004"]]], "a second document hid the unsaved text");
    assert.equal(
      await session.createRequestContext({ textDocument: { uri: toFileUri(storedPath) } }),
      undefined,
    );
    session.closeDocument(uri);
    assert.deepEqual(getDiagnostics(), []);
  }
}

Deno.test("paths that differ in case or Unicode form are one file where the file system ignores both", async () => {
  const fileSystem = createInsensitiveFileSystem();
  for (
    const alias of [
      STORED_NAME.normalize("NFC"),
      STORED_NAME.toLowerCase(),
      STORED_NAME.toUpperCase().normalize("NFC"),
    ]
  ) {
    await assertSameFile(toMemoryPath, alias, fileSystem);
    assert.deepEqual(
      findTargets(new Workspace({ fileSystem }), [alias, "study", "STUDY/P.SYNP"].map(toMemoryPath)),
      [toMemoryPath("Study/p.synp")],
    );
  }
});

Deno.test("paths that differ in case are two files on a case-sensitive file system", () => {
  const fileSystem = createSensitiveFileSystem();
  const otherPath = toMemoryPath(STORED_NAME.replace("J", "j"));
  for (const isSaved of [false, true]) {
    if (isSaved) fileSystem.createFile(otherPath);
    const { open, getDiagnostics } = createEditor(fileSystem);
    open(otherPath, "SOURCE @a\nEND SOURCE\n");
    assert.deepEqual(getDiagnostics(), [[toFileUri(otherPath), ["E070"]]]);
  }
});

Deno.test("a file is one file through a link to it or to a directory above it", UNIX_ONLY, async () => {
  using disk = createDiskFixture(FILES);
  for (const [link, target] of [["link", "Study"], ["shortcut", "Study/notes"], ["file.syn", STORED_NAME]]) {
    Deno.symlinkSync(target, disk.path(link));
  }
  for (
    const alias of [STORED_NAME.replace("Study", "link"), `shortcut/${basename(STORED_NAME)}`, "file.syn"]
  ) {
    await assertSameFile(disk.path, alias);
  }
});

Deno.test(
  "the unsaved text of a link's target reaches a project that includes the link",
  UNIX_ONLY,
  async () => {
    using disk = createDiskFixture(FILES);
    Deno.renameSync(disk.path(STORED_NAME), disk.path("Study/target.txt"));
    Deno.symlinkSync("../target.txt", disk.path(STORED_NAME));
    await assertSameFile(disk.path, "Study/target.txt");
  },
);

Deno.test("a change to a document that was opened under another spelling accesses no file", () => {
  const insensitive = createInsensitiveFileSystem();
  const calls = [];
  const { session, open, getDiagnostics } = createEditor(
    new Proxy(insensitive, { get: (target, method) => (calls.push(method), target[method]) }),
  );
  const path = open(toMemoryPath(STORED_NAME.toUpperCase()), SAVED_TEXT);
  const countDiagnosticsAfter = (text) => {
    session.changeDocument({
      textDocument: { uri: toFileUri(path), version: 2 },
      contentChanges: [{ text }],
    });
    return getDiagnostics().length;
  };
  countDiagnosticsAfter(`${SAVED_TEXT}\n`);
  calls.length = 0;
  assert.deepEqual([countDiagnosticsAfter(UNSAVED_TEXT), calls], [1, []]);
});
