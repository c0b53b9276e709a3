/**
 * Keywords of templates and project files.
 *
 * @module
 */

import { getChildNodes, type Node, type NodeKind } from "../../../compiler/syntax/mod.ts";
import { INDENT, touchesOffset } from "../../../compiler/text/mod.ts";
import { type CompletionCandidate, createKeywordCandidate } from "./list.ts";

/** Creates a keyword that opens a block. `header` and `body` use snippet syntax. */
export function createOpeningCandidate(label: string, header = "", body = ["$0"]): CompletionCandidate {
  const lines = [`${label} ${header}`.trim(), ...body.map((line) => INDENT + line), `END ${label}`];
  return createKeywordCandidate(label, header && " ", lines);
}

export function getClosingCandidates(block: Node, phrase: string = block.kind): CompletionCandidate[] {
  return getChildNodes(block, "end").length > 0 ? [] : [createKeywordCandidate(`END ${phrase}`)];
}

/** Returns the remainder of each of `phrases` that starts with `precedingTokens`. */
export function completePhrases(
  phrases: readonly string[],
  precedingTokens: readonly string[],
): CompletionCandidate[] {
  const prefix = precedingTokens.map((token) => `${token} `).join("");
  return phrases.filter((phrase) => phrase.startsWith(prefix)).map((phrase) =>
    createKeywordCandidate(phrase.slice(prefix.length))
  );
}

/** Returns the statements of `block`, except the one at `offset`. */
export function getOtherStatements(block: Node, offset: number, kind?: NodeKind): Node[] {
  return getChildNodes(block, kind).filter((line) => !touchesOffset(line, offset));
}
