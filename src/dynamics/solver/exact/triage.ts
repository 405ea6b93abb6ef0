// Which strained islands are worth the exact solver. Heaps of like bodies give a little in the soft solver, which is
// what games expect of them, and they would cost the exact solver the most.
import type { Kernel } from '../../kernel/kernel.js';
import { Island } from '../../kernel/layout.js';
import { BodyField } from '../../state/body-store.js';
import { Contact } from '../../state/contact-store.js';
import type { State } from '../../state/state.js';
import { GRAVE_STRAIN, HEAP_BODIES, HEAVY_RATIO, MAX_HEAP_SPEED, UNLIKE_RATIO } from '../../state/tuning.js';
import type { Group } from '../rows/group.js';

/** The operations that a contact and a joint are expected to take in a step. */
const CONTACT_COST = 20_000;
const JOINT_COST = 5000;

/** Whether an island is a column, a chain or a tree, has a joint that is failing, or slowly bears something much heavier. */
export function needsExactSolver(
  { bodies: { data }, contacts: store, settings }: State,
  { run, floats }: Kernel,
  { bodies, contacts, joints }: Group,
): boolean {
  let links = joints.count;
  for (let i = 0; i < contacts.count; i++) links += +(store.floats[contacts.items[i] + Contact.Impulse] > 0);
  if (links === joints.count && links <= bodies.count + 1) return true;
  let lightest = Infinity;
  let heaviest = 0;
  let squaredSpeed = 0;
  for (let i = 0; i < bodies.count; i++) {
    if (joints.count > 0 && floats[(run.solverBodyFor(bodies.items[i]) >> 2) + Island.Strain] > GRAVE_STRAIN)
      return true;
    const at = bodies.items[i] * BodyField.Size;
    lightest = Math.min(lightest, data[at + BodyField.Mass]);
    heaviest = Math.max(heaviest, data[at + BodyField.Mass]);
    squaredSpeed = Math.max(squaredSpeed, data[at + BodyField.SquaredStartSpeed]);
  }
  const fast = MAX_HEAP_SPEED * settings.unitsPerMeter;
  const isSlow = squaredSpeed < fast * fast;
  if (isSlow && contacts.count < joints.count) return true;
  if (heaviest >= UNLIKE_RATIO * lightest)
    return isSlow || bodies.count <= HEAP_BODIES || contacts.count < joints.count;
  return joints.count === 0 && links <= bodies.count + 1 && (isSlow || heaviest > HEAVY_RATIO * lightest);
}

/** What a step of an island is likely to take from the budget. */
export function expectedCost({ contacts, joints }: Group): number {
  return CONTACT_COST * contacts.count + JOINT_COST * joints.count;
}
