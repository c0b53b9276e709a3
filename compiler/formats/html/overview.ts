import { reflowText } from "../../analysis/excerpts.ts";
import { renderFrequencyChart } from "./charts.ts";
import { isLocalPath } from "./local_paths.ts";
import { type Markup, markup } from "../markup.ts";
import { formatExcerptsHref, type ReportModel } from "./view_model.ts";

const TOP_CODE_COUNT = 8;

/** A longer source list is collapsed. */
const MAX_EXPANDED_SOURCE_COUNT = 30;

export function renderOverview(model: ReportModel): Markup {
  const { project, messages, formatNumber, codes, frequencies, sources, links } = model;
  const { description, metadata = [] } = project.manifest ?? {};
  const metadataByKey = new Map(
    metadata.filter(({ value }) => !isLocalPath(value.text)).map((entry) => [entry.key, entry.value.text]),
  );
  const renderCount = (count: number, label: string) =>
    markup`<div><dt>${label}</dt><dd>${formatNumber(count)}</dd></div>`;
  const table = renderSourceTable(model);
  return markup`
${description && markup`<p class="lead" dir="auto">${reflowText(description)}</p>`}
${
    metadataByKey.size > 0 &&
    markup`<dl class="metadata">${
      [...metadataByKey].map(([key, value]) =>
        markup`<div><dt dir="auto">${key}</dt><dd dir="auto">${value}</dd></div>`
      )
    }</dl>`
  }
<dl class="statistics">${[
    renderCount(sources.length, messages.sources),
    renderCount(project.items.length, messages.excerpts),
    renderCount(codes.size, messages.codes),
    links.length > 0 && renderCount(links.length, messages.links),
  ]}</dl>
${
    frequencies.length > 0 &&
    markup`<h3>${messages.topCodes}</h3>${renderFrequencyChart(model, TOP_CODE_COUNT)}`
  }
${sources.length > 0 && markup`<h3>${messages.sources}</h3>`}
${
    sources.length > MAX_EXPANDED_SOURCE_COUNT
      ? markup`<details><summary>${messages.allSources}</summary>${table}</details>`
      : sources.length > 0 && table
  }`;
}

function renderSourceTable(model: ReportModel): Markup {
  const { messages, formatNumber, sources, sourceFields: { columns } } = model;
  const rows = sources.map(({ name, citation, block, items }, source) => {
    const values = columns.map(({ getValues }) =>
      markup`<td dir="auto">${reflowText(getValues(block).join(", "))}</td>`
    );
    return markup`
<tr><th scope="row"><a href="${
      formatExcerptsHref(model, { source })
    }" dir="auto">${name}</a> <span class="citation" dir="auto">${citation}</span></th>${values}<td class="numeric">${
      formatNumber(items.length)
    }</td></tr>`;
  });
  return markup`<div class="scroll"><table class="list" id="source-table"><thead><tr><th>${messages.source}</th>${
    columns.map(({ name }) => markup`<th dir="auto">${name}</th>`)
  }<th class="numeric">${messages.excerpts}</th></tr></thead><tbody>${rows}</tbody></table></div>`;
}
