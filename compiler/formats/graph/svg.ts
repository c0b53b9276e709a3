/**
 * Formats links as a standalone SVG figure with a legend.
 *
 * @module
 */

import { labelLinks, sortLinksByWeight, type WeightedLink } from "../../analysis/relations.ts";
import type { LocalizedText } from "../../base/i18n.ts";
import { formatCount } from "../../base/terms.ts";
import { IMPLICIT } from "../../model/chains.ts";
import type { ExportJob } from "../exporter.ts";
import { type Markup, markup } from "../markup.ts";
import {
  buildDrawing,
  type Drawing,
  formatBaseline,
  type GraphLimits,
  type LineStyle,
  PAGE_LIMITS,
  renderArrow,
  renderBox,
  renderSampleArrow,
  SAMPLE_LENGTH,
  selectDrawnLinks,
} from "./drawing.ts";
import { estimateTextWidth, FONT_SIZE, sanitizeLabel } from "./labels.ts";
import { formatOmissionNote, NO_LINKS_MESSAGE } from "./nodes.ts";

/** A graph within these limits is drawn whole. Of a larger one, the strongest links that fit a page are drawn. */
const WHOLE_GRAPH_LIMITS: GraphLimits = { maxBoxCount: 50, maxArrowCount: 100 };

const LEGEND_ROW_HEIGHT = 24;
const LEGEND_GAP = 14;
const MIN_FIGURE_WIDTH = 420;

interface LegendEntry {
  readonly label: string;
  readonly style?: LineStyle;
}

export function formatSvgGraph(
  links: readonly WeightedLink[],
  { project, language, formatOption = String }: ExportJob,
): { text: string; note?: LocalizedText } {
  const sortedLinks = labelLinks(project, sortLinksByWeight(links));
  const isWhole = fitsWhole(sortedLinks);
  const drawing = buildDrawing(isWhole ? sortedLinks : selectDrawnLinks(sortedLinks, PAGE_LIMITS));
  const omissionNote = isWhole ? undefined : formatOmissionNote(drawing.arrows.length, links.length);
  const caption = links.length === 0 ? NO_LINKS_MESSAGE : omissionNote;
  const weightEntries = new Map(
    [...drawing.arrows.slice(-1), ...drawing.arrows.slice(0, 1)].map((
      { link: { items }, style: { width } },
    ) => [
      items.length,
      { label: formatCount(items.length, "excerpt")[language], style: { color: "#444", dashes: [], width } },
    ]),
  );
  const text = renderFigure(drawing, [
    Array.from(drawing.relationStyles, ([relation, style]) => (
      {
        label: relation === IMPLICIT ? { en: "Link", pt: "Ligação" }[language] : sanitizeLabel(relation),
        style,
      }
    )),
    [...weightEntries.values(), ...caption ? [{ label: caption[language] }] : []],
  ]).html;
  if (!omissionNote) return { text };

  const minSources = [...new Set(links.map(({ sourceCount }) => sourceCount))].sort((a, b) => a - b)
    .find((count) => fitsWhole(sortedLinks.filter(({ sourceCount }) => sourceCount >= count)));
  const options = [
    ...minSources ? [`${formatOption("minSources")} ${minSources}`] : [],
    formatOption("where"),
  ]
    .map((option) => `\`${option}\``);
  return {
    text,
    note: {
      en: `${omissionNote.en}. For a figure that leaves none out, select links with ${options.join(" or ")}.`,
      pt: `${omissionNote.pt}. Para uma figura sem omissões, selecione as ligações com ${
        options.join(" ou ")
      }.`,
    },
  };
}

function fitsWhole(links: readonly WeightedLink[]): boolean {
  return selectDrawnLinks(links, WHOLE_GRAPH_LIMITS).length === links.length;
}

/** Each group of `legend` starts a row below the drawing, and wraps at the width of the figure. */
function renderFigure(
  { boxes, arrows, bounds }: Drawing,
  legend: readonly (readonly LegendEntry[])[],
): Markup {
  const getLabelOffset = ({ style }: LegendEntry) => style ? SAMPLE_LENGTH + 6 : 0;
  const getEntryWidth = (entry: LegendEntry) =>
    getLabelOffset(entry) + estimateTextWidth(entry.label) + LEGEND_GAP;
  const width = Math.max(
    bounds.width,
    MIN_FIGURE_WIDTH,
    ...legend.flat().map((entry) => LEGEND_GAP + getEntryWidth(entry)),
  );
  const left = bounds.left - Math.round((width - bounds.width) / 2);
  let y = bounds.top + bounds.height - LEGEND_GAP / 2;
  const entries = legend.flatMap((group) => {
    let nextX = Infinity;
    return group.map((entry) => {
      if (nextX + getEntryWidth(entry) > left + width) {
        [nextX, y] = [left + LEGEND_GAP, y + LEGEND_ROW_HEIGHT];
      }
      const x = nextX;
      nextX += getEntryWidth(entry);
      return markup`\n<g class="legend">${entry.style && renderSampleArrow({ x, y }, entry.style)}<text x="${
        x + getLabelOffset(entry)
      }" y="${formatBaseline(y)}">${entry.label}</text></g>`;
    });
  });
  const height = y + LEGEND_ROW_HEIGHT - bounds.top;
  const arrowElements = arrows.map(({ link: { from, relation, to, items, sourceCount }, curve, style }) =>
    markup`\n<g class="arrow" data-weight="${items.length}" data-sources="${sourceCount}"><title>${
      [from.name, ...relation === IMPLICIT ? [] : [relation], to.name].map(sanitizeLabel).join(" → ")
    }: ${items.length}</title>${renderArrow(curve, style)}</g>`
  );
  const boxElements = Array.from(boxes.values(), (box) => markup`\n<g class="box">${renderBox(box)}</g>`);
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${left} ${bounds.top} ${width} ${height}" font-family="Arial, Helvetica, sans-serif" font-size="${FONT_SIZE}">
<rect x="${left}" y="${bounds.top}" width="${width}" height="${height}" fill="#fff"/>${arrowElements}${boxElements}${entries}
</svg>`;
}
