/**
 * The relation graph, and a table of all links. For legibility, the graph includes only the strongest links.
 *
 * @module
 */

import type { LinkedConcept, WeightedLink } from "../../analysis/relations.ts";
import { IMPLICIT } from "../../model/chains.ts";
import {
  buildDrawing,
  formatCurvePath,
  PAGE_LIMITS,
  renderArrow,
  renderBox,
  renderSampleArrow,
  SAMPLE_LENGTH,
  selectDrawnLinks,
} from "../graph/drawing.ts";
import { FONT_SIZE } from "../graph/labels.ts";
import { type Markup, markup, renderBreakableName } from "../markup.ts";
import { renderPagedList, renderTableBodies } from "./long_table.ts";
import { formatLinkLabel } from "./page_data.ts";
import { formatExcerptsHref, type ReportModel } from "./view_model.ts";

export function renderRelations(model: ReportModel): Markup {
  const { messages, formatNumber, links } = model;
  const drawnLinks = selectDrawnLinks(links, PAGE_LIMITS);
  const rows = links.map((link, id) =>
    markup`\n<tr><th scope="row"><a href="${formatExcerptsHref(model, { link: id })}">${
      renderBreakableName(formatLinkLabel(link))
    }</a></th><td class="numeric">${formatNumber(link.items.length)}</td><td class="numeric">${
      formatNumber(link.sourceCount)
    }</td></tr>`
  );
  const table =
    markup`<table class="list long-table" id="links"><thead><tr><th>${messages.link}</th><th class="numeric">${messages.excerpts}</th>
<th class="numeric">${messages.sources}</th></tr></thead><tbody class="paged"></tbody>${
      renderTableBodies(rows)
    }</table>`;
  const truncationNote = drawnLinks.length < links.length &&
    messages.formatLinkTruncation(formatNumber(drawnLinks.length), formatNumber(links.length));
  return markup`
<p class="hint">${messages.relationsNote} ${truncationNote} <span class="on-screen">${messages.selectLink}</span></p>
<div class="toolbar"><label for="weight">${messages.page.minWeight}<span class="slider">
<input type="range" id="weight" name="min" min="1" max="${
    links[0].items.length
  }" value="1" autocomplete="off">
<span id="weight-value" aria-hidden="true">1</span></span></label>
<label>${messages.findLink}<input type="search" id="find-link" name="words" dir="auto" autocomplete="off"></label></div>
<p id="link-count" class="hint" role="status"></p>
${renderGraph(model, drawnLinks)}
${renderPagedList(model, table)}`;
}

/** `drawnLinks` is a prefix of the model's links, so an arrow's index is the ID of its link. */
function renderGraph(model: ReportModel, drawnLinks: readonly WeightedLink[]): Markup {
  const { project, messages, formatNumber, codes } = model;
  const { boxes, arrows, relationStyles, bounds: { left, top, width, height } } = buildDrawing(drawnLinks);
  const getCodeId = ({ key }: LinkedConcept) => codes.get(key)!.id;
  const arrowElements = arrows.map(({ link, curve, style }, id) =>
    markup`\n<a class="arrow" href="${formatExcerptsHref(model, { link: id })}" data-ends="${
      getCodeId(link.from)
    } ${getCodeId(link.to)}"><title>${formatLinkLabel(link)}: ${
      formatNumber(link.items.length)
    }</title><path class="hit-area" d="${formatCurvePath(curve)}" stroke="${style.color}"/>${
      renderArrow(curve, style)
    }</a>`
  );
  const boxElements = Array.from(
    boxes,
    ([concept, box]) =>
      markup`\n<a class="box" href="${formatExcerptsHref(model, { code: getCodeId(concept) })}" data-code="${
        getCodeId(concept)
      }"><title>${concept.name}</title>${renderBox(box)}</a>`,
  );
  const legend = Array.from(relationStyles, ([relation, style]) => {
    const choice = project.template.definitions.find((spec) => spec.relations.has(relation))?.relations.get(
      relation,
    );
    return markup`<li><svg aria-hidden="true" width="${SAMPLE_LENGTH}" height="20">${
      renderSampleArrow({ x: 0, y: 10 }, style)
    }</svg><span dir="auto"><b dir="auto">${
      relation === IMPLICIT ? messages.link : relation
    }</b> ${choice?.description}</span></li>`;
  });
  return markup`<figure><div class="scroll"><svg id="graph" role="group" aria-label="${messages.relations}"
width="${width}" height="${height}" viewBox="${left} ${top} ${width} ${height}" font-size="${FONT_SIZE}">${arrowElements}${boxElements}</svg></div>
<figcaption><ul class="legend">${legend}</ul></figcaption></figure>`;
}
