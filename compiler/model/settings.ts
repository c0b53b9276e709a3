import { getChildNodes, getChildToken, type Node, unquoteToken } from "../syntax/tree.ts";
import type { SpannedText } from "../text/span.ts";

/** A `PROPERTY value` line of an `EXPORT` or `PHASE` block. */
export interface Setting {
  readonly node: Node;
  /** In upper case. */
  readonly name: string;
  readonly nameToken: SpannedText;
  /** Without quotes. Undefined if the value is missing or only whitespace. */
  readonly value: SpannedText | undefined;
}

export function parseSettings(block: Node): Setting[] {
  return getChildNodes(block, "setting").map((node): Setting => {
    const nameToken = getChildToken(node, "keyword")!;
    const token = getChildToken(node, "path") ?? getChildToken(node, "text");
    const isQuoted = token && token.text.length > 1 && token.text.startsWith('"') &&
      token.text.endsWith('"');
    const value = isQuoted ? unquoteToken(token) : token;
    return {
      node,
      name: nameToken.text.toUpperCase(),
      nameToken,
      value: value?.text.trim() ? value : undefined,
    };
  });
}

/** Returns the first setting of `block` with the given `name`. */
export function findSetting(
  block: { readonly settings: readonly Setting[] },
  name: string,
): Setting | undefined {
  return block.settings.find((setting) => setting.name === name);
}
