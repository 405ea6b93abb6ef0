import { grow, NO_BYTES } from '../../math/buffers.js';
import { checkInteger } from '../../math/checks.js';
import { MAX_SNAPSHOT_BYTES } from '../state/limits.js';
import {
  arrayOf,
  BLOCK,
  checksum,
  type ColumnEntry,
  type ColumnType,
  Header,
  MAGIC,
  type Row,
  sizeOf,
  type TableEntry,
  type Values,
  VERSION,
} from './format.js';

/** A larger draft is let go after use. */
const KEPT_BYTES = 0x100_0000;

/** Where snapshots are drafted. It is kept between calls, since fresh memory costs more to touch than the copy out of this does. */
let spare = NO_BYTES;

/** Writes tables, one after another, into the container. */
export class Writer {
  private bytes = spare;
  private end = Header.Size * 4;
  private rowCount = 0;
  private columns: ColumnEntry[] = [];
  private readonly directory: TableEntry[] = [];

  /** For a hash, -0 is written as 0, and the caller leaves out what cannot affect a step. */
  constructor(readonly isForHash: boolean) {}

  /** Starts a table. One with no rows is left out. */
  table(name: string, rows: number): void {
    this.rowCount = rows;
    if (rows > 0) this.directory.push([name, rows, (this.columns = [])]);
  }

  /** Adds a column to the table, and has `fill` set all its values, or set the first and return true if they are alike. */
  column(name: string, type: ColumnType, fill: (values: Values) => unknown): void {
    const rows = this.rowCount;
    if (rows === 0) return;
    const values = new (arrayOf(type))(this.reserve(sizeOf(type, rows)), this.end, rows);
    const filled = fill(values) === true ? 1 : rows;
    if (this.isForHash) for (let i = 0; i < filled; i++) values[i] += 0;

    const words = new Int32Array(values.buffer, this.end, sizeOf(type, rows) / 4);
    const width = type === 'f64' ? 2 : 1;
    const count = repeats(words, width, filled * width) ? 1 : rows;
    if ((count * width) & 1) words[count] = 0;
    this.columns.push([name, type, count]);
    this.end += sizeOf(type, count);
  }

  /** Adds a column of values that are at hand. */
  values(name: string, type: ColumnType, values: ArrayLike<number>): void {
    this.column(name, type, (out) => out.set(values));
  }

  /** Writes a whole table of doubles from rows that all have the same keys. */
  rows(name: string, rows: readonly Row[]): void {
    this.table(name, rows.length);
    for (const key in rows[0])
      this.column(key, 'f64', (out) => rows.forEach((row, i) => (out[i] = row[key])));
  }

  /** Writes lists of numbers as two tables: their lengths, and their items end to end. */
  lists(name: string, lists: readonly (readonly number[])[]): void {
    let total = 0;
    this.table(name, lists.length);
    this.column('length', 'i32', (out) => lists.forEach((list, i) => (total += out[i] = list.length)));
    this.table(`${name}Items`, total);
    this.column('value', 'f64', (out) => {
      let at = 0;
      for (const list of lists) for (let i = 0; i < list.length; i++) out[at++] = list[i];
    });
  }

  /** Returns the finished words, in memory that the next writer reuses. */
  finish(): Int32Array {
    const text = JSON.stringify(this.directory);
    const length = Math.ceil((this.end + text.length) / BLOCK) * BLOCK;
    const words = new Int32Array(this.reserve(length - this.end), 0, length / 4);
    const { bytes, end } = this;
    bytes.fill(0x20, end + text.length, length);
    for (let i = 0; i < text.length; i++) bytes[end + i] = text.charCodeAt(i);
    words.set([MAGIC, VERSION, 0, 0, length, end]);
    words.set(checksum(words), Header.Checksum);
    if (bytes.length <= KEPT_BYTES) spare = bytes;
    return words;
  }

  private reserve(size: number): ArrayBufferLike {
    checkInteger(this.end + size, 'The number of bytes in a snapshot', 0, MAX_SNAPSHOT_BYTES);
    return (this.bytes = grow(this.bytes, this.end + size)).buffer;
  }
}

/** Whether the first `length` words repeat every `width`. */
function repeats(words: Int32Array, width: number, length: number): boolean {
  for (let i = width; i < length; i++) if (words[i] !== words[i - width]) return false;
  return true;
}
