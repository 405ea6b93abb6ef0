import { unite } from './clip.js';
import type { Ground } from './ground.js';
import type { Region } from './region.js';
import { simplifyRing } from './simplify.js';
import { dropSpecks, WELD_DISTANCE } from './weld.js';

/** The outlines of all the pieces together, without the corners that the borders of squares have put in straight edges. */
export function outlinesOf(ground: Ground): Region[] {
  const pieces = ground.read(ground.body.colliders);
  return dropSpecks(unite(pieces.map(({ ring }) => ring))).map((solid) => {
    const [outline, ...holes] = solid.map((ring) =>
      simplifyRing(ring, WELD_DISTANCE / 4).map((point) => ground.lattice.place(point)),
    );
    return { outline, holes };
  });
}
