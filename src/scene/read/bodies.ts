import { COLLIDER_KEYS } from '../../dynamics/api/body.js';
import { KEYS as BODY_KEYS } from '../../dynamics/api/create-body.js';
import { checkColliderOptions, COLLIDER_OPTIONS } from '../../dynamics/state/collider-options.js';
import type { Body, BodyOptions, ColliderDefinition, MassData, World } from '../../index.js';
import { checkBoolean } from '../../math/checks.js';
import { type Fields, withoutUndefined } from '../format.js';
import { mapUnder, under } from '../paths.js';
import { createCharacterBody } from './characters.js';
import { readFields, readList } from './fields.js';
import type { Ids } from './ids.js';
import { readShapes } from './shapes.js';

const KEYS = ['id', ...BODY_KEYS.keys(), 'customMass', 'enabled', 'awake', 'controller'];

const ENTRY_KEYS = ['shape', ...COLLIDER_KEYS];

/** Makes the body of an entry. One that is to sleep goes into `sleepers`, since making a joint would wake it. */
export function readBody(entry: unknown, world: World, bodies: Ids<Body>, sleepers: Body[]): void {
  const { id, customMass, enabled = true, awake = true, controller, ...fields } = readFields(entry, KEYS);
  const options: BodyOptions = withoutUndefined(fields);
  if (fields.shape !== undefined) options.shape = readShapes(fields.shape);
  if (fields.colliders !== undefined) options.colliders = readColliders(fields);
  const body =
    controller === undefined
      ? world.createBody(options)
      : createCharacterBody(world, options, controller, bodies);
  if (customMass !== undefined) setCustomMass(body, customMass, options);
  if (!checkBoolean(enabled, 'enabled')) body.enabled = false;
  if (!checkBoolean(awake, 'awake')) sleepers.push(body);
  bodies.add(id, body);
}

/** The options are checked here, since `createBody` would not say which collider has the bad one. */
function readColliders(body: Fields): ColliderDefinition[] {
  COLLIDER_OPTIONS.check(body);
  return mapUnder('colliders', readList(body.colliders, 'colliders'), (entry) => {
    const fields = withoutUndefined(readFields(entry, ENTRY_KEYS));
    checkColliderOptions(COLLIDER_OPTIONS.check({ ...body, ...fields }));
    return { ...fields, shape: readShapes(fields.shape) };
  });
}

/** Moving the centre of mass changes the velocity, and rounds the position, so both are set again. */
function setCustomMass(body: Body, customMass: unknown, { mass, position = [0, 0] }: BodyOptions): void {
  const { velocity } = body;
  under('customMass', () =>
    body.setMassData(readFields(customMass, ['mass', 'inertia', 'centroid']) as unknown as MassData),
  );
  if (mass !== undefined) body.mass = mass;
  body.position = position;
  body.velocity = velocity;
}
