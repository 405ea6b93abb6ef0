// One-way colliders as queries and characters meet them.
import { BodyField } from './body-store.js';
import { ColliderField } from './collider-store.js';
import { alongSide, isStopped } from './one-way-rule.js';
import type { State } from './state.js';

/** The dot product of (x, y) and the unit vector, in the world, to a one-way collider's solid side. */
export function alongSolidSide(
  { bodies, colliders }: Pick<State, 'bodies' | 'colliders'>,
  collider: number,
  x: number,
  y: number,
): number {
  const body = colliders.body(collider);
  const cos = bodies.read(body, BodyField.Cos);
  const sin = bodies.read(body, BodyField.Sin);
  const sideX = colliders.data[collider * ColliderField.Size + ColliderField.OneWayX];
  const sideY = colliders.data[collider * ColliderField.Size + ColliderField.OneWayY];
  return alongSide(cos, sin, sideX, sideY, x, y);
}

/** Whether a one-way collider stops a shape that meets it at this normal, out of the collider, and this depth. */
export function oneWayStops(
  state: Pick<State, 'bodies' | 'colliders' | 'settings'>,
  collider: number,
  normalX: number,
  normalY: number,
  depth: number,
): boolean {
  return isStopped(alongSolidSide(state, collider, normalX, normalY), depth, state.settings.contactMargin);
}
