/**
 * HTML export: a self-contained report that works offline.
 *
 * The charts, graph and codebook are rendered at export time, so the page embeds no library and is readable without
 * JavaScript. Its Content Security Policy allows one style sheet and one script by hash, and no requests.
 *
 * @module
 */

import { getFileStem } from "../../base/paths.ts";
import type { Export, ExportJob } from "../exporter.ts";
import { renderCharts } from "./charts.ts";
import { renderCodebook } from "./codebook.ts";
import { renderExcerpts } from "./excerpts.ts";
import { type Markup, markup } from "../markup.ts";
import { renderOverview } from "./overview.ts";
import { buildPageData } from "./page_data.ts";
import { renderRelations } from "./relations.ts";
import { buildPageScript } from "./script.ts";
import { describeSourceFields } from "./source_fields.ts";
import { describeTexts, renderTexts } from "./texts.ts";
import { buildReportModel, type ReportModel } from "./view_model.ts";
import BASE_CSS from "./style/base.css" with { type: "text" };
import CHARTS_CSS from "./style/charts.css" with { type: "text" };
import MEDIA_CSS from "./style/media.css" with { type: "text" };
import SECTIONS_CSS from "./style/sections.css" with { type: "text" };
import TEXTS_CSS from "./style/texts.css" with { type: "text" };

const SECTIONS = {
  overview: renderOverview,
  codebook: renderCodebook,
  excerpts: renderExcerpts,
  texts: renderTexts,
  charts: renderCharts,
  relations: renderRelations,
};

export default async function exportHtml(
  { project, target, language, includeFields, withTranscripts, formatOption }: ExportJob,
): Promise<Export> {
  const model = buildReportModel(project, language, includeFields, withTranscripts);
  const title = project.manifest?.name || getFileStem(project.path);
  // Browsers normalize line endings to LF before hashing.
  const [style, script] = [BASE_CSS + SECTIONS_CSS + TEXTS_CSS + CHARTS_CSS + MEDIA_CSS, buildPageScript()]
    .map((text) => text.replaceAll("\r\n", "\n"));
  const policy =
    `default-src 'none'; style-src ${await computeCspHash(style)}; script-src ${await computeCspHash(
      script,
    )}; ` +
    "img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";
  const headMarkup = markup`<!doctype html>
<html lang="${model.messages.locale}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex"><link rel="icon" href="data:,">
<title>${title} · ${model.messages.report}</title>`;
  const page = [
    `${headMarkup.html}\n<style>${style}</style></head>\n`,
    renderBody(model, title).html,
    `\n<script type="application/json" id="data">`,
    JSON.stringify(buildPageData(model)).replaceAll("<", "\\u003c"),
    `</script>\n<script type="module">${script}</script></body></html>\n`,
  ];
  return {
    files: new Map([[target, page]]),
    notes: [
      describeSourceFields(model.sourceFields, formatOption),
      ...withTranscripts ? [describeTexts(model)] : [],
    ],
  };
}

function renderBody(model: ReportModel, title: string): Markup {
  const { messages, links, hasTexts } = model;
  const names = (Object.keys(SECTIONS) as (keyof typeof SECTIONS)[])
    .filter((name) => (name !== "relations" || links.length > 0) && (name !== "texts" || hasTexts));
  const sections = names.map((name) =>
    markup`\n<section id="${name}" aria-labelledby="${name}-title"><h2 id="${name}-title" tabindex="-1">${
      messages[name]
    }</h2><p class="active-filters"></p>${SECTIONS[name](model)}</section>`
  );
  return markup`<body><header><div><p>${messages.report}</p><h1 dir="auto">${
    title.replaceAll("_", " ")
  }</h1></div>
<nav aria-label="${messages.sections}">${
    names.map((name) => markup`<a href="#${name}">${messages[name]}</a>`)
  }</nav></header>
<main>${sections}</main><footer>${messages.footer}</footer>`;
}

async function computeCspHash(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return `'sha256-${new Uint8Array(digest).toBase64()}'`;
}
