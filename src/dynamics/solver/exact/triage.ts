// Which strained islands are worth the exact solver. Heaps of like bodies give a little in the soft solver, which is
// what games expect of them, and they would cost the exact solver the most.
import type { Kernel } from '../../kernel/kernel.js';
import { Axis, Island, SolverBody } from '../../kernel/layout.js';
import { BodyField, BodyFlag } from '../../state/body-store.js';
import { Contact } from '../../state/contact-store.js';
import type { State } from '../../state/state.js';
import {
  CRUSHING_RATIO,
  GRAVE_STRAIN,
  HEAP_BODIES,
  HEAVY_RATIO,
  MAX_COLUMN_SPEED,
  MAX_HEAP_SPEED,
  UNLIKE_RATIO,
} from '../../state/tuning.js';
import type { Group } from '../rows/group.js';

/** A stack of this many bodies gives little as it lands, and is cheap enough to solve under a heavy blow. */
const SHORT_STACK = 8;

/** How much an island stands to gain. */
export const enum Need {
  None,
  /** It gives only in the instant of a blow, or is a heap that gives little. It gets what work is spare. */
  Slight,
  Real,
}

/**
 * An island needs the exact solver if it is a column, a chain or a tree, has a joint that is failing, hangs from the
 * scenery as a bridge does, or bears something much heavier.
 */
export function needOf(state: State, kernel: Kernel, group: Group): Need {
  const { data } = state.bodies;
  const { bodies, contacts, joints } = group;
  let loaded = 0;
  for (let i = 0; i < contacts.count; i++)
    loaded += +(state.contacts.floats[contacts.items[i] + Contact.Impulse] > 0);
  const isTree = loaded + joints.count <= bodies.count + 1;
  if (loaded === 0 && isTree) return Need.Real;

  let lightest = Infinity;
  let heaviest = 0;
  let strain = 0;
  let flags = 0;
  for (let i = 0; i < bodies.count; i++) {
    const at = bodies.items[i] * BodyField.Size;
    lightest = Math.min(lightest, data[at + BodyField.Mass]);
    heaviest = Math.max(heaviest, data[at + BodyField.Mass]);
    strain = Math.max(
      strain,
      kernel.floats[(kernel.run.solverBodyFor(bodies.items[i]) >> 2) + Island.Strain],
    );
    flags |= state.bodies.flags(bodies.items[i]);
  }
  const hangs = isAnchored(state, group);
  if (strain === Infinity || (strain > GRAVE_STRAIN && (hangs || loaded === 0))) return Need.Real;
  const speed = topSpeedOf(state, group);
  const isSlow = speed < MAX_HEAP_SPEED * state.settings.unitsPerMeter;
  const isMechanism = contacts.count < joints.count;
  if (isSlow && isMechanism && hangs) return Need.Real;
  const isUneven = heaviest > HEAVY_RATIO * lightest;
  const isColumn =
    isTree &&
    (speed < MAX_COLUMN_SPEED * state.settings.unitsPerMeter || (isUneven && bodies.count <= SHORT_STACK));
  if (heaviest < UNLIKE_RATIO * lightest) {
    if (joints.count > 0 || !isTree) return Need.None;
    if (isColumn) return Need.Real;
    return isUneven || (isSlow && isTall(state, group)) ? Need.Slight : Need.None;
  }
  const isLoaded = strain > 0.5 || (flags & BodyFlag.Locks) !== 0 || isSqueezed(state, kernel, group, speed);
  if (!isLoaded || !(isSlow || isMechanism || bodies.count <= HEAP_BODIES)) return Need.None;
  const isCrushing = heaviest >= CRUSHING_RATIO * lightest && (isSlow || joints.count > 0);
  return isMechanism || isColumn || isCrushing ? Need.Real : Need.Slight;
}

/** How fast the fastest body of a group was when the step began. */
function topSpeedOf(state: State, { bodies }: Group): number {
  let squared = 0;
  for (let i = 0; i < bodies.count; i++)
    squared = Math.max(squared, state.bodies.read(bodies.items[i], BodyField.SquaredStartSpeed));
  return Math.sqrt(squared);
}

/** Whether a group reaches further along gravity than a short stack of its first body would. */
function isTall({ bodies: store, settings: { gravityX, gravityY } }: State, { bodies }: Group): boolean {
  let low = Infinity;
  let high = -Infinity;
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies.items[i];
    const level = store.read(body, BodyField.X) * gravityX + store.read(body, BodyField.Y) * gravityY;
    low = Math.min(low, level);
    high = Math.max(high, level);
  }
  const gravity = Math.sqrt(gravityX * gravityX + gravityY * gravityY);
  return high - low > 2 * SHORT_STACK * store.read(bodies.items[0], BodyField.Extent) * gravity;
}

/** Whether a joint ties a group to something immovable. */
function isAnchored({ bodies, joints: store }: State, { joints }: Group): boolean {
  for (let i = 0; i < joints.count; i++) {
    const joint = joints.items[i];
    if (!bodies.isDynamic(store.body(joint, 0)) || !bodies.isDynamic(store.body(joint, 1))) return true;
  }
  return false;
}

/**
 * Whether a body has been flung, or a contact has passed on far more impulse than its lighter body needed for itself.
 * Light bodies that only land on a heavy one, as in a truck or a drum, are no harder to hold than on the ground.
 */
function isSqueezed(
  state: State,
  { run, floats }: Kernel,
  { bodies, contacts }: Group,
  speed: number,
): boolean {
  const { data } = state.bodies;
  const { timeStep, gravityX, gravityY } = state.settings;
  let change = 0;
  for (let i = 0; i < bodies.count; i++) {
    const at = bodies.items[i] * BodyField.Size;
    const velocity = (run.solverBodyFor(bodies.items[i]) >> 2) + SolverBody.Velocity;
    for (let axis: number = Axis.X; axis <= Axis.Y; axis++) {
      const free =
        data[at + BodyField.VelocityX + axis] + data[at + BodyField.AccelerationX + axis] * timeStep;
      change = Math.max(change, Math.abs(floats[velocity + axis] - free));
    }
  }
  const pull = (Math.abs(gravityX) + Math.abs(gravityY)) * timeStep;
  if (!(change <= HEAVY_RATIO * (speed + pull))) return true;
  for (let edge = 0; edge < 2 * contacts.count; edge++) {
    const contact = contacts.items[edge >> 1];
    const body = state.contacts.ints[contact + Contact.BodyA + (edge & 1)];
    const push =
      state.contacts.floats[contact + Contact.Impulse] * state.bodies.read(body, BodyField.InverseMass);
    if (push > HEAVY_RATIO * change) return true;
  }
  return false;
}
