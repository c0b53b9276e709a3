/**
 * Parses the arguments, loads and runs one subcommand, and prints any thrown error without its stack.
 *
 * @module
 */

import { type Language, parseLanguage, quoteText, SynesisError, VERSION } from "../compiler/base/mod.ts";
import {
  COMMON_OPTIONS,
  createUnknownValueError,
  parseArguments,
  type ParsedArguments,
  PROGRAM_OPTIONS,
  UsageError,
} from "./args/arguments.ts";
import { type Command, EXIT_STATUS, type Invocation, type Options } from "./args/command.ts";
import { COMMANDS } from "./commands/registry.ts";
import { formatError } from "./render/errors.ts";
import { logMessage } from "./terminal/log.ts";
import { printErrorLine, printLine } from "./terminal/terminal.ts";
import { InterruptedError } from "./terminal/transaction_options.ts";

/** The Python toolchain's log levels. They are accepted before the subcommand, and ignored. */
const LOG_LEVELS: Options = {
  verbose: { short: "v", description: { en: "", pt: "" } },
  quiet: { short: "q", description: { en: "", pt: "" } },
};

/** Returns the exit status. */
export async function runProgram(args: string[]): Promise<number> {
  let language = prescanLanguage(args) ?? getSystemLanguage(Deno.env);
  let helpCommand = "synesis --help";
  try {
    await validateArgumentOrder(args);
    const program = parseArguments(args, { ...PROGRAM_OPTIONS, ...LOG_LEVELS }, { stopAtPositional: true });
    language = getLanguageOption(program) ?? language;
    const isHelpCommand = program.operands[0] === "help";
    const [name, ...rest] = program.operands.slice(isHelpCommand ? 1 : 0);
    if (program.options.version) return printResult(`synesis ${VERSION}`);
    if (program.options.credits) {
      return printResult((await import("./commands/help.ts")).formatCredits(language));
    }
    if (name === undefined || name === "help") {
      return printResult((await import("./commands/help.ts")).formatProgramHelp(language));
    }

    const command = await loadCommand(name);
    helpCommand = `synesis ${name} --help`;
    const parsed = parseArguments(rest, { ...command.options, ...COMMON_OPTIONS });
    language = getLanguageOption(parsed) ?? language;
    if (isHelpCommand || program.options.help || parsed.options.help) {
      return printResult((await import("./commands/help.ts")).formatCommandHelp(name, command, language));
    }
    validateArity(name, command, parsed.operands);
    return await command.run({ ...parsed, language } as Invocation<Options>);
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) return EXIT_STATUS.success;
    logMessage("error", formatError(error, language), language);
    if (
      error instanceof UsageError || (error instanceof SynesisError && error.code === "ambiguous-project")
    ) {
      printErrorLine(`${{ en: "See", pt: "Veja" }[language]} \`${helpCommand}\`.`);
    }
    return error instanceof InterruptedError ? error.exitStatus : EXIT_STATUS.fatal;
  }
}

function printResult(text: string): number {
  printLine(text);
  return EXIT_STATUS.success;
}

async function loadCommand(name: string): Promise<Command> {
  const entry = COMMANDS.get(name);
  if (entry) return (await entry.load()).default;
  throw createUnknownValueError(name, COMMANDS.keys(), {
    en: `There is no command ${quoteText(name)}`,
    pt: `Não existe o comando ${quoteText(name)}`,
  });
}

/** Throws a `UsageError` if a subcommand's option precedes the subcommand, as in `synesis --strict check`. */
async function validateArgumentOrder([first, ...rest]: string[]): Promise<void> {
  const name = first?.startsWith("--") ? rest.find((argument) => COMMANDS.has(argument)) : undefined;
  if (name === undefined || !Object.hasOwn((await loadCommand(name)).options, first.slice(2))) return;
  throw new UsageError({
    en: `\`${first}\` belongs after the command: \`synesis ${name} ${first}\``,
    pt: `\`${first}\` vem depois do comando: \`synesis ${name} ${first}\``,
  });
}

function validateArity(
  name: string,
  { arity: [minCount, maxCount], operands: usage }: Command,
  operands: string[],
): void {
  if (operands.length < minCount) {
    throw new UsageError({
      en: `Something is missing: write \`synesis ${name} ${usage}\``,
      pt: `Falta algo: escreva \`synesis ${name} ${usage}\``,
    });
  }
  if (operands.length > maxCount) {
    throw new UsageError({
      en: `${quoteText(operands[maxCount])} is one argument too many for \`synesis ${name}\``,
      pt: `${quoteText(operands[maxCount])} é um argumento a mais para \`synesis ${name}\``,
    });
  }
}

function getLanguageOption({ options: { lang } }: ParsedArguments): Language | undefined {
  if (typeof lang !== "string") return undefined;
  if (/^(en|pt)(?![a-z])/i.test(lang)) return parseLanguage(lang);
  throw new UsageError({
    en: `\`--lang\` takes \`en\` or \`pt\`, not ${quoteText(lang)}`,
    pt: `\`--lang\` aceita \`en\` ou \`pt\`, e não ${quoteText(lang)}`,
  });
}

/** Finds `--lang` before parsing, so that a usage error is reported in that language. */
function prescanLanguage(args: string[]): Language | undefined {
  const match = /(?:^|\0)--lang[=\0](en|pt)/i.exec(args.join("\0"));
  return match ? parseLanguage(match[1]) : undefined;
}

/** Reads the locale variables in gettext's order. Windows sets none of these variables. */
export function getSystemLanguage(env: { get(name: string): string | undefined }): Language {
  const locale = env.get("LC_ALL") || env.get("LC_MESSAGES") || env.get("LANG");
  if (locale === "C" || locale === "POSIX") return "en";
  return parseLanguage(
    env.get("LANGUAGE") || locale || (Deno.build.os === "windows" ? navigator.language : ""),
  );
}
