import type * as lsp from "vscode-languageserver";
import { findChangedRange } from "../../compiler/base/mod.ts";
import { SerializedJson } from "../protocol/serialized_json.ts";
import type { TokenSegment } from "./semantic_tokens.ts";

const TOKEN_SIZE = 5;

/** Caches the tokens last sent for each open document, to compute deltas. */
export class TokenHistory {
  readonly #tokensByPath = new Map<string, { resultId: string; segments: readonly TokenSegment[] }>();
  #nextId = 1;

  constructor(private readonly openDocuments: { has(path: string): boolean }) {}

  recordFull(path: string, segments: readonly TokenSegment[]): SerializedJson<lsp.SemanticTokens> {
    return new SerializedJson(
      `{"resultId":"${this.#recordSegments(path, segments)}","data":${serializeSegments(segments)}}`,
    );
  }

  computeDelta(
    path: string,
    previousId: string,
    segments: readonly TokenSegment[],
  ): SerializedJson<lsp.SemanticTokens> | lsp.SemanticTokensDelta {
    const previous = this.#tokensByPath.get(path);
    if (previous?.resultId !== previousId) return this.recordFull(path, segments);
    return {
      resultId: this.#recordSegments(path, segments),
      edits: diffSegments(previous.segments, segments),
    };
  }

  /** Returns the result id. */
  #recordSegments(path: string, segments: readonly TokenSegment[]): string {
    for (const cachedPath of this.#tokensByPath.keys()) {
      if (!this.openDocuments.has(cachedPath)) this.#tokensByPath.delete(cachedPath);
    }
    const resultId = String(this.#nextId++);
    this.#tokensByPath.set(path, { resultId, segments });
    return resultId;
  }
}

const getSegmentTexts = (segments: readonly TokenSegment[]) => segments.map(({ json }) => json);
const serializeSegments = (segments: readonly TokenSegment[]) => `[${getSegmentTexts(segments).join()}]`;

/** Parses only the segments that differ. */
function diffSegments(
  before: readonly TokenSegment[],
  after: readonly TokenSegment[],
): lsp.SemanticTokensEdit[] {
  const { start, end, shift } = findChangedRange(getSegmentTexts(before), getSegmentTexts(after));
  const offset = after.slice(0, start).reduce((sum, { integerCount }) => sum + integerCount, 0);
  return diffTokens(
    JSON.parse(serializeSegments(before.slice(start, end + shift))),
    JSON.parse(serializeSegments(after.slice(start, end))),
  ).map((edit) => ({ ...edit, start: offset + edit.start }));
}

/**
 * Returns at most one token-aligned edit, which excludes the common prefix and suffix of `before` and
 * `after`.
 */
function diffTokens(before: readonly number[], after: readonly number[]): lsp.SemanticTokensEdit[] {
  const minLength = Math.min(before.length, after.length);
  let start = 0;
  while (start < minLength && before[start] === after[start]) start++;
  start -= start % TOKEN_SIZE;
  let suffixLength = 0;
  while (
    suffixLength < minLength - start &&
    before[before.length - 1 - suffixLength] === after[after.length - 1 - suffixLength]
  ) {
    suffixLength++;
  }
  suffixLength -= suffixLength % TOKEN_SIZE;
  const edit = {
    start,
    deleteCount: before.length - start - suffixLength,
    data: after.slice(start, after.length - suffixLength),
  };
  return edit.deleteCount + edit.data.length > 0 ? [edit] : [];
}
