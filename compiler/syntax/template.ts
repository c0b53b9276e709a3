/**
 * The grammar of `.synt` files.
 *
 * @module
 */

import { FIELD_TYPES, PROPERTIES, SCOPES } from "./keywords.ts";
import { NUMBER, WORD } from "./names.ts";
import { P } from "./primitives.ts";
import { getChildNodes, type Tree } from "./tree.ts";
import {
  colon,
  comma,
  createFileParser,
  expectSyntax,
  matchBlock,
  matchChoice,
  matchCommaList,
  matchFreeText,
  matchIdentifier,
  matchKeyword,
  matchLookahead,
  matchNegativeLookahead,
  matchNode,
  matchOptional,
  matchRepeated,
  matchSequence,
  matchToken,
  path,
  recoverLine,
  restOfLine,
  type SyntaxParser,
  WORD_END,
} from "./tree_grammar.ts";

const fieldName = matchIdentifier("field");
const name = matchIdentifier("name");

const blockStart = matchLookahead(`FIELD|TEMPLATE|(?:${SCOPES.join("|")})[ \\t]*FIELDS`);

/** Properties may share a line, so a multi-word value ends before this pattern. */
const NEXT_PROPERTY = `(?:END[ \\t]*FIELD|${PROPERTIES.join("|")})${WORD_END}`;

const header = matchNode(
  "TEMPLATE",
  matchKeyword("TEMPLATE"),
  expectSyntax(
    "name",
    name,
    matchOptional(matchNode("entry", name, colon, expectSyntax("text", restOfLine))),
  ),
);

const origin = matchSequence(
  matchToken("keyword", `ON(?=[ \\t]|BIBLIOGRAPHY|DATASET)`),
  expectSyntax(
    "origin",
    P.alt(matchChoice(["BIBLIOGRAPHY"]), matchSequence(matchChoice(["DATASET"]), expectSyntax("path", path))),
  ),
);
const fieldNames = matchCommaList("name", fieldName);
const bundle = matchSequence(matchToken("keyword", `BUNDLE${WORD_END}`), fieldNames);
const additionalFieldNames = matchRepeated(matchSequence(comma, expectSyntax("name", fieldName)));

const clause = matchNode(
  "clause",
  P.alt(
    matchSequence(
      matchKeyword("REQUIRED|OPTIONAL"),
      P.alt(bundle, expectSyntax("name", fieldName, P.alt(origin, additionalFieldNames))),
    ),
    matchSequence(matchKeyword("FORBIDDEN|BUNDLE"), expectSyntax("name", fieldNames)),
  ),
);

const clauseBlocks = SCOPES.map((scope) =>
  matchBlock("FIELDS", {
    header: matchSequence(matchChoice([scope]), matchKeyword("FIELDS")),
    line: P.alt(clause, matchSequence(matchNegativeLookahead(blockStart), recoverLine("clause"))),
    endPhrase: `${scope} FIELDS`,
  })
);

const range = matchSequence(
  matchToken("punctuation", "\\["),
  matchToken("number", NUMBER),
  matchToken("operator", "\\.\\."),
  matchToken("number", NUMBER),
  matchToken("punctuation", "\\]"),
);
const invalidRange = matchToken(
  "text",
  `(?!${NEXT_PROPERTY})[^\\s#]+(?:[ \\t]+(?!${NEXT_PROPERTY})[^\\s#]+)*`,
);

const index = matchSequence(
  matchToken("punctuation", "\\["),
  matchToken("number", "\\d+(?:\\.0+)?"),
  matchToken("punctuation", "\\]"),
);
const entryDescription = expectSyntax("colon", colon, expectSyntax("text", restOfLine));

/** Terminates a list of entries. A word followed by a colon is an entry, even if it is a keyword. */
const entriesBoundary = matchSequence(
  matchNegativeLookahead(matchSequence(matchIdentifier("label"), colon)),
  P.alt(blockStart, matchLookahead(NEXT_PROPERTY)),
);

const mismatchedEnd = matchLookahead(`END${WORD_END}(?![ \\t]*:)`);

function matchEntryBlock(kind: "RELATIONS" | "VALUES", entry: SyntaxParser): SyntaxParser {
  return matchBlock(kind, {
    header: matchKeyword(kind),
    line: matchSequence(
      matchNegativeLookahead(entriesBoundary),
      P.alt(
        matchNode("entry", matchNegativeLookahead(mismatchedEnd), entry, entryDescription),
        recoverLine("entry"),
      ),
    ),
    endPhrase: kind,
  });
}

const roleWord = matchSequence(
  matchNegativeLookahead(matchToken("keyword", NEXT_PROPERTY)),
  matchToken("choice", WORD, ""),
);

const property = P.alt(
  matchNode(
    "SCOPE",
    matchKeyword("SCOPE"),
    expectSyntax("scope", matchToken("choice", `(?:${SCOPES.join("|")})${WORD_END}`)),
  ),
  matchNode("DESCRIPTION", matchKeyword("DESCRIPTION(?!\\S)"), expectSyntax("text", restOfLine)),
  matchFreeText("GUIDELINES", "FIELD"),
  matchNode(
    "CONTEXT",
    matchKeyword("CONTEXT FROM DATASET"),
    expectSyntax("path", matchCommaList("path", path)),
  ),
  matchNode("FORMAT", matchKeyword("FORMAT"), expectSyntax("format", P.alt(range, invalidRange))),
  matchNode(
    "ARITY",
    matchKeyword("ARITY"),
    matchOptional(matchToken("operator", "[<>=!≥≤]+")),
    expectSyntax("number", matchToken("number", `(?!${NEXT_PROPERTY})[^\\s#]+`)),
  ),
  matchEntryBlock("RELATIONS", matchIdentifier("relation")),
  matchEntryBlock("VALUES", matchSequence(matchOptional(index), matchIdentifier("label"))),
  matchNode("IDENTIFIES", matchKeyword("IDENTIFIES"), expectSyntax("name", name)),
  matchNode("REFERS", matchKeyword("REFERS TO"), expectSyntax("name", name)),
  matchNode(
    "ROLE",
    matchToken("keyword", `ROLE${WORD_END}`),
    expectSyntax("role", roleWord, matchRepeated(roleWord)),
  ),
);

const type = matchToken("type", `(?:${FIELD_TYPES.join("|")})${WORD_END}`);

const fieldBlock = matchBlock("FIELD", {
  header: matchSequence(
    matchKeyword("FIELD"),
    expectSyntax(
      "name",
      fieldName,
      expectSyntax("type-keyword", matchKeyword("TYPE"), expectSyntax("type", type)),
    ),
  ),
  line: P.alt(property, matchSequence(matchNegativeLookahead(blockStart), recoverLine("property"))),
  endPhrase: "FIELD",
});

const parseTemplateFile = createFileParser(
  P.alt(fieldBlock, ...clauseBlocks, header),
  blockStart,
  "template-block",
);

export function parseTemplate(text: string): Tree {
  const tree = parseTemplateFile(text);
  if (tree.errors.length > 0 || getChildNodes(tree.root).length > 0) return tree;
  return { root: tree.root, errors: [{ kind: "empty-template", start: 0, end: 0 }] };
}
