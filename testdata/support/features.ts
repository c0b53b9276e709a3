/**
 * Runs language features on a fixture without a server.
 *
 * @module
 */

import { Client } from "../../lsp/protocol/client.ts";
import { uriToPath } from "../../lsp/protocol/uris.ts";
import { createMemoryFixture } from "./fixture.ts";

/** Creates the request context at `$0`, or at the start of the file named by `options.file`. */
export function createFeatureFixture(
  text: string,
  options: { capabilities?: object; language?: "en" | "pt"; eol?: string; file?: string } = {},
) {
  const fixture = createMemoryFixture(text, options);
  const client = new Client(options.capabilities, options.language);
  const { path, offset } = fixture.cursor ?? { path: fixture.path(options.file!), offset: 0 };
  const getFile = (path: string) => fixture.project.files.get(path)!;
  return {
    fixture,
    context: { project: fixture.project, file: getFile(path), offset, client },
    /** The ranges that the carets mark, as protocol locations. */
    markedLocations: fixture.marks.map(({ name, start, end }) =>
      client.toLocation({ file: getFile(fixture.path(name)), start, end })
    ),
    /** Returns the text in a protocol range. */
    getRangeText(
      range: { start: { line: number; character: number }; end: { line: number; character: number } },
      uri?: string,
    ) {
      const file = getFile(uri ? uriToPath(uri) : path);
      return file.slice(client.fromProtoRange(file, range));
    },
  };
}
