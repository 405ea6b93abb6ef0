// What a user can see of a world, as plain data that two worlds can be compared by.

export const EVENT_NAMES = [
  'contactBegin',
  'contactEnd',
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
