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

/** A fan of triangles. Measuring from the first vertex keeps it accurate far from the origin. */
function polygonMass({ vertices, count }: Convex, density: number): MassData {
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
