import { grow, IntList, NO_INTS } from '../../../math/buffers.js';
import { Pose } from '../../../math/pose.js';
import { setRotation } from '../../../math/trigonometry.js';
import type { Kernel } from '../../kernel/kernel.js';
import { BodyField, BodyFlag } from '../../state/body-store.js';
import { contactOf } from '../../state/contact-store.js';
import { NONE } from '../../state/slots.js';
import type { State } from '../../state/state.js';
import { Motion, RowSet } from './row-set.js';

/** Says whether a contact joins a group. */
export type ContactChoice = (state: State, kernel: Kernel, contact: number) => boolean;

/** Dynamic bodies that are solved together, with the contacts and joints that hold them, and their rows. */
export class Group {
  readonly bodies = new IntList();
  readonly contacts = new IntList();
  readonly joints = new IntList();
  /** Whether a joint was left out for want of room. */
  hasCutJoints = false;
  /** The contacts that were left out for the same reason. */
  readonly cutContacts = new IntList();
  readonly set = new RowSet();
  /** The member that stands for fixed points in the world. */
  ground = 0;
  /** The sum of the masses, and of the inertias about the first body. */
  mass = NaN;
  inertia = NaN;
  /** By slot: one more than a body's index in `bodies` or, once they are loaded, than its member. Otherwise zero. */
  private places = NO_INTS;
  private readonly rotation = new Pose();

  /** Empties the group. */
  clear({ bodies }: State): void {
    this.unload();
    this.places = grow(this.places, bodies.slots.capacity);
    this.bodies.count = this.contacts.count = this.joints.count = this.cutContacts.count = 0;
    this.hasCutJoints = false;
  }

  /** Adds a body if it is dynamic and not yet in. */
  add({ bodies }: State, body: number): void {
    if (this.places[body] !== 0 || !(bodies.flags(body) & BodyFlag.Dynamic)) return;
    this.bodies.push(body);
    this.places[body] = this.bodies.count;
  }

  /** Spreads outward from the bodies that are in, along their joints and the chosen contacts, up to `maxBodies`. */
  spread(state: State, kernel: Kernel, maxBodies: number, isChosen: ContactChoice): void {
    const { bodies, contacts, joints } = state;
    for (let i = 0; i < this.bodies.count; i++) {
      const body = this.bodies.items[i];
      for (let k = 0; bodies.flags(body) & BodyFlag.Jointed && k < joints.ofBody[body].length; k++) {
        const joint = joints.ofBody[body][k];
        const other = joints.otherBody(joint, body);
        if (!joints.isAtWork(joint) || this.hasSeen(other, i)) continue;
        if (this.reach(state, other, maxBodies)) this.joints.push(joint);
        else this.hasCutJoints = true;
      }
      for (let edge = bodies.firstEdge(body); edge !== NONE; edge = contacts.nextEdge(edge)) {
        const other = contacts.otherBody(edge);
        if (this.hasSeen(other, i) || !isChosen(state, kernel, contactOf(edge))) continue;
        (this.reach(state, other, maxBodies) ? this.contacts : this.cutContacts).push(contactOf(edge));
      }
    }
  }

  /** Makes the bodies the unknowns. The farthest comes first, which keeps the exact solver's matrix narrow. */
  load(state: State): void {
    const { set } = this;
    this.unload();
    for (let i = this.bodies.count - 1; i >= 0; i--) this.loadMember(state, this.bodies.items[i]);
    this.ground = set.unknowns = set.membersEnd;
    set.addMember(NONE);
    for (let i = this.ground; i < set.membersEnd; i++)
      set.poses[i] = set.velocities[i] = set.rotations[i] = 0;
    set.rotations[this.ground + Motion.X] = 1;

    const { masses, poses } = set;
    this.mass = this.inertia = 0;
    for (let member = 0; member < set.unknowns; member += Motion.Size) {
      const x = poses[member + Motion.X] - poses[Motion.X];
      const y = poses[member + Motion.Y] - poses[Motion.Y];
      this.mass += masses[member + Motion.X];
      this.inertia += masses[member + Motion.Angle] + masses[member + Motion.X] * (x * x + y * y);
    }
  }

  /** The member for a body, once the group is loaded. A body from outside the group is taken as immovable. */
  memberOf(state: State, body: number): number {
    return this.places[body] === 0 ? this.loadMember(state, body) : this.places[body] - 1;
  }

  /** Sets a member's cosine and sine from its angle. */
  updateRotation(member: number): void {
    const { rotation, set } = this;
    rotation.angle = set.poses[member + Motion.Angle];
    setRotation(rotation);
    set.rotations[member + Motion.X] = rotation.cos;
    set.rotations[member + Motion.Y] = rotation.sin;
  }

  private unload(): void {
    const { set, places } = this;
    for (let i = 0; i < this.bodies.count; i++) places[this.bodies.items[i]] = 0;
    for (let member = this.ground + Motion.Size; member < set.membersEnd; member += Motion.Size)
      places[set.slots[member]] = 0;
    set.clear();
  }

  /** Whether the walk has been through a body's links before it came to the body at `index`. */
  private hasSeen(body: number, index: number): boolean {
    return this.places[body] !== 0 && this.places[body] <= index;
  }

  /** Takes in the body at the far end of a link. Returns false if the link must be left out. */
  private reach(state: State, body: number, maxBodies: number): boolean {
    const flags = state.bodies.flags(body);
    if (this.places[body] !== 0 || !(flags & BodyFlag.Dynamic)) return true;
    if (this.bodies.count >= maxBodies || !(flags & BodyFlag.Awake)) return false;
    this.add(state, body);
    return true;
  }

  /** Loads a body as it is at `state.now`. */
  private loadMember({ bodies, now }: State, body: number): number {
    const { data } = bodies;
    const member = this.set.addMember(body);
    const { poses, rotations, velocities, accelerations, masses, dampings } = this.set;
    const at = body * BodyField.Size;
    const since = now - data[at + BodyField.Time];
    this.places[body] = member + 1;
    const accelerationX = (accelerations[member + Motion.X] = data[at + BodyField.AccelerationX]);
    const accelerationY = (accelerations[member + Motion.Y] = data[at + BodyField.AccelerationY]);
    accelerations[member + Motion.Angle] = 0;
    poses[member + Motion.X] =
      data[at + BodyField.X] + (data[at + BodyField.PathX] + 0.5 * accelerationX * since) * since;
    poses[member + Motion.Y] =
      data[at + BodyField.Y] + (data[at + BodyField.PathY] + 0.5 * accelerationY * since) * since;
    poses[member + Motion.Angle] = data[at + BodyField.Angle] + data[at + BodyField.PathSpin] * since;
    velocities[member + Motion.X] = data[at + BodyField.VelocityX] + accelerationX * since;
    velocities[member + Motion.Y] = data[at + BodyField.VelocityY] + accelerationY * since;
    velocities[member + Motion.Angle] = data[at + BodyField.Spin];
    masses[member + Motion.X] = masses[member + Motion.Y] = data[at + BodyField.Mass];
    this.set.freedoms[member + Motion.X] = +!(bodies.flags(body) & BodyFlag.LockX);
    this.set.freedoms[member + Motion.Y] = +!(bodies.flags(body) & BodyFlag.LockY);
    masses[member + Motion.Angle] =
      data[at + BodyField.InverseInertia] > 0 ? data[at + BodyField.Inertia] : 0;
    dampings[member + Motion.X] = dampings[member + Motion.Y] = dampings[member + Motion.Angle] = 0;
    rotations[member + Motion.X] = data[at + BodyField.Cos];
    rotations[member + Motion.Y] = data[at + BodyField.Sin];
    if (data[at + BodyField.PathSpin] * since !== 0) this.updateRotation(member);
    return member;
  }
}
