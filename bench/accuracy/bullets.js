/** Cases of many shots, each in a world of its own. Each gives the share of shots that go wrong. */
import { TIME_STEP } from '../engines/adapter.js';
import { box, circle, polar, seededRandom, times } from '../scenes/parts.js';
import { finalStates } from './final-states.js';

const SHOTS = 1000;
/** Fewer where each world has a crowd to build. */
const CROWDED_SHOTS = 100;
const TOP_SPEED = 1000;
const STEPS = 4;
const ROUND = circle(0.05);
const OBLONG = box(0.3, 0.05);

/** `shoot(random, index)` returns the bodies, and a test of their final states. */
const volley = (title, shoot) => ({
  title,
  right: '0%',
  measure(engine) {
    const random = seededRandom(12);
    const shots = engine.isCrowded ? CROWDED_SHOTS : SHOTS;
    const failures = times(shots, (index) => {
      const { bodies, wentWrong } = shoot(random, index);
      return wentWrong(finalStates(engine, { bodies, topSpeed: TOP_SPEED }, STEPS));
    }).filter(Boolean);
    return `${(100 * failures.length) / shots}%`;
  },
});

/** When a shot arrives: at any phase of a step, with steps to spare afterwards. */
const flightTime = (random) => random(0.5, 1.5) * TIME_STEP;

const PLATE_LENGTH = 60;
const staticWall = { type: 'static', shape: box(0.02, PLATE_LENGTH) };
const heavyPlate = { shape: box(0.05, PLATE_LENGTH), density: 1000 / (0.05 * PLATE_LENGTH) };
const oncomingPlate = { type: 'kinematic', shape: box(0.05, PLATE_LENGTH), vx: -10 };

/** Circles and spinning boxes in turn, from the left, within 60° of the plate's normal. */
const atPlate = (plate, bullet) => (random, index) => {
  const [vx, vy] = polar(random(50, TOP_SPEED), random(-Math.PI / 3, Math.PI / 3));
  const body =
    index % 2 ? { shape: OBLONG, rotation: random(0, Math.PI), spin: random(-30, 30) } : { shape: ROUND };
  // Centred along the plate, so that a shot which slides on does not reach its end.
  const y = (-vy * STEPS * TIME_STEP) / 2;
  return {
    bodies: [
      { ...plate, friction: 0 },
      { ...body, x: -vx * flightTime(random), y, vx, vy, friction: 0, bullet },
    ],
    wentWrong: ([target, shot]) =>
      !(
        (shot.x - target.x) * Math.cos(target.rotation) + (shot.y - target.y) * Math.sin(target.rotation) <
        0
      ),
  };
};

function headOn(random) {
  const time = flightTime(random);
  const speeds = [random(50, TOP_SPEED), -random(50, TOP_SPEED)];
  return {
    bodies: speeds.map((vx) => ({ shape: ROUND, x: -vx * time, vx, friction: 0, bullet: true })),
    wentWrong: ([left, right]) => !(left.x < right.x),
  };
}

/** The corner is at the origin, and the path passes it 1 cm clear, square to a normal of the corner. */
function pastCorner(random) {
  const normal = random(0.1, Math.PI / 2 - 0.1);
  const speed = random(5, TOP_SPEED);
  const [nearX, nearY] = polar(ROUND.radius + 0.01, normal);
  const [vx, vy] = polar(speed, normal - Math.PI / 2);
  const time = flightTime(random);
  return {
    bodies: [
      { type: 'static', shape: box(1, 1), x: -0.5, y: -0.5, friction: 0 },
      { shape: ROUND, x: nearX - vx * time, y: nearY - vy * time, vx, vy, friction: 0, bullet: true },
    ],
    wentWrong: ([, shot]) => !(Math.hypot(shot.vx - vx, shot.vy - vy) < 0.001 * speed),
  };
}

export const bulletCases = [
  volley('Bullets through a static wall 2 cm thick', atPlate(staticWall, true)),
  volley('The same, not marked as bullets', atPlate(staticWall, false)),
  volley('Bullets through a loose 1,000 kg plate', atPlate(heavyPlate, true)),
  volley('Bullets through an oncoming kinematic plate', atPlate(oncomingPlate, true)),
  volley('The same, not marked as bullets', atPlate(oncomingPlate, false)),
  volley('Bullets through each other, head-on', headOn),
  volley('Bullets deflected by a corner that they clear by 1 cm', pastCorner),
];
