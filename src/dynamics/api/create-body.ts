import { checkNumber, checkObject, checkOptions, checkRange, checkVector } from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { checkShape, type Shape } from '../../shapes/shape.js';
import { addBody, type BodyDefinition, checkRoom } from '../bodies/lifecycle.js';
import { checkMass } from '../bodies/mass.js';
import { BODY_OPTIONS, type BodyProperties } from '../state/body-options.js';
import { COLLIDER_OPTIONS, type ColliderOptions } from '../state/collider-options.js';
import type { Geometry } from '../state/geometry.js';
import { MAX_MASS, MIN_MASS } from '../state/limits.js';
import type { OptionEntry } from '../state/option-table.js';
import type { State } from '../state/state.js';
import { type Body, BodyHandle, type BodyType, checkBodyType } from './body.js';
import type { Collider } from './collider.js';
import type { WorldCore } from './world-core.js';

/** The options of a body. Those of {@link ColliderOptions} go to each of its shapes, but for `tag`. */
export interface BodyOptions extends Partial<BodyProperties>, ColliderOptions {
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
  /** Scales the colliders' mass and inertia to this many kilograms. */
  mass?: number;
  /** Yours to use. */
  userData?: unknown;
}

/** Every key that `createBody` takes, with its entry if it is in a table. */
const KEYS = /* @__PURE__ */ (() => {
  const own = ['type', 'shape', 'position', 'rotation', 'velocity', 'angularVelocity', 'mass', 'userData'];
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
  const definition = checkDefinition(core, options);
  const body = addBody(state, definition);
  const handle = core.bodies.add(new BodyHandle(state.bodies.id(body), core), body);
  handle.userData = options.userData;
  // The store lists a body's colliders from the newest.
  const list = (handle.colliderList = new Array<Collider>(definition.geometries.length));
  for (
    let i = list.length, collider = state.bodies.firstCollider(body);
    i-- > 0;
    collider = state.colliders.next(collider)
  ) {
    list[i] = handle.adopt(collider);
  }
  return handle;
}

/** Throws unless the body can be made. Nothing has changed by then. */
function checkDefinition(core: WorldCore, options: BodyOptions): BodyDefinition {
  const { state } = core;
  let bodyOptions = BODY_OPTIONS.defaults;
  let colliderOptions = COLLIDER_OPTIONS.defaults;
  // Going by the few keys that are given is much quicker than asking for every option.
  for (const name in checkObject(options, 'options')) {
    const entry = KEYS.get(name);
    if (entry === undefined) checkOptions(options, 'options', [...KEYS.keys()]);
    if (!entry) continue;
    const value = options[name as keyof BodyOptions];
    if (entry.table === BODY_OPTIONS) bodyOptions = BODY_OPTIONS.accept(bodyOptions, entry, value);
    else colliderOptions = COLLIDER_OPTIONS.accept(colliderOptions, entry, value);
  }
  // That misses the getters of a class.
  if (options.constructor !== Object) {
    bodyOptions = BODY_OPTIONS.check(options);
    colliderOptions = COLLIDER_OPTIONS.check(options, BODY_OPTIONS.entries);
  }
  const {
    type = 'dynamic',
    shape,
    position = ZERO,
    rotation = 0,
    velocity = ZERO,
    angularVelocity = 0,
    mass,
  } = options;
  checkRoom(state, 1, Array.isArray(shape) ? shape.length : +(shape !== undefined));
  const definition: BodyDefinition = {
    type: checkBodyType(type),
    position: checkVector(position, 'position'),
    velocity: checkVector(velocity, 'velocity'),
    rotation: checkNumber(rotation, 'rotation'),
    spin: checkNumber(angularVelocity, 'angularVelocity'),
    mass: mass === undefined ? 0 : checkRange(mass, 'mass', MIN_MASS, MAX_MASS),
    options: bodyOptions,
    colliderOptions,
    geometries: findGeometries(state, shape),
  };
  if (type === 'dynamic')
    for (const geometry of definition.geometries) checkMass(state, geometry, colliderOptions);
  core.edit();
  return definition;
}

function findGeometries({ colliders: { table } }: State, shape: BodyOptions['shape']): Geometry[] {
  if (Array.isArray(shape))
    return Array.from(shape, (each, i) => table.find(checkShape(each, `shape[${i}]`)));
  return shape === undefined ? [] : [table.find(checkShape(shape, 'shape'))];
}
