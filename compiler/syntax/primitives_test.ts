import assert from "node:assert/strict";
import {
  chainMap,
  createFailure,
  createScanner,
  createSuccess,
  mapWithInput,
  matchPattern,
  P,
  parseAt,
  repeatUntil,
  runAt,
  withRelativeOffsets,
} from "./primitives.ts";

const letter = matchPattern(/[a-z]/, ([text]) => text);
const digit = matchPattern(/\d/, ([text]) => Number(text));

function getParseResult(parser, input, offset = 0) {
  const { status, value, index } = runAt(parser, input, offset);
  return status ? { value, index } : undefined;
}

Deno.test("runAt() runs a Parsimmon parser at an offset, without requiring the end of the input", () => {
  assert.deepEqual(getParseResult(P.string("b"), "abc", 1), { value: "b", index: 2 });
  assert.equal(getParseResult(P.string("b"), "abc"), undefined);
});

Deno.test("createSuccess() and createFailure() have the members of Parsimmon's own replies", () => {
  assert.deepEqual(Object.keys(createSuccess(1, "a")), Object.keys(P.makeSuccess(1, "a")));
  assert.deepEqual(Object.keys(createFailure()), Object.keys(P.makeFailure(1, "a")));
});

Deno.test("Parsimmon returns the later of two adapter replies without merging them", () => {
  let lastReply;
  const recordingParser = createScanner((_, offset) => lastReply = createSuccess(offset, "last"));
  assert.equal(runAt(P.alt(digit, letter, recordingParser), "!", 0), lastReply);
});

Deno.test("Parsimmon's combinators accept adapter parsers, and leave the shared expectations empty", () => {
  const pairs = P.seq(P.lookahead(letter).then(letter), P.notFollowedBy(letter).then(digit));
  assert.deepEqual(getParseResult(pairs.atMost(Infinity), "a1b2cc"), {
    value: [["a", 1], ["b", 2]],
    index: 4,
  });
  assert.deepEqual(getParseResult(pairs.atMost(1), "a1b2"), { value: [["a", 1]], index: 2 });
  assert.deepEqual(createFailure().expected, []);
});

Deno.test("parseAt() throws with the offset if the parser fails", () => {
  assert.throws(() => parseAt(digit, "1a", 1), /offset 1/);
});

Deno.test("repeatUntil() stops after the last item, or before a failure", () => {
  const digits = repeatUntil(digit, (value) => value === 0);
  assert.deepEqual(getParseResult(digits, "102"), { value: [1, 0], index: 2 });
  assert.deepEqual(getParseResult(digits, "1a"), { value: [1], index: 1 });
});

Deno.test("chainMap() selects the second parser by the first value, and fails if either fails", () => {
  const lengthPrefixed = chainMap(digit, (count) => letter.times(count), (...args) => args);
  assert.deepEqual(getParseResult(lengthPrefixed, "2abc"), { value: [2, ["a", "b"], "2abc", 3], index: 3 });
  assert.equal(getParseResult(lengthPrefixed, "2a"), undefined);
  assert.equal(getParseResult(lengthPrefixed, "a"), undefined);
});

Deno.test("withRelativeOffsets() counts offsets from where the parser starts", () => {
  const parser = withRelativeOffsets(mapWithInput(letter, (...args) => args));
  assert.deepEqual(getParseResult(parser, "12ab", 2), { value: ["a", "ab", 1], index: 3 });
});

Deno.test("only the adapter imports Parsimmon or uses its private members", () => {
  const listSources = (directory) =>
    [...Deno.readDirSync(directory)].flatMap(({ name, isDirectory }) =>
      isDirectory ? listSources(new URL(`${name}/`, directory)) : new URL(name, directory)
    );
  const matchingFiles = listSources(new URL("./", import.meta.url)).filter((url) =>
    !url.pathname.endsWith("_test.ts") &&
    /"parsimmon"|\._\(|\.furthest\b|\bfurthest:/.test(Deno.readTextFileSync(url))
  );
  assert.deepEqual(matchingFiles.map(String), [import.meta.resolve("./primitives.ts")]);
});
