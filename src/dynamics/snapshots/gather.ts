// Moves one field between records, which begin at `starts`, and a column. Each loop exists once for each type of
// array, because one that sees both is much slower. Most columns hold one value, so those have loops of their own.
// V8 checks the arrays anew on each turn of a loop, so taking four rows a turn almost halves the time.
import type { Values } from './format.js';

/** Fills a column of doubles. Returns true, having set only the first value, if all are the same. */
export function gatherDoubles(values: Values, records: Values, starts: Int32Array, field: number): boolean {
  const count = starts.length;
  const fours = count & -4;
  const first = (values[0] = records[starts[0] + field]);
  let i = 0;
  while (
    i < fours &&
    Object.is(records[(starts[i] + field) | 0], first) &&
    Object.is(records[(starts[i | 1] + field) | 0], first) &&
    Object.is(records[(starts[i | 2] + field) | 0], first) &&
    Object.is(records[(starts[i | 3] + field) | 0], first)
  )
    i += 4;
  while (i < count && Object.is(records[(starts[i] + field) | 0], first)) i++;
  if (i === count) return true;
  for (i = 0; i < fours; i += 4) {
    values[i] = records[(starts[i] + field) | 0];
    values[i | 1] = records[(starts[i | 1] + field) | 0];
    values[i | 2] = records[(starts[i | 2] + field) | 0];
    values[i | 3] = records[(starts[i | 3] + field) | 0];
  }
  for (; i < count; i++) values[i] = records[(starts[i] + field) | 0];
  return false;
}

/** The same for 32-bit words. */
export function gatherWords(values: Values, records: Values, starts: Int32Array, field: number): boolean {
  const count = starts.length;
  const fours = count & -4;
  const first = (values[0] = records[starts[0] + field]);
  let i = 0;
  while (
    i < fours &&
    records[(starts[i] + field) | 0] === first &&
    records[(starts[i | 1] + field) | 0] === first &&
    records[(starts[i | 2] + field) | 0] === first &&
    records[(starts[i | 3] + field) | 0] === first
  )
    i += 4;
  while (i < count && records[(starts[i] + field) | 0] === first) i++;
  if (i === count) return true;
  for (i = 0; i < fours; i += 4) {
    values[i] = records[(starts[i] + field) | 0];
    values[i | 1] = records[(starts[i | 1] + field) | 0];
    values[i | 2] = records[(starts[i | 2] + field) | 0];
    values[i | 3] = records[(starts[i | 3] + field) | 0];
  }
  for (; i < count; i++) values[i] = records[(starts[i] + field) | 0];
  return false;
}

/** Copies a column of doubles, with a value for each row or one for all, into the records. */
export function scatterDoubles(values: Values, records: Values, starts: Int32Array, field: number): void {
  const count = starts.length;
  const first = values[0];
  if (values.length === 1) for (let i = 0; i < count; i++) records[(starts[i] + field) | 0] = first;
  else for (let i = 0; i < count; i++) records[(starts[i] + field) | 0] = values[i];
}

/** The same for 32-bit words. */
export function scatterWords(values: Values, records: Values, starts: Int32Array, field: number): void {
  const count = starts.length;
  const first = values[0];
  if (values.length === 1) for (let i = 0; i < count; i++) records[(starts[i] + field) | 0] = first;
  else for (let i = 0; i < count; i++) records[(starts[i] + field) | 0] = values[i];
}
