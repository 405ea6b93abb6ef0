/** Engines wrapped so that an accuracy case runs in them unchanged, but timed, or in a busy world. */
import { box, floor, table } from '../scenes/parts.js';
import { complete } from '../simulation.js';

/** A floor with 100 columns of ten boxes, well clear of every case. */
const CROWD = [
  floor(160, 400),
  ...table(100, 10, (column, level) => ({ shape: box(1, 1), x: 325 + 1.5 * column, y: level + 0.5 })),
].map(complete);

/** Each world of this engine also holds 1,000 boxes. They stay awake, since the cases run with sleep off. */
export const crowded = (engine) => ({
  isCrowded: true,
  createWorld(scene) {
    const world = engine.createWorld(scene);
    for (const body of CROWD) world.add(body);
    return world;
  },
});

/** `meanStep()` gives the milliseconds that a step has taken, over all the worlds of this engine. */
export function timed(engine) {
  let steps = 0;
  let total = 0;
  return {
    ...engine,
    meanStep: () => total / steps,
    createWorld(scene) {
      const world = engine.createWorld(scene);
      function step() {
        const start = performance.now();
        world.step();
        total += performance.now() - start;
        steps++;
      }
      return { ...world, step };
    },
  };
}
