import assert from "node:assert/strict";
import {
  GARDEN_FIXTURE,
  listExplorerCommands,
  startExplorerServer,
} from "../../testdata/support/explorer.ts";
import { toFileUri } from "../../testdata/support/server.ts";

const createLocation = (line, column, file = "notes/a.syn") => ({ file, line, column });
const getEdgeLines = ({ mermaidCode }) => mermaidCode.split("\n").slice(1).map((line) => line.trim());

Deno.test("responses match the schemas that the extension expects", async (t) => {
  await using server = await startExplorerServer(GARDEN_FIXTURE);
  const { runCommand, directory, client } = server;
  const assertResponse = (name, args, expected) =>
    t.step(
      `${name} ${Object.keys(args)}`,
      async () => assert.deepEqual(await runCommand(name, args), expected),
    );
  const codeContext = { context: "code", field: "code" };
  const chainContext = { context: "chain", field: "chain" };
  const trust = [{ ...createLocation(7, 11), ...codeContext }, { ...createLocation(8, 12), ...chainContext }];
  const sharing = [{ ...createLocation(7, 18), ...codeContext }, {
    ...createLocation(8, 32),
    ...chainContext,
  }];
  const createAnnotation = (code, ontologyLine, occurrences) => ({
    code,
    ontologyDefined: true,
    ontologyFile: "garden.syno",
    ontologyLine,
    occurrences: occurrences.map((entry) => ({ ...entry, itemName: "@Lima2021" })),
  });
  const createRange = (startLine, endLine, character) => ({
    start: { line: startLine, character: 0 },
    end: { line: endLine, character },
  });

  await assertResponse("getProjectStats", {}, {
    stats: {
      source_count: 1,
      item_count: 1,
      ontology_count: 2,
      code_count: 2,
      chain_count: 1,
      triple_count: 1,
    },
  });
  await assertResponse("getReferences", {}, {
    references: [
      {
        bibref: "@Lima2021",
        itemCount: 1,
        fields: { place: "Porto" },
        title: "Hortas de Müller",
        location: createLocation(1, 1),
      },
    ],
  });
  await assertResponse("getCodes", {}, {
    codes: [
      { code: "Trust", usageCount: 2, ontologyDefined: true, occurrences: trust },
      { code: "Tool_Sharing", usageCount: 2, ontologyDefined: true, occurrences: sharing },
    ],
  });
  await assertResponse("getRelations", {}, {
    relations: [{
      from: "Trust",
      relation: "ENABLES",
      to: "Tool_Sharing",
      location: createLocation(8, 5),
      type: "qualified",
    }],
  });
  await assertResponse("getRelationGraph", { bibref: "@lima2021" }, {
    mermaidCode: 'graph LR\n    n1["Trust"] -->|"ENABLES"| n2["Tool_Sharing"]',
  });
  await assertResponse("getOntologyAnnotations", {}, {
    annotations: [createAnnotation("Tool_Sharing", 5, sharing), createAnnotation("Trust", 1, trust)],
  });
  await assertResponse("getExcerpts", { bibref: "LIMA2021" }, {
    items: [{
      extra_fields: { quote: "We lend tools to people we know." },
      codes: ["Trust", "Tool_Sharing"],
      chains: ["Trust -> ENABLES -> Tool_Sharing"],
      line: 5,
      file: "notes/a.syn",
    }],
    source: { place: "Porto" },
  });
  await assertResponse("getExcerpts", {}, { items: [], source: {} });
  await assertResponse("getBlocks", { file: "notes/a.syn" }, {
    blocks: [
      { kind: "SOURCE", bibref: "Lima2021", range: createRange(0, 2, 10) },
      { kind: "ITEM", bibref: "Lima2021", range: createRange(4, 8, 8) },
    ],
  });
  for (const file of ["garden.syno", "missing.syn", 7]) {
    await assertResponse("getBlocks", { file }, { blocks: [] });
  }
  for (const file of ["notes/a.syn", "study.synp"]) {
    await assertResponse("getAbstract", { file }, {
      abstract: "We lend tools.",
      file: directory.path("garden.bib"),
      line: 1,
    });
  }
  await assertResponse("validateWorkspace", {}, { totalFiles: 0, filesWithErrors: 0, totalDiagnostics: 0 });

  await t.step("getSubtreeEvidence returns the items that use a concept", async () => {
    const { items } = await runCommand("getSubtreeEvidence", { concept: "trust" });
    assert.deepEqual(items.map(({ concept, line }) => [concept, line]), [["Trust", 4]]);
  });

  await t.step("getTemplate returns field definitions and requirements", async () => {
    const { name, fields, requirements } = (await runCommand("getTemplate")).template;
    const findField = (name) => fields.find((field) => field.name === name);
    assert.equal(name, "study");
    assert.deepEqual(findField("chain"), {
      name: "chain",
      type: "CHAIN",
      scope: "ITEM",
      description: null,
      relations: ["ENABLES", "LIMITS"],
      arity: { operator: ">=", value: 2 },
      values: null,
      line: directory.read("study.synt").split("\n").indexOf("FIELD chain TYPE CHAIN"),
      column: 0,
    });
    assert.equal(findField("quote").description, "The words as spoken");
    assert.deepEqual(findField("effort").values[0], { index: 1, label: "Light", description: "an hour" });
    assert.equal(findField("season").values[0].index, -1);
    assert.deepEqual(requirements.SOURCE, {
      required: [],
      optional: ["place"],
      forbidden: [],
      bundles: [],
      optional_bundles: [],
    });
  });

  await t.step("the debug commands report project counts, timings and validation status", async () => {
    const { linkedProject, timings } = await runCommand("debug/projectInfo", { runQueries: true });
    assert.deepEqual(linkedProject.codeUsage, { codeCount: 2, usageItems: 2 });
    assert.deepEqual([Object.keys(timings).length, timings.getCodes.size], [6, 2]);
    const { status } = await runCommand("debug/diagnostics", {
      uri: toFileUri(directory.path("notes/a.syn")),
    });
    assert.deepEqual([status.validation_enabled, status.template_fields[0]], [true, "place"]);
  });

  await t.step("each command is also a custom request, and rootUri is accepted as the root", async () => {
    const commands = listExplorerCommands(server.initializeResult.capabilities);
    assert.equal(commands.length, 16);
    for (const command of commands) assert.equal((await client.request(command)).success, true, command);
    const { stats } = await client.request("synesis/getProjectStats", { rootUri: toFileUri(directory.root) });
    assert.equal(stats.item_count, 1);
    await assert.rejects(server.sendCommand("getNothing"), { code: -32602 });
  });
});

Deno.test("locations, names and graphs correspond to the requested scope", async (t) => {
  await using server = await startExplorerServer(`${GARDEN_FIXTURE}
-- notes/b.syn --
SOURCE @Conceição
    abstract: Two
        lines
    __proto__: kept
END SOURCE
ITEM @Conceição
    code: 𠮷x, trust
    code: Ética
    chain: trust -> ENABLES -> Tool_Sharing
    path: Ética -> Ótica -> Trust
END ITEM
ITEM @Conceição
    path: Ética -> Ótica
END ITEM
SOURCE @Silent
END SOURCE
`);
  const { runCommand, directory } = server;
  const secondPath = directory.path("notes/b.syn");

  await t.step("a repeated relation has a location for each occurrence", async () => {
    const { relations } = await runCommand("getRelations");
    assert.deepEqual(
      relations.slice(0, 3).map((
        { from, relation, type, location },
      ) => [from, relation, type, location]),
      [
        ["Trust", "ENABLES", "qualified", createLocation(8, 5)],
        ["trust", "ENABLES", "qualified", createLocation(9, 5, "notes/b.syn")],
        ["Ética", "IMPLICIT", "simple", createLocation(10, 5, "notes/b.syn")],
      ],
    );
  });

  await t.step("each code of a repeated field has its position in UTF-16 code units", async () => {
    const { codes } = await runCommand("getCodes");
    const formatPositions = ({ occurrences }) =>
      occurrences.map(({ line, column }) => `${line}:${column}`).join(" ");
    assert.deepEqual(codes.map((entry) => [entry.code, entry.ontologyDefined, formatPositions(entry)]), [
      ["Trust", true, "7:11 8:12 7:16 9:12 10:29"],
      ["Tool_Sharing", true, "7:18 8:32 9:32"],
      ["𠮷x", false, "7:11"],
      ["Ética", false, "8:11 10:11 13:11"],
      ["Ótica", false, "10:20 13:20"],
    ]);
  });

  await t.step(
    "activeFile excludes occurrences in other files, starting with the first request",
    async () => {
      const { annotations } = await runCommand("getOntologyAnnotations", { activeFile: secondPath });
      assert.deepEqual(annotations.map(({ occurrences }) => occurrences.map(({ file }) => file)), [
        ["notes/b.syn"],
        ["notes/b.syn", "notes/b.syn", "notes/b.syn"],
      ]);
    },
  );

  await t.step("a graph has the chains of its scope, from every field", async () => {
    const expectedEdges = [
      'n1["Trust"] -->|"ENABLES"| n2["Tool_Sharing"]',
      'n3["Ética"] -->|"×2"| n4["Ótica"]',
      'n4["Ótica"] --> n1["Trust"]',
    ];
    const requestGraphEdges = async (args) => getEdgeLines(await runCommand("getRelationGraph", args));
    for (const scope of [{ file: secondPath }, { bibref: "@conceição" }, { bibref: "@Concei" }]) {
      assert.deepEqual(await requestGraphEdges(scope), expectedEdges);
    }
    assert.deepEqual(await requestGraphEdges({ item: "Concei", itemLine: 11, itemFile: secondPath }), [
      'n1["Ética"] --> n2["Ótica"]',
    ]);
    assert.deepEqual(
      await requestGraphEdges({}),
      expectedEdges.with(0, expectedEdges[0].replace("ENABLES", "ENABLES ×2")),
    );
    for (const scope of [{ bibref: "@Silent" }, { bibref: "@Lima" }, { file: "none.syn" }]) {
      assert.match((await requestGraphEdges(scope)).join("\n"), /^empty\[.*\]$/);
    }
  });

  await t.step("a second CHAIN field does not hide the first from the abstract view", async () => {
    const { items, source } = await runCommand("getExcerpts", { bibref: "Conceição" });
    assert.deepEqual(items[0].codes, ["𠮷x", "trust", "Ética"]);
    assert.deepEqual(items[0].extra_fields, {
      chain: "trust -> ENABLES -> Tool_Sharing",
      path: "Ética -> Ótica -> Trust",
    });
    assert.deepEqual(Object.entries(source), [["abstract", "Two\nlines"], ["__proto__", "kept"]]);
  });

  await t.step("getAbstract falls back to the source's abstract field", async () => {
    assert.deepEqual(await runCommand("getAbstract", { file: secondPath }), {
      abstract: "Two\nlines",
      file: "notes/b.syn",
      line: 2,
    });
  });
});

Deno.test("a truncated graph also reports the omitted count in window/showMessage", async () => {
  const chain = Array.from({ length: 503 }, (_, index) => `c${index}`).join(" -> ");
  await using server = await startExplorerServer(`-- a.syn --\nITEM @a\n    path: ${chain}\nEND ITEM\n`);
  const { mermaidCode } = await server.runCommand("getRelationGraph", { file: "a.syn" });
  const { params } = await server.client.waitFor("window/showMessage");
  assert.equal(params.message, "Showing the 500 strongest of 502 links, with 2 left out");
  assert.ok(mermaidCode.includes(params.message));
});

Deno.test("getExcerpts gives a CODE field in extra_fields as a list, even of one code", async () => {
  await using server = await startExplorerServer(`-- study.synt --
ITEM FIELDS REQUIRED tags END ITEM FIELDS
FIELD tags TYPE CODE END FIELD
-- a.syn --
SOURCE @a
END SOURCE
ITEM @a AS fog
    tags: Weather
END ITEM
`);
  const { items } = await server.runCommand("getExcerpts", { bibref: "a" });
  assert.deepEqual(items[0].extra_fields, { tags: ["Weather"] });
});
