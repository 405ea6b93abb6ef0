// The table `raycasters`, and the filters that they and characters have.
import { checkInteger, checkNumber, checkRange, checkVector } from '../../math/checks.js';
import { checkBits } from '../api/collider-options.js';
import type { CheckedFilter } from '../api/query-filter.js';
import { Raycaster } from '../api/raycaster.js';
import type { Row } from './format.js';
import { reconcile } from './handles.js';
import { expect } from './reader.js';
import type { Loading, Saving } from './snapshot.js';

/** Stands in the column `mask` for a filter that has none. */
const NO_MASK = 0.5;

/** They only look on, so the hash leaves them out. */
export function saveRaycasters(saving: Saving): void {
  if (saving.writer.isForHash) return;
  const list = (saving.handles.raycasters = saving.sim.raycasters.list());
  saveFiltered(saving, 'raycasters', list, ({ id, maxDistance, localOrigin, rotation }) => ({
    id,
    maxDistance,
    offsetX: localOrigin[0],
    offsetY: localOrigin[1],
    rotation,
  }));
}

export function loadRaycasters(loading: Loading): () => void {
  const { sim, reader, known, handles, world } = loading;
  const table = reader.table('raycasters');
  const ids = table.ids(world.nextRaycaster);
  const filters = loadFilters(loading, 'raycasters');
  const makers = table.toRows().map((row, i) => {
    const body = checkInteger(row.body, 'raycasters.body', 0, reader.table('bodies').rows - 1);
    const maxDistance = checkRange(row.maxDistance, 'raycasters.maxDistance', 0, Infinity);
    const offset = checkVector([row.offsetX, row.offsetY], 'raycasters.offset');
    const rotation = checkNumber(row.rotation, 'raycasters.rotation');
    return () => new Raycaster(ids[i], handles.bodies[body], maxDistance, offset, rotation, filters[i]());
  });

  return () => {
    const { raycasters } = sim;
    const list = reconcile(ids, [...raycasters.members], known?.raycasters, {
      fits: ({ body }, row) => body === makers[row]().body,
      make: (row) => makers[row](),
      retire() {},
    });
    raycasters.members.clear();
    list.forEach((raycaster, row) => {
      if (!known) Object.assign(raycaster, makers[row](), { filter: filters[row](raycaster.filter) });
      raycasters.members.add(raycaster);
    });
    raycasters.nextId = world.nextRaycaster;
  };
}

/** Writes a table of things that have a body and a filter, with the further columns that `describe` gives. */
export function saveFiltered<Thing extends Pick<Raycaster, 'body' | 'filter'>>(
  { writer, bodyRows }: Saving,
  name: string,
  things: readonly Thing[],
  describe: (thing: Thing) => Row,
): void {
  const rows = things.map((thing) => ({
    body: bodyRows[thing.body.slot],
    mask: thing.filter.mask ?? NO_MASK,
    sensors: +thing.filter.sensors,
    ...describe(thing),
  }));
  writer.rows(name, rows);
  writer.lists(
    `${name}Ignore`,
    things.map(({ filter }) =>
      filter.ignore.filter((body) => !body.removed).map(({ slot }) => bodyRows[slot]),
    ),
  );
}

/** Checks the filters of a table. Each can be made once the bodies are there, with the `test` of an older one. */
export function loadFilters(
  { reader, handles }: Loading,
  name: string,
): ((old?: CheckedFilter) => CheckedFilter)[] {
  const rows = reader.table(name).toRows();
  const lists = reader.lists(`${name}Ignore`);
  expect(lists.length === rows.length, `its ${name} do not match their filters`);
  return rows.map((row, i) => {
    const mask = row.mask === NO_MASK ? null : checkBits(row.mask, `${name}.mask`);
    const ignored = Array.from(lists[i], (body) =>
      checkInteger(body, 'an ignored body', 0, reader.table('bodies').rows - 1),
    );
    return (old) => ({
      mask,
      ignore: ignored.map((body) => handles.bodies[body]),
      sensors: !!row.sensors,
      test: old?.test,
    });
  });
}
