/**
 * Tests the bundled program's HTML report in Chromium. The page script consists of stringified functions, so
 * the unbundled program is tested too.
 *
 * @module
 */

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildBundle } from "../../.tasks/bundle.ts";
import { launchBrowser } from "../support/browser.ts";
import { runSynesisSync } from "../support/cli.ts";
import { createDiskFixture, DEFAULT_TEMPLATE, readFixture } from "../support/fixture.ts";
import { buildConceptFixture, buildRoleFixture, buildSourceFixture } from "../support/hierarchies.ts";

const EXAMPLE = join(import.meta.dirname!, "..", "example");
const XSS_PAYLOAD = `</script><img src=x onerror="document.title='taken'"><!--<script>'&amp;`;

/** Returns the summary line of `synesis query` for `expression`, which the page must match. */
function getQuerySummary(expression) {
  return runSynesisSync(["query", expression], { cwd: EXAMPLE }).stdout.trim().split("\n").at(-1);
}

Deno.test(
  { name: "the HTML report works in Chromium", sanitizeOps: false, sanitizeResources: false },
  async (t) => {
    using tempDirectory = createDiskFixture([]);
    await buildBundle(tempDirectory.path("program"));
    await using browser = await launchBrowser();
    let reportCount = 0;

    function runBundle(args) {
      const denoArgs = ["run", "--no-config", "-RWE", tempDirectory.path("program/main.js")];
      new Deno.Command(Deno.execPath(), { args: [...denoArgs, ...args], stderr: "null" }).outputSync();
    }

    /** Exports `project` and runs `action` on the page. Fails on any console message, CSP violation or request. */
    async function visitReport(project, action, { program = runBundle, options = [], ...context } = {}) {
      const file = tempDirectory.path(`report${reportCount++}.html`);
      program(["export", project, "--force", "--lang", "en", "--html", file, ...options]);
      const page = await browser.newPage({ offline: true, ...context });
      const { href } = pathToFileURL(file);
      const violations = [];
      page.on("pageerror", (error) => violations.push(error.message));
      page.on("console", (message) => violations.push(message.text()));
      page.on("request", (request) => request.url().startsWith(href) || violations.push(request.url()));
      page.setDefaultTimeout(15_000);
      await page.goto(href);
      await action(page);
      assert.deepEqual(violations, []);
      await page.close();
    }

    const openSection = async (page, name) => {
      await page.locator(`nav a[href="#${name}"]`).click();
      await page.locator(`#${name}`).waitFor();
    };
    const waitForSummary = (page, text) =>
      page.locator("#result-count").getByText(text, { exact: true }).waitFor();
    const navigateToHash = (page, fragment) =>
      page.evaluate((hash) =>
        new Promise((resolve) => {
          addEventListener("hashchange", () => resolve(undefined), { once: true });
          location.hash = hash;
        }), fragment);
    const countVisible = (page, selector) => page.locator(selector).filter({ visible: true }).count();

    for (const [origin, program] of Object.entries({ bundle: runBundle, source: runSynesisSync })) {
      await t.step(
        `opens a code, filters and searches as a query does (${origin})`,
        () =>
          visitReport(EXAMPLE, async (page) => {
            await openSection(page, "codebook");
            await page.getByLabel("Find a code or a definition").fill("social coh");
            assert.equal(await countVisible(page, "#codes tr[id]"), 1);
            await page.getByRole("link", { name: /^Social_ ?Cohesion/ }).click();
            await waitForSummary(page, getQuerySummary("Social_Cohesion"));
            assert.match(await page.locator("#code-definition").innerText(), /^Gardeners act as a group/);

            await page.locator('[name="facet0"]').selectOption("Rooftop");
            await waitForSummary(page, getQuerySummary("Social_Cohesion and garden = Rooftop"));
            await page.getByLabel("Search the excerpts").fill("RÓTA");
            await waitForSummary(page, getQuerySummary('Social_Cohesion and garden = Rooftop and "rota"'));
            assert.deepEqual(await page.locator("mark").allInnerTexts(), ["rota", "rota", "rota"]);
            await page.getByLabel("Leave out narrower codes").check();
            await page.reload();
            await waitForSummary(page, "1 excerpt from 1 source");

            await page.getByRole("link", { name: "Clear the filters" }).click();
            await waitForSummary(page, "30 excerpts from 6 sources");
            await page.getByLabel("Search the excerpts").fill("inspectors");
            await waitForSummary(page, "No excerpt matches.");
            await page.getByLabel("Search the notes too").check();
            await waitForSummary(page, "1 excerpt from 1 source");
          }, { program }),
      );
    }

    await t.step(
      "filters the graph by weight, and shows the evidence of a link and of a pair",
      () =>
        visitReport(EXAMPLE, async (page) => {
          await openSection(page, "relations");
          const { rows } = JSON.parse(
            runSynesisSync(["table", "relations", "--format", "json"], { cwd: EXAMPLE }).stdout,
          );
          assert.equal(await countVisible(page, ".arrow"), rows.length);
          await page.locator("#weight").press("ArrowRight");
          const expectedCount = rows.filter(({ items }) => items >= 2).length;
          assert.deepEqual(
            [await countVisible(page, ".arrow"), await countVisible(page, "#links tbody tr")],
            [
              expectedCount,
              expectedCount,
            ],
          );

          const arrow = page.locator(".arrow", { hasText: "Insecure_Tenure → WEAKENS → Commitment" });
          await arrow.scrollIntoViewIfNeeded();
          const { x, y } = await arrow.locator(".hit-area").evaluate((path) =>
            DOMPoint.fromPoint(path.getPointAtLength(path.getTotalLength() / 2)).matrixTransform(
              path.getScreenCTM(),
            ).toJSON()
          );
          await page.mouse.click(x, y);
          await waitForSummary(page, getQuerySummary("Insecure_Tenure -> WEAKENS -> Commitment"));
          assert.match(await page.locator("blockquote").first().innerText(), /You do not plant a pear tree/);

          await openSection(page, "charts");
          await page.getByRole("link", { name: "Shared_Work + Social_Cohesion: 3" }).click();
          await waitForSummary(page, "3 excerpts from 2 sources");
        }),
    );

    await t.step(
      "supports keyboard navigation, and Back restores the focus",
      () =>
        visitReport(EXAMPLE, async (page) => {
          const pressKeys = async (...keys) => {
            for (const key of keys) await page.keyboard.press(key);
          };
          await pressKeys("Tab", "Tab", "Enter");
          await page.locator("#codebook-title:focus").waitFor();
          await pressKeys("Tab", "Tab", "Tab", "Tab", "Enter");
          await waitForSummary(page, getQuerySummary("Trust"));
          await page.goBack();
          await page.locator("#codes a:focus", { hasText: "Trust" }).waitFor();
        }),
    );

    await t.step("prints only the codebook, in black text", () =>
      visitReport(EXAMPLE, async (page) => {
        const getTextColor = () => page.evaluate(() => getComputedStyle(document.body).color);
        await openSection(page, "codebook");
        assert.equal(await getTextColor(), "rgb(230, 233, 232)");
        await page.emulateMedia({ media: "print" });
        assert.equal(await getTextColor(), "rgb(0, 0, 0)");
        assert.deepEqual([
          await countVisible(page, "#codes tr[id]"),
          await countVisible(page, "nav, input, button, .bars"),
        ], [
          14,
          0,
        ]);
      }, { colorScheme: "dark" }));

    await t.step(
      "shows the codebook and the charts with JavaScript disabled",
      () =>
        visitReport(EXAMPLE, async (page) => {
          assert.equal(await countVisible(page, "#codes, .avoid-break .heat, #saturation, #graph"), 4);
        }, { javaScriptEnabled: false }),
    );

    await t.step("escapes HTML in user text", async () => {
      const name = "<img/src/onerror=alert(1)></script>\"'";
      using project = createDiskFixture(
        readFixture(`
-- study.synt --
${DEFAULT_TEMPLATE.replace("makes it possible", XSS_PAYLOAD)}
-- a.bib --
@misc{rui, title = {${XSS_PAYLOAD}}}
-- a.syno --
ONTOLOGY __proto__
    description: ${XSS_PAYLOAD}
    topic: ${name}
END ONTOLOGY
-- a.syn --
${buildSourceFixture("rui", "quote: Calm")}
SOURCE @eva
    place: ${XSS_PAYLOAD}
END SOURCE
ITEM @eva
    quote: Quiet
END ITEM
SOURCE @${name}
    place: ${XSS_PAYLOAD}
END SOURCE
ITEM @${name}
    quote: ${XSS_PAYLOAD}
    memo: ${XSS_PAYLOAD}
    code: __proto__, ${name}
    chain: __proto__ -> ENABLES -> ${name} -> ${name} -> constructor
END ITEM
`).files,
      );
      await visitReport(project.root, async (page) => {
        for (const id of ["overview", "codebook", "charts", "relations", "excerpts"]) {
          await openSection(page, id);
          assert.ok((await page.locator(`#${id}`).textContent()).includes(name), id);
        }
        await page.locator('[name="facet0"]').selectOption(XSS_PAYLOAD);
        await page.getByLabel("Search the excerpts").fill("</script><img");
        await waitForSummary(page, "1 excerpt from 1 source");
        assert.equal(await page.locator("blockquote").innerText(), XSS_PAYLOAD);
        await page.locator(".chip", { hasText: "__proto__" }).click();
        await page.locator("#code-definition").getByText(XSS_PAYLOAD).waitFor();
        await navigateToHash(
          page,
          `excerpts?${new URLSearchParams({ code: XSS_PAYLOAD, words: "(" })}&__proto__=length`,
        );
        await page.locator("#result-count").getByText(`code = ${XSS_PAYLOAD}`).waitFor();
        assert.deepEqual([await page.locator("img").count(), await page.locator("script").count()], [0, 2]);
      }, { options: ["--include-field", "place", "--include-field", "title"] });
    });

    await t.step(
      "opens the same excerpts from a bookmark after a new export, or reports the stale filter",
      async () => {
        const items = [
          "quote: Kept\ncode: Trust\nchain: Trust -> ENABLES -> Calm",
          "quote: Gone\ncode: Fear",
        ];
        using before = createDiskFixture(
          readFixture(`-- a.syn --\n${buildSourceFixture("ana", ...items)}`).files,
        );
        using after = createDiskFixture(
          readFixture(
            `-- a.syn --\n${buildSourceFixture("0", "quote: New\ncode: 0\nchain: A -> LIMITS -> B")}${
              buildSourceFixture("ana", items[0])
            }`,
          ).files,
        );
        const bookmarks: Record<string, string> = {};
        await visitReport(before.root, async (page) => {
          await openSection(page, "excerpts");
          for (const label of ["Trust", "Fear"]) {
            await page.locator('[name="code"]').selectOption({ label });
            bookmarks[label] = new URL(page.url()).hash;
          }
          bookmarks.link = await page.locator("#links a").getAttribute("href");
          bookmarks.source = await page.locator(".origin a").getAttribute("href");
        });
        await visitReport(after.root, async (page) => {
          const readExcerpts = async (fragment) => {
            await navigateToHash(page, fragment);
            return page.locator("blockquote").allInnerTexts();
          };
          for (const name of ["Trust", "link", "source"]) {
            assert.deepEqual(await readExcerpts(bookmarks[name]), ["Kept"]);
          }
          assert.deepEqual(await readExcerpts('excerpts?code="0"&source="0"'), ["New"]);
          assert.deepEqual(await readExcerpts(bookmarks.Fear), []);
          assert.match(await page.locator("#result-count").innerText(), /not in the report.*code = Fear$/);
          for (const filter of ["code", "with", "link", "source", "facet0"]) {
            assert.deepEqual(await readExcerpts(`excerpts?${filter}=0`), []);
            assert.match(await page.locator("#result-count").innerText(), /earlier version/);
          }
        });
      },
    );

    await t.step("finds a code by its label or its name, and highlights the unnormalized text", async () => {
      const quote = "ﬁne… It’s שָׁלוֹם, مُحَمَّد and ｶﾞｽ";
      const text = buildRoleFixture([
        buildConceptFixture("Carer_s_health", "term: Wellbeing at home"),
        buildConceptFixture("Rest"),
      ], [
        buildSourceFixture("ana", `quote: ${quote}\nchain: Carer_s_health -> MEETS -> Rest`),
      ]);
      using project = createDiskFixture(readFixture(text).files);
      await visitReport(project.root, async (page) => {
        for (const phrase of ["wellbeing at", "Carer_s_health"]) {
          await openSection(page, "codebook");
          await page.getByLabel("Find a code or a definition").fill(phrase);
          assert.deepEqual(await page.locator("#codes tr[id]:visible th").allInnerTexts(), [
            "Wellbeing at home",
          ]);
          await openSection(page, "relations");
          await page.getByLabel("Find a code or a relation").fill(phrase);
          assert.equal(await countVisible(page, "#links tbody tr"), 1);
        }
        await openSection(page, "excerpts");
        const matches = { "fine... it's": "ﬁne… It’s", "שלום": "שָׁלוֹם", "محمد": "مُحَمَّد", "ガス": "ｶﾞｽ" };
        for (const [phrase, expected] of Object.entries(matches)) {
          await page.getByLabel("Search the excerpts").fill(phrase);
          assert.deepEqual(await page.locator("mark").allInnerTexts(), [expected]);
          assert.equal(await page.locator("blockquote").innerText(), quote);
        }
      });
    });

    await t.step(
      "lays out only visible codebook rows, and Back restores the scroll position",
      async () => {
        const concepts = Array.from(
          { length: 1400 },
          (_, index) =>
            `ONTOLOGY c${index}\n    description: ${"Some words. ".repeat(1 + index % 40)}\nEND ONTOLOGY\n`,
        );
        using project = createDiskFixture(readFixture(`-- a.syno --\n${concepts.join("")}`).files);
        await visitReport(project.root, async (page) => {
          await openSection(page, "codebook");
          const link = page.locator("#code-900 a");
          assert.equal(
            await link.evaluate((element) => element.checkVisibility({ contentVisibilityAuto: true })),
            false,
          );
          await link.click({ trial: true });
          await link.evaluate((element) =>
            element.addEventListener("click", () => element.dataset.y = element.getBoundingClientRect().y)
          );
          await link.click();
          const y = Number(await link.getAttribute("data-y"));
          await waitForSummary(page, "No excerpt matches.");
          await page.goBack();
          await page.locator("#code-900 a:focus").waitFor();
          await link.evaluate(() =>
            new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))
          );
          assert.ok(Math.abs((await link.boundingBox()).y - y) <= 1);
        });
      },
    );

    await t.step(
      "links an excerpt to its passage in the text, and back",
      () =>
        visitReport(EXAMPLE, async (page) => {
          await navigateToHash(page, "#excerpts?words=strawberry");
          await page.getByRole("link", { name: "Show in the text" }).click();
          await page.locator("#text-2 .passage-codes:focus").waitFor();
          assert.equal(await countVisible(page, "#texts article"), 1);
          assert.match(
            await page.locator(".passage.selected").innerText(),
            /^Nothing is locked.*strawberry\.$/,
          );

          await page.getByLabel("Source").filter({ visible: true }).selectOption("gardener01");
          await page.locator("#texts mark", { hasText: "asparagus" }).click();
          await waitForSummary(page, "1 excerpt from 1 source");
          assert.match(await page.locator("#results blockquote").innerText(), /^I planted asparagus/);
          await page.getByLabel("Search the excerpts").fill("rota");
          await waitForSummary(page, getQuerySummary('"rota"'));
          await page.goBack();
          await page.locator("#text-0 .passage.selected", { hasText: "asparagus" }).waitFor();
        }, { options: ["--with-transcripts"] }),
    );

    const getVisibleTexts = (page, selector) =>
      page.locator(selector).filter({ visible: true }).allTextContents();
    const getScrollTop = (page) => page.evaluate(() => Math.round(scrollY));
    const dispatchWindowEvent = (page, type) => page.evaluate((type) => dispatchEvent(new Event(type)), type);

    await t.step(
      "ranks matching names before definitions, says if no code matches, and restores the tree",
      async () => {
        const names = [
          "Faith",
          "Glove",
          ...Array.from({ length: 120 }, (_, index) => `c${index}`),
          "Self_love",
          "Lovers",
          "Love",
        ];
        const concepts = names.map((name) =>
          `ONTOLOGY ${name}\n    description: About love.\nEND ONTOLOGY\n`
        );
        using project = createDiskFixture(readFixture(`-- a.syno --\n${concepts.join("")}`).files);
        await visitReport(project.root, async (page) => {
          await openSection(page, "codebook");
          await page.locator("#find-code").fill("love");
          const matches = await getVisibleTexts(page, "#codes a");
          assert.deepEqual(matches.slice(0, 5), ["Love", "Lovers", "Self_love", "Glove", "Faith"]);
          assert.deepEqual([matches.length, await page.locator("#code-count").innerText()], [
            25,
            "125 codes",
          ]);
          await page.getByRole("button", { name: "Show more" }).click();
          assert.equal(await countVisible(page, "#codes a"), 50);
          await page.locator("#find-code").fill("hate");
          assert.deepEqual([
            await countVisible(page, "#codes a"),
            await page.locator("#code-count").innerText(),
          ], [0, "No code matches."]);
          await page.locator("#find-code").fill("");
          assert.deepEqual(await page.locator("#codes tbody:not(.paged) a").allTextContents(), names);
        });
      },
    );

    await t.step(
      "keeps the filters of each view on reload, and names them in the title and in print",
      () =>
        visitReport(EXAMPLE, async (page) => {
          const titles = new Set();
          for (const id of ["codebook", "excerpts", "charts", "relations", "overview"]) {
            await openSection(page, id);
            titles.add(await page.title());
          }
          assert.equal(titles.size, 5);
          const assertFilters = async (expected, rowSelector) => {
            const rows = await getVisibleTexts(page, rowSelector);
            await page.reload();
            assert.deepEqual([rows.length > 0, await getVisibleTexts(page, rowSelector)], [true, rows]);
            assert.ok((await page.title()).includes(expected), await page.title());
            await page.emulateMedia({ media: "print" });
            assert.deepEqual(await getVisibleTexts(page, ".active-filters"), [expected]);
            await page.emulateMedia({ media: "screen" });
          };
          await openSection(page, "codebook");
          await page.locator("#find-code").fill("trust");
          await assertFilters("Search: “trust”", "#codes a");
          await openSection(page, "relations");
          await page.locator("#find-link").fill("tenure");
          await page.locator("#weight").press("ArrowRight");
          await assertFilters("Search: “tenure” · Minimum number of excerpts: 2", "#links a");
          await navigateToHash(page, "excerpts?code=Social_Cohesion&exact=1&field.garden=Rooftop&words=rota");
          await assertFilters(
            "Search: “rota” · Code: Social_Cohesion · Leave out narrower codes · garden: Rooftop",
            "blockquote",
          );
        }),
    );

    await t.step(
      "links to the other fields that hold a word which no excerpt has",
      () =>
        visitReport(EXAMPLE, async (page) => {
          await navigateToHash(page, "excerpts?words=gardener01");
          assert.deepEqual(await getVisibleTexts(page, "#search-hints a"), [
            "Found in the details of a source: gardener01",
          ]);
          await page.getByLabel("Search the excerpts").fill("act as a group");
          assert.deepEqual(await getVisibleTexts(page, "#search-hints a"), ["Found in the codebook: 1 code"]);
          await page.getByLabel("Search the excerpts").fill("inspectors");
          await page.getByRole("link", { name: "Found in notes and other fields: 1 excerpt" }).click();
          await waitForSummary(page, "1 excerpt from 1 source");
          assert.equal(await countVisible(page, "#search-hints a"), 0);
        }),
    );

    await t.step(
      "gives right-to-left text its direction everywhere, and keeps the order of a chain",
      async () => {
        using project = createDiskFixture(
          readFixture(`-- a.syno --
ONTOLOGY אמון
    description: הגדרה קצרה.
END ONTOLOGY
-- a.syn --
${
            buildSourceFixture(
              "ana",
              "quote: שלום.\nmemo: ملاحظة قصيرة.\nchain: אמון -> ENABLES -> שקט\npath: אמון -> שקט",
            )
          }`).files,
        );
        await visitReport(project.root, async (page) => {
          const directions = await page.evaluate(() => {
            location.hash = "excerpts";
            dispatchEvent(new Event("hashchange"));
            return Array.from(document.querySelectorAll("main *"))
              .filter(({ childNodes, localName }) =>
                !["title", "option"].includes(localName) &&
                [...childNodes].some((node) => node instanceof Text && /^\s*[\u0590-\u06ff]/.test(node.data))
              )
              .map((element) => getComputedStyle(element).direction);
          });
          assert.ok(directions.length > 10);
          assert.deepEqual(new Set(directions), new Set(["rtl"]));
          const [fromX, toX] = await page.locator("dd.coding").last().evaluate(({ firstChild }) =>
            ["אמון", "שקט"].map((name) => {
              const range = new Range();
              range.setStart(firstChild, firstChild.data.indexOf(name));
              range.setEnd(firstChild, firstChild.data.indexOf(name) + name.length);
              return range.getBoundingClientRect().x;
            })
          );
          assert.ok(fromX < toX);
        });
      },
    );

    await t.step(
      "fits a screen of 390 px, and crops the graph to the links that match",
      () =>
        visitReport(EXAMPLE, async (page) => {
          for (const id of ["codebook", "excerpts", "charts", "relations", "overview"]) {
            await openSection(page, id);
            assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390), id);
          }
          await openSection(page, "codebook");
          const count = await page.locator("#code-0 .numeric").last().boundingBox();
          assert.ok(count.x + count.width <= 390);
          await navigateToHash(page, "excerpts?code=Trust");
          assert.ok((await page.locator("blockquote").first().boundingBox()).y < 560);
          await page.getByText("Filters", { exact: true }).click();
          await page.locator('[name="facet0"]').waitFor();

          await openSection(page, "relations");
          assert.ok((await page.locator(".box text").first().boundingBox()).height >= 13);
          const { height } = await page.locator("#graph").boundingBox();
          await page.locator("#find-link").fill("Insecure_Tenure WEAKENS Commitment");
          assert.ok((await page.locator("#graph").boundingBox()).height < height * 0.7);
          await page.locator("#find-link").fill("nothing");
          assert.deepEqual([
            await countVisible(page, "#relations figure"),
            await page.locator("#link-count").innerText(),
          ], [0, "No link matches."]);
        }, { viewport: { width: 390, height: 664 } }),
    );

    await t.step("draws each label inside its box, and no box over another", async () => {
      const names = [
        "WWWWWWWWWWWWWWWWWWWWWWWW",
        "信頼と協力の関係についての長い名前",
        "Непредвиденные_обстоятельства",
        "الثقة_المتبادلة",
        "Coöperação_e_gestão_à_distância",
      ];
      const chains = names.flatMap((from) => names.map((to) => `path: ${from} -> ${to}`));
      using project = createDiskFixture(
        readFixture(`-- a.syn --\n${buildSourceFixture("ana", ...chains)}`).files,
      );
      const assertLabelsFit = async (page) => {
        const boxes = await page.locator(".box").evaluateAll((elements) =>
          elements.map((box) =>
            [box, box.querySelector("rect")].map((element) => {
              const { x, y, width, height } = element.getBBox();
              return [x, y, x + width, y + height].map((value) => Math.round(value * 10));
            })
          )
        );
        assert.equal(boxes.length, names.length);
        boxes.forEach(([bounds, rectangle], index) => {
          assert.ok(bounds.every((value, side) => Math.abs(value - rectangle[side]) <= 10));
          for (const [other] of boxes.slice(0, index)) {
            assert.ok(
              [0, 1].some((axis) => bounds[axis] > other[axis + 2] || other[axis] > bounds[axis + 2]),
            );
          }
        });
      };
      await visitReport(project.root, async (page) => {
        await openSection(page, "relations");
        await assertLabelsFit(page);
      }, { options: ["--graph", tempDirectory.path("graph.svg")] });
      await using page = await browser.newPage();
      await page.goto(pathToFileURL(tempDirectory.path("graph.svg")).href);
      await assertLabelsFit(page);
    });

    await t.step(
      "shows the counts of `table saturation`, and opens the excerpts of a code in a group",
      () =>
        visitReport(EXAMPLE, async (page) => {
          await openSection(page, "charts");
          const { rows } = JSON.parse(
            runSynesisSync(["table", "saturation", "--format", "json"], { cwd: EXAMPLE }).stdout,
          );
          assert.deepEqual(
            await page.locator("#saturation-table td").allTextContents(),
            rows.flatMap(({ newCodes, cumulativeCodes }) => [`${newCodes}`, `${cumulativeCodes}`]),
          );
          assert.equal(
            (await page.locator("#saturation polyline").getAttribute("points")).split(" ").length,
            rows.length,
          );
          const cells = await page.locator(".groups a").evaluateAll((links) =>
            links.map(({ hash, text }) => [hash, text])
          );
          assert.ok(cells.length > 20);
          for (const [hash, text] of cells) {
            await navigateToHash(page, hash);
            assert.deepEqual(
              (await page.locator("#result-count").textContent()).match(/\d+/g),
              text.match(/\d+/g),
            );
          }
        }),
    );

    await t.step(
      "paginates 15,000 excerpts, restores them on Back and reload, and limits printing",
      async () => {
        const items = Array.from(
          { length: 15_000 },
          (_, index) => `quote: Passage ${index}.\ncode: c${index % 100}`,
        );
        using project = createDiskFixture(
          readFixture(`-- a.syn --\n${buildSourceFixture("ana", ...items)}`).files,
        );
        await visitReport(project.root, async (page) => {
          await openSection(page, "excerpts");
          await waitForSummary(page, "15,000 excerpts from 1 source");
          await page.getByRole("button", { name: "Show more" }).click();
          assert.equal(await countVisible(page, "#results li"), 100);
          const chip = page.locator("#results .chip").nth(80);
          await chip.click({ trial: true });
          const scrollTop = await getScrollTop(page);
          await chip.click();
          await waitForSummary(page, "150 excerpts from 1 source");
          assert.equal(await getScrollTop(page), 0);
          await page.goBack();
          await page.locator(".chip:focus", { hasText: "c80" }).waitFor();
          assert.deepEqual([await countVisible(page, "#results li"), await getScrollTop(page)], [
            100,
            scrollTop,
          ]);
          await page.waitForFunction(() => history.state.renderedCount === 100);
          await page.reload();
          assert.deepEqual([await countVisible(page, "#results li"), await getScrollTop(page)], [
            100,
            scrollTop,
          ]);

          await dispatchWindowEvent(page, "beforeprint");
          assert.equal(await page.locator("#results li").count(), 1000);
          assert.equal(await page.locator("a[href]").count(), 0);
          assert.match(await page.locator("#excerpts .print-note").textContent(), /first 1,000 of 15,000/);
          await dispatchWindowEvent(page, "afterprint");
          assert.equal(await page.locator("#results li").count(), 100);
          assert.equal(await page.locator("a:not([href])").count(), 0);

          await page.locator('[name="code"]').selectOption({ label: "c7" });
          await waitForSummary(page, "150 excerpts from 1 source");
          assert.ok((await page.locator("#result-count").boundingBox()).y >= 0);
          await page.getByLabel("Search the excerpts").fill("14907");
          await waitForSummary(page, "1 excerpt from 1 source");
        });
      },
    );
  },
);
