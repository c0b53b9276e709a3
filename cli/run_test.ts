import assert from "node:assert/strict";
import { join } from "../compiler/base/paths.ts";
import { VERSION } from "../compiler/base/version.ts";
import { runSynesisSync } from "../testdata/support/cli.ts";
import { COMMON_OPTIONS, parseArguments } from "./args/arguments.ts";
import { formatCommandHelp } from "./commands/help.ts";
import { COMMANDS } from "./commands/registry.ts";
import { getSystemLanguage } from "./run.ts";

const EXAMPLE_DIRECTORY = join(import.meta.dirname, "../testdata/example");

Deno.test("synesis without arguments lists every command", () => {
  const { code, stdout } = runSynesisSync([]);
  assert.equal(code, 0);
  for (const name of COMMANDS.keys()) assert.match(stdout, new RegExp(`^  ${name} `, "m"));
});

Deno.test("--version and --credits print the version first, at any log level", () => {
  assert.deepEqual(runSynesisSync(["-vv", "-q", "--version"]), {
    code: 0,
    stdout: `synesis ${VERSION}\n`,
    stderr: "",
  });
  assert.ok(runSynesisSync(["--credits"]).stdout.startsWith(`synesis ${VERSION}\n\nThe Synesis language`));
});

Deno.test("help requires no operands and uses the locale's language", () => {
  const { code, stdout } = runSynesisSync(["validate-template", "-h"], { env: { LANG: "pt_BR.UTF-8" } });
  assert.equal(code, 0);
  assert.match(stdout, /^Uso: synesis validate-template FILE/m);
  assert.equal(runSynesisSync(["--lang", "pt", "help", "validate-template"]).stdout, stdout);
});

Deno.test("the help of --graph lists the file extensions that export accepts", async () => {
  const { default: command } = await COMMANDS.get("export").load();
  const acceptedExtensions = runSynesisSync(["export", EXAMPLE_DIRECTORY, "--graph", "network.png"]).stderr
    .match(/(?<=`)\.\w+/g);
  for (const description of Object.values(command.options.graph.description)) {
    assert.deepEqual(description.match(/\.\w+/g), acceptedExtensions);
  }
});

Deno.test("a usage error prints one line and a --help hint, and exits with 2", () => {
  for (
    const [args, stderr] of [
      [["chek"], "error: There is no command `chek`; did you mean `check`?\nSee `synesis --help`.\n"],
      [["constructor"], "error: There is no command `constructor`\nSee `synesis --help`.\n"],
      [
        ["check", "--stirct", "--lang=pt"],
        "erro: Não existe a opção `--stirct`; você quis dizer `--strict`?\nVeja `synesis check --help`.\n",
      ],
      [
        ["--strict", "check"],
        "error: `--strict` belongs after the command: `synesis check --strict`\nSee `synesis --help`.\n",
      ],
      [["--lang", "fr"], "error: `--lang` takes `en` or `pt`, not `fr`\nSee `synesis --help`.\n"],
      [
        ["validate-template"],
        "error: Something is missing: write `synesis validate-template FILE`\n" +
        "See `synesis validate-template --help`.\n",
      ],
    ]
  ) assert.deepEqual(runSynesisSync(args), { code: 2, stdout: "", stderr });
});

Deno.test("getSystemLanguage() reads the locale variables in gettext's order", () => {
  const detectLanguage = (variables) => getSystemLanguage(new Map(Object.entries(variables)));
  assert.equal(detectLanguage({ LANG: "pt_BR.UTF-8" }), "pt");
  assert.equal(detectLanguage({ LANG: "pt_BR.UTF-8", LC_MESSAGES: "en_GB" }), "en");
  assert.equal(detectLanguage({ LC_MESSAGES: "en_GB", LC_ALL: "pt_PT" }), "pt");
  assert.equal(detectLanguage({ LANG: "en_US", LC_ALL: "", LANGUAGE: "pt_BR:en" }), "pt");
  assert.equal(detectLanguage({ LC_ALL: "C", LANGUAGE: "pt_BR" }), "en");
});

for (const [name, { load }] of COMMANDS) {
  Deno.test(`the help of ${name} lists its options, and its examples parse`, async () => {
    const { default: command } = await load();
    const help = formatCommandHelp(name, command, "pt");
    for (const option of Object.keys(command.options)) assert.ok(help.includes(`--${option}`), option);
    assert.ok(command.examples.length > 0);
    for (const example of command.examples) {
      const argv = example.split(/ [>|#] /)[0].match(/"[^"]*"|'[^']*'|\S+/g);
      assert.deepEqual(argv.slice(0, 2), ["synesis", name]);
      const { operands } = parseArguments(argv.slice(2), { ...command.options, ...COMMON_OPTIONS });
      assert.ok(operands.length >= command.arity[0] && operands.length <= command.arity[1], example);
    }
  });
}
