import assert from "node:assert/strict";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import exportHtml from "./export.ts";

const FIELDS = {
  real_name: "TEXT",
  born: "DATE",
  history: "MEMO",
  group: "TOPIC",
  tag: "CODE",
  id: "TEXT",
  email: "TEXT",
  role: "ENUMERATED\nVALUES\nNurse: on a ward\nCarer: at home\nEND VALUES\n",
  age: "SCALE FORMAT [18..99]",
  band: "ORDERED\nVALUES\n[1] Junior: new\n[2] Senior: experienced\nEND VALUES\n",
};

const formatSource = (key, role, age) =>
  `SOURCE @${key}
  real_name: PRIVATE-name
  born: 1971-02-03
  history: PRIVATE-history
  group: PRIVATE-group
  tag: PRIVATE-tag
  role: ${role}
  age: ${age}
  band: 2
END SOURCE
ITEM @${key}
  quote: Words.
  real_name: PRIVATE-misplaced
END ITEM
`;

/** Both sources share their private values, as two interviews with one participant do. */
const PROJECT = `-- study.synp --
PROJECT study
  TEMPLATE "study.synt"
  INCLUDE BIBLIOGRAPHY "a.bib"
  INCLUDE DATASET "a.toml"
  INCLUDE ANNOTATIONS "PRIVATE-file.syn"
END PROJECT
-- study.synt --
SOURCE FIELDS
  OPTIONAL ${Object.keys(FIELDS).filter((name) => name !== "id" && name !== "email").join(", ")}
  OPTIONAL id ON DATASET "id"
  OPTIONAL email ON DATASET "email"
END SOURCE FIELDS
ITEM FIELDS
  OPTIONAL quote
END ITEM FIELDS
FIELD quote TYPE QUOTATION END FIELD
${
  Object.entries(FIELDS).map(([name, type]) => `FIELD ${name} TYPE ${type} SCOPE SOURCE END FIELD`).join("\n")
}
-- a.toml --
id = "p1"
email = "PRIVATE-email"
-- a.bib --
@misc{p1, author = {PRIVATE-author, Ana}, title = {PRIVATE-title}, year = {2021}, note = {PRIVATE-note}}
@misc{p2, editor = {PRIVATE-author, Ana}, date = {2022-11-30}}
-- PRIVATE-file.syn --
${formatSource("p1", "Nurse", "54")}${formatSource("p2", "PRIVATE-invalid", "19710203")}`;

async function exportReport(includeFields) {
  const { project } = createMemoryFixture(PROJECT);
  const { files, notes } = await exportHtml({ project, target: "r.html", language: "en", includeFields });
  const page = files.get("r.html").join("");
  return {
    page,
    note: notes[0].en,
    privateValues: [...new Set(page.match(/PRIVATE-\w+|1971[-\d]+|-11-30/gi))],
  };
}

Deno.test("by default a report holds only valid ENUMERATED, ORDERED and SCALE values and the year", async () => {
  const { page, note, privateValues } = await exportReport([]);
  assert.deepEqual(privateValues, []);
  assert.match(
    page,
    /<td dir="auto">Nurse<\/td><td dir="auto">54<\/td><td dir="auto">Senior<\/td><td dir="auto">2021<\/td>.*<td dir="auto">2022<\/td>/s,
  );
  assert.match(note, /: `role`, `age`, `band`, `year`\./);
});

Deno.test("an included field adds its own values and no others, and is listed", async () => {
  for (const name of ["history", "email", "author", "title", "note"]) {
    const { note, privateValues } = await exportReport([name.toUpperCase()]);
    assert.deepEqual(privateValues, [`PRIVATE-${name}`]);
    assert.ok(note.includes(`\`${name}\``));
  }
  assert.deepEqual((await exportReport(["born", "real_name"])).privateValues, ["PRIVATE-name", "1971-02-03"]);
});

Deno.test("a name that is not a source field is rejected with a hint", async () => {
  await assert.rejects(exportReport(["real_nmae"]), /`real_nmae` is neither; did you mean `real_name`/);
  await assert.rejects(exportReport(["quote"]), /holds every ITEM field/);
});
