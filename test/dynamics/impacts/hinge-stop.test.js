import { describe, expect, it } from 'vitest';
import { addBox, makeWorld, run } from '../rigs.js';

describe('a seesaw that reaches its limit', () => {
  it.each([
    { mass: 110, x: 2.5, y: 3.91, limit: 0.2 },
    { mass: 40, x: 3, y: 3, limit: 0.2 },
    { mass: 300, x: 2, y: 5, limit: 0.15 },
    { mass: 110, x: -3.2, y: 4.4, limit: 0.1 },
    { mass: 1000, x: 2.5, y: 2.5, limit: 0.25 },
    { mass: 70, x: 1.5, y: 6, limit: 0.2 },
  ])('does not throw back a crate with no bounce: %o', ({ mass, x, y, limit }) => {
    const world = makeWorld(9.81);
    const base = world.createBody({ type: 'static' });
    const plank = addBox(world, 8, 0.2, [0, 0], { mass: 16, friction: 0.6 });
    world.createJoint({ type: 'revolute', bodyA: base, bodyB: plank, limit: [-limit, limit] });
    const crate = addBox(world, 1, 1, [x, y], { mass, friction: 0.6 });
    let rise = 0;
    run(world, 100 / 60, () => (rise = Math.max(rise, crate.velocity[1])));
    expect(Math.abs(plank.rotation)).toBeCloseTo(limit, 1);
    expect(rise).toBeLessThan(1);
  });
});
