/**
 * Parses command-line arguments into options and operands. Values stay strings.
 *
 * @module
 */

import arg from "arg";
import {
  appendHint,
  findClosestName,
  formatOptionalSuggestion,
  type LocalizedText,
  quoteList,
  quoteText,
  SynesisError,
} from "../../compiler/base/mod.ts";
import type { Option, Options } from "./command.ts";

/** An error in the command-line arguments. Its message is followed by a pointer to `--help`. */
export class UsageError extends SynesisError {
  constructor(message: LocalizedText) {
    super("invalid-argument", message);
  }
}

export const COMMON_OPTIONS = {
  lang: {
    value: "LANG",
    description: {
      en: "The language of messages: en or pt (default: your system's)",
      pt: "O idioma das mensagens: en ou pt (padrão: o do sistema)",
    },
  },
  help: { short: "h", description: { en: "Show this help", pt: "Mostra esta ajuda" } },
} as const satisfies Options;

/** The options that precede the subcommand. */
export const PROGRAM_OPTIONS = {
  ...COMMON_OPTIONS,
  version: { short: "V", description: { en: "Show the version", pt: "Mostra a versão" } },
  credits: { description: { en: "Show where Synesis comes from", pt: "Mostra a origem do Synesis" } },
} as const satisfies Options;

export interface ParsedArguments {
  readonly operands: string[];
  readonly options: Record<string, string | string[] | boolean | undefined>;
}

export function parseArguments(
  argv: string[],
  declaredOptions: Options,
  { stopAtPositional = false } = {},
): ParsedArguments {
  const spec: arg.Spec = {};
  for (const [name, option] of Object.entries(declaredOptions)) {
    spec[`--${name}`] = takesValue(option) ? [String] : Boolean;
    if (option.short) spec[`-${option.short}`] = `--${name}`;
  }
  let parsed: arg.Result<arg.Spec>;
  try {
    parsed = arg(spec, { argv, stopAtPositional });
  } catch (error) {
    throw error instanceof arg.ArgError ? toUsageError(error, declaredOptions) : error;
  }

  const options: ParsedArguments["options"] = {};
  for (const [name, option] of Object.entries(declaredOptions)) {
    const flag = `--${name}`;
    const values: string[] = parsed[flag] ?? [];
    if (!takesValue(option)) options[name] = flag in parsed;
    else if (!option.repeatable) options[name] = parseOptionValue(flag, option, values);
    else if (values.length > 0) {
      options[name] = values.map((value) => parseOptionValue(flag, option, [value])!);
    }
    // `arg` would parse `--force=no` as `--force`.
    if (options[name] === true && argv.some((argument) => argument.startsWith(`${flag}=`))) {
      throw new UsageError({
        en: `${quoteText(flag)} takes no value`,
        pt: `${quoteText(flag)} não recebe valor`,
      });
    }
  }
  return { operands: parsed._, options };
}

export function takesValue({ value, choices }: Option): boolean {
  return value !== undefined || choices !== undefined;
}

function parseOptionValue(flag: string, { choices }: Option, values: string[]): string | undefined {
  const [value] = values;
  if (values.some((other) => other !== value)) {
    throw new UsageError({
      en: `${quoteText(flag)} can be given only once`,
      pt: `${quoteText(flag)} só pode ser usada uma vez`,
    });
  }
  if (value === "") throw createMissingValueError(flag);
  if (value === undefined || !choices || choices.includes(value)) return value;
  throw createUnknownValueError(value, choices, {
    en: `${quoteText(flag)} takes one of ${quoteList(choices)}, not ${quoteText(value)}`,
    pt: `${quoteText(flag)} aceita ${quoteList(choices)}, e não ${quoteText(value)}`,
  });
}

function toUsageError({ code, message }: arg.ArgError, declaredOptions: Options): UsageError {
  const flag = message.slice(message.indexOf(": ") + 2).replace(/ \(alias for .*/, "");
  if (code !== "ARG_UNKNOWN_OPTION") return createMissingValueError(flag);
  const suggestion = findClosestName(flag.replace(/^-+/, ""), Object.keys(declaredOptions));
  const description = {
    en: `There is no option ${quoteText(flag)}`,
    pt: `Não existe a opção ${quoteText(flag)}`,
  };
  return new UsageError(appendHint(description, formatOptionalSuggestion(suggestion && `--${suggestion}`)));
}

function createMissingValueError(flag: string): UsageError {
  return new UsageError({
    en: `${quoteText(flag)} needs a value`,
    pt: `${quoteText(flag)} precisa de um valor`,
  });
}

export function createUnknownValueError(
  argument: string,
  choices: Iterable<string>,
  message: LocalizedText,
): UsageError {
  return new UsageError(appendHint(message, formatOptionalSuggestion(findClosestName(argument, choices))));
}
