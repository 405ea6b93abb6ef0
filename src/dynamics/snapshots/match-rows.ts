// Finds the row of a base that stands for the same thing as each row of a snapshot. A wrong match only makes a delta longer.
import { keyOf } from '../state/geometry.js';
import { CACHES } from './contacts.js';
import type { Reader } from './reader.js';

/** Puts two ids, or a hash and a place, in one key. */
const HALF = 0x40_0000;

/** For each row of a table of `whole`, the row of `base` with its key, or -1. In a table with no keys, rows match by place. */
export function matchRows(whole: Reader, base: Reader, name: string): Int32Array {
  const matches = new Int32Array(whole.table(name).rows);
  const oldRows = base.table(name).rows;
  const keys = oldRows > 0 && keysOf(whole, name);
  const oldKeys = keys && keysOf(base, name);
  if (!keys || !oldKeys) return matches.map((_, row) => (row < oldRows ? row : -1));

  const isRising = whole.table(name).columns.has('id');
  let byKey: Map<number, number> | undefined;
  let next = 0;
  for (let row = 0; row < matches.length; row++) {
    while (isRising && next < oldRows && oldKeys[next] < keys[row]) next++;
    if (next < oldRows && oldKeys[next] === keys[row]) matches[row] = next;
    else if (isRising) matches[row] = -1;
    else {
      byKey ??= new Map(Array.from({ length: oldRows }, (_, old) => [oldKeys[old], old]));
      matches[row] = byKey.get(keys[row]) ?? -1;
    }
    if (matches[row] >= 0) next = matches[row] + 1;
  }
  return matches;
}

function keysOf(snapshot: Reader, name: string): ArrayLike<number> | undefined {
  const table = snapshot.table(name);
  if (table.columns.has('id')) return table.column('id', 'f64');
  if (name === 'shapes') return snapshot.lists(name).map(keyOf);
  if (name === 'shapesItems') {
    const keys: number[] = [];
    for (const record of snapshot.lists('shapes')) {
      const key = keyOf(record) * HALF;
      for (let i = 0; i < record.length; i++) keys.push(key + i);
    }
    return keys;
  }

  const wanted = name === 'contacts' ? 0 : CACHES.find((cache) => cache[0] === name)?.[1];
  if (wanted === undefined) return undefined;
  const ids = snapshot.table('colliders').column('id', 'f64');
  const contacts = snapshot.table('contacts');
  const a = contacts.column('colliderA', 'i32');
  const b = contacts.column('colliderB', 'i32');
  const flags = contacts.column('flags', 'i32');
  return Float64Array.from(a, (_, row) => ids[a[row]] * HALF + ids[b[row]]).filter(
    (_, row) => (flags[row] & wanted) === wanted,
  );
}
