// Finds what a blast reaches, and pushes it.
import { along, magnitude, normalize, type Vec2, ZERO } from '../../math/vector.js';
import { collide } from '../../narrowphase/collide.js';
import { Manifold } from '../../narrowphase/manifold.js';
import { findRayHit } from '../../query/ray-search.js';
import { Convex, convexPoint, heightOver, Vertex } from '../../shapes/convex.js';
import { collidersOf } from '../bodies/attach-collider.js';
import { applyPush, checkImpulse, type Push } from '../bodies/push.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { Trees } from '../state/box-trees.js';
import { type FilterRecord, NO_FILTER } from '../state/query-records.js';
import type { State } from '../state/state.js';
import { ColliderCandidates, searchColliders } from './collider-candidates.js';

/** The rays across a collider that tell how much of it is sheltered. */
const SHELTER_RAYS = 32;

/** Where to look for open space around a point in a wall. */
const WAYS_OUT: readonly Vec2[] = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];

/** A checked explosion. `Explosion` describes the figures. */
export interface Blast {
  readonly position: Readonly<Vec2>;
  readonly radius: number;
  readonly strength: number;
  /** Whether `strength` is for each unit of width. */
  readonly isPerLength: boolean;
  readonly shelter: boolean;
  readonly filter: FilterRecord;
}

/** Where a blast meets a collider. */
interface Reach {
  readonly collider: number;
  readonly bodyId: number;
  /** Negative from inside. */
  readonly distance: number;
  readonly point: Vec2;
  readonly direction: Vec2;
}

/** What a blast has done to the body of a collider. */
export interface BlastHit extends Pick<Reach, 'collider' | 'point' | 'direction'> {
  readonly impulse: number;
  readonly push: Push;
}

/** Pushes the dynamic bodies within reach, in id order. Throws, with nothing changed, if a push is too great. */
export function explode(state: State, blast: Blast): BlastHit[] {
  const { bodies, colliders } = state;
  const { position, radius, filter } = blast;
  const eye = blast.shelter ? leaveWalls(state, position) : undefined;
  const near = listNear(state, position, radius, filter, BodyFlag.Dynamic);
  const candidates = new ColliderCandidates(state, [], filter);
  const hits: BlastHit[] = [];
  for (let end = 0; end < near.length;) {
    const start = end;
    const body = colliders.body(near[start].collider);
    while (end < near.length && near[end].bodyId === near[start].bodyId) end++;
    const parts = near.slice(start, end);
    const [reaches, openShare] =
      eye && parts[0].distance > 0 ? expose(state, eye, parts, blast.isPerLength) : [parts, 1];
    const open = reaches[0];
    if (!(open?.distance < radius)) continue;
    const isInside = open.distance < 0;
    // From inside a body, the blast goes through its centre of mass. At that very point, it cancels out.
    const directions = isInside
      ? [unitOf(state, along(bodies.readPair(body, BodyField.X), position, -1))]
      : nearestDirections(state, reaches);
    let sum: Vec2 = [0, 0];
    for (const each of directions)
      sum = along(sum, each, blast.isPerLength ? openShare * widthOf(candidates, body, each) : 1);
    const direction = directions.length > 1 ? unitOf(state, sum) : directions[0];
    const size =
      directions.length > 1 || blast.isPerLength ? magnitude(sum[0], sum[1]) / directions.length : 1;
    const impulse = blast.strength * (1 - Math.max(open.distance, 0) / radius) * size;
    const push: Push = {
      vector: along(ZERO, direction, impulse),
      // The position is on the line of the push, so it gives the same turn as the point.
      point: isInside ? undefined : position,
      turn: 0,
      name: blast.isPerLength ? 'impulsePerLength' : 'impulse',
    };
    checkImpulse(state, body, push);
    hits.push({
      collider: open.collider,
      point: isInside ? [...position] : open.point,
      direction,
      impulse,
      push,
    });
  }
  for (const { collider, push } of hits) applyPush(state, colliders.body(collider), push, true);
  return hits;
}

/** The directions to the nearest points of a body, once each. Where several are as near, they share the blast. */
function nearestDirections({ settings: { impactTolerance } }: State, reaches: Reach[]): Vec2[] {
  if (reaches.length === 1) return [reaches[0].direction];
  const nearest: Reach[] = [];
  for (const reach of reaches)
    if (
      reach.distance <= reaches[0].distance + impactTolerance &&
      nearest.every(({ point }) => magnitude(...along(reach.point, point, -1)) > impactTolerance)
    )
      nearest.push(reach);
  return nearest.map(({ direction }) => direction);
}

function unitOf({ settings }: State, vector: Vec2): Vec2 {
  return magnitude(...vector) > settings.impactTolerance ? normalize([...vector]) : [0, 0];
}

/** The nearest points of the colliders within `radius`, by body and then nearest first. `type` is that of the bodies: 0 for static. */
function listNear(
  state: State,
  [x, y]: Readonly<Vec2>,
  radius: number,
  filter: FilterRecord,
  type: number,
): Reach[] {
  const { bodies, colliders } = state;
  const center = convexPoint(x, y);
  const manifold = new Manifold();
  const found: Reach[] = [];
  searchColliders(state, center, radius, filter, undefined, (convex, collider) => {
    const body = colliders.body(collider);
    if ((bodies.flags(body) & BodyFlag.Movable) !== type) return;
    collide(convex, center, manifold);
    const { separation: distance, normalX, normalY } = manifold;
    const point: Vec2 = [x - normalX * distance, y - normalY * distance];
    if (distance < radius)
      found.push({
        collider,
        bodyId: bodies.id(body),
        distance,
        point,
        direction: [0 - normalX, 0 - normalY],
      });
  });
  return found.sort(
    (a, b) =>
      a.bodyId - b.bodyId || a.distance - b.distance || colliders.id(a.collider) - colliders.id(b.collider),
  );
}

/** Where sight lines start. A blast at a point of contact may be just inside the wall, and must not be smothered. */
function leaveWalls(state: State, position: Readonly<Vec2>): Readonly<Vec2> {
  const { slop, contactMargin } = state.settings;
  const isFree = (point: Readonly<Vec2>): boolean =>
    listNear(state, point, slop / 2, NO_FILTER, 0).length === 0;
  if (isFree(position)) return position;
  // The nearest face of a tile may be one that its neighbour covers, so this tries all round, nearest first.
  for (const distance of [slop, contactMargin + slop]) {
    for (const way of WAYS_OUT) {
      const point = along(position, way, distance);
      if (isFree(point)) return point;
    }
  }
  return position;
}

/** Points of a body's parts that no static body hides from `eye`, nearest first, and if it is wanted the share of them that is open. */
function expose(state: State, eye: Readonly<Vec2>, parts: Reach[], wantsShare: boolean): [Reach[], number] {
  const { bodies, colliders } = state;
  const isStatic = (slot: number): boolean => !(bodies.flags(colliders.body(slot)) & BodyFlag.Movable);
  const found: Reach[] = [];
  let open = 0;
  let whole = 0;
  for (const part of parts) {
    const { collider, bodyId, direction } = part;
    const candidates = new ColliderCandidates<number>(
      state,
      [],
      NO_FILTER,
      (slot) => slot === collider || isStatic(slot),
    );
    let nearest = collider;
    candidates.member = (slot) => (nearest = slot);
    // The wall that stopped one ray mostly stops the next, and then no search is needed.
    candidates.search = (cast) => {
      const last = nearest;
      cast.visit((nearest = collider));
      cast.visit(last);
      if (nearest === collider) state.index.search.cast(cast, Trees.Resting);
    };
    // Only a ray that grazes the collider, or meets an open side of a one-way one, can miss everything.
    const look = (target: Vec2): Reach | undefined => {
      const towards = along(target, eye, -1);
      const length = magnitude(...towards);
      if (length === 0) return part;
      const report = (slot: number, point: Vec2, _: unknown, distance: number): Reach => ({
        collider: slot,
        bodyId,
        distance,
        point,
        direction: towards,
      });
      const hit =
        findRayHit(eye, normalize(towards), length, candidates, report) ??
        report(collider, target, 0, length);
      return hit.collider === collider ? hit : undefined;
    };
    const isNearestOpen = !!look(part.point);
    if (isNearestOpen) found.push(part);
    if (isNearestOpen && !wantsShare) continue;
    const [[least, fromX, fromY], [most, toX, toY]] = sidesOf(state.index.place(collider), direction);
    whole += most - least;
    let seen = 0;
    for (let ray = 0; ray < SHELTER_RAYS; ray++) {
      const share = (ray + 0.5) / SHELTER_RAYS;
      const hit = look([fromX + (toX - fromX) * share, fromY + (toY - fromY) * share]);
      if (!hit) continue;
      seen++;
      if (!isNearestOpen) found.push(hit);
    }
    open += ((most - least) * seen) / SHELTER_RAYS;
  }
  return [found.sort((a, b) => a.distance - b.distance), whole > 0 ? open / whole : 1];
}

/** A shape's farthest point to one side of a direction, and how far across the direction that lies. */
type Side = [across: number, x: number, y: number];

function sidesOf({ vertices, count, radius }: Convex, [alongX, alongY]: Vec2): [least: Side, most: Side] {
  let least: Side = [Infinity, 0, 0];
  let most: Side = [-Infinity, 0, 0];
  for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
    const x = vertices[at + Vertex.X];
    const y = vertices[at + Vertex.Y];
    const across = y * alongX - x * alongY;
    if (across - radius < least[0]) least = [across - radius, x + radius * alongY, y - radius * alongX];
    if (across + radius > most[0]) most = [across + radius, x - radius * alongY, y + radius * alongX];
  }
  return [least, most];
}

/** The width of a body's shadow along a direction. Colliders that lie behind one another count once. */
function widthOf(candidates: ColliderCandidates<unknown>, body: number, [x, y]: Vec2): number {
  const shadows: Vec2[] = [];
  for (const collider of collidersOf(candidates.state, body)) {
    const convex = candidates.select(collider);
    if (convex) shadows.push([heightOver(convex, -y, x), -heightOver(convex, y, -x)]);
  }
  let width = 0;
  let covered = -Infinity;
  if (shadows.length > 1) shadows.sort((a, b) => a[0] - b[0]);
  for (const [from, to] of shadows) {
    width += Math.max(to - Math.max(from, covered), 0);
    covered = Math.max(covered, to);
  }
  return width;
}
