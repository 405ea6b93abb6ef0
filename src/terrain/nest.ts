// Clipper's own tree gives some holes the wrong owner where rings touch, as those of pixels do at their corners.
import { after, areaOf, boundsOf, type Ring, type Solid } from './ring.js';

/** Where a ring passes a level. */
interface Passage {
  readonly x: number;
  readonly ring: Ring;
  /** Whether the solid is on the side of greater x. */
  readonly enters: boolean;
}

/** Gives each hole to its outline. The rings may touch, but not cross. */
export function nest(rings: Ring[]): Solid[] {
  const solids: Solid[] = [];
  const solidOf = new Map<Ring, Solid>();
  const levels = new Set<number>();
  for (const ring of rings) {
    if (areaOf([ring]) > 0) solidOf.set(ring, (solids[solids.length] = [ring]));
    // No corner is half way between two rows of the lattice.
    else levels.add(boundsOf(ring)[0].y + 0.5);
  }
  if (levels.size === 0) return solids;

  // Just before a level first meets a hole, it is in the hole's solid. It entered that by the outline or by an earlier hole.
  for (const passages of findPassages(
    rings,
    [...levels].sort((a, b) => a - b),
  )) {
    let current: Solid | undefined;
    for (const { ring, enters } of passages.sort((a, b) => a.x - b.x)) {
      if (current && !solidOf.has(ring)) {
        current.push(ring);
        solidOf.set(ring, current);
      }
      if (enters) current = solidOf.get(ring);
    }
  }
  return solids;
}

/** The passages at each of `levels`, which rise. */
function findPassages(rings: Ring[], levels: number[]): Passage[][] {
  const passages = levels.map((): Passage[] => []);
  for (const ring of rings) {
    ring.forEach((from, i) => {
      const to = after(ring, i);
      const top = Math.max(from.y, to.y);
      for (let row = countBelow(levels, Math.min(from.y, to.y)); levels[row] < top; row++) {
        const x = from.x + ((to.x - from.x) * (levels[row] - from.y)) / (to.y - from.y);
        passages[row].push({ x, ring, enters: to.y < from.y });
      }
    });
  }
  return passages;
}

function countBelow(levels: number[], y: number): number {
  let [low, high] = [0, levels.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (levels[middle] < y) low = middle + 1;
    else high = middle;
  }
  return low;
}
