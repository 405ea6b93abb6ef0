import { type Convex, Vertex } from './convex.js';

/** Whether the point (x, y) is in `convex`, or no further than `tolerance` from it. */
export function convexContains(convex: Convex, x: number, y: number, tolerance: number): boolean {
  const vertices = convex.vertices;
  const count = convex.count;
  const reach = convex.radius + tolerance;
  let inCore = count > 2;
  for (let at = 0, end = count * Vertex.Size; at < end; at += Vertex.Size) {
    const next = (at + Vertex.Size) % end;
    const dx = x - vertices[at + Vertex.X];
    const dy = y - vertices[at + Vertex.Y];
    const height = dx * vertices[at + Vertex.NormalX] + dy * vertices[at + Vertex.NormalY];
    if (height > reach) return false;
    if (height <= 0 && count > 2) continue;
    inCore = false;
    const edgeX = vertices[next + Vertex.X] - vertices[at + Vertex.X];
    const edgeY = vertices[next + Vertex.Y] - vertices[at + Vertex.Y];
    const along = (dx * edgeX + dy * edgeY) / (edgeX * edgeX + edgeY * edgeY);
    const share: number = along > 1 ? 1 : along > 0 ? along : 0;
    if (share > 0 && share < 1 && height >= -reach) return true;
    const offX = dx - share * edgeX;
    const offY = dy - share * edgeY;
    if (offX * offX + offY * offY <= reach * reach) return true;
  }
  return inCore;
}
