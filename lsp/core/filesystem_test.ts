import assert from "node:assert/strict";
import { MAX_FILE_BYTES } from "../../compiler/base/limits.ts";
import { buildSynesisArgv } from "../../testdata/support/cli.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";
import { openDocument, startServer, toFileUri } from "../../testdata/support/server.ts";
import { Client } from "../protocol/client.ts";
import { Session } from "./session.ts";

const UNIX_ONLY = { ignore: Deno.build.os === "windows" };
const PUBLISH_DIAGNOSTICS = "textDocument/publishDiagnostics";
const ANNOTATIONS = "SOURCE @a\nEND SOURCE\nITEM @a\n    code: Trust\nEND ITEM\n";
const PROJECT_FIXTURE = `-- a.syn --\n${ANNOTATIONS}-- c.syno --\nONTOLOGY Trust\nEND ONTOLOGY\n`;

async function assertDefinitionResolves(client, annotations) {
  const params = { textDocument: { uri: toFileUri(annotations) }, position: { line: 3, character: 12 } };
  assert.equal((await client.request("textDocument/definition", params)).length, 1);
}

/** Runs `action` and returns the messages next published for `path`, one per line. */
async function waitForMessagesAfter(client, path, action) {
  const startIndex = client.notifications.length;
  await action();
  const { params } = await client.waitFor(
    PUBLISH_DIAGNOSTICS,
    ({ uri }) => uri === toFileUri(path),
    startIndex,
  );
  return params.diagnostics.map(({ message }) => message).join("\n");
}

Deno.test("the server reports the read error of an included file and keeps running", UNIX_ONLY, async () => {
  using directory = createDiskFixture(readFixture(`${PROJECT_FIXTURE}-- unreadable.syn --\n`).files);
  await using client = startServer();
  await client.initialize(directory.root);
  const [annotations, unreadablePath] = [directory.path("a.syn"), directory.path("unreadable.syn")];
  await waitForMessagesAfter(client, annotations, () => openDocument(client, annotations));
  const createByteWriter = (...bytes) => () => Deno.writeFileSync(unreadablePath, new Uint8Array(bytes));
  const notifyFileChanged = () =>
    client.notify("workspace/didChangeWatchedFiles", {
      changes: [{ uri: toFileUri(unreadablePath), type: 2 }],
    });

  const cases = [
    [/binary/, createByteWriter(0x50, 0x4b, 0, 1)],
    [/UTF-8/, createByteWriter(0x23, 0xe9)],
    [/UTF-16/, createByteWriter(0xff, 0xfe, 0x23, 0)],
    [/32 MiB/, () => (createByteWriter()(), Deno.truncateSync(unreadablePath, MAX_FILE_BYTES + 1))],
    [/a pipe/, () => new Deno.Command("mkfifo", { args: [unreadablePath] }).outputSync()],
    [/link to nothing/, () => Deno.symlinkSync("unreadable.syn", unreadablePath)],
    // The superuser can read anything.
    ...Deno.uid() === 0
      ? []
      : [[/permission/, () => Deno.writeTextFileSync(unreadablePath, "", { mode: 0 })]],
  ];
  for (const [expectedMessage, createFile] of cases) {
    const startIndex = client.notifications.length;
    Deno.removeSync(unreadablePath);
    createFile();
    await notifyFileChanged();
    await client.waitFor(
      PUBLISH_DIAGNOSTICS,
      ({ uri, diagnostics }) =>
        uri === toFileUri(unreadablePath) && expectedMessage.test(diagnostics[0]?.message),
      startIndex,
    );
    await assertDefinitionResolves(client, annotations);
  }
  assert.match(
    await waitForMessagesAfter(
      client,
      directory.path("study.synp"),
      () => (Deno.removeSync(unreadablePath), notifyFileChanged()),
    ),
    /unreadable.syn/,
  );
  await assertDefinitionResolves(client, annotations);
  assert.deepEqual([await client.shutdown(), client.stderr], [0, ""]);
});

Deno.test(
  "a FIFO with a .synp extension and symlink cycles do not block the server",
  UNIX_ONLY,
  async () => {
    const manifest =
      'PROJECT p\nTEMPLATE "study.synt"\nINCLUDE ANNOTATIONS "**/*.syn"\nINCLUDE ONTOLOGY "."\nEND PROJECT\n';
    using directory = createDiskFixture(
      readFixture(`${PROJECT_FIXTURE}-- study.synp --\n${manifest}-- inner/empty.syn --\n`).files,
    );
    for (const [link, target] of [["here", "."], ["inner/up", ".."], ["ping", "pong"], ["pong", "ping"]]) {
      Deno.symlinkSync(target, directory.path(link));
    }
    new Deno.Command("mkfifo", { args: [directory.path("a.synp")] }).outputSync();
    await using client = startServer();
    await client.initialize(directory.root);
    const annotations = directory.path("a.syn");
    assert.equal(
      await waitForMessagesAfter(client, annotations, () => openDocument(client, annotations)),
      "",
    );
    await assertDefinitionResolves(client, annotations);
    assert.equal((await client.request("workspace/symbol", { query: "Trust" })).length, 1);
  },
);

Deno.test(
  "atomic saves of a symlinked bibliography are detected without a file event",
  UNIX_ONLY,
  async () => {
    using directory = createDiskFixture(readFixture(`${PROJECT_FIXTURE}-- refs.bib --\n`).files);
    directory.write("library/all.txt", "@book{a}");
    Deno.removeSync(directory.path("refs.bib"));
    Deno.symlinkSync("library/all.txt", directory.path("refs.bib"));
    await using client = startServer();
    await client.initialize(directory.root);
    const annotations = directory.path("a.syn");
    assert.equal(
      await waitForMessagesAfter(client, annotations, () => openDocument(client, annotations)),
      "",
    );
    const createAtomicSave = (text) => () => {
      directory.write("library/new", text);
      Deno.renameSync(directory.path("library/new"), directory.path("library/all.txt"));
    };
    assert.match(
      await waitForMessagesAfter(client, annotations, createAtomicSave("@book{b}")),
      /no entry `a`/,
    );
    assert.equal(await waitForMessagesAfter(client, annotations, createAtomicSave("@book{a}")), "");
  },
);

/**
 * Returns the directories listed during `action`. Each directory under `infiniteDirectory` is mocked to have
 * 100 subdirectories.
 */
async function recordDirectoryReads(infiniteDirectory, action) {
  const { readDirSync } = Deno;
  const listedPaths = [];
  Deno.readDirSync = (path) => {
    listedPaths.push(path);
    assert.ok(listedPaths.length < 10_000, `project discovery listed ${listedPaths.length} directories`);
    return path.startsWith(infiniteDirectory)
      ? Array.from({ length: 100 }, (_, index) => ({ name: `${index}`, isDirectory: true }))
      : readDirSync(path);
  };
  try {
    await action();
    return listedPaths;
  } finally {
    Deno.readDirSync = readDirSync;
  }
}

Deno.test("a very large workspace folder is scanned lazily, up to a limit, and is never polled", async () => {
  const files = [...readFixture(PROJECT_FIXTURE).files].map(([name, text]) => [`work/study/${name}`, text]);
  using home = createDiskFixture([...files, ["photos/one.jpg", ""]]);
  const [photos, project] = [home.path("photos"), home.path("work/study/study.synp")];
  const countPhotoDirectoryReads = async (action) =>
    (await recordDirectoryReads(photos, action)).filter((path) => path.startsWith(photos)).length;
  const session = new Session(new Client());
  const uri = toFileUri(home.path("work/study/a.syn"));

  const pathsListedOnOpen = await recordDirectoryReads(photos, async () => {
    session.changeWorkspaceFolders([home.root]);
    session.openDocument({ uri, languageId: "synesis", version: 1, text: ANNOTATIONS });
    assert.deepEqual(session.updateDiagnosticTargets(), [project]);
    await session.loadSnapshot(project);
  });
  // Where case is ignored, one more listing finds the stored spelling.
  const maxListingCount = Deno.build.os === "linux" ? 1 : 2;
  for (const [path, listings] of Map.groupBy(pathsListedOnOpen, String)) {
    assert.ok(listings.length <= maxListingCount, `${path} was listed ${listings.length} times`);
  }
  assert.deepEqual(pathsListedOnOpen.filter((path) => path.startsWith(photos)), []);

  const readCount = await countPhotoDirectoryReads(() =>
    assert.deepEqual(session.getKnownProjects(), [project])
  );
  assert.ok(readCount > 0 && readCount < 300, `${readCount} directories were listed`);
  assert.equal(await countPhotoDirectoryReads(() => session.workspace.vfs.refresh()), 0);
});

Deno.test("edits open each file once, parse the bibliography once and never open a file above MAX_FILE_BYTES", async () => {
  using directory = createDiskFixture(
    readFixture(`${PROJECT_FIXTURE}-- refs.bib --\n@book{a}\n-- huge.syn --\n`).files,
  );
  Deno.truncateSync(directory.path("huge.syn"), MAX_FILE_BYTES + 1);
  const session = new Session(new Client());
  const { openSync, readFileSync } = Deno;
  const openedPaths = [];
  const entries = new Set();
  Deno.openSync = (path, options) => (openedPaths.push(path), openSync(path, options));
  Deno.readFileSync = (path) => (openedPaths.push(path), readFileSync(path));
  try {
    for (const version of [1, 2, 3]) {
      const text = ANNOTATIONS.repeat(version);
      session.openDocument({ uri: toFileUri(directory.path("a.syn")), languageId: "synesis", version, text });
      const { project } = await session.loadSnapshot(directory.path("study.synp"));
      assert.equal(project.items.length, version);
      entries.add(project.bibliography.getEntry("a"));
    }
  } finally {
    Object.assign(Deno, { openSync, readFileSync });
  }
  assert.deepEqual(
    openedPaths.sort(),
    ["c.syno", "refs.bib", "study.synp", "study.synt"].map(directory.path),
  );
  assert.equal(entries.size, 1, "the bibliography was parsed again");
});

Deno.test("the server exits with 1 when its stdout is closed", UNIX_ONLY, async () => {
  const [deno, ...args] = buildSynesisArgv(["lsp"]);
  const server = new Deno.Command(deno, {
    args,
    stderr: "null",
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  await server.stdout.cancel();
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params: { capabilities: {} } });
  const input = server.stdin.getWriter();
  await input.write(new TextEncoder().encode(`Content-Length: ${body.length}\r\n\r\n${body}`));
  assert.equal((await server.status).code, 1);
  await input.close();
});
