import {
  checkBoolean,
  checkChoice,
  checkDirection,
  checkInteger,
  checkNonNegative,
  checkNumber,
} from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { ColliderField, ColliderMeta, type ColliderStore } from '../state/collider-store.js';

/** How a pair mixes its two values. If both colliders name a rule, the later in this list wins. */
export type MixingRule = 'geometric' | 'average' | 'min' | 'multiply' | 'max';

/** What a collider is made of, and what it meets. */
export interface ColliderOptions {
  /** Kilograms a square metre, whatever the world's units. Default: 1. */
  density?: number;
  /** Default: 0.6. */
  friction?: number;
  /** The share of its speed that an impact gives back: 0 for none, 1 for all. Default: 0. */
  restitution?: number;
  /** Default: a pair takes `sqrt(f1 * f2)`. */
  frictionRule?: MixingRule;
  /** Default: a pair takes the greater. */
  restitutionRule?: MixingRule;
  /** Slows circles and capsules that roll: the torque is this times the radius times the load. Default: 0. */
  rollingResistance?: number;
  /** Makes a conveyor. With y up, a positive speed runs clockwise, so that its top moves to the right. Default: 0. */
  surfaceSpeed?: number;
  /** A sensor reports overlaps, pushes nothing and has no mass. Default: false. */
  sensor?: boolean;
  /** The side, in the body's frame, from which it is solid. Default: all sides. */
  oneWay?: Vec2Like | null;
  /** 32 bits. Two colliders meet if each one's category has a bit of the other's mask. Default: 1. */
  category?: number;
  /** Default: all 32 bits. */
  mask?: number;
  /** Colliders of one group always meet if it is positive, and never if it is negative. Default: 0, no group. */
  group?: number;
}

/** Checked options, with every default filled in. */
export interface ColliderSettings extends Required<
  Omit<ColliderOptions, 'oneWay' | 'frictionRule' | 'restitutionRule'>
> {
  oneWay: Vec2 | undefined;
  frictionRule: MixingRule | undefined;
  restitutionRule: MixingRule | undefined;
}

export const COLLIDER_KEYS = [
  'density',
  'friction',
  'restitution',
  'sensor',
  'category',
  'mask',
  'group',
  'frictionRule',
  'restitutionRule',
  'rollingResistance',
  'surfaceSpeed',
  'oneWay',
];

/** In the order of `Rule`, after its first. */
const RULES: readonly MixingRule[] = ['geometric', 'average', 'min', 'multiply', 'max'];

const MIN_INT = -0x8000_0000;
const ALL_BITS = 0xffff_ffff;

/** Checks the values, but not the keys. */
export function checkColliderOptions(options: ColliderOptions): ColliderSettings {
  const { density = 1, friction = 0.6, restitution = 0, rollingResistance = 0, surfaceSpeed = 0 } = options;
  const {
    sensor = false,
    category = 1,
    mask = -1,
    group = 0,
    oneWay,
    frictionRule,
    restitutionRule,
  } = options;
  return {
    density: checkNonNegative(density, 'density'),
    friction: checkNonNegative(friction, 'friction'),
    restitution: checkNonNegative(restitution, 'restitution'),
    frictionRule: frictionRule === undefined ? undefined : checkChoice(frictionRule, 'frictionRule', RULES),
    restitutionRule:
      restitutionRule === undefined ? undefined : checkChoice(restitutionRule, 'restitutionRule', RULES),
    rollingResistance: checkNonNegative(rollingResistance, 'rollingResistance'),
    surfaceSpeed: checkNumber(surfaceSpeed, 'surfaceSpeed'),
    sensor: checkBoolean(sensor, 'sensor'),
    oneWay: oneWay == null ? undefined : checkDirection(oneWay, 'oneWay'),
    category: checkBits(category, 'category'),
    mask: checkBits(mask, 'mask'),
    group: checkInteger(group, 'group', MIN_INT, ~MIN_INT),
  };
}

/** 32 bits, signed or unsigned, since bitwise operators give the first. Returns them signed. */
export function checkBits(value: unknown, name: string): number {
  return checkInteger(value, name, MIN_INT, ALL_BITS) | 0;
}

export function writeColliderSettings(
  { data, meta }: ColliderStore,
  slot: number,
  settings: ColliderSettings,
): void {
  const at = slot * ColliderField.Size;
  const metaAt = slot * ColliderMeta.Size;
  const { frictionRule, restitutionRule, oneWay } = settings;
  data[at + ColliderField.Density] = settings.density;
  data[at + ColliderField.Friction] = settings.friction;
  data[at + ColliderField.Restitution] = settings.restitution;
  data[at + ColliderField.RollingResistance] = settings.rollingResistance;
  data[at + ColliderField.SurfaceSpeed] = settings.surfaceSpeed;
  data[at + ColliderField.OneWayX] = oneWay ? oneWay[0] : 0;
  data[at + ColliderField.OneWayY] = oneWay ? oneWay[1] : 0;
  meta[metaAt + ColliderMeta.Sensor] = +settings.sensor;
  meta[metaAt + ColliderMeta.Category] = settings.category;
  meta[metaAt + ColliderMeta.Mask] = settings.mask;
  meta[metaAt + ColliderMeta.Group] = settings.group;
  meta[metaAt + ColliderMeta.FrictionRule] = frictionRule ? RULES.indexOf(frictionRule) + 1 : 0;
  meta[metaAt + ColliderMeta.RestitutionRule] = restitutionRule ? RULES.indexOf(restitutionRule) + 1 : 0;
}

export function readColliderSettings(colliders: ColliderStore, slot: number): ColliderSettings {
  const { data, meta } = colliders;
  const at = slot * ColliderField.Size;
  const metaAt = slot * ColliderMeta.Size;
  const frictionRule = meta[metaAt + ColliderMeta.FrictionRule];
  const restitutionRule = meta[metaAt + ColliderMeta.RestitutionRule];
  return {
    density: data[at + ColliderField.Density],
    friction: data[at + ColliderField.Friction],
    restitution: data[at + ColliderField.Restitution],
    frictionRule: frictionRule > 0 ? RULES[frictionRule - 1] : undefined,
    restitutionRule: restitutionRule > 0 ? RULES[restitutionRule - 1] : undefined,
    rollingResistance: data[at + ColliderField.RollingResistance],
    surfaceSpeed: data[at + ColliderField.SurfaceSpeed],
    sensor: colliders.isSensor(slot),
    oneWay: colliders.isOneWay(slot)
      ? [data[at + ColliderField.OneWayX], data[at + ColliderField.OneWayY]]
      : undefined,
    category: meta[metaAt + ColliderMeta.Category],
    mask: meta[metaAt + ColliderMeta.Mask],
    group: meta[metaAt + ColliderMeta.Group],
  };
}
