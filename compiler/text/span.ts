/** A range of text, in UTF-16 offsets. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The source text of a name or value, with its span. */
export interface SpannedText extends Span {
  readonly text: string;
}

/** Whether `offset` is within `span`, including its `end`. */
export function touchesOffset(span: Span, offset: number): boolean {
  return span.start <= offset && offset <= span.end;
}

export function getCoveringSpan(first: Span, last: Span): Span {
  return { start: first.start, end: last.end };
}

/** Trims `raw`, which begins at offset `start`. Whitespace-only input yields an empty span at its end. */
export function trimSpan(raw: string, start: number): SpannedText {
  const rest = raw.trimStart();
  const text = rest.trimEnd();
  const textStart = start + raw.length - rest.length;
  return { text, start: textStart, end: textStart + text.length };
}

/** Copies `text`. A V8 substring references its parent string, and would retain an outdated file's text. */
export function detachString(text: string): string {
  return ` ${text}`.slice(1);
}

/** Returns `spans` sorted, with those that overlap joined. Adjacent spans stay separate. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: { start: number; end: number }[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const previous = merged.at(-1);
    if (previous && start < previous.end) previous.end = Math.max(previous.end, end);
    else merged.push({ start, end });
  }
  return merged;
}
