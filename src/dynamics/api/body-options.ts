import { checkBoolean, checkNonNegative, checkNumber } from '../../math/checks.js';
import type { Vec2Like } from '../../math/vector.js';
import type { Shape } from '../../shapes/shape.js';
import { COLLIDER_KEYS, type ColliderOptions } from './collider-options.js';
import { BodyField, BodyFlag, BodyMeta, type BodyStore } from '../state/body-store.js';

/** Dynamic bodies are moved by forces and contacts, kinematic ones by you, and static ones not at all. */
export type BodyType = 'dynamic' | 'static' | 'kinematic';

/** The options of a body. Those of {@link ColliderOptions} go to each of its shapes. */
export interface BodyOptions extends ColliderOptions {
  /** Default: 'dynamic'. */
  type?: BodyType;
  /** Each is copied, and its placement is its offset on the body. */
  shape?: Shape | readonly Shape[];
  /** Of the body's origin. Default: `[0, 0]`. */
  position?: Vec2Like;
  /** In radians. Default: 0. */
  rotation?: number;
  /** Of the centre of mass. Default: `[0, 0]`. */
  velocity?: Vec2Like;
  /** In radians a second. Default: 0. */
  angularVelocity?: number;
  /** The velocity falls by a factor of e in `1 / linearDamping` seconds. Default: 0. */
  linearDamping?: number;
  /** The same for spin. Default: 0. */
  angularDamping?: number;
  /** Default: 1. */
  gravityScale?: number;
  /** A constant deceleration, for a table or floor seen from above. Default: 0. */
  groundFriction?: number;
  /** Scales the colliders' mass and inertia to this many kilograms. */
  mass?: number;
  /** Keeps it from turning. Default: false. */
  fixedRotation?: boolean;
  /** Default: true. */
  allowSleep?: boolean;
  /** No body passes through static or kinematic ones. A bullet does not through dynamic ones either. Default: false. */
  bullet?: boolean;
  /** Stays at its first impact until the step ends, so that a handler can remove it. Default: false. */
  stopAtImpact?: boolean;
  /** Yours to use. */
  userData?: unknown;
}

/** The options that are simply stored, checked and with every default filled in. */
export type BodySettings = Required<
  Pick<
    BodyOptions,
    | 'linearDamping'
    | 'angularDamping'
    | 'gravityScale'
    | 'groundFriction'
    | 'fixedRotation'
    | 'allowSleep'
    | 'bullet'
    | 'stopAtImpact'
  >
>;

export const BODY_TYPES: readonly BodyType[] = ['dynamic', 'static', 'kinematic'];

export const BODY_KEYS = /* @__PURE__ */ [
  'type',
  'shape',
  'position',
  'rotation',
  'velocity',
  'angularVelocity',
  'linearDamping',
  'angularDamping',
  'gravityScale',
  'groundFriction',
  'mass',
  'fixedRotation',
  'allowSleep',
  'bullet',
  'stopAtImpact',
  'userData',
].concat(COLLIDER_KEYS);

/** The flag that a type of body carries. */
export function flagOfType(type: BodyType): number {
  return type === 'dynamic' ? BodyFlag.Dynamic : type === 'kinematic' ? BodyFlag.Kinematic : 0;
}

export function checkBodySettings(options: BodyOptions): BodySettings {
  const { linearDamping = 0, angularDamping = 0, gravityScale = 1, groundFriction = 0 } = options;
  const { fixedRotation = false, allowSleep = true, bullet = false, stopAtImpact = false } = options;
  return {
    linearDamping: checkNonNegative(linearDamping, 'linearDamping'),
    angularDamping: checkNonNegative(angularDamping, 'angularDamping'),
    gravityScale: checkNumber(gravityScale, 'gravityScale'),
    groundFriction: checkNonNegative(groundFriction, 'groundFriction'),
    fixedRotation: checkBoolean(fixedRotation, 'fixedRotation'),
    allowSleep: checkBoolean(allowSleep, 'allowSleep'),
    bullet: checkBoolean(bullet, 'bullet'),
    stopAtImpact: checkBoolean(stopAtImpact, 'stopAtImpact'),
  };
}

export function writeBodySettings({ data, meta }: BodyStore, slot: number, settings: BodySettings): void {
  const at = slot * BodyField.Size;
  const { linearDamping, angularDamping, groundFriction } = settings;
  data[at + BodyField.LinearDamping] = linearDamping;
  data[at + BodyField.AngularDamping] = angularDamping;
  data[at + BodyField.GravityScale] = settings.gravityScale;
  data[at + BodyField.GroundFriction] = groundFriction;
  const kept =
    meta[slot * BodyMeta.Size + BodyMeta.Flags] &
    ~(BodyFlag.Drag | BodyFlag.FixedRotation | BodyFlag.AllowSleep | BodyFlag.Bullet | BodyFlag.StopAtImpact);
  meta[slot * BodyMeta.Size + BodyMeta.Flags] =
    kept |
    (linearDamping + angularDamping + groundFriction > 0 ? BodyFlag.Drag : 0) |
    (settings.fixedRotation ? BodyFlag.FixedRotation : 0) |
    (settings.allowSleep ? BodyFlag.AllowSleep : 0) |
    (settings.bullet ? BodyFlag.Bullet : 0) |
    (settings.stopAtImpact ? BodyFlag.StopAtImpact : 0);
}
