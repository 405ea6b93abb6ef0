import { addBox, addFloor, makeWorld } from '../rigs.js';

/** The calls that build and run a heap, each of which may be tried again. `size` is the number of boxes in a wave. */
export function* buildHeap(world, size, waves) {
  yield () => addFloor(world);
  for (let wave = 0; wave < waves; wave++) {
    for (let i = 0; i < size; i++) {
      const position = [(i % 40) - 20, 0.5 + Math.floor((wave * size + i) / 40)];
      yield () => addBox(world, 1, 1, position, { friction: 0.5, velocity: [0, (i % 3) - 1] });
    }
    for (let step = 0; step < 3; step++) yield () => world.step();
  }
}

/** A world after those calls. */
export function makeHeap(size, waves) {
  const world = makeWorld(10);
  for (const call of buildHeap(world, size, waves)) call();
  return world;
}
