import assert from "node:assert/strict";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";

const createItems = (count, getMemo = (_index) => "Seen.") =>
  Array.from(
    { length: count },
    (_, index) => `ITEM @ana\n    quote: Line ${index}\n    memo: ${getMemo(index)}\nEND ITEM\n`,
  );

function createProjectFixture(files) {
  const texts = Object.entries(files).map(([name, items]) => `-- ${name} --\n${items.join("")}`);
  return createMemoryFixture(`-- sources.syn --\nSOURCE @ana\nEND SOURCE\n${texts.join("")}`);
}

const listCopies = ({ diagnostics }) =>
  diagnostics.map(({ args }) => `${args.copy} < ${args.original} ${args.duplicateCount}/${args.itemCount}`);

Deno.test("each copy is one error that names the copy and the original", () => {
  const items = createItems(2);
  const fixture = createProjectFixture({
    "ana (conflicted copy).syn": items,
    "ana-LAPTOP.syn": items,
    "ana.syn": items,
  });
  assert.deepEqual(listCopies(fixture), [
    "ana (conflicted copy).syn < ana.syn 2/2",
    "ana-LAPTOP.syn < ana.syn 2/2",
  ]);
});

Deno.test("a copy is detected after edits, reordering, truncation or a change of layout", () => {
  const items = createItems(480);
  for (
    const [copy, counts] of [
      [createItems(480, (index) => index % 5 ? "Seen." : "Edited."), "384/480"],
      [items.toReversed(), "480/480"],
      [items.slice(200, 203), "3/3"],
      [
        items.map((item) => `# note\n${item.replace("Line ", "Line\n\t\t")}`.replaceAll("\n", "\r\n")),
        "480/480",
      ],
    ]
  ) {
    assert.deepEqual(listCopies(createProjectFixture({ "a.syn": items, "b.syn": copy })), [
      `b.syn < a.syn ${counts}`,
    ]);
  }
});

Deno.test("a copy of a file large enough to be sampled is detected", () => {
  const items = createItems(5000);
  const shuffled = items.map((_, index) => items[index * 1237 % items.length]);
  for (const copy of [items.slice(30, -70), items.slice(2000, 2100), items.toReversed(), shuffled]) {
    const fixture = createProjectFixture({ "a.syn": items, "b.syn": copy });
    assert.deepEqual(listCopies(fixture), [`b.syn < a.syn ${copy.length}/${copy.length}`]);
  }
});

Deno.test("a file with the name of a copy is reported as the copy even if it has more items", () => {
  const fixture = createProjectFixture({ "a (1).syn": createItems(9), "a.syn": createItems(3) });
  assert.deepEqual(listCopies(fixture), ["a (1).syn < a.syn 3/9"]);
});

Deno.test("two coders of the same quotations, and files with one common item, are not copies", () => {
  for (
    const other of [
      createItems(40, (index) => index % 4 ? "Seen." : "Disputed."),
      createItems(40, () => "Not yet Seen."),
      createItems(1),
    ]
  ) assert.deepEqual(createProjectFixture({ "a.syn": createItems(40), "b.syn": other }).summary, []);
});

Deno.test("X041 is updated after an edit to either file", () => {
  const [originalItems, differentItems] = [createItems(5), createItems(5, () => "Other.")];
  const fixture = createProjectFixture({
    "a.syn": originalItems,
    "b.syn": differentItems,
    "c.syn": createItems(5, () => "Third."),
  });
  for (
    const [name, items, expected] of [
      ["b.syn", originalItems, ["b.syn < a.syn 5/5"]],
      ["c.syn", differentItems, ["b.syn < a.syn 5/5"]],
      ["a.syn", differentItems, ["c.syn < a.syn 5/5"]],
      ["a.syn", [], []],
    ]
  ) {
    fixture.workspace.vfs.open(fixture.path(name), items.join(""));
    assert.deepEqual(listCopies(fixture), expected);
  }
});
