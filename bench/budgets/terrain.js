/** What a crater costs, with the step after it, in a map of hills and caves on which some crates lie. */
import { Circle, Rectangle, World } from '../../dist/index.js';
import { Terrain, traceBitmap } from '../../dist/terrain.js';
import { figure } from '../harness/markdown.js';

const [WIDTH, HEIGHT, RADIUS] = [4096, 2048, 30];
const CRATERS = 1000;
/** How many craters at each end of the run are averaged. */
const SAMPLE = 100;
const BUDGET_MS = 1;

const surfaceAt = (x) => 700 + 220 * Math.sin(x / 310) + 60 * Math.sin(x / 71) + 9 * Math.sin(x / 17);

function traceMap() {
  const data = new Uint8Array(WIDTH * HEIGHT);
  for (let x = 0; x < WIDTH; x++) {
    for (let y = Math.ceil(surfaceAt(x)); y < HEIGHT; y++)
      data[y * WIDTH + x] = Math.sin(x / 130) * Math.sin(y / 90) < 0.8 ? 255 : 0;
  }
  return traceBitmap({ data, width: WIDTH, height: HEIGHT });
}

/** The milliseconds of each crater. Each is where a shell from above meets the ground, so that they run into each other. */
function shell(outlines) {
  const world = new World({ unitsPerMeter: 32, gravity: [0, 9.81 * 32] });
  const terrain = new Terrain(world, outlines);
  const crate = new Rectangle({ width: 24, height: 24 });
  for (let x = 100; x < WIDTH; x += 200) world.createBody({ shape: crate, position: [x, surfaceAt(x) - 40] });
  for (let i = 0; i < 120; i++) world.step();

  const filter = { test: ({ body }) => body === terrain.body };
  const times = [];
  let isRight = true;
  for (let i = 1; i <= CRATERS; i++) {
    const { point } = world.castRay([WIDTH * ((i * 0.618034) % 1), 0], [0, 1], HEIGHT, filter);
    const start = performance.now();
    terrain.carve(new Circle({ radius: RADIUS, position: point }));
    world.step();
    times.push(performance.now() - start);
    isRight &&= world.findNearest(point, 0.99 * RADIUS, filter) === null;
  }
  return { times, isRight };
}

export function* terrain() {
  const outlines = traceMap();
  // The first run warms up.
  const [, { times, isRight }] = [shell(outlines), shell(outlines)];
  for (const [which, sample] of [
    ['first', times.slice(0, SAMPLE)],
    ['last', times.slice(-SAMPLE)],
  ]) {
    const mean = sample.reduce((sum, time) => sum + time) / SAMPLE;
    yield {
      what: `A crater of radius 30 in a 4,096 × 2,048 map and the next step, the ${which} ${SAMPLE} of 1,000`,
      measured: isRight ? `${figure(mean)} ms` : 'wrong, ground is left in a crater',
      budget: `under ${BUDGET_MS} ms`,
      isMet: isRight && mean < BUDGET_MS,
    };
  }
}
