// The table `contacts`, and those that keep them warm or hold what `preSolve` said.
import { makeContact } from '../contacts/pairing.js';
import { BodyFlag } from '../state/body-store.js';
import { BoxChange } from '../state/collider-store.js';
import { contactsOf } from '../state/contact-lookup.js';
import { Contact, ContactFlag, ContactPoint } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import {
  checkColumns,
  type Columns,
  FRICTION_COLUMNS,
  IMPULSE_COLUMNS,
  MANIFOLD_COLUMNS,
  readColumns,
  RESTITUTION_COLUMNS,
  SECOND_IMPULSE_COLUMNS,
  SECOND_POINT_COLUMNS,
  writeColumns,
} from './columns.js';
import type { Loading, Saving } from './parts.js';
import { expect, type Reader } from './reader.js';

const enum Stored {
  /** `Struck` is among them because a contact that falls asleep keeps it. */
  Flags = ContactFlag.Active |
    ContactFlag.NeedsUpdate |
    ContactFlag.Touching |
    ContactFlag.Solved |
    ContactFlag.Cached |
    ContactFlag.TwoPoints |
    ContactFlag.Refused |
    ContactFlag.NeedsSeamCheck |
    ContactFlag.Answer |
    ContactFlag.Struck,
}

/** A lone point is stored once, and these fields of it are cached twice. */
const LONE_POINT_FIELDS = [ContactPoint.X, ContactPoint.Y, ContactPoint.Separation];

/** Each table has a row for each contact with all of these flags. In other contacts its fields are stale. */
export const CACHES: readonly (readonly [table: string, flags: number, Columns])[] = [
  ['impulses', ContactFlag.Solved, IMPULSE_COLUMNS],
  ['secondImpulses', ContactFlag.Solved | ContactFlag.TwoPoints, SECOND_IMPULSE_COLUMNS],
  ['manifolds', ContactFlag.Cached, MANIFOLD_COLUMNS],
  ['secondPoints', ContactFlag.Cached | ContactFlag.TwoPoints, SECOND_POINT_COLUMNS],
  ['frictions', ContactFlag.OwnFriction, FRICTION_COLUMNS],
  ['restitutions', ContactFlag.OwnRestitution, RESTITUTION_COLUMNS],
];

/** Writes the table `contacts`, and their impulses and manifolds. */
export function saveContacts({ state, writer, colliderRows }: Saving): void {
  const slots = listContacts(state);
  const flags = new Int32Array(slots.length);
  const rowsA = new Int32Array(slots.length);
  const rowsB = new Int32Array(slots.length);
  const { ints } = state.contacts;
  for (let row = 0; row < flags.length; row++) {
    const contact = slots[row] * Contact.Size;
    flags[row] = ints[contact + Contact.Flags] & Stored.Flags;
    rowsA[row] = colliderRows[ints[contact + Contact.ColliderA]];
    rowsB[row] = colliderRows[ints[contact + Contact.ColliderB]];
  }
  writer.table('contacts', slots.length);
  writer.values('colliderA', 'i32', rowsA);
  writer.values('colliderB', 'i32', rowsB);
  writer.values('flags', 'i32', flags);
  for (const [name, wanted, columns] of CACHES) {
    const chosen = choose(flags, wanted, slots);
    writer.table(name, chosen.length);
    writeColumns(writer, state, columns, chosen);
  }
}

/**
 * The slots of the inactive contacts, by id, and then of the active ones in their order. Making them so gives each
 * body's list its order.
 */
function listContacts(state: State): Int32Array {
  const { ints, active, slots } = state.contacts;
  const list = new Int32Array(slots.count);
  let count = 0;
  if (slots.count > active.count) {
    for (const slot of state.bodies.byId.all()) {
      // A body that is awake has no inactive contact.
      if (state.bodies.flags(slot) & BodyFlag.Awake || state.bodies.contactCount(slot) === 0) continue;
      for (const contact of contactsOf(state, slot)) {
        if (ints[contact + Contact.BodyB] === slot && !(ints[contact + Contact.Flags] & ContactFlag.Active))
          list[count++] = contact / Contact.Size;
      }
    }
  }
  const { items } = active;
  for (let i = 0; i < active.count; i++) {
    const contact = items[i];
    if (!(ints[contact + Contact.Flags] & ContactFlag.Dead)) list[count++] = (contact / Contact.Size) | 0;
  }
  return list.subarray(0, count);
}

/** Checks the contacts, and returns the function that loads them. */
export function loadContacts({ state, reader, known }: Loading): () => void {
  const table = reader.table('contacts');
  const rowsA = table.references('colliderA', reader.table('colliders'));
  const rowsB = table.references('colliderB', reader.table('colliders'));
  const flags = table.column('flags', 'i32') as Int32Array;
  if (!known) checkPairs(reader, rowsA, rowsB, flags);
  // Without its caches a world starts cold: impulses are zero, and manifolds are found afresh.
  let kept: number = Stored.Flags;
  const caches = CACHES.map(([name, wanted, columns]) => {
    const cache = reader.table(name);
    const rows = choose(flags, wanted);
    expect(cache.rows === rows.length || cache.rows === 0, `its ${name} do not match its contacts`);
    if (cache.rows < rows.length && wanted & ContactFlag.Cached) kept &= ~ContactFlag.Cached;
    if (!known) checkColumns(cache, columns);
    return () => readColumns(cache, state, columns, rows);
  });

  return () => {
    const { contacts } = state;
    const { active } = contacts;
    const colliderSlots = state.colliders.byId.all();
    // An empty store hands out its slots in order, so each contact's slot is its row.
    contacts.slots.clear();
    contacts.sensorCount = contacts.deadCount = active.count = 0;
    for (let row = 0; row < flags.length; row++) {
      const contact = makeContact(state, colliderSlots[rowsA[row]], colliderSlots[rowsB[row]]);
      const kind = contacts.flags(contact) & ContactFlag.Kind;
      contacts.write(contact, Contact.Flags, kind | (flags[row] & kept));
      if (!(flags[row] & ContactFlag.Active)) active.count--;
    }
    for (const read of caches) read();
    const { ints } = contacts;
    for (let contact = 0; contact < flags.length * Contact.Size; contact += Contact.Size) {
      contacts.noteRestitution(contact);
      if (ints[contact + Contact.Flags] & ContactFlag.TwoPoints) continue;
      for (const field of LONE_POINT_FIELDS)
        contacts.write(contact, Contact.SecondPoint + field, ints[contact + Contact.FirstPoint + field]);
    }
  };
}

/** The rows that have all the `wanted` flags, or their `slots`. */
function choose(flags: Int32Array, wanted: number, slots?: Int32Array): Int32Array {
  const chosen = new Int32Array(flags.length);
  let count = 0;
  for (let row = 0; row < flags.length; row++) {
    chosen[count] = row;
    count += +((flags[row] & wanted) === wanted);
  }
  if (slots) for (let i = 0; i < count; i++) chosen[i] = slots[chosen[i]];
  return chosen.subarray(0, count);
}

/** Throws unless each pair is one that a step could have made, and is listed once. */
function checkPairs(reader: Reader, rowsA: Int32Array, rowsB: Int32Array, states: Int32Array): void {
  const colliders = reader.table('colliders');
  const owners = colliders.column('body', 'i32');
  const sensors = colliders.column('sensor', 'i32');
  const flags = reader.table('bodies').column('flags', 'i32');
  const isAwake = new Uint8Array(flags.length);
  for (const body of reader.table('awake').column('body', 'i32')) isAwake[body] = 1;
  const changes = colliders.column('changes', 'i32');
  const minX = colliders.column('minX', 'f64');
  const minY = colliders.column('minY', 'f64');
  const maxX = colliders.column('maxX', 'f64');
  const maxY = colliders.column('maxY', 'f64');
  // Each pair joins a list, kept by its lower row. Entries are one more than a row, so that zero ends a list.
  const first = new Int32Array(colliders.rows);
  const next = new Int32Array(rowsA.length);
  for (let row = 0; row < rowsA.length; row++) {
    const a = rowsA[row];
    const b = rowsB[row];
    const canYield = flags[owners[b]] & BodyFlag.Dynamic || sensors[a] || sensors[b];
    const isDisabled = (flags[owners[a]] | flags[owners[b]]) & BodyFlag.Disabled;
    expect(owners[a] !== owners[b] && canYield && !isDisabled, 'a contact joins colliders that cannot meet');
    // Boxes that came to touch again would give the pair a second contact.
    const touch = minX[a] <= maxX[b] && minX[b] <= maxX[a] && minY[a] <= maxY[b] && minY[b] <= maxY[a];
    const isActive = states[row] & ContactFlag.Active;
    expect(
      touch || (isActive && (changes[a] | changes[b]) & BoxChange.Renewed),
      'a contact joins colliders that are apart',
    );
    expect(isActive || !(isAwake[owners[a]] | isAwake[owners[b]]), 'an awake body has an inactive contact');
    next[row] = first[Math.min(a, b)];
    first[Math.min(a, b)] = row + 1;
  }
  const metBy = new Int32Array(colliders.rows);
  for (let lower = 0; lower < first.length; lower++) {
    for (let entry = first[lower]; entry > 0; entry = next[entry - 1]) {
      const upper = rowsA[entry - 1] + rowsB[entry - 1] - lower;
      expect(metBy[upper] !== lower + 1, 'a contact is listed twice');
      metBy[upper] = lower + 1;
    }
  }
}
