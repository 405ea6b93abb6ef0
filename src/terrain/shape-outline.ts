import { Shape, type Vec2 } from '../index.js';
import { refuse } from '../math/checks.js';
import { HALF_PI } from '../math/rotation.js';
import { atan2, cos, sin } from '../math/trigonometry.js';
import { clamp } from '../math/vector.js';
import { countChords } from './curves.js';

const TURN = 4 * HALF_PI;

/** The fewest and the most edges in a whole circle. With 24, it keeps 98.9% of its area. */
const CIRCLE_EDGES = [24, 1024] as const;

/** By default, an edge may lie inside its arc by this share of the radius. That gives a circle 32 edges. */
const DEFAULT_SAG = 0.005;

/** The corners of a shape as placed, counter-clockwise. Its arcs become chords that lie up to `tolerance` inside them. */
export function outlineOf(shape: Shape, tolerance: number | undefined): Vec2[] {
  if (!(shape instanceof Shape) || shape.type === 'segment')
    refuse(shape, 'shape', 'a Circle, Rectangle, Polygon or Capsule');
  const core = coreOf(shape);
  const radius = shape.radius * Math.abs(shape.scale[0]);
  if (radius === 0) return core;

  const wanted = countChords(radius * TURN * TURN, tolerance ?? DEFAULT_SAG * radius);
  const edges = 4 * Math.ceil(clamp(wanted, ...CIRCLE_EDGES) / 4);
  const normals = core.map(([x, y], i) => {
    const [nextX, nextY] = core[(i + 1) % core.length];
    return atan2(x - nextX, nextY - y);
  });
  return core.flatMap(([x, y], i) => {
    const start = normals[(i || core.length) - 1];
    const sweep = core.length === 1 ? TURN : (normals[i] - start + TURN) % TURN;
    const chords = Math.max(1, Math.round((sweep / TURN) * edges + 0.49));
    return Array.from({ length: chords + 1 }, (_, chord): Vec2 => {
      const angle = start + (sweep * chord) / chords;
      return [x + radius * cos(angle), y + radius * sin(angle)];
    });
  });
}

/** The point, the line or the polygon that the shape's radius grows. */
function coreOf(shape: Exclude<Shape, { type: 'segment' }>): Vec2[] {
  if (shape.type === 'circle') return [shape.position];
  if (shape.type !== 'capsule') return shape.getVertices();
  const { position, rotation, length, scale } = shape;
  return [-0.5, 0.5].map((end) => [
    position[0] - end * length * scale[1] * sin(rotation),
    position[1] + end * length * scale[1] * cos(rotation),
  ]);
}
