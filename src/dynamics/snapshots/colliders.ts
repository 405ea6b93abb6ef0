// The tables `colliders` and `shapes`.
import { checkInteger } from '../../math/checks.js';
import { linkCollider, releaseCollider } from '../bodies/attach-collider.js';
import { deriveFromMass } from '../bodies/mass.js';
import { BoxChange } from '../state/collider-store.js';
import type { Geometry } from '../state/geometry.js';
import { MAX_BODIES } from '../state/limits.js';
import { checkColumns, COLLIDER_COLUMNS, readColumns, writeColumns } from './columns.js';
import type { Loading, Saving } from './parts.js';
import { expect, type Table } from './reader.js';
import { matchSlots, rosterOf } from './roster.js';

/** Writes the tables `colliders` and `shapes`. */
export function saveColliders({ state, writer, shapes, bodyRows }: Saving): void {
  const { colliders } = state;
  const { ids, slots } = rosterOf(colliders);
  writer.table('colliders', ids.length);
  writer.values('id', 'f64', ids);
  writer.column('body', 'i32', (rows) => {
    for (let row = 0; row < rows.length; row++) rows[row] = bodyRows[colliders.body(slots[row])];
  });
  writer.column('shape', 'i32', (rows) => {
    // Rows are shared by content. Which colliders share an object depends on their history.
    const byKey = new Map<number, number>();
    let last: Geometry | undefined;
    for (let row = 0; row < rows.length; row++) {
      const geometry = colliders.geometries[slots[row]];
      if (geometry === last) {
        rows[row] = rows[row - 1];
        continue;
      }
      last = geometry;
      let shape = byKey.get(geometry.key);
      if (shape === undefined || !(shapes[shape] === geometry || shapes[shape].encodes(geometry.record))) {
        byKey.set(geometry.key, (shape = shapes.push(geometry) - 1));
      }
      rows[row] = shape;
    }
  });
  writer.column('changes', 'i32', (changes) => {
    for (let row = 0; row < changes.length; row++) changes[row] = colliders.changes[slots[row]];
  });
  writeColumns(writer, state, COLLIDER_COLUMNS, slots);
  writer.lists(
    'shapes',
    shapes.map(({ record }) => record),
  );
}

/** Checks the colliders, and returns the function that loads them. */
export function loadColliders({ state, reader, known, world }: Loading): () => void {
  const { colliders, index } = state;
  const table = reader.table('colliders');
  checkInteger(table.rows, 'the number of colliders', 0, MAX_BODIES);
  const ids = table.ids(world.nextCollider);
  const owners = table.references('body', reader.table('bodies'));
  const shapeRows = table.references('shape', reader.table('shapes'));
  const changes = table.column('changes', 'i32', 0, BoxChange.Unknown);
  const shapes = known?.shapes ?? reader.lists('shapes').map((record) => colliders.table.decode(record));
  if (!known) checkValues(table);

  return () => {
    const bodySlots = state.bodies.byId.all();
    const add = (row: number): number => {
      const slot = colliders.add(ids[row]);
      colliders.table.retain((colliders.geometries[slot] = shapes[shapeRows[row]]));
      return slot;
    };
    const slots = matchSlots(colliders, ids, add, (slot) => releaseCollider(state, slot));
    for (let row = 0; row < slots.length; row++) {
      colliders.replaceGeometry(slots[row], shapes[shapeRows[row]]);
      linkCollider(state, bodySlots[owners[row]], slots[row]);
      colliders.setChanges(slots[row], changes[row]);
    }
    readColumns(table, state, COLLIDER_COLUMNS, slots);
    colliders.previousBoxes.set(colliders.boxes);

    index.renewed.count = 0;
    for (let row = 0; row < slots.length; row++) index.outdateLeaf(slots[row]);
    for (const body of bodySlots) deriveFromMass(state, body);
  };
}

function checkValues(table: Table): void {
  checkColumns(table, COLLIDER_COLUMNS);
  for (const axis of 'XY') {
    const least = table.column(`min${axis}`, 'f64');
    const most = table.column(`max${axis}`, 'f64');
    for (let row = 0; row < least.length; row++) expect(least[row] <= most[row], 'a box is inside out');
  }
}
