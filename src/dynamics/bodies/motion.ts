// The stages that begin and end the bodies' motion in a step. The kernel does the arithmetic.
import { refreshContacts } from '../contacts/refresh.js';
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { MotionList } from '../kernel/subjects/motion.js';
import { BodyField } from '../state/body-store.js';
import type { State } from '../state/state.js';
import { setEnabled } from './lifecycle.js';

/**
 * The stage that gives each awake body its path in free flight, and fits its colliders' boxes to that. It also makes
 * each an island by itself, for the solver to link.
 */
export function predictMotions({ bodies, unlinked }: State, kernel: Kernel): void {
  // Clearing even an empty set makes garbage.
  if (unlinked.size > 0) unlinked.clear();
  kernel.run.predictMotions(bodies.awake.count);
}

/** The stage that takes the awake bodies to the end of the step, and lists those that may sleep or have run away. */
export function finalizeMotions(
  { bodies, settings }: Pick<State, 'bodies' | 'settings'>,
  kernel: Kernel,
): void {
  kernel.doubles[Setting.Now] = settings.timeStep;
  kernel.run.finalizeMotions(bodies.awake.count);
}

/** The stage that returns each body whose numbers have run away to where the step began, and disables it. */
export function disableRunaways(state: State, kernel: Kernel): void {
  const { bodies, events, stats } = state;
  for (let i = 0; i < kernel.lengthOf(MotionList.Runaways); i++) {
    const body = kernel.ints[kernel.startOf(MotionList.Runaways) + i];
    const data = bodies.edit(body);
    const at = body * BodyField.Size;
    data[at + BodyField.X] = data[at + BodyField.PreviousX];
    data[at + BodyField.Y] = data[at + BodyField.PreviousY];
    data[at + BodyField.Angle] = data[at + BodyField.PreviousAngle];
    bodies.updateRotation(body);
    bodies.settle(body);
    setEnabled(state, body, false);
    // Its boxes ran away with it, and a snapshot holds them.
    refreshContacts(state, body);
    stats.runaways++;
    events.raise({ name: 'runaway', time: state.now, body: bodies.id(body) });
  }
}
