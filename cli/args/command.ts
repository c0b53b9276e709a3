/**
 * The declaration of a subcommand: its options, its help and its `run` function.
 *
 * @module
 */

import type { Language, LocalizedText } from "../../compiler/base/mod.ts";

export const EXIT_STATUS = { success: 0, failure: 1, fatal: 2 } as const;

export interface Option {
  readonly description: LocalizedText;
  /** The placeholder of its value in the help. An option without one is a boolean flag. */
  readonly value?: string;
  readonly choices?: readonly string[];
  /** Whether it may be given several times. Its value is then a list. */
  readonly repeatable?: boolean;
  /** A one-letter alias, without the dash. */
  readonly short?: string;
}

export type Options = Readonly<Record<string, Option>>;

type ValueOf<O extends Option> = O extends { repeatable: true } ? readonly string[] | undefined
  : O extends { choices: readonly (infer Choice)[] } ? Choice | undefined
  : O extends { value: string } ? string | undefined
  : boolean;

export interface Invocation<O extends Options> {
  /** The arguments that are not options. */
  readonly operands: readonly string[];
  readonly options: { readonly [Name in keyof O]: ValueOf<O[Name]> };
  /** From `--lang`, which every command takes, or else from the locale. */
  readonly language: Language;
}

export interface Command<O extends Options = Options> {
  /** What follows the command's name in the usage line, such as `[PATH...]`. */
  readonly operands: string;
  /** The minimum and maximum number of operands. */
  readonly arity: readonly [number, number];
  readonly description: LocalizedText;
  /** By name, without the dashes. */
  readonly options: O;
  /** Complete command lines. */
  readonly examples: readonly string[];
  /** Returns the exit status. */
  run(invocation: Invocation<O>): number | Promise<number>;
}

export function defineCommand<const O extends Options>(definition: Command<O>): Command<O> {
  return definition;
}
