import { expect, it } from 'vitest';
import { seeded } from '../rigs.js';
import { addRagdoll, addYard, speedWithin } from './force-cases.js';
import { scaledScene, times } from './scaled-scene.js';

it.each(times(30 * Number(process.env.CAROM_TRIALS ?? 1), (seed) => seed))(
  'a block that crushes a ragdoll against a wall neither shoots it out nor forces it through (seed %i)',
  (seed) => {
    const random = seeded(seed);
    const scene = scaledScene(10, { timeStep: 1 / [30, 60, 144][seed % 3] });
    const isInside = addYard(scene);
    const limbs = addRagdoll(scene, [random(5.5, 6.5), random(1, 1.3)], { rotation: random(-2, 2) });
    const [speed, end] = [random(2, 8), random(7.35, 7.45)];
    const block = scene.box(1, 2, [3.5, 1], { type: 'kinematic', velocity: [speed, 0] });
    const drive = (time) => block.moveTo([Math.min(3.5 + speed * (time + scene.world.timeStep), end), 1]);
    expect(speedWithin(scene, 2.5, limbs, isInside, drive)).toBeLessThan(100);
  },
);
