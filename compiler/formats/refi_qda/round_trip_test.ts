import assert from "node:assert/strict";
import { createDiskFixture } from "../../../testdata/support/fixture.ts";
import {
  createCodebookXml,
  createCodeXml,
  createCodingXml,
  createQdpx,
  createSelectionXml,
  createVariableValue,
  getFieldLines,
  getFieldTexts,
  runImport,
  runQdpxExport,
} from "../../../testdata/support/refi_qda.ts";
import { join } from "../../base/paths.ts";
import type { Project } from "../../model/project.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { type Element, findElements, getChildElements, getLocalName, parseXmlRoot } from "../xml.ts";
import { NAMES_FILE } from "./name_registry.ts";
import { deriveGuid } from "./write_xml.ts";

const VERSION_1_DIRECTORY = join(import.meta.dirname!, "../../../testdata/refi-qda/version-1.0");

/** `$name` is a placeholder for a GUID. Ana is a speaker in the group source and the case of an interview. */
const PROJECT_XML = `
  <Users><User guid="$user" name="Dr. A. (lead)"/></Users>
  ${
  createCodebookXml(
    `<Code guid="$cost" name="1. Cost &amp; time" isCodable="false" color="#FF0000">${
      createCodeXml("$under", "<5 years") + createCodeXml("$over", ">5 years")
    }</Code>`,
    createCodeXml("$anger", "😡"),
    createCodeXml("$ana", "Ana"),
    createCodeXml("$boCode", "Bo"),
  )
}
  <Variables>
    <Variable guid="$age" name="Person:Age" typeOfVariable="Integer"/>
    <Variable guid="$site" name="Site (main)" typeOfVariable="Text"/>
  </Variables>
  <Cases>
    <Case guid="$ana" name="Ana">${
  createVariableValue("$age", "31", "Integer")
}<SourceRef targetGUID="$own"/></Case>
    <Case guid="$bo" name="Bo"><CodeRef targetGUID="$boCode"/>${
  createVariableValue("$age", "67", "Integer")
}</Case>
  </Cases>
  <Sources>
    <TextSource guid="$group" name="Group 1.docx" plainTextPath="internal://a.txt">
      ${
  createSelectionXml(0, 13, createCodingXml("$ana")) + createSelectionXml(13, 33, createCodingXml("$boCode"))
}
      ${
  createSelectionXml(7, 20, createCodingXml("$under", "$user")) +
  createSelectionXml(12, 24, createCodingXml("$over")) +
  createSelectionXml(34, 39, createCodingXml("$anger"))
}
      ${createVariableValue("$site", "<North & east>")}
    </TextSource>
    <TextSource guid="$own" name="Ana, alone" plainTextPath="internal://a.txt">${
  createSelectionXml(5, 11, createCodingXml("$over"))
}</TextSource>
  </Sources>
  <Links><Link name="is cause of" originGUID="$under" targetGUID="$anger"/></Links>
  <Sets>
    <Set guid="$low" name="&lt;5"><MemberCode targetGUID="$anger"/><MemberSource targetGUID="$group"/></Set>
    <Set guid="$high" name="&gt;5"><MemberCode targetGUID="$over"/></Set>
    <Set guid="$wave" name="Wave::1st"><MemberSource targetGUID="$own"/></Set>
  </Sets>`.replace(/\$(\w+)/g, (_, name) => deriveGuid("test", name));

const ARCHIVE = createQdpx(PROJECT_XML, "Ana: I walk.\nBo: The bus is late.\nNoise", "NVivo 14");

async function exportFromDisk(files: ReadonlyMap<string, string>) {
  using directory = createDiskFixture([...files]);
  return await runQdpxExport(new Workspace().getProject(directory.path("study.synp")), {
    withTranscripts: true,
  });
}

/** One line for each named entity, variable value and set member under `element`. */
function listEntities(element: Element, owner = ""): string[] {
  const { guid, name, isCodable, color, typeOfVariable, targetGUID } = element.attributes;
  const tag = getLocalName(element);
  const isEntity = /^(User|Code|Variable|Case|TextSource|Set)$/.test(tag);
  const lines = isEntity ? [[owner, tag, guid, name, isCodable, color, typeOfVariable].join()] : [];
  if (/^(Member|SourceRef|VariableRef)/.test(tag)) lines.push([owner, tag, targetGUID].join());
  if (/^(Text|Integer)Value$/.test(tag)) lines.push([owner, tag, element.text].join());
  if (tag === "Link") lines.push(`Link ${name}`);
  return lines.concat(
    getChildElements(element).flatMap((child) => listEntities(child, isEntity ? name : owner)),
  )
    .sort();
}

function listValues({ items, sourceBlocks, codebook }: Project): string[][] {
  return [...items, ...sourceBlocks, ...codebook.blocks].map((
    block,
  ) => [block.name, ...getFieldLines(block).sort()]);
}

Deno.test("an item has the name and attributes of each case whose speaker turn it overlaps", async () => {
  const { project, notes } = await runImport(ARCHIVE);
  assert.deepEqual(
    project.items.map((item) =>
      ["excerpt", "case", "person_age"].map((field) => getFieldTexts(item, field).join())
    ),
    [
      ["I walk", "Ana", "31"],
      ["Ana: I walk.", "Ana", "31"],
      ["walk.\nBo: The", "Ana,Bo", "31,67"],
      ["Bo: The bus", "Bo", "67"],
      ["Bo: The bus is late.", "Bo", "67"],
      ["Noise", "", ""],
    ],
  );
  assert.deepEqual(project.codebook.blocks.map(({ name }) => name), [
    "1_Cost_time",
    "5_years",
    "1_Cost_time_5_years",
    "code",
  ]);
  assert.deepEqual(notes, []);
});

Deno.test("repeated round trips preserve the original names, GUIDs, types and memberships", async () => {
  const expected = listEntities(parseXmlRoot(`<Project>${PROJECT_XML}</Project>`))
    .filter((line) => !/^,Code,[^,]*,(Ana|Bo),/.test(line));
  const firstImport = await runImport(ARCHIVE);
  let { files } = firstImport;
  for (let iteration = 0; iteration < 2; iteration++) {
    const { bytes, root, entries } = await exportFromDisk(files);
    assert.deepEqual(listEntities(root), expected);
    assert.doesNotMatch(entries["project.qde"], /(label|guid|parent|group): /);
    const reimported = await runImport(bytes);
    assert.deepEqual([listValues(reimported.project), reimported.notes], [
      listValues(firstImport.project),
      [],
    ]);
    files = reimported.files;
  }
});

Deno.test("a copied GUID is exported once, and an edited value changes its variable's type", async () => {
  const { files } = await runImport(ARCHIVE);
  const editedFiles = new Map([...files].map(([path, text]) => [
    path,
    text.replace(deriveGuid("test", "over"), deriveGuid("test", "under")).replaceAll("age: 67", "age: old"),
  ]));
  const { root, entries } = await exportFromDisk(editedFiles);
  const guids = entries["project.qde"].match(/ guid=".*?"/g)!;
  assert.equal(new Set(guids).size, guids.length);
  assert.deepEqual(
    findElements(root, "Variables", "Variable").map(({ attributes }) => attributes.typeOfVariable),
    [
      "Text",
      "Text",
    ],
  );
});

Deno.test("the export rejects a malformed names file", async () => {
  const { files } = await runImport(ARCHIVE);
  for (const json of ["[", "[null]"]) {
    await assert.rejects(
      exportFromDisk(files.set(NAMES_FILE, json)),
      /refi-qda-names\.json is not a JSON list/,
    );
  }
});

Deno.test("a project that version 1.0 imported is exported with its original names and GUIDs", async () => {
  const { root } = await runQdpxExport(
    new Workspace().getProject(join(VERSION_1_DIRECTORY, "imported/study.synp")),
  );
  assert.deepEqual(listEntities(root), [
    ",Code,de16f5c2-3bce-5c83-95ec-2d0439ad5aae,1. Cost & time,true,,",
    ",TextSource,446a1fb2-8d76-5852-9a0a-663e26779307,Interview 1,,,",
    "1. Cost & time,Code,828f5585-cb71-5b5e-9352-2af0f962fda3,😡,true,,",
    "1. Cost & time,Code,b7c1011c-a524-51a7-992e-9e0218bd8755,>5 years,true,,",
    "1. Cost & time,Code,ddca17e6-dc8f-57ab-b02e-f86532630e0e,<5 years,true,,",
  ]);
});

Deno.test("an archive that version 1.0 exported is imported with every value", async () => {
  const original = new Workspace().getProject(join(VERSION_1_DIRECTORY, "imported/study.synp"));
  const { project, notes } = await runImport(Deno.readFileSync(join(VERSION_1_DIRECTORY, "exported.qdpx")));
  assert.deepEqual([listValues(project), notes], [listValues(original), []]);
});
