import type { LocalizedText } from "./i18n.ts";

/** The kind of a `SynesisError`. Programs may depend on these values, and not on messages. */
export type ErrorCode =
  | "project-not-found"
  | "ambiguous-project"
  | "invalid-project"
  | "unreliable-data"
  | "no-source-texts"
  | "invalid-argument"
  | "invalid-query"
  | "invalid-file"
  | "unknown-name"
  | "ambiguous-name"
  | "refactoring-rejected"
  | "export-rejected"
  | "limit-exceeded"
  | "write-rejected"
  | "write-conflict"
  | "write-failed"
  | "interrupted";

/** Formats the name of a library option for the caller's interface, such as `where` as `--where`. */
export type OptionFormatter = (option: string) => string;

/**
 * An operation that failed or was rejected. No file has been changed.
 *
 * @example
 * ```ts
 * import { openProject, SynesisError } from "@synesis/synesis";
 *
 * try {
 *   await openProject("no-such-study");
 * } catch (error) {
 *   if (error instanceof SynesisError) console.log(error.code); // project-not-found
 * }
 * ```
 */
export class SynesisError extends Error {
  override readonly name = "SynesisError";
  readonly code: ErrorCode;
  /** The message in English and Portuguese. */
  readonly localizedMessage: LocalizedText;
  /** Returns the message with the names of options formatted by `formatOption`. */
  readonly formatMessage: (formatOption: OptionFormatter) => LocalizedText;

  constructor(code: ErrorCode, message: LocalizedText | ((formatOption: OptionFormatter) => LocalizedText)) {
    const formatMessage = typeof message === "function" ? message : () => message;
    const localizedMessage = formatMessage((option) => option);
    super(localizedMessage.en);
    this.code = code;
    this.localizedMessage = localizedMessage;
    this.formatMessage = formatMessage;
  }
}

/** Returns `undefined` if `action` throws. */
export function tryOrUndefined<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
