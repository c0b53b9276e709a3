import assert from "node:assert/strict";
import { getDiagnosticCode } from "../../compiler/rules/diagnostic.ts";
import { createCheckResult } from "../../compiler/workspace/check_result.ts";
import { Workspace } from "../../compiler/workspace/workspace.ts";
import { loadConformanceCases } from "../../testdata/support/cases.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";
import {
  openDocument,
  PUBLISH_DIAGNOSTICS,
  replaceDocumentText,
  startInitializedServer,
  startServer,
  toFileUri,
  waitForDiagnosticsAfter,
} from "../../testdata/support/server.ts";
import { MAX_DIAGNOSTICS_PER_FILE } from "../protocol/to_proto.ts";

const ANNOTATIONS = "SOURCE @a\nEND SOURCE\nITEM @a\n    code: Trust, Care\nEND ITEM\n";
const CONCEPTS = "ONTOLOGY Trust\nEND ONTOLOGY\n";

const createProjectDirectory = () =>
  createDiskFixture(
    readFixture(`-- notes/a.syn --\n${ANNOTATIONS}-- c.syno --\n${CONCEPTS}`).files,
    "synesis é +",
  );
const buildManifest = (...lines) => `PROJECT p\nTEMPLATE "study.synt"\n${lines.join("\n")}\nEND PROJECT\n`;
const INCLUDES = ['INCLUDE ANNOTATIONS "notes/a.syn"', 'INCLUDE ONTOLOGY "c.syno"'];
const formatCodes = ({ diagnostics }) => diagnostics.map(({ code }) => code?.slice(8)).join();
const getPublishedParams = (client, startIndex = 0) =>
  client.notifications.slice(startIndex).filter(({ method }) => method === PUBLISH_DIAGNOSTICS).map((
    notification,
  ) => notification.params);
const waitUntilIdle = (client) => client.request("workspace/symbol", { query: "nothing" });

Deno.test("the project is found in an ancestor directory, and an ontology edit updates annotation diagnostics", async () => {
  using directory = createProjectDirectory();
  await using client = await startInitializedServer(undefined);
  const [annotations, ontology] = [directory.path("notes/a.syn"), directory.path("c.syno")];
  const { diagnostics: [first], version } = await waitForDiagnosticsAfter(
    client,
    annotations,
    () => openDocument(client, annotations),
  );
  assert.deepEqual({ version, ...first }, {
    version: 1,
    range: { start: { line: 3, character: 17 }, end: { line: 3, character: 21 } },
    severity: 2,
    code: "SYNESIS_E004",
    source: "synesis",
    message: "The ontology has no concept `Care`. Correct the code, or define it in an ONTOLOGY block.",
    data: { text: "Care" },
  });

  await waitForDiagnosticsAfter(client, ontology, () => openDocument(client, ontology));
  const startIndex = client.notifications.length;
  await waitForDiagnosticsAfter(
    client,
    annotations,
    () => replaceDocumentText(client, ontology, 2, `${CONCEPTS}${CONCEPTS}ONTOLOGY Care\nEND ONTOLOGY\n`),
  );
  const publications = getPublishedParams(client, startIndex);
  assert.deepEqual(publications.map((publication) => [publication.uri, formatCodes(publication)]), [[
    toFileUri(ontology),
    "E068",
  ], [
    toFileUri(annotations),
    "",
  ]]);
  assert.equal(publications[0].diagnostics[0].relatedInformation[0].location.range.start.line, 0);

  const closeDocument = () =>
    client.notify("textDocument/didClose", { textDocument: { uri: toFileUri(ontology) } });
  assert.equal(formatCodes(await waitForDiagnosticsAfter(client, annotations, closeDocument)), "E004");
});

Deno.test("ten changes are debounced into one validation, which does not block requests", async () => {
  using directory = createProjectDirectory();
  await using client = await startInitializedServer(directory.root, {}, 60_000);
  const annotations = directory.path("notes/a.syn");
  await waitForDiagnosticsAfter(client, annotations, () => openDocument(client, annotations));
  const startIndex = client.notifications.length;
  const textDocument = { uri: toFileUri(annotations) };
  for (let index = 0; index < 10; index++) {
    const position = { line: 3, character: 21 + index };
    if (index === 9) {
      await client.notify("workspace/didChangeConfiguration", { settings: { synesis: { debounceMs: 20 } } });
    } else if (index === 8) {
      const hover = await client.request("textDocument/hover", { textDocument, position });
      assert.match(hover.contents.value, /^Carexxxxxxxx /);
    }
    await client.notify("textDocument/didChange", {
      textDocument: { ...textDocument, version: index + 2 },
      contentChanges: [{ range: { start: position, end: position }, text: "x" }],
    });
  }
  await client.waitFor(PUBLISH_DIAGNOSTICS, undefined, startIndex);
  await waitUntilIdle(client);
  assert.deepEqual(
    getPublishedParams(client, startIndex).map((
      { version, diagnostics },
    ) => [version, diagnostics[0].data.text]),
    [[11, "Carexxxxxxxxxx"]],
  );
});

Deno.test("unchanged diagnostics are not republished on change, save or close", async () => {
  using directory = createProjectDirectory();
  await using client = await startInitializedServer(directory.root);
  const annotations = directory.path("notes/a.syn");
  await waitForDiagnosticsAfter(client, annotations, () => openDocument(client, annotations));
  const startIndex = client.notifications.length;
  await replaceDocumentText(client, annotations, 2, `${ANNOTATIONS}# later\n`);
  await client.notify("textDocument/didSave", { textDocument: { uri: toFileUri(annotations) } });
  await client.notify("textDocument/didClose", { textDocument: { uri: toFileUri(annotations) } });
  await waitUntilIdle(client);
  assert.deepEqual(getPublishedParams(client, startIndex), []);
});

Deno.test("changes on disk are detected with and without a file event", async () => {
  using directory = createProjectDirectory();
  await using client = await startInitializedServer(directory.root);
  const annotations = directory.path("notes/a.syn");
  await waitForDiagnosticsAfter(client, annotations, () => openDocument(client, annotations));
  const defineConcept = () => {
    directory.write("c.syno", `${CONCEPTS}ONTOLOGY Care\nEND ONTOLOGY\n`);
    return client.notify("workspace/didChangeWatchedFiles", {
      changes: [{ uri: toFileUri(directory.path("c.syno")), type: 2 }],
    });
  };
  assert.equal(formatCodes(await waitForDiagnosticsAfter(client, annotations, defineConcept)), "");
  assert.equal(
    formatCodes(
      await waitForDiagnosticsAfter(
        client,
        directory.path("c.syno"),
        () => directory.write("c.syno", new Uint8Array([0xe9])),
      ),
    ),
    "E076",
  );
  assert.equal(
    formatCodes(
      await waitForDiagnosticsAfter(
        client,
        directory.path("study.synp"),
        () => Deno.removeSync(directory.path("c.syno")),
      ),
    ),
    "E074",
  );
  assert.equal(
    formatCodes(
      await waitForDiagnosticsAfter(
        client,
        directory.path("study.synp"),
        () => Deno.removeSync(directory.path("study.synp")),
      ),
    ),
    "",
  );
});

Deno.test("repeated file events publish once, and an open buffer overrides the file on disk", async () => {
  using directory = createProjectDirectory();
  await using client = await startInitializedServer(directory.root);
  const [annotations, ontology] = [directory.path("notes/a.syn"), directory.path("c.syno")];
  await waitForDiagnosticsAfter(client, annotations, () => openDocument(client, annotations));
  const startIndex = client.notifications.length;
  directory.write("notes/a.syn", "stray\n");
  directory.write("c.syno", `${CONCEPTS}ONTOLOGY Care\nEND ONTOLOGY\n`);
  for (const path of [annotations, ontology, annotations, ontology]) {
    await client.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: toFileUri(path), type: 2 }] });
  }
  await client.request("synesis/validateWorkspace", {});
  assert.deepEqual(
    getPublishedParams(client, startIndex).map((publication) => [publication.uri, formatCodes(publication)]),
    [[toFileUri(annotations), ""]],
  );
});

Deno.test("the diagnostics of a file removed from the project are cleared once", async () => {
  using directory = createProjectDirectory();
  await using client = await startInitializedServer(directory.root);
  const [annotations, project] = [directory.path("notes/a.syn"), directory.path("study.synp")];
  assert.equal(
    formatCodes(await waitForDiagnosticsAfter(client, annotations, () => openDocument(client, project))),
    "E004",
  );
  const startIndex = client.notifications.length;
  for (const version of [2, 3]) {
    await replaceDocumentText(client, project, version, buildManifest(INCLUDES[1], `# ${version}`));
    await client.request("synesis/validateWorkspace", {});
  }
  assert.deepEqual(
    getPublishedParams(client, startIndex).filter(({ uri }) => uri === toFileUri(annotations)).map(
      formatCodes,
    ),
    [""],
  );
});

Deno.test("an open file is revalidated when its project file or a missing shared ontology is created", async () => {
  using directory = createProjectDirectory();
  using externalDirectory = createDiskFixture([]);
  Deno.removeSync(directory.path("study.synp"));
  await using client = await startInitializedServer(directory.root);
  const [annotations, project] = [directory.path("notes/a.syn"), directory.path("study.synp")];
  assert.equal(
    formatCodes(await waitForDiagnosticsAfter(client, annotations, () => openDocument(client, annotations))),
    "",
  );
  const sharedInclude = `INCLUDE SHARED ONTOLOGY "${externalDirectory.path("new/shared.syno")}"`;
  const createManifest = () => directory.write("study.synp", buildManifest(...INCLUDES, sharedInclude));
  assert.equal(formatCodes(await waitForDiagnosticsAfter(client, project, createManifest)), "E074");
  assert.equal(
    formatCodes(
      await waitForDiagnosticsAfter(
        client,
        annotations,
        () => externalDirectory.write("new/shared.syno", "# none\n"),
      ),
    ),
    "E004",
  );
});

Deno.test("disabling validation clears diagnostics, and null settings restore the defaults", async () => {
  using directory = createProjectDirectory();
  const annotations = directory.path("notes/a.syn");
  await using client = startServer();
  await client.initialize(directory.root, { workspace: { configuration: true } }, {
    initializationOptions: null,
  });
  assert.equal(
    formatCodes(await waitForDiagnosticsAfter(client, annotations, () => openDocument(client, annotations))),
    "E004",
  );
  const createConfigureAction = (settings) => () =>
    client.notify("workspace/didChangeConfiguration", { settings });
  for (const emptySettings of [null, [null]]) {
    assert.equal(
      formatCodes(
        await waitForDiagnosticsAfter(
          client,
          annotations,
          createConfigureAction({ synesis: { validation: { enabled: false } } }),
        ),
      ),
      "",
    );
    assert.equal(
      formatCodes(await waitForDiagnosticsAfter(client, annotations, createConfigureAction(emptySettings))),
      "E004",
    );
  }
});

Deno.test("editing and saving a project run none of its EXPORT blocks", async () => {
  using directory = createProjectDirectory();
  const text = buildManifest(...INCLUDES, "EXPORT JSON", "OUTPUT out.json", "END EXPORT");
  directory.write("study.synp", text);
  await using client = await startInitializedServer(directory.root);
  const project = directory.path("study.synp");
  assert.equal(
    formatCodes(await waitForDiagnosticsAfter(client, project, () => openDocument(client, project))),
    "",
  );
  await replaceDocumentText(client, project, 2, `${text}# later\n`);
  await client.notify("textDocument/didSave", { textDocument: { uri: toFileUri(project) } });
  assert.equal((await client.request("synesis/loadProject", {})).has_errors, false);
  await client.shutdown();
  assert.throws(() => directory.read("out.json"), Deno.errors.NotFound);
});

Deno.test("an untitled buffer and a file in no project get syntax diagnostics until they close", async () => {
  using directory = createDiskFixture([["standalone.syn", ""]]);
  await using client = await startInitializedServer(undefined);
  for (const uri of ["untitled:Untitled-1", "file://%zz", toFileUri(directory.path("standalone.syn"))]) {
    await client.notify("textDocument/didOpen", {
      textDocument: { uri, languageId: "synesis", version: 1, text: "ITEM @a\n  any: x\n" },
    });
    await client.waitFor(
      PUBLISH_DIAGNOSTICS,
      (publication) => publication.uri === uri && formatCodes(publication) === "X002",
    );
    await client.notify("textDocument/didClose", { textDocument: { uri } });
    await client.waitFor(
      PUBLISH_DIAGNOSTICS,
      (publication) => publication.uri === uri && formatCodes(publication) === "",
    );
  }
});

Deno.test("the file kind of an untitled buffer is inferred from its first statement", async () => {
  await using client = await startInitializedServer(undefined);
  const textDocument = { uri: "untitled:Untitled-1" };
  const cases = [
    ["# fields\nTEMPLATE t\nFIELD a TYPE TEXT END FIELD\n", ["TEMPLATE t", "FIELD a"]],
    ["item fields\n    REQUIRED a\nEND ITEM FIELDS\n", ["ITEM FIELDS"]],
    ["ONTOLOGY Fields_Of_Study\nEND ONTOLOGY\n", ["ONTOLOGY Fields_Of_Study"]],
    ['PROJECT p\nINCLUDE ANNOTATIONS "notes"\nEND PROJECT\n', ["PROJECT p"]],
  ];
  await client.notify("textDocument/didOpen", {
    textDocument: { ...textDocument, languageId: "synesis", version: 0, text: "" },
  });
  for (const [index, [text, expectedSymbols]] of cases.entries()) {
    await client.notify("textDocument/didChange", {
      textDocument: { ...textDocument, version: index + 1 },
      contentChanges: [{ text }],
    });
    const symbols = await client.request("textDocument/documentSymbol", { textDocument });
    assert.deepEqual(symbols.map(({ name }) => name), expectedSymbols);
  }
  assert.deepEqual(getPublishedParams(client).map(formatCodes), [""]);
  const completionParams = { textDocument, position: { line: 1, character: 21 } };
  assert.deepEqual((await client.request("textDocument/completion", completionParams)).items, []);
  assert.equal(client.stderr, "");
});

Deno.test("two projects in one directory use separate templates, and the client's URI encoding is preserved", async () => {
  const buildProjectFiles = (name, field) => [
    [
      `${name}.synp`,
      `PROJECT p\nTEMPLATE "${name}.synt"\nINCLUDE ANNOTATIONS "${name}/*.syn"\nEND PROJECT\n`,
    ],
    [`${name}.synt`, `ITEM FIELDS OPTIONAL ${field} END ITEM FIELDS\nFIELD ${field} TYPE TEXT END FIELD\n`],
    [`${name}/n+1.syn`, "SOURCE @a\nEND SOURCE\nITEM @a\n  one: x\nEND ITEM\n"],
  ];
  using directory = createDiskFixture([...buildProjectFiles("a", "one"), ...buildProjectFiles("b", "two")]);
  await using client = await startInitializedServer(directory.root);
  for (const [name, expected] of [["a", ""], ["b", "E022"]]) {
    const uri = toFileUri(directory.path(`${name}/n+1.syn`)).replace("+", "%2B");
    await client.notify("textDocument/didOpen", {
      textDocument: { uri, languageId: "synesis", version: 1, text: directory.read(`${name}/n+1.syn`) },
    });
    assert.equal(
      formatCodes(
        (await client.waitFor(PUBLISH_DIAGNOSTICS, (publication) => publication.uri === uri)).params,
      ),
      expected,
    );
  }
});

Deno.test("a client that could pull gets pushed diagnostics for an open document, which may have no tab", async () => {
  using directory = createProjectDirectory();
  await using client = startServer();
  const { capabilities } = await client.initialize(directory.root, {
    textDocument: { diagnostic: {} },
    workspace: { diagnostics: { refreshSupport: true } },
  });
  const path = directory.path("notes/a.syn");
  const params = await waitForDiagnosticsAfter(client, path, () => openDocument(client, path));
  assert.deepEqual([formatCodes(params), capabilities.diagnosticProvider], ["E004", undefined]);
});

Deno.test("the Explorer's switch clears and restores diagnostics, and a notification resets no other section", async () => {
  using directory = createProjectDirectory();
  await using client = await startInitializedServer(directory.root);
  const path = directory.path("notes/a.syn");
  await waitForDiagnosticsAfter(client, path, () => openDocument(client, path));
  const configure = (settings) => client.notify("workspace/didChangeConfiguration", { settings });
  const setSwitch = (enabled) => configure({ synesisExplorer: { diagnostics: { enabled } } });
  for (const [enabled, expected] of [[false, ""], [true, "E004"]]) {
    assert.equal(
      formatCodes(await waitForDiagnosticsAfter(client, path, () => setSwitch(enabled))),
      expected,
    );
  }
  await configure({ synesis: { validation: { enabled: false } } });
  await setSwitch(true);
  await configure({ python: {} });
  assert.equal((await client.request("synesis/debug/diagnostics", {})).status.validation_enabled, false);
});

Deno.test("a UTF-8 client gets byte columns and messages in its locale", async () => {
  using directory = createProjectDirectory();
  await using client = startServer();
  await client.initialize(directory.root, { general: { positionEncodings: ["utf-8"] } }, {
    locale: "pt-BR",
    initializationOptions: { debounceMs: 0 },
  });
  const annotations = directory.path("notes/a.syn");
  await waitForDiagnosticsAfter(
    client,
    annotations,
    () => openDocument(client, annotations, ANNOTATIONS.replace("Trust", "𠮷é")),
  );
  const range = { start: { line: 3, character: 18 }, end: { line: 3, character: 22 } };
  const { diagnostics } = await waitForDiagnosticsAfter(
    client,
    annotations,
    () =>
      client.notify("textDocument/didChange", {
        textDocument: { uri: toFileUri(annotations), version: 2 },
        contentChanges: [{ range, text: "Zelo" }],
      }),
  );
  assert.deepEqual(diagnostics[1].range, range);
  assert.match(diagnostics[1].message, /^A ontologia não tem o conceito `Zelo`/);
});

Deno.test("above MAX_DIAGNOSTICS_PER_FILE, errors come first and a note reports the omitted count", async () => {
  using directory = createProjectDirectory();
  await using client = await startInitializedServer(directory.root);
  const annotations = directory.path("notes/a.syn");
  const repeatedItems = "ITEM @a\n  code: X\nEND ITEM\n".repeat(MAX_DIAGNOSTICS_PER_FILE);
  const { diagnostics } = await waitForDiagnosticsAfter(
    client,
    annotations,
    () => openDocument(client, annotations, `${ANNOTATIONS}${repeatedItems}stray\n`),
  );
  assert.equal(diagnostics.length, MAX_DIAGNOSTICS_PER_FILE + 1);
  assert.equal(diagnostics[0].code, "SYNESIS_X001");
  assert.match(diagnostics.at(-1).message, /^2 more problems/);
});

Deno.test("published diagnostics equal those of check on every single-project conformance case", async () => {
  const cases = loadConformanceCases().filter(({ projects }) => projects.length === 1);
  using directory = createDiskFixture(
    cases.flatMap(({ name, files }) => [...files].map(([file, bytes]) => [`${name}/${file}`, bytes])),
  );
  await using client = await startInitializedServer(undefined);
  const projects = cases.map(({ name, projects }) => directory.path(`${name}/${projects[0]}`));
  for (const project of projects) {
    await waitForDiagnosticsAfter(
      client,
      project,
      () => openDocument(client, project, Deno.readTextFileSync(project).replace(/^\ufeff/, "")),
    );
  }

  const expected = projects.flatMap((project) =>
    createCheckResult([new Workspace().getSnapshot(project)]).diagnostics
  )
    .map(({ diagnostic }) =>
      JSON.stringify([
        toFileUri(diagnostic.file.path),
        getDiagnosticCode(diagnostic),
        diagnostic.file.getPosition(diagnostic.start),
        diagnostic.file.getPosition(diagnostic.end),
      ])
    );
  // The diagnostics of closed files are published after those of the opened one.
  for (const expectedUri of new Set(expected.map((entry) => JSON.parse(entry)[0]))) {
    await client.waitFor(PUBLISH_DIAGNOSTICS, ({ uri }) => uri === expectedUri);
  }
  const actual = [
    ...new Map(getPublishedParams(client).map((publication) => [publication.uri, publication.diagnostics])),
  ]
    .flatMap(([uri, diagnostics]) =>
      diagnostics.map(({ code, range }) => JSON.stringify([uri, code, range.start, range.end]))
    );
  assert.ok(expected.length > 100);
  assert.deepEqual(actual.sort(), expected.sort());
});
