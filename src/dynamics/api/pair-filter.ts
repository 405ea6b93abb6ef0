import type { PairFilter } from '../contacts/should-collide.js';
import type { WorldCore } from './world-core.js';

/** `shouldCollide` on slots, after `passesThrough` if characters with mass have filters. An error counts as yes. */
export function pairFilterOf(
  core: WorldCore,
  passesThrough?: false | ((core: WorldCore, own: number, other: number) => boolean),
): PairFilter {
  return (a, b) => {
    try {
      if (passesThrough && (passesThrough(core, a, b) || passesThrough(core, b, a))) return false;
      return core.mayCollide(core.colliders.at(a), core.colliders.at(b));
    } catch (error) {
      core.errors.push(error);
      return true;
    }
  };
}
