// A plane sweep, from left to right and up each vertical, that turns outlines into the boundary of their solid.
// It splits an edge where a corner touches it, and adds up edges that lie along each other, so that whiskers
// and shared edges cancel. The outlines are valid if no edges cross and every winding number is 0 or 1.
import { describe } from '../../math/checks.js';
import { ROUNDING } from '../../math/limits.js';
import { magnitude, turn, type Vec2 } from '../../math/vector.js';
import { signedArea } from '../outline.js';
import { SweepLine } from './sweep-line.js';

/** A place where the outlines have one corner or more. */
export interface Junction {
  /** As it was given. */
  readonly point: Vec2;
  /** The same, with coordinates that differ from other corners' only by rounding made equal to them. */
  readonly at: Vec2;
  /** The edges on its left and on its right, each from the bottom up. */
  ending: Edge[];
  starting: Edge[];
  /** The nearest edges that pass it. */
  below?: Edge;
  above?: Edge;
  /** Whether the outlines come here more than once. */
  isTouch: boolean;
}

/** A piece of an outline. The sweep comes to `from` before `to`. */
export interface Edge {
  readonly from: Junction;
  to: Junction;
  /** The winding number above it less that below: 1 if the solid is above it, and -1 if below. */
  readonly weight: number;
  /** The winding number above it. */
  winding: number;
  /** 0 for the outline, and then each hole's number from 1. */
  readonly ring: number;
  /** Its place among the edges of all the rings. */
  readonly order: number;
}

/** The edges between solid and empty, which meet only at their ends. */
export interface Boundary {
  /** In the order of the sweep. */
  junctions: Junction[];
  /** The outlines, each with the solid on its left. */
  rings: Junction[][];
  /** A corner this near to an edge is on it. */
  tolerance: number;
}

/** An edge that leans from an axis by no more than this, in radians, is swept as if it lay along it. */
const MAX_LEAN = 3e-8;

/** The boundary of the solid inside the first outline and outside the others. Throws, with the place, if they cross. */
export function findBoundary(outlines: Vec2[][]): Boundary {
  const boundary = joinCorners(outlines);
  const { junctions, tolerance } = boundary;
  const line = new SweepLine<Edge>();
  let stray: Edge | undefined;
  for (const junction of junctions) {
    const { below, met, above } = line.open(({ from, to }) => locate(junction, from, to, tolerance));
    for (const edge of met) {
      if (edge.to !== junction) junction.starting.push({ ...edge, from: junction });
      edge.to = junction;
    }
    junction.isTouch ||= met.length + junction.starting.length > 2;
    junction.below = below;
    junction.above = above;
    junction.ending = met;
    junction.starting = mergeOverlaps(junction, tolerance);

    let lower = below;
    for (const edge of junction.starting) {
      edge.winding = (lower?.winding ?? 0) + edge.weight;
      if (edge.winding < 0 || edge.winding > 1) stray ??= edge;
      if (lower === below) checkApart(below, edge, tolerance);
      line.insert((lower = edge));
    }
    checkApart(lower, above, tolerance);
    if (stray) checkWindings(junction);
  }
  // This comes last, because a crossing is the better place to report.
  if (stray?.ring) {
    throw new RangeError(
      `holes[${stray.ring - 1}] must be inside the outline and outside other holes, but is not at ${describe(stray.from.point)}`,
    );
  }
  if (stray) refuseCrossing(stray.from.point);
  return boundary;
}

/** 1 if `point` is to the left of the line from `a` to `b`, -1 if to the right, and 0 if between them to within `tolerance`. */
export function sideOf(point: Vec2, a: Vec2, b: Vec2, tolerance: number): number {
  const area = turn(a, b, point);
  if (Math.abs(area) > tolerance * magnitude(b[0] - a[0], b[1] - a[1])) return Math.sign(area);
  const isBetween = (point[0] - a[0]) * (point[0] - b[0]) + (point[1] - a[1]) * (point[1] - b[1]) <= 0;
  return isBetween ? 0 : Math.sign(area);
}

/** The same for junctions. One that touches an edge as it was given still does once coordinates are made equal. */
function locate(junction: Junction, from: Junction, to: Junction, tolerance: number): number {
  return (
    sideOf(junction.point, from.point, to.point, tolerance) && sideOf(junction.at, from.at, to.at, tolerance)
  );
}

function compare({ at: a }: Junction, { at: b }: Junction): number {
  return a[0] - b[0] || a[1] - b[1];
}

/** Makes one junction of the corners at each place, and gives it the edges that start there. */
function joinCorners(outlines: Vec2[][]): Boundary {
  const rings = outlines.map((points, i) => {
    if (signedArea(points) < 0 !== i > 0) points.reverse();
    return points.map((point): Junction => ({
      point,
      at: [point[0], point[1]],
      ending: [],
      starting: [],
      below: undefined,
      above: undefined,
      isTouch: false,
    }));
  });
  const corners = rings.flat();
  const reach = corners.reduce((most, { at }) => Math.max(most, Math.abs(at[0]), Math.abs(at[1])), 0);
  const tolerance = 2 * ROUNDING * reach;
  for (const axis of [0, 1]) align(rings, axis, tolerance);

  const junctions: Junction[] = [];
  const twins = new Map<Junction, Junction>();
  for (const corner of corners.sort(compare)) {
    const last = junctions.at(-1);
    if (last && compare(last, corner) === 0) twins.set(corner, last);
    else junctions.push(corner);
  }
  let order = 0;
  rings.forEach((members, ring) => {
    members.forEach((corner, i) => (members[i] = twins.get(corner) ?? corner));
    members.forEach((tail, i) => {
      const head = members[(i + 1) % members.length];
      const weight = Math.sign(compare(head, tail));
      const [from, to] = weight > 0 ? [tail, head] : [head, tail];
      if (weight !== 0) from.starting.push({ from, to, weight, winding: 0, ring, order: order++ });
    });
  });
  return { junctions, rings, tolerance };
}

/**
 * Makes coordinates equal that differ only by rounding, and with them the ends of edges that all but lie along
 * the other axis. Otherwise the sweep could come to a corner that touches an edge before the edge, or after it.
 */
function align(rings: Junction[][], axis: number, tolerance: number): void {
  const spans = rings.flatMap((ring) =>
    ring.map(({ point, at }, i): { at: Vec2; start: number; end: number } => {
      let end = point[axis];
      for (const { point: other } of [ring[(i || ring.length) - 1], ring[(i + 1) % ring.length]]) {
        const limit = MAX_LEAN * Math.abs(other[1 - axis] - point[1 - axis]);
        if (other[axis] - point[axis] <= limit) end = Math.max(end, other[axis]);
      }
      return { at, start: point[axis], end };
    }),
  );
  let shared = NaN;
  let reached = -Infinity;
  for (const { at, start, end } of spans.sort((a, b) => a.start - b.start)) {
    if (start > reached + tolerance) shared = start;
    reached = Math.max(reached, end);
    at[axis] = shared;
  }
}

/** The edges that start at a junction, from the bottom up. Those that lie along each other become one row of edges. */
function mergeOverlaps(junction: Junction, tolerance: number): Edge[] {
  const { at, starting } = junction;
  if (starting.length < 2) return starting;
  const isAlong = ({ to: a }: Edge, { to: b }: Edge): boolean =>
    (compare(a, b) < 0 ? locate(a, junction, b, tolerance) : locate(b, junction, a, tolerance)) === 0;
  starting.sort((a, b) => turn(at, b.to.at, a.to.at));
  const merged: Edge[] = [];
  for (let first = 0, end = 1; first < starting.length; first = end++) {
    while (end < starting.length && isAlong(starting[end - 1], starting[end])) end++;
    const farthestFirst = starting.slice(first, end).sort((a, b) => compare(b.to, a.to));
    let weight = 0;
    farthestFirst.forEach((edge, i) => {
      const from = farthestFirst[i + 1]?.to ?? junction;
      weight += edge.weight;
      if (end - first > 1) edge.to.isTouch = true;
      if (weight !== 0 && from !== edge.to)
        (from === junction ? merged : from.starting).push({ ...edge, from, weight });
    });
  }
  return merged;
}

/** Throws if two edges that are neighbours on the sweep line change places before either ends. */
function checkApart(lower: Edge | undefined, upper: Edge | undefined, tolerance: number): void {
  if (!lower || !upper) return;
  const crosses =
    compare(lower.to, upper.to) < 0
      ? locate(lower.to, upper.from, upper.to, tolerance) > 0
      : locate(upper.to, lower.from, lower.to, tolerance) < 0;
  if (!crosses) return;
  const [a, b, c, d] = [lower.from.at, lower.to.at, upper.from.at, upper.to.at];
  const share = turn(c, d, a) / (turn(c, d, a) - turn(c, d, b));
  refuseCrossing([a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]);
}

/** Throws if outlines cross at a corner. Around a mere touch there are only two winding numbers. */
function checkWindings({ point, below, ending, starting }: Junction): void {
  const windings = [below, ...ending, ...starting].map((edge) => edge?.winding ?? 0).sort((a, b) => a - b);
  if (windings[windings.length - 1] - windings[0] > 1) refuseCrossing(point);
}

function refuseCrossing(place: Vec2): never {
  throw new RangeError(
    `outline and holes must not cross themselves or each other, but do at ${describe(place)}`,
  );
}
