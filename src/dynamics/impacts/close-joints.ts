// Many hits in one step, or a hard blow in the soft solver, can leave a group's joints open. This moves the bodies
// until they are shut, as far as terrain lets them, and leaves their velocities alone.
import type { Kernel } from '../kernel/kernel.js';
import { Motion } from '../solver/rows/row-set.js';
import { BodyField } from '../state/body-store.js';
import { ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { HEAP_BODIES } from '../state/tuning.js';
import { bringToNow } from './resolve.js';
import type { ImpactScratch } from './scratch.js';

/** Closes the joints around `seed` if any is visibly open, and lists the bodies that it moves as deflected. */
export function closeJoints(state: State, kernel: Kernel, work: ImpactScratch, seed: number): void {
  const { group, deflected } = work;
  group.clear(state);
  group.add(state, seed);
  group.spread(state, kernel, HEAP_BODIES, isBarrier);
  if (group.hasCutJoints) return;
  for (let i = 0; i < group.bodies.count; i++) bringToNow(state, kernel, work, group.bodies.items[i]);
  group.makeRows(state, kernel);
  if (!group.closeGaps(state)) return;
  const { slots, poses, unknowns } = group.set;
  for (let member = 0; member < unknowns; member += Motion.Size) {
    for (let axis = 0; axis < Motion.Size; axis++)
      state.bodies.data[slots[member] * BodyField.Size + BodyField.X + axis] = poses[member + axis];
    state.bodies.updateRotation(slots[member]);
    deflected.push(slots[member]);
  }
}

function isBarrier({ contacts }: State, _kernel: Kernel, contact: number): boolean {
  const open = ContactFlag.Intangible | ContactFlag.OneWay | ContactFlag.Yielded;
  return (contacts.flags(contact) & (open | ContactFlag.Continuous)) === ContactFlag.Continuous;
}
