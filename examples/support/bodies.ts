import type { Body, Vec2, World } from 'carom';

/** Whether the player is dragging one of these bodies. */
export function isHeld(world: World, bodies: readonly Body[]): boolean {
  return world.joints.some((joint) => joint.type === 'mouse' && bodies.includes(joint.bodyB));
}

/** Puts a body at a position, upright and at rest. */
export function putAt(body: Body, position: Readonly<Vec2>): void {
  body.position = position;
  body.rotation = 0;
  body.velocity = [0, 0];
  body.angularVelocity = 0;
}

/** Returns each body to where it is now, whenever it falls below the height `depth`. */
export function bringBackFallen(world: World, bodies: readonly Body[], depth: number): void {
  const homes = bodies.map(({ position }) => position);
  world.on('afterStep', () => {
    bodies.forEach((body, i) => {
      if (body.y < depth && !isHeld(world, [body])) putAt(body, homes[i]);
    });
  });
}
