import assert from "node:assert/strict";
import { loadExampleSample, openSample } from "../../testdata/support/edits.ts";
import { createMemoryFixture } from "../../testdata/support/fixture.ts";
import { applyEdits } from "../text/text_edit.ts";
import { formatFile } from "./format.ts";

/** Asserts that `input` formats to `expected` with LF, CRLF and CR. `$0` selects an empty range. */
function assertFormats(name: string, input: string, expected: string) {
  for (const eol of ["\n", "\r\n", "\r"]) {
    const { project, path, cursor } = createMemoryFixture(`-- ${name} --\n${input}`, { eol });
    const { text } = project.files.get(path(name))!;
    const edits = formatFile(project, path(name), cursor && { start: cursor.offset, end: cursor.offset });
    assert.equal(applyEdits(text, edits), expected.replaceAll("\n", eol));
    for (const { start, end } of edits) {
      assert.ok(
        [start, end].every((offset) => text[offset - 1] + text[offset] !== "\r\n"),
        `edit ${start}..${end} splits a CRLF pair`,
      );
    }
  }
}

Deno.test("formatFile() normalizes blocks, fields and comments", () => {
  assertFormats(
    "a.syn",
    "\n\n  # top  \n\n\n  source@ana   # who\nplace :  Lisbon  \n\nendsource\n# about\n item  @ana\n\n" +
      "\tcode:A,B ,  C # sure\n\n\n# why\n\tchain: A->LIMITS  ->B\n\n end  item #done\n\n\n # last",
    "# top\n\nSOURCE @ana # who\n    place: Lisbon\nEND SOURCE\n\n# about\nITEM @ana\n" +
      "    code: A, B, C # sure\n\n    # why\n    chain: A -> LIMITS -> B\nEND ITEM #done\n\n# last\n",
  );
});

Deno.test("formatFile() preserves the text, line breaks and relative indentation of a value", () => {
  assertFormats(
    "a.syn",
    "ITEM @a\n quote: One,two  ->three 🌱\n   - point\n\t  # deeper\n  \n\n# aside\n   END ITEM\n memo:\n\n  x\nEND ITEM\n",
    "ITEM @a\n    quote: One,two  ->three 🌱\n        - point\n           # deeper\n\n\n    # aside\n" +
      "        END ITEM\n    memo:\n        x\nEND ITEM\n",
  );
});

Deno.test("formatFile() skips a list that is exported as text or in which a space would start a comment", () => {
  const concept = "ONTOLOGY A\n    parent: A->B\nEND ONTOLOGY\n";
  assertFormats("c.syno", concept, concept);
  const item = "ITEM @a\n    code: A,# B\nEND ITEM\n";
  assertFormats("a.syn", item, item);
});

Deno.test("formatFile() skips a block with a syntax error", () => {
  const invalidBlock = " item @a\n  code A,B\n  memo :x\nend item\n";
  assertFormats(
    "a.syn",
    `${invalidBlock}\nitem @a\nmemo:x\nend item\n`,
    `${invalidBlock}\nITEM @a\n    memo: x\nEND ITEM\n`,
  );
  const field = "field a type txt\n scope item\nend field\n";
  assertFormats(
    "t.synt",
    `${field}\nfield b type text end field\n`,
    `${field}\nFIELD b TYPE TEXT\nEND FIELD\n`,
  );
});

Deno.test("formatFile() formats in full the blocks that intersect the range", () => {
  const block = "item @a\nmemo:x\n y\nend item\n";
  assertFormats(
    "a.syn",
    `${block}\n${block.replace("x", "$0x")}\n${block}`,
    `${block}\nITEM @a\n    memo: x\n        y\nEND ITEM\n\n${block}`,
  );
});

Deno.test("formatFile() normalizes a template", () => {
  assertFormats(
    "t.synt",
    `template t version : 1
# goes with the header
item fields required a ,b optional bundle c,d enditemfields # clauses
field a type scale scope item format [ 1 .. 5 ] description  Says #1,  really
guidelines
First
  second

third
end guidelines
 # no more
end field


field b type ordered values
[ 1 ]Low :small
end values refersto person arity>=2
end field`,
    `TEMPLATE t version: 1
# goes with the header
ITEM FIELDS
    REQUIRED a, b
    OPTIONAL BUNDLE c, d
END ITEM FIELDS # clauses

FIELD a TYPE SCALE
    SCOPE ITEM
    FORMAT [1..5]
    DESCRIPTION Says #1,  really
    GUIDELINES
        First
          second

        third
    END GUIDELINES
    # no more
END FIELD

FIELD b TYPE ORDERED
    VALUES
        [1] Low: small
    END VALUES
    REFERS TO person
    ARITY >= 2
END FIELD
`,
  );
});

Deno.test("formatFile() normalizes a project file", () => {
  assertFormats(
    "p.synp",
    'project p\n\ntemplate "study.synt"\ninclude shared  ontology"../c.syno"\n\n\nmetadata\nby :Ana # Bia\n' +
      "end metadata\ndescription\n  Why?\nend description\nexport Skos\noutput out/a.ttl\nend export\nend project",
    `PROJECT p
    TEMPLATE "study.synt"
    INCLUDE SHARED ONTOLOGY "../c.syno"

    METADATA
        by: Ana # Bia
    END METADATA
    DESCRIPTION
    Why?
    END DESCRIPTION
    EXPORT Skos
        OUTPUT out/a.ttl
    END EXPORT
END PROJECT
`,
  );
});

Deno.test("formatFile() returns no edits for the example project", () => {
  const { project } = openSample(loadExampleSample());
  assert.deepEqual([...project.files.keys()].flatMap((path) => formatFile(project, path)), []);
});
