/**
 * The drawing of the relation graph as SVG elements, shared by the HTML report and the SVG export. The elements are
 * styled by attributes and use no markers, so that word processors render them as browsers do.
 *
 * @module
 */

import type { LinkedConcept, WeightedLink } from "../../analysis/relations.ts";
import { type Markup, markup } from "../markup.ts";
import { FONT_SIZE, isRightToLeft, LINE_HEIGHT } from "./labels.ts";
import {
  ARROWHEAD_LENGTH,
  type Box,
  computeArrowCurves,
  computeBoxLayout,
  interpolate,
  type Point,
} from "./layout.ts";

export interface GraphLimits {
  readonly maxBoxCount: number;
  readonly maxArrowCount: number;
}

/** The largest graph that is legible at the width of a page. */
export const PAGE_LIMITS: GraphLimits = { maxBoxCount: 26, maxArrowCount: 50 };

export interface LineStyle {
  readonly color: string;
  /** Alternating dash and gap lengths. Empty for a solid line. */
  readonly dashes: readonly number[];
  readonly width: number;
}

export interface Arrow {
  readonly link: WeightedLink;
  readonly curve: readonly Point[];
  readonly style: LineStyle;
}

export interface Drawing {
  readonly boxes: ReadonlyMap<LinkedConcept, Box>;
  /** In the order of the links. */
  readonly arrows: readonly Arrow[];
  readonly relationStyles: ReadonlyMap<string, LineStyle>;
  readonly bounds: { left: number; top: number; width: number; height: number };
}

/** The two lengths are coprime, so 56 relations get distinct styles. The dashes distinguish them in gray scale. */
const COLORS = ["#2b8cbe", "#dd6b20", "#1b9e77", "#c2589b", "#b99a1a", "#8471d6", "#868f93"];
const DASHES = [[], [8, 3], [2, 2], [9, 2, 2, 2], [4, 4], [15, 3], [7, 2, 2, 2, 2, 2], [2, 5]];

const MARGIN = 14;
export const SAMPLE_LENGTH = 52;

/** Returns the longest prefix of `sortedLinks` that is within the limits. */
export function selectDrawnLinks(
  sortedLinks: readonly WeightedLink[],
  { maxBoxCount, maxArrowCount }: GraphLimits,
): WeightedLink[] {
  const concepts = new Set<LinkedConcept>();
  return sortedLinks.slice(0, maxArrowCount).filter(({ from, to }) =>
    concepts.add(from).add(to).size <= maxBoxCount
  );
}

/** `links` must be sorted by descending weight. */
export function buildDrawing(links: readonly WeightedLink[]): Drawing {
  const boxes = computeBoxLayout(links);
  const curves = computeArrowCurves(links, boxes);
  const relationStyles = new Map(
    [...Map.groupBy(links, ({ relation }) => relation)].sort(([, a], [, b]) => b.length - a.length).map((
      [relation],
      index,
    ) => [relation, {
      color: COLORS[index % COLORS.length],
      dashes: DASHES[index % DASHES.length],
      width: 2.5,
    }]),
  );
  const maxWeight = Math.max(links[0]?.items.length ?? 0, 4);
  const arrows = links.map((link, index) => {
    const width = 1.2 + 3.8 * (Math.sqrt(link.items.length) - 1) / (Math.sqrt(maxWeight) - 1);
    return { link, curve: curves[index], style: { ...relationStyles.get(link.relation)!, width } };
  });
  return { boxes, arrows, relationStyles, bounds: computeBounds([...boxes.values()], curves) };
}

function computeBounds(boxes: readonly Box[], curves: readonly Point[][]): Drawing["bounds"] {
  const points = [
    { x: 0, y: 0 },
    ...boxes.flatMap(({ x, y, width, height }) =>
      [-0.5, 0.5].map((factor) => ({ x: x + width * factor, y: y + height * factor }))
    ),
    // A curve lies within the hull of its ends and the midpoints of its control polygon.
    ...curves.flatMap((curve) => curve.slice(1).map((point, index) => interpolate(curve[index], point, 0.5))),
  ];
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [xs, ys].map((coordinates) => Math.floor(Math.min(...coordinates) - MARGIN));
  const [width, height] = [Math.max(...xs) - left, Math.max(...ys) - top].map((size) =>
    Math.ceil(size + MARGIN)
  );
  return { left, top, width, height };
}

export function formatCurvePath([start, ...points]: readonly Point[]): string {
  return `M${formatPoints([start])}${"LQC"[points.length - 1]}${formatPoints(points)}`;
}

export function renderArrow(curve: readonly Point[], { color, dashes, width }: LineStyle): Markup {
  const [control, end] = curve.slice(-2);
  const angle = Math.atan2(end.y - control.y, end.x - control.x);
  const transformPoint = (x: number, y: number) => ({
    x: end.x + x * Math.cos(angle) - y * Math.sin(angle),
    y: end.y + x * Math.sin(angle) + y * Math.cos(angle),
  });
  const halfWidth = 3.5 + width * 0.6;
  const head = [
    transformPoint(-2, -halfWidth),
    transformPoint(ARROWHEAD_LENGTH - 2, 0),
    transformPoint(-2, halfWidth),
  ];
  return markup`<path d="${formatCurvePath(curve)}" fill="none" stroke="${color}" stroke-width="${
    width.toFixed(1)
  }"${dashes.length > 0 && markup` stroke-dasharray="${dashes.join(" ")}"`}/><polygon points="${
    formatPoints(head)
  }" fill="${color}"/>`;
}

/** Renders the straight arrow of a legend entry, `SAMPLE_LENGTH` long. */
export function renderSampleArrow({ x, y }: Point, style: LineStyle): Markup {
  return renderArrow([{ x, y }, { x: x + SAMPLE_LENGTH - ARROWHEAD_LENGTH + 2, y }], style);
}

export function renderBox({ x, y, width, height, lines }: Box): Markup {
  const direction = isRightToLeft(lines.join("")) && markup` direction="rtl"`;
  const texts = lines.map((line, index) =>
    markup`<text x="${x.toFixed(1)}" y="${
      formatBaseline(y + (index - (lines.length - 1) / 2) * LINE_HEIGHT)
    }" text-anchor="middle"${direction}>${line}</text>`
  );
  return markup`<rect x="${(x - width / 2).toFixed(1)}" y="${
    (y - height / 2).toFixed(1)
  }" width="${width}" height="${height}" rx="7" fill="#fff" stroke="#586469"/>${texts}`;
}

/** Returns the `y` attribute of a line of text that is centered on `centerY`. */
export function formatBaseline(centerY: number): string {
  return (centerY + FONT_SIZE * 0.35).toFixed(1);
}

function formatPoints(points: readonly Point[]): string {
  return points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");
}
