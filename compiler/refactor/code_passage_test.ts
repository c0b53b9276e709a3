import assert from "node:assert/strict";
import { applyToWorkspace, getEditedTexts } from "../../testdata/support/edits.ts";
import { createMemoryFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import { getAnchors } from "../anchoring/anchors.ts";
import { addCode, codePassage } from "./code_passage.ts";

const TRANSCRIPT =
  "-- transcripts/ana.txt --\nWe share tools. It takes years.\nWe share tools. Nobody can't help.\n";
const SOURCE = "SOURCE @ana\nEND SOURCE\n";
const CODEBOOK = "-- c.syno --\nONTOLOGY Trust\nEND ONTOLOGY\nONTOLOGY Time\nEND ONTOLOGY\n";
const formatItem = (...fields) =>
  `\nITEM @ana\n${fields.map((field) => `    ${field}\n`).join("")}END ITEM\n`;
const formatProject = (include) =>
  `-- p.synp --\nPROJECT p\n    TEMPLATE "study.synt"\n    INCLUDE ONTOLOGY "c.syno"\n    INCLUDE ANNOTATIONS "${include}"\nEND PROJECT\n`;
const formatTemplate = (clauses, ...fields) =>
  `-- t.synt --\nTEMPLATE t\nITEM FIELDS\n    ${clauses}\nEND ITEM FIELDS\n${
    fields.map((field) => `FIELD ${field}\nEND FIELD\n`).join("")
  }ONTOLOGY FIELDS\n    OPTIONAL description\nEND ONTOLOGY FIELDS\nFIELD description TYPE TEXT SCOPE ONTOLOGY END FIELD\n`;

/** Applies `change`, and returns the edited texts, the line with the cursor and the diagnostics afterwards. */
function applyChange(fixture, { edits, cursor }) {
  applyToWorkspace(fixture.workspace, edits);
  return {
    texts: getEditedTexts(edits),
    cursorLine: cursor?.file.slice(cursor.file.getLineSpanAt(cursor.start)).trim(),
    codes: fixture.summary.map((line) => line.split(" ")[1]),
  };
}

/** Codes the last occurrence of `selectedText` in the first transcript. */
function codeText(text, selectedText, code = undefined, options = {}) {
  const fixture = createMemoryFixture(text + CODEBOOK, options);
  const file = fixture.workspace.vfs.read([...fixture.project.transcripts.paths.values()][0]);
  const start = file.text.lastIndexOf(selectedText);
  const selection = { file, start, end: start + selectedText.length };
  return applyChange(fixture, codePassage(fixture.workspace, fixture.project.path, selection, { code }));
}

function addCodeToFirstItem(text, code = undefined) {
  const fixture = createMemoryFixture(TRANSCRIPT + text + CODEBOOK);
  const { workspace, project } = fixture;
  return applyChange(fixture, addCode(workspace, project.path, getAnchors(project, "ana")[0], { code }));
}

Deno.test("codePassage() snaps to words, and inserts the item in text order with the file's line endings", () => {
  const [first, last] = [
    formatItem("quote: We share", "code: Trust"),
    formatItem("quote: help", "code: Trust"),
  ];
  for (const eol of ["\n", "\r\n"]) {
    assert.deepEqual(
      codeText(`${TRANSCRIPT}-- a.syn --\n${SOURCE}${first}${last}`, "kes yea", undefined, { eol }),
      {
        texts: {
          "a.syn": (SOURCE + first + formatItem("quote: takes years", "code: <TODO>") + last).replaceAll(
            "\n",
            eol,
          ),
        },
        cursorLine: "code: <TODO>",
        codes: ["X014"],
      },
    );
  }
});

Deno.test("codePassage() with a code needs no cursor, and keeps a comment with the item below it", () => {
  const last = `\n# Doubtful.${formatItem("quote: help", "code: Trust")}`;
  assert.deepEqual(codeText(`${TRANSCRIPT}-- a.syn --\n${SOURCE}${last}`, " Nobody can", "Time"), {
    texts: { "a.syn": SOURCE + formatItem("quote: Nobody can't", "code: Time") + last },
    cursorLine: undefined,
    codes: [],
  });
});

Deno.test("codePassage() writes and declares `range` only if the item would anchor at another occurrence", () => {
  const { texts, codes } = codeText(`${TRANSCRIPT}-- a.syn --\n${SOURCE}`, "We share tools.", "Trust", {
    eol: "\r\n",
  });
  assert.match(texts["a.syn"], /range: 32-47\r\n/);
  assert.match(texts["study.synt"], /OPTIONAL range\n[^]*FIELD range TYPE TEXT/);
  assert.deepEqual(codes, []);
  const previous = formatItem("quote: years", "code: Time");
  assert.deepEqual(
    codeText(`${TRANSCRIPT}-- a.syn --\n${SOURCE}${previous}`, "We share tools.", "Trust").texts,
    {
      "a.syn": SOURCE + previous + formatItem("quote: We share tools.", "code: Trust"),
    },
  );
});

Deno.test("codePassage() adds `range` to a later item whose anchor would move", () => {
  const items = formatItem("quote: years", "quote: We", "code: Time") +
    formatItem("quote: tools", "code: Trust");
  const transcript = "-- transcripts/ana.txt --\nWe share tools for years, and other tools.\n";
  const { texts } = codeText(`${transcript}-- a.syn --\n${SOURCE}${items}`, "other", "Trust");
  assert.match(texts["a.syn"], /quote: other\n[^]*quote: tools\n {4}code: Trust\n {4}range: 9-14\n/);
});

Deno.test("codePassage() creates an annotation file that the project includes", () => {
  const expected = SOURCE + formatItem("quote: years", "code: Time");
  for (const include of ["notes/*.syn", "notes/**/*.syn", "notes", "notes/ana.syn"]) {
    const other = include === "notes" ? "-- notes/readme.md --\n" : "";
    const { texts, codes } = codeText(TRANSCRIPT + other + formatProject(include), "years", "Time");
    assert.deepEqual([texts, codes], [{ "notes/ana.syn": expected }, []], include);
  }
  const { texts, codes } = codeText(`${TRANSCRIPT}-- notes/a.syn --\n`, "years", "Time");
  assert.deepEqual([texts["notes/ana.syn"], codes], [expected, []]);
  assert.match(texts["study.synp"], /INCLUDE ANNOTATIONS "notes\/ana.syn"\nEND PROJECT/);
});

Deno.test("codePassage() creates no file outside the project", () => {
  const { texts } = codeText(TRANSCRIPT + formatProject("../*.syn"), "years", "Time");
  assert.deepEqual(Object.keys(texts).sort(), ["ana.syn", "p.synp"]);
});

Deno.test("codePassage() includes an existing file that has the source, without a second SOURCE", () => {
  const { texts, codes } = codeText(
    `${TRANSCRIPT}-- ana.syn --\n${SOURCE}-- b.syn --\n${formatProject("b.syn")}`,
    "years",
    "Time",
  );
  assert.deepEqual([texts["ana.syn"], codes], [SOURCE + formatItem("quote: years", "code: Time"), []]);
});

Deno.test("codePassage() adds a missing bibliography entry, and spells the key as an existing one does", () => {
  const codeWithEntry = (key) =>
    codeText(`${TRANSCRIPT}-- r.bib --\n@misc{${key}, title = {T}}\n`, "years", "Time");
  const [missing, present] = [codeWithEntry("other"), codeWithEntry("Ana")];
  assert.match(missing.texts["r.bib"], /\n\n@misc\{ana,\n {2}title = \{ana\}\n\}\n$/);
  assert.deepEqual([missing.codes, present.codes, present.texts["r.bib"]], [[], [], undefined]);
  assert.match(present.texts["Ana.syn"], /^SOURCE @Ana\n[^]*ITEM @Ana\n/);
});

Deno.test("codePassage() declares a missing QUOTATION or CODE field, but codes with chains if the template does", () => {
  const codeWithTemplate = (...args) =>
    codeText(`${TRANSCRIPT}-- a.syn --\n${SOURCE}${formatTemplate(...args)}`, "years");
  const bare = codeWithTemplate("OPTIONAL quote", "quote TYPE MEMO");
  assert.deepEqual([bare.texts["a.syn"], bare.codes], [
    SOURCE + formatItem("quote_2: years", "code: <TODO>"),
    ["X014"],
  ]);
  assert.deepEqual(
    codeWithTemplate("OPTIONAL text, link", "text TYPE QUOTATION", "link TYPE CHAIN ARITY >= 2"),
    {
      texts: { "a.syn": SOURCE + formatItem("text: years", "link: <TODO>") },
      cursorLine: "link: <TODO>",
      codes: ["X014"],
    },
  );
});

Deno.test("codePassage() and addCode() complete the bundle of the code field", () => {
  const template = formatTemplate(
    "REQUIRED quote\n    OPTIONAL BUNDLE code, memo",
    "quote TYPE QUOTATION",
    "code TYPE CODE",
    "memo TYPE MEMO",
  );
  assert.deepEqual(codeText(`${TRANSCRIPT}-- a.syn --\n${SOURCE}${template}`, "years", "Time"), {
    texts: { "a.syn": SOURCE + formatItem("quote: years", "code: Time", "memo: <TODO>") },
    cursorLine: "memo: <TODO>",
    codes: ["X014"],
  });
  const fields = ["quote: years", "code: Time", "memo: Slow."];
  assert.deepEqual(addCodeToFirstItem(`-- a.syn --\n${SOURCE}${formatItem(...fields)}${template}`, "Trust"), {
    texts: { "a.syn": SOURCE + formatItem(...fields, "code: Trust", "memo: <TODO>") },
    cursorLine: "memo: <TODO>",
    codes: ["X014"],
  });
});

Deno.test("addCode() extends a list before its comment, fills a placeholder, or adds a field", () => {
  for (
    const [fields, code, expectedFields] of [
      [["code: Time # why"], "Trust", ["code: Time, Trust # why"]],
      [["code: <TODO>"], "Trust", ["code: Trust"]],
      [[], "Trust", ["code: Trust"]],
      [["code: Time", "memo: m"], undefined, ["code: Time", "code: <TODO>", "memo: m"]],
    ]
  ) {
    const { texts, codes } = addCodeToFirstItem(
      `-- a.syn --\n${SOURCE}${formatItem("quote: years", ...fields)}`,
      code,
    );
    assert.deepEqual([texts["a.syn"], codes], [
      SOURCE + formatItem("quote: years", ...expectedFields),
      code ? [] : ["X014"],
    ]);
  }
});

Deno.test("codePassage() throws an error that names the cause if no valid item can be written", () => {
  const otherRange = `-- t.synt --\n${DEFAULT_TEMPLATE}FIELD range TYPE TEXT SCOPE SOURCE END FIELD\n`;
  assert.throws(() => codeText(TRANSCRIPT, ". "), /cannot be quoted/);
  assert.throws(
    () => codeText(TRANSCRIPT.replace("ana", "Ana Lima"), "years"),
    /`Ana Lima` cannot be a source key/,
  );
  assert.throws(() => codeText(`${TRANSCRIPT}-- t.synt --\nFIELD\n`, "years"), /syntax error/);
  assert.throws(() => codeText(TRANSCRIPT + otherRange, "tools"), /occurs more than once/);
});
