// Each reflex corner gets one cut that leaves it convex on both sides. A cut between two rings joins them,
// so holes need no case of their own, and once no reflex corner is left every ring is a convex piece.
import { checkInteger, checkPoints, describe, refuse } from '../math/checks.js';
import { MAX_VERTICES, ROUNDING } from '../math/limits.js';
import { magnitude, turn, type Vec2, type Vec2Like } from '../math/vector.js';
import { convexHull, tidyOutline } from './outline.js';
import { checkArea, Polygon } from './polygon.js';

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

/** The work grows as the square of the number of corners, to a few seconds at worst for this many. */
const MAX_CORNERS = 5000;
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

/**
 * Cuts a simple outline, of either winding and with any holes, into a few convex polygons that stay where
 * they were drawn. Throws if the outlines cross or touch, or if a hole is not in the solid.
 */
export function decomposePolygon(
  outline: readonly Vec2Like[],
  holes: readonly (readonly Vec2Like[])[] = [],
): Polygon[] {
  if (!Array.isArray(holes)) refuse(holes, 'holes', 'an array of outlines');
  const rings = [outline, ...(holes as Vec2Like[][])].map((points, i) => {
    const name = i > 0 ? `holes[${i - 1}]` : 'outline';
    const ring = checkArea(checkPoints(points, name, 3), name);
    return i > 0 ? ring.reverse() : ring;
  });
  const corners = rings.flatMap((ring) => {
    const linked = ring.map((point) => new Corner(point));
    linked.forEach((corner, i) => link(corner, linked[(i + 1) % ring.length]));
    return linked;
  });
  checkInteger(corners.length, 'the number of corners', 3, MAX_CORNERS);
  checkSimple(corners, rings);
  // This also visits the twins that cuts add, since a cut that ends at a reflex corner may not mend it.
  for (const corner of corners) if (isReflex(corner)) cut(corner, findTarget(corner, corners), corners);

  const pieces: Polygon[] = [];
  const unused = new Set(corners);
  for (const first of unused) {
    const ring: Vec2[] = [];
    for (let corner = first; unused.delete(corner); corner = corner.next) ring.push(corner.point);
    const vertices = tidyOutline(convexHull(ring));
    while (vertices.length > 2) {
      const count = vertices.length > MAX_VERTICES ? MAX_VERTICES / 2 : vertices.length;
      pieces.push(new Polygon({ vertices: vertices.slice(0, count) }));
      vertices.splice(1, count - 2);
    }
  }
  return pieces;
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

function checkSimple(corners: Corner[], rings: Vec2[][]): void {
  corners.forEach((first, i) => {
    const a = first.point;
    const b = first.next.point;
    const [left, right] = [Math.min(a[0], b[0]), Math.max(a[0], b[0])];
    const [bottom, top] = [Math.min(a[1], b[1]), Math.max(a[1], b[1])];
    for (let j = 0; j < i; j++) {
      const { point: c, x, y, next } = corners[j];
      if (Math.min(x, next.x) > right || Math.max(x, next.x) < left) continue;
      const d = next.point;
      if (Math.min(y, next.y) > top || Math.max(y, next.y) < bottom || a === d || b === c) continue;
      if (turn(a, b, c) * turn(a, b, d) > 0 || turn(c, d, a) * turn(c, d, b) > 0) continue;
      throw new RangeError(
        `outline and holes must not cross or touch themselves or each other, but do between ${describe(a)} and ${describe(b)}`,
      );
    }
  });
  rings.slice(1).forEach((hole, i) => {
    const [point] = hole;
    const encloses = (ring: Vec2[]): boolean =>
      ring.reduce((inside, a, k) => {
        const b = ring[(k + 1) % ring.length];
        return inside !== (a[1] > point[1] !== b[1] > point[1] && turn(a, b, point) > 0 === b[1] > a[1]);
      }, false);
    if (rings.some((ring, k) => ring !== hole && encloses(ring) !== (k === 0))) {
      refuse(hole, `holes[${i}]`, 'inside the outline and outside other holes', RangeError);
    }
  });
}
