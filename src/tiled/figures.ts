// Turns what is drawn in Tiled, under any affine transform, into the convex shapes that fit it best.
import { vec2 } from 'gl-matrix';
import { Capsule, Circle, decomposePolygon, Polygon, Rectangle, Segment, type Shape } from '../index.js';
import { MIN_SIZE } from '../math/limits.js';
import { atan2, cos, sin } from '../math/trigonometry.js';
import { clamp, magnitude, turn, type Vec2 } from '../math/vector.js';
import { type Affine, apply, compose, linearPart, translation } from './affine.js';
import { fillEvenOdd } from './even-odd.js';
import { MAX_CROSSING_CORNERS } from './limits.js';

/** A figure that fills a box, with the box's top left corner as its origin. */
interface BoxedFigure {
  kind: 'rectangle' | 'ellipse' | 'capsule';
  width: number;
  height: number;
}

/** Something drawn, in its own coordinates. */
export type Figure = BoxedFigure | { kind: 'polygon' | 'polyline'; points: readonly Vec2[] };

/** Makes a shape, moved by (x, y). A tile's shapes are worked out once, and made for each of its cells. */
export type ShapeMaker<Made = Shape> = (x: number, y: number) => Made;

type Cornered = Polygon | Rectangle | Segment;

/** How far, in pixels, the edges of a polygon may lie inside the curve that it stands for. */
const CURVE_ERROR = 0.25;

/** The fewest and the most edges in a quarter of such a curve. With 8, an ellipse keeps 99.4% of its area. */
const QUARTER_EDGES = [8, 32] as const;

/** Axes that are square or equal to within this share count as such. */
const TOLERANCE = 1e-9;

/** A piece that is thinner than this share of its length is a line to `Polygon`, and is left out. */
const THINNEST = 2e-6;

const piecesByOutline = /* @__PURE__ */ new WeakMap<readonly Vec2[], (readonly Vec2[])[]>();

/** The shapes of `figure` under `transform`. A figure with no area gives segments, and one with no size nothing. */
export function planShapes(figure: Figure, transform: Affine): ShapeMaker[] {
  if (!('points' in figure)) {
    return planBoxed(figure, compose(transform, translation(figure.width / 2, figure.height / 2)));
  }
  const { kind, points } = figure;
  const pieces =
    kind === 'polygon' ? getPieces(points).flatMap((piece) => planPolygon(piece, transform)) : [];
  return pieces.length > 0 ? pieces : planChain(points, transform);
}

/** `planShapes`, with a polygon for a circle or a capsule too. */
export function planCorneredShapes(figure: Figure, transform: Affine): ShapeMaker<Cornered>[] {
  const makers = planShapes(figure, transform);
  if ('points' in figure || makers.every((make) => 'getVertices' in make(0, 0)))
    return makers as ShapeMaker<Cornered>[];
  return planPolygon(
    traceCurve(figure),
    compose(transform, translation(figure.width / 2, figure.height / 2)),
  );
}

function getPieces(outline: readonly Vec2[]): (readonly Vec2[])[] {
  let pieces = piecesByOutline.get(outline);
  if (pieces) return pieces;
  try {
    pieces = decomposePolygon(outline).map((piece) => piece.getVertices());
  } catch (error) {
    // Tiled lets an outline cross itself or lie flat.
    if (outline.length > MAX_CROSSING_CORNERS) throw error;
    pieces = fillEvenOdd(outline);
  }
  piecesByOutline.set(outline, pieces);
  return pieces;
}

/** Here the origin of `transform` is the middle of the box. */
function planBoxed(figure: BoxedFigure, transform: Affine): ShapeMaker[] {
  const [a, b, c, d, centerX, centerY] = transform;
  const [scaleX, scaleY] = [magnitude(a, b), magnitude(c, d)];
  const [width, height] = [Math.abs(figure.width) * scaleX, Math.abs(figure.height) * scaleY];
  const corners = traceCorners(figure.width / 2, figure.height / 2);
  if (Math.min(width, height) < 2 * MIN_SIZE) return planChain([corners[0], corners[2]], transform);

  const isSquared = Math.abs(vec2.dot([a, b], [c, d])) <= TOLERANCE * scaleX * scaleY;
  const at = (x: number, y: number): Vec2 => [centerX + x, centerY + y];
  if (figure.kind === 'rectangle') {
    if (!isSquared) return planPolygon(corners, transform);
    const box = a === 0 ? { width: height, height: width } : { width, height, rotation: findAngle(a, b) };
    return [(x, y) => new Rectangle({ ...box, position: at(x, y) })];
  }

  const isUndistorted = isSquared && areEqual(scaleX, scaleY);
  const isOval = figure.kind === 'ellipse' || figure.width === figure.height;
  const radius = Math.min(width, height) / 2;
  if (isSquared && (isOval || isUndistorted) && Math.abs(width - height) < MIN_SIZE + TOLERANCE * radius)
    return [(x, y) => new Circle({ radius, position: at(x, y) })];
  if (isOval || !isUndistorted) return planPolygon(traceCurve(figure), transform);
  const length = Math.abs(width - height);
  const rotation = width > height ? findAngle(b, -a) : findAngle(d, -c);
  return [(x, y) => new Capsule({ length, radius, rotation, position: at(x, y) })];
}

function areEqual(a: number, b: number): boolean {
  return Math.abs(a - b) <= TOLERANCE * a;
}

/** The angle of a line, within a quarter turn of zero. */
function findAngle(x: number, y: number): number {
  return x < 0 ? atan2(-y, -x) : atan2(y, Math.abs(x));
}

function traceCorners(x: number, y: number): Vec2[] {
  return [
    [x, y],
    [-x, y],
    [-x, -y],
    [x, -y],
  ];
}

/** Points on an ellipse or a capsule about the origin, in no order. */
function traceCurve({ kind, width, height }: BoxedFigure): Vec2[] {
  const [halfX, halfY] = [Math.abs(width) / 2, Math.abs(height) / 2];
  const least = Math.min(halfX, halfY);
  const [radiusX, radiusY] = kind === 'ellipse' ? [halfX, halfY] : [least, least];
  // A chord that spans the angle t lies r t² / 8 inside its arc.
  const span = Math.sqrt((8 * CURVE_ERROR) / Math.max(radiusX, radiusY));
  const edges = clamp(Math.ceil(Math.PI / 2 / span), ...QUARTER_EDGES);
  return Array.from({ length: edges + 1 }, (_, i) => (Math.PI / 2) * (i / edges)).flatMap((angle) =>
    traceCorners(halfX - radiusX + radiusX * cos(angle), halfY - radiusY + radiusY * sin(angle)),
  );
}

/** The hull of `points`. It is kept about its own first corner, so that a far place costs it no precision. */
function planPolygon(points: readonly Vec2[], transform: Affine): ShapeMaker<Polygon>[] {
  const [u, v] = points[0];
  const linear = linearPart(transform);
  const corners = points.map((point) => apply(linear, point[0] - u, point[1] - v));
  if (isFlat(corners)) return [];
  const { vertices } = Polygon.hull(corners);
  const [originX, originY] = apply(transform, u, v);
  return [(x, y) => new Polygon({ vertices, position: [originX + x, originY + y] })];
}

/** Whether `corners`, of which the first is the origin, lie on one line. */
function isFlat(corners: Vec2[]): boolean {
  const far = corners.reduce((best, corner) => (magnitude(...corner) > magnitude(...best) ? corner : best));
  const length = magnitude(...far);
  const least = length * Math.max(THINNEST * length, MIN_SIZE);
  return corners.every((corner) => Math.abs(turn(corners[0], far, corner)) <= least);
}

function planChain(points: readonly Vec2[], transform: Affine): ShapeMaker[] {
  const placed = points.map(([u, v]) => apply(transform, u, v));
  return placed.slice(1).flatMap((to, i): ShapeMaker[] => {
    const from = placed[i];
    if (vec2.squaredDistance(from, to) < MIN_SIZE * MIN_SIZE) return [];
    return [(x, y) => new Segment({ from, to, position: [x, y] })];
  });
}
