import {
  checkBoolean,
  checkNumber,
  checkOptions,
  checkPositive,
  checkVector,
  refuse,
} from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { type Blast, explode as setOff } from '../queries/explode.js';
import { NO_FILTER } from '../state/query-records.js';
import { checkBits } from '../state/value-types.js';
import type { Body } from './body.js';
import type { Collider } from './collider.js';
import { searchableCoreOf } from './search.js';
import type { World } from './world.js';

/** What `world.explode` takes. Give either `impulse` or `impulsePerLength`. */
export interface Explosion {
  position: Vec2Like;
  /** The distance at which the impulse has fallen to zero. */
  radius: number;
  /** What a body at `position` gets. A negative impulse pulls. */
  impulse?: number;
  /** The same, for each unit of a body's width across the blast. */
  impulsePerLength?: number;
  /** Reaches only colliders whose `category` shares a bit with this. Default: all. */
  mask?: number;
  /** Whether static bodies block it. Default: false. */
  shelter?: boolean;
}

/** A body that an explosion has reached. */
export interface ExplosionHit {
  body: Body;
  /** The collider that `point` is on. */
  collider: Collider;
  /** The nearest point of the body that is not sheltered. */
  point: Vec2;
  /** The unit vector along which it was pushed. Zero for a blast at its very centre of mass. */
  direction: Vec2;
  /** The size of the push, which is negative for a pull. */
  impulse: number;
}

const KEYS = ['position', 'radius', 'impulse', 'impulsePerLength', 'mask', 'shelter'];

/** Pushes away each dynamic body within the radius, less with distance. Returns those that it reached, oldest first. */
export function explode(world: World, explosion: Explosion): ExplosionHit[] {
  const core = searchableCoreOf(world);
  const { impulse, impulsePerLength, mask, shelter = false } = checkOptions(explosion, 'explosion', KEYS);
  const isPerLength = impulsePerLength !== undefined;
  if (isPerLength && impulse !== undefined)
    refuse(impulse, 'impulse', 'left out if impulsePerLength is given');
  const blast: Blast = {
    position: checkVector(explosion.position, 'position'),
    radius: checkPositive(explosion.radius, 'radius'),
    strength: isPerLength
      ? checkNumber(impulsePerLength, 'impulsePerLength')
      : checkNumber(impulse, 'impulse'),
    isPerLength,
    shelter: checkBoolean(shelter, 'shelter'),
    filter: mask === undefined ? NO_FILTER : { ...NO_FILTER, mask: checkBits(mask, 'mask') },
  };
  return setOff(core.edit(), blast).map(({ collider: slot, point, direction, impulse }) => {
    const collider = core.colliders.at(slot);
    return { body: collider.body, collider, point, direction, impulse };
  });
}
