/**
 * The adapter to Parsimmon, and the only file that uses its private members: a parser's `_` method, and the
 * `furthest` and `expected` members of a reply. `primitives_test.ts` checks what this file assumes of them.
 *
 * It replaces `P.regexp`, `P.index` and `parser.parse`, which slice the input, count lines and hash the whole
 * text. Every grammar ends in an error-recovery alternative, so Parsimmon's list of expectations is never read.
 *
 * @module
 */

// @ts-types="@types/parsimmon"
import P from "parsimmon";

/** Imported only here, since the bundler duplicates a CommonJS module for each import of it. */
export { P };

export type Reply<T> = P.Reply<T>;

const NO_EXPECTATIONS: string[] = [];

// Parsimmon merges and sorts the expectations of two replies with equal `furthest`, which costs more than
// parsing. With a monotonic counter it returns the newer reply unchanged.
let replyCounter = 0;

export function createSuccess<T>(index: number, value: T): Reply<T> {
  return { status: true, index, value, furthest: ++replyCounter, expected: NO_EXPECTATIONS } as Reply<T>;
}

export function createFailure<T>(): Reply<T> {
  return {
    status: false,
    index: -1,
    value: null,
    furthest: ++replyCounter,
    expected: NO_EXPECTATIONS,
  } as Reply<T>;
}

/** Creates a parser from `scan`, for non-regular syntax such as indentation or nested braces. */
export function createScanner<T>(scan: (input: string, offset: number) => Reply<T>): P.Parser<T> {
  return P(scan);
}

/** Matches `regexp` without slicing the input. `build` receives the match, whose `index` is its offset. */
export function matchPattern<T>(regexp: RegExp, build: (match: RegExpExecArray) => T): P.Parser<T> {
  const sticky = regexp.sticky ? regexp : new RegExp(regexp.source, regexp.flags + "y");
  return createScanner((input, offset) => {
    sticky.lastIndex = offset;
    const match = sticky.exec(input);
    return match ? createSuccess(sticky.lastIndex, build(match)) : createFailure();
  });
}

/** Returns the end offset of the match of `sticky` at `offset`, or `offset` if there is no match. */
export function skipPattern(sticky: RegExp, input: string, offset: number): number {
  sticky.lastIndex = offset;
  return sticky.test(input) ? sticky.lastIndex : offset;
}

export function runAt<T>(parser: P.Parser<T>, input: string, offset: number): Reply<T> {
  return (parser as unknown as { _(input: string, offset: number): Reply<T> })._(input, offset);
}

/** Runs a parser that accepts any text. */
export function parseAt<T>(parser: P.Parser<T>, input: string, offset = 0): { value: T; index: number } {
  const reply = runAt(parser, input, offset);
  if (!reply.status) {
    throw new Error(`Parser failed at offset ${offset}: the grammar needs an error-recovery alternative`);
  }
  return reply;
}

/** Repeats `item` until it fails or a result satisfies `isLast`. That result is included. */
export function repeatUntil<Item>(item: P.Parser<Item>, isLast: (item: Item) => boolean): P.Parser<Item[]> {
  return createScanner((input, offset) => {
    const items: Item[] = [];
    for (let next = runAt(item, input, offset); next.status; next = runAt(item, input, offset)) {
      items.push(next.value);
      offset = next.index;
      if (isLast(next.value)) break;
    }
    return createSuccess(offset, items);
  });
}

/** Like `parser.map`, but `build` also receives the input and the offset at which the match ends. */
export function mapWithInput<T, Result>(
  parser: P.Parser<T>,
  build: (value: T, input: string, end: number) => Result,
): P.Parser<Result> {
  return createScanner((input, offset) => {
    const reply = runAt(parser, input, offset);
    return reply.status ? createSuccess(reply.index, build(reply.value, input, reply.index)) : reply;
  });
}

/**
 * Runs `first` and then the parser that `getSecond` selects for its value, and builds a result from both values.
 * Unlike `chain` with `map`, it constructs no parser for each match.
 */
export function chainMap<First, Second, Result>(
  first: P.Parser<First>,
  getSecond: (first: First) => P.Parser<Second>,
  build: (first: First, second: Second, input: string, end: number) => Result,
): P.Parser<Result> {
  return createScanner((input, offset) => {
    const firstReply = runAt(first, input, offset);
    if (!firstReply.status) return firstReply;
    const secondReply = runAt(getSecond(firstReply.value), input, firstReply.index);
    return secondReply.status
      ? createSuccess(secondReply.index, build(firstReply.value, secondReply.value, input, secondReply.index))
      : secondReply;
  });
}

/** Runs `parser` on the rest of the input, so that its offsets count from where it starts. */
export function withRelativeOffsets<T>(parser: P.Parser<T>): P.Parser<T> {
  return createScanner((input, offset) => {
    const reply = runAt(parser, input.slice(offset), 0);
    return reply.status ? createSuccess(offset + reply.index, reply.value) : reply;
  });
}
