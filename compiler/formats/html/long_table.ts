/**
 * The parts of a table or list that the page script filters and pages.
 *
 * @module
 */

import { type Content, type Markup, markup } from "../markup.ts";
import type { ReportModel } from "./view_model.ts";

/** The style sheet's estimate of a chunk's height assumes this count. */
const CHUNK_ROW_COUNT = 50;

/** Splits `rows` into bodies. The browser skips the layout of a full one while it is outside the viewport. */
export function renderTableBodies(rows: readonly Content[]): Markup[] {
  return Array.from({ length: Math.ceil(rows.length / CHUNK_ROW_COUNT) }, (_, index) => {
    const chunk = rows.slice(index * CHUNK_ROW_COUNT, (index + 1) * CHUNK_ROW_COUNT);
    return markup`<tbody${chunk.length === CHUNK_ROW_COUNT && markup` class="chunk"`}>${chunk}</tbody>`;
  });
}

/** Surrounds `list`, which contains a `.paged` element, with the elements that `createPager` updates. */
export function renderPagedList({ messages }: ReportModel, list: Markup): Markup {
  return markup`<p class="print-note"></p>${list}<button type="button" class="more" hidden>${messages.showMore}</button>`;
}
