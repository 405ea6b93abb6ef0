// The container: a header, columns of numbers, and a directory that names them. docs/snapshot-format.md has the layout.

/** The header, in 32-bit words. */
export const enum Header {
  Magic,
  Version,
  /** Two words. It covers everything after itself. */
  Checksum,
  Length = 4,
  /** Where the directory starts, in bytes. It runs to the end. */
  Directory,
  Size,
}

/** The bytes of 'crom', read as a little-endian word. */
export const MAGIC = 0x6d6f7263;

/** The format that is written. Every earlier one is read too. */
export const VERSION = 2;

/** The checksum takes four words at a time, so the length is a multiple of this many bytes. */
export const BLOCK = 16;

/** A delta stores their places in this list. */
export const COLUMN_TYPES = ['f64', 'f32', 'i32'] as const;

export type ColumnType = (typeof COLUMN_TYPES)[number];
export type Values = Float64Array | Float32Array | Int32Array;

/** A column stores one value for each row, or one for all. */
export type ColumnEntry = [name: string, type: ColumnType, count: number];
export type TableEntry = [name: string, rows: number, columns: ColumnEntry[]];

/** A row of a small table, by column name. */
export type Row = Record<string, number>;

/** The array that holds a type of column. */
export function arrayOf(type: ColumnType): {
  new (length: number | ArrayLike<number>): Values;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Values;
} {
  return type === 'f64' ? Float64Array : type === 'f32' ? Float32Array : Int32Array;
}

/** The type of column that an array holds. */
export function typeOf(values: Values): ColumnType {
  return values instanceof Float64Array ? 'f64' : values instanceof Float32Array ? 'f32' : 'i32';
}

/** The bits of a column, as 32-bit words. */
export function wordsOf({ buffer, byteOffset, byteLength }: Values): Int32Array {
  return new Int32Array(buffer, byteOffset, byteLength / 4);
}

/** The bytes that a column takes. Each starts on a multiple of 8, so that it can be read in place. */
export function sizeOf(type: ColumnType, count: number): number {
  return 8 * (type === 'f64' ? count : Math.ceil(count / 2));
}

/** Two words that depend on all of `words` after the checksum's own place. Four lanes keep the multiplier busy. */
export function checksum(words: Int32Array): [number, number] {
  let a = 1;
  let b = 2;
  let c = 3;
  let d = 4;
  for (let i: number = Header.Length, end = words.length; i < end; i = (i + 4) | 0) {
    a = stir(a, words[i]);
    b = stir(b, words[i | 1]);
    c = stir(c, words[i | 2]);
    d = stir(d, words[i | 3]);
  }
  return [stir(stir(stir(stir(0, a), b), c), d), stir(stir(stir(stir(0, d), c), b), a)];
}

/** One to one in each argument, so a change to a single word always shows. */
function stir(state: number, word: number): number {
  const product = Math.imul(state ^ word, -0x61c8864f);
  return product ^ (product >>> 15);
}
