import assert from "node:assert/strict";
import {
  createCodebookXml,
  createCodeXml,
  createCodingXml,
  createDescriptionXml,
  createDocx,
  createQdpx,
  createSelectionXml,
  createTextSourceXml,
  createVariableValue,
  getFieldLines,
  getFieldTexts,
  runImport,
  runQdpxExport,
} from "../../../testdata/support/refi_qda.ts";
import { parseOffsetsOption } from "./offsets.ts";

function createArchive(text: string | Uint8Array, ranges: number[][], origin?: string): Uint8Array {
  const selections = ranges.map(([start, end]) => createSelectionXml(start, end)).join("");
  return createQdpx(`<Sources>${createTextSourceXml(selections, "Interview 1")}</Sources>`, text, origin);
}

async function importExcerpts(...args: Parameters<typeof runImport>) {
  const { project, notes } = await runImport(...args);
  return { excerpts: project.items.flatMap((item) => getFieldTexts(item, "excerpt")), notes };
}

Deno.test("each kind of media selection becomes an item with its location, codes and memos", async () => {
  const content = createDescriptionXml("Seen.") + createCodingXml("k");
  const corners = 'firstX="1" firstY="2" secondX="30" secondY="40"';
  const { project, notes } = await runImport(createQdpx(
    `${
      createCodebookXml(createCodeXml("k"))
    }<Variables><Variable guid="v" name="Region"/></Variables><Sources>
      <PDFSource guid="p" name="p">
        <PDFSelection guid="sel0" page="0" ${corners}/>
        <PDFSelection guid="area" page="3" ${corners}>${content}</PDFSelection>
        <Representation guid="r" plainTextPath="internal://a.txt">${
      createSelectionXml(0, 3, content)
    }</Representation>
      </PDFSource>
      <PictureSource guid="q" name="q">
        <PictureSelection guid="b" ${corners}>${content}</PictureSelection>${
      createVariableValue("v", "North")
    }
      </PictureSource>
      <VideoSource guid="u" name="u">
        <Transcript guid="t" name="v" plainTextPath="internal://a.txt">
          <SyncPoint guid="from" position="4" timeStamp="500"/><SyncPoint guid="to" position="7" timeStamp="900"/>
          <TranscriptSelection guid="x" fromSyncPoint="from" toSyncPoint="to">${content}</TranscriptSelection>
        </Transcript>
        <VideoSelection guid="y" begin="1000" end="3723004">${content}</VideoSelection>
        <VideoSelection guid="z" begin="1000" end="3723004"><NoteRef targetGUID="n"/></VideoSelection>
      </VideoSource>
      <AudioSource guid="w" name="w"><AudioSelection guid="a" begin="0" end="5">${content}</AudioSelection></AudioSource>
    </Sources><Notes><Note guid="n"><PlainTextContent>Noted.</PlainTextContent></Note></Notes>`,
    "one two",
  ));
  assert.deepEqual(project.items.map((item) => getFieldLines(item).join("; ")), [
    "excerpt: one; code: k; memo: Seen.; range: 0-3; page: 0; region: 1,2 30,40",
    "code: k; memo: Seen.; page: 3; region: 1,2 30,40",
    "code: k; memo: Seen.; region: 1,2 30,40",
    "code: k; memo: Seen.; memo: Noted.; time: 00:00:01.000-01:02:03.004",
    "excerpt: two; code: k; memo: Seen.; range: 4-7; time: 00:00:00.500-00:00:00.900",
    "code: k; memo: Seen.; time: 00:00:00.000-00:00:00.005",
  ]);
  assert.deepEqual(getFieldTexts(project.sources.get("q")!, "source_region"), ["North"]);
  assert.doesNotMatch(notes.join(), /without an excerpt/);
  const reimported = await runImport((await runQdpxExport(project)).bytes);
  const getSortedLines = ({ items }: typeof project) => items.map((item) => getFieldLines(item).sort());
  assert.deepEqual(getSortedLines(reimported.project), getSortedLines(project));
});

Deno.test("a source that exists only as DOCX is read, whether a paragraph end counts once or twice", async () => {
  const paragraphs = ["First line", "Second line", "Third words"].map((text) =>
    `<w:p><w:t>${text}</w:t></w:p>`
  );
  const createDocxArchive = (start: number, docx: Uint8Array) =>
    createQdpx(
      `<Sources><TextSource guid="s" name="a" richTextPath="internal://a.docx">${
        createSelectionXml(start, start + 5)
      }</TextSource></Sources>`,
      docx,
      "test",
      "a.docx",
    );
  for (const start of [23, 25]) {
    const { project, getFileText } = await runImport(
      createDocxArchive(start, createDocx(paragraphs.join(""))),
    );
    assert.deepEqual(getFieldLines(project.items[0]), ["excerpt: Third", "range: 23-28"]);
    assert.equal(getFileText("transcripts/a.txt"), "First line\nSecond line\nThird words\n");
  }
  await assert.rejects(runImport(createDocxArchive(0, new Uint8Array(9))), /text of `a` cannot be read/);
});

Deno.test("importing text that is not UTF-8 fails unless the encoding option is set", async () => {
  const encodedTexts = {
    "windows-1252": [0x93, 0xe9, 0x94],
    "utf-16le": [0x1c, 0x20, 0xe9, 0, 0x1d, 0x20],
  };
  for (const [encoding, bytes] of Object.entries(encodedTexts)) {
    const archive = createArchive(new Uint8Array(bytes), [[0, 3]]);
    await assert.rejects(runImport(archive), /`Interview 1` is not valid UTF-8.*encoding windows-1252/);
    assert.deepEqual((await importExcerpts(archive, { encoding })).excerpts, ["“é”"]);
    assert.deepEqual((await importExcerpts(createArchive("“é”", [[0, 3]]), { encoding })).excerpts, ["“é”"]);
  }
});

Deno.test("an unreferenced entry with an invalid encoding does not fail the import", async () => {
  assert.deepEqual((await runImport(createQdpx("", new Uint8Array([0xe9])))).notes, []);
});

Deno.test("a selection keeps its range when the text is absent or too short", async () => {
  const { project } = await runImport(createQdpx(
    `<Sources>${createTextSourceXml(createSelectionXml(50, 60))}<TextSource guid="t" name="b">${
      createSelectionXml(2, 4)
    }</TextSource></Sources>`,
    "short",
  ));
  assert.deepEqual(project.items.map(getFieldLines), [["range: 50-60"], ["range: 2-4"]]);
});

const CHINESE_TEXT = "\uFEFF问：怎么去？\r\n答：我坐火车去。\r\n问：快吗？\r\n答：常常晚点啊。\r\n";

Deno.test("positions in scripts without spaces use the offset encoding of the tool in origin", async () => {
  const cases: [string, string, number[][], string[]][] = [
    ["NVivo 14", CHINESE_TEXT, [[11, 14], [29, 31]], ["坐火车", "晚点"]],
    ["QualCoder 4.0", CHINESE_TEXT, [[10, 13], [26, 28]], ["坐火车", "晚点"]],
    ["NVivo 14", "\uFEFF𠮷田です。\r\nバスがおそい。", [[11, 13]], ["おそ"]],
    ["NVivo 14", "\uFEFFถาม\r\nรถมาสาย\r\n", [[7, 9]], ["มา"]],
  ];
  for (const [origin, text, ranges, excerpts] of cases) {
    assert.deepEqual(await importExcerpts(createArchive(text, ranges, origin)), { excerpts, notes: [] });
  }
});

Deno.test("an ambiguous offset encoding is reported, and the offsets option resolves it", async () => {
  const archive = createArchive(CHINESE_TEXT, [[11, 14], [27, 29]], "Other");
  assert.match(
    (await runImport(archive)).notes[0],
    /may be shifted.*--offsets.*\(codepoints,crlf2,nobom\): 2$/,
  );
  assert.deepEqual(await importExcerpts(archive, { offsets: parseOffsetsOption("utf16,crlf1,bom") }), {
    excerpts: ["坐火车", "晚点"],
    notes: [],
  });
  for (const option of ["", "bytes", "bom,nobom"]) {
    assert.throws(() => parseOffsetsOption(option), /crlf1\|crlf2/);
  }
});

Deno.test("a memo written as both a description and a note is imported once", async () => {
  for (const [title, memo] of [["", "Ask again."], ["To do", "To do\nAsk  again."]]) {
    const content = `${createDescriptionXml("Ask again.")}<NoteRef targetGUID="n"/>`;
    const { project } = await runImport(createQdpx(
      `${createCodebookXml(createCodeXml("k", "k", content))}<Sources>${
        createTextSourceXml(content + createSelectionXml(0, 3, content))
      }</Sources>
      <Notes><Note guid="n" name="${title}"><PlainTextContent>Ask  again.\n</PlainTextContent></Note></Notes>
      <Links><Link originGUID="n" targetGUID="sel0"/></Links>`,
      "one",
    ));
    assert.deepEqual(getFieldTexts(project.items[0], "memo"), [memo]);
    for (const block of [project.sourceBlocks[0], project.codebook.blocks[0]]) {
      const text = getFieldLines(block).join();
      assert.deepEqual([text.match(/Ask +again/g)!.length, text.includes(title)], [1, true]);
    }
  }
});
