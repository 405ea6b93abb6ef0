// The two tests that the kernel's routing and the impact stage must agree on. src/math/portable.ts has the rules for
// this file, which is compiled into both.
import { greater, type int } from '../../math/portable.js';
import { BodyFlag } from './body-store.js';
import { ContactFlag } from './contact-store.js';

/** From a contact's flags and its bodies': whether it is inside a heap, and so is the soft solver's to bounce. */
export function isInsideHeap(flags: int, flagsA: int, flagsB: int): boolean {
  const isLooseA = (flagsA & (BodyFlag.Dynamic | BodyFlag.InHeap)) === BodyFlag.Dynamic;
  return (flagsB & BodyFlag.InHeap) !== 0 && !isLooseA && (flags & ContactFlag.Elastic) === 0;
}

/** The speed up to which a pair does not bounce. One that others press on needs more than a creep, or it would never rest. */
export function leastBounceSpeed(isPressed: boolean, bounceSpeed: number, creepSpeed: number): number {
  return isPressed ? greater(bounceSpeed, creepSpeed) : bounceSpeed;
}
