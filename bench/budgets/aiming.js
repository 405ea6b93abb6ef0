/** An aiming line of 120 steps, among awake bodies that it does not meet. */
import { Circle, Rectangle, World } from '../../dist/index.js';
import { figure } from '../harness/markdown.js';
import { race } from './calls/timing.js';

const STEPS = 120;
const BUDGET_MS = 0.2;

/** V8 takes about this many calls to optimise the code that runs once in each. Their mean is shown too. */
const WARM_UP = 2000;

/** A yard in which a grenade bounces off a wall and the floor, and beside it a pen of restless balls. */
function buildYard(crowd) {
  const world = new World();
  const wall = (width, height, position) =>
    world.createBody({ type: 'static', shape: new Rectangle({ width, height }), position, friction: 0 });
  wall(4000, 1, [0, -0.5]);
  wall(1, 20, [12, 10]);
  for (let i = 0; i < crowd; i++) {
    const position = [20 + (i % 100), 1 + Math.floor(i / 100)];
    world.createBody({ shape: new Circle({ radius: 0.2 }), position, restitution: 1, allowSleep: false });
  }
  world.step();
  const grenade = {
    shape: new Circle({ radius: 0.1 }),
    position: [0, 1],
    velocity: [15, 5],
    restitution: 0.7,
  };
  return { world, grenade };
}

export async function* aiming() {
  for (const crowd of [300, 10_000]) {
    const { world, grenade } = buildYard(crowd);
    const predict = () => world.predict(grenade, { steps: STEPS }).path.at(-1);
    const speculate = () =>
      world.speculate(() => {
        const body = world.createBody(grenade);
        for (let step = 0; step < STEPS; step++) world.step();
        return body.position;
      });
    const [predicted, real] = [predict(), speculate()];
    const error = Math.hypot(predicted[0] - real[0], predicted[1] - real[1]);
    const start = performance.now();
    for (let call = 0; call < WARM_UP; call++) predict();
    const early = (performance.now() - start) / WARM_UP;
    const [ours] = await race([predict]);
    const [stepped] = await race([speculate]);
    yield {
      what: `\`predict\` of ${STEPS} steps among ${crowd.toLocaleString('en')} awake bodies`,
      measured:
        error < 1e-6
          ? `${figure(ours)} ms, after ${figure(early)} in the first ${WARM_UP.toLocaleString('en')} calls; ${figure(stepped)} ms with \`speculate\``
          : `wrong, by ${figure(error)} m`,
      budget: `${BUDGET_MS} ms`,
      isMet: ours < BUDGET_MS,
    };
  }
}
