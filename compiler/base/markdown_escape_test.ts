import assert from "node:assert/strict";
import fc from "npm:fast-check@4.3.0";
import { marked } from "npm:marked@18.4.5";
import { escapeMarkdown } from "./markdown_escape.ts";

const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'" };

Deno.test("escapeMarkdown() output renders as plain paragraphs with the input text", () => {
  const fragments = [
    ..."\\`*_[]()<>|~&#!+-=:.$ \n\t",
    "a",
    "é",
    "1",
    "&amp;",
    "<b>",
    "---",
    "http://a.org",
    "www.a.org",
    "a@b.org",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...fragments), { maxLength: 12 }), (parts) => {
      const text = parts.join("");
      const html = marked.parse(escapeMarkdown(text)).replace(/<\/?p>|<br>/g, " ");
      assert.doesNotMatch(html, /</);
      const splitWords = (input) => input.split(/\s+/).filter(Boolean);
      assert.deepEqual(splitWords(html.replace(/&#?\w+;/g, (entity) => ENTITIES[entity])), splitWords(text));
    }),
    { seed: 7, numRuns: 3000 },
  );
});

Deno.test("escapeMarkdown() does not escape ordinary names and punctuation", () => {
  const text = "Social_Cohesion (2021) rose 3.5%, they said: well-known.";
  assert.equal(escapeMarkdown(text), text);
});
