// The exact area and centroid of the overlap of two convex shapes. Each shape lies between an upper and a lower
// outline, both functions of x, so the overlap is an integral over slabs. Unlike clipping, that needs no care where
// edges coincide, as a raft's do with the sides of a lock.
import { atan2 } from '../../math/trigonometry.js';
import { magnitude } from '../../math/vector.js';
import { type Convex, Vertex } from '../../shapes/convex.js';

/** An area, and its first moments about the origin: the centroid times the area. */
export type Moments = [area: number, x: number, y: number];

/** A part of an outline, up to `end`: a line through (x, y), or else an arc about that point. */
interface Piece {
  readonly end: number;
  readonly x: number;
  readonly y: number;
  readonly slope: number;
  /** Zero for a line, and negative for an arc that lies below its centre. */
  readonly radius: number;
}

/** The overlap of two shapes. They should be placed near the origin, about which it takes the moments. */
export function sharedArea(a: Convex, b: Convex): Moments {
  const sum: Moments = [0, 0, 0];
  let from = Math.max(a.minX, b.minX);
  const last = Math.min(a.maxX, b.maxX);
  const outlines = [outlineOf(a, 1), outlineOf(a, -1), outlineOf(b, 1), outlineOf(b, -1)];
  while (from < last) {
    for (const outline of outlines) while (outline[0].end <= from) outline.shift();
    const [topA, bottomA, topB, bottomB] = outlines.map((outline) => outline[0]);
    const end = Math.min(topA.end, bottomA.end, topB.end, bottomB.end, last);
    const cuts = [end];
    for (const ofA of [topA, bottomA]) for (const ofB of [topB, bottomB]) addCrossings(ofA, ofB, cuts);
    for (const to of cuts.sort((p, q) => p - q)) {
      if (to <= from || to > end) continue;
      // Pieces that do not cross are ordered by their integrals. Their heights at any one x could tie.
      const tops = [integrate(topA, from, to), integrate(topB, from, to)];
      const bottoms = [integrate(bottomA, from, to), integrate(bottomB, from, to)];
      const top = tops[+(tops[1][0] < tops[0][0])];
      const bottom = bottoms[+(bottoms[1][0] > bottoms[0][0])];
      if (top[0] > bottom[0]) for (let i = 0; i < sum.length; i++) sum[i] += top[i] - bottom[i];
      from = to;
    }
  }
  return sum;
}

/** The upper outline of a shape, if `side` is 1, or the lower, if it is -1. From left to right. */
function outlineOf({ vertices, count, radius }: Convex, side: number): Piece[] {
  const size = count * Vertex.Size;
  const isBefore = (at: number, other: number): boolean =>
    (vertices[at + Vertex.X] - vertices[other + Vertex.X] ||
      side * (vertices[other + Vertex.Y] - vertices[at + Vertex.Y])) < 0;
  let at = 0;
  for (let other = Vertex.Size; other < size; other += Vertex.Size) if (isBefore(other, at)) at = other;

  const pieces: Piece[] = [];
  for (let edges = 0; ; edges++) {
    // The vertices run counter-clockwise, and so leftwards along the top.
    const next = (at + size - side * Vertex.Size) % size;
    const edge = side > 0 ? next : at;
    const x = vertices[at + Vertex.X];
    const y = vertices[at + Vertex.Y];
    const normalX = vertices[edge + Vertex.NormalX];
    const normalY = vertices[edge + Vertex.NormalY];
    const run = vertices[next + Vertex.X] - x;
    // Rounding can leave an upright edge on the left with no run, or less.
    const isUprightOnLeft = normalX < 0 && side * normalY > -1e-9;
    const isLast = edges === count || (run <= 0 && !isUprightOnLeft);
    const start = x + radius * normalX;
    pieces.push({ end: isLast ? Infinity : start, x, y, slope: 0, radius: side * radius });
    if (isLast) return pieces;
    if (run > 0) {
      const slope = (vertices[next + Vertex.Y] - y) / run;
      const end = vertices[next + Vertex.X] + radius * normalX;
      pieces.push({ end, x: start, y: y + radius * normalY, slope, radius: 0 });
    }
    at = next;
  }
}

function heightOf({ x, y, slope, radius }: Piece, at: number): number {
  const dx = at - x;
  return y + slope * dx + Math.sign(radius) * Math.sqrt(Math.max((radius - dx) * (radius + dx), 0));
}

/** The region between a piece and the x axis: a trapezoid, and for an arc the circular segment on top of that. */
function integrate(piece: Piece, from: number, to: number): Moments {
  const { x, y, radius } = piece;
  const left = heightOf(piece, from);
  const right = heightOf(piece, to);
  const width = to - from;
  const area = (width * (left + right)) / 2;
  const momentX = from * area + (width * width * (left + 2 * right)) / 6;
  const momentY = (width * (left * left + left * right + right * right)) / 6;
  if (radius === 0) return [area, momentX, momentY];
  const chord = magnitude(width, right - left);
  const apothem = magnitude((from + to) / 2 - x, (left + right) / 2 - y);
  const segment = Math.sign(radius) * (radius * radius * atan2(chord / 2, apothem) - (apothem * chord) / 2);
  // About the arc's centre, a segment's moment is chord³ / 12, square to the chord.
  const lever = (chord * chord) / 12;
  return [
    area + segment,
    momentX + segment * x + lever * (left - right),
    momentY + segment * y + lever * width,
  ];
}

/** Appends the x of each point where the whole lines or circles of two pieces cross. */
function addCrossings(a: Piece, b: Piece, cuts: number[]): void {
  if (a.radius === 0 && b.radius === 0) {
    if (a.slope !== b.slope) cuts.push(a.x + (heightOf(b, a.x) - a.y) / (a.slope - b.slope));
    return;
  }
  // Both cases are a chord of the circle, at a distance from its centre along a normal.
  const [circle, other] = a.radius === 0 ? [b, a] : [a, b];
  const dx = other.x - circle.x;
  const dy = other.y - circle.y;
  const square = circle.radius * circle.radius;
  const isLine = other.radius === 0;
  const length = isLine ? magnitude(other.slope, 1) : magnitude(dx, dy);
  const normalX = (isLine ? -other.slope : dx) / length;
  const normalY = (isLine ? 1 : dy) / length;
  const distance = isLine
    ? dx * normalX + dy * normalY
    : (length + (square - other.radius * other.radius) / length) / 2;
  const half = Math.sqrt(square - distance * distance);
  const middle = circle.x + distance * normalX;
  if (half >= 0) cuts.push(middle - half * normalY, middle + half * normalY);
}
