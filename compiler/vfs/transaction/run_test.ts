import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import fc from "npm:fast-check@4.3.0";
import { createFaultyFileSystem, readTree } from "../../../testdata/support/faulty_file_system.ts";
import { createDiskFixture } from "../../../testdata/support/fixture.ts";
import { DISK } from "../disk_file_system.ts";
import { JOURNAL_NAME } from "../file_system.ts";
import { recoverTransaction } from "./recovery.ts";
import { runTransaction } from "./run.ts";

const UNIX_ONLY = { ignore: Deno.build.os === "windows" };
const KINDS = ["replace", "hard-link", "create", "create-nested", "move", "delete"];
const DIRECTORIES = ["one", "one/notes", "two"];

/** Two projects, and a change of the given kind in the given directory for each entry. */
function createScenario(entries) {
  const disk = createDiskFixture(DIRECTORIES.map((directory) => [`${directory}/keep`, "kept"]));
  const changes = entries.map(([kind, directory], index) => {
    const name = `${directory}/${kind === "create-nested" ? "new/deep/" : ""}${index}.syn`;
    const path = disk.path(name);
    if (!kind.startsWith("create")) disk.write(name, `old text ${index}`);
    if (kind === "hard-link") Deno.linkSync(path, disk.path(`link${index}`));
    if (kind === "move") return { kind, path, newPath: disk.path(`one/moved${index}`) };
    return kind === "delete" ? { kind, path } : { kind: "write", path, content: `the new text ${index}` };
  });
  const run = (fileSystem, options?) =>
    runTransaction(fileSystem, [disk.path("one"), disk.path("two")], () => changes, options);
  return { ...disk, run };
}

async function runUntilKilled(scenario, shouldKill) {
  const { fileSystem, kill } = createFaultyFileSystem((name, args) => shouldKill(name, args) && kill());
  await assert.rejects(scenario.run(fileSystem), /killed/);
}

const isRenameTo = (suffix) => (name, args) => name === "rename" && args[1].endsWith(suffix);

const SCENARIOS = fc.sample(
  fc.tuple(
    fc.shuffledSubarray(KINDS, { minLength: KINDS.length }),
    fc.infiniteStream(fc.constantFrom(...DIRECTORIES)),
  ),
  { seed: 14, numRuns: Math.ceil(Number(Deno.env.get("FUZZ_RUNS") ?? 1000) / 500) },
).map(([kinds, directories]) => kinds.map((kind) => [kind, directories.next().value]));

for (const fault of ["error", "signal", "kill", "kill during rollback"]) {
  Deno.test(`runTransaction() leaves all files old or all new after a fault at each step: ${fault}`, async () => {
    for (const [scenarioIndex, entries] of SCENARIOS.entries()) {
      // Every second scenario has a file system without hard links, such as FAT.
      const overrides = scenarioIndex % 2 ? { createHardLink: () => false } : {};
      let stepCount = 0;
      using reference = createScenario(entries);
      const oldTree = readTree(reference.root);
      await reference.run(createFaultyFileSystem(() => stepCount++, overrides).fileSystem);
      const newTree = readTree(reference.root);
      assert.notDeepEqual(newTree, oldTree);

      const outcomes = new Set();
      for (let faultStep = 0; faultStep < stepCount; faultStep++) {
        using scenario = createScenario(entries);
        const controller = new AbortController();
        let step = 0;
        const { fileSystem, kill } = createFaultyFileSystem(() => {
          if (fault === "kill during rollback" && step === faultStep + 1 + faultStep % 11) kill();
          if (step++ !== faultStep) return;
          if (fault === "signal") controller.abort();
          else if (fault === "kill") kill();
          else throw new Error("injected");
        }, overrides);
        const options = fault === "signal" ? { signal: controller.signal } : {};
        const hasSucceeded = await scenario.run(fileSystem, options).then(() => true, () => false);
        const context = `step ${faultStep} of ${JSON.stringify(entries)}`;
        if (fault === "signal" || (fault === "error" && !hasSucceeded)) {
          assert.deepEqual(readTree(scenario.root), hasSucceeded ? newTree : oldTree, context);
        }
        for (const directory of faultStep % 2 ? ["one", "two"] : ["two", "one"]) {
          await recoverTransaction(DISK, scenario.path(directory));
        }
        const tree = readTree(scenario.root);
        assert.deepEqual(tree, hasSucceeded ? newTree : oldTree, context);
        outcomes.add(isDeepStrictEqual(tree, newTree));
      }
      assert.equal(outcomes.size, 2);
    }
  });
}

const THREE_FILES = [["replace", "one"], ["replace", "two"], ["replace", "one"]];

Deno.test("recoverTransaction() in a secondary directory undoes the whole transaction", async () => {
  using scenario = createScenario(THREE_FILES);
  const oldTree = readTree(scenario.root);
  await runUntilKilled(scenario, isRenameTo("2.syn"));
  assert.equal(scenario.read("two/1.syn"), "the new text 1");
  assert.deepEqual(await recoverTransaction(DISK, scenario.path("two")), {
    status: "rolled-back",
    conflicts: [],
  });
  assert.deepEqual(readTree(scenario.root), oldTree);
});

Deno.test("recoverTransaction() keeps a file that was edited after the kill, and saves its old content", async () => {
  for (const kind of ["replace", "hard-link"]) {
    using scenario = createScenario([[kind, "one"], ...THREE_FILES.slice(1)]);
    await runUntilKilled(scenario, isRenameTo("2.syn"));
    scenario.write("one/0.syn", "the new text 0, and more work");
    const { conflicts } = await recoverTransaction(DISK, scenario.path("one"));
    assert.deepEqual(conflicts.map(({ path }) => path), [scenario.path("one/0.syn")]);
    assert.equal(Deno.readTextFileSync(conflicts[0].backupPath), "old text 0");
    assert.deepEqual(["one/0.syn", "two/1.syn"].map(scenario.read), [
      "the new text 0, and more work",
      "old text 1",
    ]);
  }
});

Deno.test("runTransaction() rolls back and keeps a save that arrives before or during a file's replacement", async () => {
  for (const isTriggerCall of [isRenameTo("0.syn"), isRenameTo("2.syn")]) {
    using scenario = createScenario(THREE_FILES);
    const oldTree = readTree(scenario.root);
    let hasSaved = false;
    const { fileSystem } = createFaultyFileSystem((name, args) => {
      if (hasSaved || !(hasSaved = isTriggerCall(name, args))) return;
      Deno.writeTextFileSync(scenario.path("one/2.syn"), " and new work", { append: true });
    });
    await assert.rejects(scenario.run(fileSystem), /2\.syn` changed in the meantime/);
    assert.deepEqual(readTree(scenario.root), { ...oldTree, "one/2.syn": "old text 2 and new work" });
  }
});

Deno.test("runTransaction() syncs the staged files before the first rename, and the directory after the last", async () => {
  using scenario = createScenario([["replace", "one"], ["create", "one"]]);
  const steps = [];
  await scenario.run(createFaultyFileSystem((name) => steps.push(name)).fileSystem);
  const order = steps.filter((name) => /sync|rename|createFile/.test(name)).join(" ");
  assert.match(
    order,
    /createFile sync createFile sync (syncDirectory )+sync rename rename (syncDirectory )+sync$/,
  );
});

Deno.test("concurrent transactions on one directory run sequentially", async () => {
  using disk = createDiskFixture([["count", "0"]]);
  const increment = () =>
    runTransaction(DISK, [disk.root], () => [
      { kind: "write", path: disk.path("count"), content: `${Number(disk.read("count")) + 1}` },
    ]);
  await Promise.all(Array.from({ length: 5 }, increment));
  assert.deepEqual(readTree(disk.root), { count: "5" });
});

Deno.test("runTransaction() keeps hard links and the group", UNIX_ONLY, async () => {
  using scenario = createScenario([["hard-link", "one"], ["replace", "one"]]);
  const group = Deno.uid() === 0 ? 4321 : Deno.gid();
  Deno.chownSync(scenario.path("one/1.syn"), null, group);
  await scenario.run(DISK);
  assert.equal(scenario.read("link0"), "the new text 0");
  assert.equal(Deno.statSync(scenario.path("one/1.syn")).gid, group);
});

Deno.test("runTransaction() writes in place if setAttributes() fails", async () => {
  using scenario = createScenario([["replace", "one"]]);
  const { ino } = Deno.statSync(scenario.path("one/0.syn"));
  await scenario.run({ ...DISK, setAttributes: () => false });
  assert.deepEqual([scenario.read("one/0.syn"), Deno.statSync(scenario.path("one/0.syn")).ino], [
    "the new text 0",
    ino,
  ]);
});

Deno.test("runTransaction() does not move a file onto an existing one", async () => {
  using scenario = createScenario([["replace", "one"], ["move", "one"]]);
  scenario.write("one/moved1", "another transcript");
  const oldTree = readTree(scenario.root);
  await assert.rejects(scenario.run(DISK), /moved1` already exists/);
  assert.deepEqual(readTree(scenario.root), oldTree);
});

Deno.test("a journal in a received project changes nothing outside that project", UNIX_ONLY, async () => {
  using disk = createDiskFixture([["mine/thesis", "thesis"], [
    "received/._synesis-00000000.tmp/0.old",
    "other",
  ]]);
  Deno.mkdirSync(disk.path("mine/empty"));
  Deno.symlinkSync("../mine", disk.path("received/link"));
  const { size, mtime } = Deno.statSync(disk.path("mine/thesis"));
  const operations = ["../mine/thesis", "link/thesis"].flatMap((path) => [
    { kind: "replace", path },
    { kind: "create", path },
    { kind: "move", path: "taken", newPath: path },
  ]);
  const plan = { id: "00000000", operations, newDirectories: ["../mine/empty", "link/empty"] };
  const stamps = operations.map(() => `${size} ${mtime.getTime()}`);
  disk.write(`received/${JOURNAL_NAME}`, `${JSON.stringify({ plan, stamps })}\n`);
  assert.equal((await recoverTransaction(DISK, disk.path("received"))).status, "rolled-back");

  Deno.symlinkSync("../mine/thesis", disk.path(`received/${JOURNAL_NAME}`));
  await assert.rejects(runTransaction(DISK, [disk.path("received")], () => []), /lock file/);
  assert.deepEqual(readTree(disk.path("mine")), { empty: null, thesis: "thesis" });
});
