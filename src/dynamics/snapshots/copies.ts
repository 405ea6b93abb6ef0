// Whole copies of the stores, made beside a world's latest snapshots. Bringing one back is several times quicker
// than reading the columns, and gives the same future.
import { Box } from '../../broadphase/box.js';
import { NO_BYTES } from '../../math/buffers.js';
import { BodyField, BodyMeta } from '../state/body-store.js';
import { ColliderField, ColliderMeta } from '../state/collider-store.js';
import { Contact } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import type { TableEntry } from './format.js';
import { type Roster, rosterOf } from './roster.js';

/** A world keeps no more copies than this, and they take no more bytes than that. */
const MAX_COPIES = 32;
const MAX_BYTES = 32 << 20;

/** After this many snapshots with no rollback, a world lets its copies go. */
const MAX_IDLE = 120;

/** The numbers of the stores of bodies, colliders and contacts at one time. */
export class Copy {
  /** That of its snapshot. */
  serial = -1;
  /** That of its snapshot, which then need not be parsed. */
  directory: readonly TableEntry[] = [];
  /** The rosters of the stores. */
  bodies!: Roster;
  colliders!: Roster;
  private bytes = NO_BYTES;
  private counts: number[] = [];
  private sensorCount = 0;

  /** Copies the stores, unless that would take more than `limit` bytes. */
  take(state: State, serial: number, limit: number): void {
    const parts = partsOf(state);
    const size = parts.reduce((sum, part) => sum + part.length, 0);
    this.serial = -1;
    if (this.bytes.length > limit) this.bytes = NO_BYTES;
    if (size > limit) return;
    if (size > this.bytes.length) this.bytes = new Uint8Array(Math.min(size + (size >> 3), limit));
    let at = 0;
    for (const part of parts) {
      this.bytes.set(part, at);
      at += part.length;
    }
    this.counts = countersOf(state).map(({ count }) => count);
    this.sensorCount = state.contacts.sensorCount;
    this.bodies = rosterOf(state.bodies);
    this.colliders = rosterOf(state.colliders);
    this.serial = serial;
  }

  /** Overwrites the stores, which have room because they never shrink. */
  bringBack(state: State): void {
    countersOf(state).forEach((counter, i) => (counter.count = this.counts[i]));
    state.contacts.sensorCount = this.sensorCount;
    for (const key of ['bodies', 'colliders'] as const) {
      const { ids, order } = this[key];
      if (state[key].byId.all() !== order) state[key].byId.reset(ids, order);
    }
    let at = 0;
    for (const part of partsOf(state)) part.set(this.bytes.subarray(at, (at += part.length)));
  }
}

/** A ring of copies, as long as the world's deepest rollback. A world that never goes back makes none. */
export class Copies {
  private readonly ring: Copy[] = [];
  private taken = 0;
  /** What `taken` was at the last rollback. */
  private lastUsed = 0;

  /** Copies the stores over the oldest copy, and returns the serial number of their snapshot. */
  add(state: State, directory: readonly TableEntry[]): number {
    const { ring } = this;
    if (this.taken - this.lastUsed > MAX_IDLE) ring.length = 0;
    const oldest = ring.shift();
    if (oldest) {
      ring.push(oldest);
      oldest.take(state, this.taken, Math.floor(MAX_BYTES / ring.length));
      oldest.directory = directory;
    }
    return this.taken++;
  }

  /** The copy for a snapshot, if it is still there. If not, the next rollback as deep will find one. */
  find(serial: number): Copy | undefined {
    const { ring } = this;
    const depth = this.taken - serial;
    if (depth > MAX_COPIES) return undefined;
    this.lastUsed = this.taken;
    while (ring.length < depth) ring.unshift(new Copy());
    return ring.find((copy) => copy.serial === serial);
  }
}

/** Their counts say how much of each array is in use. */
function countersOf({ bodies, colliders, contacts }: State): { count: number }[] {
  return [
    bodies.awake,
    contacts.active,
    ...[bodies, colliders, contacts].flatMap(({ slots }) => [slots, slots.free]),
  ];
}

/** The bytes in use of each array. */
function partsOf({ bodies, colliders, contacts }: State): Uint8Array[] {
  const frees = [bodies, colliders, contacts].map(({ slots }) => slots.free);
  const [bodyEnd, colliderEnd, contactEnd] = [bodies, colliders, contacts].map(
    ({ slots }) => slots.count + slots.free.count,
  );
  const part = (array: Float64Array | Int32Array | Uint8Array, length: number): Uint8Array =>
    new Uint8Array(array.buffer, array.byteOffset, length * array.BYTES_PER_ELEMENT);
  return [
    part(bodies.data, bodyEnd * BodyField.Size),
    part(bodies.meta, bodyEnd * BodyMeta.Size),
    part(colliders.data, colliderEnd * ColliderField.Size),
    part(colliders.meta, colliderEnd * ColliderMeta.Size),
    part(colliders.boxes, colliderEnd * Box.Size),
    part(contacts.ints, contactEnd * Contact.Size),
    ...[bodies.awake, contacts.active, ...frees].map(({ items, count }) => part(items, count)),
    part(colliders.changes, colliderEnd),
  ];
}
