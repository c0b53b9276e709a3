import assert from "node:assert/strict";
import { Store } from "npm:oxigraph@0.5.11";
import { createDiskFixture, createMemoryFixture, readFixture } from "../../../testdata/support/fixture.ts";
import {
  buildConceptFixture,
  buildHierarchyFixture,
  buildRoleFixture,
  buildSourceFixture,
  ROLE_TEMPLATE,
  SHAPES,
} from "../../../testdata/support/hierarchies.ts";
import { getExportBlocks } from "../../model/export_blocks.ts";
import { applyEdits } from "../../text/text_edit.ts";
import { Workspace } from "../../workspace/workspace.ts";
import { exportSkos } from "./export.ts";

const NAMESPACE = "https://example.org/commute/";

const formatExportBlock = (...lines) =>
  ["EXPORT SKOS", "OUTPUT out.ttl", `NAMESPACE ${NAMESPACE}`, "LANGUAGE pt-BR", ...lines, "END EXPORT"].join(
    "\n",
  );

function exportProject(project, publish = false) {
  return exportSkos(
    { project, target: "out.ttl", language: "en" },
    getExportBlocks(project.manifest)[0],
    publish,
  );
}

/** Parses the output with Oxigraph, which shares no code with the serializer. */
function parseTurtle({ files }) {
  const store = new Store();
  store.load(files.get("out.ttl"), { format: "text/turtle" });
  const abbreviateTerm = ({ termType, value }) =>
    termType === "Literal"
      ? value
      : value === NAMESPACE
      ? "scheme"
      : value.replace(NAMESPACE, "").replace(/^concept\/|^http.*[#/]/, "");
  const statements = store.match().map((statement) =>
    [statement.subject, statement.predicate, statement.object].map(abbreviateTerm)
  );
  return (predicate) =>
    statements.filter((statement) => statement[1] === predicate).map((statement) =>
      `${statement[0]} ${statement[2]}`
    ).sort();
}

const exportFixture = (text) => exportProject(createMemoryFixture(text).project);

const VEHICLES = [
  buildConceptFixture("vehicle", 'gloss: Carries "people".', "    Or goods.", "topic: Ways_to_go"),
  buildConceptFixture(
    "bicycle",
    "kind_of: vehicle",
    "also: cycle, push bike",
    "usage: Not for mopeds.",
    "reach: 1",
  ),
  buildConceptFixture("elétrico".normalize("NFD"), "kind_of: vehicle", "term: tram", "topic: ways_to_go"),
  buildConceptFixture("front_wheel", "part_of: bike"),
  buildConceptFixture("bike", "use: bicycle"),
];

Deno.test("an independent parser reads the exported concepts, labels, notes and broader links", () => {
  const exported = exportFixture(buildRoleFixture(VEHICLES, [], formatExportBlock()));
  const getPairs = parseTurtle(exported);
  assert.deepEqual(getPairs("prefLabel").filter((pair) => !pair.startsWith("vocab")), [
    "bicycle bicycle",
    "collection/topic/ways_to_go Ways to go",
    "elétrico tram",
    "front_wheel front wheel",
    "scheme study",
    "vehicle vehicle",
  ]);
  assert.deepEqual(getPairs("altLabel"), ["bicycle cycle", "bicycle push bike"]);
  assert.deepEqual(getPairs("hiddenLabel"), ["bicycle bike"]);
  assert.deepEqual(getPairs("broader"), ["bicycle vehicle", "elétrico vehicle", "front_wheel bicycle"]);
  assert.deepEqual(getPairs("narrowerPartitive"), ["bicycle front_wheel"]);
  assert.equal(getPairs("hasTopConcept")[0], "scheme vehicle");
  assert.equal(getPairs("definition")[0], 'vehicle Carries "people".\nOr goods.');
  assert.deepEqual(getPairs("scopeNote"), ["bicycle Not for mopeds."]);
  assert.equal(getPairs("member").length, 2);
  assert.deepEqual(getPairs("property/reach"), ["bicycle vocab/reach/1"]);
  assert.deepEqual(getPairs("notation"), ["vocab/reach/1 1", "vocab/reach/2 2"]);
  assert.deepEqual(getPairs("modified"), []);
  assert.match(exported.files.get("out.ttl"), /"tram"@pt-BR/);
  assert.match(exported.files.get("out.ttl"), /dcterms:title "study";[^]*rdfs:label "reach";/);
  assert.match(exported.notes[0].en, /`Ways_to_go`.*`ways_to_go` became one collection/);
});

Deno.test("exportSkos() applies ALIAS_LABEL and GENERATED_AT", () => {
  const getPairs = parseTurtle(
    exportFixture(
      buildRoleFixture(
        VEHICLES,
        [],
        formatExportBlock("ALIAS_LABEL alternative", "GENERATED_AT 2026-03-01T06:00-03:00"),
      ),
    ),
  );
  assert.ok(getPairs("altLabel").includes("bicycle bike"));
  assert.deepEqual(getPairs("modified"), ["scheme 2026-03-01T09:00:00Z"]);
});

Deno.test("exportSkos() skips mapped relations that are below MIN_SOURCES or contradict the hierarchy", () => {
  const formatChains = (...chainTexts) =>
    chainTexts.map((chain) => `chain: ${chain.replaceAll(" ", " -> ")}`);
  const sharedChains = formatChains("b IS a", "a IS b", "c IS b", "a MEETS c", "a IS a", "a IS ghost");
  const exported = exportFixture(buildRoleFixture(
    ["a", "b", "c", "d"].map((name) => buildConceptFixture(name)),
    [
      buildSourceFixture("ana", ...sharedChains, ...formatChains("d MEETS a", "d IS c", "d IS c")),
      buildSourceFixture("rui", ...sharedChains, ...formatChains("a MEETS d")),
      buildSourceFixture("eva", ...formatChains("b IS a")),
    ],
    formatExportBlock(
      "MIN_SOURCES 2",
      "MAP RELATIONS IS TO HIERARCHY KIND",
      "MAP RELATIONS MEETS TO RELATED",
    ),
  ));
  const getPairs = parseTurtle(exported);
  assert.deepEqual(getPairs("broaderGeneric"), ["b a", "c b"]);
  assert.deepEqual(getPairs("related"), ["a d", "d a"]);
  assert.deepEqual(exported.notes.map(({ en }) => en.at(-1)), ["1", "1", "1", "1", "1"]);
});

Deno.test("exportSkos() throws on cycles and label collisions", () => {
  const assertRejected = (concepts, expectedError) =>
    assert.throws(() => exportFixture(buildRoleFixture(concepts, [], formatExportBlock())), expectedError);
  assertRejected(
    [buildConceptFixture("a", "kind_of: b"), buildConceptFixture("b", "parent: b -> a")],
    /circle/,
  );
  assertRejected([buildConceptFixture("a", "use: b"), buildConceptFixture("b", "use: a")], /circle/);
  assertRejected(
    [buildConceptFixture("push_bike"), buildConceptFixture("cycle", "term: Push bike")],
    /both be labelled/,
  );
  assertRejected([buildConceptFixture("sea_fog", "also: Sea Fog")], /label of `sea_fog` and .* of `sea_fog`/);
  assertRejected(
    [buildConceptFixture("mist", "also: sea fog"), buildConceptFixture("sea_fog")],
    /label of `sea_fog` and .* of `mist`/,
  );
  assertRejected([buildConceptFixture("a", "term: one, two")], /more than one preferred/);
});

Deno.test("exportSkos() exports deep hierarchies and throws on a long cycle", () => {
  const exportShape = (shape) =>
    exportFixture(buildHierarchyFixture(shape(5002), [], formatExportBlock())).files.get("out.ttl");
  assert.equal(exportShape(SHAPES.chain).match(/skos:broader /g).length, 5001);
  assert.match(exportShape(SHAPES.ladder), /skos:broader <\S+c4999>, <\S+c5000>/);
  assert.throws(() => exportShape(SHAPES.cycle), /circle/);
});

Deno.test("a published concept that became an alias keeps its IRI, and the registry loses no line", () => {
  using directory = createDiskFixture(
    readFixture(buildRoleFixture(VEHICLES, [], formatExportBlock("REGISTRY iris.txt"))).files,
  );
  const project = new Workspace().getProject(directory.path("study.synp"));
  assert.deepEqual(parseTurtle(exportProject(project))("deprecated"), []);

  const formatLines = (...lines) =>
    lines.map((line) => `${/^(#|http)/.test(line) ? "" : `${NAMESPACE}concept/`}${line}\r\n`).join("");
  const publish = (registryText) => {
    directory.write("iris.txt", registryText);
    const exported = exportProject(project, true);
    return { ...exported, registry: applyEdits(registryText, exported.edits) };
  };
  const foreignIri = "https://other.example/concept/x";
  const published = publish(formatLines("# First edition", "vehicle", foreignIri, "bike").trimEnd());
  assert.deepEqual(parseTurtle(published)("isReplacedBy"), ["bike bicycle"]);
  assert.match(published.notes.at(-1).en, /outside NAMESPACE.*: 1$/);
  assert.equal(
    published.registry,
    formatLines("# First edition", "bicycle", "bike", "elétrico", "front_wheel", "vehicle", foreignIri),
  );
  assert.equal(publish(published.registry).registry, published.registry);
  assert.match(publish(formatLines("vehicle")).registry, /^# .*\r\n(http.*\r\n){4}$/);
  const groupedText = formatLines("vehicle", "# Second edition", "bike");
  assert.equal(
    publish(groupedText).registry,
    groupedText + formatLines("bicycle", "elétrico", "front_wheel"),
  );

  assert.throws(() => publish(formatLines("vehicle", "horse")), /no longer exist: `horse`/);
  assert.match(exportProject(project).notes.at(-1).en, /no longer exist: `horse`/);

  directory.write("iris.txt", "Interview with Ana, 3 March\n");
  assert.throws(() => exportProject(project, true), /Line 1 .* is not a web address/);
});

Deno.test("without roles, `description` is the skos:definition regardless of its scope", () => {
  const text = buildRoleFixture(
    [buildConceptFixture("tram", "description: Runs on rails.", "memo: Ask Ana.")],
    [],
    formatExportBlock(),
  )
    .replace(ROLE_TEMPLATE, "FIELD description TYPE TEXT SCOPE SOURCE END FIELD\n");
  assert.deepEqual(parseTurtle(exportFixture(text))("definition"), ["tram Runs on rails."]);
});
