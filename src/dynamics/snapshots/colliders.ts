// The tables `colliders` and `shapes`.
import { checkInteger } from '../../math/checks.js';
import { decodeShape } from '../../shapes/encoding.js';
import { BodyMeta } from '../state/body-store.js';
import type { Body } from '../api/body.js';
import { deriveFromMass } from '../bodies/mass.js';
import { releaseCollider } from '../bodies/attach-collider.js';
import { BoxChange, ColliderField, ColliderMeta } from '../state/collider-store.js';
import { Collider } from '../api/collider.js';
import type { Geometry } from '../state/geometry.js';
import { MAX_BODIES } from '../state/limits.js';
import type { Simulation } from '../simulation.js';
import { NONE } from '../state/slots.js';
import { checkColumns, COLLIDER_COLUMNS, readColumns, writeColumns } from './columns.js';
import { reconcile, rosterOf } from './handles.js';
import { expect, type Table } from './reader.js';
import type { Loading, Saving } from './snapshot.js';

export function saveColliders({ sim, writer, handles, bodyRows }: Saving): void {
  const { colliders } = sim;
  const list = (handles.colliders = colliders.all());
  const shapes: Geometry[] = (handles.shapes = []);
  const { ids, slots } = rosterOf(list);
  writer.table('colliders', list.length);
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
  writeColumns(writer, sim, COLLIDER_COLUMNS, slots);
  writer.lists(
    'shapes',
    shapes.map(({ record }) => record),
  );
}

export function loadColliders({ sim, reader, known, handles, world }: Loading): () => void {
  const { colliders, index } = sim;
  const table = reader.table('colliders');
  checkInteger(table.rows, 'the number of colliders', 0, MAX_BODIES);
  const ids = table.ids(world.nextCollider);
  const owners = table.references('body', reader.table('bodies'));
  const shapeRows = table.references('shape', reader.table('shapes'));
  const changes = table.column('changes', 'i32', 0, BoxChange.Renewed | BoxChange.Crowded);
  const shapes =
    known?.shapes ??
    reader
      .lists('shapes')
      .map((record) => colliders.table.lookUp(record) ?? colliders.table.find(decodeShape(record)));
  if (!known) checkValues(table);

  return () => {
    const list = (handles.colliders = reconcile(ids, colliders.all(), known?.colliders, {
      fits: (collider, row) => collider.body === handles.bodies[owners[row]],
      make: (row) => new Collider(ids[row], handles.bodies[owners[row]], NONE, shapes[shapeRows[row]]),
      retire: (collider) => releaseCollider(sim, collider),
    }));
    const slots = new Int32Array(list.length);
    for (let row = 0; row < slots.length; row++) {
      slots[row] = seat(sim, list[row], shapes[shapeRows[row]]);
      colliders.changes[slots[row]] = changes[row];
    }
    readColumns(table, sim, COLLIDER_COLUMNS, slots);
    colliders.previousBoxes.set(colliders.boxes);

    index.renewed.count = 0;
    index.stale = true;
    for (let row = 0; row < slots.length; row++) index.file(slots[row]);
    for (let row = 0; row < handles.bodies.length; row++) {
      const body = handles.bodies[row];
      relist(sim, body);
      deriveFromMass(sim, body.slot);
    }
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

/** Gives a collider its geometry, and a slot if it has none, and links it to its body. Returns the slot. */
function seat({ bodies, colliders }: Simulation, collider: Collider, geometry: Geometry): number {
  if (collider.slot === NONE) {
    colliders.handles[(collider.slot = colliders.add())] = collider;
    collider.last = undefined;
    colliders.table.retain(collider.geometry);
  }
  if (collider.geometry !== geometry) {
    colliders.table.release(collider.geometry);
    colliders.table.retain(geometry);
  }
  const { slot, body } = collider;
  const at = slot * ColliderMeta.Size;
  colliders.setGeometry(slot, (collider.geometry = geometry));
  colliders.data[slot * ColliderField.Size + ColliderField.Id] = collider.id;
  colliders.meta[at + ColliderMeta.Body] = body.slot;
  colliders.meta[at + ColliderMeta.ContactCount] = 0;
  colliders.meta[at + ColliderMeta.Next] = bodies.firstCollider(body.slot);
  return (bodies.meta[body.slot * BodyMeta.Size + BodyMeta.FirstCollider] = slot);
}

/** Makes a body's list of colliders agree with the store. One that already does is kept. */
export function relist({ bodies, colliders }: Simulation, body: Body): void {
  const first = bodies.firstCollider(body.slot);
  let slot = first;
  let i = body.colliderList.length;
  for (; i > 0 && slot !== NONE && body.colliderList[i - 1].slot === slot; i--) slot = colliders.next(slot);
  if (i === 0 && slot === NONE) return;
  const list: Collider[] = [];
  for (slot = first; slot !== NONE; slot = colliders.next(slot)) list.push(colliders.handle(slot));
  body.colliderList = list.reverse();
}
