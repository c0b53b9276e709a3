import assert from "node:assert/strict";
import type { BlockNode } from "./block.ts";
import { parseNode } from "./block_grammar.ts";
import { runAt } from "./primitives.ts";
import { uniformItem } from "./uniform_item.ts";
import { Random } from "../../bench/generate/random.ts";

function describeNode(node: BlockNode) {
  const { kind, name, label, labelKeyword, header, closing, end, comments, errors } = node;
  const fields = node.fields.map(({ name, value, lines }) => ({ name, value, lines }));
  return { kind, name, label, labelKeyword, header, closing, end, comments, errors, fields };
}

Deno.test("uniformItem yields the node that the general grammar yields", () => {
  const random = new Random(7);
  let matchCount = 0;
  for (let run = 0; run < 3000; run++) {
    const [eol, indent] = [random.pick(["\n", "\r\n"]), random.pick(["  ", "\t", "    "])];
    const fields = Array.from(
      { length: random.pick([1, 2, 3]) },
      () =>
        random.pick([indent, indent, indent, eol + indent, `${indent} `]) +
        random.pick(["code", "codes", "co", "c", "citação", "END", "a-1", "1a"]) +
        random.pick([":", ": ", ":\t "]) +
        random.pick(["a", "a: b # c", "\u00a0x", "\u200b", "x \u3000", "字", "END ITEM", "", "\u00a0"]),
    );
    const header = random.pick(["ITEM @a", "ITEM @Ré.1/x:2", "ITEM @a AS b-1", "ITEM @a AS -b"]);
    const text = random.pick(["", eol, eol + eol]) + [header, ...fields, "END ITEM"].join(eol);
    const reply = runAt(uniformItem, `prefix\n${text}${eol}`, "prefix\n".length);
    if (!reply.status) continue;
    matchCount++;
    assert.equal(reply.value.text, text + eol);
    // A space after the closing phrase leaves the item to the general grammar.
    assert.deepEqual(describeNode(reply.value), describeNode(parseNode(`${text} ${eol}`) as BlockNode), text);
  }
  assert.ok(matchCount > 500);
});
