// Which colliders make a contact, and what kind.
import { clamp } from '../../math/vector.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { BoxChange, ColliderField, ColliderMeta, Rule } from '../state/collider-store.js';
import { CROWD_PAIRS, MAX_CROWD_PAIRS, SENSOR_CROWD_PAIRS } from '../state/limits.js';
import type { Simulation } from '../simulation.js';
import { NONE } from '../state/slots.js';
import { RECYCLE_SHARE, ROUND_RECYCLE_SHARE } from '../state/tuning.js';
import { Contact, ContactFlag, contactOf, ContactPose } from '../state/contact-store.js';
import { endTouch } from './touch.js';

/** Whether the bodies, filters and joints of two colliders let them be a pair. */
export function mayPair(sim: Simulation, a: number, b: number): boolean {
  const { bodies, colliders } = sim;
  const bodyA = colliders.body(a);
  const bodyB = colliders.body(b);
  if (bodyA === bodyB || !colliders.passFilters(a, b)) return false;
  if (colliders.isSensor(a) || colliders.isSensor(b)) return true;
  const flagsA = bodies.flags(bodyA);
  const flagsB = bodies.flags(bodyB);
  if (!((flagsA | flagsB) & BodyFlag.Dynamic)) return false;
  return !(flagsA & flagsB & BodyFlag.Jointed && sim.joints.keepsApart(bodyA, bodyB));
}

/** Makes the contact of two colliders that have none, if they may have one, and returns it or NONE. */
export function addContact(sim: Simulation, first: number, second: number): number {
  if (!mayPair(sim, first, second) || refuseCrowd(sim, first, second)) return NONE;
  const inOrder = comesFirst(sim, first, second);
  return makeContact(sim, inOrder ? first : second, inOrder ? second : first);
}

/** Makes a contact with `a` and `b` in those places. */
export function makeContact(sim: Simulation, a: number, b: number): number {
  const { colliders, contacts } = sim;
  const contact = contacts.add(a, b, colliders.body(a), colliders.body(b));
  colliders.meta[a * ColliderMeta.Size + ColliderMeta.ContactCount]++;
  colliders.meta[b * ColliderMeta.Size + ColliderMeta.ContactCount]++;
  describeContact(sim, contact);
  if (contacts.flags(contact) & ContactFlag.Sensor) contacts.sensorCount++;
  return contact;
}

/** Removes a contact, with the end event that it owes. */
export function removeContact(sim: Simulation, contact: number): void {
  const { colliders, contacts } = sim;
  const flags = contacts.flags(contact);
  if (flags & ContactFlag.Touching) endTouch(sim, contact);
  if (flags & ContactFlag.Sensor) contacts.sensorCount--;
  colliders.meta[
    contacts.ints[contact + Contact.ColliderA] * ColliderMeta.Size + ColliderMeta.ContactCount
  ]--;
  colliders.meta[
    contacts.ints[contact + Contact.ColliderB] * ColliderMeta.Size + ColliderMeta.ContactCount
  ]--;
  contacts.remove(contact);
}

/** The contact of two colliders, or NONE. Looks through the shorter of their bodies' lists. */
export function findContact({ bodies, colliders, contacts }: Simulation, a: number, b: number): number {
  const own = bodies.contactCount(colliders.body(a)) < bodies.contactCount(colliders.body(b)) ? a : b;
  const other = a + b - own;
  const { ints } = contacts;
  for (let edge = bodies.firstEdge(colliders.body(own)); edge !== NONE; edge = contacts.nextEdge(edge)) {
    if (ints[(edge ^ 1) + Contact.ColliderA] === other && ints[edge + Contact.ColliderA] === own)
      return contactOf(edge);
  }
  return NONE;
}

/** The contacts of a body, or of one of its colliders, in an order that does not depend on their history. */
export function contactsOf(sim: Simulation, body: number, collider = NONE): number[] {
  const found: number[] = [];
  if (collider !== NONE && sim.colliders.meta[collider * ColliderMeta.Size + ColliderMeta.ContactCount] === 0)
    return found;
  for (let edge = sim.bodies.firstEdge(body); edge !== NONE; edge = sim.contacts.nextEdge(edge)) {
    if (collider === NONE || sim.contacts.ints[edge + Contact.ColliderA] === collider)
      found.push(contactOf(edge));
  }
  return sortContacts(sim, found);
}

/** Sorts contacts by the ids of their colliders. */
export function sortContacts({ colliders, contacts }: Simulation, list: number[]): number[] {
  if (list.length < 2) return list;
  const { ints } = contacts;
  return list.sort(
    (x, y) =>
      colliders.id(ints[x + Contact.ColliderA]) - colliders.id(ints[y + Contact.ColliderA]) ||
      colliders.id(ints[x + Contact.ColliderB]) - colliders.id(ints[y + Contact.ColliderB]),
  );
}

/** Works out all that a contact takes from its colliders and bodies, and forgets its manifold. */
export function describeContact(sim: Simulation, contact: number): void {
  const { bodies, colliders, contacts, settings } = sim;
  const { ints, floats } = contacts;
  const { data } = colliders;
  const a = ints[contact + Contact.ColliderA];
  const b = ints[contact + Contact.ColliderB];
  const bodyA = ints[contact + Contact.BodyA];
  const bodyB = ints[contact + Contact.BodyB];
  const flagsA = bodies.flags(bodyA);
  const either = flagsA | bodies.flags(bodyB);
  const atA = a * ColliderField.Size;
  const atB = b * ColliderField.Size;
  const geometryA = colliders.geometries[a];
  const geometryB = colliders.geometries[b];
  const radii = geometryA.convex.radius + geometryB.convex.radius;

  mix(sim, contact, Contact.Friction, ColliderField.Friction, ColliderMeta.FrictionRule, Rule.Geometric);
  mix(sim, contact, Contact.Restitution, ColliderField.Restitution, ColliderMeta.RestitutionRule, Rule.Max);
  const smaller =
    flagsA & BodyFlag.Dynamic && geometryA.innerRadius < geometryB.innerRadius ? geometryA : geometryB;
  const innerRadius = Math.max(smaller.innerRadius, settings.slop);
  floats[contact + Contact.InnerRadius] = innerRadius;
  floats[contact + Contact.RecycleDistance] = clamp(
    innerRadius * (radii > 0 ? ROUND_RECYCLE_SHARE : RECYCLE_SHARE),
    0,
    settings.recycleDistance,
  );

  let kind = 0;
  if (colliders.isSensor(a) || colliders.isSensor(b)) kind |= ContactFlag.Sensor;
  if (floats[contact + Contact.Restitution] > 0) kind |= ContactFlag.Bouncy;
  if (!(flagsA & BodyFlag.Dynamic) || either & BodyFlag.Bullet) kind |= ContactFlag.Continuous;
  if (!(flagsA & BodyFlag.Movable)) kind |= ContactFlag.Static;
  if (either & BodyFlag.StopAtImpact) kind |= ContactFlag.Stops;
  if (colliders.isOneWay(a) || colliders.isOneWay(b)) kind |= ContactFlag.OneWay;
  const resists =
    data[atA + ColliderField.RollingResistance] + data[atB + ColliderField.RollingResistance] > 0;
  if (resists || data[atA + ColliderField.SurfaceSpeed] + data[atB + ColliderField.SurfaceSpeed] !== 0) {
    kind |= ContactFlag.Driven;
  }
  if (
    bodies.data[bodyA * BodyField.Size + BodyField.Reach] +
      bodies.data[bodyB * BodyField.Size + BodyField.Reach] ===
    0
  ) {
    kind |= ContactFlag.Balls;
    contacts.doubles[(contact >> 1) + ContactPose.Radii] = radii;
    contacts.doubles[(contact >> 1) + ContactPose.RadiusB] = geometryB.convex.radius;
    ints[contact + Contact.Flags] &= ~(ContactFlag.TwoPoints | ContactFlag.NeedsSeamCheck);
  }
  ints[contact + Contact.Flags] =
    (ints[contact + Contact.Flags] & ~(ContactFlag.Kind | ContactFlag.Cached)) | kind;
}

/** Sets one of a contact's words from that field of both colliders. */
function mix(
  sim: Simulation,
  contact: number,
  word: Contact,
  field: ColliderField,
  ruleField: ColliderMeta,
  usual: Rule,
): void {
  const { data, meta } = sim.colliders;
  const { ints, floats } = sim.contacts;
  const a = ints[contact + Contact.ColliderA];
  const b = ints[contact + Contact.ColliderB];
  const x = data[a * ColliderField.Size + field];
  const y = data[b * ColliderField.Size + field];
  const rule: Rule =
    Math.max(meta[a * ColliderMeta.Size + ruleField], meta[b * ColliderMeta.Size + ruleField]) || usual;
  if (rule === Rule.Geometric) floats[contact + word] = Math.sqrt(x * y);
  else if (rule === Rule.Max) floats[contact + word] = x > y ? x : y;
  else if (rule === Rule.Min) floats[contact + word] = x < y ? x : y;
  else floats[contact + word] = rule === Rule.Average ? (x + y) / 2 : x * y;
}

function comesFirst({ bodies, colliders }: Simulation, a: number, b: number): boolean {
  const bodyA = colliders.body(a);
  const bodyB = colliders.body(b);
  const dynamicB = bodies.flags(bodyB) & BodyFlag.Dynamic;
  if ((bodies.flags(bodyA) & BodyFlag.Dynamic) !== dynamicB) return dynamicB !== 0;
  const reachA = bodies.data[bodyA * BodyField.Size + BodyField.Reach];
  const reachB = bodies.data[bodyB * BodyField.Size + BodyField.Reach];
  return reachA === reachB ? colliders.id(a) < colliders.id(b) : reachA > reachB;
}

/** Thousands of bodies on one spot would make millions of pairs. With a few each, they still spread out. */
export function refuseCrowd({ bodies, colliders }: Simulation, a: number, b: number): boolean {
  const { meta } = colliders;
  const pairs = Math.min(
    meta[a * ColliderMeta.Size + ColliderMeta.ContactCount],
    meta[b * ColliderMeta.Size + ColliderMeta.ContactCount],
  );
  if (pairs < CROWD_PAIRS) return false;
  const bodyA = colliders.body(a);
  const bodyB = colliders.body(b);
  if (!(bodies.flags(bodyA) & bodies.flags(bodyB) & BodyFlag.Dynamic)) {
    if (pairs < (colliders.isSensor(a) && colliders.isSensor(b) ? SENSOR_CROWD_PAIRS : MAX_CROWD_PAIRS))
      return false;
  } else if ((bodies.flags(bodyA) | bodies.flags(bodyB)) & BodyFlag.Bullet && pairs < MAX_CROWD_PAIRS) {
    const dx =
      bodies.data[bodyB * BodyField.Size + BodyField.X] - bodies.data[bodyA * BodyField.Size + BodyField.X];
    const dy =
      bodies.data[bodyB * BodyField.Size + BodyField.Y] - bodies.data[bodyA * BodyField.Size + BodyField.Y];
    const radii = colliders.geometries[a].innerRadius + colliders.geometries[b].innerRadius;
    if (dx * dx + dy * dy > radii * radii) return false;
  }
  // Only awake colliders are looked at again.
  if (bodies.flags(bodyA) & BodyFlag.Awake) colliders.changes[a] |= BoxChange.Crowded;
  if (bodies.flags(bodyB) & BodyFlag.Awake) colliders.changes[b] |= BoxChange.Crowded;
  return true;
}
