import assert from "node:assert/strict";
import { parseArguments, UsageError } from "./arguments.ts";

const description = { en: "", pt: "" };
const OPTIONS = {
  force: { description },
  output: { description, value: "FILE", short: "o" },
  format: { description, choices: ["text", "json"] },
};

const parseCommandLine = (line) => parseArguments(line.split(" "), OPTIONS);

Deno.test("parseArguments() preserves values and operands as strings", () => {
  assert.deepEqual(parseCommandLine("007 --force false -o 1e3 --format=json -- --force"), {
    operands: ["007", "false", "--force"],
    options: { force: true, output: "1e3", format: "json" },
  });
  assert.deepEqual(parseCommandLine("-").options, { force: false, output: undefined, format: undefined });
});

for (
  const [line, message] of [
    ["--froce", "There is no option `--froce`; did you mean `--force`?"],
    ["--__proto__", "There is no option `--__proto__`"],
    ["-x", "There is no option `-x`"],
    ["--format jsno", "`--format` takes one of `text`, `json`, not `jsno`; did you mean `json`?"],
    ["--output", "`--output` needs a value"],
    ["--output=", "`--output` needs a value"],
    ["-o --force", "`-o` needs a value"],
    ["--force=no", "`--force` takes no value"],
    ["-o a --output b", "`--output` can be given only once"],
  ]
) {
  Deno.test(`\`${line}\` is a usage error`, () => {
    assert.throws(() => parseCommandLine(line), (error) => {
      assert.equal(error.message, message);
      return error instanceof UsageError;
    });
  });
}
