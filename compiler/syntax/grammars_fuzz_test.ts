import assert from "node:assert/strict";
import { DEFAULT_TEMPLATE, readFixture } from "../../testdata/support/fixture.ts";
import {
  applyTextMutation,
  fc,
  getFuzzParameters,
  mutation,
  STUDY,
} from "../../testdata/support/mutations.ts";
import { TextFile } from "../text/text_file.ts";
import { parseBlocks } from "./block_tree.ts";
import { replaceBareCarriageReturns } from "./lines.ts";
import { parseProject } from "./project.ts";
import { parseTemplate } from "./template.ts";
import { collectTokens } from "./tree.ts";

const { files } = readFixture(STUDY);
const edits = fc.array(mutation, { minLength: 1, maxLength: 10 });
const removeWhitespace = (text) => text.replace(/[\s\u200b]/g, "");

Deno.test("an incremental parse equals a full parse, and its nodes partition the file", () => {
  const property = fc.property(edits, (steps) => {
    let tree = parseBlocks(new TextFile("", files.get("a.syn") + files.get("c.syno")));
    for (const step of steps) {
      const file = new TextFile("", applyTextMutation(tree.file.text, step));
      tree = parseBlocks(file, tree);
      assert.deepEqual(tree, parseBlocks(file));
      assert.equal(tree.nodes.map(({ text }) => text).join(""), replaceBareCarriageReturns(file.text));
    }
  });
  fc.assert(property, getFuzzParameters(300));
});

Deno.test("an incremental parse equals a full parse after many edits to blocks longer than the scan window", () => {
  const longBlock = `ITEM @a\n  quote: x\n${"    and more\n\n".repeat(300)}${"# note\n".repeat(300)}`;
  const property = fc.property(
    fc.array(fc.tuple(mutation, fc.boolean()), { minLength: 40, maxLength: 60 }),
    (steps) => {
      let file = new TextFile("", longBlock + files.get("a.syn").repeat(8) + longBlock);
      let [text, tree] = [file.text, parseBlocks(file)];
      for (const [{ offset, removed, inserted }, isParsed] of steps) {
        const start = offset % (text.length + 1);
        const end = Math.min(start + removed, text.length);
        file = file.applyEdit({ start, end }, inserted);
        text = text.slice(0, start) + inserted + text.slice(end);
        if (isParsed) tree = parseBlocks(file, tree);
      }
      assert.deepEqual(parseBlocks(file, tree), parseBlocks(new TextFile("", text)));
    },
  );
  fc.assert(property, getFuzzParameters(40));
});

Deno.test("the spans of an error-free block cover all its non-whitespace characters", () => {
  const property = fc.property(edits, (steps) => {
    for (
      const node of parseBlocks(new TextFile("", steps.reduce(applyTextMutation, files.get("a.syn")))).nodes
    ) {
      if (node.errors.length > 0) continue;
      const syntaxSpans = [...node.comments, ...node.kind === "filler" ? [] : [node.header, node.closing]]
        .map(({ start, end }) => ({ start, text: node.text.slice(start, end) }));
      const values = (node.fields ?? []).flatMap((
        { name, lines },
      ) => [{ start: name.start, text: `${name.text}:` }, ...lines]);
      const chunks = [...syntaxSpans, ...values].sort((a, b) => a.start - b.start);
      assert.equal(removeWhitespace(chunks.map(({ text }) => text).join("")), removeWhitespace(node.text));
    }
  });
  fc.assert(property, getFuzzParameters(300));
});

for (
  const [parse, original] of [[parseTemplate, DEFAULT_TEMPLATE], [
    parseProject,
    files.get("study.synp"),
  ]] as const
) {
  Deno.test(`${parse.name} keeps every character of any text, in order`, () => {
    const property = fc.property(edits, (steps) => {
      const text = steps.reduce(applyTextMutation, original);
      const tree = parse(text);
      const tokens = collectTokens(tree.root);
      assert.equal(removeWhitespace(tokens.map((token) => token.text).join("")), removeWhitespace(text));
      for (const token of tokens) assert.equal(text.slice(token.start, token.end), token.text);
      for (const { start, end } of tree.errors) assert.ok(0 <= start && start <= end && end <= text.length);
    });
    fc.assert(property, getFuzzParameters(200));
  });
}
