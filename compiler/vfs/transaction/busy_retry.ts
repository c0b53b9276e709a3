/**
 * Retries of operations on a file that another program has open. On Windows, virus scanners and synchronization
 * clients open a file briefly after each change, and that blocks its replacement.
 *
 * @module
 */

import type { LocalizedText } from "../../base/i18n.ts";

/** About 1.5 seconds in total. */
const RETRY_DELAYS_MS = [10, 20, 50, 100, 200, 300, 400, 400];
/** `ERROR_ACCESS_DENIED`, `ERROR_SHARING_VIOLATION`, `ERROR_LOCK_VIOLATION` and `ERROR_USER_MAPPED_FILE`. */
const WINDOWS_BUSY_ERROR = /\(os error (5|32|33|1224)\)/;

/** `path` was still busy after the last retry. */
export class FileBusyError extends Error {
  readonly localizedMessage: LocalizedText;

  constructor(path: string) {
    const en = `\`${path}\` is open in another program, or access to it is denied`;
    super(en);
    this.localizedMessage = {
      en,
      pt: `\`${path}\` está aberto em outro programa, ou o acesso a ele foi negado`,
    };
  }
}

/** On other systems, a mounted Windows share reports a sharing violation as `EBUSY`. */
export function isBusyError(error: unknown, os = Deno.build.os): boolean {
  return error instanceof Error &&
    (Reflect.get(error, "code") === "EBUSY" || (os === "windows" && WINDOWS_BUSY_ERROR.test(error.message)));
}

/** Calls `action`, which must be safe to repeat after a failure, until `path` is not busy. */
export async function retryWhileBusy<Result>(
  path: string,
  action: () => Result | Promise<Result>,
): Promise<Result> {
  for (let attempt = 0;; attempt++) {
    try {
      return await action();
    } catch (error) {
      if (!isBusyError(error)) throw error;
      if (attempt === RETRY_DELAYS_MS.length) throw new FileBusyError(path);
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[attempt]));
    }
  }
}

export function describeFailure(error: unknown): LocalizedText {
  if (error instanceof FileBusyError) return error.localizedMessage;
  const message = error instanceof Error ? error.message : String(error);
  return { en: message, pt: message };
}
