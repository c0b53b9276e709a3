import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { createDocx } from "../../../testdata/support/refi_qda.ts";
import { readDocument } from "./mod.ts";

const SAMPLES = new URL("../../../testdata/import-samples/", import.meta.url);

async function assertDocument(content, fileName, paragraphs, omissions = []) {
  const result = await readDocument(Buffer.from(content), fileName, {});
  assert.equal(result.text, `${paragraphs.join("\n\n")}\n`);
  assert.deepEqual(result.omissions.map(({ en }) => en), omissions);
}

/** Creates a PDF with one page for each content stream. The reader rebuilds the missing cross-reference table. */
function createPdf(contents) {
  const pages = contents.map((content, index) => {
    const stream = deflateSync(content, { level: 1 }).toString("latin1");
    return `${10 + 2 * index} 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents ${
      11 + 2 * index
    } 0 R
      /Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
      ${
      11 + 2 * index
    } 0 obj <</Filter/FlateDecode/Length ${stream.length}>> stream\n${stream}\nendstream endobj\n`;
  });
  const kids = contents.map((_, index) => `${10 + 2 * index} 0 R`).join(" ");
  return Buffer.from(
    `%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
    2 0 obj <</Type/Pages/Kids[${kids}]/Count ${pages.length}>> endobj\n${
      pages.join("")
    }trailer <</Root 1 0 R>>\n%%EOF`,
    "latin1",
  );
}

const drawText = (text) => `BT /F1 12 Tf 50 700 Td (${text}) Tj ET`;

const EXPECTED_BY_SAMPLE = {
  "zoom.vtt": [[
    "[00:00:02] Ana Reis: How do you get to work?",
    "[00:00:05] Bo Lind (they/them): Two ways: the bus, or my bike.",
    "[00:00:11] At 7:30 it is full.",
  ]],
  "zoom-captions.txt": [[
    "[17:03:12] Ana Reis: How do you get to work?",
    "[17:03:15] Bo Lind: By bus… mostly.",
  ]],
  "teams.vtt": [[
    "[00:00:03] Reis, Ana: How do you get to work on most days?",
    "[00:00:06] Bo Línd: Park & ride.",
  ]],
  "teams-unattributed.txt": [["[00:00:00] How do you get to work?", "[00:00:03] By bus."]],
  "teams.docx": [[
    "[00:00:04] Ana Reis: How do you get to work? On most days, I mean.",
    "[01:02:10] Bo Lind: The bus comes at 7:30",
  ], ["2 status lines of the transcription program", "2 lines of a meeting's header or summary"]],
  "otter.txt": [[
    "[00:00:01] Ana Reis: How do you get to work?",
    "[00:00:05] Unknown Speaker: By bus, at 7:30",
    "[01:02:10] Speaker 1: I walk.",
    "[01:02:15] Unless it rains.",
  ], ["1 status line of the transcription program"]],
  "whisper.vtt": [["[00:00:00] How do you get to work? By bus, mostly."]],
  "noscribe.vtt": [["[00:00:00] (16 seconds pause)", "[00:00:16] S01: It's the bus."], [
    "1 path of a recording",
    "1 NOTE block",
  ]],
};

for (const [name, expected] of Object.entries(EXPECTED_BY_SAMPLE)) {
  Deno.test(`readDocument() returns the turns of ${name}`, () =>
    assertDocument(Deno.readFileSync(new URL(name, SAMPLES)), name, ...expected));
}

Deno.test("readDocument() distinguishes a spoken number from a SubRip index, with or without blank lines", async () => {
  const cues = [
    "[SPEAKER_00]: How many?",
    "[SPEAKER_01]: <i>About</i> <inaudible>\n42",
    "[SPEAKER_01]: buses.",
  ]
    .map((text, index) => `${index + 1}\n00:00:0${index},000 --> 00:00:09,000\n${text}\n`);
  for (const separator of ["\n", ""]) {
    await assertDocument(cues.join(separator), "a.srt", [
      "[00:00:00] SPEAKER_00: How many?",
      "[00:00:01] SPEAKER_01: About <inaudible> 42 buses.",
    ]);
  }
});

Deno.test("readDocument() continues a sentence in a cue without a speaker, and splits a cue with two voices", () =>
  assertDocument(
    "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ana>How?</v> <v Bo>By\n\n00:02.000 --> 00:03.000\nbus.",
    "a.vtt",
    ["[00:00:01] Ana: How?", "[00:00:01] Bo: By bus."],
  ));

Deno.test("readDocument() removes the repeated lines of rolling captions", () =>
  assertDocument(
    "WEBVTT\nKind: captions\n\n00:01.000 --> 00:02.000\n \nby<00:01.500><c> bus</c>\n\n00:02.000 --> 00:02.010\nby bus\n \n\n00:02.010 --> 00:03.000\nby bus\nor<00:02.500><c> bike</c>\n",
    "a.vtt",
    ["[00:00:01] by bus or bike"],
  ));

Deno.test("readDocument() reads the speaker lines of an older Teams document, and counts its comments", () => {
  const createParagraph = (...lines) =>
    `<w:p><w:r><w:t>${lines.join("</w:t><w:br/><w:t>")}</w:t></w:r></w:p>`;
  const body = createParagraph("0:0:0.0 --> 0:0:2.90", "Ana Reis", "How many?") +
    createParagraph("0:1:3.270 --> 0:1:4.250", "Bo Lind", "42") + "<w:p><w:commentReference/></w:p>";
  return assertDocument(createDocx(body), "a.docx", [
    "[00:00:00] Ana Reis: How many?",
    "[00:01:03] Bo Lind: 42",
  ], ["1 Word comment, footnote or endnote"]);
});

Deno.test("readDocument() omits the summary of a meeting, with or without a transcript heading", async () => {
  const summary = "📝 Notes\nSummary\nBo prefers the bus.\n";
  const speech = "00:00:00\n\nAna Reis: How?\nBo Lind: By bus.\n00:01:00\nBo Lind: Mostly.\n";
  const turns = ["[00:00:00] Ana Reis: How?", "[00:00:00] Bo Lind: By bus. Mostly."];
  await assertDocument(summary + speech, "a.txt", turns, ["3 lines of a meeting's header or summary"]);
  await assertDocument(`${summary}📖 Transcript\nAna: How?`, "a.txt", ["Ana: How?"], [
    "4 lines of a meeting's header or summary",
  ]);
});

Deno.test("readDocument() preserves prose, agendas, field notes and a researcher's preamble", async () => {
  for (
    const text of [
      "# Summary\n\n  Ana: at 7:30\nWe started transcription",
      "Agenda\nWelcome  9:00\nLunch  12:30\nClose  16:00\nBring a pen.",
      "10:30\nArrived.\n11:15\nLeft.",
      `Summary\n${"A finding.\n".repeat(200)}Transcript\nAna: How?`,
    ]
  ) await assertDocument(text, "a.md", [text]);
  await assertDocument("Consent given.\n\nAna  0:01\nHow?", "a.txt", [
    "Consent given.",
    "[00:00:01] Ana: How?",
  ]);
});

Deno.test("readDocument() separates the pages of a PDF by form feeds, and counts those without text", () =>
  assertDocument(createPdf([drawText("One"), "", drawText("Three")]), "a.PDF", ["One\n\f\n\fThree"], [
    "1 page without text",
  ]));

Deno.test("readDocument() names the file and the cause of a rejection", async () => {
  for (
    const [content, fileName, message] of [
      [createPdf([""]), "a.pdf", /`a.pdf` has no text.*OCR/],
      [createPdf(Array(5001).fill("")), "a.pdf", /`a.pdf` has 5001 pages/],
      [createPdf([Buffer.alloc(129 * 2 ** 20)]), "a.pdf", /`a.pdf` exceeds the limit of 128 MiB/],
      ["text", "a.pdf", /`a.pdf` is not a readable PDF/],
      ["text", "a.docx", /`a.docx`: The file is not a DOCX/],
      [createDocx("<w:p>"), "a.docx", /well-formed DOCX XML/],
      ["WEBVTT\n", "a.vtt", /`a.vtt` has no text/],
      [Buffer.alloc(33 * 2 ** 20), "a.txt", /`a.txt` exceeds the limit of 32 MiB/],
    ]
  ) await assert.rejects(readDocument(Buffer.from(content), fileName, {}), message);
});
