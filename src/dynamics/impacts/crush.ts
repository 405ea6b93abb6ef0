// A kinematic body has infinite strength. Where it squeezes bodies against something immovable, a narrow wedge would
// shoot them out at any speed. This holds them to a multiple of its own.
import type { Kernel } from '../kernel/kernel.js';
import { MotionList } from '../kernel/subjects/motion.js';
import type { Group } from '../solver/rows/group.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { Contact, ContactFlag, contactOf } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { MAX_CRUSH_BODIES, MAX_CRUSH_RATIO, MAX_PUSH_SPEED } from '../state/tuning.js';

/** A surface takes part in a squeeze if its normal is within 80° of the press's motion. */
const LEAST_COSINE = 0.17;

/** Slows what this step has squeezed out faster than its press allows, and faster than any of it was moving before. */
export function limitCrushSpeeds(state: State, kernel: Kernel, group: Group): void {
  const { bodies, contacts } = state;
  const { data } = bodies;
  let flung = NaN;
  for (let i = 0; i < kernel.lengthOf(MotionList.Movers); i++) {
    const press = kernel.ints[kernel.startOf(MotionList.Movers) + i];
    if (bodies.firstEdge(press) === NONE) continue;
    const at = press * BodyField.Size;
    const spin = Math.abs(data[at + BodyField.Spin]) * data[at + BodyField.Extent];
    const speed = Math.sqrt(data[at + BodyField.SquaredStartSpeed]) + spin;
    const allowed = Math.max(MAX_CRUSH_RATIO * speed, MAX_PUSH_SPEED * state.settings.unitsPerMeter);
    if (Number.isNaN(flung)) flung = fastestFlung(state);
    if (flung <= allowed * allowed) continue;

    group.clear(state);
    for (let edge = bodies.firstEdge(press); edge !== NONE; edge = contacts.nextEdge(edge)) {
      if (hasPushed(state, kernel, contactOf(edge))) group.add(state, contacts.otherBody(edge));
    }
    group.spread(state, kernel, MAX_CRUSH_BODIES, hasPushed);

    let squared = allowed * allowed;
    for (let k = 0; k < group.bodies.count; k++)
      squared = Math.max(squared, data[group.bodies.items[k] * BodyField.Size + BodyField.SquaredStartSpeed]);
    for (let k = 0; k < group.bodies.count; k++) {
      const body = group.bodies.items[k] * BodyField.Size;
      const own = squaredSpeedOf(data, body);
      if (own <= squared || bodies.flags(group.bodies.items[k]) & BodyFlag.Jointed) continue;
      if (!isSqueezed(state, group, press)) break;
      const factor = Math.sqrt(squared / own);
      data[body + BodyField.VelocityX] *= factor;
      data[body + BodyField.VelocityY] *= factor;
      data[body + BodyField.Spin] *= factor;
    }
  }
}

/** A body's kinetic energy over half its mass. */
function squaredSpeedOf(data: Float64Array, at: number): number {
  const x = data[at + BodyField.VelocityX];
  const y = data[at + BodyField.VelocityY];
  const spin = data[at + BodyField.Spin];
  return x * x + y * y + data[at + BodyField.Inertia] * data[at + BodyField.InverseMass] * spin * spin;
}

/** The most of that among the bodies that are now much faster than they, or any neighbour, were when the step began. */
function fastestFlung({ bodies, contacts }: State): number {
  const { awake, data } = bodies;
  let most = 0;
  for (let i = 0; i < awake.count; i++) {
    const body = awake.items[i];
    const squared = squaredSpeedOf(data, body * BodyField.Size);
    let isFlung = squared > most && squared > 1.1 * bodies.read(body, BodyField.SquaredStartSpeed);
    for (let edge = bodies.firstEdge(body); isFlung && edge !== NONE; edge = contacts.nextEdge(edge))
      isFlung = squared > bodies.read(contacts.otherBody(edge), BodyField.SquaredStartSpeed);
    if (isFlung) most = squared;
  }
  return most;
}

function hasPushed({ contacts }: State, _kernel: Kernel, contact: number): boolean {
  const flags = contacts.flags(contact);
  return (
    (flags & (ContactFlag.Struck | ContactFlag.Touching | ContactFlag.Solved)) !== 0 &&
    !(flags & ContactFlag.Sensor)
  );
}

/** Whether a press has sunk into a group, or is moving into it and towards something immovable that it has pushed on. */
function isSqueezed(state: State, group: Group, press: number): boolean {
  const { data } = state.bodies;
  const { floats } = state.contacts;
  const at = press * BodyField.Size;
  let isPressed = false;
  let isBacked = false;
  for (let i = 0; i < group.contacts.count && !(isPressed && isBacked); i++) {
    const contact = group.contacts.items[i];
    const body = state.contacts.ints[contact + Contact.BodyA];
    if (body === press && floats[contact + Contact.Gap] < -state.settings.contactMargin) return true;
    if (state.bodies.isDynamic(body) || (body === press ? isPressed : isBacked)) continue;
    const b = state.contacts.ints[contact + Contact.BodyB] * BodyField.Size;
    const x =
      data[at + BodyField.VelocityX] -
      data[at + BodyField.Spin] * (data[b + BodyField.Y] - data[at + BodyField.Y]);
    const y =
      data[at + BodyField.VelocityY] +
      data[at + BodyField.Spin] * (data[b + BodyField.X] - data[at + BodyField.X]);
    const cosine =
      (x * floats[contact + Contact.NormalX] + y * floats[contact + Contact.NormalY]) /
      Math.sqrt(x * x + y * y);
    if (body === press) isPressed = cosine > LEAST_COSINE;
    else isBacked = cosine < -LEAST_COSINE;
  }
  return isPressed && isBacked;
}
