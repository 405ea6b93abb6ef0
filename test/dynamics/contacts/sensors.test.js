import { Circle } from 'carom';
import { describe, expect, it } from 'vitest';
import { namesOf, record, recordSensors } from '../event-log.js';
import { addBall, addBox, addFloor, addWall, makeWorld, run } from '../rigs.js';

const TYPES = ['static', 'kinematic', 'dynamic'];
const PASS = ['sensorBegin', 'sensorEnd'];
const sensor = true;

describe('a sensor', () => {
  it.each(TYPES.flatMap((own) => TYPES.map((other) => [own, other])))(
    'on a %s body notices a %s one come and go',
    (own, other) => {
      const world = makeWorld();
      const zone = addBox(world, 2, 2, [0, 0], { type: own, sensor });
      const visitor = addBall(world, 0.5, [5, 0], { type: other });
      const log = record(world, [...PASS, 'contactBegin']);
      run(world, 1);
      visitor.position = [0.5, 0];
      run(world, 1);
      expect(log).toHaveLength(1);
      expect(log[0].sensor).toBe(zone.colliders[0]);
      expect(log[0].collider).toBe(visitor.colliders[0]);
      expect(log[0].body).toBe(visitor);
      expect(visitor.position).toEqual([0.5, 0]);
      zone.position = [-1.01, 0];
      world.step();
      expect(namesOf(log)).toEqual(PASS);
    },
  );

  it.each([
    ['a sensor bullet crosses a wall', { sensor }, {}],
    ['a bullet crosses a sensor', {}, { sensor }],
    ['a kinematic body crosses a sensor', { type: 'kinematic' }, { sensor }],
    ['a sensor bullet crosses a sleeper', { sensor }, { type: 'dynamic' }],
  ])('reports once when %s within one step', (_, shot, target) => {
    for (let x = -4.9; x < -0.2; x += 0.37) {
      const world = makeWorld();
      addWall(world, 0.2, 4, [0, 0], target).awake = false;
      const bullet = addBall(world, 0.05, [x - 5, 0], { velocity: [300, 0], bullet: true, ...shot });
      const log = recordSensors(world);
      run(world, 0.1);
      expect(namesOf(log)).toEqual(PASS);
      expect(bullet.x).toBeCloseTo(x + 25, 9);
    }
  });

  it('follows a ricochet there and back, and does not see behind the wall', () => {
    const world = makeWorld();
    addWall(world, 0.1, 4, [1, 0], { sensor });
    addWall(world, 0.1, 4, [2, 0]);
    addWall(world, 0.1, 4, [3, 0], { sensor });
    addBall(world, 0.05, [0, 0], { velocity: [300, 0], restitution: 1 });
    const log = record(world);
    world.step();
    expect(namesOf(log)).toEqual([...PASS, 'contactBegin', 'contactEnd', ...PASS]);
  });

  it('notices a blade that swings through it within one step', () => {
    const world = makeWorld();
    addBox(world, 4, 0.05, [0, 0], { type: 'kinematic', angularVelocity: 90 });
    addBall(world, 0.1, [1, 1], { type: 'static', sensor });
    const log = recordSensors(world);
    world.step();
    expect(namesOf(log)).toEqual(PASS);
  });

  it('is silent at a near miss and at a mere touch', () => {
    const world = makeWorld();
    addWall(world, 1, 1, [0, 0], { sensor });
    addBall(world, 0.05, [-3, 0.551], { velocity: [300, 0] });
    addBox(world, 1, 1, [-3, -1], { velocity: [5, 0] });
    const log = recordSensors(world);
    run(world, 1);
    expect(log).toEqual([]);
  });

  it('keeps hold of a body that falls asleep in it, and does not wake it', () => {
    const world = makeWorld(10);
    addFloor(world);
    const box = addBox(world, 1, 1, [0, 0.5]);
    addWall(world, 3, 3, [0, 0], { sensor, group: -1, mask: 1 });
    const log = recordSensors(box);
    run(world, 1);
    addBall(world, 0.1, [-2, 0.5], { type: 'kinematic', sensor, group: -1, velocity: [4, 0] });
    run(world, 1, () => expect(box.awake).toBe(false));
    expect(namesOf(log)).toEqual(['sensorBegin', ...PASS]);
  });

  it('and another each report the other', () => {
    const world = makeWorld();
    const zones = [0, 1].map((x) => addWall(world, 2, 2, [x, 0], { sensor }));
    const log = recordSensors(world);
    world.step();
    expect(log.map((event) => [event.sensor.body.id, event.body.id])).toEqual([
      [zones[0].id, zones[1].id],
      [zones[1].id, zones[0].id],
    ]);
  });

  it('adds no mass, and does not notice its own body', () => {
    const world = makeWorld();
    const box = addBox(world, 1, 1, [0, 0]);
    box.addCollider(new Circle({ radius: 3, position: [1, 0] }), { sensor });
    const log = recordSensors(world);
    world.step();
    expect([box.mass, box.centerOfMass, log]).toEqual([1, [0, 0], []]);
  });

  it.each([
    ['it is removed', (zone) => zone.remove()],
    ['its collider is removed', (zone) => zone.colliders[0].remove()],
    ['it is disabled', (zone) => (zone.enabled = false)],
    ['it is filtered away', (zone) => (zone.colliders[0].mask = 0)],
    ['it turns solid', (zone) => (zone.colliders[0].sensor = false)],
    ['it shrinks', (zone) => zone.colliders[0].setShape(new Circle({ radius: 0.1 }))],
    ['the visitor is removed', (_, visitor) => visitor.remove()],
  ])('ends its overlap once when %s', (_, change) => {
    const world = makeWorld();
    const zone = addWall(world, 4, 4, [0, 0], { sensor });
    const visitor = addBall(world, 0.5, [1, 0]);
    const log = recordSensors(world);
    run(world, 1);
    change(zone, visitor);
    run(world, 1);
    expect(namesOf(log)).toEqual(PASS);
    expect(log[1].sensor).toBe(log[0].sensor);
  });
});
