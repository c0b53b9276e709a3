/**
 * The section of source texts, with each coded passage marked and linked to its excerpt.
 *
 * @module
 */

import { getItemConceptKeys } from "../../analysis/excerpts.ts";
import { ADD_TEXTS_HINT } from "../../analysis/source_texts.ts";
import { getParagraphs } from "../../analysis/text_structure.ts";
import { type Anchor, getAnchors } from "../../anchoring/anchors.ts";
import type { SourceText } from "../../anchoring/source_text.ts";
import { type LocalizedText, quoteText } from "../../base/i18n.ts";
import { memoize } from "../../base/memo.ts";
import { formatCount } from "../../base/terms.ts";
import type { Project } from "../../model/project.ts";
import { type Content, type Markup, markup } from "../markup.ts";
import { formatExcerptsHref, type ReportModel } from "./view_model.ts";

const getExcerptIds = memoize(({ items }: Project) => new Map(items.map((item, id) => [item, id])));

export function renderTexts(model: ReportModel): Markup {
  const { project, messages, sources } = model;
  const sourceIds = [...sources.keys()].filter((id) => sources[id].texts.length > 0);
  const options = sourceIds.map((id) => markup`<option value="${id}">${sources[id].name}</option>`);
  const articles = sourceIds.map((id) => {
    const { key, name, citation, texts } = sources[id];
    const anchors = getAnchors(project, key);
    return markup`\n<article id="text-${id}"><h3><bdi>${name}</bdi> <span class="citation" dir="auto">${citation}</span></h3>${
      texts.map((source) => renderText(model, source, anchors.filter((anchor) => anchor.source === source)))
    }</article>`;
  });
  return markup`<div class="toolbar"><label>${messages.source}<select id="text-source">${options}</select></label>
<p class="hint">${messages.textsNote}</p></div><p id="text-error" role="status"></p>${articles}`;
}

/** Splits each paragraph wherever a quoted span starts or ends, since elements cannot overlap. */
function renderText(model: ReportModel, source: SourceText, anchors: readonly Anchor[]): Markup[] {
  const { project, codes, messages } = model;
  const getExcerptId = ({ item }: Anchor) => getExcerptIds(project).get(item)!;
  const formatHref = (anchor: Anchor) => formatExcerptsHref(model, { item: getExcerptId(anchor) });
  const renderCodeLink = (anchor: Anchor) =>
    markup`<a class="passage-codes" dir="auto" data-excerpt="${getExcerptId(anchor)}" href="${
      formatHref(anchor)
    }">${
      getItemConceptKeys(project, anchor.item).map((key) => codes.get(key)!.name).join(", ") ||
      messages.noCode
    }</a>`;
  const boundaries = anchors.flatMap((anchor) =>
    anchor.spans.flatMap(({ start, end }) => [
      { offset: start, anchor, isStart: true },
      { offset: end, anchor, isStart: false },
    ])
  ).sort((a, b) => a.offset - b.offset);
  const openAnchors = new Set<Anchor>();
  const renderSegment = (text: string): Content => {
    if (text === "" || openAnchors.size === 0) return text;
    const covering = [...openAnchors];
    const excerptIds = [...new Set(covering.map(getExcerptId))];
    // The link in the margin is the one for the keyboard.
    return markup`<a class="${
      excerptIds.length > 1 ? "passage overlap" : "passage"
    }" tabindex="-1" data-excerpts="${excerptIds.join(" ")}" href="${
      formatHref(covering.at(-1)!)
    }"><mark>${text}</mark></a>`;
  };

  let index = 0;
  return getParagraphs(source).map(({ start, speechStart, end }) => {
    const label = source.text.slice(start, speechStart);
    const content: Content[] = [label && markup`<span class="speaker">${label}</span>`];
    let offset = speechStart;
    for (; index < boundaries.length && boundaries[index].offset <= end; index++) {
      const { offset: boundaryOffset, anchor, isStart } = boundaries[index];
      content.push(renderSegment(source.text.slice(offset, boundaryOffset)));
      offset = Math.max(offset, boundaryOffset);
      if (isStart) openAnchors.add(anchor);
      else openAnchors.delete(anchor);
      if (isStart && boundaryOffset === anchor.start) content.push(renderCodeLink(anchor));
    }
    return markup`\n<p dir="auto">${content}${renderSegment(source.text.slice(offset, end))}</p>`;
  });
}

/** Names each transcript in the report, and counts the texts that come from a field. */
export function describeTexts({ sources }: ReportModel): LocalizedText {
  const textsByName = Map.groupBy(sources.flatMap(({ texts }) => texts), ({ name }) => name);
  if (textsByName.size === 0) {
    return {
      en: `The report holds no source text, since no source has a readable one. ${ADD_TEXTS_HINT.en}`,
      pt:
        `O relatório não traz nenhum texto, pois nenhuma fonte tem um que possa ser lido. ${ADD_TEXTS_HINT.pt}`,
    };
  }
  const missingCount = sources.filter(({ texts }) => texts.length === 0).length;
  const list = Array.from(
    textsByName,
    ([name, texts]) => quoteText(name) + (texts[0].file ? "" : ` (${texts.length})`),
  ).join(", ");
  const missing = formatCount(missingCount, "source");
  return {
    en: `Whole texts in the report: ${list}.${
      missingCount > 0 ? ` Without a readable text: ${missing.en}.` : ""
    }`,
    pt: `Textos inteiros no relatório: ${list}.${
      missingCount > 0 ? ` Sem texto legível: ${missing.pt}.` : ""
    }`,
  };
}
