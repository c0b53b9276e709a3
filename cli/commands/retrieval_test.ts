import assert from "node:assert/strict";
import { csvParse } from "d3-dsv";
import { join } from "../../compiler/base/paths.ts";
import { runSynesisSync } from "../../testdata/support/cli.ts";
import { createDiskFixture, readFixture } from "../../testdata/support/fixture.ts";

const REPOSITORY_ROOT = join(import.meta.dirname!, "..", "..");

Deno.test("the commands in docs/analysis.md and docs/evidence.md print the documented output", () => {
  const page = ["analysis", "evidence"].map((name) =>
    Deno.readTextFileSync(join(REPOSITORY_ROOT, `docs/${name}.md`))
  ).join("");
  const examples = [...page.matchAll(/^```console\n\$ synesis (.+)\n([^]*?)^```$/gm)];
  assert.ok(examples.length >= 8);
  for (const [, line, expectedOutput] of examples) {
    const args = line.match(/'[^']*'|\S+/g).map((argument) => argument.replace(/^'|'$/g, ""));
    const { stdout, stderr } = runSynesisSync(args, { cwd: join(REPOSITORY_ROOT, "testdata/example") });
    assert.equal((stderr + stdout).replaceAll("\r\n", "\n"), expectedOutput, line);
  }
});

Deno.test("query and table warn about project errors, and escape user text in each format", () => {
  using directory = createDiskFixture(
    readFixture(`
-- a.syn --
SOURCE @ana
    place: =A1|<b>
END SOURCE
ITEM @ana
    quote: =SUM(1) <img> \x1b[2J
    code: Trust, 信頼
    mood: 9
END ITEM
`).files,
  );
  const runCommand = (...args) =>
    runSynesisSync([...args, "--project", "study.synp"], { cwd: directory.root });

  const json = runCommand("query", "Trust", "--format", "json");
  assert.equal(json.code, 0);
  assert.match(json.stderr, /^warning: The project has \d+ errors?, so the answer may be incomplete/);
  assert.deepEqual(JSON.parse(json.stdout), {
    items: [{
      source: "ana",
      file: "a.syn",
      line: 4,
      text: "=SUM(1) <img> \x1b[2J",
      codes: ["Trust", "信頼"],
      chains: [],
    }],
    count: { items: 1, sources: 1 },
  });

  assert.match(
    runCommand("query", "Trust", "--lang", "pt").stdout,
    /<img> \ufffd\[2J\n[^]*1 trecho de 1 fonte\n$/,
  );
  assert.match(
    runCommand("query", "Trust", "--format", "markdown").stdout,
    /^> \\=SUM\(1\) \\<img\\> \ufffd/m,
  );
  assert.match(csvParse(runCommand("query", "Trust", "--format", "csv").stdout)[0].text, /^'=SUM/);

  const runTable = (format) => runCommand("table", "codes", "--by", "place", "--format", format).stdout;
  assert.equal(runTable("csv"), "code,group,items,sources\r\nTrust,'=A1|<b>,1,1\r\n信頼,'=A1|<b>,1,1\r\n");
  assert.match(runTable("markdown"), /^\| Code \| \\=A1\\\|\\<b\\> \| Total \|$/m);
  assert.match(runTable("text"), /^Trust {4}1 \(1\) {2}1 \(1\)\n信頼 {5}1 \(1\)/m);
  assert.deepEqual(JSON.parse(runTable("json")).rows[0], {
    code: "Trust",
    items: 1,
    sources: 1,
    groups: [{ value: "=A1|<b>", items: 1, sources: 1 }],
  });

  for (const args of [["query", "Trst"], ["table", "code"], ["table", "codes", "--by", "plase"]]) {
    const { code, stdout, stderr } = runCommand(...args);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, /did you mean `(Trust|codes|place)`/);
  }
});

Deno.test("query and table exit 2 without output if data is unread, duplicated or ambiguous", () => {
  const annotations = "SOURCE @ana\nEND SOURCE\nITEM @ana\n    code: Trust\nEND ITEM\n";
  const createManifest = (line) =>
    `PROJECT p\n    TEMPLATE "study.synt"\n    INCLUDE ANNOTATIONS "*.syn"\n    ${line}\nEND PROJECT\n`;
  const { files } = readFixture(`-- a.syn --\n${annotations}-- study.synp --\n${createManifest("")}`);
  const template = files.get("study.synt");
  const cases = [
    ["E073", { "study.synp": createManifest('INCLUDE ANNOTATIONS "missing.syn"') }],
    ["E074", { "study.synp": createManifest('INCLUDE ONTOLOGY "missing.syno"') }],
    ["E063", { "study.synp": createManifest('INCLUDE BIBLIOGRAPHY "missing.bib"') }],
    ["E075", {
      "study.synp": createManifest(
        `INCLUDE ANNOTATIONS "${join(REPOSITORY_ROOT, "testdata/example/interviews/rooftop.syn")}"`,
      ),
    }],
    ["X015", { "study.synp": createManifest(`INCLUDE ANNOTATIONS "${"*a".repeat(40)}.syn"`) }],
    ["X001", { "study.synp": createManifest("INCLUDE") }],
    ["X00", { "study.synt": `${template}FIELD unclosed TYPE TEXT\n` }],
    ["E076", { "b.syn": new Uint8Array([0x23, 0xe9, 0x0a]) }],
    ["E062", { "unincluded.syno": "ONTOLOGY Trust\n    description: x\nEND ONTOLOGY\n" }],
    ["X001", { "b.syn": "ITEM ana\n    code: Trust\nEND ITEM\n" }],
    ["X001", { "b.syn": "ITEN @ana\n    code: Trust\n" }],
    ["X040", { "b.syn": "<<<<<<< ours\n# a\n=======\n# b\n>>>>>>> theirs\n" }],
    ["E072", {
      "study.synp": createManifest('INCLUDE BIBLIOGRAPHY "a.bib"'),
      "a.bib": "@misc{ana, year = {20",
    }],
    ["X032", {
      "study.synp": createManifest('INCLUDE BIBLIOGRAPHY "a.bib"'),
      "a.bib": "TY  - JOUR\nTI  - A\nER  - \n",
    }],
    ["E070", { "b.syn": "SOURCE @ana\n    place: Town\nEND SOURCE\n" }],
    ["E017", {
      "study.synt": template.replace("END ITEM FIELDS", "OPTIONAL BUNDLE path, season\nEND ITEM FIELDS"),
      "b.syn": "ITEM @ana\n    path: A -> B\n    path: C -> D\n    season: Spring\nEND ITEM\n",
    }],
  ];
  for (const [index, [diagnosticCode, overrides]] of cases.entries()) {
    using directory = createDiskFixture([...files, ...Object.entries(overrides)]);
    const args = index % 2 === 0 ? ["table", "codes"] : ["query", "Trust"];
    const { code, stdout, stderr } = runSynesisSync(args, { cwd: directory.root });
    assert.deepEqual([code, stdout], [2, ""], diagnosticCode);
    assert.match(stderr, new RegExp(`would be wrong[^]*:\\d+: SYNESIS_${diagnosticCode}`));
    if (diagnosticCode !== "E070") continue;
    const forced = runSynesisSync([...args, "--force"], { cwd: directory.root });
    assert.deepEqual([forced.code, /incomplete or wrong/.test(forced.stderr)], [0, true]);
  }
});

Deno.test("table prints LABEL PREFERRED beside each code, and appends it in CSV and JSON", () => {
  using directory = createDiskFixture(
    readFixture(`
-- t.synt --
ITEM FIELDS
    OPTIONAL chain
END ITEM FIELDS
ONTOLOGY FIELDS
    OPTIONAL term
END ONTOLOGY FIELDS
FIELD chain TYPE CHAIN SCOPE ITEM ARITY >= 2 END FIELD
FIELD term TYPE TEXT SCOPE ONTOLOGY ROLE LABEL PREFERRED END FIELD
-- c.syno --
ONTOLOGY Health
    term: Carer's health
END ONTOLOGY
-- a.syn --
SOURCE @ana
END SOURCE
ITEM @ana
    chain: Burden -> Health
END ITEM
`).files,
  );
  const runTable = (...args) => runSynesisSync(["table", ...args], { cwd: directory.root }).stdout;
  assert.match(runTable("codes"), /^Code +Label +Excerpts.*\nBurden +1.*\nHealth +Carer's health +1/);
  assert.match(
    runTable("cooccurrence", "--by", "source"),
    /^Code +With +Label +ana.*\nBurden +Health +Carer's/,
  );
  assert.equal(
    runTable("relations", "--format", "csv"),
    "from,relation,to,items,sources,from_label,to_label\r\nBurden,IMPLICIT,Health,1,1,,Carer's health\r\n",
  );
  assert.equal(
    JSON.stringify(JSON.parse(runTable("codes", "--format", "json")).rows),
    `[{"code":"Burden","items":1,"sources":1,"label":null},{"code":"Health","items":1,"sources":1,"label":"Carer's health"}]`,
  );
});
