import assert from "node:assert/strict";
import {
  createDiskFixture,
  createMemoryFixture,
  readFixture,
  WITH_SYMBOLIC_LINKS,
} from "../../testdata/support/fixture.ts";
import { STUDY } from "../../testdata/support/mutations.ts";
import { computeStatistics } from "../analysis/statistics.ts";
import {
  MAX_FILE_BYTES,
  MAX_PROJECT_BLOCKS,
  MAX_PROJECT_DIAGNOSTICS,
  MAX_PROJECT_PARTS,
  MAX_PROJECT_SIZE,
} from "../base/limits.ts";
import { getDiagnosticCode } from "../rules/diagnostic.ts";
import { parseBlocks } from "../syntax/block_tree.ts";
import { TextFile } from "../text/text_file.ts";
import { Workspace } from "./workspace.ts";

/** Counts the nodes that an edit reparses and rechecks: those whose results are new objects. */
function countRecomputedNodes(name, from, to) {
  // An unknown field gives every block a diagnostic, whose `args` object is replaced when it is rechecked.
  const study = createMemoryFixture(
    STUDY.replace(/^(?:(?:SOURCE|ITEM) @|ONTOLOGY (?!FIELDS)).*\n/gm, "$&    probe: x\n"),
  );
  const collectResults = () => {
    const { project, diagnostics } = study.snapshot;
    const nodes = [...project.dataFiles.values()].flatMap(({ tree }) => tree.nodes);
    const probes = [...diagnostics.values()].flat().filter((span) => span.file.slice(span) === "probe");
    assert.equal(probes.length, nodes.filter(({ kind }) => kind !== "filler").length);
    return [new Set(nodes), new Set(probes.map(({ args }) => args))];
  };
  const path = study.path(name);
  const before = collectResults();
  study.workspace.vfs.open(path, study.workspace.vfs.read(path).text.replace(from, to));
  const [parsedCount, checkedCount] = collectResults().map((results, index) =>
    results.difference(before[index]).size
  );
  return { parsedCount, checkedCount };
}

Deno.test("editing an item reparses and rechecks only that item", () => {
  assert.deepEqual(countRecomputedNodes("a.syn", "We lend", "We often lend"), {
    parsedCount: 1,
    checkedCount: 1,
  });
});

Deno.test("editing a concept's description reparses and rechecks only that concept", () => {
  assert.deepEqual(countRecomputedNodes("c.syno", "Relying", "Counting"), {
    parsedCount: 1,
    checkedCount: 1,
  });
});

Deno.test("renaming a concept rechecks only the items that use it", () => {
  assert.deepEqual(countRecomputedNodes("c.syno", "ONTOLOGY Trust", "ONTOLOGY Faith"), {
    parsedCount: 1,
    checkedCount: 3,
  });
});

Deno.test("deleting an END or inserting a line does not reparse or recheck later blocks", () => {
  assert.deepEqual(countRecomputedNodes("a.syn", "END SOURCE\n", ""), { parsedCount: 1, checkedCount: 1 });
  assert.deepEqual(countRecomputedNodes("a.syn", "# First", "\n\n# First"), {
    parsedCount: 1,
    checkedCount: 1,
  });
});

Deno.test("createSnapshotTask() returns the current snapshot after a concurrent edit", () => {
  const study = createMemoryFixture(STUDY);
  const task = study.workspace.createSnapshotTask(study.path("study.synp"));
  task.next();
  study.workspace.vfs.open(study.path("a.syn"), "stray");
  let step;
  do step = task.next(); while (!step.done);
  assert.equal(step.value, study.snapshot);
  assert.deepEqual(study.summary, ["a.syn:1 X001 stray"]);
});

const formatManifest = (includes) => `PROJECT p\nTEMPLATE "study.synt"\n${includes}\nEND PROJECT\n`;
const formatSource = (key) => `SOURCE @${key}\nEND SOURCE\nITEM @${key}\n    quote: x\nEND ITEM\n`;

function createDiskStudy(text) {
  const directory = createDiskFixture(readFixture(text).files);
  const workspace = new Workspace();
  const getSnapshot = () => workspace.getSnapshot(directory.path("p/study.synp"));
  return {
    ...directory,
    workspace,
    getSnapshot,
    getSourceKeys: () => [...getSnapshot().project.sources.keys()].join(),
    getDiagnosticCodes: () =>
      [...getSnapshot().diagnostics.values()].flat().map((it) => getDiagnosticCode(it).slice(8)).join(),
  };
}

const buildProjectFixture = (lines) =>
  `-- p/study.synp --\n${
    formatManifest(lines)
  }-- p/study.synt --\nITEM FIELDS OPTIONAL quote END ITEM FIELDS\nFIELD quote TYPE TEXT END FIELD\n`;

Deno.test("refresh() detects same-size edits, new matches, renames and deletions, and ignores identical content", () => {
  using study = createDiskStudy(
    `${buildProjectFixture('INCLUDE ANNOTATIONS "notes/**/*.syn"')}-- p/notes/a.syn --\n${formatSource("a")}`,
  );
  const first = study.getSnapshot();
  study.write("p/notes/a.syn", formatSource("a"));
  assert.equal(study.workspace.vfs.refresh(), false);
  assert.equal(study.getSnapshot(), first);

  for (
    const [applyChange, keys] of [
      [() => study.write("p/notes/a.syn", formatSource("b")), "b"],
      [() => study.write("p/notes/deep/c.syn", formatSource("c")), "b,c"],
      [() => Deno.renameSync(study.path("p/notes/a.syn"), study.path("p/notes/z.syn")), "c,b"],
      [() => Deno.removeSync(study.path("p/notes/deep"), { recursive: true }), "b"],
    ]
  ) {
    applyChange();
    assert.equal(study.workspace.vfs.refresh(), true);
    assert.equal(study.getSourceKeys(), keys);
  }
});

Deno.test("a buffer overrides the file on disk until it is closed, even if it was never saved", () => {
  using study = createDiskStudy(
    `${buildProjectFixture('INCLUDE ANNOTATIONS "*.syn"')}-- p/a.syn --\n${formatSource("disk")}`,
  );
  const { vfs } = study.workspace;
  assert.equal(study.getSourceKeys(), "disk");
  vfs.open(study.path("p/a.syn"), formatSource("buffer"));
  vfs.open(study.path("p/new.syn"), formatSource("new"));
  study.write("p/a.syn", formatSource("later"));
  vfs.refresh();
  assert.equal(study.getSourceKeys(), "buffer,new");
  for (const name of ["p/a.syn", "p/new.syn"]) vfs.close(study.path(name));
  assert.equal(study.getSourceKeys(), "later");
});

Deno.test(
  "a symbolic link out of the project is rejected, and a link cycle terminates",
  WITH_SYMBOLIC_LINKS,
  () => {
    using study = createDiskStudy(
      `${buildProjectFixture('INCLUDE ANNOTATIONS "notes"')}-- p/notes/a.syn --\n${
        formatSource("a")
      }-- secret.syn --\n${formatSource("s")}`,
    );
    Deno.symlinkSync("../../secret.syn", study.path("p/notes/link.syn"));
    Deno.symlinkSync(".", study.path("p/notes/loop"));
    Deno.symlinkSync("a.syn", study.path("p/notes/alias.syn"));
    assert.deepEqual([study.getSourceKeys(), study.getDiagnosticCodes()], ["a", "E075"]);
  },
);

Deno.test("globs support only *, ? and brackets, and ignore case and Unicode normalization", () => {
  const names = ["a1", "b2", "(x)+1", "{a,b}", "Été".normalize("NFD"), "!n", "^c"];
  for (
    const [glob, keys] of [
      ["[!a]?", "5,6,1"],
      ["[a-b]*", "0,1"],
      ["(x)+*", "2"],
      ["{a,b}*", "3"],
      ["ét?", "4"],
      ["!*", "5"],
      ["a**", "0"],
    ]
  ) {
    const study = createMemoryFixture(
      buildProjectFixture(`INCLUDE ANNOTATIONS "n/${glob}.syn"`) +
        names.map((name, index) => `-- p/n/${name}.syn --\n${formatSource(index)}`).join(""),
    );
    assert.equal([...study.project.sources.keys()].join(), keys, glob);
  }
});

Deno.test("directories deeper than MAX_INCLUDE_DEPTH are rejected", () => {
  const study = createMemoryFixture(
    `${buildProjectFixture('INCLUDE ANNOTATIONS "d"')}-- p/${"d/".repeat(70)}a.syn --\n`,
  );
  assert.deepEqual(study.summary, ["p/study.synp:3 X015 d"]);
});

Deno.test("BOM, line endings, whitespace, normalization and keyword case do not change the project", () => {
  const originalFiles = readFixture(STUDY.replaceAll("Sharing", "Coesão")).files;
  const summarizeProject = (transformText) => {
    using directory = createDiskFixture(
      [...originalFiles].map(([name, text]) => [name, transformText(text)]),
    );
    const { project, diagnostics } = new Workspace().getSnapshot(directory.path("study.synp"));
    const values = project.items.map((item) =>
      item.values.map(({ name, content }) => `${name}=${content.text.normalize()}`)
    );
    return {
      values,
      diagnosticFileCount: diagnostics.size,
      useCounts: project.useCounts,
      ...computeStatistics([project]),
    };
  };
  const expected = summarizeProject((text) => text);
  assert.equal(expected.diagnosticFileCount, 0);
  for (
    const transformText of [
      (text) => `\ufeff${text}`,
      (text) => text.replaceAll("\n", "\r\n"),
      (text) => text.replaceAll("\n", "\r"),
      (text) => text.replaceAll("    ", "\t"),
      (text) => text.replaceAll("\n", " \t\n"),
      (text) => text.trimEnd(),
      (text) => text.normalize("NFD"),
      (text) =>
        text.replace(/\b(END|ITEM|SOURCE|FIELDS?|TYPE|INCLUDE|ONTOLOGY)\b/g, (word) => word.toLowerCase()),
    ]
  ) assert.deepEqual(summarizeProject(transformText), expected, String(transformText));
});

Deno.test("a project above MAX_PROJECT_SIZE is rejected once, at the file that exceeds the limit", () => {
  const study = createMemoryFixture(buildProjectFixture('INCLUDE BIBLIOGRAPHY "refs"'));
  const freeText = "x".repeat(MAX_FILE_BYTES);
  const count = MAX_PROJECT_SIZE / MAX_FILE_BYTES;
  for (let index = 0; index <= count; index++) {
    study.workspace.vfs.open(study.path(`p/refs/${index}.bib`), freeText);
  }
  assert.deepEqual(study.summary, [`p/refs/${count - 1}.bib:1 E076 `]);
});

/** Returns the read errors of a project whose annotation files contain `texts`. */
function getReadErrors(...texts) {
  const study = createMemoryFixture(buildProjectFixture('INCLUDE ANNOTATIONS "notes"'));
  texts.forEach((text, index) => study.workspace.vfs.open(study.path(`p/notes/${index}.syn`), text));
  return study.snapshot.project.readErrors.map(({ file, cause }) =>
    `${file.path.split("/").at(-1)} ${cause}`
  );
}

Deno.test("a project above MAX_PROJECT_PARTS is rejected, and free text of the same size is accepted", () => {
  const repeatPart = (part) => `# ${part.repeat(0.6 * MAX_PROJECT_PARTS)}`;
  assert.deepEqual(getReadErrors(repeatPart("a,"), repeatPart("a->"), repeatPart("a,")), [
    "1.syn too-many-parts",
  ]);
  assert.deepEqual(getReadErrors(repeatPart("a,"), repeatPart("a "), repeatPart("a ")), []);
  assert.deepEqual(getReadErrors("#\r".repeat(MAX_PROJECT_PARTS + 1)), ["0.syn too-many-parts"]);
});

Deno.test("a project above MAX_PROJECT_BLOCKS is rejected, and parsing stops at the limit", () => {
  assert.deepEqual(getReadErrors("ITEM@a\nEND\n".repeat(1.2 * MAX_PROJECT_BLOCKS), "ITEM@a"), [
    "0.syn too-many-blocks",
  ]);
  assert.equal(parseBlocks(new TextFile("", "ITEM@a\nEND\n".repeat(12)), undefined, 10).nodes.length, 11);
});

Deno.test("checking stops with an error past MAX_PROJECT_DIAGNOSTICS, and resumes after a correction", () => {
  const study = createMemoryFixture(buildProjectFixture('INCLUDE ANNOTATIONS "notes"'));
  const path = study.path("p/notes/a.syn");
  const listCodes = (lineCount) => {
    study.workspace.vfs.open(path, `SOURCE @a\n${"!\n".repeat(lineCount)}END SOURCE\n`);
    return study.snapshot.diagnostics.get(path).map(({ rule }) => rule.code);
  };
  const codes = listCodes(MAX_PROJECT_DIAGNOSTICS + 1);
  assert.deepEqual([codes[0], codes.length], ["E076", 1001]);
  assert.deepEqual(listCodes(2), ["E003", "X001", "X001"]);
});
