// All that the public API tells of a world, found without a scene.
import { expect } from 'vitest';
import { fromScene, toScene } from 'carom/scene';

/** What is history, or is the same thing said again. */
const SKIPPED = new Set(
  `id removed awake reactionForce reactionTorque tension motorLoad hit stats stepCount time alpha backend profiling
  worldCore sim slot flags colliderList currentGeometry recordOffset drivenCoordinate`.split(/\s+/),
);

/** The names of an object's getters, so that a new property is compared without being listed here. */
function gettersOf(target) {
  if (target === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(target)).filter(([, { get }]) => get);
  return [...own.map(([key]) => key), ...gettersOf(Object.getPrototypeOf(target))];
}

/** Each public value of a world and of all that is in it, by its path. A handle is given by its place in its list. */
export function observe(world) {
  const { bodies, joints, characters, raycasters } = world;
  const colliders = bodies.flatMap((body) => body.colliders);
  const lists = Object.entries({ world: [world], bodies, colliders, joints, characters, raycasters });
  const places = new Map(lists.flatMap(([name, list]) => list.map((item, i) => [item, `${name}[${i}]`])));
  const values = new Map();
  function note(path, value) {
    if (places.has(value)) values.set(path, places.get(value));
    else if (typeof value !== 'object' || value === null) values.set(path, value);
    else for (const [key, part] of Object.entries(value)) note(`${path}.${key}`, part);
  }
  for (const [item, place] of places) {
    for (const key of [...gettersOf(item), 'type', 'userData', 'body', 'bodyA', 'bodyB'])
      if (!SKIPPED.has(key) && !key.startsWith('$')) note(`${place}.${key}`, item[key]);
    if (item.getLocalShape) note(`${place}.shape`, item.getLocalShape().toJSON());
  }
  // A gear's anchors are only those that one of its joints had when it was made.
  for (const path of values.keys())
    if (values.get(path.replace(/anchor[AB]\.\d$/, 'type')) === 'gear' && !path.endsWith('type'))
      values.delete(path);
  return values;
}

/** Expects the same values in both worlds, with numbers to within `tolerance` of their size or of 1. */
export function expectAlike(actual, expected, tolerance = 0, label = '') {
  const [ours, theirs] = [observe(actual), observe(expected)];
  const isNear = (a, b) =>
    a === b || (typeof a === 'number' && Math.abs(a - b) <= tolerance * Math.max(1, Math.abs(a)));
  const differences = [...new Set([...ours.keys(), ...theirs.keys()])]
    .filter((path) => !isNear(ours.get(path), theirs.get(path)))
    .map((path) => `${path} is ${ours.get(path)}, and was ${theirs.get(path)}`);
  expect(differences, label).toEqual([]);
}

/** The world that comes back from the text of its scene. */
export const reload = (world) => fromScene(JSON.stringify(toScene(world)));

/** Steps each world so many times. */
export function step(steps, ...worlds) {
  for (const world of worlds) for (let i = 0; i < steps; i++) world.step();
}
