import type { BodyOptions, Collider, ColliderOptions, World } from '../index.js';
import type { CaromBody } from './body.js';
import type { BodyPlan } from './body-options.js';

/** The options of a body that belong to its colliders. */
const COLLIDER_KEYS = [
  ...['density', 'friction', 'restitution', 'frictionRule', 'restitutionRule', 'rollingResistance'],
  ...['surfaceSpeed', 'sensor', 'fluid', 'oneWay', 'category', 'mask', 'group', 'hitThreshold', 'preSolve'],
];

/** What `addCollider` takes of a body's options, or of a collider's properties. */
export function pickColliderOptions(source: BodyOptions | Collider | undefined): ColliderOptions {
  const entries = COLLIDER_KEYS.map((key) => [key, source?.[key as keyof ColliderOptions]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Gives `body` the shapes and options of `plan`. Its first collider's material and filter stand for those left out. */
export function replaceShapes(world: World, body: CaromBody, { options, fields, anchor }: BodyPlan): void {
  // A body that is made and removed at once checks every option, and sorts them into colliders.
  const model = world.createBody({ ...pickColliderOptions(body.colliders[0]), ...options });
  const parts = model.colliders.map((part) => ({
    shape: part.getLocalShape(),
    userData: part.userData,
    ...pickColliderOptions(part),
  }));
  model.remove();
  if (body.walker && parts.length !== 1) throw new RangeError('A character must have one convex shape');

  // The link scales it again, as far as its new shapes allow.
  body.scale = 1;
  const old = body.colliders;
  if (body.walker) {
    const [{ shape, ...properties }] = parts;
    old[0].setShape(shape);
    Object.assign(old[0], properties);
  } else {
    for (const { shape, ...properties } of parts) body.addCollider(shape, properties);
    for (const collider of old) collider.remove();
  }
  const isOfBody = ([key, value]: [string, unknown]): boolean =>
    value !== undefined && key !== 'shape' && key !== 'colliders' && !COLLIDER_KEYS.includes(key);
  Object.assign(body, Object.fromEntries(Object.entries(options).filter(isOfBody)), fields);
  body.link?.takeShapes(anchor);
}
