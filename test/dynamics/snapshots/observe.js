// What a user can see of a world, as plain data that two worlds can be compared by.
import assert from 'node:assert/strict';

export const EVENT_NAMES = [
  'contactBegin',
  'contactEnd',
  'hit',
  'sensorBegin',
  'sensorEnd',
  'sleep',
  'wake',
  'jointBreak',
  'runaway',
];

/** Returns an array that gains a line for each of the world's events, with ids for handles. */
export function recordEvents(world) {
  const log = [];
  for (const name of EVENT_NAMES) {
    world.on(name, (event) => {
      const parts = Object.entries(event).map(([key, value]) => `${key}=${value.id ?? value}`);
      log.push(`${name} ${parts.join(' ')}`);
    });
  }
  return log;
}

/** The id, pose and motion of every body. */
export function motionOf(world) {
  return world.bodies.flatMap((body) => [
    body.id,
    body.x,
    body.y,
    body.rotation,
    ...body.velocity,
    body.angularVelocity,
    +body.awake,
  ]);
}

/** The handles of a world, in one list. */
export function handlesOf({ bodies, joints, characters, raycasters }) {
  return [...bodies, ...bodies.flatMap((body) => body.colliders), ...joints, ...characters, ...raycasters];
}

/** Returns a function that throws unless `bodyAdded` and `bodyRemoved` have told of every change to `world.bodies`. */
export function followBodies(world) {
  const told = new Set(world.bodies);
  world.on('bodyAdded', ({ body }) => assert.ok(!told.has(body) && told.add(body)));
  world.on('bodyRemoved', ({ body }) => assert.ok(told.delete(body)));
  return () => assert.ok(told.size === world.bodies.length && world.bodies.every((body) => told.has(body)));
}
