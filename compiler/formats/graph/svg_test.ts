import assert from "node:assert/strict";
import { createMemoryFixture } from "../../../testdata/support/fixture.ts";
import {
  buildConceptFixture,
  buildRoleFixture,
  buildSourceFixture,
} from "../../../testdata/support/hierarchies.ts";
import { buildExport } from "../build_exports.ts";
import { findElements, parseXmlRoot } from "../xml.ts";
import exportGraph from "./export.ts";
import { estimateTextWidth } from "./labels.ts";

const buildChains = (source, chains) =>
  buildSourceFixture(source, ...chains.map((chain) => `chain: ${chain}`));

async function exportFigure(text, options = {}) {
  const { project } = createMemoryFixture(text.includes("-- a.syn --") ? text : `-- a.syn --\n${text}`);
  const { files, notes } = await exportGraph({ project, target: "/g.svg", language: "en", ...options });
  const svg = files.get("/g.svg");
  const root = parseXmlRoot(svg);
  const getGroups = (className) =>
    findElements(root, "g").filter(({ attributes }) => attributes.class === className);
  const getTexts = (className) => getGroups(className).map(({ text }) => text);
  return { svg, root, getGroups, getTexts, notes: notes.map(({ en }) => en) };
}

const STUDY =
  buildChains("ana", ["A -> ENABLES -> B", "A -> ENABLES -> B", "B -> LIMITS -> C", "B -> LIMITS -> C"]) +
  buildChains("rui", ["A -> ENABLES -> B", "C -> LIMITS -> D"]);

Deno.test("`where` selects the items before `minSources` counts their sources", async () => {
  const getArrows = async (options) => (await exportFigure(STUDY, options)).getTexts("arrow");
  assert.deepEqual(await getArrows({}), ["A → ENABLES → B: 3", "B → LIMITS → C: 2", "C → LIMITS → D: 1"]);
  assert.deepEqual(await getArrows({ minSources: 2 }), ["A → ENABLES → B: 3"]);
  assert.deepEqual(await getArrows({ where: "@rui" }), ["A → ENABLES → B: 1", "C → LIMITS → D: 1"]);
  const { getTexts, notes } = await exportFigure(STUDY, { where: "@ana", minSources: 2 });
  assert.deepEqual([getTexts("arrow"), notes], [[], [
    "No link matches the selection, so the graph is empty",
  ]]);
});

Deno.test("an invalid `minSources`, and a filter for another format, are rejected", async () => {
  for (const minSources of [0, 1.5, NaN]) {
    await assert.rejects(exportFigure(STUDY, { minSources }), /whole number/);
  }
  const { project } = createMemoryFixture(`-- a.syn --\n${STUDY}`);
  await assert.rejects(
    buildExport({ projects: [project] }, "json", "/a.json", { language: "en", where: "A" }),
    /filters only a graph/,
  );
});

Deno.test("names are text in the figure, and a preferred label replaces its code", async () => {
  const name = "</text><script>alert(1)</script>&amp;\x01'";
  const { svg, getTexts } = await exportFigure(buildRoleFixture(
    [buildConceptFixture("Rest", "term: Sleep")],
    [buildChains("ana", [`${name} -> MEETS -> Rest`])],
  ));
  assert.deepEqual(getTexts("box").map((text) => text.replace(" ", "")), [name.replace("\x01", ""), "Sleep"]);
  assert.doesNotMatch(svg, /<script/);
});

Deno.test("a graph too large for a figure says what is left out, and which `minSources` fits", async () => {
  const chains = Array.from({ length: 120 }, (_, index) => `A -> ENABLES -> B${index}`);
  const text = buildChains("ana", chains) + buildChains("rui", chains.slice(0, 40));
  const { getTexts, notes } = await exportFigure(text);
  assert.equal(getTexts("legend").at(-1), "Showing the 25 strongest of 120 links, with 95 left out");
  assert.match(notes[0], /`minSources 2`/);
  const whole = await exportFigure(text, { minSources: 2 });
  assert.deepEqual([whole.getTexts("arrow").length, whole.notes], [40, []]);
});

Deno.test("labels neither overlap nor leave the figure, in seeded random graphs", async () => {
  let seed = 1;
  const getRandomInteger = (limit) => (seed = seed * 48271 % 2147483647) % limit;
  const words = ["Trust", "of", "WWWWWWWW", "信頼と協力の関係", "ثقة", "Donaudampfschifffahrtsgesellschaft"];
  for (let run = 0; run < 20; run++) {
    const names = Array.from(
      { length: 1 + getRandomInteger(50) },
      (_, index) =>
        Array.from({ length: 1 + getRandomInteger(4) }, () => words[getRandomInteger(words.length)]).join(
          "_",
        ) + index,
    );
    const pickName = (limit) => names[getRandomInteger(Math.min(limit, names.length))];
    const chains = Array.from(
      { length: 1 + getRandomInteger(100) },
      () => `${pickName(run % 2 ? 3 : 50)} -> RELATION_${getRandomInteger(12)} -> ${pickName(50)}`,
    );
    const { svg, root, getGroups } = await exportFigure(buildChains("ana", chains));
    assert.doesNotMatch(svg, /NaN|Infinity|undefined/);
    const rectangles = [
      ...getGroups("box").map((group) => findElements(group, "rect")[0].attributes),
      ...getGroups("legend").map((group) => findElements(group, "text")[0]).map((
        { attributes: { x, y }, text },
      ) => (
        { x, y: y - 14, width: estimateTextWidth(text), height: 18 }
      )),
    ].map(({ x, y, width, height }) => [x, y, width, height].map(Number));
    const [left, top, figureWidth, figureHeight] = root.attributes.viewBox.split(" ").map(Number);
    rectangles.forEach(([x, y, width, height], index) => {
      assert.ok(
        x >= left && y >= top && x + width <= left + figureWidth && y + height <= top + figureHeight,
        `run ${run}`,
      );
      for (const [otherX, otherY, otherWidth, otherHeight] of rectangles.slice(0, index)) {
        assert.ok(
          x >= otherX + otherWidth || otherX >= x + width || y >= otherY + otherHeight ||
            otherY >= y + height,
          `run ${run}`,
        );
      }
    });
    const paths = getGroups("arrow").map((group) => findElements(group, "path")[0].attributes.d);
    assert.equal(new Set(paths).size, paths.length);
  }
});
