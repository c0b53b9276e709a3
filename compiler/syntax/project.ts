/**
 * The grammar of `.synp` files.
 *
 * @module
 */

import { INCLUDE_KINDS } from "./keywords.ts";
import { WORD } from "./names.ts";
import { P } from "./primitives.ts";
import { getChildNodes, type NodeKind, type Tree } from "./tree.ts";
import {
  atLineEnd,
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

const name = matchIdentifier("name");
const projectStart = matchLookahead("PROJECT");
const projectEnd = matchKeyword("END PROJECT");
const expectedLineEnd = expectSyntax("line-end", atLineEnd);

function matchWholeKeyword(word: string): SyntaxParser {
  return matchToken("keyword", `(?:${word})${WORD_END}`);
}

const template = matchNode("TEMPLATE", matchKeyword("TEMPLATE"), expectSyntax("path", path));

const include = matchNode(
  "INCLUDE",
  matchKeyword("INCLUDE"),
  matchOptional(matchKeyword("SHARED")),
  expectSyntax("include-kind", matchChoice(INCLUDE_KINDS), expectSyntax("path", path)),
);

/** Splits at the first colon. A line without a colon is one `text` token. */
const entry = matchNode(
  "entry",
  P.alt(matchSequence(matchToken("name", "[^:\\r\\n]*"), colon, matchOptional(restOfLine)), restOfLine),
);

/** Matches a line that terminates an unclosed nested block. */
const nestedBlockBoundary = P.alt(
  matchSequence(projectEnd, atLineEnd),
  matchLookahead(`(?:INCLUDE[ \\t][^:\\r\\n"]*|TEMPLATE[ \\t]*)"[^"\\r\\n]*"[ \\t]*(?:[#\\r\\n]|$)`),
);

function matchNestedBlock(kind: NodeKind, header: SyntaxParser, line: SyntaxParser): SyntaxParser {
  return matchBlock(kind, {
    header,
    line: matchSequence(matchNegativeLookahead(nestedBlockBoundary), line),
    endPhrase: kind,
    requiresStandaloneEnd: true,
  });
}

const settingsBoundary = matchLookahead(`(?:EXPORT|PHASE|QUESTIONS|METADATA)${WORD_END}`);
const settingName = matchSequence(
  matchNegativeLookahead(matchLookahead(`END${WORD_END}`)),
  matchIdentifier("keyword"),
);

function matchSettingLine(line: SyntaxParser): SyntaxParser {
  return matchSequence(matchNegativeLookahead(settingsBoundary), P.alt(line, recoverLine("block-property")));
}

const word = matchToken("choice", WORD, "");
const mapTarget = matchSequence(
  matchOptional(matchSequence(matchWholeKeyword("FROM"), expectSyntax("name", matchIdentifier("field")))),
  expectSyntax("map-target", matchWholeKeyword("TO"), expectSyntax("map-target", word, matchRepeated(word))),
);
const mappedRelations = matchSequence(
  matchWholeKeyword("RELATIONS"),
  matchNegativeLookahead(matchSequence(matchWholeKeyword("TO"), word, atLineEnd)),
  matchCommaList("name", matchIdentifier("relation")),
);
const map = matchNode(
  "MAP",
  matchWholeKeyword("MAP"),
  expectSyntax("name", P.alt(mappedRelations, matchCommaList("name", matchIdentifier("field"))), mapTarget),
);

/** A quoted value may contain `#`. In an unquoted value, a `#` between whitespace starts a comment. */
const settingValue = P.alt(
  matchSequence(path, atLineEnd),
  matchToken("text", "[^\\s#]\\S*(?:[ \\t]+[^\\s#]\\S*|[ \\t]+#\\S+)*"),
);

/** Free text extends to the end of the line, including any `#`, as in a field. */
const freeTextSetting = matchNode(
  "setting",
  matchWholeKeyword("DESCRIPTION|INSTRUCTION"),
  matchOptional(P.alt(matchSequence(path, atLineEnd), restOfLine)),
);

const exportBlock = matchNestedBlock(
  "EXPORT",
  matchSequence(
    matchWholeKeyword("EXPORT"),
    expectSyntax("name", word, matchSequence(matchOptional(name), expectedLineEnd)),
  ),
  matchSettingLine(
    P.alt(map, freeTextSetting, matchNode("setting", settingName, matchOptional(settingValue))),
  ),
);

const listedFields = matchRepeated(P.alt(matchIdentifier("field"), comma));
const phaseBlock = matchNestedBlock(
  "PHASE",
  matchSequence(
    matchWholeKeyword("PHASE"),
    expectSyntax(
      "phase-scope",
      matchChoice(["ANNOTATIONS", "ONTOLOGY"]),
      expectSyntax("name", name, expectedLineEnd),
    ),
  ),
  matchSettingLine(P.alt(
    matchNode("setting", matchWholeKeyword("FIELDS|INPUT|RULES"), listedFields, expectedLineEnd),
    matchNode("setting", settingName, matchOptional(settingValue)),
  )),
);

const projectBlock = matchBlock("PROJECT", {
  header: matchSequence(matchKeyword("PROJECT"), expectSyntax("name", name)),
  line: P.alt(
    template,
    include,
    matchNestedBlock("METADATA", matchKeyword("METADATA"), entry),
    matchFreeText("DESCRIPTION", "PROJECT"),
    matchNestedBlock("QUESTIONS", matchWholeKeyword("QUESTIONS"), entry),
    exportBlock,
    phaseBlock,
    matchSequence(matchNegativeLookahead(projectStart), recoverLine("project-line")),
  ),
  endPhrase: "PROJECT",
});

const parseProjectFile = createFileParser(projectBlock, projectStart, "project-block");

export function parseProject(text: string): Tree {
  const tree = parseProjectFile(text);
  if (getChildNodes(tree.root).length > 0) return tree;
  const { start = 0, end = 0 } = tree.errors[0] ?? {};
  return { root: tree.root, errors: [{ kind: "no-project", start, end }] };
}
