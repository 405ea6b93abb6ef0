import { atan2, cos, sin } from '../math/trigonometry.js';
import type { Vec2 } from '../math/vector.js';
import { type Convex, Vertex } from '../shapes/convex.js';
import type { Drawer } from './drawer.js';

/** Edges in half a turn of a round outline. They stay within 0.5% of the radius of the true arc. */
const ARC_EDGES = 16;

/** Draws a placed shape. */
export function drawConvex(convex: Convex, drawer: Drawer, color: string, filled: boolean): void {
  const { count, radius, vertices } = convex;
  const corners: Vec2[] = [];
  for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
    corners.push([vertices[at + Vertex.X], vertices[at + Vertex.Y]]);
  }
  if (count === 1) drawer.circle(corners[0], radius, color, filled);
  else if (radius > 0) drawer.polygon(outlineRound(convex), color, filled);
  else if (count > 2) drawer.polygon(corners, color, filled);
  else drawer.line(corners[0], corners[1], color);
}

/** Draws the bounding box of a placed shape. */
export function drawBounds({ minX, minY, maxX, maxY }: Convex, drawer: Drawer, color: string): void {
  // prettier-ignore
  drawer.polygon([[minX, minY], [maxX, minY], [maxX, maxY], [minX, maxY]], color, false);
}

function outlineRound({ count, radius, vertices }: Convex): Vec2[] {
  const outline: Vec2[] = [];
  for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
    // Each corner turns from the normal of the edge that arrives to that of the edge that leaves.
    const before = (at || count * Vertex.Size) - Vertex.Size;
    const startX = radius * vertices[before + Vertex.NormalX];
    const startY = radius * vertices[before + Vertex.NormalY];
    const [endX, endY] = [radius * vertices[at + Vertex.NormalX], radius * vertices[at + Vertex.NormalY]];
    const sweep = atan2(Math.abs(startX * endY - startY * endX), startX * endX + startY * endY);
    const edges = Math.ceil((ARC_EDGES * sweep) / Math.PI) || 1;
    for (let i = 0; i <= edges; i++) {
      const angle = (sweep * i) / edges;
      const [c, s] = [cos(angle), sin(angle)];
      outline.push([
        vertices[at + Vertex.X] + c * startX - s * startY,
        vertices[at + Vertex.Y] + s * startX + c * startY,
      ]);
    }
  }
  return outline;
}
