// The contacts that strike at one instant and share bodies, loaded into one system of impulses.
import { grow, IntList, NO_DOUBLES } from '../../math/buffers.js';
import { ManifoldPoint } from '../../narrowphase/manifold.js';
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Query } from '../kernel/narrow-layout.js';
import { BodyField } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { ImpulseSystem, Member, Row } from './impulse-system.js';
import { bounceThreshold, isRattling } from './predict.js';

/** What a cluster knows of one of its contacts. */
export const enum Hit {
  Contact,
  /** The offsets of its bodies' members. */
  A,
  B,
  /** Its normal rows, from this offset up to the next field's. There are none if it turned out not to touch. */
  FirstRow,
  EndRow,
  /** The middle of its points, from B's centre; and B's centre less A's. */
  X,
  Y,
  ApartX,
  ApartY,
  Separation,
  /** Whose flat face the normal belongs to. */
  Faces,
  /** The fastest approach at any of its points. */
  Speed,
  /** Zero if it is too slow to bounce. */
  Restitution,
  Size,
}

export class Cluster {
  readonly system = new ImpulseSystem();
  /** The slot of each member. An immovable body is a member once for each of its contacts. */
  readonly bodies = new IntList();
  hits = NO_DOUBLES;
  hitsEnd = 0;
  /** The offset at which the normal rows end and the friction rows begin. */
  normalsEnd = 0;

  clear(): void {
    this.bodies.count = this.hitsEnd = this.system.membersEnd = this.system.rowsEnd = 0;
  }

  /** Adds a body with its real velocity, and returns the offset of its member. It must have been advanced to now. */
  addBody({ bodies: { data } }: State, body: number): number {
    const member = this.system.addMember();
    const { members } = this.system;
    const at = body * BodyField.Size;
    members[member + Member.InverseMass] = data[at + BodyField.InverseMass];
    members[member + Member.InverseInertia] = data[at + BodyField.InverseInertia];
    members[member + Member.VelocityX] = data[at + BodyField.VelocityX];
    members[member + Member.VelocityY] = data[at + BodyField.VelocityY];
    members[member + Member.Spin] = data[at + BodyField.Spin];
    this.bodies.push(body);
    return member;
  }

  /** Adds a contact between two members, with a row for each point that touches. */
  addContact(state: State, { doubles, run }: Kernel, contact: number, a: number, b: number): void {
    const { system } = this;
    const { ints, floats } = state.contacts;
    const { settings } = state;
    doubles[Setting.Now] = state.now;
    const end = Query.Points + run.measureContact(contact) * ManifoldPoint.Size;
    const apartX = doubles[Query.ApartX];
    const apartY = doubles[Query.ApartY];
    const normalX = doubles[Query.NormalX];
    const normalY = doubles[Query.NormalY];
    const isRepeat = ints[contact + Contact.Flags] & ContactFlag.Struck;
    const reach = isRepeat && isRattling(state, contact) ? settings.slop : settings.touchDistance;

    const firstRow = system.rowsEnd;
    let count = 0;
    let sumX = 0;
    let sumY = 0;
    let speed = -Infinity;
    for (let at: number = Query.Points; at < end; at += ManifoldPoint.Size) {
      if (doubles[at + ManifoldPoint.Separation] > reach) continue;
      const x = doubles[at + ManifoldPoint.X];
      const y = doubles[at + ManifoldPoint.Y];
      const row = system.addRow();
      const { rows } = system;
      rows[row + Row.A] = a;
      rows[row + Row.B] = b;
      rows[row + Row.DirectionX] = normalX;
      rows[row + Row.DirectionY] = normalY;
      // A ball's normal runs through its centre, whatever rounding says.
      rows[row + Row.ArmA] = isBall(state, ints[contact + Contact.BodyA])
        ? 0
        : (x + apartX) * normalY - (y + apartY) * normalX;
      rows[row + Row.ArmB] = isBall(state, ints[contact + Contact.BodyB]) ? 0 : x * normalY - y * normalX;
      system.resetRow(row);
      if (-rows[row + Row.Start] > speed) speed = -rows[row + Row.Start];
      count++;
      sumX += x;
      sumY += y;
    }

    const hit = this.hitsEnd;
    const hits = (this.hits = grow(this.hits, (this.hitsEnd += Hit.Size)));
    const bounces = speed > bounceThreshold(state, contact);
    hits[hit + Hit.Contact] = contact;
    hits[hit + Hit.A] = a;
    hits[hit + Hit.B] = b;
    hits[hit + Hit.FirstRow] = firstRow;
    hits[hit + Hit.EndRow] = this.normalsEnd = system.rowsEnd;
    hits[hit + Hit.X] = sumX / count;
    hits[hit + Hit.Y] = sumY / count;
    hits[hit + Hit.ApartX] = apartX;
    hits[hit + Hit.ApartY] = apartY;
    hits[hit + Hit.Separation] = doubles[Query.Separation];
    hits[hit + Hit.Faces] = isRepeat ? run.findFaces() : 0;
    hits[hit + Hit.Speed] = speed;
    hits[hit + Hit.Restitution] = bounces ? floats[contact + Contact.Restitution] : 0;
  }

  /** The normal impulse that a hit has been given. */
  impulseOf(hit: number): number {
    let sum = 0;
    for (let row = this.hits[hit + Hit.FirstRow] | 0; row < this.hits[hit + Hit.EndRow]; row += Row.Size) {
      sum += this.system.rows[row + Row.Impulse];
    }
    return sum;
  }

  /** The slot of the body that is the member at an offset. */
  bodyOf(member: number): number {
    return this.bodies.items[(member / Member.Size) | 0];
  }
}

function isBall({ bodies }: State, body: number): boolean {
  return bodies.data[body * BodyField.Size + BodyField.Reach] === 0;
}
