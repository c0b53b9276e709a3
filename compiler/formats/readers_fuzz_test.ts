import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fc, getFuzzParameters } from "../../testdata/support/mutations.ts";
import { SynesisError } from "../base/errors.ts";
import { parseBibtex } from "../syntax/bibtex/parse.ts";
import { readDocument } from "./documents/mod.ts";
import { planReferences, readReferences } from "./references/mod.ts";

const SAMPLES = new URL("../../testdata/import-samples/", import.meta.url);
const TOKENS = [
  ...'\n\r \t:,-{}[]<>\\@"&%0é',
  "",
  "-->",
  "<v ",
  "0:01",
  "NOTE",
  "ER  -",
  "AU  - ",
  "null",
  "\n\n",
];

/** Generates a sample in which some ranges are replaced by a token, or by a long run of it. */
function generateMutatedSample(namePattern, ...extraTexts) {
  const texts = [...Deno.readDirSync(SAMPLES)].map(({ name }) => name).filter((name) =>
    namePattern.test(name)
  )
    .sort().map((name) => Deno.readTextFileSync(new URL(name, SAMPLES)));
  const edit = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom(...TOKENS), fc.constantFrom(1, 1, 1, 2, 500));
  return fc.tuple(fc.constantFrom(...texts, ...extraTexts), fc.array(edit, { maxLength: 6 })).map((
    [text, edits],
  ) =>
    Buffer.from(edits.reduce((text, [position, length, token, count]) => {
      const start = position % (text.length + 1);
      return text.slice(0, start) + token.repeat(count) + text.slice(start + length);
    }, text))
  );
}

function assertNoCrash(samples, checkSample) {
  const property = fc.asyncProperty(samples, async (bytes) => {
    try {
      await checkSample(bytes);
    } catch (error) {
      if (!(error instanceof SynesisError)) throw error;
    }
  });
  return fc.assert(property, getFuzzParameters(1000));
}

Deno.test("a mutated transcript yields text or a SynesisError", () =>
  assertNoCrash(generateMutatedSample(/\.(?:vtt|txt)$/), async (bytes) => {
    assert.doesNotMatch((await readDocument(bytes, "a.txt", {})).text, /^\s*$|\r|NaN|undefined/);
  }));

Deno.test("a mutated bibliography yields well-formed BibTeX or a SynesisError", () => {
  const bibtex =
    '@book{a,\n title = {A {B}},\n note = "C" # jan,\n file = {D:\\e\\},\n}\n@misc{b, crossref = {a}}';
  return assertNoCrash(generateMutatedSample(/\.(?:ris|nbib|json)$/, bibtex), (bytes) => {
    const { text, addedKeys } = planReferences(undefined, readReferences(bytes, "a", {}));
    const { entries, problems } = parseBibtex(text);
    assert.deepEqual(problems, []);
    assert.deepEqual(entries.map(({ key }) => key.text), addedKeys);
  });
});
