/**
 * Parses the expressions of `synesis query` and `--where`.
 *
 * The grammar tokenizes the text into terms and operators. The shunting-yard algorithm then produces a flat
 * list in postfix order, so neither parsing nor evaluation recurses on nested parentheses.
 *
 * @module
 */

import type { Span, SpannedText } from "../text/span.ts";
import { matchPattern, P, parseAt } from "./primitives.ts";

export type Comparator = "=" | "~" | "<" | "<=" | ">" | ">=";

export type Term =
  | { readonly kind: "code" | "source" | "phrase" | "has"; readonly operand: SpannedText }
  | {
    readonly kind: "comparison";
    readonly field: SpannedText;
    readonly comparator: Comparator;
    readonly value: SpannedText;
  }
  | { readonly kind: "chain"; readonly elements: readonly SpannedText[] };

export type Connective = "and" | "or" | "not";

export type QueryInstruction = Term | { readonly kind: Connective };

export interface QueryParseError extends Span {
  readonly kind:
    | "missing term"
    | "missing connective"
    | "missing value"
    | "missing element"
    | "missing field"
    | "unclosed quote"
    | "unclosed parenthesis"
    | "unopened parenthesis"
    | "unexpected symbol";
}

/** In a chain pattern, any code or any relation. */
export const CHAIN_WILDCARD = "*";

type OperatorToken = Span & { readonly kind: Connective | "(" | ")" };
type Token = OperatorToken | (Span & { readonly kind: "term"; readonly term: Term }) | QueryParseError;

/** Matches `regexp` after optional whitespace. `text` is the first capture group, or else the whole match. */
function matchText(regexp: RegExp): P.Parser<SpannedText> {
  return matchPattern(/\s*/, () => undefined).then(matchPattern(regexp, (match) => (
    { text: match[1] ?? match[0], start: match.index, end: match.index + match[0].length }
  )));
}

const name = matchText(/(?:(?!->)[^\s()"“”=<>~@*→!&|,])+/);
const quotedText = P.alt(matchText(/["“”]([^"“”]*)["“”]/), matchText(/['‘]([^'’]*)['’]/));
const unquotedText = matchText(/[^\s()"“”]+/);
const connective = matchText(/(?:and|or|not)(?![^\s()"“”@])/i);
const comparator = matchText(/<=|>=|[=~<>]/);
const arrow = matchText(/->|→/);
const element = P.alt(P.notFollowedBy(connective).then(name), matchText(/\*/));

const createTermToken = ({ start }: Span, { end }: Span, term: Term): Token => ({
  kind: "term",
  start,
  end,
  term,
});
const createTokenFactory =
  (kind: (OperatorToken | QueryParseError)["kind"]) => ({ start, end }: Span): Token => ({
    kind,
    start,
    end,
  });

const comparison = P.seqMap(
  name,
  comparator,
  P.alt(quotedText, unquotedText).fallback(undefined),
  (field, operator, value) =>
    value
      ? createTermToken(field, value, {
        kind: "comparison",
        field,
        comparator: operator.text as Comparator,
        value,
      })
      : createTokenFactory("missing value")(operator),
);

const chain = P.seqMap(
  element,
  P.seq(arrow, element.fallback(undefined)).atLeast(1),
  (first, rest) => {
    const incompleteLink = rest.find(([, next]) => !next);
    if (incompleteLink) return createTokenFactory("missing element")(incompleteLink[0]);
    const elements = [first, ...rest.map(([, next]) => next!)];
    return createTermToken(first, elements.at(-1)!, { kind: "chain", elements });
  },
);

const presenceTest = P.seqMap(
  matchText(/has\s*\(/i),
  P.seq(name, matchText(/\)/)).fallback(undefined),
  (opening, rest) =>
    rest
      ? createTermToken(opening, rest[1], { kind: "has", operand: rest[0] })
      : createTokenFactory("missing field")(opening),
);

const tokens = P.alt<Token>(
  matchText(/[()]/).map((operator) => createTokenFactory(operator.text as OperatorToken["kind"])(operator)),
  connective.map((operator) => createTokenFactory(operator.text.toLowerCase() as Connective)(operator)),
  quotedText.map((operand) => createTermToken(operand, operand, { kind: "phrase", operand })),
  matchText(/["“”'‘]/).map(createTokenFactory("unclosed quote")),
  P.seqMap(
    matchText(/@/),
    P.alt(quotedText, unquotedText),
    (atSign, operand) => createTermToken(atSign, operand, { kind: "source", operand }),
  ),
  presenceTest,
  chain,
  comparison,
  name.map((operand) => createTermToken(operand, operand, { kind: "code", operand })),
  matchText(/[!&|=]+|->|\S/).map(createTokenFactory("unexpected symbol")),
).many();

const PRECEDENCE = { "(": 0, ")": 1, or: 1, and: 2, not: 3 };

export function parseQuery(
  text: string,
): { instructions: QueryInstruction[] } | { error: QueryParseError } {
  const instructions: QueryInstruction[] = [];
  const operatorStack: OperatorToken[] = [];
  const popOperators = (minPrecedence: number) => {
    while (operatorStack.length > 0 && PRECEDENCE[operatorStack.at(-1)!.kind] >= minPrecedence) {
      instructions.push({ kind: operatorStack.pop()!.kind as Connective });
    }
  };
  const createError = (kind: QueryParseError["kind"], { start, end }: Span) => ({
    error: { kind, start, end },
  });

  let expectsTerm = true;
  for (const token of parseAt(tokens, text).value) {
    switch (token.kind) {
      case "term":
      case "not":
      case "(":
        if (!expectsTerm) return createError("missing connective", token);
        if (token.kind === "term") instructions.push(token.term);
        else operatorStack.push(token);
        expectsTerm = token.kind !== "term";
        break;
      case "and":
      case "or":
      case ")":
        if (expectsTerm) return createError("missing term", token);
        popOperators(PRECEDENCE[token.kind]);
        expectsTerm = token.kind !== ")";
        if (expectsTerm) operatorStack.push(token);
        else if (!operatorStack.pop()) return createError("unopened parenthesis", token);
        break;
      default:
        return { error: token };
    }
  }
  if (expectsTerm) return createError("missing term", { start: text.length, end: text.length });
  popOperators(PRECEDENCE.or);
  return operatorStack.length > 0
    ? createError("unclosed parenthesis", operatorStack.at(-1)!)
    : { instructions };
}

/** Parses the value of `--by`: a field name, optionally followed by a colon and comma-separated band limits. */
export function parseGrouping(text: string): { field: SpannedText; limits: SpannedText[] } {
  const colonIndex = text.indexOf(":");
  return colonIndex < 0 ? { field: toTrimmedSpan(text, 0), limits: [] } : {
    field: toTrimmedSpan(text.slice(0, colonIndex), 0),
    limits: parseList(text, colonIndex + 1),
  };
}

/** Splits `text` at commas, from the offset `start`. Empty elements are kept. */
export function parseList(text: string, start = 0): SpannedText[] {
  return text.slice(start).split(",").map((part) => {
    const element = toTrimmedSpan(part, start);
    start += part.length + 1;
    return element;
  });
}

function toTrimmedSpan(part: string, offset: number): SpannedText {
  const text = part.trim();
  const start = offset + part.indexOf(text);
  return { text, start, end: start + text.length };
}
