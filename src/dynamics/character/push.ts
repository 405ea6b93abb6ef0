// A character pushes the dynamic body in its way, together with those that stand in a row behind it. The push is level and
// through each one's centre, so a crate does not tip. No load passes along the row, so none of it is wedged upward.

import { along, clamp, dot, magnitude, normalize, type Vec2, ZERO } from '../../math/vector.js';
import { applyPush, setMotion } from '../bodies/push.js';
import { type ContactListScratch, listContacts } from '../queries/list-contacts.js';
import { BodyField } from '../state/body-store.js';
import type { State } from '../state/state.js';
import { HEAVY_RATIO } from '../state/tuning.js';
import { isDebris } from './ground.js';
import { OVERHEAD_COSINE } from './lift.js';
import { type Touch } from './probe.js';
import type { Walk } from './walk.js';

/** A surface within 18° of square to a push passes it on, or stops it. */
const SQUARE_COSINE = 0.95;

/** A ram makes up this share of what friction took in the last step. At a half, the body would slip out of its reach. */
const MADE_UP = 0.45;

/** Bodies that move as one under a push. */
interface Row {
  readonly bodies: Set<number>;
  /** The unit vector of the push. */
  readonly heading: Vec2;
}

/** For a character with no mass, whose moves have this `pace`: brings what it has met up to its speed at once. */
export function ram(walk: Walk, work: ContactListScratch, touch: Touch, pace: Vec2): void {
  const { state } = walk;
  const row = findRow(walk, work, touch);
  if (!row) return;
  const { heading } = row;
  const wanted = speedAlong(state, walk.character.body, heading) + dot(withoutFall(pace, walk.up), heading);
  for (const body of row.bodies) {
    const lack =
      wanted - speedAlong(state, body, heading) - Math.min(MADE_UP * gainOf(state, body, heading), 0);
    if (lack > 0) addVelocity(state, body, heading, lack);
  }
}

/**
 * For a character with mass, before a step: pushes what its moves, which had this `pace`, have run into. Its feet give an
 * impulse of up to `strength`. Any more comes from its momentum, and the speed that this costs it is its `lag`.
 */
export function lean(
  walk: Walk,
  work: ContactListScratch,
  ground: Touch | undefined,
  pace: Vec2,
  strength: number,
): void {
  const { state, character, up, mass } = walk;
  const { bodies, colliders, settings } = state;
  const { timeStep } = settings;
  const { effort } = character;
  const lag = character.lag - strength / mass;
  character.lag = Math.max(lag, (character.effort = 0));

  const level = withoutFall(pace, up);
  const speed = magnitude(...level);
  if (speed * timeStep <= walk.tolerance) return;
  const base = ground && !isDebris(walk, ground) ? ground : undefined;
  walk.choice = (collider) => walk.isDynamic(collider) && colliders.body(collider) !== base?.body;
  const touches = walk.castAll(along(ZERO, level, settings.slop / speed));
  walk.choice = undefined;
  // Of all that it touches, it pushes what stands most squarely in its way.
  const [touch] = touches.sort((a, b) => dot(a.normal, level) - dot(b.normal, level));
  const row = touch && findRow(walk, work, touch);
  if (!row) return;

  const { heading } = row;
  const wanted = speedAlong(state, character.body, heading) + dot(level, heading);
  let load = 0;
  let lack = 0;
  let gained = 0;
  for (const body of row.bodies) {
    const own = bodies.read(body, BodyField.Mass);
    load += own;
    lack += own * (wanted - speedAlong(state, body, heading));
    gained += own * gainOf(state, body, heading);
  }
  // What the last push did not add to the row's momentum went on friction and slopes, which will take as much again.
  lack += load * clamp(effort - gained / load, 0, Math.min(effort, wanted + strength / mass));
  const impulse = Math.min(lack, ((lack - load * lag) * mass) / (mass + load));
  if (!(impulse > 0)) return;
  character.effort = impulse / load;
  character.lag = Math.max(lag + impulse / mass, 0);
  // As a force, it leaves alone a crate that friction can hold. An impulse would inch that along.
  const push = (body: number, part: number, point?: Vec2): void =>
    applyPush(
      state,
      body,
      { vector: along(ZERO, heading, part / timeStep), point, turn: 0, name: 'translation' },
      false,
    );
  for (const body of row.bodies) push(body, (impulse * bodies.read(body, BodyField.Mass)) / load);
  if (base) push(base.body, -Math.min(impulse, strength), base.point);
}

/** Adds `speed` along a unit vector to a body's velocity. */
export function addVelocity(state: State, body: number, direction: Readonly<Vec2>, speed: number): void {
  const velocity = along(state.bodies.readPair(body, BodyField.VelocityX), direction, speed);
  setMotion(state, body, ...velocity, state.bodies.read(body, BodyField.Spin));
}

/** How fast a body moves along a unit vector. */
export function speedAlong({ bodies }: State, body: number, direction: Readonly<Vec2>): number {
  return dot(bodies.readPair(body, BodyField.VelocityX), direction);
}

/** A vector less any part of it that points down. */
function withoutFall(vector: Readonly<Vec2>, up: Readonly<Vec2>): Vec2 {
  return along(vector, up, Math.max(-dot(vector, up), 0));
}

/** The row that begins at a touch. There is none if it ends at a wall, or at a body that is too heavy. */
function findRow(walk: Walk, work: ContactListScratch, touch: Touch): Row | undefined {
  const { state, character, up } = walk;
  const { body, normal } = touch;
  // The steep edge of a loose thing is no step. It would tip or slide from under the foot.
  if (touch.footing && (dot(normal, up) >= walk.flatness || !isDebris(walk, touch))) return undefined;
  const heading = normalize(withoutFall(along(ZERO, normal, -1), up));
  const massOf = (each: number): number =>
    +state.bodies.isDynamic(each) * state.bodies.read(each, BodyField.Mass);
  const bodies = new Set([body]);
  for (const each of bodies) {
    if (massOf(each) === 0 || massOf(each) > character.maxPushMass) return undefined;
    const center = dot(state.bodies.readPair(each, BodyField.X), up) - state.settings.slop;
    for (const contact of listContacts(state, work, each)) {
      const other = state.colliders.body(contact.colliderB);
      // A light body could not shoulder a heavy one aside.
      const least = massOf(other) > HEAVY_RATIO * massOf(each) ? OVERHEAD_COSINE : SQUARE_COSINE;
      // It may tip over a wall that does not reach its centre.
      const holds = massOf(other) > 0 || contact.points.some((point) => dot(point, up) > center);
      if (holds && dot(contact.normal, heading) > least) bodies.add(other);
    }
  }
  return { bodies, heading };
}

/** The speed that a body gained in the last step, if it did so evenly. */
function gainOf(state: State, body: number, heading: Vec2): number {
  const { bodies, settings } = state;
  const moved = along(bodies.readPair(body, BodyField.X), bodies.readPair(body, BodyField.PreviousX), -1);
  return 2 * (speedAlong(state, body, heading) - dot(moved, heading) / settings.timeStep);
}
