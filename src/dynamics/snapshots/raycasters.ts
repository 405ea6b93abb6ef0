// The table `raycasters`, and the filters that they and characters have.
import { checkInteger, checkNumber, checkRange, checkVector } from '../../math/checks.js';
import type { FilterRecord, RaycasterRecord } from '../state/query-records.js';
import { NONE } from '../state/slots.js';
import { checkBits } from '../state/value-types.js';
import type { Row } from './format.js';
import type { Loading, Saving } from './parts.js';
import { expect, type Reader } from './reader.js';

/** Stands in the column `mask` for a filter that has none. */
const NO_MASK = 0.5;

/** A character or a raycaster, as `saveFiltered` takes it. */
export interface Filtered {
  body: number;
  filter: FilterRecord;
  columns: Row;
}

/** They only look on, so the hash leaves them out. */
export function saveRaycasters(saving: Saving): void {
  if (saving.writer.isForHash) return;
  const { bodies, raycasters } = saving.state;
  const rows = raycasters.all().map(({ id, bodyId, maxDistance, offset, rotation, filter }): Filtered => ({
    body: bodies.byId.slotOf(bodyId),
    filter,
    columns: { id, maxDistance, offsetX: offset[0], offsetY: offset[1], rotation },
  }));
  saveFiltered(saving, 'raycasters', rows);
}

/** Checks the raycasters, and returns the function that loads them. */
export function loadRaycasters({ state, reader, world }: Loading): () => void {
  const table = reader.table('raycasters');
  const ids = table.ids(world.nextRaycaster);
  const filters = readFilters(reader, 'raycasters');
  const bodyIds = table.rows > 0 ? reader.table('bodies').column('id', 'f64') : [];
  const records = table.toRows().map((row, i): RaycasterRecord => ({
    id: ids[i],
    bodyId: bodyIds[checkInteger(row.body, 'raycasters.body', 0, bodyIds.length - 1)],
    maxDistance: checkRange(row.maxDistance, 'raycasters.maxDistance', 0, Infinity),
    offset: checkVector([row.offsetX, row.offsetY], 'raycasters.offset'),
    rotation: checkNumber(row.rotation, 'raycasters.rotation'),
    filter: filters[i],
  }));

  return () => {
    const { raycasters } = state;
    raycasters.byId.clear();
    for (const record of records) raycasters.add(record);
    raycasters.nextId = world.nextRaycaster;
  };
}

/** Writes a table of things that have a body, given by slot, a filter and further columns. */
export function saveFiltered(
  { state: { bodies }, writer, bodyRows }: Saving,
  name: string,
  things: readonly Filtered[],
): void {
  const rows = things.map(({ body, filter, columns }) => ({
    body: bodyRows[body],
    mask: filter.mask ?? NO_MASK,
    sensors: +filter.sensors,
    ...columns,
  }));
  const ignored = things.map(({ filter }) =>
    filter.ignore
      .map((id) => bodies.byId.slotOf(id))
      .filter((slot) => slot !== NONE)
      .map((slot) => bodyRows[slot]),
  );
  writer.rows(name, rows);
  writer.lists(`${name}Ignore`, ignored);
}

/** The checked filters of a table that `saveFiltered` wrote. */
export function readFilters(reader: Reader, name: string): FilterRecord[] {
  const rows = reader.table(name).toRows();
  const lists = reader.lists(`${name}Ignore`);
  expect(lists.length === rows.length, `its ${name} do not match their filters`);
  const bodyIds = lists.some(({ length }) => length > 0) ? reader.table('bodies').column('id', 'f64') : [];
  return rows.map((row, i) => ({
    mask: row.mask === NO_MASK ? null : checkBits(row.mask, `${name}.mask`),
    ignore: Array.from(
      lists[i],
      (body) => bodyIds[checkInteger(body, 'an ignored body', 0, bodyIds.length - 1)],
    ),
    sensors: !!row.sensors,
  }));
}
