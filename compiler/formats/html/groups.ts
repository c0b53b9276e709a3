/**
 * The tables of codes by group: one for each source field that is a filter.
 *
 * @module
 */

import type { Count, FrequencyRow } from "../../analysis/frequencies.ts";
import { buildFrequencyTable } from "../../analysis/table.ts";
import { type Content, type Markup, markup, renderBreakableName } from "../markup.ts";
import { formatExcerptsHref, type ReportModel } from "./view_model.ts";

/** `getShade` returns the class of a cell for a value and the maximum value of its table. */
export function renderGroupTables(
  model: ReportModel,
  codeRows: readonly FrequencyRow[],
  getShade: (value: number, maxValue: number) => string,
): Content {
  const { project, messages, formatNumber, codes, facets } = model;
  const formatCounts = ({ items, sources }: Count) => `${formatNumber(items)} (${formatNumber(sources)})`;
  const formatPercent = new Intl.NumberFormat(messages.locale, { style: "percent" }).format;
  return facets.map((facet, facetIndex): Markup => {
    const { groups, getGroupRows } = buildFrequencyTable(project, "codes", { by: facet }).breakdown!;
    const cellsByRow = codeRows.map((row) =>
      new Map(
        getGroupRows(row).map((
          { group, groupRow },
        ) => [group, { groupRow, share: groupRow.items / group.items }]),
      )
    );
    const maxShare = Math.max(
      ...cellsByRow.flatMap((cells) => Array.from(cells.values(), ({ share }) => share)),
    );
    const rows = codeRows.map(({ keys: [key] }, rowIndex) => {
      const { id: code, name } = codes.get(key)!;
      const cells = groups.map((group) => {
        const { groupRow, share } = cellsByRow[rowIndex].get(group) ?? {};
        if (!groupRow || !share) return markup`<td class="shade-0"></td>`;
        // The excerpts of sources without a value have no filter to link to.
        const valueIndex = facet.groups.findIndex(({ value }) => value === group.value);
        const href = valueIndex >= 0 &&
          formatExcerptsHref(model, { code, exact: 1, [`facet${facetIndex}`]: valueIndex });
        return markup`<td class="${getShade(share, maxShare)}" title="${formatPercent(share)}">${
          href ? markup`<a href="${href}">${formatCounts(groupRow)}</a>` : formatCounts(groupRow)
        }</td>`;
      });
      return markup`\n<tr><th scope="row" dir="auto">${renderBreakableName(name)}</th>${cells}</tr>`;
    });
    const headers = groups.map((group) =>
      markup`<th scope="col"><bdi>${group.value ?? messages.noValue}</bdi><small>${
        formatCounts(group)
      }</small></th>`
    );
    return markup`<details class="groups"${
      facetIndex === 0 && markup` open`
    }><summary dir="auto">${facet.name}</summary>
<div class="scroll"><table class="heat"><thead><tr><td></td>${headers}</tr></thead><tbody>${rows}</tbody></table></div></details>`;
  });
}
