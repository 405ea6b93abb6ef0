import { Capsule, Rectangle } from 'carom';
import { describe, expect, it } from 'vitest';
import { addBall, addBody, addBox, addWall, energyOf, makeWorld, run, seeded } from './rigs.js';

describe('a heavy body that slams onto a small flat one', () => {
  it.each([
    ['box', new Rectangle({ width: 0.3, height: 0.06 })],
    ['capsule', new Capsule({ length: 0.2, radius: 0.03, rotation: Math.PI / 2 })],
  ])('neither gains energy nor drives the %s through a thin floor', (_, shape) => {
    const random = seeded(1);
    for (let i = 0; i < 150; i++) {
      const world = makeWorld(10);
      const material = { friction: i % 2 ? 0.6 : 0, restitution: (i % 3) / 2 };
      addWall(world, 1e5, 0.02, [0, -0.01], material);
      const small = addBody(world, shape, [0, 0.03], material);
      const position = [random(-0.3, 0.3), 3];
      const throwing = {
        ...material,
        mass: 10,
        velocity: [0, -random(100, 300)],
        rotation: random(-0.1, 0.1),
      };
      const heavy = i % 5 ? addBox(world, 2, 2, position, throwing) : addBall(world, 1, position, throwing);
      const start = energyOf([small, heavy], 10);
      run(world, 0.1);
      expect(energyOf([small, heavy], 10)).toBeLessThan(1.005 * start);
      expect(small.y).toBeGreaterThan(0);
    }
  });
});

describe('a kinematic box that is shaken by metres a step', () => {
  it('keeps its load, though the heap in its corner runs out of impacts', () => {
    const random = seeded(2);
    const world = makeWorld(10, { maxImpactsPerBody: 8 });
    const walls = [-2, 2].flatMap((offset) => [
      new Rectangle({ width: 4.05, height: 0.05, position: [0, offset] }),
      new Rectangle({ width: 0.05, height: 4.05, position: [offset, 0] }),
    ]);
    const box = addBody(world, walls, [0, 0], { type: 'kinematic' });
    const load = Array.from({ length: 20 }, (_, i) =>
      addBall(world, 0.05, [(i % 5) / 2 - 1, Math.floor(i / 5) / 2 - 1]),
    );
    let waited = 0;
    world.on('beforeStep', () => box.moveTo([random(-3, 3), random(-3, 3)]));
    run(world, 0.5, () => (waited += world.stats.waitingBodies));
    expect(waited).toBeGreaterThan(0);
    for (const ball of load) expect(Math.max(...box.toLocal(ball.position).map(Math.abs))).toBeLessThan(2);
  });
});
