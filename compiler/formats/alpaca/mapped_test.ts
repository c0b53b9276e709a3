import assert from "node:assert/strict";
import { createDiskFixture, DEFAULT_TEMPLATE, readFixture } from "../../../testdata/support/fixture.ts";
import { buildSourceFixture } from "../../../testdata/support/hierarchies.ts";
import { getExportBlocks } from "../../model/export_blocks.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { exportMappedAlpaca } from "./mapped.ts";

async function exportRows(lines, items, bundle = "chain, effort") {
  const fixture = readFixture(`
-- study.synp --
PROJECT study
    TEMPLATE "study.synt"
    INCLUDE ANNOTATIONS "a.syn"
    EXPORT ALPACA
        OUTPUT rows.v1.jsonl
        ${lines.join("\n")}
    END EXPORT
END PROJECT
-- study.synt --
${DEFAULT_TEMPLATE.replace("END ITEM FIELDS", `OPTIONAL BUNDLE ${bundle}\nEND ITEM FIELDS`)}
-- a.syn --
${buildSourceFixture("ana", ...items).replace("END SOURCE", "    place: Porto\nEND SOURCE")}`);
  using directory = createDiskFixture(fixture.files);
  const project = new Workspace().getProject(directory.path("study.synp"));
  const job = { project, target: directory.path("rows.v1.jsonl"), language: "en" };
  const { files, notes } = await exportMappedAlpaca(job, getExportBlocks(project.manifest)[0]);
  const [rows, card] = ["rows.v1.jsonl", "rows.v1.card.json"].map((name) =>
    [...files.get(directory.path(name))].join("")
  );
  return {
    rows: rows.trimEnd().split("\n").map((row) => Object.values(JSON.parse(row))),
    card: JSON.parse(card),
    notes,
  };
}

Deno.test("exportMappedAlpaca() emits one row per bundle occurrence and repeats the unbundled fields", async () => {
  const { rows, card } = await exportRows(
    ["INSTRUCTION Mark each # link.", "MAP place, quote TO INPUT", "MAP chain, effort TO OUTPUT"],
    [
      "quote: We wait.\nchain: a->ENABLES->b->LIMITS->c\neffort: 1\nchain: b -> LIMITS -> c\neffort: 2",
      "quote: No link.",
      "quote: Unpaired.\nchain: a -> ENABLES -> b\neffort: 1\neffort: 2",
    ],
  );
  assert.deepEqual(rows, [
    [
      "Mark each # link.",
      "place: Porto\nquote: We wait.",
      "chain: a → ENABLES → b\nb → LIMITS → c\neffort: Light",
    ],
    ["Mark each # link.", "place: Porto\nquote: We wait.", "chain: b → LIMITS → c\neffort: Heavy"],
  ]);
  assert.deepEqual([card.format, card.block, card.output], ["alpaca", "EXPORT ALPACA", "rows.v1.jsonl"]);
  assert.deepEqual(card.composition, {
    instruction: "Mark each # link.",
    targets: { INSTRUCTION: [], INPUT: ["place", "quote"], OUTPUT: ["chain", "effort"] },
    iterator_bundle: ["chain", "effort"],
    context_fields: ["place", "quote"],
    unit: "bundle occurrence",
  });
  assert.deepEqual(card.counts, {
    items: 3,
    units: 2,
    lines: 2,
    skipped_empty_output: 0,
    items_without_bundle: 1,
    items_misaligned_bundle: 1,
    duplicates_removed: 0,
  });
  assert.deepEqual(card.qualifier_counts, { effort: { Light: 1, Heavy: 1 } });
  assert.ok(card.excluded_fields.includes("memo") && !card.excluded_fields.includes("quote"));
});

Deno.test("exportMappedAlpaca() emits one row per item without a bundle, and skips duplicates and empty outputs", async () => {
  const { rows, card, notes } = await exportRows(
    ["MAP quote TO INSTRUCTION", "MAP code TO OUTPUT"],
    [
      "quote: One\ncode: a, b\ncode: c",
      "quote: One\ncode: a,b\ncode: c",
      "quote: One\ncode: a",
      "quote: Two\ncode: <TODO>",
    ],
  );
  assert.deepEqual(rows, [["One", "", "a; b\nc"], ["One", "", "a"]]);
  assert.deepEqual([card.counts.duplicates_removed, card.counts.skipped_empty_output], [1, 1]);
  assert.match(notes[0].en, /output is empty.*: 1/);
});

Deno.test("exportMappedAlpaca() pairs each code of a bundled `code` field with its memo", async () => {
  const lines = ['INSTRUCTION "Name it."', "MAP memo TO INPUT", "MAP code TO OUTPUT"];
  const { rows } = await exportRows(lines, ["code: a, b\nmemo: First\nmemo: Second"], "code, memo");
  assert.deepEqual(rows, [["Name it.", "First", "a"], ["Name it.", "Second", "b"]]);
});
