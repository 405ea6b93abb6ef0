// Whether an island has come to rest.
import { BodyField, BodyMeta } from '../state/body-store.js';
import { ColliderField } from '../state/collider-store.js';
import { Contact } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { SETTLING_TIME } from '../state/tuning.js';
import { listIsland, someLink } from './islands.js';

/** Whether all bodies of a body's island have rested, and no conveyor or moving kinematic body acts on them. */
export function maySleep(state: State, body: number): boolean {
  const { meta } = state.bodies;
  let member = body;
  do if (!hasRested(state, member)) return false;
  while ((member = meta[member * BodyMeta.Size + BodyMeta.NextInIsland]) !== body);
  const drives = (other: number, edge: number): boolean =>
    hasMoved(state, other) || (edge !== NONE && isConveyed(state, edge));
  return !listIsland(state, body).some((member) => someLink(state, member, drives));
}

/**
 * Whether a body has been slow for long enough to sleep. One that is speeding up may be at the end of a swing, unless
 * it has been slow for longer than that acceleration would allow: then it only trembles.
 */
function hasRested({ bodies: { data }, settings }: State, body: number): boolean {
  const at = body * BodyField.Size;
  const rested = data[at + BodyField.RestTime];
  const gain =
    rested * (Math.abs(data[at + BodyField.AccelerationX]) + Math.abs(data[at + BodyField.AccelerationY]));
  const own = data[at + BodyField.SleepSpeed];
  return rested >= SETTLING_TIME && (gain === 0 || gain > 4 * (own < 0 ? settings.sleepSpeed : own));
}

/** Whether a conveyor runs at either end of an edge. It may be slower than the speed of sleep. */
function isConveyed({ colliders: { data }, contacts: { ints } }: State, edge: number): boolean {
  const own = ints[edge + Contact.ColliderA] * ColliderField.Size;
  const other = ints[(edge ^ 1) + Contact.ColliderA] * ColliderField.Size;
  return data[own + ColliderField.SurfaceSpeed] + data[other + ColliderField.SurfaceSpeed] !== 0;
}

/** Whether a body is kinematic, and moved in the last step. */
function hasMoved({ bodies }: State, body: number): boolean {
  const { data } = bodies;
  const at = body * BodyField.Size;
  return (
    !bodies.isDynamic(body) &&
    (data[at + BodyField.PathX] !== 0 ||
      data[at + BodyField.PathY] !== 0 ||
      data[at + BodyField.PathSpin] !== 0)
  );
}
