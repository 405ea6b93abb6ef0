import { cos, sin } from '../math/trigonometry.js';
import { type MassData, magnitude } from '../math/vector.js';
import { type Convex, Vertex } from './convex.js';

/** The mass of `convex` at `density` per unit of area. A segment has none. */
export function computeMass(convex: Convex, density: number): MassData {
  return convex.count > 2 ? polygonMass(convex, density) : capsuleMass(convex, density);
}

/** A box and two half discs. A circle is a capsule with no length, and a segment one with no radius. */
function capsuleMass({ vertices, count, radius }: Convex, density: number): MassData {
  const last = (count - 1) * Vertex.Size;
  const dx = vertices[last + Vertex.X] - vertices[Vertex.X];
  const dy = vertices[last + Vertex.Y] - vertices[Vertex.Y];
  const length = magnitude(dx, dy);
  const box = density * 2 * radius * length;
  const disc = density * radius * radius * Math.PI;
  // Each half disc has its centroid 4r / 3π beyond the end of the box.
  const discSpread = (radius * radius) / 2 + (length * length) / 4 + (4 * radius * length) / (3 * Math.PI);
  return {
    mass: box + disc,
    inertia: (box * (length * length + 4 * radius * radius)) / 12 + disc * discSpread,
    centroid: [vertices[Vertex.X] + dx / 2, vertices[Vertex.Y] + dy / 2],
  };
}

/** A fan of triangles, and the rim that a radius adds. Measuring from the first vertex keeps it accurate far from the origin. */
function polygonMass({ vertices, count, radius }: Convex, density: number): MassData {
  const apexX = vertices[Vertex.X];
  const apexY = vertices[Vertex.Y];
  let twiceArea = 0;
  let momentX = 0;
  let momentY = 0;
  let secondMoment = 0;
  for (let at = Vertex.Size; at < (count - 1) * Vertex.Size; at += Vertex.Size) {
    const ax = vertices[at + Vertex.X] - apexX;
    const ay = vertices[at + Vertex.Y] - apexY;
    const bx = vertices[at + Vertex.Size + Vertex.X] - apexX;
    const by = vertices[at + Vertex.Size + Vertex.Y] - apexY;
    const weight = ax * by - ay * bx;
    twiceArea += weight;
    momentX += weight * (ax + bx);
    momentY += weight * (ay + by);
    secondMoment += weight * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by);
  }
  // The sums are 2 times the area, 6 times its first moment and 12 times its second.
  for (let at = 0, end = count * Vertex.Size; radius > 0 && at < end; at += Vertex.Size) {
    const next = (at + Vertex.Size) % end;
    const normalX = vertices[at + Vertex.NormalX];
    const normalY = vertices[at + Vertex.NormalY];
    const cornerX = vertices[next + Vertex.X] - apexX;
    const cornerY = vertices[next + Vertex.Y] - apexY;
    const edgeX = vertices[next + Vertex.X] - vertices[at + Vertex.X];
    const edgeY = vertices[next + Vertex.Y] - vertices[at + Vertex.Y];
    const length = magnitude(edgeX, edgeY);
    // A strip lies along each edge.
    const strip = length * radius;
    const stripX = cornerX + (normalX * radius - edgeX) / 2;
    const stripY = cornerY + (normalY * radius - edgeY) / 2;
    // A sector of a disc fills the corner at its end. Over all corners, the offsets of the sectors' centroids
    // cancel in the first moment, and add 2 r³ / 3 times the perimeter to the second.
    const nextX = vertices[next + Vertex.NormalX];
    const nextY = vertices[next + Vertex.NormalY];
    const angle = cornerAngle(normalX * nextX + normalY * nextY, normalX * nextY - normalY * nextX);
    const sector = (angle * radius * radius) / 2;
    twiceArea += 2 * (strip + sector);
    momentX += 6 * (strip * stripX + sector * cornerX);
    momentY += 6 * (strip * stripY + sector * cornerY);
    secondMoment +=
      strip * (length * length + 9 * radius * radius + 12 * (stripX * stripX + stripY * stripY)) +
      sector * (6 * radius * radius + 12 * (cornerX * cornerX + cornerY * cornerY));
  }
  // Rounding can flatten a tiny polygon that is placed far away.
  const x = twiceArea > 0 ? momentX / (3 * twiceArea) : 0;
  const y = twiceArea > 0 ? momentY / (3 * twiceArea) : 0;
  const mass = (density * twiceArea) / 2;
  return {
    mass,
    inertia: (density * secondMoment) / 12 - mass * (x * x + y * y),
    centroid: [apexX + x, apexY + y],
  };
}

/**
 * The angle from 0 to π with this cosine and sine. Each round adds the sine of the error, which cubes that error.
 * `atan2` would do, but nothing else in a bundle of shapes needs it.
 */
function cornerAngle(cosine: number, sine: number): number {
  let angle = Math.PI / 2;
  for (let round = 0; round < 5; round++) angle += sine * cos(angle) - cosine * sin(angle);
  return angle;
}
