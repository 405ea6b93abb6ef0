import { type Convex, roundingError, Vertex } from '../shapes/convex.js';
import { clipFace } from './clip.js';
import { findIncidentEdge, guessFace, searchFaces } from './faces.js';
import { type Manifold, ManifoldPoint } from './manifold.js';

/** Finds the normal, the separation and the contact points of two placed shapes. Allocates nothing. */
export function collide(a: Convex, b: Convex, manifold: Manifold): void {
  manifold.count = 0;
  if (b.count === 1) collideWithCircle(a, b, false, manifold);
  else if (a.count === 1) collideWithCircle(b, a, true, manifold);
  else collideEdges(a, b, manifold);
}

/** SAT on the two cores: the face with the greatest separation is the reference for clipping. */
function collideEdges(a: Convex, b: Convex, manifold: Manifold): void {
  const limit = manifold.margin + a.radius + b.radius;
  const faceA = manifold.faceA;
  const faceB = manifold.faceB;
  faceA.limit = faceB.limit = limit;
  guessFace(a, b, faceA);
  searchFaces(a, b, faceA);
  if (faceA.separation > limit) return;

  // B's best face is most likely the one that looks at A's.
  faceB.edge = findIncidentEdge(a, b, faceA);
  faceB.support = faceA.edge;
  searchFaces(b, a, faceB);
  if (faceB.separation > limit) return;

  const lead = faceB.separation - faceA.separation;
  manifold.separation = (lead > 0 ? faceB.separation : faceA.separation) - a.radius - b.radius;
  if (lead > manifold.bias || !clipFace(a, b, faceA, false, lead > 0 && manifold.bias < Infinity, manifold)) {
    clipFace(b, a, faceB, true, false, manifold);
  }
}

/** The nearest feature to the circle's centre is on the face that the centre is highest above. */
function collideWithCircle(other: Convex, circle: Convex, flipped: boolean, manifold: Manifold): void {
  const vertices = other.vertices;
  const x = circle.vertices[Vertex.X];
  const y = circle.vertices[Vertex.Y];
  const radii = other.radius + circle.radius;
  const limit = manifold.margin + radii;
  let distance = 0.0;
  let normalX = 0.0;
  let normalY = 1.0;
  let corner = 0;

  if (other.count > 1) {
    const end = other.count * Vertex.Size;
    let edge = 0;
    distance = -Infinity;
    for (let at = 0; at < end; at += Vertex.Size) {
      const height =
        (x - vertices[at + Vertex.X]) * vertices[at + Vertex.NormalX] +
        (y - vertices[at + Vertex.Y]) * vertices[at + Vertex.NormalY];
      if (height > distance) {
        if (height > limit) return;
        distance = height;
        edge = at;
      }
    }
    normalX = vertices[edge + Vertex.NormalX];
    normalY = vertices[edge + Vertex.NormalY];
    const next = edge + Vertex.Size === end ? 0 : edge + Vertex.Size;
    const before = (x - vertices[edge + Vertex.X]) * normalY - (y - vertices[edge + Vertex.Y]) * normalX;
    const beyond = (y - vertices[next + Vertex.Y]) * normalX - (x - vertices[next + Vertex.X]) * normalY;
    // A centre inside the core is past an end of its nearest face only by rounding.
    const slack = distance < 0 ? -distance : 0;
    corner = before > slack ? edge : beyond > slack ? next : -1;
  }

  if (corner >= 0) {
    const dx = x - vertices[corner + Vertex.X];
    const dy = y - vertices[corner + Vertex.Y];
    const squared = dx * dx + dy * dy;
    if (squared > limit * limit) return;
    distance = Math.sqrt(squared);
    if (distance > roundingError(circle)) {
      normalX = dx / distance;
      normalY = dy / distance;
    }
  }

  const separation = distance - radii;
  const toMiddle = circle.radius + separation / 2;
  const points = manifold.points;
  points[ManifoldPoint.X] = x - normalX * toMiddle;
  points[ManifoldPoint.Y] = y - normalY * toMiddle;
  points[ManifoldPoint.Separation] = separation;
  points[ManifoldPoint.Id] = 0;
  manifold.normalX = flipped ? -normalX : normalX;
  manifold.normalY = flipped ? -normalY : normalY;
  manifold.separation = separation;
  manifold.count = 1;
}
