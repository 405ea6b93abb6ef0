// A whole level in pixels with y down, played by a script that sees only what a game would.
import { Capsule, CharacterController, Circle, createChain, Rectangle, World } from 'carom';
import { expect, it } from 'vitest';

const TILE = 32;
const GRAVITY = 900;
const RUN = 150;
const JUMP = 400;

/** # tile, = one-way, > conveyor, _ low step, o coin, c crate, F flag, @ start. A ferry crosses the pit. */
const MAP = [
  '                                      ',
  '            o                         ',
  '           ===                        ',
  ' @    o _    o            o  c     F #',
  '###############        >>>>#### ######',
  '###############        ###############',
];

function build() {
  const world = new World({ unitsPerMeter: TILE, gravity: [0, GRAVITY] });
  const box = (width, height, position) => new Rectangle({ width, height, position });
  const level = { world };
  MAP.forEach((line, row) =>
    [...line].forEach((mark, column) => {
      const position = [(column + 0.5) * TILE, (row + 0.5) * TILE];
      const add = (shape, options) =>
        world.createBody({ type: 'static', shape, position, userData: mark, ...options });
      if (mark === '#') add(box(TILE, TILE));
      if (mark === '>') add(box(TILE, TILE), { surfaceSpeed: -60 });
      if (mark === '=') add(box(TILE, 8, [0, -12]), { oneWay: [0, -1] });
      if (mark === '_') add(box(TILE, 8, [0, 12]));
      if (mark === 'o' || mark === 'F') add(new Circle({ radius: 6 }), { sensor: true });
      if (mark === 'c') level.crate = add(box(28, 28, [0, 2]), { type: 'dynamic', fixedRotation: true });
      if (mark !== '@') return;
      const shape = new Capsule({ length: 12, radius: 10 });
      level.hero = new CharacterController(world, { shape, position, stepHeight: 9 });
    }),
  );
  const hill = createChain(
    [
      [2, 4],
      [3, 3.4],
      [4, 3.4],
      [5, 4],
    ].map(([x, y]) => [x * TILE, y * TILE]),
  );
  world.createBody({ type: 'static', shape: hill });
  level.ferry = world.createBody({
    type: 'kinematic',
    shape: box(2 * TILE, 8, [0, 4]),
    position: [16 * TILE, 4 * TILE],
  });
  world.on('beforeStep', () => level.ferry.moveTo([(19 - 3 * Math.cos(world.time)) * TILE, 4 * TILE]));
  return level;
}

/** Yields what the player presses in each step, and is told what came of it. */
function* script({ hero, ferry }, visit) {
  function* until(isDone, keys = {}) {
    while (!isDone(yield keys));
  }
  const runTo = (column) => until(() => hero.position[0] >= column * TILE, { right: true });
  const land = () => until((move) => move.grounded);

  yield* runTo(12.4);
  yield { jump: true };
  yield* land();
  visit('platform');
  yield { down: true };
  yield* land();
  visit('floor');
  yield* runTo(14.6);
  yield* until(() => ferry.x < 16.05 * TILE);
  yield* runTo(16);
  yield* until(() => ferry.x > 21.95 * TILE);
  visit('ferry');
  yield* runTo(23.5);
  yield* until(() => hero.position[0] > 26.6 * TILE);
  visit('conveyor');
  yield* runTo(35.5);
}

function play(frameTime) {
  const level = build();
  const { world, hero } = level;
  const story = [];
  let move;
  let fall = 0;
  let isOver = false;
  const player = script(level, (place) => story.push([place, Math.round(hero.position[1])]));
  world.on('beforeStep', () => {
    const { value: keys, done } = player.next(move);
    if ((isOver = done)) return;
    fall = (keys.jump ? -JUMP : move?.grounded ? 0 : fall) + GRAVITY * world.timeStep;
    move = hero.move([(keys.right ? RUN : 0) * world.timeStep, fall * world.timeStep], {
      dropThrough: !!keys.down,
    });
    expect(move.crushed).toBe(false);
  });
  hero.body.on('sensorBegin', ({ sensor }) => {
    story.push(sensor.body.userData);
    sensor.body.remove();
  });
  while (!isOver && world.time < 40) world.advance(frameTime);
  return { story, hero: hero.position, crate: level.crate.position };
}

it('plays a platformer level to the flag, the same at any frame rate', () => {
  const { story, hero, crate } = play(1 / 60);
  expect(story).toEqual([
    'o',
    'o',
    ['platform', 48],
    ['floor', 112],
    'o',
    ['ferry', 112],
    'o',
    ['conveyor', 112],
    'F',
  ]);
  // The crate has been pushed into the hole, and walked over.
  expect(Math.abs(crate[0] - 31.5 * TILE)).toBeLessThan(2.5);
  expect(crate[1]).toBeCloseTo(4.5 * TILE, 0);
  expect(hero[1]).toBeCloseTo(112, 3);
  for (const frameTime of [1 / 144, 1 / 25]) expect(play(frameTime)).toMatchObject({ story, hero });
});
