// What a step does to characters: their ground carries them, and kinematic bodies push them.
import { along, dot, magnitude, type Vec2, ZERO } from '../../math/vector.js';
import { collidersOf } from '../bodies/attach-collider.js';
import { setMotion } from '../bodies/push.js';
import { refreshContacts } from '../contacts/refresh.js';
import { tripSensor } from '../contacts/sensors.js';
import { endTouch } from '../contacts/touch.js';
import { wake } from '../islands/sleep.js';
import { ContactListScratch } from '../queries/list-contacts.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { contactsOf } from '../state/contact-lookup.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { listOverlaps } from '../zones/overlaps.js';
import { beltVelocity, isDebris, shiftOf } from './ground.js';
import { canMove, type CharacterFilter, type ProbeScratch, type Touch } from './probe.js';
import { Walk } from './walk.js';
import { bear, followSolver, gripSpeed, isPushed, takeShove } from './weight.js';

/** A character as it was when the step began. */
export interface Standing {
  readonly walk: Walk;
  readonly ground: Touch | undefined;
  /** Where it was before the moves of `beforeStep`, which interpolation shows as part of the step. */
  readonly drawnFrom: Vec2;
  /** Of one with mass: whether a shove, a force or a joint was acting on it. */
  readonly wasPushed: boolean;
}

/** Before a step: notes where each character stands. What `filter` throws is appended to `errors`. */
export function findStandings(
  state: State,
  scratch: ProbeScratch,
  work: ContactListScratch,
  filter: CharacterFilter,
  errors: unknown[],
): Standing[] {
  const { bodies } = state;
  const standings: Standing[] = [];
  for (const [body, character] of state.characters) {
    const velocity = along(ZERO, character.requestedMove, 1 / state.settings.timeStep);
    character.requestedMove = [0, 0];
    character.carrier = NONE;
    if (bodies.flags(body) & BodyFlag.Disabled || !canMove(state, character)) continue;
    const walk = new Walk(state, character, scratch, filter);
    const ground = attempt(errors, () => walk.findGround());
    if (walk.hasMass) attempt(errors, () => bear(walk, work, ground, velocity));
    const drawnFrom = bodies.readPair(body, BodyField.PreviousX);
    standings.push({ walk, ground, drawnFrom, wasPushed: walk.hasMass && isPushed(walk) });
    if (walk.hasMass || !ground || !bodies.isDynamic(ground.body)) continue;
    // To the solver a character with no mass is immovable, and it would hold down a crate that should lift it.
    character.carrier = ground.body;
    // A query may move the records into the kernel, so the array is taken after the last one.
    const { ints } = state.contacts;
    for (const contact of contactsOf(state, body)) {
      if (ints[contact + Contact.BodyB] === ground.body)
        state.contacts.setFlag(contact, ContactFlag.Refused, true);
    }
  }
  return standings;
}

/**
 * After a step: puts each character where its ground has carried it. Within the step its body kept the velocity at
 * which it was last carried, so that the crates and sensors that travel with it saw it keep pace.
 */
export function carryCharacters(state: State, standings: Standing[], errors: unknown[]): void {
  const { bodies, settings } = state;
  for (const { walk, ground, wasPushed } of standings) {
    const { body } = walk.character;
    // It has run away in this step.
    if (bodies.flags(body) & BodyFlag.Disabled) continue;
    const solved = bodies.position(body);
    if (!walk.hasMass) {
      const [x, y] = attempt(errors, () => carry(walk, ground)) ?? [0, 0];
      setMotion(state, body, x / settings.timeStep, y / settings.timeStep, 0);
    } else if (ground && bodies.isDynamic(ground.body)) attempt(errors, () => followSolver(walk));
    else attempt(errors, () => carry(walk, ground, ...takeShove(walk, ground, wasPushed)));

    const correction = magnitude(...along(walk.position, solved, -1));
    // Its boxes have room for the solver's sag, and taking that back must wake nothing.
    if (walk.hasMass && correction < settings.slop) state.bodies.setPosition(body, walk.position);
    else placeCharacter(state, body, walk.position);
    if (correction > walk.tolerance) attempt(errors, () => updateOverlaps(walk));
  }
  for (const { walk, drawnFrom } of standings) drawFrom(state, walk.character.body, drawnFrom);
}

/** Puts a character's body somewhere, and leaves alone the pose that interpolation starts from. */
export function placeCharacter(state: State, body: number, [x, y]: Readonly<Vec2>): void {
  const position = state.bodies.position(body);
  if (x === position[0] && y === position[1]) return;
  state.bodies.setPosition(body, [x, y]);
  if (state.bodies.isDynamic(body)) wake(state, body);
  refreshContacts(state, body);
}

/** Begins and ends a character's overlaps with sensors, where it has been carried otherwise than the step foresaw. */
function updateOverlaps({ state, character, filter }: Walk): void {
  const { colliders, contacts } = state;
  for (const own of collidersOf(state, character.body)) {
    const inside = listOverlaps(
      state,
      own,
      (_, other) => (colliders.isSensor(own) || colliders.isSensor(other)) && filter(character, own, other),
    );
    const { ints } = contacts;
    for (const contact of contactsOf(state, character.body, own)) {
      const other = ints[contact + Contact.ColliderA] + ints[contact + Contact.ColliderB] - own;
      const overlapping = ContactFlag.Sensor | ContactFlag.Touching;
      if ((contacts.flags(contact) & overlapping) === overlapping && !inside.includes(other))
        endTouch(state, contact);
    }
    for (const other of inside) tripSensor(state, other, own);
  }
}

/** Sets the position that interpolation starts from. A character is drawn straight from there, at an even pace. */
export function drawFrom({ bodies }: State, body: number, [x, y]: Vec2): void {
  bodies.write(body, BodyField.Waypoint, 0);
  bodies.writePair(body, BodyField.PreviousX, x, y);
}

/** Takes the character through the step. Returns how far it was carried and pushed. */
function carry(walk: Walk, ground: Touch | undefined, shoved: Vec2 = [0, 0], isLaunched = false): Vec2 {
  const { position: start, state } = walk;
  const { bodies, colliders } = state;
  if (ground) {
    let shift = shiftOf(state, ground.body, ground.point);
    if (isDebris(walk, ground)) {
      const { timeStep } = state.settings;
      const slip = along(shift, bodies.readPair(walk.character.body, BodyField.VelocityX), -timeStep);
      shift = along(shift, slip, Math.min((gripSpeed(state) * timeStep) / magnitude(...slip) - 1, 0));
    }
    walk.choice = (collider) => colliders.body(collider) !== ground.body;
    // A crate can hold it back from sliding with its ground, but one on its head is lifted with it.
    const lift = along(ZERO, walk.up, Math.max(dot(shift, walk.up), 0));
    if (!isZero(lift)) walk.shove(lift);
    if (!isZero(shift)) walk.slide(along(shift, lift, -1), false);
    walk.choice = undefined;
    const belt = beltVelocity(state, ground);
    if (!isZero(belt)) walk.travel(along(ZERO, belt, state.settings.timeStep));
  }
  if (!isZero(shoved)) walk.shove(shoved);

  // A collider's box holds its whole path, so this also finds one that has passed right through.
  const carried = along(walk.position, start, -1);
  const pushers = walk.gather(along(ZERO, carried, -1), (_, collider) => {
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
    if (touch) walk.shove(along(ZERO, touch.normal, (touch.fraction - 1) * dot(move, touch.normal)));
    walk.choice = undefined;
  }

  const moved = along(walk.position, start, -1);
  if (pushers.length > 0 || !isZero(moved)) {
    walk.escape();
    if (ground && !isLaunched) walk.snap(walk.character.snapDistance);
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
