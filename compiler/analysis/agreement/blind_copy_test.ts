import assert from "node:assert/strict";
import { printItem, printStudy, TEMPLATE } from "../../../testdata/support/agreement.ts";
import { readTree } from "../../../testdata/support/faulty_file_system.ts";
import { createDiskFixture } from "../../../testdata/support/fixture.ts";
import { createBlindCopy, measureAgreement, openProject } from "../../mod.ts";

function createStudy(files) {
  const disk = createDiskFixture(Object.entries(files).map(([name, text]) => [`first/${name}`, text]));
  const copyTo = async (name, options) => {
    await createBlindCopy(disk.path("first"), disk.path(name), options);
    return readTree(disk.path(name));
  };
  return { ...disk, copyTo };
}

const ITEMS = Array.from(
  { length: 20 },
  (_, index) => printItem({ quote: `Passage ${index}`, code: index % 2 ? "A" : "B" }),
);

Deno.test("a blind copy compiles, and holds no value, comment, label or file name of the first coder", async () => {
  const template =
    TEMPLATE.replace("OPTIONAL summary", "REQUIRED summary # secret\nREQUIRED year ON BIBLIOGRAPHY")
      .replace("OPTIONAL code", "REQUIRED BUNDLE quote, code").replace(
        "OPTIONAL quote,",
        "OPTIONAL evidence,",
      )
      .replace("description, use", "description, use\nREQUIRED example, remark") +
    "# secret\nFIELD evidence TYPE QUOTATION END FIELD\nFIELD year TYPE TEXT SCOPE SOURCE END FIELD\n" +
    "FIELD example TYPE TEXT SCOPE ONTOLOGY ROLE NOTE EXAMPLE END FIELD\nFIELD remark TYPE MEMO SCOPE ONTOLOGY END FIELD\n";
  using study = createStudy(printStudy([], {
    "study.synp":
      'PROJECT study # secret\nTEMPLATE "study.synt"\nINCLUDE ANNOTATIONS "*.syn"\nINCLUDE BIBLIOGRAPHY "a.bib"\n' +
      'INCLUDE ONTOLOGY "codes.syno"\nDESCRIPTION\nsecret\nEND DESCRIPTION\nEND PROJECT\n',
    "study.synt": template,
    "a.bib": "@misc{s, title = {A}, year = {2024}, annote = {secret}}\n",
    "codes.syno":
      "# secret\nONTOLOGY A\n    description: First\n    example: secret\n    remark: secret\nEND ONTOLOGY\n",
    "secret.syn": "SOURCE @s\n    summary: secret\nEND SOURCE\n# secret\n" +
      printItem({
        evidence: "secret",
        quote: "Kept # too",
        code: "secret",
        memo: "secret",
        coder: "secret",
        score: 2,
      }, "s AS secret") +
      printItem({ memo: "secret" }),
    "transcripts/s.txt": "secret Kept # too",
  }));
  const files = await study.copyTo("second");
  assert.doesNotMatch(JSON.stringify(files), /secret/);
  assert.equal(
    files["annotations.syn"],
    "SOURCE @s\nEND SOURCE\n\nITEM @s\n    quote: Kept # too\nEND ITEM\n",
  );
  assert.equal(files["ontology.syno"], "ONTOLOGY A\n    description: First\nEND ONTOLOGY\n");
  assert.deepEqual((await openProject(study.path("second"))).diagnostics, []);
  assert.equal(
    (await study.copyTo("third", { withTranscripts: true }))["transcripts/s.txt"],
    "secret Kept # too",
  );
});

Deno.test("a blind sample depends on the seed, and not on the coding, order or repetition of the items", async () => {
  using study = createStudy(printStudy(ITEMS));
  using recoded = createStudy(
    printStudy([...ITEMS, ITEMS[3]].reverse().map((item) => item.replace("A", "B"))),
  );
  const files = await study.copyTo("second", { sample: 5, seed: 7 });
  assert.equal(files["annotations.syn"].match(/^ITEM/gm).length, 5);
  assert.deepEqual(await recoded.copyTo("second", { sample: 5, seed: 7 }), files);
  assert.notDeepEqual(await study.copyTo("third", { sample: 5, seed: 8 }), files);
});

Deno.test("a blind copy lists excerpts in the order of the transcript", async () => {
  const items = ["alpha", "omega"].map((quote) => printItem({ quote, code: "A" }));
  using study = createStudy(printStudy(items, { "transcripts/s.txt": "omega and alpha" }));
  assert.match((await study.copyTo("second"))["annotations.syn"], /omega[^]*alpha/);
});

Deno.test("a coded blind sample is compared on its own excerpts, with the sources' values of the original", async () => {
  const sources = "SOURCE @s\n    summary: rural\nEND SOURCE\n";
  using study = createStudy(printStudy(ITEMS, { "sources.syn": sources }));
  const { "annotations.syn": text } = await study.copyTo("second", { sample: 1 });
  const paths = [study.path("second"), study.path("first")];
  await assert.rejects(measureAgreement(paths), /has coded nothing yet/);
  study.write(
    "second/annotations.syn",
    text.replace(/\d+$/m, (index) => `${index}\n    code: ${index % 2 ? "A" : "B"}`),
  );
  for (const unit of ["excerpt", "source"]) {
    const { overall, unmatched } = await measureAgreement(paths, { unit, where: "summary = rural" });
    assert.deepEqual([overall.both, overall.percent, unmatched], [1, 100, []]);
  }
  await assert.rejects(measureAgreement(paths, { where: "not summary = rural" }), {
    code: "unreliable-data",
  });
  await assert.rejects(measureAgreement(paths, { unit: "character" }), { code: "invalid-argument" });
});

Deno.test("a blind copy is not written over files, or where the project would include it", async () => {
  const files = printStudy(ITEMS);
  using study = createStudy({ ...files, "study.synp": files["study.synp"].replace("*.syn", "**/*.syn") });
  study.write("second/notes.txt", "mine");
  const before = readTree(study.root);
  for (const name of ["second", "second/notes.txt", "first", "first/blind"]) {
    await assert.rejects(study.copyTo(name), { code: "write-rejected" });
  }
  assert.deepEqual(readTree(study.root), before);
});

Deno.test("a TEXT field is the excerpt only in a project without quotations", async () => {
  const template = TEMPLATE.replace("OPTIONAL code", "OPTIONAL code, verse") +
    "FIELD verse TYPE TEXT END FIELD\n";
  const item = printItem({ verse: "Chapter 1", code: "A" });
  using quoted = createStudy(printStudy([item, ITEMS[0]], { "study.synt": template }));
  assert.doesNotMatch((await quoted.copyTo("second"))["annotations.syn"], /Chapter/);

  using study = createStudy(printStudy([item], { "study.synt": template }));
  const { "annotations.syn": text } = await study.copyTo("second");
  study.write("second/annotations.syn", text.replace("END ITEM", "    code: A\nEND ITEM"));
  assert.equal((await measureAgreement([study.path("first"), study.path("second")])).overall.both, 1);
});
