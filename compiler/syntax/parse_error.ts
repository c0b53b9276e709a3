import type { Span } from "../text/span.ts";

/** The construct that the parser expected. The rules map it to a localized message. */
export type Expectation =
  | "name"
  | "number"
  | "path"
  | "text"
  | "colon"
  | "line-end"
  | "type-keyword"
  | "type"
  | "scope"
  | "origin"
  | "role"
  | "include-kind"
  | "phase-scope"
  | "format"
  | "map-target"
  | "template-block"
  | "clause"
  | "property"
  | "entry"
  | "project-block"
  | "project-line"
  | "block-property";

export type ParseErrorDetail =
  | { readonly kind: "unexpected"; readonly expected: Expectation; readonly actual: string }
  /** `bodyEnd` is the end offset of the block's last line. */
  | { readonly kind: "missing-end"; readonly phrase: string; readonly bodyEnd: number }
  | { readonly kind: "mismatched-end"; readonly phrase: string }
  /** `identifier` is the name that starts the line, if one does. */
  | { readonly kind: "invalid-line"; readonly identifier: string }
  | { readonly kind: "empty-value"; readonly name: string }
  | { readonly kind: "irregular-whitespace"; readonly inIndentation: boolean }
  | { readonly kind: "curly-quotes" | "unquoted-path"; readonly path: string }
  | { readonly kind: "missing-at" | "invalid-key"; readonly key: string }
  /** `text` is empty if nothing follows `AS`. */
  | { readonly kind: "invalid-label"; readonly text: string }
  | { readonly kind: "misplaced-label" }
  | { readonly kind: "joined-blocks" | "text-outside-block" | "no-project" | "empty-template" | "conflict" };

/** A syntax error and its span. */
export type ParseError = Span & ParseErrorDetail;
