import assert from "node:assert/strict";
import { writeXlsx } from "hucre/xlsx";
import { createDiskFixture } from "../../../testdata/support/fixture.ts";
import { Workspace } from "../../workspace/workspace.ts";

const TEMPLATE_WITHOUT_DATASET =
  "ITEM FIELDS\n  OPTIONAL quote\nEND ITEM FIELDS\nFIELD quote TYPE QUOTATION SCOPE ITEM END FIELD\n";
const TEMPLATE_WITH_DATASET =
  `${TEMPLATE_WITHOUT_DATASET}SOURCE FIELDS\n  REQUIRED id ON DATASET "id"\nEND SOURCE FIELDS\nFIELD id TYPE TEXT SCOPE SOURCE END FIELD\n`;

/** Returns the format of each X032, and the code of every other diagnostic. */
function checkInclude(
  kind: string,
  path: string,
  files: Record<string, string | Uint8Array>,
  template = TEMPLATE_WITHOUT_DATASET,
) {
  using directory = createDiskFixture(Object.entries({
    "p/p.synp":
      `PROJECT p\n  TEMPLATE "t.synt"\n  INCLUDE ${kind} "${path}"\n  INCLUDE ANNOTATIONS "a.syn"\nEND PROJECT\n`,
    "p/t.synt": template,
    "p/a.syn": "SOURCE @a\nEND SOURCE\nITEM @a\n  quote: x\nEND ITEM\n",
    ...files,
  }));
  const { diagnostics } = new Workspace().getSnapshot(directory.path("p/p.synp"));
  return [...diagnostics.values()].flat().map(({ rule, args }) =>
    rule.code === "X032" ? args.format : rule.code
  );
}

Deno.test("a bibliography in another format is one error that names it, whatever the extension", () => {
  const samples = {
    "RIS": "Provider: x\r\n\r\nTY  - JOUR\r\nN1  - write to\r\n@ana\r\nER  - \r\n",
    "PubMed NBIB": "\nPMID- 1\nTI  - Buses\n",
    "EndNote": "%0 Journal Article\n%T Buses\n",
    "EndNote XML": '<?xml version="1.0"?><xml><records><record></record></records></xml>',
    "XML": "<modsCollection></modsCollection>",
    "CSL-JSON": '\uFEFF[\n {"id": "a", "issued": {}}\n]',
    "Web of Science": "FN Export\nVR 1.0\nPT J\n",
    "CSV": '"Authors","Title"\n"Lima","Buses"\n',
  };
  for (const [format, text] of Object.entries(samples)) {
    assert.deepEqual(checkInclude("BIBLIOGRAPHY", "r.bib", { "p/r.bib": text }), [format]);
    assert.deepEqual(checkInclude("BIBLIOGRAPHY", "refs", { "p/refs/2024/r.txt": text }), [format]);
  }
});

Deno.test("a dataset in another format is one error that names it, whether or not the template uses it", async () => {
  const samples = [
    ["CSV", "id,age\na,40\n"],
    ["CSV", "id;age (1=young)\r\na;1\r\n"],
    ["CSV", Buffer.from("id,city\na,Belém\n", "latin1")],
    ["TSV", Buffer.from("\uFEFFid\tage\na\t40\n", "utf16le")],
    ["JSON", '{"id": "a"}'],
    ["JSON", '[{"id": "a"}]'],
    ["Excel", await writeXlsx({ sheets: [{ name: "People", rows: [["id"], ["a"]] }] })],
  ] as const;
  for (const [format, content] of samples) {
    for (const template of [TEMPLATE_WITH_DATASET, TEMPLATE_WITHOUT_DATASET]) {
      assert.deepEqual(checkInclude("DATASET", "d.toml", { "p/d.toml": content }, template), [format]);
      assert.deepEqual(
        checkInclude("DATASET", "d", { "p/d/1.dat": content, "p/d/2.dat": content }, template),
        [format],
      );
    }
  }
});

Deno.test("BibTeX and TOML are read under any extension, and beside files in other formats", () => {
  assert.deepEqual(checkInclude("BIBLIOGRAPHY", "r.ris", { "p/r.ris": "TY  - x\n@misc{a}" }), []);
  assert.deepEqual(checkInclude("BIBLIOGRAPHY", "r.bib", { "p/r.bib": "% a,b\n% c,d\n" }), ["E001"]);
  for (const text of ['# a,b\n# c,d\nid = "a"', '"a,b" = [1,2]\nc = [3,4]\nid = "a"']) {
    assert.deepEqual(checkInclude("DATASET", "d.csv", { "p/d.csv": text }, TEMPLATE_WITH_DATASET), []);
  }
  assert.deepEqual(
    checkInclude("DATASET", "d", { "p/d/a.toml": 'id = "a"', "p/d/b.csv": "id\nb" }, TEMPLATE_WITH_DATASET),
    [],
  );
});

Deno.test("a directory outside the project is not sampled", () => {
  assert.deepEqual(checkInclude("BIBLIOGRAPHY", "../other", { "other/r.ris": "TY  - JOUR\n" }), ["E063"]);
});
