/**
 * Layout of the relation graph's boxes and arrows. d3-force uses a fixed seed, so the result is deterministic.
 *
 * @module
 */

// @ts-types="@types/d3-force"
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { getLinkedConcepts, type LinkedConcept, type WeightedLink } from "../../analysis/relations.ts";
import { estimateTextWidth, LINE_HEIGHT, wrapLabel } from "./labels.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** `x` and `y` are the coordinates of the center. */
export interface Box extends Point {
  readonly lines: readonly string[];
  readonly width: number;
  readonly height: number;
}

const TICK_COUNT = 240;
export const ARROWHEAD_LENGTH = 12;

/** The minimum distance between two boxes, which leaves room for an arrow. */
const MIN_BOX_GAP = 26;

/** Boxes are wide but forces are isotropic, so `x` is multiplied by this factor after the simulation. */
const HORIZONTAL_SCALE = 1.3;

export function computeBoxLayout(links: readonly WeightedLink[]): Map<LinkedConcept, Box> {
  const nodes = new Map(
    getLinkedConcepts(links).map((concept) => {
      const lines = wrapLabel(concept.name);
      const width = Math.max(...lines.map(estimateTextWidth)) + 14;
      return [concept, {
        lines,
        width,
        height: lines.length * LINE_HEIGHT + 12,
        x: NaN,
        y: NaN,
        vx: 0,
        vy: 0,
      }];
    }),
  );
  const edges = links.filter(({ from, to }) => from !== to)
    .map(({ from, to }) => ({ source: nodes.get(from)!, target: nodes.get(to)! }));
  forceSimulation([...nodes.values()])
    .alphaDecay(1 - 0.001 ** (1 / TICK_COUNT))
    .force("links", forceLink(edges).distance(125))
    .force("charge", forceManyBody().strength(-1100))
    .force("x", forceX().strength(0.16))
    .force("y", forceY().strength(0.16))
    .force(
      "collide",
      forceCollide<Box>(({ width, height }) => Math.hypot(width / HORIZONTAL_SCALE, height) / 2 + 10),
    )
    .force("edgeRepulsion", createEdgeRepulsionForce([...nodes.values()], edges))
    .stop()
    .tick(TICK_COUNT);
  for (const node of nodes.values()) node.x *= HORIZONTAL_SCALE;
  separateBoxes([...nodes.values()]);
  return nodes;
}

/** The collision force only discourages overlaps. This moves each box outward until it overlaps no inner box. */
function separateBoxes(boxes: readonly (Box & { x: number; y: number })[]): void {
  const sortedBoxes = boxes.toSorted((a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y));
  sortedBoxes.forEach((box, index) => {
    const angle = Math.atan2(box.y, box.x);
    const overlapsBox = (other: Box) =>
      Math.abs(box.x - other.x) < (box.width + other.width) / 2 + MIN_BOX_GAP &&
      Math.abs(box.y - other.y) < (box.height + other.height) / 2 + MIN_BOX_GAP;
    const innerBoxes = sortedBoxes.slice(0, index);
    while (innerBoxes.some(overlapsBox)) {
      box.x += 2 * Math.cos(angle);
      box.y += 2 * Math.sin(angle);
    }
  });
}

type SimulationNode = Box & { vx: number; vy: number };

/** Repels nodes from other nodes' edges, since an arrow that passes behind a box appears to start there. */
function createEdgeRepulsionForce(
  nodes: readonly SimulationNode[],
  edges: readonly { source: SimulationNode; target: SimulationNode }[],
) {
  return (alpha: number) => {
    // At a higher `alpha`, this force would prevent the layout from resolving edge crossings.
    if (alpha > 0.06) return;
    for (const { source, target } of edges) {
      const dx = target.x - source.x;
      const dy = target.y - source.y;
      const length = Math.sqrt(dx * dx + dy * dy);
      for (const node of nodes) {
        const projection = ((node.x - source.x) * dx + (node.y - source.y) * dy) / length / length;
        const distance = ((node.y - source.y) * dx - (node.x - source.x) * dy) / length;
        const overlap = node.width / HORIZONTAL_SCALE / 2 + 10 - Math.abs(distance);
        if (!(projection > 0.05 && projection < 0.95 && overlap > 0)) continue;
        const impulse = Math.sign(distance) * overlap * Math.min(alpha * 12, 0.25) / length;
        applyImpulse(node, -dy * impulse, dx * impulse, 1);
        applyImpulse(source, -dy * impulse, dx * impulse, projection - 1);
        applyImpulse(target, -dy * impulse, dx * impulse, -projection);
      }
    }
  };
}

function applyImpulse(node: SimulationNode, x: number, y: number, weight: number): void {
  node.vx += x * weight;
  node.vy += y * weight;
}

/** The offsets of an arrow's control point from the straight line, in order of preference. */
const CURVE_OFFSETS = [16, -16, 44, -44, 72, -72, 104, -104, 140, -140, 190, -190];

/**
 * Returns the control points of a Bézier curve for each of `links`, from the border of its first box to the base of
 * its arrowhead. Each curve avoids other boxes if it can, and differs from the other curves between the same boxes.
 */
export function computeArrowCurves(
  links: readonly WeightedLink[],
  boxes: ReadonlyMap<LinkedConcept, Box>,
): Point[][] {
  const allBoxes = [...boxes.values()];
  const offsetsByPair = new Map<string, number[]>();
  return links.map((link) => {
    const [from, to] = [boxes.get(link.from)!, boxes.get(link.to)!];
    // Offsets are recorded for one direction of the pair, since reversing an arrow mirrors its offset.
    const sign = link.from.key < link.to.key ? 1 : -1;
    const pairKey = [link.from.key, link.to.key].sort().join("\n");
    const usedOffsets = offsetsByPair.getOrInsert(pairKey, []);
    if (from === to) return computeLoopCurve(from, usedOffsets.push(0) - 1);
    const obstacles = allBoxes.filter((box) => box !== from && box !== to);
    let best = { offset: 16 + usedOffsets.length * 28, crossingCount: Infinity };
    for (const offset of CURVE_OFFSETS) {
      if (usedOffsets.includes(offset * sign)) continue;
      const control = computeControlPoint(from, to, offset);
      const samples = Array.from({ length: 23 }, (_, index) => {
        const t = (index + 1) / 24;
        return computeBlossom(from, control, to, t, t);
      });
      const crossingCount = obstacles.filter((box) =>
        samples.some((point) => isInsideBox(box, point, 7))
      ).length;
      if (crossingCount < best.crossingCount) best = { offset, crossingCount };
      if (crossingCount === 0) break;
    }
    usedOffsets.push(best.offset * sign);
    return clipCurve(from, computeControlPoint(from, to, best.offset), to);
  });
}

function computeLoopCurve({ x, y, height }: Box, loopIndex: number): Point[] {
  const [top, size] = [y - height / 2, 36 + loopIndex * 14];
  return [
    { x: x - 12, y: top },
    { x: x - size * 0.8, y: top - size },
    { x: x + size * 0.8, y: top - size },
    { x: x + 16, y: top - ARROWHEAD_LENGTH + 1 },
  ];
}

function computeControlPoint(from: Point, to: Point, offset: number): Point {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const scale = offset / Math.hypot(dx, dy);
  return { x: from.x + dx / 2 - dy * scale, y: from.y + dy / 2 + dx * scale };
}

/** Returns the segment of the quadratic curve that lies between the two boxes. */
function clipCurve(from: Box, control: Point, to: Box): Point[] {
  const getPoint = (s: number, t = s) => computeBlossom(from, control, to, s, t);
  let [start, tip] = [0, 1];
  while (start < 1 && isInsideBox(from, getPoint(start), 1)) start += 0.005;
  while (tip > start + 0.02 && isInsideBox(to, getPoint(tip), 1)) tip -= 0.005;
  const { x, y } = getPoint(tip);
  let end = tip;
  while (end > start + 0.02 && Math.hypot(getPoint(end).x - x, getPoint(end).y - y) < ARROWHEAD_LENGTH - 2) {
    end -= 0.005;
  }
  return [getPoint(start), getPoint(start, end), getPoint(end)];
}

/** If `s` equals `t`, a point on the quadratic curve; otherwise, the control point of the segment from `s` to `t`. */
function computeBlossom(from: Point, control: Point, to: Point, s: number, t: number): Point {
  return interpolate(interpolate(from, control, s), interpolate(control, to, s), t);
}

export function interpolate(a: Point, b: Point, weight: number): Point {
  return { x: a.x + (b.x - a.x) * weight, y: a.y + (b.y - a.y) * weight };
}

function isInsideBox(box: Box, { x, y }: Point, margin: number): boolean {
  return Math.abs(x - box.x) < box.width / 2 + margin && Math.abs(y - box.y) < box.height / 2 + margin;
}
