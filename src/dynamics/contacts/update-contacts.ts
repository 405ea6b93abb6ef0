// The second stage of the step: looks at each active contact, and hands it to the solver or the impact stage.
import { Box, boxesTouch } from '../../broadphase/box.js';
import { findImpact } from '../../narrowphase/time-of-impact.js';
import { BodyField, BodyFlag } from '../bodies/body-store.js';
import { isJammed } from '../impacts/predict.js';
import type { Simulation } from '../simulation.js';
import { wakeBoth } from '../sleep.js';
import { Contact, ContactFlag, ContactPoint } from './contact-store.js';
import { encounter, loadEncounter, search, searchForTouch } from './encounters.js';
import { nearness, updateManifold } from './manifolds.js';
import { passesOneWay } from './one-way.js';
import { removeContact } from './pairing.js';
import { checkSensor } from './sensors.js';
import { askWhetherToCollide } from './should-collide.js';
import { endTouch } from './touch.js';

const meeting = { normalX: NaN, normalY: NaN, separation: NaN };

/** Also drops from the active list the contacts that have died, parted or fallen asleep, and keeps its order. */
export function updateContacts(sim: Simulation): void {
  const { contacts } = sim;
  const { active } = contacts;
  let kept = 0;
  // Waking a body appends its contacts, which this same loop then reaches.
  for (let i = 0; i < active.count; i++) {
    const contact = active.items[i];
    if (updateContact(sim, contact)) active.items[kept++] = contact;
    else if (contacts.flags(contact) & ContactFlag.Dead) contacts.release(contact);
    else contacts.ints[contact + Contact.Flags] &= ~ContactFlag.Active;
  }
  active.count = kept;
}

/** Returns whether the contact stays active. */
function updateContact(sim: Simulation, contact: number): boolean {
  const { ints } = sim.contacts;
  const { changes, boxes } = sim.colliders;
  const before = ints[contact + Contact.Flags];
  if (before & ContactFlag.Dead) return false;
  const a = ints[contact + Contact.ColliderA];
  const b = ints[contact + Contact.ColliderB];
  if ((changes[a] | changes[b]) !== 0 && !boxesTouch(boxes, a * Box.Size, boxes, b * Box.Size)) {
    if (before & ContactFlag.Solved) wakeBoth(sim, contact);
    removeContact(sim, contact);
    return false;
  }

  const flagsA = sim.bodies.flags(ints[contact + Contact.BodyA]);
  const flagsB = sim.bodies.flags(ints[contact + Contact.BodyB]);
  const isAwake = ((flagsA | flagsB) & BodyFlag.Awake) !== 0;
  if (!isAwake && !(before & ContactFlag.Unchecked)) return false;
  ints[contact + Contact.Flags] = before & ~(ContactFlag.Unchecked | ContactFlag.Struck);
  if (sim.shouldCollide || before & ContactFlag.Refused) askWhetherToCollide(sim, contact);

  if (ints[contact + Contact.Flags] & ContactFlag.Refused) {
    if (before & ContactFlag.Solved) wakeBoth(sim, contact);
    release(sim, contact, false);
  } else if (before & ContactFlag.Sensor) {
    if (isAwake) sim.impacts.sensed.push(contact);
    if (before & ContactFlag.Unchecked) checkSensor(sim, contact);
  } else if (flagsB & BodyFlag.Awake && (flagsA & BodyFlag.Awake || !(flagsA & BodyFlag.Dynamic))) {
    routeContact(sim, contact);
  } else {
    routeSleeper(sim, contact);
  }
  return true;
}

function routeContact(sim: Simulation, contact: number): void {
  const isNear = updateManifold(sim, contact);
  const isOpen =
    isNear && (nearness.onSeam || (sim.contacts.flags(contact) & ContactFlag.OneWay && passes(sim, contact)));
  if (isNear && !isOpen && isForSolver(sim, contact)) sim.solver.addContact(sim, contact);
  else release(sim, contact, !isOpen && sim.contacts.floats[contact + Contact.Gap] <= sim.settings.slop);

  const flags = sim.contacts.flags(contact);
  const mayStrike =
    flags & ContactFlag.Solved ? ContactFlag.Hard : ContactFlag.Hard | ContactFlag.Bouncy | ContactFlag.Stops;
  if (flags & mayStrike) sim.impacts.watched.push(contact);
}

/** A contact with a sleeping body wakes it if it needs solving, and if something has moved or intruded. */
function routeSleeper(sim: Simulation, contact: number): void {
  const { bodies, contacts, settings } = sim;
  const bodyA = contacts.ints[contact + Contact.BodyA];
  const bodyB = contacts.ints[contact + Contact.BodyB];
  const isStirred =
    bodies.isMoving(bodyA) ||
    bodies.isMoving(bodyB) ||
    isAwakeDynamic(sim, bodyA) ||
    isAwakeDynamic(sim, bodyB);
  const flags = contacts.flags(contact);
  const isNear =
    updateManifold(sim, contact) && !nearness.onSeam && !(flags & ContactFlag.OneWay && passes(sim, contact));
  const gap = contacts.floats[contact + Contact.Gap];
  const wasSolved = (flags & ContactFlag.Solved) !== 0;
  const wakes = isStirred
    ? wasSolved || (isNear && isForSolver(sim, contact))
    : isNear && !wasSolved && gap < -settings.contactMargin;
  if (wakes) {
    wakeBoth(sim, contact);
    return routeContact(sim, contact);
  }
  sim.impacts.watched.push(contact);
  if (!isStirred && isNear && !wasSolved && gap < settings.contactMargin) {
    // Bodies that were put to sleep side by side wake together.
    sim.solver.forgetImpulses(sim, contact);
    contacts.ints[contact + Contact.Flags] |= ContactFlag.Solved;
  }
}

function isAwakeDynamic({ bodies }: Simulation, body: number): boolean {
  return (bodies.flags(body) & (BodyFlag.Awake | BodyFlag.Dynamic)) === (BodyFlag.Awake | BodyFlag.Dynamic);
}

/** Keeps a contact out of the solver in this step. */
function release(sim: Simulation, contact: number, stillTouching: boolean): void {
  const { ints, floats } = sim.contacts;
  const flags = (ints[contact + Contact.Flags] &= ~ContactFlag.Solved);
  floats[contact + Contact.Impulse] = 0;
  if (flags & ContactFlag.Touching && !stillTouching) endTouch(sim, contact);
}

function passes(sim: Simulation, contact: number): boolean {
  const { floats } = sim.contacts;
  meeting.normalX = floats[contact + Contact.NormalX];
  meeting.normalY = floats[contact + Contact.NormalY];
  meeting.separation = floats[contact + Contact.Gap];
  return passesOneWay(sim, contact, meeting);
}

/** The solver takes pairs that rest, slide or meet softly. Bounces, fast hits and near misses are left to fly. */
function isForSolver(sim: Simulation, contact: number): boolean {
  const { data } = sim.bodies;
  const { ints, floats } = sim.contacts;
  const { timeStep, slop, contactMargin, bounceSpeed, creepSpeed } = sim.settings;
  const flags = ints[contact + Contact.Flags];
  const gap = floats[contact + Contact.Gap];
  if (gap < slop && !(flags & (ContactFlag.Bouncy | ContactFlag.Stops))) return true;

  const a = ints[contact + Contact.BodyA] * BodyField.Size;
  const b = ints[contact + Contact.BodyB] * BodyField.Size;
  const normalX = floats[contact + Contact.NormalX];
  const normalY = floats[contact + Contact.NormalY];
  const spinA = data[a + BodyField.Spin];
  const spin = data[b + BodyField.Spin] - spinA;
  const velocityX = data[b + BodyField.VelocityX] - data[a + BodyField.VelocityX] + spinA * nearness.offsetY;
  const velocityY = data[b + BodyField.VelocityY] - data[a + BodyField.VelocityY] - spinA * nearness.offsetX;
  const closing = -(velocityX * normalX + velocityY * normalY);
  const pull =
    (data[a + BodyField.AccelerationX] - data[b + BodyField.AccelerationX]) * normalX +
    (data[a + BodyField.AccelerationY] - data[b + BodyField.AccelerationY]) * normalY;

  // The point that ends the step deepest decides.
  let point = contact + Contact.FirstPoint;
  let speed =
    closing - spin * (floats[point + ContactPoint.X] * normalY - floats[point + ContactPoint.Y] * normalX);
  let endGap = nearness.first - speed * timeStep;
  if (flags & ContactFlag.TwoPoints) {
    point = contact + Contact.SecondPoint;
    const other =
      closing - spin * (floats[point + ContactPoint.X] * normalY - floats[point + ContactPoint.Y] * normalX);
    if (nearness.second - other * timeStep < endGap) {
      speed = other;
      endGap = nearness.second - other * timeStep;
    }
  }
  endGap -= pull * timeStep * timeStep;
  if (endGap > contactMargin && gap > contactMargin) return false;

  const isLoaded = flags & ContactFlag.Solved && floats[contact + Contact.Impulse] > 0;
  const either =
    sim.bodies.flags(ints[contact + Contact.BodyA]) | sim.bodies.flags(ints[contact + Contact.BodyB]);
  if (flags & ContactFlag.Stops && !(flags & ContactFlag.Touching) && gap > 0) return false;
  if (flags & ContactFlag.Bouncy && !(isJammed(sim, contact) && floats[contact + Contact.Restitution] < 1)) {
    const least = isLoaded ? creepSpeed : Math.abs(pull) * timeStep;
    const threshold = bounceSpeed > least ? bounceSpeed : least;
    if (speed > threshold || (speed < -threshold && gap > -slop)) return false;
  }
  if (gap < slop || isLoaded) return true;

  // Only the solver can pass a blow on through joints, so it takes those that it safely can.
  const needsSolver = either & BodyFlag.Jointed && !(either & BodyFlag.Bullet);
  if (flags & ContactFlag.Hard && !needsSolver && speed * timeStep > floats[contact + Contact.Girth] / 2)
    return false;

  // The solver would stop the pair at a plane, though B may be about to pass the end of it.
  const sideways =
    Math.abs(velocityX * normalY - velocityY * normalX) + Math.abs(spin) * data[b + BodyField.Reach];
  // It looks one sub-step ahead.
  if (endGap > speed * sim.solver.subStep || sideways * timeStep < slop) return true;
  loadEncounter(sim, contact);
  searchForTouch(sim);
  return findImpact(encounter, search);
}
