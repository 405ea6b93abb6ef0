// Finds the bodies that solved contacts and joints link, by a breadth-first search.
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { ColliderField } from '../state/collider-store.js';
import { Contact, ContactFlag, contactOf } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { SETTLING_TIME } from '../state/tuning.js';

type Stores = Pick<State, 'bodies' | 'colliders' | 'contacts' | 'joints' | 'settings'>;

/** The flags that all bodies of an island share. */
const enum Island {
  Flags = BodyFlag.Awake | BodyFlag.Dynamic | BodyFlag.Disabled,
}

/** The slots of a body's island: the dynamic bodies that are linked to it and as awake as it is. */
export function islandOf(stores: Stores, seed: number): number[] {
  const found: number[] = [];
  collectIsland(stores, seed, false, found);
  clearMarks(stores, found);
  return found;
}

/**
 * Appends the island of `seed` to `found`, and sets each body's `Mark` until `clearMarks`. With `onlyIfRested`,
 * it gives up and returns false at a body that has not rested, or that is in an island given up before.
 */
export function collectIsland(stores: Stores, seed: number, onlyIfRested: boolean, found: number[]): boolean {
  const { bodies, contacts, joints } = stores;
  const { meta } = bodies;
  const kind = bodies.flags(seed) & Island.Flags;
  const mark = found.push(seed);
  bodies.writeMeta(seed, BodyMeta.Mark, mark);
  const linked: number[] = [];
  for (let next = mark - 1; next < found.length && kind & BodyFlag.Dynamic; next++) {
    const body = found[next];
    let count = 0;
    for (let edge = bodies.firstEdge(body); edge !== NONE; edge = contacts.nextEdge(edge)) {
      const flags = contacts.flags(contactOf(edge));
      if (!(flags & ContactFlag.Solved)) continue;
      if (onlyIfRested && flags & ContactFlag.Driven && isConveyed(stores, edge)) return false;
      linked[count++] = contacts.otherBody(edge);
    }
    if (bodies.flags(body) & BodyFlag.Jointed) {
      for (const joint of joints.ofBody[body]) linked[count++] = joints.otherBody(joint, body);
    }

    for (let i = 0; i < count; i++) {
      const other = linked[i];
      const flags = bodies.flags(other);
      const otherMark = meta[other * BodyMeta.Size + BodyMeta.Mark];
      if (onlyIfRested && flags & BodyFlag.Awake) {
        const keepsAwake =
          flags & BodyFlag.Dynamic
            ? !hasRested(stores, other) || (otherMark !== 0 && otherMark !== mark)
            : hasMoved(stores, other);
        if (keepsAwake) return false;
      }
      if (otherMark !== 0 || (flags & Island.Flags) !== kind) continue;
      bodies.writeMeta(other, BodyMeta.Mark, mark);
      found.push(other);
    }
  }
  return true;
}

/**
 * Whether a body has been slow for long enough to sleep. One that is speeding up may be at the end of a swing, unless
 * it has been slow for longer than that acceleration would allow: then it only trembles.
 */
export function hasRested({ bodies: { data }, settings }: Stores, body: number): boolean {
  const at = body * BodyField.Size;
  const rested = data[at + BodyField.RestTime];
  const gain =
    rested * (Math.abs(data[at + BodyField.AccelerationX]) + Math.abs(data[at + BodyField.AccelerationY]));
  const own = data[at + BodyField.SleepSpeed];
  return rested >= SETTLING_TIME && (gain === 0 || gain > 4 * (own < 0 ? settings.sleepSpeed : own));
}

/** Undoes the marks of `collectIsland`. */
export function clearMarks({ bodies }: Stores, found: readonly number[]): void {
  for (const body of found) bodies.writeMeta(body, BodyMeta.Mark, 0);
}

/** Whether a conveyor runs at either end of an edge. It may be slower than the speed of sleep. */
function isConveyed({ colliders: { data }, contacts: { ints } }: Stores, edge: number): boolean {
  const own = ints[edge + Contact.ColliderA] * ColliderField.Size;
  const other = ints[(edge ^ 1) + Contact.ColliderA] * ColliderField.Size;
  return data[own + ColliderField.SurfaceSpeed] + data[other + ColliderField.SurfaceSpeed] !== 0;
}

/** Whether a kinematic body moved in the last step. */
function hasMoved({ bodies: { data } }: Stores, body: number): boolean {
  const at = body * BodyField.Size;
  return (
    data[at + BodyField.PathX] !== 0 ||
    data[at + BodyField.PathY] !== 0 ||
    data[at + BodyField.PathSpin] !== 0
  );
}
