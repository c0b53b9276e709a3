import assert from "node:assert/strict";
import { printItem, printStudy } from "../../testdata/support/agreement.ts";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture } from "../../testdata/support/fixture.ts";

const FILES = Object.entries(printStudy([
  printItem({ quote: "One <b>\u001b", coder: "Ana", code: "A, B" }),
  printItem({ quote: "One <b>\u001b", coder: "Bo", code: "A" }),
  printItem({ quote: "Two", coder: "Bo", code: "B" }),
]));

Deno.test("agreement prints disagreements side by side, unmatched excerpts and the figures", () => {
  using disk = createDiskFixture(FILES);
  const run = (...args) => runSynesisSync(["agreement", ...args], { cwd: disk.root }).stdout;
  assert.equal(
    run(),
    `Disagreements: 1

@s
    One <b>\ufffd
              Ana: items.syn:1  Bo: items.syn:6
    code      B                 -
    all have  A                 A

Excerpts that only one coder has: 1

@s
    Two
          Bo: items.syn:11
    code  B

Code     Both  Only Ana  Only Bo  Neither  Agreement      Kappa      Alpha
A           1         0        0        0     100.0%  undefined  undefined
B           0         1        0        0       0.0%      0.000      0.000
Overall     1         1        0        0      50.0%      0.000      0.000

Compared Ana and Bo by excerpt: 1 excerpt from 1 source.
Excerpts left out because only one coder has them: 1
`,
  );
  assert.doesNotMatch(run("--format", "markdown"), /(?<!\\)<b>/);
  assert.match(run("--format", "csv"), /^code,A,1,0,0,0,100,100,,,,\r$/m);
  const { unit, coders, codes: [{ code, percent, kappa, alpha }] } = JSON.parse(run("--format", "json"));
  assert.deepEqual([unit, coders, code, percent, kappa, alpha], [
    "excerpt",
    ["Ana", "Bo"],
    "A",
    100,
    null,
    null,
  ]);
});

Deno.test("agreement --blind-copy says what it wrote, and exits with 2 for an invalid option", () => {
  using disk = createDiskFixture(FILES);
  const run = (...args) => runSynesisSync(["agreement", ...args], { cwd: disk.root });
  assert.equal(run("--sample", "1").code, 2);
  assert.match(run("--blind-copy", "second", "--sample", "10%").stderr, /`--sample` must be a whole number/);
  assert.match(
    run("--blind-copy", "second", "--sample", "1").stdout,
    /1 excerpt from 1 source \(quote\), 3 concepts[^]*from 2, with seed 1[^]*\(coder, code\)/,
  );
});
