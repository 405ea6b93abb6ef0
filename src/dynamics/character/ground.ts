// How the ground under a character moves.
import { cos, sin } from '../../math/trigonometry.js';
import { along, type Vec2 } from '../../math/vector.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { ColliderField } from '../state/collider-store.js';
import type { State } from '../state/state.js';
import { Probe, type Touch } from './probe.js';

/** The velocity of the surface that a character stands on. A body that `moveTo` drives keeps that of its last step. */
export function groundVelocity(state: State, ground: Touch): Vec2 {
  const { body, point } = ground;
  if (state.bodies.isMoving(body)) return surfaceVelocity(state, ground);
  return along(beltVelocity(state, ground), shiftOf(state, body, point), 1 / state.settings.timeStep);
}

/** The velocity with which that surface starts the next step. */
export function surfaceVelocity(state: State, ground: Touch): Vec2 {
  const { bodies } = state;
  const { body, point } = ground;
  const [x, y] = along(point, bodies.readPair(body, BodyField.X), -1);
  return along(
    beltVelocity(state, ground),
    along(bodies.readPair(body, BodyField.VelocityX), [-y, x], bodies.read(body, BodyField.Spin)),
    1,
  );
}

/** How far the last step moved the bit of a body that was at `point`. */
export function shiftOf({ bodies }: State, body: number, point: Readonly<Vec2>): Vec2 {
  const from = bodies.readPair(body, BodyField.PreviousX);
  const [x, y] = along(point, from, -1);
  const turn = bodies.read(body, BodyField.Angle) - bodies.read(body, BodyField.PreviousAngle);
  return along(
    along(along(bodies.readPair(body, BodyField.X), from, -1), [x, y], cos(turn) - 1),
    [-y, x],
    sin(turn),
  );
}

/** The velocity of a conveyor's surface. */
export function beltVelocity({ colliders }: State, { collider, normal, footing = normal }: Touch): Vec2 {
  return along(
    [0, 0],
    [footing[1], -footing[0]],
    colliders.data[collider * ColliderField.Size + ColliderField.SurfaceSpeed],
  );
}

/** Whether the ground is a loose body that is narrower than the character. It moves the character by friction alone. */
export function isDebris({ state: { bodies }, geometry }: Probe, { body }: Touch): boolean {
  const isLoose = (bodies.flags(body) & (BodyFlag.Dynamic | BodyFlag.Jointed)) === BodyFlag.Dynamic;
  return isLoose && bodies.read(body, BodyField.Extent) < geometry.innerRadius;
}
