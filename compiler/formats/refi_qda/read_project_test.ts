import assert from "node:assert/strict";
import {
  createCodebookXml,
  createCodeXml,
  createCodingXml,
  createDescriptionXml,
  createQdpx,
  createRandomAccessFile,
  createSelectionXml,
  createTextSourceXml,
  createVariableValue,
} from "../../../testdata/support/refi_qda.ts";
import { openArchive } from "./archive.ts";
import { MAX_TAG_COUNT } from "./import_limits.ts";
import { LossReport } from "./loss_report.ts";
import type { OffsetUnit } from "./offsets.ts";
import { readRefiProject } from "./read_project.ts";

async function readFile(file: Uint8Array | string, unit?: OffsetUnit) {
  const lossReport = new LossReport();
  const refiProject = await readRefiProject(
    await openArchive(createRandomAccessFile(file)),
    lossReport,
    unit && { unit },
  );
  return { ...refiProject, counts: Object.fromEntries(lossReport.counts) };
}

async function readSelectedTexts(text: string, selections: string[], origin?: string, unit?: OffsetUnit) {
  const refiProject = await readFile(
    createQdpx(`<Sources>${createTextSourceXml(selections.join(""))}</Sources>`, text, origin),
    unit,
  );
  return refiProject.sources[0].selections.map(({ text }) => text);
}

Deno.test("readRefiProject() detects the offset encoding", async (t) => {
  const text = "\uFEFF🌊🌊 first\r\n\r\nsecond\r\nthird words";
  const cases = {
    "code points": 20,
    "UTF-16": 22,
    "CRLF as one position": 17,
    "counted byte order mark": 21,
  };
  for (const [encodingName, start] of Object.entries(cases)) {
    await t.step(encodingName, async () => {
      assert.deepEqual(await readSelectedTexts(text, [createSelectionXml(start, start + 5, "", "third")]), [
        "third",
      ]);
      assert.deepEqual(
        await readSelectedTexts(text, [createSelectionXml(start, start + 11, "", "third w…")]),
        [
          "third words",
        ],
      );
      assert.deepEqual(
        await readSelectedTexts(text, [
          createSelectionXml(start, start + 5),
          createSelectionXml(start + 6, start + 11),
        ]),
        [
          "third",
          "words",
        ],
      );
    });
  }
});

Deno.test("readRefiProject() resolves an ambiguous offset encoding by origin or by the offsets option", async () => {
  const readAmbiguousSelection = (origin: string, unit?: OffsetUnit) =>
    readSelectedTexts("🌊🌊 a b c", [createSelectionXml(5, 6)], origin, unit);
  assert.deepEqual(await readAmbiguousSelection("MAXQDA"), ["b"]);
  assert.deepEqual(await readAmbiguousSelection("NVivo 12"), ["a"]);
  assert.deepEqual(await readAmbiguousSelection("NVivo 12", "codepoints"), ["b"]);
});

Deno.test("readRefiProject() preserves and reports the codings of a missing or truncated text", async () => {
  const sources = `<Sources>${createTextSourceXml(createSelectionXml(50, 60, createCodingXml("k")))}
    <TextSource guid="t" plainTextPath="relative:///a.txt">${
    createSelectionXml(0, 2, createCodingXml("k"), "Be…")
  }</TextSource></Sources>`;
  const refiProject = await readFile(createQdpx(createCodebookXml(createCodeXml("k")) + sources, "short"));
  const selections = refiProject.sources.flatMap(({ selections }) => selections);
  assert.deepEqual(selections.map(({ text, codes }) => [text, codes[0].name]), [["", "k"], ["", "k"]]);
  assert.equal(selections[1].title, "Be…");
  assert.deepEqual(refiProject.counts, { missingText: 1, unanchoredSelection: 2 });
});

Deno.test("readRefiProject() merges the page and text elements of a PDF selection, and preserves media selections", async () => {
  const refiProject = await readFile(createQdpx(
    `${createCodebookXml(createCodeXml("k"))}<Sources>
      <PDFSource guid="p" name="a.pdf">
        <PDFSelection guid="{SEL0}">${createDescriptionXml("On the page.")}${
      createCodingXml("K")
    }</PDFSelection>
        <PDFSelection guid="area">${createCodingXml("k")}</PDFSelection>
        <Representation guid="r" plainTextPath="internal://a.txt">${
      createSelectionXml(0, 3, createCodingXml("k"))
    }</Representation>
      </PDFSource>
      <AudioSource guid="u" name="a.mp3">
        <Transcript guid="t" plainTextPath="internal://a.txt" richTextPath="internal://a.docx">
          <SyncPoint guid="from" position="4"/><SyncPoint guid="to" position="7"/>
          <TranscriptSelection guid="x" fromSyncPoint="from" toSyncPoint="to">${
      createCodingXml("k")
    }</TranscriptSelection>
        </Transcript>
        <AudioSelection guid="y"/>
      </AudioSource>
    </Sources><Graphs><Graph guid="g"/></Graphs>`,
    "one two",
  ));
  assert.deepEqual(
    refiProject.sources.flatMap(({ selections }) => selections).map((
      selection,
    ) => [selection.text, selection.description, selection.codes.length]),
    [["one", "On the page.", 1], ["", "", 1], ["", "", 0], ["two", "", 1]],
  );
  assert.deepEqual(refiProject.counts, {
    mediaFile: 2,
    syncPoint: 2,
    formatting: 1,
    graph: 1,
  });
});

Deno.test("readRefiProject() attaches memos by NoteRef and by Link, and returns the others as notes", async () => {
  const createNote = (guid: string) =>
    `<Note guid="${guid}" name="${guid}"><PlainTextContent>Said.</PlainTextContent></Note>`;
  const refiProject = await readFile(createQdpx(
    `${createCodebookXml(createCodeXml("k", "k", '<NoteRef targetGUID="A"/>'))}
    <Sources>${
      createTextSourceXml(createSelectionXml(0, 3, createCodingXml("k") + createCodingXml("missing")))
    }</Sources>
    <Notes>${["A", "B", "C", "D"].map(createNote).join("")}</Notes>
    <Links>
      <Link originGUID="B" targetGUID="sel0"/><Link originGUID="s" targetGUID="C"/><Link originGUID="s" targetGUID="k"/>
    </Links>`,
    "one",
  ));
  const [source] = refiProject.sources;
  assert.deepEqual([refiProject.codes[0].memos, source.selections[0].memos, source.memos], [["A\nSaid."], [
    "B\nSaid.",
  ], ["C\nSaid."]]);
  assert.deepEqual(refiProject.notes, [{ name: "D", text: "Said." }]);
  assert.deepEqual(refiProject.counts, { brokenReference: 1, link: 1 });
});

Deno.test("readRefiProject() collects attributes from the source, its case and its sets", async () => {
  const createValue = (text: string) => createVariableValue("v", text);
  const { sources: [source] } = await readFile(createQdpx(`
    <Variables><Variable guid="v" name="Town"/></Variables>
    <Cases><Case guid="c" name="Ana">${createValue("Leeds")}<SourceRef targetGUID="s"/></Case></Cases>
    <Sources>${createTextSourceXml(createValue("York") + createValue(" "))}</Sources>
    <Sets>
      <Set name="age: 25"><MemberSource targetGUID="s"/></Set><Set name="Pilot"><MemberSource targetGUID="s"/></Set>
    </Sets>`));
  assert.deepEqual(source.attributes.map(({ name, value }) => `${name}=${value}`), [
    "Town=York",
    "age=25",
    "Town=Leeds",
  ]);
  assert.deepEqual([...source.cases, ...source.sets].map(({ name }) => name), ["Ana", "Pilot"]);
});

Deno.test("readRefiProject() reads a codebook in any namespace, with a byte order mark", async () => {
  const refiProject = await readFile(`\uFEFF<q:CodeBook xmlns:q="urn:QDA-XML:codebook:0:4">
    <q:Codes><q:Code guid="{AB}" name="a" isCodable="false"><q:Code guid="b" name="b"/></q:Code></q:Codes>
    <q:Sets><q:Set name="set"><q:MemberCode guid="ab"/></q:Set></q:Sets></q:CodeBook>`);
  const [a, b] = refiProject.codes;
  assert.deepEqual([a.isFolder, b.parent, refiProject.groups], [true, a, [{
    guid: "",
    name: "set",
    codes: [a],
  }]]);
});

Deno.test("readRefiProject() rejects custom entities, malformed XML, an unknown root and excessive nesting", async () => {
  await assert.rejects(readFile('<!DOCTYPE CodeBook [<!ENTITY e "text">]><CodeBook>&e;</CodeBook>'), /&e;/);
  await assert.rejects(readFile("<CodeBook><Codes></CodeBook>"), /well-formed.*line 1/);
  await assert.rejects(readFile("<html/>"), /starts with <html>/);
  await assert.rejects(readFile(`<CodeBook>${"<Code>".repeat(100_000)}`), /nested too deeply/);
});

Deno.test("readRefiProject() counts repeated selections of one text toward the size limit", async () => {
  const body = `<Sources>${createTextSourceXml(createSelectionXml(0, 2 ** 20).repeat(257))}</Sources>`;
  await assert.rejects(readFile(createQdpx(body, "a".repeat(2 ** 20))), /more than 256 MiB/);
});

Deno.test("readRefiProject() rejects XML above the tag limit before parsing it", async () => {
  await assert.rejects(readFile(`<CodeBook>${"<a>".repeat(MAX_TAG_COUNT)}`), /5,000,000 XML tags/);
});

Deno.test("readRefiProject() preserves astral characters in attributes, text and CDATA", async () => {
  const { codes: [code] } = await readFile(
    '<CodeBook><Codes><Code guid="1" name="🌱"><Description>𝒜<![CDATA[<🌱]&#1;]]>🌱</Description></Code></Codes></CodeBook>',
  );
  assert.deepEqual([code.name, code.description], ["🌱", "𝒜<🌱]&#1;🌱"]);
});
