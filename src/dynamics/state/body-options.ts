import { checkNonNegative, checkSize } from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { checkScale } from '../../shapes/shape.js';
import { BodyField, BodyFlag, BodyMeta } from './body-store.js';
import { Affects, OptionTable, Storage, type ValueType } from './option-table.js';
import { FLAG, NON_NEGATIVE, NUMBER, TAG } from './value-types.js';

/** The options of a body that are also its properties, and are simply stored. */
export interface BodyProperties {
  /** The velocity falls by a factor of e in `1 / linearDamping` seconds. Default: 0. */
  linearDamping: number;
  /** The spin falls by a factor of e in `1 / angularDamping` seconds. Default: 0. */
  angularDamping: number;
  /** How much of the world's gravity it feels. Default: 1. */
  gravityScale: number;
  /** A constant deceleration, for a table or floor seen from above. Default: 0. */
  groundFriction: number;
  /** Keeps it from turning. Default: false. */
  fixedRotation: boolean;
  /** Keeps its centre of mass from moving along the world's x axis. Default: false. */
  lockX: boolean;
  /** The same for the y axis. Default: false. */
  lockY: boolean;
  /** Whether it may fall asleep. Default: true. */
  allowSleep: boolean;
  /** It may fall asleep while it is slower than this. Default, and after assigning `undefined`: the world's `sleepSpeed`. */
  get sleepSpeed(): number;
  set sleepSpeed(value: number | undefined);
  /** No body passes through static or kinematic ones. A bullet does not through dynamic ones either. Default: false. */
  bullet: boolean;
  /** Stays at its first impact until the step ends, so that a handler can remove it. Default: false. */
  stopAtImpact: boolean;
  /**
   * Scales the body's frame about its origin, with its colliders, joint anchors, raycasters and set mass data. Negative
   * mirrors. A round shape needs the same size on both axes. Default: 1.
   */
  get scale(): Vec2;
  set scale(value: number | Vec2Like);
  /** Yours to use: a 32-bit integer that is in snapshots. Restoring other bytes keeps a handle only if it matches. Default: 0. */
  tag: number;
}

/** A speed, or -1 for the world's. */
const SLEEP_SPEED: ValueType<number> = {
  storage: Storage.Double,
  min: -1,
  max: 1e12,
  encode: (value, name) => (value === undefined ? -1 : checkNonNegative(value, name)),
  decode: (value, _, settings) => (value < 0 ? settings.sleepSpeed : value),
};

const SCALE: ValueType<Vec2> = {
  storage: Storage.Double,
  suffixes: ['X', 'Y'],
  min: -1e12,
  max: 1e12,
  encode: (value) =>
    checkScale(value).map((factor) => Math.sign(factor) * checkSize(Math.abs(factor), 'The size of scale')),
  decode: (x, y) => [x, y],
};

/** @internal How each of {@link BodyProperties} is checked and stored. Its name is also its column in a snapshot. */
export const BODY_OPTIONS = /* @__PURE__ */ (() =>
  new OptionTable<BodyProperties>(
    {
      linearDamping: { type: NON_NEGATIVE, default: 0, field: BodyField.LinearDamping },
      angularDamping: { type: NON_NEGATIVE, default: 0, field: BodyField.AngularDamping },
      gravityScale: { type: NUMBER, default: 1, field: BodyField.GravityScale },
      groundFriction: { type: NON_NEGATIVE, default: 0, field: BodyField.GroundFriction },
      fixedRotation: {
        type: FLAG,
        default: false,
        field: BodyFlag.FixedRotation,
        affects: Affects.Mass | Affects.Rotation,
      },
      lockX: { type: FLAG, default: false, field: BodyFlag.LockX },
      lockY: { type: FLAG, default: false, field: BodyFlag.LockY },
      allowSleep: { type: FLAG, default: true, field: BodyFlag.AllowSleep },
      sleepSpeed: { type: SLEEP_SPEED, default: undefined, field: BodyField.SleepSpeed },
      bullet: { type: FLAG, default: false, field: BodyFlag.Bullet, affects: Affects.Contacts },
      stopAtImpact: { type: FLAG, default: false, field: BodyFlag.StopAtImpact, affects: Affects.Contacts },
      scale: { type: SCALE, default: [1, 1], field: BodyField.ScaleX, affects: Affects.Shapes },
      tag: { type: TAG, default: 0, field: BodyField.Tag, affects: Affects.Nothing },
    },
    BodyField.Size,
    BodyMeta.Size,
  ))();
