import { checkBoolean, checkOptions, isFloatArray, refuse } from '../../math/checks.js';
import { Pose } from '../../math/pose.js';
import type { State } from '../state/state.js';
import { Body } from './body.js';
import { checkBody } from './check-body.js';

/** x, y and rotation. */
const STRIDE = 3;

/** Checks the arguments of `world.readTransforms`, and fills `out`. */
export function readTransforms(
  state: State,
  bodies: readonly Body[],
  out: Float32Array | Float64Array,
  options: { interpolate?: boolean },
): void {
  const { interpolate = false } = checkOptions(options, 'options', ['interpolate']);
  checkBoolean(interpolate, 'interpolate');
  if (!Array.isArray(bodies)) refuse(bodies, 'bodies', 'an array of bodies');
  if (!isFloatArray(out)) refuse(out, 'out', 'a Float32Array or a Float64Array');
  if (out.length < STRIDE * bodies.length)
    refuse(out.length, 'out.length', `at least ${STRIDE * bodies.length}, three for each body`, RangeError);
  for (let i = 0; i < bodies.length; i++) {
    const body: unknown = bodies[i];
    if (!(body instanceof Body) || body.sim !== state) checkBody(state, bodies[i], `bodies[${i}]`);
  }

  const pose = interpolate ? new Pose() : undefined;
  for (let i = 0; i < bodies.length; i++) {
    const body: Body = bodies[i];
    if (pose) body.blend(pose);
    out[STRIDE * i] = pose ? pose.x : body.x;
    out[STRIDE * i + 1] = pose ? pose.y : body.y;
    out[STRIDE * i + 2] = pose ? pose.angle : body.rotation;
  }
}
