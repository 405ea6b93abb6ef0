// The tables `bodies` and `awake`.
import { checkInteger } from '../../math/checks.js';
import { BODY_OPTIONS } from '../state/body-options.js';
import { isolate } from '../islands/union-find.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { MAX_BODIES, MIN_MASS } from '../state/limits.js';
import { NONE } from '../state/slots.js';
import { BODY_COLUMNS, checkColumns, readColumns, writeColumns } from './columns.js';
import type { Loading, Saving } from './parts.js';
import { expect } from './reader.js';
import { matchSlots, rosterOf } from './roster.js';

/** The flags that are stored: those of the options, and these. `Awake` follows from the table of that name, and `Jointed` from the joints. */
const STORED_FLAGS = /* @__PURE__ */ (() =>
  BODY_OPTIONS.flags.reduce(
    (flags, { field }) => flags | field,
    BodyFlag.Movable |
      BodyFlag.Disabled |
      BodyFlag.CustomMass |
      BodyFlag.Drag |
      BodyFlag.HasTarget |
      BodyFlag.InHeap |
      BodyFlag.Corrected |
      BodyFlag.Calm,
  ))();

/** Writes the tables `bodies` and `awake`. */
export function saveBodies({ state, writer, bodyRows }: Saving): void {
  const { bodies } = state;
  const { ids, slots } = rosterOf(bodies);
  writer.table('bodies', ids.length);
  writer.values('id', 'f64', ids);
  writer.column('flags', 'i32', (flags) => {
    for (let row = 0; row < flags.length; row++) flags[row] = bodies.flags(slots[row]) & STORED_FLAGS;
  });
  writeColumns(writer, state, BODY_COLUMNS, slots);
  writer.table('awake', bodies.awake.count);
  writer.column('body', 'i32', (rows) => {
    for (let i = 0; i < rows.length; i++) rows[i] = bodyRows[bodies.awake.items[i]];
  });
}

/** Checks the bodies, and returns the function that loads them. That leaves them with no colliders, contacts or joints. */
export function loadBodies({ state, reader, known, world }: Loading): () => void {
  const table = reader.table('bodies');
  checkInteger(table.rows, 'the number of bodies', 0, MAX_BODIES);
  const ids = table.ids(world.nextBody);
  const flags = table.column('flags', 'i32');
  const masses = table.column('mass', 'f64');
  const awake = reader.table('awake').references('body', table);
  if (!known) checkColumns(table, BODY_COLUMNS);
  for (let row = 0; row < flags.length; row++) {
    const hasMass = masses[row] >= MIN_MASS || !(flags[row] & (BodyFlag.Dynamic | BodyFlag.CustomMass));
    expect(hasMass && ~flags[row] & BodyFlag.Movable, 'a body has no mass or two types');
  }
  const seen = new Uint8Array(table.rows);
  for (let i = 0; i < awake.length; i++) {
    const own = flags[awake[i]];
    expect(
      seen[awake[i]]++ === 0 && own & BodyFlag.Movable && !(own & BodyFlag.Disabled),
      'a body is wrongly awake',
    );
  }

  return () => {
    const { bodies } = state;
    state.joints.clear();
    const slots = matchSlots(
      bodies,
      ids,
      (row) => bodies.add(ids[row]),
      (slot) => bodies.release(slot),
    );
    readColumns(table, state, BODY_COLUMNS, slots);
    for (let row = 0; row < slots.length; row++) {
      const data = bodies.edit(slots[row]);
      const meta = bodies.editMeta(slots[row]);
      const at = slots[row] * BodyField.Size;
      const metaAt = slots[row] * BodyMeta.Size;
      const isDynamic = flags[row] & BodyFlag.Dynamic;
      meta[metaAt + BodyMeta.Flags] = flags[row] & STORED_FLAGS;
      meta[metaAt + BodyMeta.FirstCollider] = meta[metaAt + BodyMeta.FirstEdge] = NONE;
      meta[metaAt + BodyMeta.ContactCount] = 0;
      data[at + BodyField.CenterX] = isDynamic ? data[at + BodyField.CentroidX] : 0;
      data[at + BodyField.CenterY] = isDynamic ? data[at + BodyField.CentroidY] : 0;
      isolate(meta, slots[row]);
      bodies.haltPath(slots[row]);
      bodies.updateRotation(slots[row]);
    }
    bodies.awake.count = 0;
    for (let i = 0; i < awake.length; i++) bodies.addAwake(slots[awake[i]]);
  };
}
