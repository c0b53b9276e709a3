import assert from "node:assert/strict";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import { getFieldLines, runImport, runQdpxExport } from "../../../testdata/support/refi_qda.ts";

function createProject(secondLabel) {
  return createMemoryFixture(`-- a.syn --
SOURCE @a
END SOURCE
ITEM @a AS Fog
    quote: The fog lifts.
END ITEM
ITEM @a AS ${secondLabel}
    quote: The fog lifts.
    code: Weather
END ITEM
ITEM @a
    memo: A note
        @label: not_a_label
END ITEM
ITEM @a AS memo_only
    memo: No quotation.
END ITEM
`).project;
}

const importExported = async (project) => await runImport((await runQdpxExport(project)).bytes);

Deno.test("item labels and fields survive an export and an import", async () => {
  const original = createProject("007");
  const listItems = ({ items }) => items.map((item) => [item.label, ...getFieldLines(item)]);
  assert.deepEqual(listItems((await importExported(original)).project), listItems(original));
});

Deno.test("an import gives a copied selection a distinct label", async () => {
  const { project, diagnostics } = await importExported(createProject("FOG"));
  assert.deepEqual(project.items.map(({ label }) => label), ["Fog", "FOG_2", undefined, "memo_only"]);
  assert.ok(!diagnostics.includes("E180"));
});
