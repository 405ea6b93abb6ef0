import { magnitude, normalize, type Vec2 } from '../../math/vector.js';
import { collide } from '../../narrowphase/collide.js';
import { Manifold } from '../../narrowphase/manifold.js';
import { Convex } from '../../shapes/convex.js';
import { applyPush, checkImpulse, type Push } from '../bodies/push.js';
import { BodyField } from '../state/body-store.js';
import { NO_FILTER } from '../state/query-records.js';
import type { State } from '../state/state.js';
import { searchColliders } from './collider-candidates.js';

/** The part of a body that is nearest to the blast. */
interface Nearest {
  distance: number;
  direction: Vec2;
  colliderId: number;
}

/** Pushes each dynamic body within `radius` of (x, y) away. Throws, with nothing changed, if a push is too great. */
export function explode(state: State, [x, y]: Vec2, radius: number, impulse: number): void {
  const { bodies, colliders } = state;
  const center = Object.assign(new Convex(), { count: 1, radius: 0, minX: x, minY: y, maxX: x, maxY: y });
  center.vertices.splice(0, 1, x, y, 0, 0);
  const manifold = new Manifold();
  const reached = new Map<number, Nearest>();
  searchColliders(state, center, radius, NO_FILTER, undefined, (convex, slot) => {
    const body = colliders.body(slot);
    const id = colliders.id(slot);
    if (!bodies.isDynamic(body)) return;
    collide(convex, center, manifold);
    const distance = manifold.separation;
    const known = reached.get(body);
    if (distance >= radius || (known && (distance - known.distance || id - known.colliderId) > 0)) return;
    reached.set(body, { distance, direction: [-manifold.normalX, -manifold.normalY], colliderId: id });
  });

  const pushes = [...reached]
    .sort(([a], [b]) => bodies.id(a) - bodies.id(b))
    .map(([body, { distance, direction }]): [number, Push] => {
      // From inside a body, the blast goes through its centre of mass. At that very point, it cancels out.
      const [centerX, centerY] = bodies.readPair(body, BodyField.X);
      const outward: Vec2 = [centerX - x, centerY - y];
      if (distance < 0)
        direction = magnitude(...outward) > state.settings.impactTolerance ? normalize(outward) : [0, 0];
      const size = impulse * (1 - Math.max(distance, 0) / radius);
      // The position is on the line of the push, so it gives the same turn as the nearest point.
      const point: Vec2 | undefined = distance < 0 ? undefined : [x, y];
      return [body, { vector: [direction[0] * size, direction[1] * size], point, turn: 0, name: 'impulse' }];
    });
  for (const [body, push] of pushes) checkImpulse(state, body, push);
  for (const [body, push] of pushes) applyPush(state, body, push, true);
}
