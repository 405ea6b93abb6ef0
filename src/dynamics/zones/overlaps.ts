// What is inside a sensor, measured where the bodies are.
import { Pose } from '../../math/pose.js';
import { collide } from '../../narrowphase/collide.js';
import { Manifold } from '../../narrowphase/manifold.js';
import { Convex } from '../../shapes/convex.js';
import type { PairFilter } from '../contacts/should-collide.js';
import { searchColliders } from '../queries/collider-candidates.js';
import { BodyFlag } from '../state/body-store.js';
import { NO_FILTER } from '../state/query-records.js';
import type { State } from '../state/state.js';

/** A filter that finds sensors too. */
export const WITH_SENSORS = /* @__PURE__ */ Object.assign({}, NO_FILTER, { sensors: true });

/** A collider's shape where it is, in an object of its own. */
export function placedCopy({ bodies, colliders }: State, collider: number): Convex {
  const pose = new Pose();
  const convex = new Convex();
  bodies.readPose(colliders.body(collider), pose);
  convex.place(colliders.geometries[collider].convex, pose);
  return convex;
}

/** The colliders of other bodies that overlap `own` and pass its filters, in id order. */
export function listOverlaps(state: State, own: number, filter?: PairFilter): number[] {
  const { bodies, colliders, settings } = state;
  const body = colliders.body(own);
  if (bodies.flags(body) & BodyFlag.Disabled) return [];
  const shape = placedCopy(state, own);
  const manifold = new Manifold();
  const found: number[] = [];
  const mayMeet = (other: number): boolean =>
    colliders.body(other) !== body && colliders.passFilters(own, other);
  searchColliders(state, shape, 0, WITH_SENSORS, mayMeet, (convex, other) => {
    collide(shape, convex, manifold);
    if (manifold.separation < -settings.impactTolerance) found.push(other);
  });
  return found
    .sort((a, b) => colliders.id(a) - colliders.id(b))
    .filter((other) => !filter || filter(own, other));
}
