import type { Vec2, Vec2Like } from '../../math/vector.js';
import { ColliderField, ColliderMeta } from './collider-store.js';
import { checkFluid, FLUID, type Fluid, type FluidHooks, type FluidOptions } from './fluid.js';
import { Affects, OptionTable, type OptionValues } from './option-table.js';
import {
  BITS,
  BOOLEAN,
  choiceOf,
  DIRECTION,
  INTEGER,
  NON_NEGATIVE,
  NUMBER,
  TAG,
  THRESHOLD,
} from './value-types.js';

/** How a pair mixes its two values. If both colliders name a rule, the later in this list wins. */
export type MixingRule = 'geometric' | 'average' | 'min' | 'multiply' | 'max';

/** The options of a collider, which are also its properties. */
export interface ColliderProperties {
  /** Kilograms a square metre, whatever the world's units. Default: 1. */
  density: number;
  /** The greatest force along a contact, as a share of the load on it. Default: 0.6. */
  friction: number;
  /** The share of its speed that an impact gives back: 0 for none, 1 for all. Default: 0. */
  restitution: number;
  /** How a pair mixes its frictions. Default: a pair takes `sqrt(f1 * f2)`. */
  frictionRule: MixingRule | undefined;
  /** How a pair mixes its restitutions. Default: a pair takes the greater. */
  restitutionRule: MixingRule | undefined;
  /** Slows circles and capsules that roll: the torque is this times the radius times the load. Default: 0. */
  rollingResistance: number;
  /** Makes a conveyor. With y up, a positive speed runs clockwise, so that its top moves to the right. Default: 0. */
  surfaceSpeed: number;
  /** A sensor reports overlaps, pushes nothing and has no mass. Default: false. */
  sensor: boolean;
  /** Fills a sensor with water or wind. With `carom/core`, call `enableFluids` first. Default: none. */
  get fluid(): Fluid | undefined;
  set fluid(value: FluidOptions | null | undefined);
  /** The unit vector, in the body's frame, to the only side from which it is solid. */
  get oneWay(): Vec2 | undefined;
  set oneWay(value: Vec2Like | null | undefined);
  /** 32 bits. Two colliders meet if each one's category has a bit of the other's mask. Default: 1. */
  category: number;
  /** The categories that it meets. Default: all 32 bits. */
  mask: number;
  /** Colliders of one group always meet if it is positive, and never if it is negative. Default: 0, no group. */
  group: number;
  /** A contact raises `hit` in each step in which its impulse passes this, or the other collider's. Default: Infinity. */
  hitThreshold: number;
  /** Whether `world.preSolve` is asked as it begins each touch. Default: false. */
  preSolve: boolean;
  /** Yours to use: a 32-bit integer that is in snapshots. Restoring other bytes keeps a handle only if it matches. Default: 0. */
  tag: number;
}

/** What a collider is made of, and what it meets. */
export interface ColliderOptions extends Partial<Omit<ColliderProperties, 'oneWay' | 'fluid'>> {
  /** Fills a sensor with water or wind. With `carom/core`, call `enableFluids` first. Default: none. */
  fluid?: FluidOptions | null;
  /** The side, in the body's frame, from which it is solid. Default: all sides. */
  oneWay?: Vec2Like | null;
}

/** In the order of `Rule`, after its first. */
const RULE = /* @__PURE__ */ choiceOf<MixingRule>(['geometric', 'average', 'min', 'multiply', 'max']);

/** @internal How each of {@link ColliderProperties} is checked and stored. Its name is also its column in a snapshot. */
export const COLLIDER_OPTIONS = /* @__PURE__ */ (() =>
  new OptionTable<ColliderProperties>(
    {
      density: { type: NON_NEGATIVE, default: 1, field: ColliderField.Density, affects: Affects.Mass },
      friction: { type: NON_NEGATIVE, default: 0.6, field: ColliderField.Friction },
      restitution: { type: NON_NEGATIVE, default: 0, field: ColliderField.Restitution },
      rollingResistance: { type: NON_NEGATIVE, default: 0, field: ColliderField.RollingResistance },
      surfaceSpeed: { type: NUMBER, default: 0, field: ColliderField.SurfaceSpeed },
      oneWay: { type: DIRECTION, default: undefined, field: ColliderField.OneWayX },
      sensor: {
        type: BOOLEAN,
        default: false,
        field: ColliderMeta.Sensor,
        affects: Affects.Mass | Affects.Pairs,
      },
      fluid: { type: FLUID, default: undefined, field: ColliderField.FluidDrag },
      frictionRule: { type: RULE, default: undefined, field: ColliderMeta.FrictionRule },
      restitutionRule: { type: RULE, default: undefined, field: ColliderMeta.RestitutionRule },
      category: { type: BITS, default: 1, field: ColliderMeta.Category },
      mask: { type: BITS, default: -1, field: ColliderMeta.Mask },
      group: { type: INTEGER, default: 0, field: ColliderMeta.Group },
      hitThreshold: {
        type: THRESHOLD,
        default: Infinity,
        field: ColliderField.HitThreshold,
        affects: Affects.Nothing,
      },
      preSolve: { type: BOOLEAN, default: false, field: ColliderMeta.PreSolve },
      tag: { type: TAG, default: 0, field: ColliderField.Tag, affects: Affects.Nothing },
    },
    ColliderField.Size,
    ColliderMeta.Size,
  ))();

/** The two numbers of `oneWay` come next. */
const SURFACE_SPEED = /* @__PURE__ */ COLLIDER_OPTIONS.indexOf('surfaceSpeed');

/** @internal Mirrors `surfaceSpeed` and `oneWay` as a scale does. The store holds them mirrored, and the user sees them unmirrored. */
export function mirrorOptions(values: OptionValues, [x, y]: Readonly<Vec2>): OptionValues {
  return values.map((value, index) => mirrorCell(value, index, x, y));
}

/** @internal The same for the number at one index. */
export function mirrorCell(value: number, index: number, x: number, y: number): number {
  const at = index - SURFACE_SPEED;
  return (at === 0 ? x * y : at === 1 ? x : at === 2 ? y : 1) < 0 ? 0 - value : value;
}

/** @internal Returns the options of a new collider, or throws if they do not go together, or with a world's `hooks`. */
export function checkColliderOptions(values: OptionValues, hooks?: FluidHooks): OptionValues {
  if (values === COLLIDER_OPTIONS.defaults) return values;
  checkFluid(
    values[COLLIDER_OPTIONS.indexOf('fluid')] >= 0,
    values[COLLIDER_OPTIONS.indexOf('sensor')] !== 0,
    hooks,
  );
  return values;
}
