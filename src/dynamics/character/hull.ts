// Measures and changes of the convex shape that a character moves.
import type { Vec2 } from '../../math/vector.js';
import { type Convex, heightOver, Vertex } from '../../shapes/convex.js';

/**
 * Rounds the corners of a polygon, and leaves its faces where they are. A sharp corner would catch on the
 * side of a tile that rounding error has left proud of its neighbour. A round one meets it from above.
 */
export function roundCorners(hull: Convex, radius: number): void {
  const { vertices, count } = hull;
  if (count < 3 || hull.radius > 0) return;
  for (let at = 0, before = (count - 1) * Vertex.Size; at < count * Vertex.Size; at += Vertex.Size) {
    const x = vertices[before + Vertex.NormalX] + vertices[at + Vertex.NormalX];
    const y = vertices[before + Vertex.NormalY] + vertices[at + Vertex.NormalY];
    // Along the sum of the two normals, this far takes the corner `radius` behind both faces.
    const inset = (2 * radius) / (x * x + y * y);
    vertices[at + Vertex.X] -= x * inset;
    vertices[at + Vertex.Y] -= y * inset;
    before = at;
  }
  hull.radius = radius;
}

/**
 * How far `hull` is above the plane of the face of `target` that looks most to `side`. Unlike their distance,
 * it is the same for each tile of a row, so that no tile catches a character that is dropping through the next.
 */
export function gapOverFace(hull: Convex, target: Convex, side: Vec2): number {
  const { vertices } = target;
  let gap = Infinity;
  let best = 0;
  for (let at = 0; at < target.count * Vertex.Size; at += Vertex.Size) {
    const x = vertices[at + Vertex.NormalX];
    const y = vertices[at + Vertex.NormalY];
    if (x * side[0] + y * side[1] <= best) continue;
    best = x * side[0] + y * side[1];
    gap = heightOver(hull, x, y) + heightOver(target, -x, -y);
  }
  return gap;
}
