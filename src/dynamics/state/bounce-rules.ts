// The tests that the kernel's routing and the impact stage must agree on. src/math/portable.ts has the rules for
// this file, which is compiled into both.
import { type int } from '../../math/portable.js';
import { BodyFlag } from './body-store.js';
import { ContactFlag } from './contact-store.js';
import { IMPACT_BUDGET } from './tuning.js';

/** From a contact's flags and its bodies': whether it is inside a heap, and so is the soft solver's to bounce. */
export function isInsideHeap(flags: int, flagsA: int, flagsB: int): boolean {
  const isLooseA = (flagsA & (BodyFlag.Dynamic | BodyFlag.InHeap)) === BodyFlag.Dynamic;
  return (flagsB & BodyFlag.InHeap) !== 0 && !isLooseA && (flags & ContactFlag.Elastic) === 0;
}

/** Whether an impact may still push a body's path aside, given its flags and its impacts in this step. */
export function canYield(flags: int, impacts: number, maxImpacts: number): boolean {
  return (flags & BodyFlag.Dynamic) !== 0 && impacts < maxImpacts + 2 * IMPACT_BUDGET;
}
