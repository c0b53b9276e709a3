import { escapeUTF8 } from "entities/escape";
import type { WeightedLink } from "../../analysis/relations.ts";
import { assignNodeIds, replaceControlCharacters } from "./nodes.ts";

/** `label` and `weight` are the attribute names that network analysis tools recognize. */
const HEADER = `<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="relation" for="edge" attr.name="relation" attr.type="string"/>
  <key id="weight" for="edge" attr.name="weight" attr.type="int"/>
  <key id="sources" for="edge" attr.name="sources" attr.type="int"/>
  <graph id="relations" edgedefault="directed">`;

export function formatGraphMl(links: readonly WeightedLink[]): string {
  const ids = assignNodeIds(links);
  const nodes = Array.from(
    ids,
    ([{ name }, id]) => `    <node id="${id}">${formatDataElement("label", name)}</node>`,
  );
  const edges = links.map(({ from, relation, to, items, sourceCount }, index) =>
    `    <edge id="e${index + 1}" source="${ids.get(from)}" target="${ids.get(to)}">` +
    `${formatDataElement("relation", relation)}${formatDataElement("weight", items.length)}${
      formatDataElement("sources", sourceCount)
    }</edge>`
  );
  return [HEADER, ...nodes, ...edges, "  </graph>", "</graphml>"].join("\n");
}

function formatDataElement(key: string, value: string | number): string {
  return `<data key="${key}">${escapeUTF8(replaceControlCharacters(String(value)))}</data>`;
}
