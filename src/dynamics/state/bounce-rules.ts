// The tests that the kernel's routing and the impact stage must agree on. src/math/portable.ts has the rules for
// this file, which is compiled into both.
import { type int } from '../../math/portable.js';
import { BodyFlag } from './body-store.js';
import { ContactFlag } from './contact-store.js';
import { IMPACT_BUDGET } from './tuning.js';

/**
 * Whether a contact is inside a heap, given its flags and its bodies'. The solver then applies its restitution, since
 * resolving each hit in time order would take a ball pit many times as many impacts.
 */
export function isInsideHeap(flags: int, flagsA: int, flagsB: int): boolean {
  const isLooseA = (flagsA & (BodyFlag.Dynamic | BodyFlag.InHeap)) === BodyFlag.Dynamic;
  return (flagsB & BodyFlag.InHeap) !== 0 && !isLooseA && (flags & ContactFlag.Elastic) === 0;
}

/** Whether an impact may still push a body's path aside, given its flags and its impacts in this step. */
export function canYield(flags: int, impacts: number, maxImpacts: number): boolean {
  return (flags & BodyFlag.Dynamic) !== 0 && impacts < maxImpacts + 2 * IMPACT_BUDGET;
}
