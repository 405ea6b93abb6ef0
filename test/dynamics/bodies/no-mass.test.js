import { Circle, createChain, Rectangle, Segment, World } from 'carom';
import { describe, expect, it } from 'vitest';
import { closeTo } from '../../close-to.js';
import { addBox, addFloor, makeWorld, run } from '../rigs.js';

const massDataOf = (body) => [body.mass, body.inertia, body.toLocal(body.centerOfMass)];

describe.each([1, 32])('a dynamic body with no mass of its own, at %i units a metre', (m) => {
  const make = (options) => makeWorld(0, { unitsPerMeter: m }).createBody(options);

  it('turns as a disc of half a metre if it has nothing solid', () => {
    const shape = new Circle({ radius: 20 * m, position: [3 * m, 0] });
    for (const options of [{}, { shape, sensor: true }]) {
      expect(massDataOf(make(options))).toEqual(closeTo([1, (m * m) / 8, [0, 0]]));
      expect(massDataOf(make({ ...options, mass: 8 }))).toEqual(closeTo([8, m * m, [0, 0]]));
    }
  });

  it('spreads a kilogram over its shapes if their density is zero', () => {
    const shape = new Rectangle({ width: 3 * m, height: 2 * m, position: [m, 0] });
    expect(massDataOf(make({ shape, density: 0 }))).toEqual(closeTo([1, (13 * m * m) / 12, [m, 0]]));
  });

  it('turns as a rod if it is a segment', () => {
    const shape = new Segment({ from: [0, 0], to: [6 * m, 0] });
    expect(massDataOf(make({ shape, mass: 2 }))).toEqual(closeTo([2, 6 * m * m, [3 * m, 0]]));
  });
});

describe('a dynamic body with no mass of its own', () => {
  it('has the same mass data however its many colliders came', () => {
    const shape = createChain(Array.from({ length: 41 }, (_, i) => [i / 4, 0]));
    const body = makeWorld().createBody();
    for (const segment of shape) body.addCollider(segment);
    expect(massDataOf(body)).toEqual(closeTo([1, 100 / 12, [5, 0]]));
    body.addCollider(new Circle({ radius: 1 })).remove();
    for (const collider of body.colliders.slice(20)) collider.remove();
    expect(massDataOf(body)).toEqual(closeTo([1, 25 / 12, [2.5, 0]]));
  });

  it('is tipped over by a contact, unless its rotation is fixed', () => {
    const world = makeWorld(10);
    addFloor(world);
    const [free, fixed] = [false, true].map((fixedRotation, i) =>
      addBox(world, 1, 1, [5 * i, 1], { density: 0, rotation: 0.3, fixedRotation }),
    );
    run(world, 3);
    expect([free.rotation, fixed.rotation]).toEqual(closeTo([0, 0.3], 2));
  });

  it('keeps an inertia of zero that it is given, also in a snapshot', () => {
    const world = makeWorld();
    const body = world.createBody();
    body.setMassData({ mass: 1, inertia: 0, centroid: [0, 0] });
    expect([body.inertia, World.fromSnapshot(world.snapshot()).getBody(body.id).inertia]).toEqual([0, 0]);
  });
});
