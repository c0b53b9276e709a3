import assert from "node:assert/strict";
import { strFromU8, unzipSync } from "npm:fflate@0.8.4";
import { runExporter } from "../../../testdata/support/exports.ts";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import { buildSourceFixture } from "../../../testdata/support/hierarchies.ts";
import exportHtml from "./export.ts";

const ANNOTATIONS = `-- a.syn --\n${
  buildSourceFixture("ana", "quote: The bus is late\ncode: Delay", "quote: late ... full. Yes\ncode: Crowd")
}SOURCE @bo\nEND SOURCE\n`;
const STUDY = `${ANNOTATIONS}-- transcripts/ana.txt --
Ana: Unquoted <img>. The bus is late and full.
Bo: Yes, often.
-- transcripts/withdrawn.txt --
Unrelated words.
`;

async function exportWithTexts(text) {
  const { project } = createMemoryFixture(text);
  const { files, notes } = await exportHtml({
    project,
    target: "out",
    language: "en",
    withTranscripts: true,
  });
  return { page: files.get("out").join(""), note: notes.at(-1).en };
}

Deno.test("a text is escaped, and marked where each excerpt quotes it, through overlaps and omissions", async () => {
  const { page } = await exportWithTexts(STUDY);
  const article = /<\/h3>\n(<p dir.*?)<\/article>/s.exec(page)[1]
    .replace(/<a class="passage-codes".*?>(.*?)<\/a>/g, "{$1}")
    .replace(/<a [^>]*data-excerpts="(.*?)".*?>(.*?)<\/a>/g, "[$1:$2]")
    .replace(/<.*?>/g, "");
  assert.equal(
    article,
    "Ana: Unquoted &lt;img&gt;. {Delay}[0:The bus is ]{Crowd}[0 1:late] and [1:full.]\nBo: [1:Yes], often.",
  );
  assert.equal(page.match(/class="passage overlap"/g).length, 1);
});

Deno.test("the note names the texts in the report, which has no transcript without a source", async () => {
  const { page, note } = await exportWithTexts(STUDY);
  assert.equal(note, "Whole texts in the report: `transcripts/ana.txt`. Without a readable text: 1 source.");
  assert.doesNotMatch(page, /Unrelated/);
  assert.match((await exportWithTexts(ANNOTATIONS)).note, /holds no source text.*transcripts\/KEY\.txt/);
});

for (const format of ["json", "csv", "xls", "alpaca", "okf", "html", "graph", "qdpx", "qdc"]) {
  Deno.test(`the ${format} export holds no transcript text by default`, async () => {
    const { files } = await runExporter(format, STUDY, format === "graph" ? "out.dot" : "out");
    const decode = (content) =>
      typeof content === "string"
        ? content
        : Object.values(unzipSync(content)).map((part) => strFromU8(part)).join();
    const output = [...files.values()].map(decode).join();
    assert.ok(output.length > 20);
    assert.doesNotMatch(output, /Unquoted|Unrelated|Yes, often/);
  });
}
