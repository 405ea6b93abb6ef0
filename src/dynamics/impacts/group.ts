import { grow, IntList, NO_INTS } from '../../math/buffers.js';
import type { Kernel } from '../kernel/kernel.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { contactOf } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { HEAP_BODIES } from '../state/tuning.js';

/** Says whether a contact joins a group. */
export type ContactChoice = (state: State, kernel: Kernel, contact: number) => boolean;

/** The dynamic bodies that take part in an impact, with the contacts and joints that hold them. */
export class Group {
  readonly bodies = new IntList();
  readonly contacts = new IntList();
  readonly joints = new IntList();
  /** Whether a joint was left out for want of room. */
  hasCutJoints = false;
  /** The contacts that were left out for the same reason. */
  readonly cutContacts = new IntList();
  /** The sum of the bodies' masses. */
  mass = NaN;
  /** By slot: one more than a body's index in `bodies`, or zero. */
  private places = NO_INTS;

  /** Empties the group. */
  clear({ bodies }: State): void {
    for (let i = 0; i < this.bodies.count; i++) this.places[this.bodies.items[i]] = 0;
    this.places = grow(this.places, bodies.slots.capacity);
    this.bodies.count = this.contacts.count = this.joints.count = this.cutContacts.count = 0;
    this.hasCutJoints = false;
    this.mass = 0;
  }

  /** Adds a body if it is dynamic and not yet in. */
  add({ bodies }: State, body: number): void {
    if (this.places[body] !== 0 || !(bodies.flags(body) & BodyFlag.Dynamic)) return;
    this.bodies.push(body);
    this.mass += bodies.read(body, BodyField.Mass);
    this.places[body] = this.bodies.count;
  }

  /**
   * Grows the group breadth first, along joints and the chosen contacts. It stops at `HEAP_BODIES` bodies, and contacts
   * bring in no more bodies once it weighs `maxMass`.
   */
  spread(state: State, kernel: Kernel, maxMass: number, isChosen: ContactChoice): void {
    const { bodies, contacts, joints } = state;
    for (let i = 0; i < this.bodies.count; i++) {
      const body = this.bodies.items[i];
      for (let k = 0; bodies.flags(body) & BodyFlag.Jointed && k < joints.ofBody[body].length; k++) {
        const joint = joints.ofBody[body][k];
        const other = joints.otherBody(joint, body);
        if (!joints.isAtWork(joint) || this.hasSeen(other, i)) continue;
        if (this.reach(state, other, true)) this.joints.push(joint);
        else this.hasCutJoints = true;
      }
      for (let edge = bodies.firstEdge(body); edge !== NONE; edge = contacts.nextEdge(edge)) {
        const other = contacts.otherBody(edge);
        if (this.hasSeen(other, i) || !isChosen(state, kernel, contactOf(edge))) continue;
        (this.reach(state, other, this.mass < maxMass) ? this.contacts : this.cutContacts).push(
          contactOf(edge),
        );
      }
    }
  }

  /** Whether a body comes before `index` in the list, so that its contacts and joints have been visited. */
  private hasSeen(body: number, index: number): boolean {
    return this.places[body] !== 0 && this.places[body] <= index;
  }

  /** Takes in the body at the far end of a link. Returns false if the link must be left out. */
  private reach(state: State, body: number, isWanted: boolean): boolean {
    const flags = state.bodies.flags(body);
    if (this.places[body] !== 0 || !(flags & BodyFlag.Dynamic)) return true;
    if (!isWanted || this.bodies.count >= HEAP_BODIES || !(flags & BodyFlag.Awake)) return false;
    this.add(state, body);
    return true;
  }
}
