/**
 * The unvalidated `EXPORT` blocks of a project file. The rules report their errors.
 *
 * @module
 */

import { memoize } from "../base/memo.ts";
import { isOneOf } from "../syntax/keywords.ts";
import {
  getChildNodes,
  getChildToken,
  getChildTokens,
  getHeaderNode,
  getUpperCaseText,
  type Node,
} from "../syntax/tree.ts";
import { getCoveringSpan, type Span, type SpannedText } from "../text/span.ts";
import type { Manifest } from "./manifest.ts";
import { findSetting, parseSettings, type Setting } from "./settings.ts";

export const EXPORT_FORMATS = ["JSON", "CSV", "XLS", "ALPACA", "OKF", "SKOS"] as const;
export type ExportFormat = typeof EXPORT_FORMATS[number];

export interface FormatProperties {
  readonly required: readonly string[];
  readonly optional: readonly string[];
  /** The kind of name in the format's `MAP` lines. Undefined if it accepts none. */
  readonly maps?: "fields" | "relations";
}

export const FORMAT_PROPERTIES: Readonly<Record<ExportFormat, FormatProperties>> = {
  JSON: { required: ["OUTPUT"], optional: ["DESCRIPTION", "GENERATED_AT"] },
  CSV: { required: ["OUTPUT"], optional: ["DESCRIPTION"] },
  XLS: { required: ["OUTPUT"], optional: ["DESCRIPTION"] },
  ALPACA: { required: ["OUTPUT"], optional: ["DESCRIPTION", "INSTRUCTION"], maps: "fields" },
  OKF: { required: ["OUTPUT"], optional: ["DESCRIPTION", "GENERATED_AT"] },
  SKOS: {
    required: ["OUTPUT", "NAMESPACE", "LANGUAGE"],
    optional: ["DESCRIPTION", "GENERATED_AT", "MIN_SOURCES", "ALIAS_LABEL", "REGISTRY"],
    maps: "relations",
  },
};

export const MAP_TARGETS = {
  fields: ["INSTRUCTION", "INPUT", "OUTPUT"],
  relations: ["HIERARCHY KIND", "HIERARCHY PART", "HIERARCHY INSTANCE", "RELATED"],
} as const;

export const ALIAS_LABELS = ["HIDDEN", "ALTERNATIVE"] as const;

export interface MapLine {
  readonly node: Node;
  readonly kind: "fields" | "relations";
  readonly names: readonly SpannedText[];
  /** The field after `FROM`, and the span of the whole clause. */
  readonly from: { readonly field: SpannedText; readonly clause: Span } | undefined;
  /** The tokens after `TO`, in upper case and joined by one space. */
  readonly target: SpannedText;
}

export interface ExportBlock {
  readonly node: Node;
  readonly header: Span;
  /** Undefined if `formatToken` is not a known format. */
  readonly format: ExportFormat | undefined;
  readonly formatToken: SpannedText;
  readonly name: SpannedText | undefined;
  /** Such as `EXPORT JSON dashboard`. */
  readonly title: string;
  readonly settings: readonly Setting[];
  readonly maps: readonly MapLine[];
}

/** Returns the blocks in file order, omitting incomplete blocks and `MAP` lines. */
export const getExportBlocks = memoize((manifest: Manifest): readonly ExportBlock[] =>
  manifest.getNodes("EXPORT").flatMap((node) => parseExportBlock(node) ?? [])
);

/** The value of a property, such as `OUTPUT`. */
export function getExportProperty(block: ExportBlock, name: string): string | undefined {
  return findSetting(block, name)?.value?.text;
}

function parseExportBlock(node: Node): ExportBlock | undefined {
  const header = getHeaderNode(node);
  const formatToken = getChildToken(header, "choice");
  if (!formatToken) return undefined;
  const format = getUpperCaseText(formatToken);
  const name = getChildToken(header, "name");
  return {
    node,
    header,
    format: isOneOf(EXPORT_FORMATS, format) ? format : undefined,
    formatToken,
    name,
    title: `EXPORT ${format}${name ? ` ${name.text}` : ""}`,
    settings: parseSettings(node),
    maps: getChildNodes(node, "MAP").flatMap((line) => parseMapLine(line) ?? []),
  };
}

function parseMapLine(node: Node): MapLine | undefined {
  const targetTokens = getChildTokens(node, "choice");
  if (targetTokens.length === 0) return undefined;
  const relations = getChildTokens(node, "relation");
  const fields = getChildTokens(node, "field");
  const fromKeyword = getChildTokens(node, "keyword").find((keyword) => getUpperCaseText(keyword) === "FROM");
  const field = fromKeyword && fields.pop();
  return {
    node,
    kind: relations.length > 0 ? "relations" : "fields",
    names: relations.length > 0 ? relations : fields,
    from: field && { field, clause: getCoveringSpan(fromKeyword, field) },
    target: {
      text: targetTokens.map(getUpperCaseText).join(" "),
      ...getCoveringSpan(targetTokens[0], targetTokens.at(-1)!),
    },
  };
}
