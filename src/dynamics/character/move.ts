// One call of a character's `move`.
import { magnitude, normalize, type Vec2 } from '../../math/vector.js';
import { setMotion } from '../bodies/push.js';
import { tripSensor } from '../contacts/sensors.js';
import { type ContactListScratch, listContacts } from '../queries/list-contacts.js';
import { refreshJointsOf } from '../joints/lifecycle.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { planLifts } from './lift.js';
import { drawFrom, placeCharacter } from './platforms.js';
import { along, dot, type Touch } from './probe.js';
import type { Walk } from './walk.js';
import { land, shoveOf } from './weight.js';

/** A surface within 18° of square to a push stops it. */
const BLOCKING_COSINE = 0.95;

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
      walk.advance(along([0, 0], walk.up, -1.5 * settings.contactMargin));
  }
  const rise = dot(translation, up);
  if (rise > walk.tolerance) walk.lifts = planLifts(walk, translation);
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

  const moved = along(walk.position, start, -1);
  if (!isInStep) drawFrom(state, body, along(bodies.readPair(body, BodyField.PreviousX), moved, 1));
  placeCharacter(state, body, walk.position);
  for (const sensor of sensors) tripSensor(state, sensor, walk.collider);
  character.requestedMove = along(character.requestedMove, translation, 1);
  const velocity = along([0, 0], character.requestedMove, 1 / settings.timeStep);
  if (walk.lifts) lift(walk, walk.lifts, Math.max(rise - dot(moved, up), 0), velocity, isInStep);
  if (walk.hasMass && ground && !footing) land(walk, ground, velocity);
  const hits = [...walk.met.values()].map(([touch, position]) => {
    // One with mass pushes in the step, with a force.
    if (!walk.hasMass) push(walk, work, touch, velocity);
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
      { collider: colliderB, point: points[0], normal: along([0, 0], normal, -1) },
      0,
    ]);
}

/** Raises a character's load by its `lifts`, less what the character fell `short` by, and brings it up to speed. */
function lift(
  walk: Walk,
  lifts: ReadonlyMap<number, number>,
  short: number,
  velocity: Vec2,
  isInStep: boolean,
): void {
  const { state, character, up } = walk;
  const { bodies } = state;
  const riseOf = (body: number): number => dot(bodies.readPair(body, BodyField.VelocityX), up);
  const addRise = (body: number, gain: number): void =>
    setMotion(
      state,
      body,
      ...along(bodies.readPair(body, BodyField.VelocityX), up, gain),
      bodies.read(body, BodyField.Spin),
    );
  const load = [...lifts].filter(([, height]) => height > short);
  const own = riseOf(character.body) + dot(velocity, up);
  let mass = walk.mass;
  let momentum = 0;
  for (const [body] of load) {
    mass += bodies.read(body, BodyField.Mass);
    momentum += bodies.read(body, BodyField.Mass) * Math.max(own - riseOf(body), 0);
  }
  // One with mass shares its momentum with the load.
  const recoil = momentum / mass;
  if (recoil > 0) addRise(character.body, -recoil);
  for (const [body, height] of load) {
    if (!isInStep)
      drawFrom(state, body, along(bodies.readPair(body, BodyField.PreviousX), up, height - short));
    placeCharacter(state, body, along(bodies.position(body), up, height - short));
    if (bodies.flags(body) & BodyFlag.Jointed) refreshJointsOf(state, body);
    addRise(body, Math.max(own - recoil - riseOf(body), 0));
  }
}

/** Brings a dynamic body up to the character's speed. The push is level and through the centre, so that a crate does not tip. */
function push(walk: Walk, work: ContactListScratch, { body, normal, footing }: Touch, pace: Vec2): void {
  const { state, character, up } = walk;
  const { bodies } = state;
  if (footing || !bodies.isDynamic(body) || bodies.read(body, BodyField.Mass) > character.maxPushMass) return;
  const away = normalize(along(normal, up, -Math.max(dot(normal, up), 0)));
  const own = along(bodies.readPair(character.body, BodyField.VelocityX), pace, 1);
  const velocity = along([0, 0], bodies.readPair(body, BodyField.VelocityX), 1);
  const closing = dot(along(velocity, own, -1), away);
  // Ramming a crate that is against a wall would only wedge it in.
  const isBlocked = listContacts(state, work, body).some(
    (other) => !walk.isDynamic(other.colliderB) && -dot(other.normal, away) > BLOCKING_COSINE,
  );
  if (closing > 0 && !isBlocked)
    setMotion(state, body, ...along(velocity, away, -closing), bodies.read(body, BodyField.Spin));
}
