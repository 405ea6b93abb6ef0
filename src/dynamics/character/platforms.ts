// What a step does to characters: their ground carries them, and kinematic bodies push them.
import { cos, sin } from '../../math/trigonometry.js';
import type { Vec2 } from '../../math/vector.js';
import { setMotion } from '../bodies/push.js';
import { refreshContacts } from '../contacts/refresh.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { ColliderField } from '../state/collider-store.js';
import { contactsOf } from '../state/contact-lookup.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { along, type CharacterFilter, dot, type ProbeScratch, type Touch } from './probe.js';
import { Walk } from './walk.js';

/** A character as it was when the step began. */
export interface Standing {
  readonly walk: Walk;
  readonly ground: Touch | undefined;
  /** Where it was before the moves of `beforeStep`, which interpolation shows as part of the step. */
  readonly drawnFrom: Vec2;
}

/** Before a step: notes where each character stands. What `filter` throws is appended to `errors`. */
export function findStandings(
  state: State,
  scratch: ProbeScratch,
  filter: CharacterFilter,
  errors: unknown[],
): Standing[] {
  const { bodies } = state;
  const { ints } = state.contacts;
  const standings: Standing[] = [];
  for (const [body, character] of state.characters) {
    character.requestedMove = [0, 0];
    character.carrier = NONE;
    const kind = bodies.flags(body) & (BodyFlag.Kinematic | BodyFlag.Disabled);
    if (kind !== BodyFlag.Kinematic || bodies.firstCollider(body) === NONE) continue;
    const walk = new Walk(state, character, scratch, filter);
    const ground = attempt(errors, () => walk.findGround());
    standings.push({ walk, ground, drawnFrom: bodies.readPair(body, BodyField.PreviousX) });
    if (!ground || !bodies.isDynamic(ground.body)) continue;
    // To the solver a character is immovable, and it would hold down a crate that should lift it.
    character.carrier = ground.body;
    for (const contact of contactsOf(state, body)) {
      if (ints[contact + Contact.BodyB] === ground.body) ints[contact + Contact.Flags] |= ContactFlag.Refused;
    }
  }
  return standings;
}

/**
 * After a step: puts each character where its ground has carried it. Within the step its body kept the velocity at
 * which it was last carried, so that the crates and sensors that travel with it saw it keep pace.
 */
export function carryCharacters(state: State, standings: Standing[], errors: unknown[]): void {
  const { timeStep } = state.settings;
  for (const { walk, ground } of standings) {
    const { body } = walk.character;
    const [x, y] = attempt(errors, () => carry(walk, ground)) ?? [0, 0];
    setMotion(state, body, x / timeStep, y / timeStep, 0);
    placeCharacter(state, body, walk.position);
  }
  for (const { walk, drawnFrom } of standings) drawFrom(state, walk.character.body, drawnFrom);
}

/** Puts a character's body somewhere, and leaves alone the pose that interpolation starts from. */
export function placeCharacter(state: State, body: number, [x, y]: Readonly<Vec2>): void {
  const { bodies } = state;
  const position = bodies.position(body);
  if (x === position[0] && y === position[1]) return;
  bodies.data[body * BodyField.Size + BodyField.X] = x;
  bodies.data[body * BodyField.Size + BodyField.Y] = y;
  refreshContacts(state, body);
}

/** Sets the position that interpolation starts from. */
export function drawFrom({ bodies }: State, body: number, [x, y]: Vec2): void {
  bodies.data[body * BodyField.Size + BodyField.PreviousX] = x;
  bodies.data[body * BodyField.Size + BodyField.PreviousY] = y;
}

/** The velocity of the surface that a character stands on. */
export function groundVelocity(state: State, ground: Touch): Vec2 {
  const { bodies, settings } = state;
  const { body, point } = ground;
  const belt = beltVelocity(state, ground);
  // A body that `moveTo` drives stands still between steps.
  if (!bodies.isMoving(body)) return along(belt, shiftOf(state, body, point), 1 / settings.timeStep);
  const [x, y] = along(point, bodies.readPair(body, BodyField.X), -1);
  return along(
    belt,
    along(bodies.readPair(body, BodyField.VelocityX), [-y, x], bodies.read(body, BodyField.Spin)),
    1,
  );
}

/** How far the last step moved the bit of a body that was at `point`. */
function shiftOf({ bodies }: State, body: number, point: Readonly<Vec2>): Vec2 {
  const from = bodies.readPair(body, BodyField.PreviousX);
  const [x, y] = along(point, from, -1);
  const turn = bodies.read(body, BodyField.Angle) - bodies.read(body, BodyField.PreviousAngle);
  return along(
    along(along(bodies.readPair(body, BodyField.X), from, -1), [x, y], cos(turn) - 1),
    [-y, x],
    sin(turn),
  );
}

/** The velocity of a conveyor's surface. */
function beltVelocity({ colliders }: State, { collider, normal, footing = normal }: Touch): Vec2 {
  return along(
    [0, 0],
    [footing[1], -footing[0]],
    colliders.data[collider * ColliderField.Size + ColliderField.SurfaceSpeed],
  );
}

/** Takes the character through the step. Returns how far it was carried and pushed. */
function carry(walk: Walk, ground: Touch | undefined): Vec2 {
  const { position: start, state } = walk;
  const { bodies, colliders } = state;
  if (ground) {
    const shift = shiftOf(state, ground.body, ground.point);
    walk.choice = (collider) => colliders.body(collider) !== ground.body;
    // A crate can hold it back from sliding with its ground, but one on its head is lifted with it.
    const lift = along([0, 0], walk.up, Math.max(dot(shift, walk.up), 0));
    if (!isZero(lift)) walk.shove(lift);
    if (!isZero(shift)) walk.slide(along(shift, lift, -1), false);
    walk.choice = undefined;
    const belt = beltVelocity(state, ground);
    if (!isZero(belt)) walk.travel(along([0, 0], belt, state.settings.timeStep));
  }

  // A collider's box holds its whole path, so this also finds one that has passed right through.
  const carried = along(walk.position, start, -1);
  const pushers = walk.gather(along([0, 0], carried, -1), (_, collider) => {
    const body = colliders.body(collider);
    return bodies.flags(body) & BodyFlag.Kinematic && !isZero(shiftOf(state, body, start)) ? body : undefined;
  });
  for (const pusher of new Set(pushers)) {
    // As the pusher sees it, the character has come from here.
    const end = walk.position;
    walk.position = along(start, shiftOf(state, pusher, start), 1);
    const move = along(end, walk.position, -1);
    walk.choice = (collider) => colliders.body(collider) === pusher;
    const touch = walk.cast(move);
    walk.position = end;
    walk.choice = (collider) => colliders.body(collider) !== pusher;
    if (touch) walk.shove(along([0, 0], touch.normal, (touch.fraction - 1) * dot(move, touch.normal)));
    walk.choice = undefined;
  }

  const moved = along(walk.position, start, -1);
  if (pushers.length > 0 || !isZero(moved)) {
    walk.escape();
    if (ground) walk.snap(walk.character.snapDistance);
  }
  return moved;
}

function isZero(vector: Vec2): boolean {
  return vector[0] === 0 && vector[1] === 0;
}

/** What a filter throws goes to the caller of the step, as a handler's error does. */
function attempt<T>(errors: unknown[], look: () => T): T | undefined {
  try {
    return look();
  } catch (error) {
    errors.push(error);
    return undefined;
  }
}
