/**
 * The codebook section. The tree is rendered as a table, so that printed pages repeat the header and do not split
 * rows.
 *
 * @module
 */

import { getValueLabels, reflowText } from "../../analysis/excerpts.ts";
import type { FrequencyRow } from "../../analysis/frequencies.ts";
import type { Block } from "../../model/block.ts";
import { getConceptDefinition, getTopicValues } from "../../model/codebook.ts";
import type { Value } from "../../model/resolved_block.ts";
import { isLabelRole } from "../../model/roles.ts";
import { isLocalPath } from "./local_paths.ts";
import { type Content, type Markup, markup, renderBreakableName } from "../markup.ts";
import { renderPagedList, renderTableBodies } from "./long_table.ts";
import { formatExcerptsHref, type ReportModel } from "./view_model.ts";

interface Entry {
  readonly key: string;
  readonly depth: number;
  readonly parent?: string;
  /** The topic of the tree's root. */
  readonly topic: string | undefined;
}

/** The style sheet defines no deeper indentation. */
const MAX_INDENT_DEPTH = 6;

export function renderCodebook(model: ReportModel): Markup {
  const { project, messages, codes } = model;
  if (codes.size === 0) return markup`<p class="hint">${messages.noCodes}</p>`;
  const isTree = project.codebook.graph.edges.length > 0;
  const frequencies = new Map(model.frequencies.map((frequency) => [frequency.keys[0], frequency]));
  const topics = Map.groupBy(buildForest(model), ([{ topic }]) => topic);
  const bodies = [...topics].sort(([a], [b]) => Number(a === undefined) - Number(b === undefined))
    .map(([topic, trees]) => {
      const heading = (topic !== undefined || topics.size > 1) &&
        markup`<tr class="topic"><th scope="rowgroup" colspan="${isTree ? 5 : 4}" dir="auto">${
          topic ?? messages.noTopic
        }</th></tr>`;
      const rows = trees.flat().map((entry) => renderRow(model, entry, frequencies.get(entry.key), isTree));
      return renderTableBodies(heading ? [heading, ...rows] : rows);
    });
  const table =
    markup`<table class="list long-table" id="codes"><thead><tr><th class="name">${messages.code}</th><th class="definition">${messages.definition}</th>
<th class="numeric">${messages.excerpts}</th><th class="numeric">${messages.sources}</th>${
      isTree && markup`<th class="numeric">${messages.withDescendants}</th>`
    }</tr></thead><tbody class="paged"></tbody>${bodies}</table>`;
  return markup`
<p class="hint">${messages.distinctCountsNote} ${isTree && messages.descendantsNote}</p>
<div class="toolbar"><label>${messages.findCode}<input type="search" id="find-code" name="words" dir="auto" autocomplete="off"></label>
<button type="button" id="print">${messages.print}</button></div>
<p id="code-count" class="hint" role="status"></p>${renderPagedList(model, table)}`;
}

/** Lists each code once, under its first parent in depth-first order. A cycle is rooted at its first code. */
function buildForest({ project: { codebook: { concepts, graph } }, codes }: ReportModel): Entry[][] {
  const keys = [...codes.keys()];
  const roots = keys.filter((key) => graph.getParentEdges(key).length === 0);
  const visited = new Set<string>();
  return roots.concat(keys).map((root) => {
    const tree: Entry[] = [];
    const concept = concepts.get(root);
    const topic = concept && getTopicValues(concept)[0]?.content.text;
    const stack: Entry[] = [{ key: root, depth: 0, topic }];
    for (let entry; (entry = stack.pop());) {
      if (visited.has(entry.key)) continue;
      visited.add(entry.key);
      tree.push(entry);
      for (const { child, parent } of graph.getChildEdges(entry.key).toReversed()) {
        stack.push({ key: child, depth: entry.depth + 1, parent, topic });
      }
    }
    return tree;
  }).filter((tree) => tree.length > 0);
}

function renderRow(
  model: ReportModel,
  entry: Entry,
  frequency: FrequencyRow | undefined,
  isTree: boolean,
): Markup {
  const { project: { codebook: { graph } }, formatNumber, codes } = model;
  const { id, name } = codes.get(entry.key)!;
  const { items = 0, sources = 0, withDescendants: subtree = { items, sources } } = frequency ?? {};
  const subtreeCounts = graph.getChildEdges(entry.key).length > 0 &&
    `${formatNumber(subtree.items)} (${formatNumber(subtree.sources)})`;
  return markup`
<tr id="code-${id}"><th scope="row" class="depth-${Math.min(entry.depth, MAX_INDENT_DEPTH)}"><a href="${
    formatExcerptsHref(model, { code: id })
  }" dir="auto">${renderBreakableName(name)}</a></th><td class="definition">${
    renderDefinition(model, entry)
  }</td><td class="numeric">${formatNumber(items)}</td><td class="numeric">${formatNumber(sources)}</td>${
    isTree && markup`<td class="numeric">${subtreeCounts}</td>`
  }</tr>`;
}

/** Renders notes and labels that have a role with the definition, and the other fields in a collapsed `<details>`. */
function renderDefinition(
  { project: { codebook: { concepts, graph } }, messages, codes }: ReportModel,
  { key, parent, topic }: Entry,
): Content {
  const concept = concepts.get(key);
  const definition = concept && getConceptDefinition(concept);
  const additionalValues = concept ? getAdditionalValues(concept, topic, definition) : [];
  const renderAside = (label: string, text: string) =>
    text && markup`<p class="aside" dir="auto"><b dir="auto">${label}</b> ${text}</p>`;
  const renderValueAside = (value: Value) =>
    renderAside(value.name, reflowText(getValueLabels(value).join(", ")));
  const formatNames = (keys: readonly string[]) =>
    keys.map((key) => codes.get(key)?.name ?? graph.getDisplayName(key)).join(", ");
  const { name, identifier } = codes.get(key)!;
  const collapsedValues = additionalValues.filter(({ spec }) => !spec?.role);
  return [
    concept
      ? definition && markup`<p dir="auto">${reflowText(definition)}</p>`
      : markup`<p class="aside">${messages.undefinedCode}</p>`,
    name !== identifier && renderAside(messages.code, identifier),
    additionalValues.filter(({ spec }) => spec?.role).map(renderValueAside),
    renderAside(messages.aliases, formatNames(graph.getAliases(key))),
    renderAside(
      messages.otherParents,
      formatNames(
        graph.getParentEdges(key).map((edge) => edge.parent).filter((parentKey) => parentKey !== parent),
      ),
    ),
    collapsedValues.length > 0 &&
    markup`<details><summary>${messages.details}</summary>${collapsedValues.map(renderValueAside)}</details>`,
  ];
}

/** Returns the values not already rendered as the name, tree or definition, excluding misplaced SOURCE fields. */
function getAdditionalValues(concept: Block, topic: string | undefined, definition = ""): Value[] {
  const paragraphs = `\n\n${definition}\n\n`;
  return concept.values.filter((value) => {
    const { form, spec, content: { text } } = value;
    const isInTree = form === "parents" || (form === "codes" && spec?.role !== undefined) ||
      (spec?.type === "TOPIC" && text === topic) || spec?.role === "LABEL PREFERRED";
    const isInDefinition = form === "text" && !isLabelRole(spec?.role) &&
      paragraphs.includes(`\n\n${text}\n\n`);
    return !isInTree && !isInDefinition && spec?.scope !== "SOURCE" && !isLocalPath(text);
  });
}
