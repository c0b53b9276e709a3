import { isIdentifier } from "../syntax/names.ts";
import { getChildNodes, getChildToken, type Node } from "../syntax/tree.ts";
import type { SpannedText } from "../text/span.ts";
import type { Manifest } from "./manifest.ts";

/** A line of `QUESTIONS`. */
export interface Question {
  readonly node: Node;
  /** Empty in a line without a colon. */
  readonly id: string;
  readonly idToken: SpannedText | undefined;
  readonly text: string;
}

/** Parses every line of every `QUESTIONS` block, including invalid lines. */
export function parseQuestionLines(manifest: Manifest | undefined): Question[] {
  return (manifest?.getNodes("QUESTIONS") ?? []).flatMap((block) => getChildNodes(block, "entry")).map(
    (node): Question => {
      const idToken = getChildToken(node, "name");
      return {
        node,
        id: idToken?.text ?? "",
        idToken,
        text: getChildToken(node, "text")?.text ?? "",
      };
    },
  );
}

/** The research questions that have both an id and a text, in file order. */
export function getValidQuestions(manifest: Manifest | undefined): Question[] {
  return parseQuestionLines(manifest).filter(({ id, text }) => isIdentifier(id) && text !== "");
}
