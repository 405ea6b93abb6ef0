import { checkChoice, checkInteger, checkRange, refuse } from '../../math/checks.js';
import { MAX_SNAPSHOT_BYTES } from '../state/limits.js';
import {
  arrayOf,
  BLOCK,
  checksum,
  COLUMN_TYPES,
  type ColumnType,
  Header,
  MAGIC,
  type Row,
  sizeOf,
  type TableEntry,
  type Values,
  VERSION,
} from './format.js';

/** Throws unless a snapshot is as it must be. `fault` ends the sentence "... but". */
export function expect(holds: unknown, fault: string): asserts holds {
  if (!holds) throw new RangeError(fault);
}

/** One table of a snapshot. Its columns are views of the bytes. */
export class Table {
  readonly columns = new Map<string, Values>();

  constructor(
    readonly name: string,
    readonly rows: number,
  ) {}

  /** A column as stored: a value for each row, or one for all. A column that is not there has the value `missing`. */
  stored(name: string, type: ColumnType, missing = 0): Values {
    const values = this.columns.get(name) ?? [missing];
    const Type = arrayOf(type);
    return values instanceof Type ? values : new Type(values);
  }

  /** The same, once its values are known to lie from `min` to `max`. */
  checked(name: string, type: ColumnType, min: number, max: number): Values {
    const values = this.stored(name, type);
    const count = Math.min(values.length, this.rows);
    for (let i = 0; i < count; i++) {
      if (!(values[i] >= min && values[i] <= max)) checkRange(values[i], `${this.name}.${name}`, min, max);
    }
    return values;
  }

  /** A checked column with a value for each row. */
  column(name: string, type: ColumnType, min = -Infinity, max = Infinity): Values {
    const values = this.checked(name, type, min, max);
    return values.length === this.rows ? values : new (arrayOf(type))(this.rows).fill(values[0]);
  }

  /** A column of row numbers in `target`. */
  references(name: string, target: Table): Int32Array {
    return this.column(name, 'i32', 0, target.rows - 1) as Int32Array;
  }

  /** The `id` column, which rises and stays below `nextId`. */
  ids(nextId: number): Values {
    const ids = this.column('id', 'f64', 1, nextId - 1);
    const fault = `the ids of ${this.name} are not rising integers`;
    for (let i = 0; i < ids.length; i++)
      expect(Number.isInteger(ids[i]) && (i === 0 || ids[i] > ids[i - 1]), fault);
    return ids;
  }

  /** Every row, unchecked. Missing columns are missing keys. */
  toRows(): Row[] {
    const rows = Array.from({ length: this.rows }, (): Row => ({}));
    for (const [name, values] of this.columns) rows.forEach((row, i) => (row[name] = values[i] ?? values[0]));
    return rows;
  }
}

/** No table has nearly as many. It bounds the work that a short directory can ask for. */
export const MAX_COLUMNS = 256;

/** Opens the container, or throws. It allocates nothing that the length of the bytes does not bound. */
export class Reader {
  /** The two words of its checksum. */
  readonly checksum: Int32Array;
  readonly tables = new Map<string, Table>();

  constructor(given: Uint8Array) {
    const length = checkInteger(given.length, 'its length', 2 * BLOCK, MAX_SNAPSHOT_BYTES);
    const bytes = given.byteOffset % 8 === 0 ? given : new Uint8Array(given);
    const words = new Int32Array(bytes.buffer, bytes.byteOffset, length >> 2);
    expect(words[Header.Magic] === MAGIC, "it does not start with 'crom'");
    const version = words[Header.Version];
    if (version !== 1 && version !== VERSION)
      refuse(version, 'its format', '1 or 2 for this release of carom');
    expect(words[Header.Length] === length && length % BLOCK === 0, 'it has been cut short or added to');
    this.checksum = words.subarray(Header.Checksum, Header.Length);
    expect(checksum(words).join() === this.checksum.join(), 'its checksum is wrong');

    let at = Header.Size * 4;
    const end = checkInteger(words[Header.Directory], 'the place of its directory', at, length);
    for (const [name, rows, columns] of parseDirectory(bytes.subarray(end))) {
      const table = new Table(name, checkInteger(rows, 'the number of rows in a table', 1, length / 4));
      this.tables.set(name, table);
      checkInteger(columns.length, 'the number of columns in a table', 0, MAX_COLUMNS);
      for (const [key, type, count] of columns) {
        const next =
          at + sizeOf(checkChoice(type, 'a type', COLUMN_TYPES), checkChoice(count, 'a count', [1, rows]));
        expect(next <= end, 'its columns overrun it');
        table.columns.set(key, new (arrayOf(type))(bytes.buffer, bytes.byteOffset + at, count));
        at = next;
      }
    }
  }

  /** A missing table has no rows. */
  table(name: string): Table {
    return this.tables.get(name) ?? new Table(name, 0);
  }

  /** What `Writer.lists` wrote. */
  lists(name: string): Values[] {
    const items = this.table(`${name}Items`).column('value', 'f64');
    let end = 0;
    const lists = Array.from(this.table(name).column('length', 'i32', 0), (length) =>
      items.subarray(end, (end += length)),
    );
    expect(end === items.length, `the lengths of ${name} do not add up`);
    return lists;
  }
}

/** Far longer than any directory that is written. */
const MAX_DIRECTORY = 1 << 15;

function parseDirectory(text: Uint8Array): TableEntry[] {
  try {
    const codes = text.subarray(0, MAX_DIRECTORY) as unknown as number[];
    const tables = JSON.parse(String.fromCharCode.apply(null, codes)) as TableEntry[];
    if (tables.every((table) => Array.isArray(table) && table[2].every(Array.isArray))) return tables;
  } catch {
    // Whatever went wrong, the fault is the one below.
  }
  expect(false, 'its directory cannot be read');
}
