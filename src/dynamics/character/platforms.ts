// What a step does to characters: their ground carries them, and kinematic bodies push them.
import { cos, sin } from '../../math/trigonometry.js';
import type { Vec2 } from '../../math/vector.js';
import { BodyField } from '../state/body-store.js';
import type { Body } from '../api/body.js';
import { setMotion } from '../bodies/push.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { contactsOf } from '../contacts/pairing.js';
import { refreshContacts } from '../contacts/refresh.js';
import type { Simulation } from '../simulation.js';
import { along, dot, type Touch } from './probe.js';
import { isLoose, Walk } from './walk.js';

/** A character as it was when the step began. */
export interface Ride {
  readonly walk: Walk;
  readonly ground: Touch | undefined;
  /** Where it was before the moves of `beforeStep`, which interpolation shows as part of the step. */
  readonly drawnFrom: Vec2;
}

/** Notes where each character stands, or returns undefined if there is none. */
export function startRides(sim: Simulation): Ride[] | undefined {
  if (sim.characters.size === 0) return undefined;
  const { ints } = sim.contacts;
  const rides: Ride[] = [];
  for (const [body, character] of sim.characters) {
    character.wish = [0, 0];
    character.carrier = undefined;
    if (body.type !== 'kinematic' || !body.enabled || body.colliderList.length === 0) continue;
    const walk = new Walk(character);
    const ground = lookSafely(sim, () => walk.findGround());
    rides.push({ walk, ground, drawnFrom: [body.read(BodyField.PreviousX), body.read(BodyField.PreviousY)] });
    if (!ground || !isLoose(ground.collider)) continue;
    // To the solver a character is immovable, and it would hold down a crate that should lift it.
    const { slot } = (character.carrier = ground.collider.body);
    for (const contact of contactsOf(sim, body.slot)) {
      if (ints[contact + Contact.BodyB] === slot) ints[contact + Contact.Flags] |= ContactFlag.Refused;
    }
  }
  return rides;
}

/**
 * In the step, a character's body kept the velocity of its last ride, so that the crates and sensors that
 * travel with it saw it keep pace. This puts it where the ride really takes it.
 */
export function finishRides(sim: Simulation, rides: Ride[]): void {
  const { timeStep } = sim.settings;
  for (const { walk, ground } of rides) {
    const { body } = walk.character;
    const [x, y] = lookSafely(sim, () => ride(walk, ground)) ?? [0, 0];
    setMotion(sim, body.slot, x / timeStep, y / timeStep, 0);
    put(body, walk.position);
  }
  for (const { walk, drawnFrom } of rides) drawFrom(walk.character.body, drawnFrom);
}

/** Puts a character's body somewhere, and leaves alone the pose that interpolation starts from. */
export function put(body: Body, [x, y]: Readonly<Vec2>): void {
  if (x === body.x && y === body.y) return;
  const { sim, slot } = body;
  sim.bodies.data[slot * BodyField.Size + BodyField.X] = x;
  sim.bodies.data[slot * BodyField.Size + BodyField.Y] = y;
  refreshContacts(sim, slot);
}

/** Sets the position that interpolation starts from. */
export function drawFrom({ sim, slot }: Body, [x, y]: Vec2): void {
  sim.bodies.data[slot * BodyField.Size + BodyField.PreviousX] = x;
  sim.bodies.data[slot * BodyField.Size + BodyField.PreviousY] = y;
}

/** How far the last step moved the bit of a body that was at `point`. */
export function shiftOf(body: Body, point: Readonly<Vec2>): Vec2 {
  const from: Vec2 = [body.read(BodyField.PreviousX), body.read(BodyField.PreviousY)];
  const [x, y] = along(point, from, -1);
  const turn = body.rotation - body.read(BodyField.PreviousAngle);
  return along(along(along(body.centerOfMass, from, -1), [x, y], cos(turn) - 1), [-y, x], sin(turn));
}

/** The velocity of a conveyor's surface. */
export function beltOf({ collider, normal, footing = normal }: Touch): Vec2 {
  return along([0, 0], [footing[1], -footing[0]], collider.surfaceSpeed);
}

/** Takes the character through the step. Returns how far it was carried and pushed. */
function ride(walk: Walk, ground: Touch | undefined): Vec2 {
  const { position: start, sim } = walk;
  if (ground) {
    const { body } = ground.collider;
    const shift = shiftOf(body, ground.point);
    walk.choice = (collider) => collider.body !== body;
    // A crate can hold it back from sliding with its ground, but one on its head is lifted with it.
    const lift = along([0, 0], walk.up, Math.max(dot(shift, walk.up), 0));
    if (!isZero(lift)) walk.shove(lift);
    if (!isZero(shift)) walk.slide(along(shift, lift, -1), false);
    walk.choice = undefined;
    if (!isZero(beltOf(ground))) walk.travel(along([0, 0], beltOf(ground), sim.settings.timeStep));
  }

  // A collider's box holds its whole path, so this also finds one that has passed right through.
  const carried = along(walk.position, start, -1);
  const pushers = walk.gather(along([0, 0], carried, -1), (_, { body }) =>
    body.type === 'kinematic' && !isZero(shiftOf(body, start)) ? body : undefined,
  );
  for (const pusher of new Set(pushers)) {
    // As the pusher sees it, the character has come from here.
    const end = walk.position;
    walk.position = along(start, shiftOf(pusher, start), 1);
    const move = along(end, walk.position, -1);
    walk.choice = (collider) => collider.body === pusher;
    const touch = walk.cast(move);
    walk.position = end;
    walk.choice = (collider) => collider.body !== pusher;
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
function lookSafely<T>(sim: Simulation, look: () => T): T | undefined {
  try {
    return sim.whileLocked(look);
  } catch (error) {
    sim.events.errors.push(error);
    return undefined;
  }
}
