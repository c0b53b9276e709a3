/**
 * Rolls back a transaction left incomplete by a killed command, so that the server does not load a partially
 * written project.
 *
 * @module
 */

import * as lsp from "vscode-languageserver";
import { dirname, SynesisError } from "../../compiler/base/mod.ts";
import { describeRollback, recoverTransaction } from "../../compiler/vfs/transaction/mod.ts";
import type { Session } from "./session.ts";

/** Skips transactions in progress. If a rollback fails, the next CLI command reports the error. */
export async function recoverActiveProjects(connection: lsp.Connection, session: Session): Promise<void> {
  for (const directory of session.activeProjects.map((path) => dirname(path))) {
    const recovery = await recoverTransaction(session.workspace.fileSystem, directory).catch((error) => {
      if (!(error instanceof SynesisError)) throw error;
    });
    if (recovery?.status !== "rolled-back") continue;
    for (
      const { severity, message } of describeRollback(directory, recovery.conflicts, (path) => `\`${path}\``)
    ) {
      const type = severity === "warning" ? lsp.MessageType.Warning : lsp.MessageType.Info;
      await connection.sendNotification(lsp.ShowMessageNotification.type, {
        type,
        message: session.client.localize(message),
      });
    }
  }
}
