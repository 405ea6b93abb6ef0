// One call of a character's `move`.
import { along, dot, magnitude, type Vec2, ZERO } from '../../math/vector.js';
import { tripSensor } from '../contacts/sensors.js';
import { type ContactListScratch, listContacts } from '../queries/list-contacts.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import type { State } from '../state/state.js';
import { planLifts } from './lift.js';
import { drawFrom, placeCharacter } from './platforms.js';
import { type Touch } from './probe.js';
import { addVelocity, ram, speedAlong } from './push.js';
import type { Walk } from './walk.js';
import { land, shoveOf } from './weight.js';

/** What a move is asked to do. */
export interface MoveRequest {
  readonly translation: Vec2;
  /** Whether one-way colliders let it pass. */
  readonly dropThrough: boolean;
  /** Whether interpolation spreads it over the step in whose handler it is made. Any other move shows at once. */
  readonly isInStep: boolean;
}

/** What came of a move. */
export interface MoveOutcome {
  readonly translation: Vec2;
  readonly ground: Touch | undefined;
  readonly crushed: boolean;
  /** The velocity that blows have given one with mass. */
  readonly shove: Vec2;
  /** What is shoving it, then the first touch with each collider in its way, and how far it had come by then. */
  readonly hits: readonly (readonly [Hit, distance: number])[];
}

type Hit = Pick<Touch, 'collider' | 'point' | 'normal'>;

/** Moves a character, trips sensors and pushes dynamic bodies. If the user's filter throws, nothing has changed. */
export function moveCharacter(
  walk: Walk,
  work: ContactListScratch,
  { translation, dropThrough, isInStep }: MoveRequest,
): MoveOutcome {
  const { state, character, up, position: start } = walk;
  const { bodies, colliders, settings } = state;
  const { body } = character;
  const crushed = walk.escape();
  walk.met.clear();
  if (dropThrough) {
    const platform = walk.findGround();
    walk.choice = (collider) => !colliders.isOneWay(collider);
    // Once it is this far in, the platform lets it go, however short the move.
    if (platform && colliders.isOneWay(platform.collider))
      walk.advance(along(ZERO, walk.up, -1.5 * settings.contactMargin));
  }
  const rise = dot(translation, up);
  // Moving across may wedge it under something too.
  const lifts = planLifts(walk, along(translation, up, Math.max(-rise, 0)));
  walk.lifts = lifts;
  const footing = walk.hasMass ? walk.findGround() : undefined;
  // The solver holds it on dynamic ground. Pressing it down as well would keep both awake.
  const stands =
    !!footing &&
    bodies.isDynamic(footing.body) &&
    rise <= 0 &&
    magnitude(...along(translation, up, -rise)) <= walk.tolerance;
  if (stands && rise < 0) walk.met.set(footing.collider, [footing, walk.position]);
  const ground = stands ? footing : walk.travel(translation);
  const shove: Vec2 = walk.hasMass ? shoveOf(walk) : [0, 0];
  const shovers = magnitude(...shove) > 0 ? listShovers(walk, work, shove) : [];
  const sensors = bodies.flags(body) & BodyFlag.Disabled ? [] : walk.listSensors();

  const end = walk.position;
  const moved = along(end, start, -1);
  // It may have gone less far than the lifts were planned for.
  walk.lifts = undefined;
  walk.position = start;
  const load = lifts.size > 0 ? planLifts(walk, moved) : lifts;
  walk.position = end;
  shift(state, body, walk.position, isInStep);
  for (const sensor of sensors) tripSensor(state, sensor, walk.collider);
  character.requestedMove = along(character.requestedMove, translation, 1);
  const velocity = along(ZERO, character.requestedMove, 1 / settings.timeStep);
  lift(walk, load, velocity, isInStep);
  if (walk.hasMass && ground && !footing) land(walk, ground, velocity);
  const hits = [...walk.met.values()].map(([touch, position]) => {
    // One with mass pushes in the step, with a force.
    if (!walk.hasMass) ram(walk, work, touch, velocity);
    return [touch, magnitude(...along(position, start, -1))] as const;
  });
  return { translation: moved, ground, crushed, shove, hits: [...shovers, ...hits] };
}

/** The dynamic bodies that touch a character from behind its shove, and that it has not met on its way. */
function listShovers(walk: Walk, work: ContactListScratch, shove: Vec2): [Hit, number][] {
  return listContacts(walk.state, work, walk.character.body)
    .filter(
      ({ colliderB, normal }) =>
        walk.isDynamic(colliderB) &&
        !walk.met.has(colliderB) &&
        dot(normal, shove) < -magnitude(...shove) / 2,
    )
    .map(({ colliderB, normal, points }) => [
      { collider: colliderB, point: points[0], normal: along(ZERO, normal, -1) },
      0,
    ]);
}

/** Raises a character's load by these heights, and brings it up to speed. */
function lift(walk: Walk, load: ReadonlyMap<number, number>, velocity: Vec2, isInStep: boolean): void {
  const { state, character, up } = walk;
  const { bodies } = state;
  const own = speedAlong(state, character.body, up) + dot(velocity, up);
  let mass = walk.mass;
  let momentum = 0;
  for (const [body] of load) {
    mass += bodies.read(body, BodyField.Mass);
    momentum += bodies.read(body, BodyField.Mass) * Math.max(own - speedAlong(state, body, up), 0);
  }
  // One with mass shares its momentum with the load.
  const recoil = momentum / mass;
  if (recoil > 0) addVelocity(state, character.body, up, -recoil);
  for (const [body, height] of load) {
    shift(state, body, along(bodies.position(body), up, height), isInStep);
    if (bodies.flags(body) & BodyFlag.Jointed) state.hooks.refreshJoints?.(state, body);
    addVelocity(state, body, up, Math.max(own - recoil - speedAlong(state, body, up), 0));
  }
}

/** Puts a body somewhere. Outside a step, that shows at once. */
function shift(state: State, body: number, position: Readonly<Vec2>, isInStep: boolean): void {
  const moved = along(position, state.bodies.position(body), -1);
  if (!isInStep) drawFrom(state, body, along(state.bodies.readPair(body, BodyField.PreviousX), moved, 1));
  placeCharacter(state, body, position);
}
