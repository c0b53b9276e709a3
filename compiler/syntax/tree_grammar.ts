/**
 * The combinators that the template and project grammars share. Every parser yields a list of tree elements.
 *
 * Once the first word of a statement has matched, the statement cannot fail: unexpected input becomes
 * an error token holding the rest of the line.
 *
 * @module
 */

import { trimSpan } from "../text/span.ts";
import { findConflicts } from "./conflicts.ts";
import {
  findIrregularWhitespace,
  findLineEnd,
  findNextLine,
  IRREGULAR_WHITESPACE,
  isLineEnd,
  replaceBareCarriageReturns,
} from "./lines.ts";
import { isIdentifier, WORD } from "./names.ts";
import type { Expectation, ParseError } from "./parse_error.ts";
import {
  createFailure,
  createScanner,
  createSuccess,
  matchPattern,
  P,
  parseAt,
  repeatUntil,
  runAt,
  skipPattern,
} from "./primitives.ts";
import {
  collectTokens,
  type Element,
  type Node,
  type NodeKind,
  type Token,
  type TokenKind,
  type Tree,
} from "./tree.ts";

export type SyntaxParser = P.Parser<Element[]>;

const INLINE_WHITESPACE = /[ \t]*/y;
/** Does not use `WORD`: a large character class is slow to compile with the `i` flag. */
export const WORD_END = "(?![\\w-]|[^\\0-\\xa0\\s])";

export const emptyParser: SyntaxParser = createScanner((_, offset) => createSuccess(offset, []));

/** Matches the pattern `source` after optional spaces and tabs, by default ignoring case. Trims the token. */
export function matchToken(kind: TokenKind, source: string, flags = "i"): SyntaxParser {
  return matchPattern(
    new RegExp(`[ \\t]*(?:${source})`, `${flags}y`),
    (match) => [{ kind, ...trimSpan(match[0], match.index) }],
  );
}

/** Matches `phrase` without requiring whitespace after it. Use it only where no identifier is valid. */
export function matchKeyword(phrase: string): SyntaxParser {
  return matchToken("keyword", phrase.replaceAll(" ", "[ \\t]*"));
}

export function matchChoice(alternatives: readonly string[]): SyntaxParser {
  return matchToken("choice", alternatives.join("|"));
}

export function matchIdentifier(kind: TokenKind): SyntaxParser {
  const word = matchToken(kind, WORD, "");
  return createScanner((input, offset) => {
    const reply = runAt(word, input, offset);
    return reply.status && isIdentifier((reply.value[0] as Token).text) ? reply : createFailure();
  });
}

export const colon = matchToken("punctuation", ":");
export const comma = matchToken("punctuation", ",");
export const path = matchToken("path", '"[^"\\r\\n]*"');
export const restOfLine = matchToken("text", "(?![ \\t])[^\\S\\r\\n]*\\S[^\\r\\n]*");
export const atLineEnd = matchLookahead("[ \\t]*(?:[#\\r\\n]|$)");

/** Succeeds without consuming input if the pattern `source` matches. */
export function matchLookahead(source: string): SyntaxParser {
  return matchPattern(new RegExp(`(?=${source})`, "iy"), () => []);
}

export function matchSequence(...parts: SyntaxParser[]): SyntaxParser {
  return P.seq(...parts).map((lists) => lists.flat());
}

export function matchOptional(syntax: SyntaxParser): SyntaxParser {
  return P.alt(syntax, emptyParser);
}

export function matchRepeated(syntax: SyntaxParser): SyntaxParser {
  return syntax.many().map((lists) => lists.flat());
}

/** Matches `syntax` and then `rest`, which must not fail. If `syntax` fails, reports `expected`. */
export function expectSyntax(
  expected: Expectation,
  syntax: SyntaxParser,
  rest: SyntaxParser = emptyParser,
): SyntaxParser {
  return P.alt(matchSequence(syntax, rest), recoverLine(expected));
}

export function matchCommaList(expected: Expectation, element: SyntaxParser): SyntaxParser {
  return matchSequence(element, matchRepeated(matchSequence(comma, expectSyntax(expected, element))));
}

export function matchNode(kind: NodeKind, ...parts: SyntaxParser[]): SyntaxParser {
  return matchSequence(...parts).map((children) => [createNode(kind, children)]);
}

function createNode(kind: NodeKind, children: Element[]): Node {
  return { kind, children, start: children[0].start, end: children.at(-1)!.end };
}

function createErrorToken(input: string, start: number, end: number, error: ParseError): Token {
  return { kind: "error", text: input.slice(start, end), start, end, error };
}

/** Consumes the rest of the line as an error token, and reports `expected` at its first word. */
export function recoverLine(expected: Expectation): SyntaxParser {
  return createScanner((input, offset) => {
    const start = skipPattern(INLINE_WHITESPACE, input, offset);
    const end = findLineEnd(input, start);
    return createSuccess(end, [
      createErrorToken(input, start, end, diagnoseMismatch(input, start, end, expected)),
    ]);
  });
}

function diagnoseMismatch(input: string, start: number, end: number, expected: Expectation): ParseError {
  const whitespaceError = findIrregularWhitespace(input, start, Math.min(start + 1, end), start);
  if (whitespaceError) return whitespaceError;
  const rest = input.slice(start, end);
  const rawText = rest.replace(/(?:^|[ \t])#.*/, "").trimEnd();
  if (rawText === "") {
    // The rest of the line is empty, so the error spans the preceding word.
    let wordEnd = start;
    while (wordEnd > 0 && /[ \t]/.test(input[wordEnd - 1])) wordEnd--;
    let wordStart = wordEnd;
    while (wordStart > 0 && /\S/.test(input[wordStart - 1])) wordStart--;
    return { kind: "unexpected", expected, actual: "", start: wordStart, end: wordEnd };
  }
  if (expected === "path") {
    const kind = /[“”„‘’«»]/.test(rawText) ? "curly-quotes" : "unquoted-path";
    return {
      kind,
      path: rawText.replace(/^["'“”„‘’«»]|["'“”„‘’«»]$/g, ""),
      start,
      end: start + rawText.length,
    };
  }
  const actual = /^\S+/.exec(rawText)?.[0] ?? rawText;
  return { kind: "unexpected", expected, actual, start, end: start + actual.length };
}

const SPACING = /[ \t\r\n]*/y;
const IRREGULAR_WHITESPACE_RUN = new RegExp(`[${IRREGULAR_WHITESPACE}][ \\t${IRREGULAR_WHITESPACE}]*`, "y");

/** Whitespace and comments between statements. */
const trivia: SyntaxParser = createScanner((input, offset) => {
  const tokens: Token[] = [];
  for (;;) {
    const start = skipPattern(SPACING, input, offset);
    if (input[start] === "#") {
      offset = findLineEnd(input, start);
      tokens.push({ kind: "comment", ...trimSpan(input.slice(start, offset), start) });
      continue;
    }
    const startsLine = offset === 0 || /[\r\n]/.test(input.slice(offset, start));
    offset = skipPattern(IRREGULAR_WHITESPACE_RUN, input, start);
    if (offset === start) return createSuccess(offset, tokens);
    if (isLineEnd(input, offset)) continue;
    tokens.push(
      createErrorToken(
        input,
        start,
        offset,
        findIrregularWhitespace(input, start, offset, startsLine ? offset : start)!,
      ),
    );
  }
});

/** Succeeds without consuming input if `syntax` fails and non-blank input remains. */
export function matchNegativeLookahead(syntax: SyntaxParser): SyntaxParser {
  return createScanner((input, offset) =>
    !findNextLine(input, offset) || runAt(syntax, input, offset).status
      ? createFailure()
      : createSuccess(offset, [])
  );
}

export interface BlockGrammar {
  readonly header: SyntaxParser;
  /** Parses one line of the body. Fails on a line that terminates an unclosed block. */
  readonly line: SyntaxParser;
  /** Parses the separator between lines. The default accepts comments. */
  readonly spacing?: SyntaxParser;
  /** The words that follow `END`. */
  readonly endPhrase: string;
  /** Whether the `END` phrase must end its line, as after free text. */
  readonly requiresStandaloneEnd?: boolean;
}

export function matchBlock(
  kind: NodeKind,
  { header, line, spacing = trivia, endPhrase, requiresStandaloneEnd }: BlockGrammar,
): SyntaxParser {
  const end = matchNode(
    "end",
    matchKeyword(`END ${endPhrase}`),
    requiresStandaloneEnd ? atLineEnd : matchLookahead("(?![a-z]|[ \\t]*:)"),
  );
  const isEnd = (elements: Element[]) => elements.at(-1)?.kind === "end";
  const body = repeatUntil(matchSequence(spacing, P.alt(end, line)), isEnd);
  return P.seqMap(matchNode("header", header), body, (header, lines) => {
    const children = header.concat(lines.flat());
    return [createNode(kind, isEnd(children) ? children : addMissingEndError(children, `END ${endPhrase}`))];
  });
}

/** Reports a missing `END`. A misspelled last line such as `END VALUE` produces one error, not two. */
function addMissingEndError(children: Element[], phrase: string): Element[] {
  const [header, last] = [children[0], children.at(-1)!];
  const rawText = last.kind === "error" && /^END\b[^#]*/i.exec(last.text)?.[0].trimEnd();
  if (rawText) {
    const error: ParseError = {
      kind: "mismatched-end",
      phrase,
      start: last.start,
      end: last.start + rawText.length,
    };
    return children.with(-1, { ...last, error });
  }
  const error: ParseError = {
    kind: "missing-end",
    phrase,
    bodyEnd: last.end,
    start: header.start,
    end: header.end,
  };
  return [...children, { kind: "error", text: "", start: last.end, end: last.end, error }];
}

const headerComment = matchOptional(matchToken("comment", "#[^\\r\\n]*"));
const whitespace: SyntaxParser = matchPattern(/\s*/, () => []);

/** Matches free text from the line after `kind` to its `END` line or, if unclosed, to the `END` of `outer`. */
export function matchFreeText(kind: "DESCRIPTION" | "GUIDELINES", outer: "PROJECT" | "FIELD"): SyntaxParser {
  const header = matchSequence(matchKeyword(kind), expectSyntax("line-end", atLineEnd, headerComment));
  const matchTextBlock = (line: SyntaxParser) =>
    matchBlock(kind, { header, line, spacing: whitespace, endPhrase: kind, requiresStandaloneEnd: true });
  const delimiterPattern = new RegExp(
    `[\\r\\n][^\\S\\r\\n]*(?:(END[ \\t]*${kind})|(END[ \\t]*${outer})|${kind})[ \\t]*(?=[#\\r\\n]|$)`,
    "gi",
  );

  // Free text may contain the outer END. The block is unclosed only if, after that END, another block of this
  // `kind` opens before one closes.
  const closedBlockLookahead: SyntaxParser = createScanner((input, offset) => {
    delimiterPattern.lastIndex = offset;
    for (let match, isPastOuterEnd = false; (match = delimiterPattern.exec(input));) {
      if (match[1]) return createSuccess(offset, []);
      if (match[2]) isPastOuterEnd = true;
      else if (isPastOuterEnd) break;
    }
    return createFailure();
  });
  return matchSequence(
    matchLookahead(kind),
    P.alt(
      matchSequence(closedBlockLookahead, matchTextBlock(restOfLine)),
      matchTextBlock(
        matchSequence(
          matchNegativeLookahead(matchSequence(matchKeyword(`END ${outer}`), atLineEnd)),
          restOfLine,
        ),
      ),
    ),
  );
}

/** Expectations of unrecognized lines. Later errors of these kinds usually cascade from the first. */
const CASCADING_EXPECTATIONS: readonly Expectation[] = [
  "template-block",
  "clause",
  "property",
  "project-block",
  "project-line",
];

function collectParseErrors(element: Element): ParseError[] {
  const parseErrors = collectTokens(element).flatMap((token) => token.error ?? []);
  const isCascading = (error: ParseError) =>
    error.kind === "unexpected" && CASCADING_EXPECTATIONS.includes(error.expected);
  const firstCascading = parseErrors.find(isCascading);
  if (!firstCascading) return parseErrors;
  return parseErrors.filter((error) =>
    error === firstCascading || !(isCascading(error) || error.kind === "missing-end")
  );
}

/** Creates a parser for a file of `blocks`. It reports one error for each run of lines outside a block. */
export function createFileParser(
  blocks: SyntaxParser,
  blockStart: SyntaxParser,
  expected: Expectation,
): (text: string) => Tree {
  const skippedLine = matchSequence(
    trivia,
    matchNegativeLookahead(blockStart),
    matchToken("error", "[^\\r\\n]+"),
  );
  const linesOutsideBlock = matchSequence(
    matchNegativeLookahead(blockStart),
    recoverLine(expected),
    matchRepeated(skippedLine),
  );
  const file = matchSequence(matchRepeated(matchSequence(trivia, P.alt(blocks, linesOutsideBlock))), trivia);
  return (text) => {
    const children = parseAt(file, replaceBareCarriageReturns(text)).value;
    const conflicts = findConflicts(text).map(({ markers }): ParseError => ({
      kind: "conflict",
      ...markers[0],
    }));
    return {
      root: { kind: "file", children, start: 0, end: text.length },
      errors: conflicts.length > 0 ? conflicts : children.flatMap(collectParseErrors),
    };
  };
}
