import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { SynesisError } from "../../compiler/base/errors.ts";
import { applyEdits, groupEditsByFile } from "../../compiler/text/text_edit.ts";
import { createMemoryFixture, DEFAULT_TEMPLATE } from "../../testdata/support/fixture.ts";
import type { CursorRequestContext } from "../core/session.ts";
import { getCodeActions } from "../features/code_actions.ts";
import { getCompletions, resolveCompletion } from "../features/completion/mod.ts";
import { formatDocument } from "../features/formatting.ts";
import { prepareRename, renameAtCursor } from "../features/rename.ts";
import { getSignatureHelp } from "../features/signature_help.ts";
import { Client } from "../protocol/client.ts";

const PROJECT_FIXTURE = `
-- study.synp --
PROJECT study
    TEMPLATE "study.synt"
    INCLUDE BIBLIOGRAPHY "refs.bib"
    INCLUDE ANNOTATIONS "a.syn"
    INCLUDE ONTOLOGY "codes.syno"
    EXPORT SKOS
        OUTPUT "out.ttl"
        MAP RELATIONS ENABLES FROM chain TO RELATED
    END EXPORT
    PHASE ONTOLOGY sorting
        FIELDS topic, parent
    END PHASE
END PROJECT
-- study.synt --
${DEFAULT_TEMPLATE}FIELD kind_of TYPE CODE SCOPE ONTOLOGY ROLE HIERARCHY KIND END FIELD
-- refs.bib --
@article{Lima2021, author = {Lima, Ana}, title = {Tools}}
@article{Sousa2019, title = {Seeds}}
-- codes.syno --
ONTOLOGY Trust
    description: Relying on others
    topic: Bonds
END ONTOLOGY
ONTOLOGY Trusts
    kind_of: Trust
    parent: Trusts -> Trust
END ONTOLOGY
-- a.syn --
SOURCE @Lima2021
END SOURCE

# lending
ITEM @Lima2021
    quote: We lend 😀 tools
        to people we know.
    code: Trust, Ética # why
    chain: Trust -> ENABLES -> Trusts
        -> limits -> Care
    effort: Heavy
    season: Spring
END ITEM
`;
const FILE_NAMES = ["a.syn", "a.syn", "codes.syno", "study.synt", "study.synp"];
const INSERTIONS = [
  ...'\n\r \t:,@#"/😀\u00a0\u2028',
  "",
  "\r\n",
  "\n    ",
  "->",
  "<TODO>",
  "END ",
  "\nITEM @",
  "\nONTOLOGY ",
  "code: ",
];

const mutation = fc.record({
  offsetSeed: fc.nat(),
  deleteCount: fc.constantFrom(0, 0, 1, 5, 30, 5000),
  text: fc.constantFrom(...INSERTIONS),
});

function ignoreSynesisError<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof SynesisError)) throw error;
  }
}

Deno.test("editing features do not throw and return in-bounds ranges at any offset of a mutated file", () => {
  const fixture = createMemoryFixture(PROJECT_FIXTURE);
  const originalFiles = new Map(fixture.project.files);
  const completionItem = { snippetSupport: true, insertReplaceSupport: true };
  const client = new Client({ textDocument: { completion: { completionItem } } });

  const property = fc.property(
    fc.constantFrom(...FILE_NAMES),
    fc.array(mutation, { maxLength: 4 }),
    fc.nat(),
    (name, mutations, cursorSeed) => {
      for (const [path, { text }] of originalFiles) fixture.workspace.vfs.open(path, text);
      const characters = [...originalFiles.get(fixture.path(name))!.text];
      for (const { offsetSeed, deleteCount, text } of mutations) {
        characters.splice(offsetSeed % (characters.length + 1), deleteCount, text);
      }
      fixture.workspace.vfs.open(fixture.path(name), characters.join(""));
      const { project, snapshot } = fixture;
      const file = project.files.get(fixture.path(name))!;
      const assertValidPosition = (position) =>
        assert.deepEqual(client.toPosition(file, client.toOffset(file, position)), position);
      const assertValidRange = ({ start, end }) => {
        [start, end].forEach(assertValidPosition);
        assert.ok(client.toOffset(file, start) <= client.toOffset(file, end));
      };
      const assertValidEdits = (edits = []) => {
        for (const [file, fileEdits] of groupEditsByFile(edits)) {
          assert.ok(
            fileEdits.every(({ start, end }) => 0 <= start && start <= end && end <= file.text.length),
          );
          applyEdits(file.text, fileEdits);
        }
      };

      for (const seed of [cursorSeed, ...mutations.map(({ offsetSeed }) => offsetSeed + 1)]) {
        const offset = client.toOffset(
          file,
          file.getPosition(characters.slice(0, seed % (characters.length + 1)).join("").length),
        );
        const requestContext: CursorRequestContext = { project, file, client, offset };
        const position = client.toPosition(file, offset);
        const { items } = getCompletions(requestContext, {
          vfs: fixture.workspace.vfs,
          getProjectPaths: () => [],
        });
        for (const { textEdit, additionalTextEdits = [] } of items) {
          const range = textEdit.range ?? textEdit.replace;
          [range, ...additionalTextEdits.map(({ range }) => range)].forEach(assertValidRange);
          assert.deepEqual([range.start.line, range.end.line], [position.line, position.line]);
          assert.ok(range.start.character <= position.character && position.character <= range.end.character);
        }
        if (items[0]?.data) resolveCompletion(requestContext, items[0]);
        const help = getSignatureHelp(requestContext);
        if (help) assert.ok(help.signatures[0].parameters[help.activeParameter]);
        const renameTarget = ignoreSynesisError(() => prepareRename(requestContext));
        if (renameTarget) assertValidRange(renameTarget.range);
        assertValidEdits(
          ignoreSynesisError(() => renameAtCursor(requestContext, "Renamed", [project])?.edits),
        );
        for (
          const action of getCodeActions(requestContext, [snapshot], { start: position, end: position }, {
            diagnostics: [],
          })
        ) {
          assertValidEdits(ignoreSynesisError(() => action.computeEdits([project])));
        }
      }
      for (const { range } of formatDocument({ project, file, client })) assertValidRange(range);
    },
  );
  fc.assert(property, { seed: 4, numRuns: Number(Deno.env.get("FUZZ_RUNS") ?? 200) });
});
