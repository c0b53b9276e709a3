import assert from "node:assert/strict";
import { csvFormatRows, dsvFormat } from "d3-dsv";
import { writeXlsx } from "hucre/xlsx";
import { Random } from "../../bench/generate/random.ts";
import { readTree } from "../../testdata/support/faulty_file_system.ts";
import { join, resolve } from "../base/paths.ts";
import { addFiles, MemoryFileSystem, openProject, SynesisError } from "../mod.ts";

const REPOSITORY = join(import.meta.dirname, "../..");
const [ROOT, INPUT] = [resolve("/memory/study"), resolve("/memory/input")];
const RUN_COUNT = Number(Deno.env.get("FUZZ_RUNS") ?? 150);

const readSamples = (...names) =>
  Object.fromEntries(
    names.map((name) => [name, Deno.readFileSync(join(REPOSITORY, "testdata/import-samples", name))]),
  );

/** Returns a study in memory. Its `add` asserts that the result has no error, and that a second call changes nothing. */
function createStudy(files = {}) {
  const entries = Object.entries(files).map(([name, text]) => [join(ROOT, name), text]);
  const fileSystem = new MemoryFileSystem([...entries, [join(INPUT, "empty"), ""]]);
  let callCount = 0;
  const writeInputs = (inputs) => {
    const directory = `${INPUT}${callCount++}`;
    fileSystem.createDirectory(directory);
    return Object.entries(inputs).map(([name, content]) => {
      const file = fileSystem.createFile(join(directory, name));
      file.writeSync(typeof content === "string" ? new TextEncoder().encode(content) : content);
      file.close();
      return join(directory, name);
    });
  };
  return {
    fileSystem,
    readText: (name) => new TextDecoder().decode(fileSystem.readBytes(join(ROOT, name))),
    async add(inputs, options = {}) {
      const paths = writeInputs(inputs);
      const result = await addFiles(paths, { fileSystem, project: ROOT, ...options });
      if (options.dryRun) return result;
      const project = await openProject(ROOT, { fileSystem });
      assert.deepEqual(project.diagnostics.filter(({ severity }) => severity === "error"), []);
      const repeated = await project.add(paths, options);
      assert.deepEqual(repeated.edits, []);
      const getFields = (record) =>
        Object.fromEntries(Object.entries(record.fields).map(([name, values]) => [name, values.join("|")]));
      return {
        ...result,
        project,
        repeated,
        sources: Object.fromEntries(project.sources.map((source) => [source.key, getFields(source)])),
        answers: project.items.map(({ source, fields, text }) => [source, fields.question?.[0], text]),
        concepts: Object.fromEntries(project.concepts.map((concept) => [concept.name, getFields(concept)])),
      };
    },
  };
}

const addToNewStudy = (inputs, options) => createStudy().add(inputs, options);
const readProjectFiles = (path) =>
  Object.fromEntries(Object.entries(readTree(join(REPOSITORY, path))).filter(([, text]) => text !== null));

for (const name of ["qualtrics.csv", "qualtrics-utf16.tsv"]) {
  Deno.test(`${name} gives its respondents and answers, without personal columns`, async () => {
    const { sources, answers, warnings } = await addToNewStudy(readSamples(name), {
      as: "responses",
      text: ["Q2"],
    });
    assert.deepEqual(sources, {
      R_a1: { start_date: "2026-01-02 10:00:00", finished: "1", q1: "2" },
      R_b2: { start_date: "2026-01-02 11:00:00", finished: "0" },
    });
    assert.deepEqual(answers, [["R_a1", "Warum? Bitte erklären.", 'Zu spät.\n\nUnd "voll".']]);
    assert.match(warnings.join(), /identify people: `IPAddress`, `RecipientEmail`, `LocationLatitude`/);
  });
}

Deno.test("google-forms.csv keeps both columns with the same header, and `007` as text", async () => {
  const { sources, answers } = await addToNewStudy(readSamples("google-forms.csv"), {
    as: "responses",
    text: ["Why?"],
  });
  assert.deepEqual(Object.values(sources).map((fields) => [fields.how_do_you_travel, fields.rate_bus]), [[
    "Bus;Bike (own, or hired)",
    "2",
  ], ["Bus", "3"]]);
  assert.deepEqual(answers.map((answer) => answer.slice(1)), [
    ["Why?", "Late.\nAlways."],
    ["Why? (2)", "007"],
    ["Why? (2)", "NA"],
  ]);
});

Deno.test("surveymonkey-cp1252.csv needs its encoding, and joins its two header rows", async () => {
  const [inputs, options] = [readSamples("surveymonkey-cp1252.csv"), { as: "responses", text: ["Why?"] }];
  await assert.rejects(addToNewStudy(inputs, options), /not valid UTF-8.*encoding windows-1252/);
  const { sources, answers } = await addToNewStudy(inputs, { ...options, encoding: "windows-1252" });
  assert.deepEqual(sources["114000000001"], {
    collector_id: "400000001",
    start_date: "01/02/2026 10:00:00 AM",
    which_do_you_use_bus: "Bus",
    which_do_you_use_other_please_specify: "Ferry",
  });
  assert.deepEqual(answers, [["114000000001", "Why?", "It’s near the café."]]);
});

Deno.test("survey.xlsx gives long ids, dates and merged headers as text", async () => {
  const { sources, answers } = await addToNewStudy(readSamples("survey.xlsx"), {
    as: "responses",
    text: ["5"],
  });
  assert.deepEqual(sources, {
    114000000001: { start_date: "2026-01-02 10:00:00", which_do_you_use_bike: "Bike" },
  });
  assert.deepEqual(answers, [["114000000001", "Why?", "Late.\nAlways."]]);
});

Deno.test("excel-semicolon.csv keeps its decimal comma", async () => {
  const { sources } = await addToNewStudy(readSamples("excel-semicolon.csv"), { as: "sources" });
  assert.deepEqual(sources, { 1: { nota: "3,5", porquê: "Atrasa; e muito, sempre" } });
});

Deno.test("each transcript sample becomes a source with a transcript, and each bibliography sample adds entries", async () => {
  for (const { name } of Deno.readDirSync(join(REPOSITORY, "testdata/import-samples"))) {
    if (/\.(csv|tsv|xlsx)$/.test(name)) continue;
    const study = createStudy();
    const { sources, counts } = await study.add(readSamples(name));
    const key = name.replace(/\.\w+$/, "");
    if (/\.(ris|nbib|json)$/.test(name)) {
      assert.equal(study.readText("references.bib").match(/^@/gm).length, counts.references, name);
    } else {
      assert.deepEqual(sources, { [key]: {} });
      assert.match(study.readText(`transcripts/${key}.txt`), /\p{L}/u);
    }
  }
});

Deno.test("sources merge with existing ones, and a value that differs is kept and reported", async () => {
  const study = createStudy();
  await study.add({ "P01.txt": "Hello.\n", "Entrevista São João.txt": "Olá.\n" });
  await study.add({ "a.csv": "ID,Age\np01,34\n" }, { as: "sources" });
  const { sources, warnings, counts } = await study.add({
    "b.csv": "ID,AGE,Visit\nP01,35,2026-01-02\nP02,007,\n,9,\n",
  }, { as: "sources" });
  assert.deepEqual(sources, {
    Entrevista_Sao_Joao: { source_name: "Entrevista São João" },
    P01: { age: "34", visit: "2026-01-02" },
    P02: { age: "007" },
  });
  assert.deepEqual([counts.sources, counts.values, counts.fields], [1, 1, 1]);
  assert.match(study.readText("template.synt"), /FIELD age TYPE TEXT[^]*FIELD visit TYPE DATE/);
  assert.match(warnings.join("\n"), /@P01 age: `34` ≠ `35`[^]*no key: 1\n {2}b.csv:4/);
});

Deno.test("a transcript is never replaced, and names without Latin letters keep distinct keys", async () => {
  const study = createStudy();
  const { counts } = await study.add({ "a.txt": "One.\n", "访谈.txt": "二\n", "面接.txt": "三\n" });
  assert.equal(counts.sources, 3);
  const { warnings } = await study.add({ "a.md": "Two.\n" });
  assert.equal(study.readText("transcripts/a.txt"), "One.\n");
  assert.match(warnings[0], /different transcript: 1\n {2}a.md/);
  await assert.rejects(study.add({ "b.txt": "x", "b.md": "y" }), /would both be the source `@b`/);
});

Deno.test("a codebook gives definitions, parents, and labels for invalid names", async () => {
  const text =
    "Code,Definition,Parent,Example\nTime pressure,Too little time,Barriers,No time\nCost/benefit,One,Time pressure,\nCost & benefit,Two,,\nBarriers,What hinders,,\n";
  const { concepts } = await addToNewStudy({ "codes.csv": text }, { as: "codebook" });
  assert.deepEqual(concepts, {
    Barriers: { description: "What hinders" },
    Time_pressure: {
      label: "Time pressure",
      description: "Too little time",
      parent: "Time_pressure -> Barriers",
      example: "No time",
    },
    Cost_benefit: { label: "Cost/benefit", description: "One", parent: "Cost_benefit -> Time_pressure" },
    Cost_benefit_2: { label: "Cost & benefit", description: "Two" },
  });
});

Deno.test("parents go to a HIERARCHY field, and a cycle there writes nothing", async () => {
  const study = createStudy({
    "s.synp": 'PROJECT s\nTEMPLATE "t.synt"\nEND PROJECT\n',
    "t.synt": "ONTOLOGY FIELDS\nOPTIONAL kind_of\nEND ONTOLOGY FIELDS\n" +
      "FIELD kind_of TYPE CODE\nSCOPE ONTOLOGY\nROLE HIERARCHY KIND\nEND FIELD\n",
  });
  const { concepts } = await study.add({ "c.csv": "Theme,Code\nB,A\n" }, { as: "codebook" });
  assert.deepEqual(concepts, { B: {}, A: { kind_of: "B" } });
  const previousText = study.readText("ontology/codes.syno");
  await assert.rejects(study.add({ "c.csv": "Code,Parent\nB,A\n" }, { as: "codebook" }), /Nothing was added/);
  assert.equal(study.readText("ontology/codes.syno"), previousText);
});

Deno.test("required text gets a placeholder that a later table fills, and other required fields become optional", async () => {
  const study = createStudy({
    "s.synp": 'PROJECT s\r\n  TEMPLATE "t.synt"\r\n  INCLUDE BIBLIOGRAPHY "r.bib"\r\nEND PROJECT\r\n',
    "r.bib": "",
    "t.synt":
      "SOURCE FIELDS\n  REQUIRED job, age\nEND SOURCE FIELDS\nFIELD job TYPE TEXT SCOPE SOURCE END FIELD\n" +
      "FIELD age TYPE SCALE SCOPE SOURCE FORMAT [18..99] END FIELD\n",
  });
  const first = await study.add({ "p1.txt": "Hello.\n" });
  assert.deepEqual(first.sources, { p1: { job: "<TODO>" } });
  assert.match(study.readText("t.synt"), /REQUIRED job\n {2}OPTIONAL age\n/);
  assert.match(first.warnings.join("\n"), /`<TODO>`: `job`\n.*REQUIRED to OPTIONAL.*`age`/);
  assert.match(study.readText("r.bib"), /^@misc\{p1,/);
  assert.match(study.readText("s.synp"), /\r\n {2}INCLUDE ANNOTATIONS "annotations\/\*.syn"\r\nEND/);
  const { sources, warnings } = await study.add({ "p.csv": "id,Job,Age\np1,Baker,7\n" }, { as: "sources" });
  assert.deepEqual(sources, { p1: { job: "Baker" } });
  assert.match(warnings[0], /does not allow them: 1\n {2}@p1 age: `7`/);
});

Deno.test("the example study accepts every kind of file, in the directories that it includes", async () => {
  const study = createStudy(readProjectFiles("testdata/example"));
  const { paths } = await study.add(readSamples("zoom.vtt", "endnote.ris", "qualtrics.csv"), {
    as: "responses",
    text: ["Q2"],
  });
  assert.ok(paths.includes(join(ROOT, "interviews/zoom.syn")));
  assert.ok(!paths.some((path) => path.endsWith(".synp")));
  const { sources } = await study.add({ "p.csv": "id,garden\nzoom,rooftop\n" }, { as: "sources" });
  assert.equal(sources.zoom.garden, "Rooftop");
});

Deno.test("the first bibliography gets an entry for each existing source", async () => {
  const study = createStudy();
  await study.add({ "p1.txt": "Hello.\n" });
  await study.add(readSamples("cochrane.ris"));
  assert.match(study.readText("references.bib"), /@misc\{p1,/);
});

Deno.test("personal columns are recognized by header or by value, and `includeFields` adds one", async () => {
  const text = "id,First name,What is your e-mail address?,Contact,Where,How do you use e-mail at work?\n" +
    'a,Xy,none,xy@example.org,"51.5074, -0.1278",Daily\n';
  const { sources } = await addToNewStudy({ "p.csv": text }, {
    as: "sources",
    includeFields: ["first_name"],
  });
  assert.deepEqual(sources.a, { first_name: "Xy", how_do_you_use_e_mail_at_work: "Daily" });
});

Deno.test("rows without an id keep their keys in a longer, reordered export with another name", async () => {
  const [study, options] = [createStudy(), { as: "responses", text: ["Why, then?"] }];
  await study.add({ "f.csv": 'Mode,"Why, then?"\nBus,Cheap\nBus,Cheap\n' }, options);
  const { counts, answers } = await study.add({
    "f (1).csv": 'Mode,"Why, then?"\nCar,Fast\nBus,Cheap\nBus,Cheap\n',
  }, options);
  assert.deepEqual([counts.sources, answers.length], [1, 3]);
});

Deno.test("title and footer rows, empty rows, separators and several header rows give the same sources", async () => {
  for (
    const text of [
      "Participants\n\nid,age,town\n\na,3,X\n,,\n",
      "sep=;\r\nid;age;town\r\na;3;X",
      "Study, wave 1\t\t\nExported:\t2026-01-02\t\nid\tage\ttown\na\t3\tX\n",
      ",About them,\nid,age,town\na,3,X\n",
      "id,age,town\n-,-,\na,3,X\nTotal,3,\nSource: the field notes,,\n",
      "```csv\nid,age,town\na,3,X\n```\n",
      "V1,age,town,\nResponseID,How old?,Where?,\na,3,X,\n",
    ]
  ) {
    const { sources } = await addToNewStudy({ "p.csv": text }, { as: "sources" });
    assert.deepEqual(sources, { a: { age: "3", town: "X" } }, text);
  }
});

Deno.test("an ambiguous or malformed table is rejected with its cause", async () => {
  for (
    const [text, options, expected] of [
      ["a,b\n1,2\n", {}, /`as sources`[^]*\n {2}1\. a\n {2}2\. b$/],
      ["Name,b\nx,2\n", { as: "sources" }, /`key COLUMN`[^]*1\. Name/],
      ["id,b\n1,2\n", { as: "responses" }, /needs `text COLUMN/],
      ["id,b\n1,2\n", { as: "responses", text: ["b,c"] }, /no column `c`/],
      ["id,b\nx,2\nX,3\n", { as: "sources" }, /`X` in rows 2 and 3/],
      ['id,b\n1,"2\n3,4\n', { as: "sources" }, /Row 2 .* never closed/],
      ["id,b\n1,2\n2,3\n3,4,5\n", { as: "sources" }, /Row 4 .* has 3 cells/],
      ["id,b\n", { as: "sources" }, /no rows/],
    ]
  ) await assert.rejects(addToNewStudy({ "t.csv": text }, options), expected);
});

Deno.test("a workbook with several tables needs `sheet`, and a number keeps its leading zeros", async () => {
  const columns = [{ numFmt: "000" }];
  const inputs = {
    "w.xlsx": await writeXlsx({
      sheets: [{ name: "A", rows: [["id", "x"], ["a", 1]] }, {
        name: "B",
        columns,
        rows: [["id", "x"], [7, 0.1 + 0.2]],
      }],
    }),
  };
  await assert.rejects(addToNewStudy(inputs, { as: "sources" }), /sheets `A`, `B`/);
  assert.deepEqual((await addToNewStudy(inputs, { as: "sources", sheet: "b" })).sources, {
    "007": { x: "0.3" },
  });
});

Deno.test("a question selects all of its columns, and the key `1.0` is `1`", async () => {
  const text = "id,Why? [Bus],Why? [Bike]\n1.0,Late,Wet\n";
  const { answers } = await addToNewStudy({ "t.csv": text }, { as: "responses", text: ["why"] });
  assert.deepEqual(answers, [["1", "Why? [Bus]", "Late"], ["1", "Why? [Bike]", "Wet"]]);
});

Deno.test("a codebook keeps a `Name` column, and avoids a concept name that the Python toolchain misreads", async () => {
  const { concepts } = await addToNewStudy({ "c.csv": "Code,Name\nFields,Farmland\n" }, { as: "codebook" });
  assert.deepEqual(concepts, { _Fields: { label: "Fields", name: "Farmland" } });
});

Deno.test("a number saved in another notation keeps the key of its row", async () => {
  const [study, options] = [createStudy(), { as: "responses", text: ["Why"] }];
  await study.add({ "f.csv": "Rate,Why\n2,Cheap\n" }, options);
  const { counts, warnings } = await study.add({ "f.csv": "Rate,Why\n2.0,Cheap\n" }, options);
  assert.equal(counts.sources, 0);
  assert.match(warnings[0], /No id column/);
});

Deno.test("a project with a syntax error is not extended", async () => {
  const study = createStudy({
    ...readProjectFiles("testdata/example"),
    "interviews/z.syn": "SOURCE @z END SOURCE\n",
  });
  await assert.rejects(study.add({ "z.txt": "Hello.\n" }), { code: "invalid-project" });
});

Deno.test("a dry run returns the edits, and writes nothing", async () => {
  const study = createStudy();
  const { edits } = await study.add({ "a.txt": "Hello.\n" }, { dryRun: true });
  assert.equal(edits.length, 4);
  assert.equal(study.fileSystem.getInfo(ROOT), undefined);
});

const FRAGMENTS = [
  "END ITEM",
  "END SOURCE",
  "END FIELD",
  "ITEM @x",
  "#",
  " # ",
  "->",
  "\n",
  "\r\n",
  "\n\n",
  ",",
  ";",
  "\t",
  '"',
  "007",
  "1.50",
  "NA",
  "code: x",
  "<<<<<<< a",
  "=======",
  "é",
  "漢",
  "😀",
  " ",
  "<TODO>",
  "a",
  "{",
  "\\",
  "2026-01-02",
];
const generateText = (random) =>
  Array.from({ length: random.nextInteger(0, 4) }, () => random.pick(FRAGMENTS)).join("");

Deno.test("for any table, the JSON export holds the text of each cell", async () => {
  const normalizeCell = (text) => text.trim().split(/\r?\n/).map((line) => line.trim()).join("\n");
  for (let seed = 1; seed <= RUN_COUNT; seed++) {
    const random = new Random(seed);
    const header = [
      "id",
      ...Array.from({ length: random.nextInteger(2, 5) }, () => `q${generateText(random)}`),
    ];
    const rows = Array.from(
      { length: random.nextInteger(1, 5) },
      (_, index) => [`r${index}`, ...header.slice(1).map(() => generateText(random))],
    );
    const text = dsvFormat(random.pick([",", ";", "\t"])).formatRows([header, ...rows]);
    const study = createStudy();
    const { project, repeated } = await study.add({ "t.csv": text }, { as: "responses", text: ["2"] });
    assert.doesNotMatch(repeated.warnings.join(), /differ/, text);
    await project.export("json", join(ROOT, "out.json"));
    const { bibliography, corpus } = JSON.parse(study.readText("out.json"));
    for (const [key, answer, ...cells] of rows) {
      const actual = Object.values(bibliography[key]);
      for (const cell of cells.map(normalizeCell).filter(Boolean)) {
        assert.ok(actual.includes(cell), `${JSON.stringify([text, cell, actual])}`);
      }
      const answers = corpus.filter(({ source_ref }) => source_ref === `@${key}`).map(({ data }) =>
        data.quote
      );
      assert.deepEqual(answers, [normalizeCell(answer)].filter(Boolean), text);
    }
  }
});

Deno.test("a corrupted table is added or rejected with a SynesisError", async () => {
  const samples = Object.entries({
    ...readSamples("qualtrics.csv", "google-forms.csv", "survey.xlsx"),
    "codes.csv": new TextEncoder().encode(
      csvFormatRows([["Code", "Parent", "Definition"], ["A b", "C", "x"], ["C", "", "y"]]),
    ),
  });
  for (let seed = 1; seed <= RUN_COUNT; seed++) {
    const random = new Random(seed);
    const [name, original] = random.pick(samples);
    const bytes = original.slice();
    for (let count = 0; count < 4; count++) {
      bytes[random.nextInteger(0, bytes.length - 1)] = random.pick([...'",;\n\t #a1']).charCodeAt(0);
    }
    const options = { as: name === "codes.csv" ? "codebook" : "responses", encoding: "latin1" };
    await addToNewStudy({ [name]: bytes }, name === "codes.csv" ? options : { ...options, text: ["2"] })
      .catch((error) => assert.ok(error instanceof SynesisError, `seed ${seed}: ${error.stack}`));
  }
});
