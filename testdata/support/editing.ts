/**
 * Completion on a fixture, and protocol edits applied as a client would.
 *
 * @module
 */

import type * as lsp from "vscode-languageserver";
import { TextDocument } from "npm:vscode-languageserver-textdocument@1.0.16";
import { getCompletions } from "../../lsp/features/completion/mod.ts";
import { createFeatureFixture } from "./features.ts";

export function applyProtocolEdits(text: string, edits: lsp.TextEdit[]): string {
  return TextDocument.applyEdits(TextDocument.create("", "synesis", 0, text), edits);
}

export function requestCompletion(
  text: string,
  { completionItem = {}, trigger = "", projects = [], ...options }: {
    completionItem?: object;
    trigger?: string;
    /** The names of other project files in the fixture. */
    projects?: string[];
    eol?: string;
    language?: "en" | "pt";
  } = {},
) {
  const { context, fixture } = createFeatureFixture(text, {
    ...options,
    capabilities: { textDocument: { completion: { completionItem } } },
  });
  const list = getCompletions(
    context,
    { vfs: fixture.workspace.vfs, getProjectPaths: () => projects.map((name) => fixture.path(name)) },
    trigger ? { triggerKind: 2, triggerCharacter: trigger } : undefined,
  );
  const getItem = (label: string) => list.items.find((item) => item.label === label)!;
  return {
    ...list,
    context,
    labels: list.items.map(({ label }) => label),
    getItem,
    /** Returns the file's text after accepting the item with `label`. */
    acceptItem(label: string) {
      const { textEdit, additionalTextEdits = [] } = getItem(label);
      return applyProtocolEdits(context.file.text, [...additionalTextEdits, textEdit as lsp.TextEdit]);
    },
  };
}
