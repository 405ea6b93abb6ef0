// Changing the scale of a live body. Each collider's record keeps its unscaled shape, so no rounding adds up there.
import type { Vec2 } from '../../math/vector.js';
import { rescaleRecord } from '../../shapes/encoding.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { COLLIDER_OPTIONS, mirrorOptions } from '../state/collider-options.js';
import { JointField } from '../state/joint-record.js';
import type { State } from '../state/state.js';
import { collidersOf } from './attach-collider.js';
import { refreshBody } from './changes.js';
import { checkMass } from './mass.js';

/** Gives a body a checked scale. Throws, with nothing changed, if a shape cannot take it. */
export function setScale(state: State, body: number, scale: Readonly<Vec2>): void {
  const { bodies, colliders, joints } = state;
  const [x, y] = scale.map((factor, axis) => factor / bodies.read(body, BodyField.ScaleX + axis));
  if (x === 1 && y === 1) return;
  const changes = collidersOf(state, body).map((slot) => {
    const geometry = colliders.table.decode(rescaleRecord(colliders.geometries[slot].record, scale));
    const options = mirrorOptions(COLLIDER_OPTIONS.read(colliders, slot), [x, y]);
    if (bodies.isDynamic(body)) checkMass(state, geometry, options);
    return { slot, geometry, options };
  });
  colliders.table.reserve(changes);

  const multiply = (data: Float64Array, at: number, ...factors: number[]): void =>
    factors.forEach((factor, i) => (data[at + i] = data[at + i] * factor + 0));
  for (const { slot, geometry, options } of changes) {
    colliders.replaceGeometry(slot, geometry);
    COLLIDER_OPTIONS.write(colliders, slot, options);
  }
  for (const at of joints.ofBody[body] ?? []) {
    for (const side of [0, 1])
      if (joints.body(at, side) === body) multiply(joints.edit(at), at + JointField.LocalAX + 2 * side, x, y);
  }
  if (bodies.flags(body) & BodyFlag.CustomMass) {
    // The inertia is taken to be half about each axis, which is exact for an even scale.
    const area = bodies.read(body, BodyField.GivenMass) ? 1 : Math.abs(x * y);
    multiply(
      bodies.edit(body),
      body * BodyField.Size + BodyField.Mass,
      area,
      (area * (x * x + y * y)) / 2,
      x,
      y,
    );
  }
  bodies.writePair(body, BodyField.ScaleX, scale[0], scale[1]);
  refreshBody(state, body);
}
