/**
 * Fixtures and assertions that the tests of several language features share.
 *
 * @module
 */

import assert from "node:assert/strict";
import { getSemanticTokens, LEGEND } from "../../lsp/features/semantic_tokens.ts";
import { createFeatureFixture } from "./features.ts";

const serializeSorted = (locations) => locations.map((value) => JSON.stringify(value)).sort();

export function assertLocations(feature, text) {
  for (const eol of ["\n", "\r\n", "\r"]) {
    const { context, markedLocations } = createFeatureFixture(text, { eol });
    assert.ok(markedLocations.length > 0);
    assert.deepEqual(serializeSorted(feature(context)), serializeSorted(markedLocations));
  }
}

export function renderTokens(text, options, range) {
  const { context, getRangeText } = createFeatureFixture(text, options);
  const { data } = getSemanticTokens(context, range);
  const tokens = [];
  for (let index = 0, line = 0, character = 0; index < data.length; index += 5) {
    assert.ok(data[index] >= 0 && data[index + 1] >= 0);
    character = (data[index] > 0 ? 0 : character) + data[index + 1];
    line += data[index];
    const tokenText = getRangeText({
      start: { line, character },
      end: { line, character: character + data[index + 2] },
    });
    tokens.push(`${LEGEND.tokenTypes[data[index + 3]]}${data[index + 4] ? "!" : ""} ${tokenText}`);
  }
  return tokens;
}

export const OUTLINE_FIXTURE = `-- a.syn --
$0SOURCE @ana
END SOURCE
ITEM @ana
    quote: One
        two
    bad line
END ITEM

ITEM @bia
    quote: Unclosed
# a
# b
ITEM @ana
END ITEM
`;

export const CONCEPT_FIXTURE = `-- c.syno --
$0ONTOLOGY Coesão_Social
END ONTOLOGY
ONTOLOGY Cost
END ONTOLOGY
-- a.syn --
ITEM @a
    code: Cost
    path: cost -> Rain
END ITEM
`;

export const HOVER_FIXTURE = `
-- refs.bib --
@book{muller, author = {M{\\"u}ller, A. and Lima, B.}, title = {{Shared} Ground}, year = {{2021}}}
-- c.syno --
ONTOLOGY Trust
    description: Relying on
        other people.
    topic: Social
    parent: Trust -> Bonds
END ONTOLOGY
ONTOLOGY Bonds
END ONTOLOGY
-- a.syn --
SOURCE @muller
    place: Porto
END SOURCE
ITEM @muller
    quote: We lend 😀 tools.
    code: Trust, Unknown
    effort: 2
END ITEM
ITEM @other
    quote: Keys stay in the door.
    chain: Time -> ENABLES -> Trust
`;
