/**
 * Registers each `synesis/*` command for `workspace/executeCommand` and as a custom request.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import type { Router } from "../core/router.ts";
import { CommandArguments } from "../explorer/arguments.ts";
import { EXPLORER_COMMANDS } from "../explorer/commands.ts";
import { ProjectSelector } from "../explorer/projects.ts";

export function registerExplorerHandlers(router: Router): lsp.ServerCapabilities {
  const { connection, session, diagnosticsScheduler } = router;
  const projects = new ProjectSelector(router);
  for (const [name, command] of EXPLORER_COMMANDS) {
    const executeCommand = async (rawArguments: unknown, signal: AbortSignal) => {
      // The client may not watch a changed file, or may send the file event after this request.
      session.rescan();
      const args = new CommandArguments(
        rawArguments,
        projects.defaultRoot,
        (path) => session.toIncludedPath(path),
      );
      return {
        success: true,
        ...await command({ args, projects, connection, session, diagnosticsScheduler, signal }),
      };
    };
    router.onCommand(name, executeCommand);
    router.onRequest(name, executeCommand);
  }
  return {};
}
