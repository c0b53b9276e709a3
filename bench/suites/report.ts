/// <reference lib="dom" />

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Bench } from "../bench.ts";
import { EXPORT_PATHS, getExportOptions, runCommand } from "../command.ts";
import { assertCondition, isFailure } from "../measurement.ts";
import { formatTime, printRow, printTableHeader, recordTargetResult } from "../table.ts";

const TARGET_MS = 50;
const SECTIONS = ["codebook", "excerpts", "relations"];

export async function runReportSuite(bench: Bench): Promise<void> {
  printTableHeader(
    "The slowest keystroke of a search in the report",
    "Project",
    "View",
    "Time",
    "Target",
    "Result",
  );
  const { findChromium, launchBrowser } = await import("../../testdata/support/browser.ts");
  if (!findChromium()) return printRow("Skipped: `chromium` is not on the PATH");
  await using browser = await launchBrowser();
  for (const project of [...bench.getCorpusSizedProjects(), bench.getGeneratedProject("20000-concepts")]) {
    const options = getExportOptions(bench, bench.toolchain, project, "html");
    await runCommand(options);
    await using page = await browser.newPage({ offline: true });
    await page.goto(pathToFileURL(join(options.directory, EXPORT_PATHS.html)).href, { timeout: 120_000 });
    for (const section of SECTIONS) {
      const tab = page.locator(`nav a[href="#${section}"]`);
      if (await tab.count() === 0) continue;
      await tab.click();
      // The time that a reader takes to reach the search field, in which the page builds its indexes.
      await page.waitForTimeout(2000);
      const actual = await bench.sampleBenchmark(async () => {
        const { ms, statusCount } = await page.locator(`#${section} [type="search"]`).evaluate(
          measureKeystrokes,
        );
        assertCondition(statusCount > 1, `the search in ${section} did not change the result count`);
        return { ms };
      });
      const status = recordTargetResult(!isFailure(actual) && actual.ms <= TARGET_MS, actual);
      printRow(project.name, section, formatTime(actual), `≤ ${TARGET_MS} ms`, status);
    }
  }
}

/** Runs in the page. Types a word and deletes it, and times each input event until its frame is rendered. */
async function measureKeystrokes(input: HTMLInputElement): Promise<{ ms: number; statusCount: number }> {
  const statuses = new Set<string>();
  let ms = 0;
  for (const value of ["t", "th", "the", "ther", "there", "therez", "there", "the", "t", ""]) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve));
    ms = Math.max(ms, performance.now() - start);
    statuses.add(input.closest("section")!.querySelector('[role="status"]')!.textContent);
  }
  return { ms, statusCount: statuses.size };
}
