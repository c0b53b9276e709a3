/**
 * The charts section. The frequency chart and the heat map are HTML tables, for screen readers and printing.
 *
 * @module
 */

// @ts-types="@types/d3-scale"
import { scaleLinear } from "d3-scale";
import { computePairRows, type FrequencyRow } from "../../analysis/frequencies.ts";
import { type Markup, markup, renderBreakableName } from "../markup.ts";
import { renderGroupTables } from "./groups.ts";
import { renderSaturation } from "./saturation.ts";
import { formatExcerptsHref, type ReportModel } from "./view_model.ts";

const MAX_BAR_COUNT = 30;
const MAX_HEAT_MAP_CODE_COUNT = 20;

/** The style sheet defines a color for each shade. */
const SHADE_COUNT = 6;

export function renderCharts(model: ReportModel): Markup {
  const { messages, formatNumber } = model;
  const usedCount = getUsedCodeFrequencies(model).length;
  if (usedCount === 0) return markup`<p class="hint">${messages.noCodes}</p>`;
  const formatTruncationNote = (shownCount: number) =>
    usedCount > shownCount &&
    messages.formatCodeTruncation(formatNumber(shownCount), formatNumber(usedCount));
  return markup`
<h3>${messages.frequency}</h3><p class="hint">${
    formatTruncationNote(MAX_BAR_COUNT)
  } ${messages.distinctCountsNote}</p>${renderFrequencyChart(model, MAX_BAR_COUNT)}
<div class="avoid-break"><h3>${messages.cooccurrence}</h3>
<p class="hint">${formatTruncationNote(MAX_HEAT_MAP_CODE_COUNT)} ${messages.cooccurrenceNote}
<span class="on-screen">${messages.selectCell}</span></p>${renderHeatMap(model)}</div>${
    model.facets.length > 0 &&
    markup`\n<h3>${messages.codesByGroup}</h3><p class="hint">${
      formatTruncationNote(MAX_BAR_COUNT)
    } ${messages.codesByGroupNote}
<span class="on-screen">${messages.selectCell}</span></p>${
      renderGroupTables(model, getUsedCodeFrequencies(model).slice(0, MAX_BAR_COUNT), getShade)
    }`
  }${renderSaturation(model)}`;
}

/** Returns the class of a cell whose `value` is positive. */
function getShade(value: number, maxValue: number): string {
  return `shade-${Math.max(Math.round(Math.sqrt(value / maxValue) * SHADE_COUNT), 1)}`;
}

function getUsedCodeFrequencies({ frequencies }: ReportModel): FrequencyRow[] {
  return frequencies.filter(({ items }) => items > 0);
}

export function renderFrequencyChart(model: ReportModel, maxBarCount: number): Markup {
  const { messages, formatNumber, codes } = model;
  const topCodes = getUsedCodeFrequencies(model).slice(0, maxBarCount);
  const toPercent = scaleLinear([0, topCodes[0].items], [0, 100]);
  const renderBar = (className: string, count: number, y: number, height: number) =>
    markup`<rect class="${className}" width="${
      toPercent(count).toFixed(1)
    }%" y="${y}" height="${height}" rx="2"/>`;
  const rows = topCodes.map(({ keys, items, sources }) =>
    markup`
<tr><th scope="row"><a href="${
      formatExcerptsHref(model, { code: codes.get(keys[0])!.id, exact: 1 })
    }" dir="auto">${renderBreakableName(codes.get(keys[0])!.name)}</a></th>
<td class="bar"><svg aria-hidden="true">${renderBar("items", items, 0, 11)}${
      renderBar("sources", sources, 12, 6)
    }</svg></td>
<td class="numeric">${formatNumber(items)}</td><td class="numeric">${formatNumber(sources)}</td></tr>`
  );
  return markup`<table class="bars"><thead><tr><th>${messages.code}</th><td></td>
<th class="numeric"><i class="items"></i>${messages.excerpts}</th><th class="numeric"><i class="sources"></i>${messages.sources}</th></tr></thead>
<tbody>${rows}</tbody></table>`;
}

/** Renders the lower triangle of the co-occurrence matrix. */
function renderHeatMap(model: ReportModel): Markup {
  const { project, messages, formatNumber, codes } = model;
  const keys = getUsedCodeFrequencies(model).slice(0, MAX_HEAT_MAP_CODE_COUNT).map(({ keys }) => keys[0]);
  const pairs = computePairRows(project, project.items, new Set(keys));
  if (pairs.length === 0) return markup`<p>${messages.noPairs}</p>`;
  const maxCount = Math.max(pairs[0].items, SHADE_COUNT);
  const renderCell = (a: string, b: string) => {
    const pair = pairs.find(({ keys }) => keys.includes(a) && keys.includes(b));
    if (!pair) return markup`<td class="shade-0"></td>`;
    const href = formatExcerptsHref(model, { code: codes.get(a)!.id, with: codes.get(b)!.id, exact: 1 });
    const label = `${pair.keys.map((key) => codes.get(key)!.name).join(" + ")}: ${formatNumber(pair.items)}`;
    return markup`<td class="${
      getShade(pair.items, maxCount)
    }"><a href="${href}" title="${label}" aria-label="${label}">${formatNumber(pair.items)}</a></td>`;
  };
  const renderName = (key: string) =>
    markup`<span dir="auto" title="${codes.get(key)!.name}">${codes.get(key)!.name}</span>`;
  const rows = keys.slice(1).map((key, index) =>
    markup`\n<tr><th scope="row">${renderName(key)}</th>${
      keys.slice(0, index + 1).map((other) => renderCell(key, other))
    }</tr>`
  );
  return markup`<div class="scroll"><table class="heat"><tbody>${rows}</tbody><tfoot><tr><td></td>${
    keys.slice(0, -1).map((key) => markup`<th scope="col">${renderName(key)}</th>`)
  }</tr></tfoot></table></div>`;
}
