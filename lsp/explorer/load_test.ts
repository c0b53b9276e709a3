import assert from "node:assert/strict";
import {
  GARDEN_FIXTURE,
  listExplorerCommands,
  startExplorerServer,
} from "../../testdata/support/explorer.ts";
import { DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import { openDocument, replaceDocumentText, toFileUri } from "../../testdata/support/server.ts";
import { TextDocument } from "npm:vscode-languageserver-textdocument@1.0.16";

const PROBES = [
  ["getReferences"],
  ["getCodes"],
  ["getRelations"],
  ["getRelationGraph", { bibref: "@placeholder" }],
  ["getOntologyTopics"],
  ["getOntologyAnnotations"],
];

const getUsageCounts = async ({ runCommand }) =>
  (await runCommand("getCodes")).codes.map((entry) => `${entry.code} ${entry.usageCount}`);
const buildItem = (field, key = "Lima2021") => `ITEM @${key}\n    ${field}\nEND ITEM\n`;
const buildManifest = (...lines) =>
  `PROJECT p\n${lines.map((line) => `    ${line}\n`).join("")}END PROJECT\n`;
const getDiagnosticCodes = ({ client }, path) =>
  client.notifications.findLast(({ params }) => params.uri === toFileUri(path))?.params.diagnostics
    .map(({ code }) => code.slice("SYNESIS_".length));

Deno.test("responses stay current through the extension's message sequence", async (t) => {
  await using server = await startExplorerServer(GARDEN_FIXTURE);
  const { runCommand, directory, client } = server;
  const annotations = directory.path("notes/a.syn");
  const notifyFileChanged = (path) =>
    client.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: toFileUri(path), type: 2 }] });
  const loadProjectAndViews = async () => {
    const response = await runCommand("loadProject");
    const views = ["getReferences", "getCodes", "getRelations", "getOntologyTopics", "getTemplate"];
    await Promise.all([
      ...views.map((name) => runCommand(name)),
      runCommand("getOntologyAnnotations", { activeFile: annotations }),
    ]);
    return response;
  };

  await t.step("the six probed commands succeed before loadProject", async () => {
    for (const [name, args] of PROBES) await runCommand(name, args);
    assert.deepEqual(await getUsageCounts(server), ["Trust 2", "Tool_Sharing 2"]);
  });

  await t.step("a second load of the same files is cached", async () => {
    const first = await loadProjectAndViews();
    assert.deepEqual([first.has_errors, first.has_warnings, first.cached], [false, false, undefined]);
    assert.deepEqual(await loadProjectAndViews(), { ...first, cached: true });
  });

  const editedText = buildItem("path: Care -> Trust") + directory.read("notes/a.syn");
  await t.step("responses reflect unsaved text", async () => {
    await openDocument(client, annotations);
    await replaceDocumentText(client, annotations, 2, editedText);
    assert.deepEqual(
      (await runCommand("getBlocks", { file: annotations })).blocks.map(({ range }) => range.start.line),
      [
        0,
        3,
        7,
      ],
    );
    const { mermaidCode } = await runCommand("getRelationGraph", {
      item: "Lima2021",
      itemLine: 7,
      itemFile: annotations,
    });
    assert.match(mermaidCode, /^graph LR\n.*ENABLES.*$/);
  });

  await t.step("a save keeps the project loaded and duplicates no value", async () => {
    directory.write("notes/a.syn", editedText);
    await client.notify("textDocument/didSave", { textDocument: { uri: toFileUri(annotations) } });
    await notifyFileChanged(annotations);
    assert.deepEqual(await getUsageCounts(server), ["Care 1", "Trust 3", "Tool_Sharing 2"]);
    const { stats, has_warnings, cached } = await loadProjectAndViews();
    assert.deepEqual([stats.item_count, stats.chain_count, has_warnings, cached], [2, 2, true, undefined]);
    assert.deepEqual((await runCommand("getExcerpts", { bibref: "Lima2021" })).items[0].extra_fields, {
      path: "Care -> Trust",
    });
  });

  await t.step("a change on disk is detected without loadProject or a file event", async () => {
    directory.write("garden.syno", `${directory.read("garden.syno")}ONTOLOGY CARE\nEND ONTOLOGY\n`);
    assert.equal((await getUsageCounts(server))[0], "CARE 1");
    await notifyFileChanged(directory.path("garden.syno"));
    for (let requestIndex = 0; requestIndex < 3; requestIndex++) {
      assert.equal(
        (await runCommand("getOntologyAnnotations", { activeFile: annotations })).annotations.length,
        3,
      );
    }
  });

  await t.step("loadProject reflects an unsaved rename requested from a tree", async () => {
    const [{ line, column }] = (await runCommand("getCodes")).codes[1].occurrences;
    const { changes } = await client.request("textDocument/rename", {
      textDocument: { uri: toFileUri(annotations) },
      position: { line: line - 1, character: column - 1 },
      newName: "Faith",
    });
    await openDocument(client, directory.path("garden.syno"));
    for (const name of ["garden.syno", "notes/a.syn"]) {
      const document = TextDocument.create("", "synesis", 0, directory.read(name));
      await replaceDocumentText(
        client,
        directory.path(name),
        3,
        TextDocument.applyEdits(document, changes[toFileUri(directory.path(name))]),
      );
    }
    assert.equal((await loadProjectAndViews()).has_warnings, false);
    assert.deepEqual(await getUsageCounts(server), ["CARE 1", "Faith 3", "Tool_Sharing 2"]);
  });
});

Deno.test("loadProject publishes diagnostics before it responds, and closing a file keeps them", async () => {
  await using server = await startExplorerServer(
    `${GARDEN_FIXTURE}-- notes/b.syn --\n${buildItem("mood: 9")}`,
  );
  const { runCommand, directory, client } = server;
  const path = directory.path("notes/b.syn");
  assert.equal((await runCommand("loadProject")).has_errors, true);
  const publishedCodes = getDiagnosticCodes(server, path);
  assert.equal(publishedCodes.length, 1);

  await openDocument(client, path, buildItem("mood: 3"));
  assert.equal((await runCommand("loadProject")).has_errors, false);
  assert.deepEqual(getDiagnosticCodes(server, path), []);

  await client.notify("textDocument/didClose", { textDocument: { uri: toFileUri(path) } });
  assert.deepEqual(await runCommand("validateWorkspace"), {
    totalFiles: 1,
    filesWithErrors: 1,
    totalDiagnostics: 1,
  });
  assert.deepEqual(getDiagnosticCodes(server, path), publishedCodes);
});

Deno.test("only loadProject fails if the project is invalid or missing", async (t) => {
  await using server = await startExplorerServer(GARDEN_FIXTURE);
  const { runCommand, sendCommand, directory } = server;
  const runAllCommands = async () => {
    for (const command of listExplorerCommands(server.initializeResult.capabilities)) {
      if (command !== "synesis/loadProject") {
        await runCommand(command.slice("synesis/".length), { concept: "Trust" });
      }
    }
  };

  await t.step("sources and counts are returned if the template is missing", async () => {
    Deno.removeSync(directory.path("study.synt"));
    const { stats, has_errors } = await runCommand("loadProject");
    assert.deepEqual([stats.item_count, has_errors], [1, true]);
    assert.equal((await runCommand("getReferences")).references[0].itemCount, 1);
    await runAllCommands();
  });

  await t.step("a syntax error in the project file is located", async () => {
    directory.write("study.synp", buildManifest("TEMPLATE"));
    const { success, error, location } = await sendCommand("loadProject");
    assert.deepEqual([success, location.file, location.line], [false, directory.path("study.synp"), 2]);
    assert.match(error, /^study\.synp:2: \w/);
    await runAllCommands();
  });

  await t.step("a project file with invalid UTF-8 fails to load", async () => {
    directory.write("study.synp", new Uint8Array([0x50, 0xe9, 0x0a]));
    assert.match((await sendCommand("loadProject")).error, /UTF-8/);
    await runAllCommands();
  });

  await t.step("loadProject fails and getCodes is empty if there is no project file", async () => {
    Deno.removeSync(directory.path("study.synp"));
    assert.deepEqual(await sendCommand("loadProject"), {
      success: false,
      error: "This folder has no project file (.synp)",
    });
    for (const synpPath of ["study.synp", "garden.syno"]) {
      assert.match((await sendCommand("loadProject", { synpPath })).error, /is not a project file/);
    }
    assert.deepEqual(await runCommand("getCodes"), { codes: [] });
    await runAllCommands();
  });
});

Deno.test("commands select among several projects in one workspace folder", async (t) => {
  const buildIncludes = (name) => [`TEMPLATE "${name}.synt"`, `INCLUDE ANNOTATIONS "${name}.syn"`];
  await using server = await startExplorerServer(`
-- studies/b.synp --
${buildManifest(...buildIncludes("b"))}-- studies/a.synp --
${buildManifest(...buildIncludes("a"), 'INCLUDE SHARED ONTOLOGY "../shared.syno"')}-- studies/a.synt --
${DEFAULT_TEMPLATE}-- studies/b.synt --
${DEFAULT_TEMPLATE.replaceAll("path", "route")}-- shared.syno --
ONTOLOGY Trust
END ONTOLOGY
-- studies/a.syn --
${buildItem("code: Trust")}-- studies/b.syn --
${buildItem("route: Soil -> Food", "Rui")}`);
  const { runCommand, directory, client } = server;

  await t.step("the first project is loaded by default and reports its shared ontology", async () => {
    assert.deepEqual((await runCommand("loadProject")).sharedIncludes, [
      { target: directory.path("shared.syno"), projects: [directory.path("studies/a.synp")] },
    ]);
    assert.deepEqual(await getUsageCounts(server), ["Trust 1"]);
  });

  await t.step("a file outside the root has its absolute path", async () => {
    const [trust] =
      (await runCommand("getOntologyAnnotations", { workspaceRoot: directory.path("studies") })).annotations;
    assert.deepEqual([trust.ontologyFile, trust.occurrences[0].file], [
      directory.path("shared.syno"),
      "a.syn",
    ]);
  });

  await t.step(
    "a file or source of the second project is resolved with that project's template",
    async () => {
      const file = directory.path("studies/b.syn");
      await openDocument(client, file);
      for (const scope of [{ file }, { bibref: "@Rui" }]) {
        assert.match((await runCommand("getRelationGraph", scope)).mermaidCode, /Soil.*Food/);
      }
    },
  );

  await t.step("synpPath selects another project", async () => {
    await runCommand("loadProject", { synpPath: "studies/b.synp" });
    assert.deepEqual(await getUsageCounts(server), ["Soil 1", "Food 1"]);
  });
});
