import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import {
  createDiskFixture,
  createMemoryFixture,
  DEFAULT_TEMPLATE,
  readFixture,
} from "../../../testdata/support/fixture.ts";
import { getAnchors } from "../../anchoring/anchors.ts";
import { countQuotations } from "../../anchoring/verification.ts";
import { applyEdits } from "../../text/text_edit.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { getDiagnosticFixes, renderDiagnostic } from "../diagnostic.ts";

const ANA =
  "Ana: When I was in hospital they watered my beds for six weeks.\nNobody asked me. I came back and there were beans.\n";
const BEN = "Ben: The roof is too windy for tomatoes, so we grow kale.\n";

const formatItem = (quotation, key = "ana") => `ITEM @${key}\n    quote: ${quotation}\nEND ITEM\n`;
const formatStudy = (items, ana = ANA) =>
  `-- a.syn --\nSOURCE @ana\nEND SOURCE\nSOURCE @ben\nEND SOURCE\nSOURCE @cy\nEND SOURCE\n${items}-- transcripts/ana.txt --\n${ana}-- transcripts/Ben.txt --\n${BEN}`;

function describeDiagnostics({ project, diagnostics }) {
  return [...diagnostics.values()].flat().filter(({ rule }) => rule.code !== "E003").map((diagnostic) => ({
    code: diagnostic.rule.code,
    underlined: diagnostic.file.slice(diagnostic),
    message: renderDiagnostic(diagnostic, project, "en").message,
    fixed: getDiagnosticFixes(diagnostic, project).map(({ edits, safe }) => {
      assert.equal(safe, false);
      return /quote: ([^]*?)\nEND/.exec(applyEdits(diagnostic.file.text, edits))[1];
    }),
  }));
}

Deno.test("X060 underlines the words that differ, shows the text, and offers only unsafe fixes", () => {
  for (
    const [quotation, underlined, message, ...fixed] of [
      [
        "they watered my beds\n        for ten weeks.",
        "ten",
        "says `six`, not `ten`",
        "they watered my beds\n        for six weeks.",
      ],
      [
        "they kindly watered my beds for six weeks",
        "kindly",
        "does not have `kindly` here",
        "they watered my beds for six weeks",
      ],
      [
        "they watered my beds for six weeks. I came back",
        "weeks. I",
        "leaves out `Nobody asked me` without a mark",
        "they watered my beds for six weeks. Nobody asked me. I came back",
        "they watered my beds for six weeks. [...] I came back",
      ],
      [
        "We watered my beds for six weeks",
        "We",
        "says `they`, not `We`",
        "they watered my beds for six weeks",
      ],
      [
        "When I was in hospital [...] there were peas",
        "peas",
        "says `beans`, not `peas`",
        "When I was in hospital [...] there were beans",
      ],
      ["Nobody asked me ... they watered", "they watered", "not at this point"],
      ["Gardening changed my whole life.", "Gardening changed my whole life", "does not hold these words"],
      [
        "The roof is too windy for tomatoes",
        "The roof is too windy for tomatoes",
        "is in the text of `@ben`, not in that of `@ana`",
      ],
    ]
  ) {
    const [actual, ...others] = describeDiagnostics(
      createMemoryFixture(formatStudy(formatItem(quotation))).snapshot,
    );
    assert.deepEqual([actual.code, actual.underlined, actual.fixed, others], ["X060", underlined, fixed, []]);
    assert.ok(actual.message.includes(message), actual.message);
  }
});

Deno.test("countQuotations() tells found, not found and unverified quotations apart, and skips placeholders", () => {
  const items = formatItem("Nobody asked me.\n    quote: Somebody asked me.") + formatItem("Anything", "cy") +
    formatItem("<TODO>");
  assert.deepEqual(countQuotations([createMemoryFixture(formatStudy(items)).project]), {
    found: 1,
    notFound: 1,
    withoutText: 1,
  });
});

Deno.test("an abstract is a source's text only if source_text names it, and a transcript takes precedence", () => {
  const getCounts = (metadata) =>
    countQuotations([
      createMemoryFixture(`-- p.synp --
PROJECT p
    TEMPLATE "study.synt"
    INCLUDE BIBLIOGRAPHY "a.bib"
    INCLUDE ANNOTATIONS "a.syn"
    METADATA
        ${metadata}
    END METADATA
END PROJECT
-- a.bib --
@misc{ana, abstract = {Only in the abstract.}}
@misc{cy, abstract = {Caf{\\'e} talk.}}
${
        formatStudy(
          formatItem("Only in the abstract.") + formatItem("Café talk", "cy") + formatItem("On a hill", "cy"),
        ).replace("@cy\n", "@cy\n    place: On a hill\n")
      }`).project,
    ]);
  assert.deepEqual(getCounts("version: 1"), { found: 0, notFound: 1, withoutText: 2 });
  assert.deepEqual(getCounts("source_text: abstract"), { found: 1, notFound: 2, withoutText: 0 });
  assert.deepEqual(getCounts("source_text: abstract, place"), { found: 2, notFound: 1, withoutText: 0 });
});

Deno.test("getAnchors() gives a repeated passage the occurrence after the previous item's, or that of its range", () => {
  const template = `-- study.synt --\n${
    DEFAULT_TEMPLATE.replace("OPTIONAL quote", "OPTIONAL range, quote")
  }FIELD range TYPE TEXT SCOPE ITEM END FIELD\n`;
  const items = formatItem("Yes.") + formatItem("Middle") + formatItem("Yes.") +
    formatItem("Yes.\n    range: 0-4");
  const { project } = createMemoryFixture(template + formatStudy(items, "Yes. Middle. Yes.\n"));
  assert.deepEqual(getAnchors(project, "ana").map(({ start, end }) => [start, end]), [[0, 4], [5, 11], [
    13,
    17,
  ], [0, 4]]);
});

Deno.test("a transcript that is a link out of the project is neither read nor quoted", {
  ignore: Deno.build.os === "windows",
}, () => {
  const { files } = readFixture(formatStudy(formatItem("P01 is somebody", "cy")));
  using disk = createDiskFixture([...[...files].map(([name, text]) => [`study/${name}`, text]), [
    "key.txt",
    "P01 is SECRET",
  ]]);
  Deno.symlinkSync("../../key.txt", disk.path("study/transcripts/cy.txt"));
  const diagnostics = describeDiagnostics(new Workspace().getSnapshot(disk.path("study/study.synp")));
  assert.deepEqual(diagnostics.map(({ code }) => code), ["X061"]);
  assert.doesNotMatch(JSON.stringify(diagnostics), /SECRET/);
});

Deno.test("after random edits of transcripts and items, diagnostics and anchors equal those of a new workspace", () => {
  const study = formatStudy(
    formatItem("they watered my beds for six weeks") + formatItem("Nobody asked me ... beans") +
      formatItem("The roof is too windy for tomatoes") + formatItem("we grow kale", "ben"),
  );
  const edit = fc.tuple(
    fc.constantFrom("a.syn", "transcripts/ana.txt", "transcripts/Ben.txt", "transcripts/cy.txt"),
    fc.noBias(fc.nat()),
    fc.nat(8),
    fc.constantFrom("", "x", " ", "\n", " ... ", BEN),
  );
  const summarize = (snapshot) => [
    [...snapshot.diagnostics.values()].flat().map((
      diagnostic,
    ) => [
      diagnostic.file.path,
      diagnostic.start,
      diagnostic.end,
      renderDiagnostic(diagnostic, snapshot.project, "en").message,
    ]),
    countQuotations([snapshot.project]),
    getAnchors(snapshot.project, "ana").map(({ start, end }) => [start, end]),
  ];
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 8 }), (edits) => {
      const { files } = readFixture(study);
      const fixture = createMemoryFixture(study);
      for (const [name, seed, removedLength, inserted] of edits) {
        summarize(fixture.snapshot);
        const text = files.get(name) ?? "";
        const offset = seed % (text.length + 1);
        files.set(name, text.slice(0, offset) + inserted + text.slice(offset + removedLength));
        fixture.workspace.vfs.open(fixture.path(name), files.get(name));
      }
      const fresh = createMemoryFixture(study);
      for (const [name, text] of files) fresh.workspace.vfs.open(fresh.path(name), text);
      assert.deepEqual(summarize(fixture.snapshot), summarize(fresh.snapshot));
    }),
    { seed: 18, numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 100) },
  );
});
