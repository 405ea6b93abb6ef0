// A rising character lifts what lies on its head at once. Left to the next step, that would stop its jump.
import { along, dot, magnitude, type Vec2, ZERO } from '../../math/vector.js';
import { LinearSweep } from '../../narrowphase/linear-sweep.js';
import { collidersOf } from '../bodies/attach-collider.js';
import { searchColliders } from '../queries/collider-candidates.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { oneWayStops } from '../state/one-way.js';
import { NO_FILTER } from '../state/query-records.js';
import { placedCopy } from '../zones/overlaps.js';
import { roundCorners } from './hull.js';
import { type Probe } from './probe.js';

/** A surface within 60° of level is overhead. A steeper one is pushed aside. */
export const OVERHEAD_COSINE = 0.5;

/** A load of more bodies than this is a ceiling. It bounds the cost of a jump under a heap. */
const MAX_LOAD = 64;

const sweep = /* @__PURE__ */ new LinearSweep();

/** How far each dynamic body must rise to make way for a move, as far as it can. It changes nothing. */
export function planLifts(probe: Probe, move: Readonly<Vec2>): Map<number, number> {
  const { state, character, up } = probe;
  const { bodies, colliders, joints } = state;
  // How far each body of the load would rise if nothing were in the way.
  const needs = new Map<number, number>();
  const queue: number[] = [];
  const require = (body: number, need: number): void => {
    if (need <= (needs.get(body) ?? 0) + probe.tolerance) return;
    needs.set(body, need);
    if (!queue.includes(body)) queue.push(body);
  };
  for (const { body, normal, fraction, depth } of probe.castAll(move)) {
    const slope = -dot(normal, up);
    if (slope >= OVERHEAD_COSINE && bodies.isDynamic(body))
      require(body, ((fraction - 1) * dot(move, normal) + Math.max(depth, 0)) / slope);
  }

  // All of the load falls short by as much as any part must.
  let shortfall = 0;
  for (let turns = 0; queue.length > 0; turns++) {
    if (needs.size > MAX_LOAD || turns > MAX_LOAD * MAX_LOAD) return new Map();
    const body = queue.shift() as number;
    const need = needs.get(body) as number;
    const flags = bodies.flags(body);
    if ((flags & BodyFlag.LockX && up[0] !== 0) || (flags & BodyFlag.LockY && up[1] !== 0))
      shortfall = Math.max(shortfall, need);
    const meet = (other: number, rest: number): void => {
      if (bodies.isDynamic(other)) require(other, rest);
      else shortfall = Math.max(shortfall, rest);
    };
    if (flags & BodyFlag.Jointed)
      for (const joint of joints.ofBody[body]) meet(joints.otherBody(joint, body), need);
    for (const own of collidersOf(state, body)) {
      if (colliders.isSensor(own)) continue;
      for (const [other, fraction] of castUp(probe, own, need)) meet(other, need * (1 - fraction));
    }
  }

  let load = 0;
  const lifts = new Map<number, number>();
  for (const [body, need] of [...needs].sort(([a], [b]) => bodies.id(a) - bodies.id(b))) {
    if (need <= shortfall) continue;
    const mass = bodies.read(body, BodyField.Mass);
    load += mass;
    if (mass > character.maxPushMass || load > probe.mass) return new Map();
    lifts.set(body, need - shortfall);
  }
  return lifts;
}

/** The bodies that a collider would meet on its way up, in the order of their colliders' ids, and how soon. */
function castUp(probe: Probe, own: number, distance: number): [body: number, fraction: number][] {
  const { state, character, tolerance } = probe;
  const { colliders, settings } = state;
  const move = along(ZERO, probe.up, distance);
  const shape = placedCopy(state, own);
  roundCorners(shape, Math.min(settings.slop, colliders.geometries[own].innerRadius) / 5);
  const mayMeet = (other: number): boolean =>
    colliders.body(other) !== colliders.body(own) &&
    colliders.body(other) !== character.body &&
    colliders.passFilters(own, other) &&
    probe.filter(character, own, other);
  const met: [collider: number, fraction: number][] = [];
  searchColliders(state, shape, magnitude(...move), NO_FILTER, mayMeet, (target, other) => {
    [sweep.moveX, sweep.moveY] = move;
    sweep.limit = 1;
    sweep.ignoreInitialOverlap = true;
    if (!sweep.hits(shape, target)) return;
    const { time, normalX, normalY } = sweep;
    const fraction = Math.max(time, 0);
    // What it only scrapes along is left to the solver.
    if ((fraction - 1) * dot([normalX, normalY], move) <= Math.max(tolerance, distance / 100)) return;
    if (!colliders.isOneWay(other) || oneWayStops(state, other, normalX, normalY, -time))
      met.push([other, fraction]);
  });
  return met
    .sort(([a], [b]) => colliders.id(a) - colliders.id(b))
    .map(([other, fraction]) => [colliders.body(other), fraction]);
}
