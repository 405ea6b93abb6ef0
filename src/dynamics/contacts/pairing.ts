// Which colliders make a contact, and what kind.
import { clamp } from '../../math/vector.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { ColliderField, ColliderMeta, Rule } from '../state/collider-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { DEEP_SHARE, ROUND_RECYCLE_SHARE } from '../state/tuning.js';
import { endTouch } from './touch.js';

/** Whether the bodies, filters and joints of two colliders let them be a pair. */
export function mayPair(state: State, a: number, b: number): boolean {
  const { bodies, colliders } = state;
  const bodyA = colliders.body(a);
  const bodyB = colliders.body(b);
  if (bodyA === bodyB || !colliders.passFilters(a, b)) return false;
  if (colliders.isSensor(a) || colliders.isSensor(b)) return true;
  const flagsA = bodies.flags(bodyA);
  const flagsB = bodies.flags(bodyB);
  if (!((flagsA | flagsB) & BodyFlag.Dynamic)) return false;
  return !(flagsA & flagsB & BodyFlag.Jointed && state.joints.keepsApart(bodyA, bodyB));
}

/** Makes the contact of two colliders that have none, if they may have one, and returns it or NONE. */
export function addContact(state: State, first: number, second: number): number {
  if (!mayPair(state, first, second)) return NONE;
  const inOrder = comesFirst(state, first, second);
  return makeContact(state, inOrder ? first : second, inOrder ? second : first);
}

/** Makes a contact with `a` and `b` in those places. */
export function makeContact(state: State, a: number, b: number): number {
  const { colliders, contacts } = state;
  const contact = contacts.add(a, b, colliders.body(a), colliders.body(b));
  describeContact(state, contact);
  if (contacts.flags(contact) & ContactFlag.Sensor) contacts.sensorCount++;
  return contact;
}

/** Removes a contact, and raises its end event if it was touching. */
export function removeContact(state: State, contact: number): void {
  const { contacts } = state;
  const flags = contacts.flags(contact);
  if (flags & ContactFlag.Touching) endTouch(state, contact);
  if (flags & ContactFlag.Sensor) contacts.sensorCount--;
  contacts.remove(contact);
}

/** Works out all that a contact takes from its colliders and bodies, and forgets its manifold. */
export function describeContact(state: State, contact: number): void {
  const { bodies, colliders, contacts, settings } = state;
  const ints = contacts.editWords(contact);
  const floats = contacts.edit(contact);
  const { data } = colliders;
  const a = ints[contact + Contact.ColliderA];
  const b = ints[contact + Contact.ColliderB];
  const bodyA = ints[contact + Contact.BodyA];
  const bodyB = ints[contact + Contact.BodyB];
  const flagsA = bodies.flags(bodyA);
  const either = flagsA | bodies.flags(bodyB);
  const atA = a * ColliderField.Size;
  const atB = b * ColliderField.Size;
  const radii = data[atA + ColliderField.Radius] + data[atB + ColliderField.Radius];

  // What `preSolve` has answered about this touch outlasts a change to its colliders.
  const asks = colliders.asks(a) || colliders.asks(b);
  const answer = asks ? ints[contact + Contact.Flags] & ContactFlag.Answer : 0;
  if (!(answer & ContactFlag.OwnFriction))
    mix(state, contact, Contact.Friction, ColliderField.Friction, ColliderMeta.FrictionRule, Rule.Geometric);
  if (!(answer & ContactFlag.OwnRestitution))
    mix(
      state,
      contact,
      Contact.Restitution,
      ColliderField.Restitution,
      ColliderMeta.RestitutionRule,
      Rule.Max,
    );
  const innerA = flagsA & BodyFlag.Dynamic ? data[atA + ColliderField.InnerRadius] : Infinity;
  const innerRadius = Math.max(Math.min(innerA, data[atB + ColliderField.InnerRadius]), settings.slop);
  floats[contact + Contact.InnerRadius] = innerRadius;
  floats[contact + Contact.RecycleDistance] = clamp(
    innerRadius * (radii > 0 ? ROUND_RECYCLE_SHARE : DEEP_SHARE),
    0,
    settings.recycleDistance,
  );

  let kind = asks ? ContactFlag.Asks | ContactFlag.Stops | answer : 0;
  if (colliders.isSensor(a) || colliders.isSensor(b)) kind |= ContactFlag.Sensor;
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
    contacts.setRadii(contact, radii, data[atB + ColliderField.Radius]);
  }
  ints[contact + Contact.Flags] =
    (ints[contact + Contact.Flags] & ~(ContactFlag.Kind | ContactFlag.Answer | ContactFlag.Cached)) | kind;
  contacts.noteRestitution(contact);
}

/** Sets one of a contact's words from that field of both colliders. */
function mix(
  state: State,
  contact: number,
  word: Contact,
  field: ColliderField,
  ruleField: ColliderMeta,
  usual: Rule,
): void {
  const { data, meta } = state.colliders;
  const { ints } = state.contacts;
  const floats = state.contacts.edit(contact);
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

/** Whether `a` is the contact's A: the one that is not dynamic, or else the larger, or else the older. */
function comesFirst({ bodies, colliders }: State, a: number, b: number): boolean {
  const bodyA = colliders.body(a);
  const bodyB = colliders.body(b);
  const dynamicB = bodies.flags(bodyB) & BodyFlag.Dynamic;
  if ((bodies.flags(bodyA) & BodyFlag.Dynamic) !== dynamicB) return dynamicB !== 0;
  const reachA = bodies.data[bodyA * BodyField.Size + BodyField.Reach];
  const reachB = bodies.data[bodyB * BodyField.Size + BodyField.Reach];
  return reachA === reachB ? colliders.id(a) < colliders.id(b) : reachA > reachB;
}
