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
  readonly lists: readonly (readonly unknown[])[];
}

/** Copies the records in `count` slots from `first` on. */
export function copyRange({ arrays, lists }: Records, first: number, count: number): RecordCopy {
  const words = allocate(arrays, count);
  let at = 0;
  for (const [array, size] of arrays) {
    words.set(array.subarray(first * size, (first + count) * size), at);
    at += count * size;
  }
  return { count, words, lists: lists.map((list) => list.slice(first, first + count)) };
}

/** Copies the records in `slots`. */
export function copySlots({ arrays, lists }: Records, slots: readonly number[]): RecordCopy {
  const words = allocate(arrays, slots.length);
  let at = 0;
  for (const [array, size] of arrays) {
    for (let row = 0; row < slots.length; row++) {
      for (let from = slots[row] * size, end = from + size; from < end; from++) words[at++] = array[from];
    }
  }
  return { count: slots.length, words, lists: lists.map((list) => slots.map((slot) => list[slot])) };
}

/** Writes back the numbers of a range that began at slot 0. */
export function writeRange({ arrays }: Records, { count, words }: RecordCopy): void {
  let at = 0;
  for (const [array, size] of arrays) array.set(words.subarray(at, (at += count * size)));
}

/** Writes the numbers of one row of a copy into a slot. */
export function writeRecord(
  { arrays }: Records,
  { count, words }: RecordCopy,
  row: number,
  slot: number,
): void {
  let start = 0;
  for (let i = 0; i < arrays.length; i++) {
    const array = arrays[i][0];
    const size = arrays[i][1];
    for (let from = start + row * size, to = slot * size, end = to + size; to < end; to++)
      array[to] = words[from++];
    start += count * size;
  }
}

function allocate(arrays: Records['arrays'], count: number): Int32Array {
  return new Int32Array(count * arrays.reduce((sum, [, size]) => sum + size, 0));
}
