// Options as data. From an option's one entry follow its check, its default, its place in a record, the accessor
// on the handle, the copy that a removed handle keeps, and its columns in a snapshot.
import type { Settings } from './settings.js';

/** Where in a record a value is kept. */
export const enum Storage {
  /** In a field of `data`. */
  Double,
  /** In a word of `meta`. */
  Word,
  /** In a bit of the first word of `meta`. The option's `field` is that bit. */
  Flag,
}

/** How one type of value is checked, and turned into numbers. */
export interface ValueType<Value> {
  readonly storage: Storage;
  /** For a value of several numbers: what is appended to the option's name to name each one's column. */
  readonly suffixes?: readonly string[];
  /** The range of the stored numbers, against which a snapshot is checked. */
  readonly min: number;
  readonly max: number;
  /** Returns the numbers for `value`, or throws an error that names it. */
  encode(value: unknown, name: string): number | readonly number[];
  decode(first: number, second: number, settings: Settings, rest: readonly number[]): Value;
}

/** What must be brought up to date when an option of a live body or collider changes. */
export const enum Affects {
  /** The kind of the body's contacts. */
  Contacts = 1,
  /** The body's mass or inertia. */
  Mass = 2,
  /** Which pairs exist at all. */
  Pairs = 4,
  /** Whether the body can turn. It stops turning. */
  Rotation = 8,
  /** The shapes of the body's colliders, and the anchors of its joints. */
  Shapes = 16,
  /** It means nothing to the simulation, so that the change wakes and refreshes nothing. */
  Nothing = 1 << 20,
}

/** One option of a body or a collider. */
export interface Option<Value> {
  readonly type: ValueType<Value>;
  /** What holds if it is not given, and in a snapshot that lacks its column. */
  readonly default: Value | undefined;
  /** The field, word or bit. A value of several numbers also takes the next fields. */
  readonly field: number;
  /** {@link Affects} bits. Any change wakes the body, and any change to a collider refreshes its contacts. */
  readonly affects?: number;
}

/** One stored number of an option. */
export interface Cell {
  /** Its place in a list of {@link OptionValues}. */
  readonly index: number;
  readonly storage: Storage;
  readonly field: number;
  /** Its name in a snapshot, and its range there. A flag is in the column `flags` instead. */
  readonly column: string;
  readonly min: number;
  readonly max: number;
}

/** An option with its name and its cells. */
export interface OptionEntry {
  readonly table: object;
  readonly name: string;
  readonly type: ValueType<unknown>;
  readonly default: unknown;
  readonly affects: number;
  readonly cells: readonly Cell[];
}

/** All the options of one body or collider, checked and encoded: a number for each cell. */
export type OptionValues = readonly number[];

/** The arrays of a store. */
interface Records {
  readonly data: Readonly<Float64Array>;
  readonly meta: Readonly<Int32Array>;
  edit(slot: number): Float64Array;
  editMeta(slot: number): Int32Array;
}

/** The options of one kind of record. `Properties` gives their names and types, and carries their TSDoc. */
export class OptionTable<Properties> {
  readonly entries = new Map<string, OptionEntry>();
  readonly cells: Cell[] = [];
  readonly defaults: OptionValues;
  /** The cells of each kind of storage. */
  readonly doubles: readonly Cell[];
  readonly words: readonly Cell[];
  readonly flags: readonly Cell[];

  /** The sizes are those of a record in `data` and in `meta`. */
  constructor(
    options: { readonly [Name in keyof Properties]-?: Option<Properties[Name]> },
    private readonly dataSize: number,
    private readonly metaSize: number,
  ) {
    const defaults: number[] = [];
    for (const [name, option] of Object.entries<Option<unknown>>(options)) {
      const { type, field, affects = 0 } = option;
      const { storage, min, max, suffixes = [''] } = type;
      const cells = suffixes.map((suffix, i): Cell => {
        return { index: this.cells.length + i, storage, field: field + i, column: name + suffix, min, max };
      });
      const entry: OptionEntry = { table: this, name, type, default: option.default, affects, cells };
      this.cells.push(...cells);
      this.entries.set(name, entry);
      encode(entry, option.default, defaults);
    }
    this.defaults = defaults;
    this.doubles = this.cells.filter(({ storage }) => storage === Storage.Double);
    this.words = this.cells.filter(({ storage }) => storage === Storage.Word);
    this.flags = this.cells.filter(({ storage }) => storage === Storage.Flag);
  }

  /** Checks those of its options that `given` has, and fills in the defaults. Other keys are ignored, as are those in `except`. */
  check(given: object, except?: ReadonlyMap<string, unknown>): OptionValues {
    let values = this.defaults;
    for (const entry of this.entries.values())
      if (!except?.has(entry.name)) values = this.accept(values, entry, Reflect.get(given, entry.name));
    return values;
  }

  /** One turn of `check`. The values start as `defaults`, which are copied when the first option differs. */
  accept(values: OptionValues, entry: OptionEntry, value: unknown): OptionValues {
    if (value === undefined || value === entry.default) return values;
    return encode(entry, value, values === this.defaults ? values.slice() : (values as number[]));
  }

  /** A copy of `values` with one option checked and replaced, or undefined if that changes nothing. */
  change(values: OptionValues, entry: OptionEntry, value: unknown): OptionValues | undefined {
    const changed = encode(entry, value, values.slice());
    return entry.cells.some(({ index }) => changed[index] !== values[index]) ? changed : undefined;
  }

  /** The place of an option's first number in a list of values. */
  indexOf(name: keyof Properties & string): number {
    return (this.entries.get(name) as OptionEntry).cells[0].index;
  }

  /** One cell of the record in `slot`. */
  readCell({ data, meta }: Records, slot: number, { storage, field }: Cell): number {
    if (storage === Storage.Double) return data[slot * this.dataSize + field];
    const at = slot * this.metaSize;
    return storage === Storage.Word ? meta[at + field] : +((meta[at] & field) !== 0);
  }

  /** A copy of the options of the record in `slot`. It is `defaults` itself if they are no different. */
  read(records: Records, slot: number): OptionValues {
    const { cells, defaults } = this;
    let values: number[] | undefined;
    for (let i = 0; i < cells.length; i++) {
      const value = this.readCell(records, slot, cells[i]);
      if (value !== defaults[i]) (values ??= defaults.slice())[i] = value;
    }
    return values ?? defaults;
  }

  /** Sets the options of the record in `slot`. */
  write(records: Records, slot: number, values: OptionValues): void {
    const data = records.edit(slot);
    const meta = records.editMeta(slot);
    const { doubles, words, flags } = this;
    const dataAt = slot * this.dataSize;
    const metaAt = slot * this.metaSize;
    for (let i = 0; i < doubles.length; i++) data[dataAt + doubles[i].field] = values[doubles[i].index];
    for (let i = 0; i < words.length; i++) meta[metaAt + words[i].field] = values[words[i].index];
    let bits = meta[metaAt];
    for (let i = 0; i < flags.length; i++)
      bits = values[flags[i].index] ? bits | flags[i].field : bits & ~flags[i].field;
    meta[metaAt] = bits;
  }
}

function encode({ name, type, cells }: OptionEntry, value: unknown, values: number[]): number[] {
  const encoded = type.encode(value, name);
  if (typeof encoded === 'number') values[cells[0].index] = encoded;
  else for (let i = 0; i < cells.length; i++) values[cells[i].index] = encoded[i];
  return values;
}

const NO_NUMBERS: readonly number[] = [];

/** The value of an option of a handle. */
export function decodeOption(
  { type, cells }: OptionEntry,
  handle: { readCell(cell: Cell): number },
  settings: Settings,
): unknown {
  const rest = cells.length > 2 ? cells.slice(2).map((cell) => handle.readCell(cell)) : NO_NUMBERS;
  return type.decode(
    handle.readCell(cells[0]),
    cells.length > 1 ? handle.readCell(cells[1]) : 0,
    settings,
    rest,
  );
}
