import { grow, IntList, NO_DOUBLES } from '../../math/buffers.js';
import { BodyFlag, type BodyStore } from './body-store.js';
import { IdIndex } from './id-index.js';
import { JointField, JointType } from './joint-record.js';
import { NONE, Slots } from './slots.js';

/** Shared by the bodies that have never had a joint. */
const NO_JOINTS: number[] = [];

/**
 * The awake joints, sorted by how they are solved. Their order follows from that of the awake bodies and from
 * ids, so keeping the plan from step to step saves time and changes no result.
 */
export class JointPlan {
  /** Those that the kernel solves four at once, and those that have no lane. */
  readonly packed = new IntList();
  readonly coupled = new IntList();
  /** The awake dynamic bodies with joints, as they were when it was made. */
  readonly movers = new IntList();
  /** Set when a joint comes, goes or changes its parts, and when one of its bodies changes. */
  isStale = true;
}

/** The joints of one world. A joint goes by the offset of its record, and its bodies carry `BodyFlag.Jointed`. */
export class JointStore {
  data: Readonly<Float64Array> = NO_DOUBLES;
  readonly slots = new Slots();
  readonly byId = new IdIndex();
  nextId = 1;
  /** How many gears it has ever had. */
  gearsAdded = 0;
  /** By body slot: its joints, in id order. */
  readonly ofBody: number[][] = [];
  readonly plan = new JointPlan();
  /** The joints that the solver has found broken in this step. */
  readonly broken = new Set<number>();
  /** The joints that have been released and still have handles. Their records last until the next `add`. */
  readonly released: number[] = [];

  constructor(private readonly bodies: BodyStore) {}

  /** `data`, for writing the record of this joint. */
  edit(at: number): Float64Array {
    this.slots.mark(at / JointField.Size);
    return this.data;
  }

  id(at: number): number {
    return this.data[at + JointField.Id];
  }

  type(at: number): JointType {
    return this.data[at + JointField.Type] | 0;
  }

  /** The joint with this id, or NONE. */
  find(id: number): number {
    const slot = this.byId.slotOf(id);
    return slot === NONE ? NONE : slot * JointField.Size;
  }

  /** The slot of A, for side 0, or of B. */
  body(at: number, side: number): number {
    return this.data[at + JointField.SlotA + side] | 0;
  }

  /** One of the joints that a gear couples: the first for side 0, or the second. Any other joint has NONE. */
  geared(at: number, side: number): number {
    return this.type(at) === JointType.Gear ? this.find(this.data[at + JointField.JointA + side]) : NONE;
  }

  /**
   * The body that a joint links into an island, on one side. A gear acts on both bodies of the joint that it couples
   * there, so if its own is not dynamic, it links the one that is.
   */
  linkedBody(at: number, side: number): number {
    const own = this.body(at, side);
    const geared = this.geared(at, side);
    if (geared === NONE || this.bodies.isDynamic(own)) return own;
    return this.body(geared, +this.bodies.isDynamic(this.body(geared, 1)));
  }

  /** The gears that couple a joint. A gear shares a body with each of its joints, and may be listed twice. */
  gearsOn(at: number): number[] {
    const { data, ofBody } = this;
    const id = this.id(at);
    // Worlds without gears skip the search, since either body may be the ground, with all the joints of a level.
    if (this.gearsAdded === 0) return [];
    return [...ofBody[this.body(at, 0)], ...ofBody[this.body(at, 1)]].filter(
      (other) =>
        this.type(other) === JointType.Gear &&
        (data[other + JointField.JointA] === id || data[other + JointField.JointB] === id),
    );
  }

  /** The slot of a joint's other body. */
  otherBody(at: number, body: number): number {
    return (this.data[at + JointField.SlotA] + this.data[at + JointField.SlotB] - body) | 0;
  }

  /** Takes in a record whose id is above all others, and returns its offset. Wakes nothing. */
  add(record: readonly number[], bodyA: number, bodyB: number): number {
    this.data = grow(this.data, (this.slots.count + 1) * JointField.Size);
    const slot = this.slots.take();
    const at = slot * JointField.Size;
    this.edit(at).set(record, at);
    this.edit(at).set([bodyA, bodyB], at + JointField.SlotA);
    this.byId.add(this.id(at), slot);
    if (this.type(at) === JointType.Gear) this.gearsAdded++;
    this.link(at);
    return at;
  }

  /** Enters a joint in the lists of its bodies. */
  link(at: number): void {
    const { ofBody } = this;
    this.plan.isStale = true;
    for (const body of this.bodiesOf(at)) {
      while (ofBody.length <= body) ofBody.push(NO_JOINTS);
      const joints = ofBody[body];
      let place = joints.length;
      while (place > 0 && this.id(joints[place - 1]) > this.id(at)) place--;
      if (joints === NO_JOINTS) ofBody[body] = [at];
      else joints.splice(place, 0, at);
      this.bodies.setFlag(body, BodyFlag.Jointed, true);
    }
  }

  /** Takes it out of them. */
  unlink(at: number): void {
    this.plan.isStale = true;
    for (const body of this.bodiesOf(at)) {
      const joints = this.ofBody[body];
      joints.splice(joints.lastIndexOf(at), 1);
      this.bodies.setFlag(body, BodyFlag.Jointed, joints.length > 0);
    }
  }

  /** Frees a joint's slot. Wakes nothing. */
  release(at: number): void {
    this.unlink(at);
    this.byId.delete(this.id(at));
    this.slots.release(at / JointField.Size);
    this.released.push(at);
  }

  /** Frees all slots, for a restore. Wakes nothing. */
  clear(): void {
    for (const slot of [...this.byId.all()].reverse()) this.release(slot * JointField.Size);
    this.released.length = 0;
  }

  /** Whether a joint acts: it has not just broken, and no body of it, or of a joint that it gears, is disabled. */
  isAtWork(at: number): boolean {
    const { bodies } = this;
    if ((bodies.flags(this.body(at, 0)) | bodies.flags(this.body(at, 1))) & BodyFlag.Disabled) return false;
    if (this.broken.size > 0 && this.broken.has(at)) return false;
    if (this.type(at) !== JointType.Gear) return true;
    return this.isAtWork(this.geared(at, 0)) && this.isAtWork(this.geared(at, 1));
  }

  /** Whether a joint keeps two bodies from colliding. */
  keepsApart(bodyA: number, bodyB: number): boolean {
    const body = this.ofBody[bodyA].length < this.ofBody[bodyB].length ? bodyA : bodyB;
    const joints = this.ofBody[body];
    for (let i = 0; i < joints.length; i++) {
      const isBetween = this.otherBody(joints[i], body) === bodyA + bodyB - body;
      if (isBetween && this.data[joints[i] + JointField.CollideConnected] === 0) return true;
    }
    return false;
  }

  /** A mouse joint may have only one. */
  private bodiesOf(at: number): Set<number> {
    return new Set([this.body(at, 0), this.body(at, 1)]);
  }

  /** Zeroes a joint's impulses and its reaction. */
  forgetImpulses(at: number): void {
    const data = this.edit(at);
    data.fill(0, at + JointField.AlongImpulse, at + JointField.ReactionTurn + 1);
    data[at + JointField.LimitImpulse] = 0;
    data[at + JointField.MotorImpulse] = 0;
    data[at + JointField.SpringImpulse] = 0;
  }
}
