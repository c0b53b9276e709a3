/**
 * Formats links as a Mermaid flowchart.
 *
 * The VS Code extension inserts this text into a page unescaped, and Mermaid interprets HTML, Markdown, formulas and
 * icons in a label. So characters other than letters and digits are encoded as entity codes.
 *
 * @module
 */

import { sortLinksByWeight, type WeightedLink } from "../../analysis/relations.ts";
import { type Language, type LocalizedText, truncateText } from "../../base/i18n.ts";
import { assignNodeIds, formatEdgeLabel, formatOmissionNote, NO_LINKS_MESSAGE } from "./nodes.ts";

/** Mermaid's default limits. Above either, the extension renders an error instead of the graph. */
const MAX_EDGES = 500;
export const MAX_TEXT_SIZE = 50_000;

const RESERVED_TEXT_SIZE = 300;
const MAX_LABEL_LENGTH = 120;
/** The extension disables HTML labels, and without them Mermaid does not decode entity codes. */
const HTML_LABELS_DIRECTIVE = '%%{init: {"htmlLabels": true, "flowchart": {"htmlLabels": true}}}%%';

/** If links are omitted, `note` reports the count, which is also rendered as a node of the graph. */
export function formatMermaidGraph(
  links: readonly WeightedLink[],
  language: Language,
): { text: string; note?: LocalizedText } {
  if (links.length === 0) return { text: formatFlowchart([`empty["${NO_LINKS_MESSAGE[language]}"]`]) };
  const lines = formatEdgesWithinLimits(links);
  if (lines.length === links.length) return { text: formatFlowchart(lines) };
  const note = formatOmissionNote(lines.length, links.length);
  return { text: formatFlowchart([`omitted["${note[language]}"]`, ...lines]), note };
}

const LINE_SEPARATOR = "\n    ";

function formatFlowchart(lines: readonly string[]): string {
  const hasEntityCodes = lines.some((line) => line.includes("#"));
  return ["graph LR", ...lines, ...hasEntityCodes ? [HTML_LABELS_DIRECTIVE] : []].join(LINE_SEPARATOR);
}

/** Returns one line for each of the strongest links within the size limits, in the order of `links`. */
function formatEdgesWithinLimits(links: readonly WeightedLink[]): string[] {
  const ids = assignNodeIds(links);
  const formatNode = (concept: WeightedLink["from"]) => `${ids.get(concept)}["${escapeLabel(concept.name)}"]`;

  const lines = new Map<WeightedLink, string>();
  let remainingSize = MAX_TEXT_SIZE - RESERVED_TEXT_SIZE;
  for (const link of sortLinksByWeight(links).slice(0, MAX_EDGES)) {
    const label = formatEdgeLabel(link, escapeLabel);
    const line = `${formatNode(link.from)} -->${label && `|"${label}"|`} ${formatNode(link.to)}`;
    remainingSize -= LINE_SEPARATOR.length + line.length;
    if (remainingSize < 0) break;
    lines.set(link, line);
  }
  return links.flatMap((link) => lines.get(link) ?? []);
}

/**
 * A single `_`, `-` or space between words is not Markdown syntax and stays unescaped. The space after "direction" is
 * escaped, because Mermaid parses any line that contains "direction LR" as a statement, even inside quotes.
 */
function escapeLabel(name: string): string {
  return truncateText(name, MAX_LABEL_LENGTH).replace(
    /(?<=direction) |(?!(?<=[\p{L}\p{N}\p{M}])[_ -][\p{L}\p{N}])[^\p{L}\p{N}\p{M}]/gu,
    (character) => `#${character.codePointAt(0)};`,
  ) || " ";
}
