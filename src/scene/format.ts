// What the reader and the writer of scenes agree on.
import { KEYS as CHARACTER_KEYS } from '../dynamics/api/character-controller.js';
import type { JointTypeName } from '../dynamics/state/joint-record.js';
import { KEYS as WORLD_KEYS } from '../dynamics/state/settings.js';

/** Raise it when a key changes its meaning or its default, and go on reading the older versions. */
export const VERSION = 1;

/** One object of a scene, whose values are yet to be checked. */
export type Fields = Record<string, unknown>;

/** The options of a world that a scene holds. The back end is the host's business. */
export const STORED_WORLD_KEYS = WORLD_KEYS.filter((key) => key !== 'backend');

/** The options of a character that are not its body's. */
export const CONTROLLER_KEYS = CHARACTER_KEYS.filter((key) => key !== 'shape' && key !== 'position');

/** The joints that are made with one `anchor` for both bodies. */
export const ONE_ANCHOR: readonly JointTypeName[] = ['revolute', 'prismatic', 'weld', 'wheel'];

/** The joints that count B's turn against A from their rest pose. */
export const HAS_ANGLE: readonly JointTypeName[] = ['revolute', 'prismatic', 'weld'];

/** Whether a value is an object of no class, from any realm. */
export function isPlain(value: unknown): value is Fields {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** A copy of an object, with each value changed. */
export function mapFields(fields: Fields, change: (value: unknown, key: string) => unknown): Fields {
  return Object.fromEntries(Object.keys(fields).map((key) => [key, change(fields[key], key)]));
}

/** A copy of an object, less the keys that are undefined. */
export function withoutUndefined(fields: object): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
