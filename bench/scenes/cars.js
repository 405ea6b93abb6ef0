import { distance, every, greatest, mean, within } from './checks.js';
import { box, chain, circle, combine, fromFirstStep, hull, table, times } from './parts.js';
import { sin } from './trigonometry.js';

const ROAD_SPACING = 20;
const UP = [0, 1];
const CHASSIS = hull([
  [-1.5, -0.4],
  [1.5, -0.4],
  [1.5, 0],
  [0.4, 0.4],
  [-1.3, 0.4],
]);
const LOAD = box(0.8, 0.3);
const WHEEL = circle(0.4);

const roadHeight = (road, x) => ROAD_SPACING * road + (0.8 * sin(x / 7) + 0.15 * sin(x / 1.3));

/** A chassis with two driven wheels, and a load on a sprung slider. */
function car(road, x) {
  const y = roadHeight(road, x) + 1.5;
  const chassis = { shape: CHASSIS, x, y };
  const load = { shape: LOAD, x, y: y + 0.8 };
  const wheels = [-1, 1].map((side) => ({
    shape: WHEEL,
    x: x + side,
    y: y - 0.55,
    density: 2,
    friction: 0.9,
  }));
  const mount = (part) => ({ a: chassis, b: part, at: [part.x, part.y], axis: UP });
  const slider = {
    type: 'prismatic',
    ...mount(load),
    limit: [-0.2, 0.2],
    spring: { frequency: 3, dampingRatio: 0.5 },
  };
  const axles = wheels.map((wheel) => ({
    type: 'wheel',
    ...mount(wheel),
    limit: [-0.25, 0.25],
    spring: { frequency: 5, dampingRatio: 0.7 },
    motor: { speed: -15, maxTorque: 4 },
  }));
  return { road, chassis, bodies: [chassis, load, ...wheels], joints: [slider, ...axles] };
}

/** 1,000 cars on 10 hilly roads. */
export function cars() {
  // From right to left, so that the solid side is the top.
  const roads = times(10, (road) =>
    chain(times(950, (index) => [930 - index, roadHeight(road, 930 - index)])),
  );
  const fleet = table(10, 100, (road, place) => car(road, 8 * place));
  const { bodies, joints } = combine(fleet);
  return {
    ...fromFirstStep(600),
    bodies: [{ type: 'static', shape: roads, friction: 0.9 }, ...bodies],
    joints,
    check({ read }) {
      function isOnRoad({ road, chassis }) {
        const { x, y } = read(chassis);
        return Math.abs(y - roadHeight(road, x) - 1) < 1;
      }
      return (
        within(
          'mean travel',
          mean(fleet, ({ chassis }) => read(chassis).x - chassis.x),
          45,
          62,
        ) ??
        every(fleet, isOnRoad, 'cars left the road') ??
        within(
          'furthest part',
          greatest(joints, ({ a, b }) => distance(read(a), read(b))),
          1,
          1.35,
        )
      );
    },
  };
}
