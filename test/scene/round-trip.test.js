import { toScene } from 'carom/scene';
import { expect, it } from 'vitest';
import { closeTo } from '../close-to.js';
import { seeded, TRIALS } from '../reference-geometry.js';
import { expectAlike, reload, step } from './observe.js';
import { randomWorld } from './random-world.js';

function forSeeds(count, check) {
  for (let seed = 1; seed <= count * TRIALS; seed++) check(seeded(seed), `seed ${seed}`);
}

const motionOf = (world) => world.bodies.map((body) => [body.position, body.rotation, body.velocity]);

it('a world that is as it was typed comes back bit for bit, and steps to the same bits', () => {
  forSeeds(20, (random, label) => {
    const world = randomWorld(random);
    const loaded = reload(world);
    expectAlike(loaded, world, 0, label);
    expect(toScene(loaded), label).toStrictEqual(toScene(world));
    step(20, world, loaded);
    expect(motionOf(loaded), label).toEqual(motionOf(world));
  });
});

it('a world that has run, lost bodies and been restored comes back to within rounding, and is left alone', () => {
  forSeeds(20, (random, label) => {
    const world = randomWorld(random);
    step(15, world);
    random.pick(world.bodies).remove();
    // This takes away the velocity that a character has from its ground, which a scene leaves out.
    for (const character of world.characters) character.position = [...character.position];
    const saved = random() < 0.5 ? world.checkpoint() : world.snapshot();
    const [hash, scene] = [world.hash(), toScene(world)];
    expect(world.hash(), label).toBe(hash);
    expect(JSON.parse(JSON.stringify(scene)), label).toStrictEqual(scene);
    step(3, world);
    world.restore(saved);
    expect(toScene(world), label).toStrictEqual(scene);
    expectAlike(reload(world), world, 1e-10, label);
  });
});

it('joints that are saved away from their rest pose go on as those that were moved there', () => {
  forSeeds(20, (random, label) => {
    const world = randomWorld(random, { isSpread: true });
    for (const body of world.bodies.slice(1)) {
      body.position = body.position.map((value) => value + random.between(-0.05, 0.05));
      body.rotation += random.between(-0.05, 0.05);
    }
    const loaded = reload(world);
    step(5, world, loaded);
    const posesOf = ({ bodies }) => bodies.map(({ x, y, rotation }) => [x, y, rotation]);
    expect(posesOf(loaded), label).toEqual(closeTo(posesOf(world), 2));
  });
});
