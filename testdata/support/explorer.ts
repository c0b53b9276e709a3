/**
 * Starts the server on an on-disk fixture and sends commands as the official VS Code extension does.
 *
 * @module
 */

import assert from "node:assert/strict";
import { createDiskFixture, readFixture } from "./fixture.ts";
import { startServer } from "./server.ts";

export const GARDEN_FIXTURE = `
-- garden.bib --
@article{Lima2021, title = {{Hortas} de M{\\"u}ller}, abstract = {We lend tools.}}
-- garden.syno --
ONTOLOGY Trust
    description: Relying on others
END ONTOLOGY

ONTOLOGY Tool_Sharing
    description: Lending
END ONTOLOGY
-- notes/a.syn --
SOURCE @Lima2021
    place: Porto
END SOURCE

ITEM @Lima2021
    quote: We lend tools to people we know.
    code: Trust, Tool_Sharing
    chain: Trust -> ENABLES -> Tool_Sharing
END ITEM
`;

export async function startExplorerServer(text: string) {
  const directory = createDiskFixture(readFixture(text).files);
  const client = startServer();
  const initializeResult = await client.initialize(directory.root);
  const sendCommand = (name: string, args = {}) =>
    client.request<Record<string, unknown>>("workspace/executeCommand", {
      command: `synesis/${name}`,
      arguments: [{ workspaceRoot: directory.root, ...args }],
    });
  return {
    directory,
    client,
    initializeResult,
    sendCommand,
    /** Asserts that the command succeeds, and returns its response without `success`. */
    async runCommand(name: string, args = {}) {
      const { success, ...response } = await sendCommand(name, args);
      assert.equal(success, true, `${name}: ${response.error}`);
      return response;
    },
    async [Symbol.asyncDispose]() {
      await client[Symbol.asyncDispose]();
      directory[Symbol.dispose]();
    },
  };
}

/** Returns the server's commands that are also custom requests. The commands of transcripts are not. */
export function listExplorerCommands(
  capabilities: { executeCommandProvider: { commands: string[] } },
): string[] {
  return capabilities.executeCommandProvider.commands.filter((name) =>
    name.startsWith("synesis/") && !["synesis/codePassage", "synesis/showItem"].includes(name)
  );
}
