import assert from "node:assert/strict";
import { CONCEPT_FIXTURE } from "../../testdata/support/feature_fixtures.ts";
import { createFeatureFixture } from "../../testdata/support/features.ts";
import { getDocumentLinks } from "./document_links.ts";

Deno.test("getDocumentLinks() links each included path", () => {
  const { context, getRangeText } = createFeatureFixture(CONCEPT_FIXTURE.replace("$0", ""), {
    file: "study.synp",
  });
  const links = getDocumentLinks(context).map((
    { range, target },
  ) => [getRangeText(range), target.split("/").at(-1)]);
  assert.deepEqual(links, ["study.synt", "a.syn", "c.syno"].map((name) => [name, name]));
});
