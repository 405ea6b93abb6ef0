import { FLUID } from '../../dynamics/state/fluid.js';
import {
  decodeOption,
  type OptionEntry,
  type OptionTable,
  type OptionValues,
} from '../../dynamics/state/option-table.js';
import type { Settings } from '../../dynamics/state/settings.js';
import { DIRECTION } from '../../dynamics/state/value-types.js';
import type { Vec2 } from '../../index.js';
import type { Fields } from '../format.js';
import { chooseDirection } from './rounding.js';
import { isSame, writeFields } from './values.js';

/** Those of the options in a table whose stored numbers differ from `defaults`. */
export function writeOptions(
  table: Pick<OptionTable<unknown>, 'entries'>,
  values: OptionValues,
  defaults: OptionValues,
  settings: Settings,
): Fields {
  const fields: Fields = {};
  if (values === defaults) return fields;
  for (const option of table.entries.values())
    if (option.cells.some(({ index }) => values[index] !== defaults[index]))
      fields[option.name] = shorten(option, decode(option, values, settings), settings);
  return writeFields(fields);
}

/** A unit vector as `checkDirection` would best be given it. */
export function writeDirection(unit: Vec2): Vec2 {
  return chooseDirection(unit, (direction) => isSame(DIRECTION.encode(direction, 'direction'), unit));
}

function decode(option: OptionEntry, values: OptionValues, settings: Settings): unknown {
  return decodeOption(option, { readCell: ({ index }) => values[index] }, settings);
}

function shorten({ type, name }: OptionEntry, value: unknown, settings: Settings): unknown {
  if (type === DIRECTION) return writeDirection(value as Vec2);
  if (type !== FLUID) return value;
  const [first, second, ...rest] = FLUID.encode({}, name) as number[];
  return writeFields(value as object, FLUID.decode(first, second, settings, rest));
}
