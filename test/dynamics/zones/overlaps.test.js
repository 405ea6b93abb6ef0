import { Circle } from 'carom';
import { describe, expect, it } from 'vitest';
import { addBall, addBody, addBox, addRoom, addWall, makeWorld, randomShape, run, seeded } from '../rigs.js';

describe('getOverlaps', () => {
  it('lists what has begun and not ended, after every step', () => {
    const world = makeWorld(10);
    const random = seeded(5);
    addRoom(world, 10, 1);
    const [sensor] = addBall(world, 3, [0, -3], { type: 'static', sensor: true }).colliders;
    for (let i = 0; i < 30; i++) {
      const options = { restitution: 0.5, velocity: [random(-5, 5), 0], category: i % 5 ? 1 : 2 };
      addBody(world, randomShape(random, 0.4), [(i % 10) - 4.5, 1 + Math.floor(i / 10)], options);
    }
    sensor.mask = 1;
    const inside = new Set();
    world.on('sensorBegin', ({ collider }) => inside.add(collider.id));
    world.on('sensorEnd', ({ collider }) => inside.delete(collider.id));
    run(world, 4, () =>
      expect(sensor.getOverlaps().map(({ id }) => id)).toEqual([...inside].sort((a, b) => a - b)),
    );
    expect(inside.size).toBeGreaterThan(4);
  });

  it('sees a change at once, and leaves out its own body, what only touches, and what is refused', () => {
    const world = makeWorld();
    const zone = addWall(world, 4, 4, [0, 0], { sensor: true });
    const [sensor] = zone.colliders;
    zone.addCollider(new Circle({ radius: 1 }));
    const [ball, touching, other] = [
      addBall(world, 1, [1, 1]),
      addBox(world, 2, 2, [3, 0]),
      addBall(world, 1, [-2, 0], { sensor: true }),
    ];
    const bodies = () => sensor.getOverlaps().map(({ body }) => body.id);
    expect(bodies()).toEqual([ball.id, other.id]);
    touching.position = [2.9, 0];
    ball.remove();
    world.shouldCollide = (a, b) => b.body !== other;
    expect(bodies()).toEqual([touching.id]);
    zone.enabled = false;
    expect(bodies()).toEqual([]);
    zone.remove();
    expect(bodies()).toEqual([]);
    expect(() => touching.colliders[0].getOverlaps()).toThrow(/needs a sensor/);
  });
});
