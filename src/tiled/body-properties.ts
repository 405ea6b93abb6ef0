// The custom properties that `addTo` reads as options of bodies and colliders.
import type { BodyOptions, ColliderOptions, Vec2 } from '../index.js';
import { checkChoice, refuse } from '../math/checks.js';
import { parseNumber, toBoolean } from './fields.js';
import { Classes } from './properties.js';
import type { TiledProperties, TiledValue } from './types.js';

/** Turns a property into an option's value, or into nothing if it is not meant as one. The world checks the result. */
type Converter = (value: TiledValue, name: string) => unknown;

const SIDES: Record<string, Vec2> = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

const keep: Converter = (value) => value;

/** Games use these names for words of their own too, as in `group: 'enemies'`. What looks like figures is no such word. */
const toBits: Converter = (value, name) => {
  if (typeof value !== 'number' && !/^\W*(0[xb].*|\d[\W\de]*)$/i.test(String(value))) return undefined;
  return Number.isNaN(Number(value)) ? refuse(value, name, 'one number, such as 6 or 0x0006') : Number(value);
};

const toSide: Converter = (value, name) => {
  if (typeof value === 'string' && !/^(true|false|0|1)$/i.test(value))
    return SIDES[checkChoice(value, name, Object.keys(SIDES))];
  return toBoolean(value, name) ? SIDES.up : null;
};

const COLLIDER_PROPERTIES = {
  density: parseNumber,
  friction: parseNumber,
  restitution: parseNumber,
  rollingResistance: parseNumber,
  surfaceSpeed: parseNumber,
  frictionRule: keep,
  restitutionRule: keep,
  sensor: toBoolean,
  oneWay: toSide,
  category: toBits,
  mask: toBits,
  group: toBits,
} satisfies Record<keyof ColliderDefaults, Converter>;

const BODY_PROPERTIES = {
  mass: parseNumber,
  gravityScale: parseNumber,
  linearDamping: parseNumber,
  angularDamping: parseNumber,
  angularVelocity: parseNumber,
  groundFriction: parseNumber,
  fixedRotation: toBoolean,
  allowSleep: toBoolean,
  bullet: toBoolean,
} satisfies { [Name in keyof BodyOptions]: Converter };

/** The collider options that a map can set, and that `addTo` takes defaults for. */
export type ColliderDefaults = Pick<
  ColliderOptions,
  | 'density'
  | 'friction'
  | 'restitution'
  | 'rollingResistance'
  | 'surfaceSpeed'
  | 'frictionRule'
  | 'restitutionRule'
  | 'sensor'
  | 'oneWay'
  | 'category'
  | 'mask'
  | 'group'
>;

/** Their names. */
export const COLLIDER_NAMES = /* @__PURE__ */ Object.keys(COLLIDER_PROPERTIES);

/** An empty string is how Tiled saves a property that has been left blank. */
function isSet(value: TiledValue | undefined): value is TiledValue {
  return value !== undefined && value !== '';
}

function pick(properties: TiledProperties, converters: Record<string, Converter>): Record<string, unknown> {
  const options: Record<string, unknown> = {};
  for (const name in converters) {
    const value = isSet(properties[name]) ? converters[name](properties[name], name) : undefined;
    if (value !== undefined) options[name] = value;
  }
  return options;
}

/** The collider options among `properties`. `oneWay` is a direction in the map, with y down. */
export function pickColliderOptions(properties: TiledProperties, classes: Classes): ColliderDefaults {
  const options = pick(properties, COLLIDER_PROPERTIES);
  for (const name of ['category', 'mask']) {
    const text = properties[name];
    const bits = typeof text === 'string' ? classes.readFlags(name, text) : undefined;
    if (bits !== undefined) options[name] = bits;
  }
  return options;
}

/** The options of the body itself among `properties`. It is static unless they say otherwise. */
export function pickBodyOptions(properties: TiledProperties): BodyOptions {
  const { bodyType } = properties;
  const name =
    typeof bodyType === 'string' ? bodyType.trim().toLowerCase() || 'static' : (bodyType ?? 'static');
  const type = checkChoice(name, 'bodyType', ['static', 'dynamic', 'kinematic'] as const);
  return { type, ...pick(properties, BODY_PROPERTIES) };
}

/** False if `solid` is. */
export function isSolid({ solid }: TiledProperties): boolean {
  return !isSet(solid) || toBoolean(solid, 'solid');
}
