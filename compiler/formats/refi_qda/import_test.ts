import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import {
  createCodebookXml,
  createCodeXml,
  createCodingXml,
  createDescriptionXml,
  createQdpx,
  createSelectionXml,
  createTextSourceXml,
  escapeXml,
  getFieldTexts,
  QUALCODER_SAMPLE,
  runImport,
} from "../../../testdata/support/refi_qda.ts";

Deno.test("the QualCoder sample imports 15 codings, each with its text, code and coder", async () => {
  const { project, getFileText, diagnostics, notes } = await runImport(
    Deno.readFileSync(QUALCODER_SAMPLE),
  );
  const codings = project.items.flatMap((item) =>
    item.resolved.uses.map(({ text }) =>
      `${getFieldTexts(item, "coder")} ${text}: ${getFieldTexts(item, "excerpt")}`
    )
  );
  assert.deepEqual(codings, [
    "coder_a Trust: We trust each other here.",
    "coder_b Trust: We trust each other here.",
    "coder_a Official_absence: Nobody waited for the council.",
    "coder_a Mutual_aid: Nobody waited for the council.\n\nP1: The group chat filled up 🌊🌊",
    "coder_b Official_absence: waited for the council",
    "coder_a Food_shelter: the café opened its kitchen.",
    "coder_b Mutual_aid: the café opened its kitchen.",
    'coder_a Official_absence: Forms & "assessors" came <much> later.',
    "coder_a Dívida_debt: The money ran out in May.",
    "coder_b Dívida_debt: The money ran out in May.",
    "coder_a Food_shelter: Os vizinhos trouxeram pão e ferramentas.",
    "coder_b Food_shelter: Os vizinhos trouxeram pão e ferramentas.",
    "coder_a Official_absence: Ninguém da prefeitura apareceu.",
    "coder_b Official_absence: Ninguém da prefeitura apareceu.",
    "coder_b Dívida_debt: Pedimos um empréstimo.",
  ]);
  for (const item of project.items) {
    const [start, end] = getFieldTexts(item, "range")[0].split("-").map(Number);
    assert.equal(
      [...getFileText(`transcripts/${item.name}.txt`)!].slice(start, end).join(""),
      getFieldTexts(item, "excerpt")[0],
    );
  }
  assert.deepEqual(project.codebook.graph.edges.map(({ child, parent }) => `${child} < ${parent}`), [
    "trust < social_ties",
    "mutual_aid < social_ties",
    "food_shelter < mutual_aid",
    "official_absence < institutions",
  ]);
  assert.deepEqual(project.items.flatMap((item) => getFieldTexts(item, "memo")), [
    "Said twice, with emphasis.",
    "The only road out.",
  ]);
  assert.deepEqual(project.sourceBlocks.flatMap((source) => getFieldTexts(source, "area")), [
    "urban",
    "rural",
  ]);
  assert.equal(getFileText("notes/P1.txt"), "P1\n\nhousehold_size: 3\n");
  assert.deepEqual([diagnostics, notes], [[], ["Cases linked to no source, kept only in notes/: 2"]]);
});

Deno.test("text that resembles Synesis syntax is imported as free text", async () => {
  const text = "END ITEM\n# no comment\ncode: Other\n\nITEM @a\nA -> B\nEND DESCRIPTION\nEND PROJECT";
  const { project, diagnostics } = await runImport(createQdpx(
    `${createCodebookXml(createCodeXml("k", "k", createDescriptionXml(text)))}
    <Sources>${
      createTextSourceXml(
        createSelectionXml(0, text.length, createDescriptionXml(text) + createCodingXml("k")),
      )
    }</Sources>${createDescriptionXml(text)}`,
    text,
  ));
  const [item] = project.items;
  assert.deepEqual(
    [getFieldTexts(item, "excerpt"), getFieldTexts(item, "memo"), getFieldTexts(item, "code")],
    [
      [text],
      [text],
      ["k"],
    ],
  );
  assert.deepEqual(getFieldTexts(project.codebook.blocks[0], "description"), [text]);
  assert.match(project.manifest!.description!, /END DESCRIPTION\n.*END PROJECT$/);
  assert.deepEqual(diagnostics, []);
});

Deno.test("code names become unique valid names, with the originals as labels", async () => {
  const { project, diagnostics } = await runImport(createCodebookXml(
    createCodeXml("1", "Work", createCodeXml("2", "Other")),
    createCodeXml("3", "Home", createCodeXml("4", "other")),
    ...["fields", "?!", "", "a, b # c", "a -> b", "1.5", "1.5", "__proto__"].map((name) =>
      createCodeXml(name, name)
    ),
  ));
  assert.deepEqual(project.codebook.blocks.map((block) => [block.name, ...getFieldTexts(block, "label")]), [
    ["Work"],
    ["Other"],
    ["Home"],
    ["Home_other", "other"],
    ["fields_2", "fields"],
    ["code", "?!"],
    ["code_2"],
    ["a_b_c", "a, b # c"],
    ["a_-_b", "a -> b"],
    ["1.5"],
    ["1_5_2", "1.5"],
    ["__proto__"],
  ]);
  assert.deepEqual(diagnostics, []);
});

Deno.test("source keys are ASCII and code names are composed, as the Python toolchain requires", async () => {
  const names = ["Zoe\u0308 1", "访谈 2.docx", "访谈", "_a", "1.5"];
  const { project } = await runImport(createQdpx(
    `${createCodebookXml(createCodeXml("k", "Zoe\u0308"))}<Sources>${
      names.map((name) => createTextSourceXml("", name)).join("")
    }</Sources>`,
  ));
  assert.deepEqual(
    Object.fromEntries(
      project.sourceBlocks.map((source) => [getFieldTexts(source, "source_name")[0], source.name]),
    ),
    Object.fromEntries(["Zoe_1", "source_2", "source", "a", "1_5"].map((key, index) => [names[index], key])),
  );
  assert.equal(project.codebook.blocks[0].name, "Zo\u00eb");
});

Deno.test("source names are sanitized into unique file names inside transcripts/", async () => {
  const sources = ["../../up.txt", "UP.docx", "C:\\con", "con", "é".repeat(300)].map((name) =>
    createTextSourceXml("", name)
  );
  const { paths } = await runImport(createQdpx(`<Sources>${sources.join("")}</Sources>`, "text"));
  assert.deepEqual(
    paths.filter((path) => path.endsWith(".txt")),
    ["up", "UP_2", "C_con", "con_", "e".repeat(56)].map((stem) => `transcripts/${stem}.txt`),
  );
});

Deno.test("selections with the same range are merged into one item for each coder", async () => {
  const selections = [
    createSelectionXml(
      0,
      3,
      createDescriptionXml("First.") + createCodingXml("a", "ana") + createCodingXml("a", "rui"),
    ),
    createSelectionXml(0, 3, createDescriptionXml("Second.") + createCodingXml("b", "ana")),
    createSelectionXml(3, 4, createCodingXml("b", "ana")),
  ];
  const { project } = await runImport(createQdpx(
    `<Users><User guid="ana" name="Ana"/><User guid="rui" name="Rui"/></Users>
    ${createCodebookXml(createCodeXml("a"), createCodeXml("b"))}<Sources>${
      createTextSourceXml(selections.join(""))
    }</Sources>`,
    "one two",
  ));
  assert.deepEqual(project.items.map((item) => item.values.map(({ content }) => content.text)), [
    ["one", "a, b", "First.", "Second.", "Ana", "0-3"],
    ["one", "a", "Rui", "0-3"],
    ["b", "Ana", "3-4"],
  ]);
});

Deno.test("links between codes are imported as chains, and sets as topics", async () => {
  const { project, diagnostics } = await runImport(
    createQdpx(`${createCodebookXml(createCodeXml("a"), createCodeXml("b"))}
    <Links><Link name="is cause of" originGUID="a" targetGUID="b"/></Links>
    <Sets><Set name="Bad feelings"><MemberCode targetGUID="a"/></Set></Sets>`),
  );
  const [a] = project.codebook.blocks;
  assert.deepEqual([getFieldTexts(a, "link"), getFieldTexts(a, "group"), diagnostics], [[
    "a -> IS_CAUSE_OF -> b",
  ], [
    "Bad_feelings",
  ], []]);
});

Deno.test("an empty project imports without diagnostics", async () => {
  assert.deepEqual((await runImport(createQdpx(""))).diagnostics, []);
});

Deno.test("arbitrary names and texts import without relaxing the template or losing text", async () => {
  const tokenArbitrary = fc.constantFrom(
    ...[
      "END",
      "ITEM",
      "FIELD",
      "FIELDS",
      "bundle",
      "ON",
      "parent",
      "code",
      "description",
      "RELATIONS",
      "İ",
      "ß",
      "1",
      "²",
    ],
    ...[
      " ",
      "\n",
      "\r",
      "\t",
      "\u00a0",
      "\u2028",
      "\u0301",
      ":",
      "#",
      ",",
      "->",
      "-",
      ".",
      "@",
      '"',
      "{",
      "🌊",
      "\\",
    ],
  );
  const textArbitrary = fc.array(tokenArbitrary, { maxLength: 5 }).map((tokens) => tokens.join(""));
  const splitWords = (text = "") => text.split(/\s+/).filter(Boolean);
  await fc.assert(
    fc.asyncProperty(textArbitrary, textArbitrary, textArbitrary, async (name, otherName, freeText) => {
      const { project, notes } = await runImport(createQdpx(
        `${
          createCodebookXml(
            createCodeXml("a", name, createDescriptionXml(freeText) + createCodeXml("b", otherName)),
          )
        }
        <Variables><Variable guid="v" name="${escapeXml(name)}">${
          createDescriptionXml(freeText)
        }</Variable></Variables>
        <Sources>${
          createTextSourceXml(
            `${createSelectionXml(0, 99, createCodingXml("a") + createCodingXml("b"))}<VariableValue>
          <VariableRef targetGUID="v"/><TextValue>${escapeXml(freeText)}</TextValue></VariableValue>`,
            name,
          )
        }</Sources>
        <Links><Link name="${escapeXml(otherName)}" originGUID="a" targetGUID="b"/></Links>
        <Sets><Set name="${escapeXml(otherName)}"><MemberCode targetGUID="a"/></Set></Sets>${
          createDescriptionXml(freeText)
        }`,
        `a ${freeText}`,
      ));
      assert.deepEqual(notes, []);
      assert.equal(project.codebook.graph.edges.length, 1);
      assert.equal(project.items[0].resolved.uses.length, 2);
      assert.deepEqual(
        splitWords(getFieldTexts(project.items[0], "excerpt")[0]),
        splitWords(`a ${freeText}`),
      );
      assert.deepEqual(
        splitWords(getFieldTexts(project.codebook.blocks[0], "description")[0]),
        splitWords(freeText),
      );
    }),
    { seed: 1, numRuns: 150 },
  );
});
