import assert from "node:assert/strict";
import {
  createDiskFixture,
  createMemoryFixture,
  readFixture,
  WITH_SYMBOLIC_LINKS,
} from "../../../testdata/support/fixture.ts";
import {
  createTestZip,
  getFieldTexts,
  QUALCODER_SAMPLE,
  runImport,
  runQdpxExport,
} from "../../../testdata/support/refi_qda.ts";
import { join } from "../../base/paths.ts";
import type { Block } from "../../model/block.ts";
import type { Project } from "../../model/project.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { findElements, getChildElements, getLocalName } from "../xml.ts";
import exportQdc from "./qdc.ts";

const PROJECT_TEXT = `
-- a.syn --
SOURCE @ana
    place: Leeds
    place: York
END SOURCE
ITEM @ana
    quote: 🌊 We <share> & "lend".

        memo: no field
    code: Care, trust
    chain: Care -> ENABLES -> Trust -> LIMITS -> Fear
    memo: First line
        quote: second line
    mood: 3
END ITEM
ITEM @ana
    quote: Twice.
    memo: Twice.
END ITEM
ITEM @ana
    quote: Twice.
    memo: Twice.
END ITEM
ITEM @ana
    quote: One.
    quote: Two.
    path: Care -> Fear
END ITEM
ITEM @ana
    memo: No quotation.
END ITEM
ITEM @ana
    code: Fear
END ITEM
-- a.syno --
ONTOLOGY Care
    description: Looking after.
    topic: Ties
    topic: Work
END ONTOLOGY
ONTOLOGY Trust
    description:
        Relying.
        topic: no field
    parent: Trust -> Care
END ONTOLOGY
ONTOLOGY Fear
END ONTOLOGY
`;

/** Returns the values of every item and concept, sorted by field name. */
function getProjectContent(project: Project) {
  const getBlockContent = (
    block: Block,
  ) => [
    block.name,
    block.values.map(({ name, spec, content }) => [name, spec?.type, content.text])
      .sort(([a], [b]) => a!.localeCompare(b!)),
  ];
  const getSortedContent = (blocks: Iterable<Block>) =>
    [...blocks].sort((a, b) => a.key.localeCompare(b.key)).map(getBlockContent);
  return { items: getSortedContent(project.items), concepts: getSortedContent(project.codebook.blocks) };
}

/** Exports `project`, applies `editXml` to its XML, and imports the result. */
async function importEditedExport(project: Project, editXml: (xml: string) => string) {
  const { entries } = await runQdpxExport(project);
  return runImport(createTestZip({ ...entries, "project.qde": editXml(entries["project.qde"]) }));
}

Deno.test("export then import keeps every source, excerpt, code, memo and chain", async () => {
  const example = new Workspace().getProject(
    join(import.meta.dirname!, "../../../testdata/example/gardens.synp"),
  );
  for (
    const project of [
      createMemoryFixture(PROJECT_TEXT).project,
      createMemoryFixture(PROJECT_TEXT, { eol: "\r\n" }).project,
      example,
    ]
  ) {
    const reimported = await runImport((await runQdpxExport(project)).bytes);
    assert.deepEqual(getProjectContent(reimported.project), getProjectContent(project));
    assert.deepEqual(
      reimported.project.template.requirements.ITEM.bundles,
      project.template.requirements.ITEM.bundles,
    );
    for (const [key, source] of project.sources) {
      const reimportedSource = reimported.project.sources.get(key)!;
      for (const { name } of source.values) {
        assert.deepEqual(getFieldTexts(reimportedSource, name), getFieldTexts(source, name));
      }
    }
    assert.deepEqual([reimported.diagnostics.filter((code) => code !== "X007"), reimported.notes], [[], []]);
  }
});

Deno.test("a round trip preserves an imported project and its coders", async () => {
  const { project } = await runImport(Deno.readFileSync(QUALCODER_SAMPLE));
  const { bytes, root } = await runQdpxExport(project);
  assert.deepEqual(findElements(root, "Users", "User").map(({ attributes }) => attributes.name), [
    "coder_a",
    "coder_b",
  ]);
  assert.deepEqual(getProjectContent((await runImport(bytes)).project), getProjectContent(project));
});

Deno.test("the archive is reproducible, in schema order, and has no dangling references", async () => {
  const { bytes, entries, root } = await runQdpxExport(createMemoryFixture(PROJECT_TEXT).project);
  assert.deepEqual((await runQdpxExport(createMemoryFixture(PROJECT_TEXT).project)).bytes, bytes);
  assert.deepEqual(getChildElements(root).map(getLocalName), [
    "CodeBook",
    "Variables",
    "Sources",
    "Notes",
    "Links",
    "Sets",
  ]);
  const findGuids = (pattern: RegExp) =>
    [...entries["project.qde"].matchAll(pattern)].map(([, guid]) => guid);
  const guids = findGuids(/ guid="(.*?)"/g);
  assert.equal(new Set(guids).size, guids.length);
  for (const guid of guids) assert.match(guid, /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
  assert.ok(new Set(findGuids(/GUID="(.*?)"/g)).isSubsetOf(new Set(guids)));
  assert.deepEqual(findElements(root, "Links", "Link").map(({ attributes }) => attributes.name), [
    "ENABLES",
    "LIMITS",
    "IMPLICIT",
  ]);
});

Deno.test("positions count code points, or UTF-16 code units with the offsets option", async () => {
  const { project } = createMemoryFixture(PROJECT_TEXT);
  const getFirstEndPosition = ({ root }: Awaited<ReturnType<typeof runQdpxExport>>) =>
    findElements(root, "Sources", "TextSource", "PlainTextSelection")[0].attributes.endPosition;
  const [standard, utf16] = [
    await runQdpxExport(project),
    await runQdpxExport(project, { offsets: "utf16" }),
  ];
  assert.deepEqual([getFirstEndPosition(standard), getFirstEndPosition(utf16)], ["38", "39"]);
  assert.deepEqual([standard, utf16].map(({ notes }) => notes.some((note) => note.includes("emoji"))), [
    true,
    false,
  ]);
});

Deno.test(
  "a transcript is exported only with withTranscripts, and never through an external symlink",
  WITH_SYMBOLIC_LINKS,
  async () => {
    const { files } = readFixture(
      "-- a.syn --\nSOURCE @Ana\nEND SOURCE\nITEM @ana\n    quote: We share.\nEND ITEM\n",
    );
    using directory = createDiskFixture([...files, [
      "transcripts/ana.txt",
      "\uFEFFSecret.\r\nWe\r\nshare.\r\n",
    ]]);
    const project = new Workspace().getProject(directory.path("study.synp"));
    const defaultExport = await runQdpxExport(project);
    assert.doesNotMatch(Object.values(defaultExport.entries).join(), /Secret/);
    assert.match(defaultExport.notes[0], /^Transcripts left out .*: 1$/);

    const reimported = await runImport((await runQdpxExport(project, { withTranscripts: true })).bytes);
    assert.equal(reimported.getFileText("transcripts/Ana.txt"), "Secret.\nWe\nshare.\n");
    assert.deepEqual(getFieldTexts(reimported.project.items[0], "quote"), ["We\nshare."]);

    directory.write("transcripts/ana.txt", new Uint8Array([0xe9]));
    await assert.rejects(runQdpxExport(project, { withTranscripts: true }), /UTF-8/);
    using externalDirectory = createDiskFixture([["other.txt", "Other."]]);
    Deno.removeSync(directory.path("transcripts/ana.txt"));
    Deno.symlinkSync(externalDirectory.path("other.txt"), directory.path("transcripts/ana.txt"));
    await assert.rejects(runQdpxExport(project, { withTranscripts: true }), /leaves the project/);
  },
);

Deno.test("a missing transcript is reported only with withTranscripts", async () => {
  const { files } = readFixture("-- a.syn --\nSOURCE @ana\nEND SOURCE\nSOURCE @rui\nEND SOURCE\n");
  using directory = createDiskFixture([...files, ["transcripts/ana.txt", "Here."], [
    "transcripts/rui.docx",
    "Unread.",
  ]]);
  const project = new Workspace().getProject(directory.path("study.synp"));
  assert.match(
    (await runQdpxExport(project, { withTranscripts: true })).notes[0],
    /transcripts\/KEY\.txt.*: 1$/,
  );
  assert.doesNotMatch((await runQdpxExport(project)).notes.join(), /no transcript/);
});

Deno.test("a forced export reports its omissions, and imports again without diagnostics", async () => {
  const { project } = createMemoryFixture(`
-- a.synt --
ITEM FIELDS
    REQUIRED quote, mood
    OPTIONAL code, path
END ITEM FIELDS
FIELD quote TYPE QUOTATION END FIELD
FIELD code TYPE CODE END FIELD
FIELD path TYPE CHAIN END FIELD
FIELD mood TYPE SCALE FORMAT [1..5] END FIELD
-- a.syn --
# A remark.
SOURCE @a/../b
END SOURCE
ITEM @a/../b
    quote: One\x01two.
    mood: 9
    code: Undefined
    unknown: Words.
END ITEM
ITEM @nobody
    quote: Lost.
END ITEM
`);
  const { bytes, notes } = await runQdpxExport(project);
  assert.deepEqual(notes.map((note) => note.replace(/ .*:/, "")), [
    "Sources 1",
    "Codes 1",
    "Items 1",
    "Comments 1",
    "Control 1",
  ]);
  const reimported = await runImport(bytes);
  assert.deepEqual(reimported.project.items[0].values.map(({ name, content }) => `${name}=${content.text}`), [
    "quote=One two.",
    "memo=mood: 9",
    "code=Undefined",
    "memo=unknown: Words.",
  ]);
  assert.deepEqual(reimported.notes.map((note) => note.replace(/ .*:/, "")), [
    "Values 1",
    "Faulty 1",
    "FIELDS 1",
  ]);
  assert.deepEqual(reimported.diagnostics, []);
});

Deno.test("codes renamed and descriptions edited in another tool are imported", async () => {
  const { project, notes } = await importEditedExport(
    createMemoryFixture(PROJECT_TEXT).project,
    (xml) => xml.replace('name="Trust"', 'name="Good faith"').replace("mood: 3", "mood: 4\nI disagree."),
  );
  const [item] = project.items;
  assert.deepEqual(item.resolved.uses.slice(0, 2).map(({ text }) => text), ["Good_faith", "Care"]);
  assert.deepEqual([getFieldTexts(item, "code"), getFieldTexts(item, "mood")], [["Good_faith", "Care"], [
    "4",
  ]]);
  assert.equal(getFieldTexts(item, "memo").at(-1), "I disagree.");
  assert.deepEqual(project.codebook.graph.getParentEdges("good_faith").map(({ parent }) => parent), ["care"]);
  assert.deepEqual(notes, ["Chains that name a code no longer applied to their excerpt: 1"]);
});

Deno.test("exportQdc() nests codes under parents and first topics, and breaks a parent cycle", async (t) => {
  const { project } = createMemoryFixture(
    `${PROJECT_TEXT}ONTOLOGY Egg\n    parent: Egg -> Hen -> Egg\nEND ONTOLOGY\n`,
  );
  const { files, notes } = exportQdc({ project, target: "out", language: "en" });
  await t.assertSnapshot(files.get("out"));
  assert.equal(notes!.length, 2);
  assert.equal((await runImport(files.get("out") as string)).project.codebook.concepts.size, 6);
  assert.throws(
    () => exportQdc({ project: createMemoryFixture("").project, target: "out", language: "en" }),
    /at least one code/,
  );
});

Deno.test("every note has a creation date, which QualCoder's importer requires", async () => {
  const notes = findElements(
    (await runQdpxExport(createMemoryFixture(PROJECT_TEXT).project)).root,
    "Notes",
    "Note",
  );
  assert.deepEqual(notes.map(({ attributes }) => attributes.creationDateTime), ["2000-01-01T12:00:00Z"]);
});

Deno.test("a code is exported under its preferred label, and imported again under its identifier", async () => {
  const { project } = createMemoryFixture(`
-- a.synt --
ITEM FIELDS
    OPTIONAL quote, path
END ITEM FIELDS
ONTOLOGY FIELDS
    OPTIONAL term, parent
END ONTOLOGY FIELDS
FIELD quote TYPE QUOTATION SCOPE ITEM END FIELD
FIELD path TYPE CHAIN SCOPE ITEM ARITY >= 2 END FIELD
FIELD term TYPE TEXT SCOPE ONTOLOGY ROLE LABEL PREFERRED END FIELD
FIELD parent TYPE CHAIN SCOPE ONTOLOGY ARITY >= 2 END FIELD
-- a.syn --
SOURCE @ana
END SOURCE
ITEM @ana
    quote: My back hurts.
    path: H1 -> H2
END ITEM
-- a.syno --
ONTOLOGY H1
    term: Carer's health
END ONTOLOGY
ONTOLOGY H2
    term: Pain & fatigue
    parent: H2 -> H1
END ONTOLOGY
`);
  const { bytes, entries } = await runQdpxExport(project);
  const codebook = exportQdc({ project, target: "out", language: "en" }).files.get("out") as string;
  for (const xml of [entries["project.qde"], codebook]) {
    assert.match(xml, /<Code [^>]*name="Carer&apos;s health"[^]*<Code [^>]*name="Pain &amp; fatigue"/);
  }
  const reimported = await runImport(bytes);
  assert.deepEqual([getProjectContent(reimported.project), reimported.notes], [
    getProjectContent(project),
    [],
  ]);
});

Deno.test("a source's abstract and citation are exported with TeX decoded, and its excerpts are anchored", async () => {
  const { project } = createMemoryFixture(String.raw`
-- a.bib --
@article{m20, author = {M{\"u}ller, A}, title = {Caf{\'e} talk \& trust}, year = {2020},
  abstract = {We asked. Trust rose by 40\% in R\&D.}}
-- a.syn --
SOURCE @m20
END SOURCE
ITEM @m20
    quote: Trust rose by 40% in R&D.
END ITEM
ITEM @m20
    quote: 40\% in R\&D
END ITEM
ITEM @m20
    quote: we asked [...] in R&D
END ITEM
`);
  const { root, entries, bytes } = await runQdpxExport(project);
  const [source] = findElements(root, "Sources", "TextSource");
  assert.equal(entries[`sources/${source.attributes.guid}.txt`], "We asked. Trust rose by 40% in R&D.");
  assert.match(findElements(source, "Description")[0].text, /Müller.*Café talk & trust/);
  const getQuotes = ({ items }: Project) => items.map((item) => getFieldTexts(item, "quote"));
  assert.deepEqual(getQuotes((await runImport(bytes)).project), getQuotes(project));
});
