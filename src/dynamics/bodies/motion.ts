import { Pose } from '../../math/pose.js';
import { setRotation } from '../../math/trigonometry.js';
import type { Simulation } from '../simulation.js';
import { Setting } from '../kernel/header.js';
import { BodyField } from '../state/body-store.js';

const rotation = /* @__PURE__ */ new Pose();

/** Sets the cosine and sine of the record at `at` from its angle. */
export function updateRotation(data: Float64Array, at: number): void {
  rotation.angle = data[at + BodyField.Angle];
  setRotation(rotation);
  data[at + BodyField.Cos] = rotation.cos;
  data[at + BodyField.Sin] = rotation.sin;
}

/** In the impact stage, moves a body along its path to `sim.now`. */
export function advanceBody({ bodies, solver: { kernel }, now }: Simulation, body: number): void {
  kernel.doubles[Setting.Now] = now;
  if (kernel.run.advanceBody(body)) updateRotation(bodies.data, body * BodyField.Size);
}
