import type { Connection } from "vscode-languageserver";
import type { DiagnosticsScheduler } from "../core/diagnostics_scheduler.ts";
import type { Session } from "../core/session.ts";
import type { CommandArguments } from "./arguments.ts";
import type { ProjectSelector } from "./projects.ts";

/** The input of an Explorer command. */
export interface ExplorerCommandContext {
  readonly connection: Connection;
  readonly session: Session;
  readonly diagnosticsScheduler: DiagnosticsScheduler;
  readonly args: CommandArguments;
  readonly projects: ProjectSelector;
  readonly signal: AbortSignal;
}

/** Returns the response body. `success` defaults to true, so only a failure sets it. */
export type ExplorerCommand = (context: ExplorerCommandContext) => Promise<object>;
