// Copies of a store's records, word for word. Nothing here knows what a field means.

/** An array of a store, and how many of its elements make a record. */
export type RecordArray = readonly [array: Float64Array | Int32Array | Uint8Array, size: number];

/** A store's arrays as a copy reads them. Doubles are viewed as words, so that every bit is kept. */
export interface Records {
  readonly arrays: readonly (readonly [array: Int32Array | Uint8Array, size: number])[];
  /** Lists of objects, by slot. */
  readonly lists: readonly (readonly unknown[])[];
}

/** Views a store's arrays. The views last until the next step or change, which may replace the arrays. */
export function viewRecords(arrays: readonly RecordArray[], lists: Records['lists']): Records {
  return {
    arrays: arrays.map(([array, size]) =>
      array instanceof Float64Array
        ? [new Int32Array(array.buffer, array.byteOffset, 2 * array.length), 2 * size]
        : [array, size],
    ),
    lists,
  };
}

/** Some records of a store. Each array's share of `words` follows that of the array before it. */
export interface RecordCopy {
  readonly count: number;
  readonly words: Int32Array;
  readonly lists: Records['lists'];
}

/** Copies the first `count` records. Unlike one array for all, this clears no memory first. */
export function copyWhole({ arrays, lists }: Records, count: number): Records {
  return {
    arrays: arrays.map(([array, size]) => [new Int32Array(array.subarray(0, count * size)), size]),
    lists: lists.map((list) => list.slice(0, count)),
  };
}

/** Writes back the numbers of what `copyWhole` made. */
export function writeWhole({ arrays }: Records, copy: Records): void {
  arrays.forEach(([array], i) => array.set(copy.arrays[i][0]));
}

/** Copies the records in `slots`, which rise. */
export function copySlots({ arrays, lists }: Records, slots: Int32Array): RecordCopy {
  const words = new Int32Array(slots.length * arrays.reduce((sum, [, size]) => sum + size, 0));
  const runs = findRuns(slots);
  let at = 0;
  for (const [array, size] of arrays) {
    for (let i = 0; i < runs.length; i += 2) {
      const part = array.subarray(runs[i] * size, runs[i + 1] * size);
      words.set(part, at);
      at += part.length;
    }
  }
  return { count: slots.length, words, lists: lists.map((list) => pick(list, slots)) };
}

/** Writes back the numbers of what `copySlots` made of `slots`. */
export function writeSlots({ arrays }: Records, { words }: RecordCopy, slots: Int32Array): void {
  const runs = findRuns(slots);
  let at = 0;
  for (const [array, size] of arrays) {
    for (let i = 0; i < runs.length; i += 2)
      array.set(words.subarray(at, (at += (runs[i + 1] - runs[i]) * size)), runs[i] * size);
  }
}

/** Writes the numbers of one row of a copy into a slot. */
export function writeRecord(
  { arrays }: Records,
  { count, words }: RecordCopy,
  row: number,
  slot: number,
): void {
  let start = 0;
  for (const [array, size] of arrays) {
    array.set(words.subarray(start + row * size, start + (row + 1) * size), slot * size);
    start += count * size;
  }
}

/** The items of a list that are in `slots`. */
export function pick(list: readonly unknown[], slots: Int32Array): unknown[] {
  const items = new Array<unknown>(slots.length);
  for (let i = 0; i < slots.length; i++) items[i] = list[slots[i]];
  return items;
}

/** The first slot and the end of each run of consecutive slots. */
function findRuns(slots: Int32Array): number[] {
  const runs: number[] = [];
  for (let i = 0; i < slots.length; i++) {
    if (i > 0 && slots[i] === slots[i - 1] + 1) runs[runs.length - 1]++;
    else runs.push(slots[i], slots[i] + 1);
  }
  return runs;
}
