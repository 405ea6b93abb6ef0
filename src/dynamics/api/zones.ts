// Fluids, and what is inside a sensor.
import { refuse } from '../../math/checks.js';
import { attachFluids } from '../zones/fluids.js';
import { listOverlaps } from '../zones/overlaps.js';
import { Collider } from './collider.js';
import { attachSearch, searchableCoreOf } from './search.js';
import type { World } from './world.js';

/** Lets the sensors of a world take the option `fluid`. Safe twice. */
export function enableFluids(world: World): void {
  attachFluids(searchableCoreOf(world).state);
}

/** The colliders that are inside a sensor at this moment, oldest first. They obey the same filters as its events. */
export function getOverlaps(sensor: Collider): Collider[] {
  if (!(sensor instanceof Collider)) refuse(sensor, 'sensor', 'a Collider');
  if (!sensor.sensor)
    throw new TypeError(
      `getOverlaps needs a sensor, but collider ${sensor.id} is solid. Use body.getContacts`,
    );
  if (sensor.removed) return [];
  const core = attachSearch(sensor.body.worldCore);
  const { isLocked } = core;
  core.isLocked = true;
  try {
    return listOverlaps(core.state, sensor.slot)
      .map((slot) => core.colliders.at(slot))
      .filter((other) => core.mayCollide(sensor, other));
  } finally {
    core.isLocked = isLocked;
  }
}
