// Custom properties, and the classes that give them defaults.
import { checkChoice, refuse } from '../math/checks.js';
import {
  type Fields,
  parseNumber,
  readFields,
  readList,
  readText,
  toBoolean,
  toFields,
  within,
} from './fields.js';
import { checkLimit, MAX_DEPTH } from './limits.js';
import { readPaint } from './look.js';
import type { TiledProperties, TiledValue } from './types.js';

const NUMBER_TYPES = ['int', 'float', 'object'];

/** Reads properties. Maps do not record the defaults of classes: a project's file does. */
export class Classes {
  private readonly definitions = new Map<string, Fields>();
  private readonly defaults = new Map<string, TiledProperties>();
  /** By the name and the text of a property: the enums of which it has been read as a value. */
  private readonly enums = new Map<string, Set<string>>();

  /** `project` is a `.tiled-project` file, or a file of exported types. */
  constructor(project: Fields = {}) {
    for (const type of readList(project, 'propertyTypes')) this.definitions.set(readText(type, 'name'), type);
    for (const name of this.definitions.keys()) within(`class '${name}'`, () => this.getDefaults(name));
  }

  /** The members of a class, with their default values. An unknown class has none. */
  getDefaults(className: string, depth = 0): TiledProperties {
    const definition = this.definitions.get(className);
    if (!definition) return {};
    let members = this.defaults.get(className);
    if (!members) {
      members = this.readEntries(readList(definition, definition.members ? 'members' : 'properties'), depth);
      this.defaults.set(className, members);
    }
    return members;
  }

  /** The colour of a class, as 0xRRGGBB. An unknown class has none. */
  getColor(className: string): number | undefined {
    return readPaint(this.definitions.get(className) ?? {}, 'color')?.color;
  }

  /** The properties that are saved with `owner` itself. */
  readOwn(owner: Fields): TiledProperties {
    if (Array.isArray(owner.properties)) return this.readEntries(readList(owner, 'properties'), 0);
    // Before Tiled 1.2, JSON has a record of values, and one of their types.
    const types = readFields(owner, 'propertytypes');
    const entries = Object.entries(readFields(owner, 'properties')).map(([name, value]) => ({
      name,
      value,
      type: Object.hasOwn(types, name) ? types[name] : undefined,
    }));
    return this.readEntries(entries, 0);
  }

  /** The class of a map, layer or tileset, and its properties over the defaults of that class. */
  describe(owner: Fields, className = readText(owner, 'class')): Described {
    return { className, properties: { ...this.getDefaults(className), ...this.readOwn(owner) } };
  }

  /** The bits of a property that is a flags enum saved as text. Throws if its enum is not known. */
  readFlags(name: string, text: string): number | undefined {
    const [type, other] = this.enums.get(JSON.stringify([name, text])) ?? [];
    if (!type) return undefined;
    if (other)
      throw new Error(`${name} is '${text}' in both the enums '${type}' and '${other}'. Use one for it`);
    const definition = this.definitions.get(type);
    if (!definition)
      throw new Error(
        `${name} is '${text}' of the enum '${type}'. Pass the option project, or have Tiled save the enum as a number`,
      );
    if (!definition.valuesAsFlags) return undefined;
    const flags = [definition.values].flat() as string[];
    const bitOf = (flag: string): number =>
      1 << flags.indexOf(checkChoice(flag, `each flag of ${name}`, flags));
    return text.split(',').reduce((bits, flag) => (flag ? bits | bitOf(flag) : bits), 0);
  }

  private readEntries(entries: Fields[], depth: number): TiledProperties {
    return Object.fromEntries(
      entries.map((entry) => {
        const name = readText(entry, 'name');
        const read = (): TiledValue => this.readValue(entry, depth + 1);
        return [name, depth > 0 ? read() : within(`property '${name}'`, read)];
      }),
    );
  }

  private readValue(entry: Fields, depth: number): TiledValue {
    checkLimit(depth, MAX_DEPTH, 'levels of classes and lists');
    const { type, value } = entry;
    if (type === 'bool') return toBoolean(value ?? false, 'its value');
    if (NUMBER_TYPES.includes(type as string)) {
      const number = parseNumber(value ?? 0);
      return typeof number === 'number' ? number : refuse(value, 'its value', 'a number');
    }
    if (type === 'list') return readList(entry, 'value').map((item) => this.readValue(item, depth + 1));
    const className = readText(entry, 'propertytype') || readText(entry, 'propertyType');
    if (type !== 'class') {
      const plain = readPlainValue(value, depth);
      const key = JSON.stringify([entry.name, plain]);
      if (className) this.enums.set(key, (this.enums.get(key) ?? new Set()).add(className));
      return plain;
    }
    const members = entry.members
      ? this.readEntries(readList(entry, 'members'), depth)
      : readPlainValue(readFields(entry, 'value'), depth);
    return override(this.getDefaults(className, depth), members);
  }
}

/** What everything in a map has. */
export interface Described {
  className: string;
  properties: TiledProperties;
}

/** JSON saves the members of a class without their types, but the items of a list with them. */
function readPlainValue(value: unknown, depth: number): TiledValue {
  if (typeof value !== 'object' || value === null) return (value ?? '') as TiledValue;
  checkLimit(depth, MAX_DEPTH, 'levels of classes and lists');
  if (Array.isArray(value)) return value.map((item) => readPlainValue(item?.value ?? item, depth + 1));
  const members = Object.entries(toFields(value, 'its value'));
  return Object.fromEntries(members.map(([name, member]) => [name, readPlainValue(member, depth + 1)]));
}

/** A class value saves only the members that are set, at every level. */
function override(defaults: TiledValue | undefined, value: TiledValue): TiledValue {
  if (!isRecord(defaults) || !isRecord(value)) return value;
  const members = Object.entries(value).map(([name, member]) => [name, override(defaults[name], member)]);
  return { ...defaults, ...Object.fromEntries(members) };
}

function isRecord(value: TiledValue | undefined): value is TiledProperties {
  return typeof value === 'object' && !Array.isArray(value);
}
