// The table `characters`. Their bodies are stored as any others are, and give them their ids.
import { checkRange } from '../../math/checks.js';
import { dot, type Vec2, ZERO } from '../../math/vector.js';
import type { CharacterRecord } from '../state/query-records.js';
import { NONE } from '../state/slots.js';
import type { Row } from './format.js';
import type { Loading, Saving } from './parts.js';
import { type Filtered, readFilters, saveFiltered } from './raycasters.js';
import { expect } from './reader.js';

/** The greatest value of each number of a character. Those of one with mass are missing from the first snapshots. */
const NUMBERS = /* @__PURE__ */ (() => ({
  maxSlope: Math.PI / 2,
  stepHeight: 1e12,
  snapDistance: 1e12,
  maxPushMass: Infinity,
  lag: 1e30,
  effort: 1e30,
}))();

/** Writes the table `characters`. */
export function saveCharacters(saving: Saving): void {
  const rows = [...saving.state.characters.values()].map((record): Filtered => {
    const columns: Row = { hasMass: +record.hasMass };
    [columns.upX, columns.upY] = record.up ?? ZERO;
    [columns.wishX, columns.wishY] = record.requestedMove;
    [columns.rideX, columns.rideY] = record.ride;
    for (const name of Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]) columns[name] = record[name];
    return { ...record, columns };
  });
  saveFiltered(saving, 'characters', rows);
}

/** Checks the characters, and returns the function that loads them. */
export function loadCharacters({ state, reader }: Loading): () => void {
  const table = reader.table('characters');
  const owners = table.references('body', reader.table('bodies'));
  const filters = readFilters(reader, 'characters');
  const records = table.toRows().map((columns, row): Omit<CharacterRecord, 'body'> => {
    const read = (name: string, min: number, max: number): number =>
      checkRange(columns[name] ?? 0, `characters.${name}`, min, max);
    const readPair = (name: string): Vec2 => [read(`${name}X`, -1e30, 1e30), read(`${name}Y`, -1e30, 1e30)];
    const up = readPair('up');
    const square = dot(up, up);
    expect(square === 0 || Math.abs(square - 1) < 1e-9, "a character's up is not a unit vector");
    expect(row === 0 || owners[row] > owners[row - 1], 'its characters are out of order');
    return {
      ...(Object.fromEntries(
        Object.entries(NUMBERS).map(([name, max]) => [name, read(name, 0, max)]),
      ) as typeof NUMBERS),
      up: square === 0 ? null : up,
      requestedMove: readPair('wish'),
      ride: readPair('ride'),
      filter: filters[row],
      carrier: NONE,
      hasMass: !!columns.hasMass,
    };
  });

  return () => {
    state.characters.clear();
    records.forEach((record, row) => {
      const body = state.bodies.byId.all()[owners[row]];
      state.characters.set(body, { body, ...record });
    });
  };
}
