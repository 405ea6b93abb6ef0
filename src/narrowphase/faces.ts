import type { int } from '../math/portable.js';
import { type Convex, Vertex } from '../shapes/convex.js';
import type { Face } from './manifold.js';

/** The lowest vertex of `other` as seen from an `edge` of `owner`, found by walking downhill from `start`. */
export function findSupport(owner: Convex, edge: int, other: Convex, start: int): int {
  const normalX = owner.vertices[edge + Vertex.NormalX];
  const normalY = owner.vertices[edge + Vertex.NormalY];
  const vertices = other.vertices;
  const count = other.count;
  const last = (count - 1) * Vertex.Size;
  let at = start;
  // Normals tell which way is downhill where heights cannot: between vertices within rounding of each other.
  for (let steps = count; steps > 1; steps--) {
    if (vertices[at + Vertex.NormalX] * normalY >= vertices[at + Vertex.NormalY] * normalX) break;
    at = at === last ? 0 : at + Vertex.Size;
  }
  for (let steps = at === start ? count : 0; steps > 1; steps--) {
    const previous = at === 0 ? last : at - Vertex.Size;
    if (vertices[previous + Vertex.NormalX] * normalY <= vertices[previous + Vertex.NormalY] * normalX) break;
    at = previous;
  }
  return at;
}

/** Starts `face` at the face of `owner` that the middle of `other` is highest above. */
export function guessFace(owner: Convex, other: Convex, face: Face): void {
  const vertices = owner.vertices;
  const x = (other.minX + other.maxX) / 2;
  const y = (other.minY + other.maxY) / 2;
  let highest = -Infinity;
  let edge = 0;
  for (let at = 0, end = owner.count * Vertex.Size; at < end; at += Vertex.Size) {
    const height =
      (x - vertices[at + Vertex.X]) * vertices[at + Vertex.NormalX] +
      (y - vertices[at + Vertex.Y]) * vertices[at + Vertex.NormalY];
    if (height > highest) {
      highest = height;
      edge = at;
    }
  }
  face.edge = edge;
  face.support = 0;
}

/**
 * Moves `face` from a guess to the face of `owner` that separates it most from `other`.
 *
 * Any vertex of `other` bounds a face's separation from above. So after a good guess, the last support
 * rules out most faces with one dot product, and the rest walk downhill from it to their own support.
 */
export function searchFaces(owner: Convex, other: Convex, face: Face): void {
  const vertices = owner.vertices;
  const others = other.vertices;
  const end = owner.count * Vertex.Size;
  const first = face.edge;
  let support = face.support;
  let supportX = others[support + Vertex.X];
  let supportY = others[support + Vertex.Y];
  let best = -Infinity;
  let at = first;
  do {
    const x = vertices[at + Vertex.X];
    const y = vertices[at + Vertex.Y];
    const normalX = vertices[at + Vertex.NormalX];
    const normalY = vertices[at + Vertex.NormalY];
    let height = (supportX - x) * normalX + (supportY - y) * normalY;
    if (height > best) {
      support = findSupport(owner, at, other, support);
      supportX = others[support + Vertex.X];
      supportY = others[support + Vertex.Y];
      height = (supportX - x) * normalX + (supportY - y) * normalY;
      if (height > best) {
        best = height;
        face.edge = at;
        face.support = support;
        if (height > face.limit) break;
      }
    }
    at = at + Vertex.Size === end ? 0 : at + Vertex.Size;
  } while (at !== first);
  face.separation = best;
}

/** Of the two edges of `other` that meet at the support of `face`, the one that faces it more squarely. */
export function findIncidentEdge(owner: Convex, other: Convex, face: Face): int {
  const vertices = other.vertices;
  const support = face.support;
  const previous = (support === 0 ? other.count * Vertex.Size : support) - Vertex.Size;
  const lean =
    (vertices[support + Vertex.NormalX] - vertices[previous + Vertex.NormalX]) *
      owner.vertices[face.edge + Vertex.NormalX] +
    (vertices[support + Vertex.NormalY] - vertices[previous + Vertex.NormalY]) *
      owner.vertices[face.edge + Vertex.NormalY];
  return lean <= 0 ? support : previous;
}
