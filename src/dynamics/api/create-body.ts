// `world.createBody`. Every option is checked here, and `addBody`, in bodies/lifecycle.ts, then writes the state.
import {
  checkNumber,
  checkObject,
  checkOptions,
  checkRange,
  checkVector,
  refuse,
} from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { checkScale, checkShape, Shape } from '../../shapes/shape.js';
import type { UserDataOf } from '../../shapes/user-data.js';
import type { NewCollider } from '../bodies/attach-collider.js';
import { addBody, type BodyDefinition, checkRoom } from '../bodies/lifecycle.js';
import { checkMass } from '../bodies/mass.js';
import { BODY_OPTIONS, type BodyProperties } from '../state/body-options.js';
import {
  checkColliderOptions,
  COLLIDER_OPTIONS,
  type ColliderOptions,
  mirrorOptions,
} from '../state/collider-options.js';
import { MAX_MASS, MIN_MASS } from '../state/limits.js';
import type { OptionEntry, OptionValues } from '../state/option-table.js';
import type { State } from '../state/state.js';
import { type Body, BodyHandle, type BodyType, checkBodyType, COLLIDER_KEYS } from './body.js';
import type { WorldCore } from './world-core.js';

/** One or more shapes of a new body, with the options in which they differ from its other shapes. */
export interface ColliderDefinition extends ColliderOptions {
  /** Each is copied, and its placement is its offset on the body. */
  shape: Shape | readonly Shape[];
  /** Default: that of each shape. */
  userData?: UserDataOf<'collider'>;
}

/** The options of a body. Those of {@link ColliderOptions} but for `tag` go to each shape, unless `colliders` gives others. */
export interface BodyOptions extends Partial<Omit<BodyProperties, 'scale'>>, ColliderOptions {
  /** Default: 'dynamic'. */
  type?: BodyType;
  /** Each is copied, and its placement is its offset on the body. */
  shape?: Shape | readonly Shape[];
  /** Shapes with options of their own. They come after those of `shape`. */
  colliders?: readonly ColliderDefinition[];
  /** Of the body's origin. Default: `[0, 0]`. */
  position?: Vec2Like;
  /** In radians. Default: 0. */
  rotation?: number;
  /** Scales its frame about its origin. Negative mirrors. Default: 1. */
  scale?: number | Vec2Like;
  /** Of the centre of mass. Default: `[0, 0]`. */
  velocity?: Vec2Like;
  /** In radians a second. Default: 0. */
  angularVelocity?: number;
  /** Scales the colliders' mass and inertia to this many kilograms. */
  mass?: number;
  /** Yours to use. */
  userData?: UserDataOf<'body'>;
}

/** A collider that has been checked. */
interface Planned extends NewCollider {
  readonly userData: unknown;
}

/** Every key that `createBody` takes, with its entry in a table of options, or null if `checkDefinition` reads it by name. */
export const KEYS = /* @__PURE__ */ (() => {
  const own = [
    'type',
    'shape',
    'colliders',
    'position',
    'rotation',
    'velocity',
    'angularVelocity',
    'mass',
    'userData',
  ];
  return new Map<string, OptionEntry | null>([
    ...own.map((name) => [name, null] as const),
    ...COLLIDER_OPTIONS.entries,
    // A name that is in both tables is the body's.
    ...BODY_OPTIONS.entries,
  ]);
})();

const ZERO: Readonly<Vec2> = [0, 0];

/** Checks the options, adds the body to the state, and makes the handles of it and its colliders. */
export function createBody(core: WorldCore, options: BodyOptions): Body {
  const { state } = core;
  const planned: Planned[] = [];
  const body = addBody(state, checkDefinition(core, options, planned));
  const handle = core.bodies.add(new BodyHandle(state.bodies.id(body), core), body);
  handle.userData = options.userData;
  // The store lists a body's colliders from the newest.
  let collider = state.bodies.firstCollider(body);
  for (let i = planned.length - 1; i >= 0; i--, collider = state.colliders.next(collider))
    handle.adoptCollider(collider, planned[i].userData);
  return handle;
}

/** Throws unless the body can be made. Nothing has changed by then. Its colliders go into `planned`. */
function checkDefinition(core: WorldCore, options: BodyOptions, planned: Planned[]): BodyDefinition {
  const { state } = core;
  let bodyOptions = BODY_OPTIONS.defaults;
  let colliderOptions = COLLIDER_OPTIONS.defaults;
  // Going by the few keys that are given is much quicker than asking for every option.
  for (const name in checkObject(options, 'options')) {
    const entry = KEYS.get(name);
    // For an unknown key, this throws the usual error.
    if (entry === undefined) checkOptions(options, 'options', [...KEYS.keys()]);
    if (!entry) continue;
    const value = options[name as keyof BodyOptions];
    if (entry.table === BODY_OPTIONS) bodyOptions = BODY_OPTIONS.accept(bodyOptions, entry, value);
    else colliderOptions = COLLIDER_OPTIONS.accept(colliderOptions, entry, value);
  }
  // `for...in` misses the getters of a class, so any object but a plain one is asked for every option.
  if (options.constructor !== Object) {
    bodyOptions = BODY_OPTIONS.check(options);
    colliderOptions = COLLIDER_OPTIONS.check(options, BODY_OPTIONS.entries);
  }
  const {
    type = 'dynamic',
    shape,
    colliders,
    position = ZERO,
    rotation = 0,
    velocity = ZERO,
    angularVelocity = 0,
    mass,
  } = options;
  const scale = options.scale === undefined ? undefined : checkScale(options.scale);
  if (shape !== undefined) planShapes(state, planned, { shape }, colliderOptions, 'shape', scale);
  if (colliders !== undefined) planColliders(state, planned, colliders, colliderOptions, scale);
  checkRoom(state, 1, planned.length);
  const definition: BodyDefinition = {
    type: checkBodyType(type),
    position: checkVector(position, 'position'),
    velocity: checkVector(velocity, 'velocity'),
    rotation: checkNumber(rotation, 'rotation'),
    spin: checkNumber(angularVelocity, 'angularVelocity'),
    mass: mass === undefined ? 0 : checkRange(mass, 'mass', MIN_MASS, MAX_MASS),
    options: bodyOptions,
    colliders: planned,
  };
  if (type === 'dynamic') for (const { geometry, options } of planned) checkMass(state, geometry, options);
  // This throws if the world is locked, as it is inside `shouldCollide`.
  core.edit();
  return definition;
}

function planColliders(
  state: State,
  planned: Planned[],
  list: unknown,
  inherited: OptionValues,
  scale?: Vec2,
): void {
  if (!Array.isArray(list)) refuse(list, 'colliders', 'an array of { shape, ...options }');
  const keys = ['shape', ...COLLIDER_KEYS];
  for (let i = 0; i < list.length; i++) {
    const name = `colliders[${i}]`;
    if (list[i] instanceof Shape) refuse(list[i], name, '{ shape, ...options }');
    const given = checkOptions(list[i], name, keys);
    let options = inherited;
    for (const entry of COLLIDER_OPTIONS.entries.values()) {
      const value = given[entry.name];
      if (value !== undefined) options = COLLIDER_OPTIONS.change(options, entry, value) ?? options;
    }
    planShapes(state, planned, given, options, `${name}.shape`, scale);
  }
}

function planShapes(
  state: State,
  planned: Planned[],
  { shape, userData }: ColliderDefinition,
  options: OptionValues,
  name: string,
  scale?: Vec2,
): void {
  checkColliderOptions(options, state.hooks);
  const isList = Array.isArray(shape);
  const count = isList ? shape.length : 1;
  if (isList) checkRoom(state, 1, planned.length + count);
  for (let i = 0; i < count; i++) {
    const given: unknown = isList ? shape[i] : shape;
    const each = given instanceof Shape ? given : checkShape(given, isList ? `${name}[${i}]` : name);
    // Equal shapes share one geometry. Finding it adds nothing to the table.
    const geometry = state.colliders.table.find(each, scale);
    planned.push({
      geometry,
      options: scale ? mirrorOptions(options, scale) : options,
      userData: userData === undefined ? each.userData : userData,
    });
  }
}
