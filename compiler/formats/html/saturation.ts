/**
 * The saturation curve: the cumulative number of codes, and the new codes of each source.
 *
 * @module
 */

// @ts-types="@types/d3-scale"
import { scaleLinear } from "d3-scale";
import { computeSaturation } from "../../analysis/saturation.ts";
import { type Content, markup } from "../markup.ts";
import type { ReportModel } from "./view_model.ts";

const PLOT_TOP = 10;
const PLOT_BOTTOM = 230;

/** Horizontal coordinates are percentages, so that the chart fits any width without scaling its text. */
export function renderSaturation({ project, messages, formatNumber }: ReportModel): Content {
  const { rows, count } = computeSaturation(project);
  if (rows.length < 2) return false;
  const toY = scaleLinear([0, count.codes], [PLOT_BOTTOM, PLOT_TOP]).nice(5);
  const formatY = (codeCount: number) => toY(codeCount).toFixed(1);
  const formatPercent = (sourceCount: number) => `${(sourceCount * 100 / rows.length).toFixed(3)}%`;
  const gridLines = toY.ticks(5).filter(Number.isInteger).map((tick) =>
    markup`<line class="grid" x2="100%" y1="${formatY(tick)}" y2="${formatY(tick)}"/><text x="-6" y="${
      formatY(tick)
    }" dy="4" text-anchor="end">${formatNumber(tick)}</text>`
  );
  const sourceTicks = scaleLinear([1, rows.length], [0, 1]).ticks(6).filter(Number.isInteger).map((tick) =>
    markup`<text x="${formatPercent(tick - 0.5)}" y="${PLOT_BOTTOM + 18}" text-anchor="middle">${
      formatNumber(tick)
    }</text>`
  );
  const bars = rows.map(({ source, newCodes, cumulativeCodes }, index) =>
    markup`<g><title>${
      messages.formatSaturationPoint(source, formatNumber(newCodes), formatNumber(cumulativeCodes))
    }</title>
<rect class="hit-area" x="${formatPercent(index)}" width="${
      formatPercent(1)
    }" height="${PLOT_BOTTOM}"/><rect class="sources" x="${formatPercent(index + 0.15)}" width="${
      formatPercent(0.7)
    }" y="${formatY(newCodes)}" height="${(PLOT_BOTTOM - toY(newCodes)).toFixed(1)}"/></g>`
  );
  const points = rows.map(({ cumulativeCodes }, index) => `${index + 0.5},${formatY(cumulativeCodes)}`).join(
    " ",
  );
  const tableRows = rows.map(({ source, newCodes, cumulativeCodes }, index) =>
    markup`\n<tr><th scope="row">${formatNumber(index + 1)}. <bdi>${source}</bdi></th><td class="numeric">${
      formatNumber(newCodes)
    }</td><td class="numeric">${formatNumber(cumulativeCodes)}</td></tr>`
  );
  return markup`
<div class="avoid-break"><h3>${messages.saturation}</h3><p class="hint">${messages.saturationNote}</p>
<figure id="saturation"><svg role="img" aria-label="${messages.saturation}" height="${
    PLOT_BOTTOM + 42
  }">${gridLines}${sourceTicks}${bars}
<svg height="${PLOT_BOTTOM}" viewBox="0 0 ${rows.length} ${PLOT_BOTTOM}" preserveAspectRatio="none"><polyline points="${points}"/></svg>
<text x="50%" y="${PLOT_BOTTOM + 36}" text-anchor="middle">${messages.sources}</text></svg>
<figcaption><ul class="legend"><li><span><i class="items"></i>${messages.cumulativeCodes}</span></li><li><span><i class="sources"></i>${messages.newCodes}</span></li></ul></figcaption></figure></div>
<details><summary>${messages.showNumbers}</summary><table class="list" id="saturation-table"><thead><tr><th>${messages.source}</th>
<th class="numeric">${messages.newCodes}</th><th class="numeric">${messages.cumulativeCodes}</th></tr></thead><tbody>${tableRows}</tbody></table></details>`;
}
