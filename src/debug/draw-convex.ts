import { cos, sin } from '../math/trigonometry.js';
import type { Vec2 } from '../math/vector.js';
import { type Convex, Vertex } from '../shapes/convex.js';
import type { Drawer } from './drawer.js';

/** Edges in each round end of a capsule. They stay within 0.5% of the radius of the true arc. */
const ARC_EDGES = 16;

/** Draws a placed shape. */
export function drawConvex(convex: Convex, drawer: Drawer, color: string, filled: boolean): void {
  const { count, radius, vertices } = convex;
  const corners: Vec2[] = [];
  for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
    corners.push([vertices[at + Vertex.X], vertices[at + Vertex.Y]]);
  }
  if (count === 1) drawer.circle(corners[0], radius, color, filled);
  else if (count > 2) drawer.polygon(corners, color, filled);
  else if (radius === 0) drawer.line(corners[0], corners[1], color);
  else drawer.polygon(outlineCapsule(convex), color, filled);
}

/** Draws the bounding box of a placed shape. */
export function drawBounds({ minX, minY, maxX, maxY }: Convex, drawer: Drawer, color: string): void {
  // prettier-ignore
  drawer.polygon([[minX, minY], [maxX, minY], [maxX, maxY], [minX, maxY]], color, false);
}

function outlineCapsule({ radius, vertices }: Convex): Vec2[] {
  const outline: Vec2[] = [];
  for (const at of [0, Vertex.Size]) {
    // Each end turns half a circle, from the normal of the edge that arrives to that of the edge that leaves.
    const startX = -radius * vertices[at + Vertex.NormalX];
    const startY = -radius * vertices[at + Vertex.NormalY];
    for (let i = 0; i <= ARC_EDGES; i++) {
      const angle = (Math.PI * i) / ARC_EDGES;
      const [c, s] = [cos(angle), sin(angle)];
      outline.push([
        vertices[at + Vertex.X] + c * startX - s * startY,
        vertices[at + Vertex.Y] + s * startX + c * startY,
      ]);
    }
  }
  return outline;
}
