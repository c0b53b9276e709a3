import assert from "node:assert/strict";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import { readZipTexts, runImport, runQdpxExport } from "../../testdata/support/refi_qda.ts";
import { FORMATS } from "./registry.ts";

const STUDY = `
-- study.synp --
# PRIVATE project
PROJECT study # PRIVATE header
    TEMPLATE "a.synt" # PRIVATE path
    INCLUDE BIBLIOGRAPHY "a.bib"
    INCLUDE ANNOTATIONS "a.syn"
    INCLUDE ONTOLOGY "a.syno"
    METADATA
        # PRIVATE metadata
        version: 1
    END METADATA
END PROJECT
-- a.synt --
# PRIVATE template
SOURCE FIELDS
    OPTIONAL size
END SOURCE FIELDS
ITEM FIELDS # PRIVATE header
    # PRIVATE clause
    OPTIONAL quote, code, path, memo # PRIVATE list
END ITEM FIELDS
ONTOLOGY FIELDS
    OPTIONAL description, topic, parent
END ONTOLOGY FIELDS
FIELD size TYPE ENUMERATED SCOPE SOURCE
    VALUES # PRIVATE values
        # PRIVATE value
        Small: Under 5
    END VALUES
END FIELD
FIELD quote TYPE QUOTATION SCOPE ITEM # PRIVATE scope
    DESCRIPTION Question #1
    GUIDELINES # PRIVATE guidelines
        # Heading
        Keep # this
    END GUIDELINES
END FIELD # PRIVATE end
FIELD code TYPE CODE SCOPE ITEM END FIELD
FIELD memo TYPE MEMO SCOPE ITEM END FIELD
FIELD path TYPE CHAIN SCOPE ITEM ARITY >= 2 END FIELD
FIELD description TYPE TEXT SCOPE ONTOLOGY END FIELD
FIELD topic TYPE TOPIC SCOPE ONTOLOGY END FIELD
FIELD parent TYPE CHAIN SCOPE ONTOLOGY ARITY >= 2 END FIELD
-- a.bib --
% PRIVATE bibliography
@comment{PRIVATE entry}
@article{ana, author = {Ana}, title = {Talk}, year = {2020}}
-- a.syn --
# PRIVATE annotations
SOURCE @ana # PRIVATE header
    size: Small # PRIVATE label
END SOURCE
ITEM @ana
    # PRIVATE field
    quote: We are # one.
    memo: A memo.
    code: Care, # PRIVATE code
        Trust # PRIVATE continuation
    path: Care -> Trust # PRIVATE chain
END ITEM # PRIVATE end
-- a.syno --
ONTOLOGY Care # PRIVATE header
    description: Looking after.
    topic: Ties # PRIVATE topic
END ONTOLOGY
ONTOLOGY Trust
    # PRIVATE field
    description: Relying.
    parent: Trust -> Care # PRIVATE parent
END ONTOLOGY
`;

for (const [name, format] of Object.entries(FORMATS)) {
  Deno.test(`the ${name} export omits the comments of every file kind`, async () => {
    const exporter = (await format.load()).default;
    const { files } = await exporter({
      project: createMemoryFixture(STUDY).project,
      target: "out.graphml",
      language: "en",
    });
    const text = [...files.values()].map((content) =>
      (content instanceof Uint8Array ? Object.values(readZipTexts(content)) : [...content]).join("")
    ).join("\n");
    assert.match(text, /Trust/);
    assert.deepEqual(text.match(/.{0,20}PRIVATE.{0,20}/g), null);
  });
}

Deno.test("the exported template keeps free text that resembles a comment, with any line ending", async () => {
  for (const eol of ["\n", "\r\n"]) {
    const { project } = await runImport(
      (await runQdpxExport(createMemoryFixture(STUDY, { eol }).project)).bytes,
    );
    const { description, guidelines } = project.template.fields.get("quote")!;
    assert.deepEqual([description, guidelines], ["Question #1", "# Heading\nKeep # this"]);
    assert.equal(project.items[0].values[0].content.text, "We are # one.");
  }
});

Deno.test("a template with parse errors is exported without comments", async () => {
  const { project } = createMemoryFixture(
    STUDY.replace("FIELD code", "FEILD x # PRIVATE\n# PRIVATE\nFIELD code"),
  );
  assert.equal(project.template.isUsable, false);
  const note = Object.values((await runQdpxExport(project)).entries).find((text) => text.includes("FEILD x"));
  assert.doesNotMatch(note!, /PRIVATE/);
});
