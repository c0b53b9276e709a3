import assert from "node:assert/strict";
import { getDiagnosticFixes } from "../compiler/rules/diagnostic.ts";
import { applyEdits, groupEditsByFile } from "../compiler/text/text_edit.ts";
import { Workspace } from "../compiler/workspace/workspace.ts";
import { createMemoryFixture } from "../testdata/support/fixture.ts";
import { applyTextMutation, fc, getFuzzParameters, mutation, STUDY } from "../testdata/support/mutations.ts";
import type { CursorRequestContext } from "./core/session.ts";
import { getIncomingCalls, getOutgoingCalls } from "./features/call_hierarchy.ts";
import { getCodeLenses } from "./features/code_lenses.ts";
import { getDefinition } from "./features/definition.ts";
import { getDocumentLinks } from "./features/document_links.ts";
import { getFoldingRanges } from "./features/folding.ts";
import { prepareHierarchy } from "./features/hierarchy_item.ts";
import { getHover } from "./features/hover.ts";
import { getInlayHints } from "./features/inlay_hints.ts";
import { findReferences, getDocumentHighlights } from "./features/references.ts";
import { getSelectionRanges } from "./features/selection.ts";
import { getSemanticTokens, getTokenSegments } from "./features/semantic_tokens.ts";
import { getDocumentSymbols } from "./features/symbols.ts";
import { getSubtypes, getSupertypes } from "./features/type_hierarchy.ts";
import { Client } from "./protocol/client.ts";
import { getFileDiagnostics, toProtoDiagnostics } from "./protocol/to_proto.ts";

const FILE_NAMES = ["a.syn", "a.syn", "b.syn", "c.syno", "c.syno", "study.synt", "study.synp", "refs.bib"];

/** Asserts that every location converted to a range is within its file. */
class RangeCheckingClient extends Client {
  override toRange(location) {
    const { start, end, file } = location;
    assert.ok(
      0 <= start && start <= end && end <= file.text.length,
      `${start}..${end} is outside ${file.path}`,
    );
    return super.toRange(location);
  }
}

/** Every file counts as open, so that the client's caches are kept between edits. */
function createClient() {
  const client = new RangeCheckingClient({
    textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } },
  });
  client.openDocument({ uri: "untitled:a", version: 1, text: "" });
  client.findDocumentPath = () => client.documents.keys().next().value;
  return Object.assign(client, { getUri: client.getExactUri });
}

function computeResponses(snapshot, offsetSeed, client) {
  const { project } = snapshot;
  return [...project.files.values()].map((file) => {
    const offset = offsetSeed % (file.text.length + 1);
    const requestContext: CursorRequestContext = { project, file, offset, client };
    const diagnostics = getFileDiagnostics(file.path, [snapshot]);
    const fixes = diagnostics.flatMap(({ diagnostic }) => getDiagnosticFixes(diagnostic, project));
    const [concept] = prepareHierarchy(requestContext) ?? [];
    const { data: tokens } = getSemanticTokens(requestContext);
    assert.ok(tokens.every((value) => value >= 0));
    assert.equal(getTokenSegments(requestContext).map(({ json }) => json).join(), tokens.join());
    return [
      toProtoDiagnostics(diagnostics, client),
      fixes.map(({ edits }) =>
        [...groupEditsByFile(edits)].map(([file, fileEdits]) => applyEdits(file.text, fileEdits))
      ),
      [
        getHover,
        getDefinition,
        getDocumentHighlights,
        getDocumentSymbols,
        getFoldingRanges,
        getCodeLenses,
        getDocumentLinks,
      ].map((
        feature,
      ) => feature(requestContext)),
      concept &&
      [getIncomingCalls, getOutgoingCalls, getSupertypes, getSubtypes].map((feature) =>
        feature(requestContext, concept)
      ),
      findReferences(requestContext, { includeDeclaration: true }),
      getSelectionRanges(requestContext, [file.getPosition(offset)]),
      getInlayHints(requestContext, client.toRange(file.toLocation({ start: 0, end: offset }))),
      tokens,
    ];
  });
}

Deno.test("after random edits, every feature returns the same result as in a new workspace", () => {
  const property = fc.property(
    fc.array(fc.tuple(mutation, fc.boolean()), { minLength: 1, maxLength: 8 }),
    (steps) => {
      const fixture = createMemoryFixture(STUDY);
      const client = createClient();
      const { vfs } = fixture.workspace;
      assert.deepEqual(fixture.summary, []);
      for (const [edit, shouldQuery] of steps) {
        const path = fixture.path(FILE_NAMES[edit.file % FILE_NAMES.length]);
        vfs.open(path, applyTextMutation(vfs.read(path).text, edit));
        if (shouldQuery) computeResponses(fixture.snapshot, edit.offset, client);
      }
      const freshWorkspace = new Workspace();
      for (const path of FILE_NAMES.map(fixture.path)) freshWorkspace.vfs.open(path, vfs.read(path).text);
      const { offset: offsetSeed } = steps.at(-1)[0];
      assert.deepEqual(
        computeResponses(fixture.snapshot, offsetSeed, client),
        computeResponses(freshWorkspace.getSnapshot(fixture.path("study.synp")), offsetSeed, createClient()),
      );
    },
  );
  fc.assert(property, getFuzzParameters(150));
});
