// How far a body's colliders lie from its centre. Only a step needs the exact figure, so after changes to a body with
// many colliders it is measured once, when the next step begins.
import { Vertex } from '../../shapes/convex.js';
import { BodyField } from '../state/body-store.js';
import type { Geometry } from '../state/geometry.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';

type Stores = Pick<State, 'bodies' | 'colliders'>;

/** Sets a body's `Reach` and `Extent`. */
export function measureReach({ bodies, colliders }: Stores, body: number): void {
  const data = bodies.edit(body);
  const at = body * BodyField.Size;
  let reach = 0;
  let extent = 0;
  let solidExtent = 0;
  for (let collider = bodies.firstCollider(body); collider !== NONE; collider = colliders.next(collider)) {
    const geometry = colliders.geometries[collider];
    const own = geometry.reachFrom(data[at + BodyField.CenterX], data[at + BodyField.CenterY]);
    reach = Math.max(reach, own);
    extent = Math.max(extent, own + geometry.radius);
    if (!colliders.isSensor(collider)) solidExtent = Math.max(solidExtent, own + geometry.radius);
  }
  data[at + BodyField.Reach] = reach;
  // The rim of a wide sensor would magnify the last tremor of a resting body, and keep it awake.
  data[at + BodyField.Extent] = (bodies.isDynamic(body) && solidExtent) || extent;
}

/** Updates the reach of a body that is not dynamic, and that has lost one geometry, gained one, or both. */
export function adjustReach(state: Stores, body: number, lost?: Geometry, gained?: Geometry): void {
  const data = state.bodies.edit(body);
  const at = body * BodyField.Size;
  const reach = data[at + BodyField.Reach];
  const extent = data[at + BodyField.Extent];
  if (lost && (lost.reachFrom(0, 0) === reach || lost.reachFrom(0, 0) + lost.radius === extent)) {
    outdateReach(state, body);
  } else if (gained) {
    const own = gained.reachFrom(0, 0);
    data[at + BodyField.Reach] = Math.max(reach, own);
    data[at + BodyField.Extent] = Math.max(extent, own + gained.radius);
  }
}

/** Leaves a body's reach for the next step to measure, unless it may be zero. Contacts must know that at once. */
export function outdateReach(state: Stores, body: number): void {
  if (mayBeBall(state, body)) return measureReach(state, body);
  state.bodies.write(body, BodyField.Reach, Infinity);
  state.bodies.staleReaches++;
}

/** The stage that measures the reaches that are out of date. */
export function updateReaches(state: Stores): void {
  const { bodies } = state;
  if (bodies.staleReaches === 0) return;
  bodies.staleReaches = 0;
  for (let body = 0; body < bodies.slots.end; body++) {
    if (bodies.read(body, BodyField.Reach) < Infinity || bodies.byId.slotOf(bodies.id(body)) !== body)
      continue;
    measureReach(state, body);
  }
}

/** False if its first two colliders show that a body is more than circles about one point. */
function mayBeBall({ bodies, colliders }: Stores, body: number): boolean {
  const first = bodies.firstCollider(body);
  if (first === NONE || colliders.next(first) === NONE) return true;
  const { vertices, count } = colliders.geometries[first].peek();
  const second = colliders.geometries[colliders.next(first)];
  return count === 1 && second.reachFrom(vertices[Vertex.X], vertices[Vertex.Y]) === 0;
}
