import { IntList, NO_DOUBLES, NO_INTS } from '../../math/buffers.js';
import { BodyMeta, type BodyStore } from './body-store.js';
import { ColliderMeta, type ColliderStore } from './collider-store.js';
import { NONE, resized, Slots } from './slots.js';

/**
 * The record of two colliders whose boxes touch, in 32-bit words. A contact is named by its word offset.
 * It is in a linked list of each body; its edge in A's is that offset, and in B's the offset plus one, so
 * that adding an edge to a field of A gives the field of that side.
 *
 * B is dynamic unless a sensor is involved. Otherwise A is the larger, whose frame is the steadier.
 */
export const enum Contact {
  // Each 32 bytes lie on one cache line. Every step reads the first 24 words, of which eight are a ContactPose.
  ColliderA = 8,
  ColliderB,
  /** From A to B. It is a float, as are the fields down to `RecycleDistance`. */
  NormalX,
  NormalY,
  /** Add a {@link ContactPoint} to one of these. The fields of the two alternate. A lone point is cached twice. */
  FirstPoint,
  SecondPoint,
  /** The inner radius of the smaller shape that can be pushed. It scales how deep and how fast is too much. */
  InnerRadius = 18,
  /** How far the pair may shift before its manifold is found afresh. */
  RecycleDistance,
  BodyA,
  BodyB,
  Flags,
  /** The separation at the start of this step, or less. It is a float, as are the fields down to `RollingImpulse`. */
  Gap,
  // The next eight words, with the points' gaps and impulses, are read for a pair that is near.
  TangentImpulse = 28,
  /** The normal impulse over the whole of the last step. */
  Impulse,
  Friction,
  Restitution,
  RollingImpulse = 34,
  /** Counts its predictions, so that the impact queue can tell the latest. */
  Stamp,
  NextA,
  NextB,
  PreviousA,
  PreviousB,
  Size,
}

/** One point of a contact's manifold. */
export const enum ContactPoint {
  /** From B's centre of mass, on the world's axes. */
  X = 0,
  Y = 2,
  /** At the pose in ContactPose. */
  Separation = 4,
  /** At the start of this step, if the pair is near. */
  Gap = 12,
  /** In the last sub-step. */
  Impulse = 14,
  /** An integer. */
  Id = 20,
}

/** The pose at which a contact's manifold was found, in doubles from half its word offset. */
export const enum ContactPose {
  /** B's centre of mass less A's. */
  OffsetX,
  OffsetY,
  AngleA,
  AngleB,
  /** Two balls need no angles, and keep the sum of their radii and B's radius in their place. */
  Radii = AngleA,
  RadiusB = AngleB,
}

export const enum ContactFlag {
  // What kind of pair it is.
  Sensor = 1 << 0,
  Balls = 1 << 1,
  Bouncy = 1 << 2,
  /** One of the bodies is static, kinematic or a bullet, so that the two may never pass through each other. */
  Continuous = 1 << 3,
  OneWay = 1 << 4,
  /** It has rolling resistance or a surface speed. */
  Driven = 1 << 5,
  /** A is static, and may be one tile of many. */
  Static = 1 << 6,
  /** Its first touch is an impact at any speed, since one of the bodies may stop there. */
  Stops = 1 << 7,
  /** One of the colliders has `preSolve`. Such a contact also has `Stops`, so that its first touch is an impact. */
  Asks = 1 << 22,
  /** Its restitution is 1 or more. */
  Elastic = 1 << 27,
  Kind = ((1 << 8) - 1) | Asks | Elastic,

  // What lasts from step to step. Snapshots store these bits and `Struck` as they are, so give a new flag a new bit.
  /** It is in the active list. */
  Active = 1 << 8,
  /** It is new or changed, and must be looked at even if both bodies are at rest. */
  NeedsUpdate = 1 << 9,
  /** A begin event has been raised, and its end is pending. */
  Touching = 1 << 10,
  /** The solver has it, or had it when its bodies fell asleep. Islands hold together along these. */
  Solved = 1 << 11,
  /** The manifold can be reused while the pair stays near its ContactPose. */
  Cached = 1 << 12,
  TwoPoints = 1 << 13,
  /** `shouldCollide` said no. */
  Refused = 1 << 14,
  /** Removed, and left in the active list for the next pass to drop. */
  Dead = 1 << 15,
  /** The cached manifold is of a landing or on a seam, or has not been checked for one, and serves only as a bound on the gap. */
  NeedsSeamCheck = 1 << 16,
  /** `preSolve` has been asked about this touch. It may have let the pair pass, or replaced either value. */
  Asked = 1 << 23,
  Passes = 1 << 24,
  OwnFriction = 1 << 25,
  OwnRestitution = 1 << 26,
  Answer = Asked | Passes | OwnFriction | OwnRestitution,
  /** With any of these, the two colliders go through each other. */
  Intangible = Sensor | Refused | Passes,

  // What lasts one step.
  /** It has had an impact. */
  Struck = 1 << 17,
  /** It strikes at the present instant, and is waiting to be resolved or has been. */
  Due = 1 << 18,
  /** It was due at the present instant, and has no new prediction yet. */
  NeedsSearch = 1 << 19,
  /** It has left the active list for good, and is about to be removed. */
  Parted = 1 << 20,
  /** Its kinematic body has given all the impulse that it may. */
  Yielded = 1 << 28,
  /** It is listed for the soft solver's restitution. */
  Bounces = 1 << 29,
  /** The impact stage must look at it unless the solver has it. */
  Watched = 1 << 30,
}

/** All contacts. Three views share one buffer, and any `add` may replace them. */
export class ContactStore {
  ints: Readonly<Int32Array> = NO_INTS;
  floats: Readonly<Float32Array> = new Float32Array(0);
  doubles: Readonly<Float64Array> = NO_DOUBLES;
  /** The contacts that each step looks at, in the order in which they are solved. */
  readonly active = new IntList();
  /** How many involve a sensor. */
  sensorCount = 0;
  /** How many are `Dead`, and still have slots. */
  deadCount = 0;
  readonly slots = new Slots();
  /** For `contactsOf`: how many long lists it has walked since a contact was added, and its index once that is many. */
  longWalks = 0;
  byCollider: Map<number, Set<number>> | undefined = undefined;

  constructor(
    private readonly bodies: BodyStore,
    private readonly colliders: ColliderStore,
  ) {}

  /** Takes `ints` for the records. */
  setWords(ints: Int32Array): void {
    this.floats = new Float32Array(ints.buffer, ints.byteOffset, ints.length);
    this.doubles = new Float64Array(ints.buffer, ints.byteOffset, ints.length >> 1);
    this.ints = ints;
  }

  /** Makes an active contact with no kind and no manifold. */
  add(colliderA: number, colliderB: number, bodyA: number, bodyB: number): number {
    const contact = this.slots.take() * Contact.Size;
    this.dropIndex();
    if (contact === this.ints.length) {
      this.setWords(resized(this.ints, this.slots.capacity * Contact.Size));
      this.active.items = resized(this.active.items, this.slots.capacity);
    }
    const ints = this.editWords(contact);
    // Nothing of the slot's last contact may stay: a snapshot would not bring it back.
    for (let word = 0; word < Contact.Size; word++) ints[contact + word] = 0;
    ints[contact + Contact.ColliderA] = colliderA;
    ints[contact + Contact.ColliderB] = colliderB;
    ints[contact + Contact.BodyA] = bodyA;
    ints[contact + Contact.BodyB] = bodyB;
    ints[contact + Contact.Flags] = ContactFlag.Active | ContactFlag.NeedsUpdate;
    this.link(contact);
    this.link(contact + 1);
    this.active.push(contact);
    return contact;
  }

  dropIndex(): void {
    this.longWalks = 0;
    this.byCollider = undefined;
  }

  remove(contact: number): void {
    for (let edge = contact; edge < contact + 2; edge++) {
      this.unlink(edge);
      this.byCollider?.get(this.ints[edge + Contact.ColliderA])?.delete(contact);
    }
    if (!(this.flags(contact) & ContactFlag.Active)) return this.release(contact);
    this.write(contact, Contact.Flags, ContactFlag.Dead);
    this.deadCount++;
  }

  release(contact: number): void {
    if (this.flags(contact) & ContactFlag.Dead) this.deadCount--;
    this.slots.release((contact / Contact.Size) | 0);
  }

  /**
   * Puts a contact back in the active list. It also goes to the head of its bodies' lists, so that the
   * order of those follows from the order of the active list, and a snapshot need hold only that.
   */
  activate(contact: number): void {
    if (this.flags(contact) & ContactFlag.Active) return;
    this.setFlag(contact, ContactFlag.Active, true);
    for (let edge = contact; edge < contact + 2; edge++) {
      this.unlink(edge);
      this.link(edge);
    }
    this.active.push(contact);
  }

  flags(contact: number): number {
    return this.ints[contact + Contact.Flags];
  }

  setFlag(contact: number, flag: number, on: boolean): void {
    this.write(contact, Contact.Flags, on ? this.flags(contact) | flag : this.flags(contact) & ~flag);
  }

  /** `ints`, for writing the record of this contact or edge. */
  editWords(contact: number): Int32Array {
    this.slots.changed?.add((contact / Contact.Size) | 0);
    return this.ints;
  }

  /** `floats`, likewise. */
  edit(contact: number): Float32Array {
    this.editWords(contact);
    return this.floats;
  }

  write(contact: number, word: Contact, value: number): void {
    this.editWords(contact)[contact + word] = value;
  }

  /** Makes it a contact of two balls: the sum of their radii, and B's. */
  setRadii(contact: number, radii: number, radiusB: number): void {
    const doubles: Float64Array = this.doubles;
    doubles[(contact >> 1) + ContactPose.Radii] = radii;
    doubles[(contact >> 1) + ContactPose.RadiusB] = radiusB;
    this.setFlag(contact, ContactFlag.TwoPoints | ContactFlag.NeedsSeamCheck, false);
  }

  /** Sets the flags that follow from a contact's restitution. */
  noteRestitution(contact: number): void {
    this.setFlag(contact, ContactFlag.Bouncy, this.floats[contact + Contact.Restitution] > 0);
    this.setFlag(contact, ContactFlag.Elastic, this.floats[contact + Contact.Restitution] >= 1);
  }

  nextEdge(edge: number): number {
    return this.ints[edge + Contact.NextA];
  }

  /** The body at the far end of an edge. */
  otherBody(edge: number): number {
    return this.ints[(edge ^ 1) + Contact.BodyA];
  }

  private link(edge: number): void {
    const body = this.ints[edge + Contact.BodyA];
    const first = this.bodies.firstEdge(body);
    this.write(edge, Contact.NextA, first);
    this.write(edge, Contact.PreviousA, NONE);
    if (first !== NONE) this.write(first, Contact.PreviousA, edge);
    this.bodies.writeMeta(body, BodyMeta.FirstEdge, edge);
    this.countEdge(edge, 1);
  }

  private unlink(edge: number): void {
    const next = this.nextEdge(edge);
    const previous = this.ints[edge + Contact.PreviousA];
    if (next !== NONE) this.write(next, Contact.PreviousA, previous);
    if (previous !== NONE) this.write(previous, Contact.NextA, next);
    else this.bodies.writeMeta(this.ints[edge + Contact.BodyA], BodyMeta.FirstEdge, next);
    this.countEdge(edge, -1);
  }

  /** Changes the number of contacts of an edge's body and collider. */
  private countEdge(edge: number, change: number): void {
    const body = this.ints[edge + Contact.BodyA];
    const collider = this.ints[edge + Contact.ColliderA];
    this.bodies.editMeta(body)[body * BodyMeta.Size + BodyMeta.ContactCount] += change;
    this.colliders.editMeta(collider)[collider * ColliderMeta.Size + ColliderMeta.ContactCount] += change;
  }
}

/** The contact that an edge belongs to. */
export function contactOf(edge: number): number {
  return edge & ~1;
}
