import type { WeightedLink } from "../../analysis/relations.ts";
import { assignNodeIds, formatEdgeLabel, replaceControlCharacters } from "./nodes.ts";

/** Formats `links` for Graphviz. An edge's `weight` and `penwidth` increase with its item count. */
export function formatDotGraph(links: readonly WeightedLink[]): string {
  const ids = assignNodeIds(links);
  const nodes = Array.from(ids, ([{ name }, id]) => `${id} [label="${escapeLabel(name)}"]`);
  const edges = links.map((link) => {
    const attributes = [
      `label="${formatEdgeLabel(link, escapeLabel)}"`,
      `relation="${escapeLabel(link.relation)}"`,
      `weight=${link.items.length}`,
      `sources=${link.sourceCount}`,
      `penwidth=${(1 + Math.log2(link.items.length)).toFixed(1)}`,
    ];
    return `${ids.get(link.from)} -> ${ids.get(link.to)} [${attributes.join(", ")}]`;
  });
  const statements = ["rankdir=LR", "node [shape=box, style=rounded]", ...nodes, ...edges];
  return `digraph relations {\n${statements.map((statement) => `  ${statement};\n`).join("")}}`;
}

/** Graphviz interprets both backslash escapes and HTML entities in a label. */
function escapeLabel(text: string): string {
  return replaceControlCharacters(text).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
}
