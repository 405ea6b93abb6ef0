// The test of one-way colliders, which contacts, queries and characters share.
import { BodyField } from './body-store.js';
import { ColliderField } from './collider-store.js';
import type { State } from './state.js';
import { ONE_WAY_COSINE } from './tuning.js';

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
  return (cos * sideX - sin * sideY) * x + (sin * sideX + cos * sideY) * y;
}

/**
 * Whether a one-way collider stops a shape that meets it at this normal, out of the collider, and this depth.
 * A shape that is deeper than the contact margin can only have come in through an open side, and passes.
 */
export function oneWayStops(
  state: Pick<State, 'bodies' | 'colliders' | 'settings'>,
  collider: number,
  normalX: number,
  normalY: number,
  depth: number,
): boolean {
  return (
    depth <= state.settings.contactMargin &&
    alongSolidSide(state, collider, normalX, normalY) >= ONE_WAY_COSINE
  );
}
