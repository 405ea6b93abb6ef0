// How much work the exact solver may spend, and on what. Work is counted in operations, and never timed.
import type { State } from '../../state/state.js';
import { EXACT_BUDGET, GRAVE_STRAIN, QUIET_BODIES, SPARE_WORK } from '../../state/tuning.js';
import type { Group } from '../rows/group.js';

/** The operations that a contact and a joint are expected to take in a step. */
const CONTACT_COST = 20_000;
const JOINT_COST = 5000;

/** Up to this many strained islands may have the whole budget, however busy the world. More slows a level of ruins. */
const FEW_ISLANDS = 2;

/** What a step of an island is likely to take from the budget. */
export function expectedCost({ contacts, joints }: Group): number {
  return CONTACT_COST * contacts.count + JOINT_COST * joints.count;
}

/** The least that `expectedCost` gives for an island of this many bodies. */
export function leastCost(bodies: number): number {
  return JOINT_COST * (bodies - 1);
}

/**
 * The part of a budget that may go on what barely shows. A quiet world has time for all of it. A busy one has less,
 * and spends only a small share of its step so.
 */
export function spareWork({ bodies: { awake } }: State, budget: number): number {
  const quietness = Math.min(QUIET_BODIES / awake.count, 1);
  return Math.min(budget * quietness * quietness * quietness + SPARE_WORK * awake.count, budget);
}

/** What an island may have beyond what is spare: more the further it has given, and the fewer islands are `strained`. */
export function extraWork(strain: number, strained: number): number {
  const rarity = (FEW_ISLANDS * FEW_ISLANDS) / (strained * strained);
  const share = Math.max(strain / (4 * (GRAVE_STRAIN + strained)), rarity);
  return EXACT_BUDGET * share * share;
}
