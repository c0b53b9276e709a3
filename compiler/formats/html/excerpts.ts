import { type Markup, markup } from "../markup.ts";
import { renderPagedList } from "./long_table.ts";
import type { ReportModel } from "./view_model.ts";

/** Renders the filter form and the empty result list, which the page script populates. */
export function renderExcerpts(model: ReportModel): Markup {
  const { project, messages, codes, sources, facets } = model;
  const renderSelect = (name: string, label: string, options: readonly { id: number; name: string }[]) =>
    markup`<label>${label}<select name="${name}" data-label="${label}"><option value="">${messages.allOption}</option>${
      options.map(({ id, name }) => markup`<option value="${id}">${name}</option>`)
    }</select></label>`;
  const renderCheckbox = (name: string, label: string) =>
    markup`<label class="check"><input type="checkbox" name="${name}" value="1">${label}</label>`;
  const { compare } = new Intl.Collator(messages.locale, { numeric: true });
  const sortByName = (options: { id: number; name: string }[]) =>
    options.sort((a, b) => compare(a.name, b.name));
  const codeOptions = Array.from(codes.values(), ({ id, name, identifier }) => (
    { id, name: name === identifier ? name : `${name} (${identifier})` }
  ));
  const controls = [
    renderCheckbox("notes", messages.searchNotes),
    renderSelect("code", messages.code, sortByName(codeOptions)),
    project.codebook.graph.edges.length > 0 && renderCheckbox("exact", messages.excludeDescendants),
    facets.map(({ name, groups }, index) =>
      renderSelect(`facet${index}`, name, groups.map(({ value }, id) => ({ id, name: value! })))
    ),
    sources.length > 1 &&
    renderSelect("source", messages.source, sortByName(sources.map(({ name }, id) => ({ id, name })))),
  ];
  return markup`
<noscript><p class="hint">${messages.scriptRequired}</p></noscript>
<div class="excerpt-browser">
<form id="filters" role="search" autocomplete="off">
<label>${messages.search}<input type="search" name="words" maxlength="500" dir="auto"></label>
<details open><summary>${messages.filters}</summary><div>${controls}
<input type="hidden" name="with" data-label="${messages.code}"><input type="hidden" name="link" data-label="${messages.link}">
<input type="hidden" name="item" data-label="${messages.excerpt}">
<a href="#excerpts" id="clear">${messages.clearFilters}</a></div></details></form>
<div><div id="code-definition" class="definition"></div><p id="result-count" class="hint" role="status"></p>
<ul id="search-hints" aria-live="polite"></ul>${
    renderPagedList(model, markup`<ol id="results" class="paged"></ol>`)
  }</div>
</div>`;
}
