// A jointed body whose path was halted or pushed aside may leave its joints open. At the end of the stage, this runs
// position correction on its group, without pushing it through a continuous contact. Velocities do not change.
import { coverPath } from '../contacts/pair-finder.js';
import { checkSensor } from '../contacts/sensors.js';
import type { PairFilter } from '../contacts/should-collide.js';
import { Header, Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { ContactFlag, contactOf } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { loadStrike } from './group-impact.js';
import { bringToNow } from './resolve.js';
import type { ImpactScratch } from './scratch.js';

/** Closes the joints around `seed`, if any is visibly open. */
export function closeJoints(
  state: State,
  kernel: Kernel,
  work: ImpactScratch,
  filter: PairFilter | undefined,
  seed: number,
): void {
  const { bodies, contacts } = state;
  const { group } = work;
  group.clear(state);
  group.add(state, seed);
  group.spread(state, kernel, Infinity, isBarrier);
  for (let i = 0; i < group.bodies.count; i++) work.jolted.delete(group.bodies.items[i]);
  if (group.hasCutJoints || group.joints.count === 0) return;
  for (let i = 0; i < group.bodies.count; i++) bringToNow(state, kernel, work, group.bodies.items[i]);
  const top = kernel.ints[Header.Top];
  const loaded = loadStrike(state, kernel, group);
  const hasMoved = kernel.run.closeJoints(loaded);
  kernel.ints[Header.Top] = top;
  for (let i = 0; hasMoved && i < group.bodies.count; i++) {
    const body = group.bodies.items[i];
    coverPath(state, kernel, work.narrow, filter, body);
    kernel.doubles[Setting.Now] = state.now;
    for (let edge = bodies.firstEdge(body); edge !== NONE; edge = contacts.nextEdge(edge)) {
      const flags = contacts.flags(contactOf(edge));
      if ((flags & (ContactFlag.Sensor | ContactFlag.Refused)) === ContactFlag.Sensor)
        checkSensor(state, kernel, contactOf(edge));
    }
  }
}

/**
 * Whether position correction must respect a contact: it is continuous, solid from both sides, and not a squeeze that
 * has yielded.
 */
function isBarrier({ contacts }: State, _kernel: Kernel, contact: number): boolean {
  const open = ContactFlag.Intangible | ContactFlag.OneWay | ContactFlag.Yielded;
  return (contacts.flags(contact) & (open | ContactFlag.Continuous)) === ContactFlag.Continuous;
}
