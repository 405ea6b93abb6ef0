import { BODY_OPTIONS } from '../../dynamics/state/body-options.js';
import { checkColliderOptions, COLLIDER_OPTIONS } from '../../dynamics/state/collider-options.js';
import {
  type Body,
  type BodyOptions,
  CharacterController,
  type ColliderOptions,
  type Shape,
  type World,
} from '../../index.js';
import { checkVector, refuse } from '../../math/checks.js';
import { CONTROLLER_KEYS, type Fields } from '../format.js';
import { under } from '../paths.js';
import { readFields } from './fields.js';
import { readFilter } from './filters.js';
import type { Ids } from './ids.js';

/** Makes a character of the first shape. Its constructor makes the body, so the other options are assigned. */
export function createCharacterBody(
  world: World,
  options: BodyOptions,
  controller: unknown,
  bodies: Ids<Body>,
): Body {
  const { shape = [], colliders = [], position = [0, 0], velocity, angularVelocity, ...rest } = options;
  const properties: Fields = {};
  const shared: Fields = {};
  for (const [key, value] of Object.entries(rest))
    (COLLIDER_OPTIONS.entries.has(key) && !BODY_OPTIONS.entries.has(key) ? shared : properties)[key] = value;
  const parts = [{ shape }, ...colliders].flatMap(({ shape: shapes, ...own }) =>
    [shapes].flat().map((each): [Shape, ColliderOptions] => [each, { ...shared, ...own }]),
  );
  if (parts.length === 0) refuse(undefined, 'shape', 'given for a body with a controller');
  const [[hull, hullOptions], ...others] = parts;
  if (hull.type === 'segment') refuse(hull, 'shape', 'other than a segment for a body with a controller');
  checkColliderOptions(COLLIDER_OPTIONS.check(hullOptions));
  checkVector(position, 'position');

  const { body } = under('controller', () => {
    const fields = readFields(controller, CONTROLLER_KEYS);
    const filter = readFilter(fields.filter, bodies);
    return new CharacterController(world, { ...fields, shape: hull, position, filter });
  });
  Object.assign(body, properties);
  // A fluid needs its sensor first.
  Object.assign(body.colliders[0], { sensor: hullOptions.sensor ?? false }, hullOptions);
  for (const [other, otherOptions] of others) body.addCollider(other, otherOptions);
  body.position = position;
  if (velocity !== undefined) body.velocity = velocity;
  if (angularVelocity !== undefined) body.angularVelocity = angularVelocity;
  return body;
}
