import assert from "node:assert/strict";
import { readFixture } from "../../testdata/support/fixture.ts";
import { join, resolve } from "../base/paths.ts";
import { MemoryFileSystem, openProject } from "../mod.ts";
import { findPhraseSpans, normalizePhrase } from "./phrase.ts";

const ROOT = resolve("/memory/study");

/** Each of `items` is a quotation and its code. */
async function openStudy(transcript, items = [], otherFiles = []) {
  const blocks = items.map(([quote, code]) =>
    `ITEM @ana\n    quote: ${quote}\n    code: ${code}\nEND ITEM\n`
  );
  const { files } = readFixture(`-- a.syn --\nSOURCE @ana\nEND SOURCE\n${blocks.join("")}`);
  const fileSystem = new MemoryFileSystem(
    [...files, ["transcripts/ana.txt", transcript], ...otherFiles].map((
      [name, text],
    ) => [join(ROOT, name), text]),
  );
  return await openProject(ROOT, { fileSystem });
}

const formatHit = ({ before, text, after }) => `${before}[${text}]${after}`;

const INTERVIEW = `[00:01] Interviewer: Why walk?
Ana: The bus is late, and
it is [00:07] always full. I gave up.

It rains.
Interviewer: Really?
Ana: Yes.
`;
const ITEMS = [["The bus is late", "Delay"], ["late ... always full", "Crowd"], ["Really? Yes.", "Delay"]];

for (const [name, transcript] of [["LF", INTERVIEW], ["CRLF", INTERVIEW.replaceAll("\n", "\r\n")]]) {
  Deno.test(`coverage counts overlaps once, and no labels, time stamps or omitted words as coded (${name})`, async () => {
    const project = await openStudy(transcript, ITEMS);
    const { rows: [row] } = await project.table("coverage");
    assert.deepEqual([row.items, row.characters, row.codedCharacters], [3, 59, 31]);
    const { passages } = await project.table("coverage", { uncoded: true });
    assert.deepEqual(passages.map(({ line, text }) => `${line} ${text}`), [
      "1 Why walk?",
      "2 and it is",
      "3 I gave up.",
      "5 It rains.",
    ]);
    const uncodedCount = passages.map(({ text }) => text).join("").match(/\p{L}/gu).length;
    assert.equal(uncodedCount, row.characters - row.codedCharacters);
    assert.equal((await project.table("coverage", { where: "Crowd" })).count.codedCharacters, 14);
  });

  Deno.test(`a hit has its line, its sentences and the codes that overlap it (${name})`, async () => {
    const project = await openStudy(transcript, ITEMS);
    const search = async (words, context = 0) =>
      (await project.search(words, { context })).hits.map((
        hit,
      ) => [hit.line, formatHit(hit), hit.codes.join()]);
    assert.deepEqual(await search("LATE"), [
      [2, "Ana: The bus is [late], and it is [00:07] always full.", "Delay,Crowd"],
    ]);
    assert.deepEqual(await search("and it is"), [[
      2,
      "Ana: The bus is late, [and it is] [00:07] always full.",
      "",
    ]]);
    assert.deepEqual((await search("is always")).map(([line, , codes]) => [line, codes]), [[3, "Crowd"]]);
    assert.deepEqual(await search("rain", 1), [[5, "I gave up.\nIt [rain]s.\nInterviewer: Really?", ""]]);
    assert.deepEqual((await search("Ana")).map(([line, , codes]) => [line, codes]), [[2, ""], [7, ""]]);
  });
}

Deno.test("search finds what the phrase search of the report finds, in several scripts", async () => {
  const text = "Não, nao  NÃO\nnão. Straße l’eau aaaa שָׁלוֹם שלום 我们信任邻居信任 co\u00adop 😀 coop";
  const project = await openStudy(text);
  for (const words of ["nao", "nao nao", "strasse", "l'eau", "aa", "שלום", "信任", "coop", "😀", "o n"]) {
    const expected = findPhraseSpans(text, normalizePhrase(words))
      .map(({ start, end }) => text.slice(start, end).replace(/\s+/g, " "));
    assert.ok(expected.length > 0, words);
    assert.deepEqual((await project.search(words)).hits.map(({ text }) => text), expected, words);
  }
});

Deno.test("the context in a text without punctuation is truncated at whole words", async () => {
  const project = await openStudy(`${"word ".repeat(900)}needle${" word".repeat(900)}`);
  const [hit] = (await project.search("needle", { context: 0 })).hits;
  assert.match(formatHit(hit), /^…(word ){70,80}\[needle\]( word){70,80}…$/);
});

Deno.test("a transcript without a SOURCE block is searched, and counts as uncoded", async () => {
  const project = await openStudy("One.", [], [["transcripts/Bo.txt", "Two."]]);
  assert.equal((await project.search("two")).hits[0].source, "Bo");
  assert.deepEqual((await project.table("coverage")).rows.map(({ source, share }) => [source, share]), [[
    "ana",
    0,
  ], ["Bo", 0]]);
});

Deno.test("an unreadable transcript stops a search, unless it is forced", async () => {
  const project = await openStudy("One.", [], [["transcripts/bo.txt", new Uint8Array([0x61, 0xe9, 0x20])]]);
  await assert.rejects(project.search("one"), { code: "unreliable-data", message: /transcripts\/bo\.txt/ });
  assert.equal((await project.search("one", { force: true })).omitted.sourcesWithoutText, 1);
});

Deno.test("query and table read a transcript only for context and coverage", async () => {
  const project = await openStudy(INTERVIEW, ITEMS);
  const { transcripts } = project.model;
  const [readKeys, read] = [[], transcripts.read.bind(transcripts)];
  transcripts.read = (key) => (readKeys.push(key), read(key));
  assert.equal((await project.query("Delay")).length, 2);
  await project.table("codes");
  assert.deepEqual(readKeys, []);
  const [{ context }] = await project.query("Crowd", { context: 0 });
  assert.equal(formatHit(context[0]), "Ana: The bus is [late, and it is [00:07] always full].");
  assert.ok(readKeys.includes("ana"));
});
