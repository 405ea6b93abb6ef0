// Each reflex corner gets one cut that leaves it convex on both sides. A cut between two rings joins them,
// so holes need no case of their own, and once no reflex corner is left every ring is a convex piece.
import { ROUNDING } from '../../math/limits.js';
import { magnitude, turn, type Vec2 } from '../../math/vector.js';
import { tidyOutline } from '../outline.js';
import type { Boundary } from './boundary.js';

/** A corner in a ring that has the solid on its left. It also stands for the edge to the next corner. */
class Corner {
  previous: Corner = this;
  next: Corner = this;
  /** A copy of `point`, which the loops over all corners read faster. */
  declare readonly x: number;
  declare readonly y: number;

  constructor(readonly point: Vec2) {
    [this.x, this.y] = point;
  }
}

/** A cut to a corner may be this many times as long as the one that halves the angle... */
const DETOUR = 2;
/** ...and this many times longer again if it mends that corner too, which saves a piece. */
const SAVING = 3;
/** How many corners to try before giving up on them. */
const MAX_TRIES = 4;
/** A cut makes a sliver if it comes nearer to an edge than the angle with this cosine, 20 degrees. */
const SLIVER_COSINE = 0.94;
/** Angles this small, in radians, are rounding error. */
const STRAIGHT = 1e-12;

/** The corners of convex pieces that are few and well shaped. The work grows as the square of the number of corners. */
export function cutAtCorners(boundary: Boundary): Vec2[][] {
  const corners = linkCorners(boundary);
  // This also visits the twins that cuts add, since a cut that ends at a reflex corner may not mend it.
  for (const corner of corners) if (isReflex(corner)) cut(corner, findTarget(corner, corners), corners);

  const pieces: Vec2[][] = [];
  const unused = new Set(corners);
  for (const first of unused) {
    const ring: Vec2[] = [];
    for (let corner = first; unused.delete(corner); corner = corner.next) ring.push(corner.point);
    pieces.push(ring);
  }
  return pieces;
}

/** A corner for each wedge of solid at each junction, in the order of the outlines. */
function linkCorners({ junctions, rings }: Boundary): Corner[] {
  const edges = junctions.flatMap(({ starting }) => starting).sort((a, b) => a.order - b.order);
  const corners = new Map(
    edges.map((edge) => [edge, new Corner((edge.weight > 0 ? edge.from : edge.to).point)]),
  );
  const bends = new Set(rings.flatMap((ring) => tidyOutline(ring.map(({ point }) => point))));
  const straight = new Set<Corner>();
  for (const { point, starting, ending, isTouch } of junctions) {
    // Going counter-clockwise, a wedge of solid lies between an edge that leaves and the next, which arrives.
    const around = [...starting, ...[...ending].reverse()];
    const wedges = around.map((edge) => corners.get(edge) as Corner);
    wedges.forEach((corner, i) => {
      if (corner.point !== point) return;
      link(wedges[(i + 1) % wedges.length], corner);
      if (!isTouch && !bends.has(point)) straight.add(corner);
    });
  }
  for (const { previous, next } of straight) link(previous, next);
  return [...corners.values()].filter((corner) => !straight.has(corner));
}

function link(from: Corner, to: Corner): void {
  from.next = to;
  to.previous = from;
}

function distance(a: Vec2, b: Vec2): number {
  return magnitude(b[0] - a[0], b[1] - a[1]);
}

/** The sine of the angle at `apex` from `a` to `b`. */
function sine(apex: Vec2, a: Vec2, b: Vec2): number {
  return turn(apex, a, b) / distance(apex, a) / distance(apex, b);
}

function isReflex({ point, previous, next }: Corner): boolean {
  const bend = turn(previous.point, point, next.point);
  if (bend >= 0) return false;
  const rounding =
    ROUNDING * (Math.abs(point[0]) + Math.abs(point[1])) * distance(previous.point, next.point);
  return sine(point, next.point, previous.point) < -2 * STRAIGHT && bend < -rounding;
}

/** Whether a cut towards `to` leaves `corner` convex on both sides, or, if it is reflex, at least on `sides` sides. */
function opensTo(corner: Corner, to: Vec2, sides: number): boolean {
  const { point, previous, next } = corner;
  const convexSides =
    +(sine(point, next.point, to) > -STRAIGHT) + +(sine(point, to, previous.point) > -STRAIGHT);
  return convexSides === 2 || (convexSides >= sides && isReflex(corner));
}

function makesSliver({ x, y, previous, next }: Corner, to: Corner): boolean {
  return [previous, next].some((end) => {
    const dot = (end.x - x) * (to.x - x) + (end.y - y) * (to.y - y);
    return dot > SLIVER_COSINE * magnitude(to.x - x, to.y - y) * magnitude(end.x - x, end.y - y);
  });
}

/** The first edge on the way from `from` through `toward`, and the point there. A corner is its own edge and point. */
function look(from: Vec2, toward: Vec2, corners: Corner[]): [edge: Corner, point: Vec2] {
  const slack =
    ROUNDING * (Math.abs(from[0]) + Math.abs(from[1]) + distance(from, toward)) * distance(from, toward);
  let found: [Corner, Vec2] = [corners[0], from];
  let nearest = Infinity;
  const [x, y] = from;
  const [dx, dy] = [toward[0] - x, toward[1] - y];
  for (const corner of corners) {
    const { point: a, next } = corner;
    const right = dy * (corner.x - x) - dx * (corner.y - y);
    const left = dx * (next.y - y) - dy * (next.x - x);
    if (+(right < -slack) | +(left < -slack) || turn(a, next.point, from) <= 0) continue;
    const share = right / (right + left);
    const edge = right > slack && left <= slack ? next : corner;
    const isCorner = right <= slack || left <= slack;
    const point: Vec2 = isCorner
      ? edge.point
      : [a[0] + (next.point[0] - a[0]) * share, a[1] + (next.point[1] - a[1]) * share];
    const ahead = (point[0] - x) * dx + (point[1] - y) * dy;
    if (ahead > 0 && ahead < nearest && (!isCorner || opensTo(edge, from, 1)))
      [nearest, found] = [ahead, [edge, point]];
  }
  return found;
}

/** Where to cut to: a corner nearby, or else wherever the line that halves the angle ends. */
function findTarget(corner: Corner, corners: Corner[]): Corner {
  const { point, previous, next } = corner;
  const [before, after] = [previous.point, next.point];
  // The sum of the two edges' inward normals, or for a spike, where that vanishes, the way that it points.
  const ratio = distance(point, after) / distance(point, before);
  const [inX, inY] = [(point[0] - before[0]) * ratio, (point[1] - before[1]) * ratio];
  const [outX, outY] = [after[0] - point[0], after[1] - point[1]];
  const halfway: Vec2 = [point[0] + inX - outX - inY - outY, point[1] + inY - outY + inX + outX];
  const [edge, end] = look(point, halfway, corners);

  for (const other of findCheapest(corner, corners, DETOUR * distance(point, end))) {
    if (look(point, other.point, corners)[0] === other) return other;
  }
  if (end === edge.point) return edge;
  const added = new Corner(end);
  link(added, edge.next);
  link(edge, added);
  corners.push(added);
  return added;
}

/** The corners that would make the best cuts from `corner`, if nothing is in the way, best first. */
function findCheapest(corner: Corner, corners: Corner[], maxCost: number): Corner[] {
  const { point, x, y } = corner;
  const options: [cost: number, corner: Corner][] = [];
  let budget = maxCost;
  for (const other of corners) {
    const length = magnitude(other.x - x, other.y - y);
    if (length >= SAVING * budget) continue;
    const cost = length / (isReflex(other) && opensTo(other, point, 2) ? SAVING : 1);
    if (cost >= budget || !opensTo(corner, other.point, 2) || !opensTo(other, point, 1)) continue;
    if (makesSliver(other, corner) || makesSliver(corner, other)) continue;
    options.push([cost, other]);
    options.sort((a, b) => a[0] - b[0]).splice(MAX_TRIES);
    if (options.length === MAX_TRIES) budget = options[MAX_TRIES - 1][0];
  }
  return options.map(([, other]) => other);
}

/** Joins two corners with an edge each way. Each gets a twin for the far side of the cut. */
function cut(from: Corner, to: Corner, corners: Corner[]): void {
  const fromTwin = new Corner(from.point);
  const toTwin = new Corner(to.point);
  link(fromTwin, from.next);
  link(to.previous, toTwin);
  link(toTwin, fromTwin);
  link(from, to);
  corners.push(fromTwin, toTwin);
}
