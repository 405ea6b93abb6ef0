/** Small levels in which heavy freight rolls on light parts. */
import { every, greatest, hingesClosed, near } from '../checks.js';
import { box, circle, combine, floor, GRAVITY, times, weighing } from '../parts.js';
import { warmLevel, yieldingChecks } from './level.js';
import { bar, hinge, NO_CONTACT, NO_SELF_CONTACT } from './linkages.js';

/** Hinges together the members that end at each node. A member is `{ body, ends }`, and nodes match by identity. */
function pinAtNodes(nodes, members) {
  return nodes.flatMap((node) => {
    const [first, ...others] = members.filter(({ ends }) => ends.includes(node));
    return others.map(({ body }) => hinge(first.body, body, node));
  });
}

/** Three drums of 40 kg roll onto a Warren truss of 39 pinned bars. It must stay level, so they keep their speed. */
export function truss() {
  const [BAYS, BAY, DEPTH, SPEED, RADIUS, STEPS] = [10, 2, 2.5, 2, 0.8, 480];
  const lower = times(BAYS + 1, (index) => [BAY * index, -0.1]);
  const upper = times(BAYS, (index) => [BAY * (index + 0.5), DEPTH]);
  const member = (fields) => (from, to) => ({ body: bar(from, to, fields), ends: [from, to] });
  const plank = member({ thickness: 0.2, density: 10, filter: NO_SELF_CONTACT });
  const strut = member({ thickness: 0.1, density: 10, filter: NO_CONTACT });
  const deck = times(BAYS, (bay) => plank(lower[bay], lower[bay + 1]));
  const members = [
    ...deck,
    ...upper.flatMap((node, bay) => [strut(lower[bay], node), strut(node, lower[bay + 1])]),
    ...times(BAYS - 1, (bay) => strut(upper[bay], upper[bay + 1])),
  ];
  const banks = [
    { body: floor(20, -10), ends: [lower[0]] },
    { body: floor(20, BAYS * BAY + 10), ends: [lower[BAYS]] },
  ];
  const joints = pinAtNodes([...lower, ...upper], [...banks, ...members]);
  const drum = { shape: circle(RADIUS), y: RADIUS, vx: SPEED, spin: -SPEED / RADIUS };
  const drums = times(3, (index) => weighing(40, { ...drum, x: -2 - 3.3 * index }));

  function judge(read, give) {
    const sag = greatest(deck, ({ body }) => Math.abs(read(body).y - body.y));
    const lag = greatest(drums, (body) => Math.abs(read(body).x - body.x - (SPEED * STEPS) / 60));
    return (
      near("the deck's height", sag, 0, give) ??
      near("the drums' travel", lag, 0, 20 * give) ??
      every(drums.map(read), ({ y }) => Math.abs(y - RADIUS) < 2 * give, 'drums left the deck') ??
      hingesClosed(joints, read, give / 4)
    );
  }
  return {
    ...warmLevel(STEPS),
    bodies: [...[...banks, ...members].map(({ body }) => body), ...drums],
    joints,
    ...yieldingChecks(judge, { loose: 1, tight: 0.03 }),
  };
}

const WHEEL_RADIUS = 0.4;
const FRAME_HEIGHT = 0.9;
const HALF_FRAME = 1.5;

/** A frame on two unsprung wheels of `wheelMass` each, driven if there is a `motor`. */
function railCar(frame, wheelMass, motor) {
  const wheels = [-1, 1].map((side) =>
    weighing(wheelMass, { shape: circle(WHEEL_RADIUS), x: frame.x + side, y: WHEEL_RADIUS, friction: 1 }),
  );
  const joints = wheels.map((wheel) => hinge(frame, wheel, [wheel.x, wheel.y], { motor }));
  return { bodies: [frame, ...wheels], joints };
}

/**
 * An engine takes up the slack of 12 couplings, and hauls wagons with 80 kg of ingots on wheels of 2 kg up a grade of
 * 1 in 20. In the end every wagon must run at the speed of the engine's wheels, on a taut coupling.
 */
export function train() {
  const [WAGONS, SPACING, SLACK, SPEED] = [12, 3.4, 0.1, 2];
  const engine = weighing(400, { shape: box(2 * HALF_FRAME, 0.8), x: 0, y: FRAME_HEIGHT });
  const tub = [box(2 * HALF_FRAME, 0.2), box(0.1, 0.6, -1.45, 0.4), box(0.1, 0.6, 1.45, 0.4)];
  const wagons = times(WAGONS, (index) => ({
    shape: tub,
    x: -SPACING * (index + 1),
    y: FRAME_HEIGHT,
    density: 15,
  }));
  const ingots = wagons.flatMap(({ x }) =>
    [-0.7, 0.7].map((offset) => weighing(40, { shape: box(1.2, 0.4), x: x + offset, y: FRAME_HEIGHT + 0.3 })),
  );
  const cars = combine([
    railCar(engine, 20, { speed: -SPEED / WHEEL_RADIUS, maxTorque: 400 }),
    ...wagons.map((wagon) => railCar(wagon, 2)),
  ]);
  const couplings = wagons.map((b, index) => {
    const a = wagons[index - 1] ?? engine;
    const [at, to] = [a.x - HALF_FRAME, b.x + HALF_FRAME].map((x) => [x, FRAME_HEIGHT]);
    return { type: 'rope', a, b, at, to, length: at[0] - to[0] + SLACK };
  });

  function judge(read, give) {
    const riders = [...wagons, ...ingots].map(read);
    return (
      near("the train's length", read(engine).x - read(wagons.at(-1)).x, WAGONS * (SPACING + SLACK), give) ??
      every(riders, ({ vx }) => Math.abs(vx - SPEED) < give, "are not at the engine's speed") ??
      every(riders, ({ y, start }) => Math.abs(y - start.y) < give / 2, 'sank or fell') ??
      hingesClosed(cars.joints, read, give / 4)
    );
  }
  return {
    ...warmLevel(600),
    // The track is level, and gravity leans back.
    gravity: [GRAVITY[1] / 20, GRAVITY[1]],
    bodies: [{ ...floor(200), friction: 1 }, ...cars.bodies, ...ingots],
    joints: [...cars.joints, ...couplings],
    ...yieldingChecks(judge, { loose: 0.5, tight: 0.03 }),
  };
}
