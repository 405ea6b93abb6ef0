// The tests that the kernel's routing and the impact stage must agree on. src/math/portable.ts has the rules for
// this file, which is compiled into both.
import { greater, type int } from '../../math/portable.js';
import { BodyFlag } from './body-store.js';
import { ContactFlag } from './contact-store.js';
import { RATTLE_IMPACTS, SHOVE_BUDGET } from './tuning.js';

/** From a contact's flags and its bodies': whether it is inside a heap, and so is the soft solver's to bounce. */
export function isInsideHeap(flags: int, flagsA: int, flagsB: int): boolean {
  const isLooseA = (flagsA & (BodyFlag.Dynamic | BodyFlag.InHeap)) === BodyFlag.Dynamic;
  return (flagsB & BodyFlag.InHeap) !== 0 && !isLooseA && (flags & ContactFlag.Elastic) === 0;
}

/** The speed up to which a pair does not bounce. One that others press on needs more than a creep, or it would never rest. */
export function leastBounceSpeed(isPressed: boolean, bounceSpeed: number, creepSpeed: number): number {
  return isPressed ? greater(bounceSpeed, creepSpeed) : bounceSpeed;
}

/**
 * The speed up to which an impact does not bounce. `impacts` is the most that either body has had in this step. For a
 * rattling body the speed is never zero, which ends inelastic collapse.
 */
export function bounceThreshold(
  flags: int,
  flagsA: int,
  flagsB: int,
  impacts: int,
  bounceSpeed: number,
  creepSpeed: number,
): number {
  if (flags & ContactFlag.Elastic) return bounceSpeed;
  if (!(flags & ContactFlag.Bouncy) || isInsideHeap(flags, flagsA, flagsB)) return Infinity;
  return leastBounceSpeed(impacts >= RATTLE_IMPACTS, bounceSpeed, creepSpeed);
}

/** From a body's flags and its impacts in this step: whether its path can still be made to give way. */
export function canYield(flags: int, impacts: number, maxImpacts: number): boolean {
  return (flags & BodyFlag.Dynamic) !== 0 && impacts < maxImpacts + SHOVE_BUDGET;
}
