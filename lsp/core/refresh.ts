/**
 * Refresh requests. A client re-requests semantic tokens, inlay hints and code lenses when their document
 * changes, but needs a refresh request when a change to another file invalidates them.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { hasSameElements } from "../../compiler/base/mod.ts";
import type { TextFile } from "../../compiler/text/mod.ts";
import { logError } from "../protocol/transport.ts";
import type { Router } from "./router.ts";
import type { RequestContext } from "./session.ts";

/** The values from other files on which a response depends. */
type Dependencies = readonly unknown[];

/**
 * Sends `refreshRequest` after a validation if `getDependencies` has changed for a response that the client
 * displays. Handlers must pass each request context to the returned function, which records it.
 */
export function registerRefresh(
  { connection, session, diagnosticsScheduler }: Router,
  refreshRequest: lsp.RequestType0<void, void>,
  capability: { refreshSupport?: boolean } | undefined,
  getDependencies: (requestContext: RequestContext) => Dependencies,
): (requestContext: RequestContext) => RequestContext {
  if (!capability?.refreshSupport) return (requestContext) => requestContext;
  const { client, workspace } = session;
  const responses = new Map<string, { file: TextFile; dependencies: Dependencies }>();

  diagnosticsScheduler.addPostRunTask(function* () {
    for (const [path, response] of responses) {
      const { file, dependencies } = response;
      if (!client.getDocument(path) || workspace.vfs.read(path) !== file) {
        responses.delete(path);
        continue;
      }
      const project = yield* workspace.createProjectTask(session.findProjectPaths(path)[0]);
      if (
        responses.get(path) !== response ||
        hasSameElements(dependencies, getDependencies({ project, file, client }))
      ) continue;
      responses.clear();
      connection.sendRequest(refreshRequest).catch(logError);
    }
  });
  return (requestContext) => {
    responses.set(requestContext.file.path, {
      file: requestContext.file,
      dependencies: getDependencies(requestContext),
    });
    return requestContext;
  };
}
