// A snapshot as its differences from another, the base. Each row is matched to a row of the base, which predicts its
// values, and only those that are not as predicted are written. docs/snapshot-format.md has the layout.
import { checkInteger } from '../../math/checks.js';
import { ByteReader, ByteWriter } from './byte-stream.js';
import { type ColumnType, COLUMN_TYPES, typeOf, type Values, wordsOf } from './format.js';
import { matchRows } from './match-rows.js';
import { expect, MAX_COLUMNS, Reader, type Table } from './reader.js';
import { Writer } from './writer.js';

/** No snapshot has nearly as many. It bounds the work that a short delta can ask for. */
const MAX_TABLES = 64;

/** The table that only a delta has. */
const DELTA = 'delta';

/** Whether a snapshot needs a base. */
export function isDelta(snapshot: Reader): boolean {
  return snapshot.table(DELTA).rows > 0;
}

/** Returns the words of the delta, in memory that the next writer reuses. */
export function writeDelta(whole: Reader, base: Reader): Int32Array {
  const out = new ByteWriter();
  let newRows = 0;
  out.count(whole.tables.size);
  for (const table of whole.tables.values()) {
    const old = base.table(table.name);
    out.text(table.name);
    out.count(table.rows);
    newRows = Math.max(newRows, table.rows - old.rows);
    const matches = matchRows(whole, base, table.name);
    encode(out, matches, new Predictor('i32', table.rows));

    const oldNames = [...old.columns.keys()];
    out.count(table.columns.size);
    for (const [name, values] of table.columns) {
      const type = typeOf(values);
      const place = oldNames.indexOf(name) + 1;
      out.count(place * COLUMN_TYPES.length + COLUMN_TYPES.indexOf(type));
      if (place === 0) out.text(name);
      encode(out, values, new Predictor(type, table.rows, old.columns.get(name), matches));
    }
  }

  const words = out.finish(newRows);
  const writer = new Writer(false);
  writer.table('base', 2);
  writer.values('checksum', 'i32', base.checksum);
  writer.table(DELTA, words.length);
  writer.values('word', 'i32', words);
  return writer.finish();
}

/** The snapshot of which `delta` was made, in bytes of its own. Throws if the delta is damaged. */
export function expandDelta(delta: Reader, base: Reader): Reader {
  const input = new ByteReader(delta.table(DELTA).column('word', 'i32') as Int32Array);
  const writer = new Writer(false);
  for (let tables = input.count(MAX_TABLES); tables > 0; tables--) {
    const old = base.table(input.text());
    const rows = input.count(old.rows + input.length);
    const matches = new Int32Array(rows);
    decode(input, matches, new Predictor('i32', rows));
    for (let row = 0; row < rows; row++) checkInteger(matches[row], 'a row of the base', -1, old.rows - 1);

    writer.table(old.name, rows);
    expandColumns(input, writer, old, matches);
  }
  return new Reader(new Uint8Array(writer.finish().slice().buffer));
}

/** Whether `delta` was made against `base`. */
export function hasBase(delta: Reader, base: Reader): boolean {
  return delta.table('base').column('checksum', 'i32').join() === base.checksum.join();
}

function expandColumns(input: ByteReader, writer: Writer, old: Table, matches: Int32Array): void {
  const oldNames = [...old.columns.keys()];
  const kinds = COLUMN_TYPES.length;
  for (let columns = input.count(MAX_COLUMNS); columns > 0; columns--) {
    const code = input.count((oldNames.length + 1) * kinds - 1);
    const type = COLUMN_TYPES[code % kinds];
    const name = code < kinds ? input.text() : oldNames[Math.floor(code / kinds) - 1];
    const predictor = new Predictor(type, matches.length, old.columns.get(name), matches);
    writer.column(name, type, (values) => decode(input, values, predictor));
  }
}

/** Predicts the words of a column, row by row: those of the matched row of the base or, with none, of the row before. */
class Predictor {
  /** Words in a value. */
  readonly width: number;
  /** The prediction. A double has both words. */
  low = 0;
  high = 0;
  /** Integers are often row numbers, which all shift when a row comes or goes. So the last error is added to them. */
  private readonly follows: boolean;
  private shift = 0;
  private step = 0;
  private isMatched = false;
  private readonly base: Int32Array | undefined;
  /** Zero if the base has one value for all rows. */
  private readonly stride: number;

  constructor(
    type: ColumnType,
    readonly rows: number,
    base?: Values,
    private readonly matches?: Int32Array,
  ) {
    this.width = type === 'f64' ? 2 : 1;
    this.follows = type === 'i32';
    this.base = base && typeOf(base) === type ? wordsOf(base) : undefined;
    this.stride = base?.length === 1 ? 0 : this.width;
  }

  /** Predicts the first row, and says whether all others would be predicted alike. Most columns have one value. */
  isUniform(): boolean {
    if (this.stride !== 0 || !this.base || !(this.matches && this.matches[0] >= 0)) return false;
    this.predict(0);
    return true;
  }

  /** Moves on to the next row. */
  predict(row: number): void {
    const { base, matches } = this;
    const match = base && matches ? matches[row] : -1;
    this.isMatched = match >= 0;
    if (!base || match < 0) this.low = (this.low + this.step) | 0;
    else {
      this.low = (base[match * this.stride] + this.shift) | 0;
      if (this.width === 2) this.high = base[match * this.stride + 1];
    }
  }

  /** Takes the true value of a row that was not as predicted. */
  correct(low: number, high: number): void {
    if (this.follows && this.isMatched) this.shift = (this.shift + low - this.low) | 0;
    else if (this.follows) this.step = (this.step + low - this.low) | 0;
    this.low = low;
    this.high = high;
  }
}

/** Writes, by turns, how many rows are as predicted, and how many are not with their words. */
function encode(out: ByteWriter, values: Values, predictor: Predictor): void {
  const { rows, width } = predictor;
  const words = wordsOf(values);
  const stride = values.length === 1 ? 0 : width;
  const written: number[] = [];
  let predicted = 0;
  const endRun = (): void => {
    out.count(predicted);
    out.count(written.length / width);
    for (const word of written) out.word(word);
    predicted = written.length = 0;
  };
  const isAsBase =
    stride === 0 && predictor.isUniform() && words[0] === predictor.low && (words[1] ?? 0) === predictor.high;
  if (isAsBase) predicted = rows;
  for (let row = predicted; row < rows; row++) {
    const low = words[row * stride];
    const high = width === 2 ? words[row * stride + 1] : 0;
    predictor.predict(row);
    if (low === predictor.low && high === predictor.high) {
      if (written.length > 0) endRun();
      predicted++;
    } else {
      predictor.correct(low, high);
      written.push(low);
      if (width === 2) written.push(high);
    }
  }
  endRun();
}

/** Returns true, having set only the first value, if all are known to be the same. */
function decode(input: ByteReader, values: Values, predictor: Predictor): boolean {
  const { rows, width } = predictor;
  const words = wordsOf(values);
  for (let row = 0; row < rows;) {
    const firstWritten = row + input.count(rows - row);
    const end = firstWritten + input.count(rows - firstWritten);
    expect(end > row, 'it has a run of no rows');
    const isUniform = row === 0 && firstWritten === rows && predictor.isUniform();
    for (; row < end; row++) {
      predictor.predict(row);
      if (row >= firstWritten) predictor.correct(input.word(), width === 2 ? input.word() : 0);
      words[row * width] = predictor.low;
      if (width === 2) words[2 * row + 1] = predictor.high;
      if (isUniform) return true;
    }
  }
  return false;
}
