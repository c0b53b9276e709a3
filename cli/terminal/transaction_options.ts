/**
 * Connects write transactions to the process: signals abort them, and waits and rollbacks are logged.
 *
 * @module
 */

import { type Language, quoteDisplayPath, SynesisError } from "../../compiler/base/mod.ts";
import type { TransactionOptions } from "../../compiler/vfs/transaction/mod.ts";
import { logMessage } from "./log.ts";

/** A signal stopped a write, which has been rolled back. */
export class InterruptedError extends SynesisError {
  constructor(readonly exitStatus: number) {
    super("interrupted", {
      en: "Interrupted. No file was changed.",
      pt: "Interrompido. Nenhum arquivo foi alterado.",
    });
  }
}

/** The exit status for each signal, by the shell's convention. */
const SIGNAL_STATUSES: Partial<Record<Deno.Signal, number>> = Deno.build.os === "windows"
  ? { SIGINT: 130, SIGBREAK: 130 }
  : { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

/** A shorter wait is not logged. */
const WAIT_NOTICE_MS = 1000;

export function createTransactionOptions(language: Language): TransactionOptions {
  let noticeTime: number | undefined;
  return {
    createAbortScope: interceptSignals,
    onWait(directory) {
      if (performance.now() < (noticeTime ??= performance.now() + WAIT_NOTICE_MS)) return;
      noticeTime = Infinity;
      const message = {
        en: `Waiting for another \`synesis\` command that is writing in ${quoteDisplayPath(directory)}.`,
        pt: `Aguardando outro comando \`synesis\` que está gravando em ${quoteDisplayPath(directory)}.`,
      };
      logMessage("note", message[language], language);
    },
    onRollback(messages) {
      for (const { severity, message } of messages) logMessage(severity, message[language], language);
    },
  };
}

function interceptSignals(): Disposable & { readonly signal: AbortSignal } {
  const controller = new AbortController();
  const listeners = Object.entries(SIGNAL_STATUSES).map(([signal, status]) =>
    [signal as Deno.Signal, () => controller.abort(new InterruptedError(status))] as const
  );
  for (const [signal, listener] of listeners) Deno.addSignalListener(signal, listener);
  return {
    signal: controller.signal,
    [Symbol.dispose]() {
      for (const [signal, listener] of listeners) Deno.removeSignalListener(signal, listener);
    },
  };
}
