import type { PairFilter } from '../contacts/should-collide.js';
import type { WorldCore } from './world-core.js';

/** Whether the collider in slot `own` passes through that in `other`. */
export type PassFilter = (core: WorldCore, own: number, other: number) => boolean;

/** `shouldCollide` on slots, after any `passesThrough`. An error counts as yes. */
export function pairFilterOf(core: WorldCore, passesThrough?: PassFilter): PairFilter {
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
