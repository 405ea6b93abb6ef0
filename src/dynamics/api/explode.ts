import { checkNumber, checkOptions, checkPositive, checkVector } from '../../math/checks.js';
import { magnitude, normalize, type Vec2, type Vec2Like } from '../../math/vector.js';
import { collide } from '../../narrowphase/collide.js';
import { Manifold } from '../../narrowphase/manifold.js';
import { searchBox } from '../../query/candidates.js';
import { Convex } from '../../shapes/convex.js';
import type { Body } from './body.js';
import { applyPush, type Push, resolvePush } from '../bodies/push.js';
import { ColliderCandidates } from '../queries/collider-candidates.js';
import { NO_FILTER } from './query-filter.js';
import type { Simulation } from '../simulation.js';

/** What `world.explode` takes. */
export interface Explosion {
  position: Vec2Like;
  /** The distance at which the impulse has fallen to zero. */
  radius: number;
  /** What a body at `position` gets. A negative impulse pulls. */
  impulse: number;
}

/** The part of a body that is nearest to the blast. */
interface Nearest {
  distance: number;
  direction: Vec2;
  colliderId: number;
}

export function explode(sim: Simulation, explosion: Explosion): void {
  checkOptions(explosion, 'explosion', ['position', 'radius', 'impulse']);
  const [x, y] = checkVector(explosion.position, 'position');
  const radius = checkPositive(explosion.radius, 'radius');
  const impulse = checkNumber(explosion.impulse, 'impulse');
  sim.checkIdle();

  const center = Object.assign(new Convex(), { count: 1, radius: 0, minX: x, minY: y, maxX: x, maxY: y });
  center.vertices.splice(0, 1, x, y, 0, 0);
  const manifold = new Manifold();
  const reached = new Map<Body, Nearest>();
  searchBox(new ColliderCandidates(sim, NO_FILTER), center, radius, (convex, slot) => {
    const { body, id } = sim.colliders.handle(slot);
    if (body.type !== 'dynamic') return;
    collide(convex, center, manifold);
    const distance = manifold.separation;
    const known = reached.get(body);
    if (distance >= radius || (known && (distance - known.distance || id - known.colliderId) > 0)) return;
    reached.set(body, { distance, direction: [-manifold.normalX, -manifold.normalY], colliderId: id });
  });

  const pushes = [...reached]
    .sort(([a], [b]) => a.id - b.id)
    .map(([body, { distance, direction }]): [number, Push] => {
      // From inside a body, the blast goes through its centre of mass. At that very point, it cancels out.
      const [centerX, centerY] = body.centerOfMass;
      const outward: Vec2 = [centerX - x, centerY - y];
      if (distance < 0)
        direction = magnitude(...outward) > sim.settings.impactTolerance ? normalize(outward) : [0, 0];
      const size = impulse * (1 - Math.max(distance, 0) / radius);
      // The position is on the line of the push, so it gives the same turn as the nearest point.
      const point: Vec2 | undefined = distance < 0 ? undefined : [x, y];
      return [
        body.slot,
        { vector: [direction[0] * size, direction[1] * size], point, turn: 0, name: 'impulse' },
      ];
    });
  for (const [body, push] of pushes) resolvePush(sim, body, push, true);
  for (const [body, push] of pushes) applyPush(sim, body, push, true);
}
