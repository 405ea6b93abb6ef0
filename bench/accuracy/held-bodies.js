/** A ball hits a body that a contact or a joint holds. Each right result is a closed form. */
import { greatest } from '../scenes/checks.js';
import { box, circle, ELASTIC, floor, GRAVITY, weighing } from '../scenes/parts.js';
import { decimal, finalStates, statesByStep } from './final-states.js';

const RADIUS = 0.1;
const BALL = circle(RADIUS);
/** A ball that starts 0.25 away at speed 10 has hit and left by then. */
const HIT_STEPS = 8;

const offCrate = {
  title: 'Ball of restitution 0.8 falls 5 m on a crate half its mass: rise, m',
  right: '3.20',
  measure(engine) {
    const FALL_STEPS = 65;
    const touchingHeight = 1 + RADIUS;
    const ball = weighing(1, { shape: BALL, y: touchingHeight + 5, restitution: 0.8 });
    const crate = weighing(0.5, { shape: box(1, 1), y: 0.5 });
    const history = statesByStep(engine, { gravity: GRAVITY, bodies: [ball, crate, floor(20)] }, 150);
    return decimal(greatest(history.slice(FALL_STEPS), ([{ y }]) => y) - touchingHeight, 2);
  },
};

/** A ball of restitution 0.8 comes down at speed 10 on a 2 × 0.2 flipper of 2 kg, `x` from its hinge. */
const offFlipper = ({ title, right, mass, x, limit }) => ({
  title: `Ball of restitution 0.8 at 10 m/s on a flipper ${title}: rebound, m/s`,
  right,
  measure(engine) {
    const ball = weighing(mass, { shape: BALL, x, y: 0.45, vy: -10, friction: 0, restitution: 0.8 });
    const flipper = weighing(2, { shape: box(2, 0.2), x: 1, friction: 0 });
    const ground = floor(1, 0, -10);
    const joints = [{ type: 'revolute', a: ground, b: flipper, at: [0, 0], limit }];
    const [{ vy }] = finalStates(engine, { bodies: [ball, flipper, ground], joints }, HIT_STEPS);
    return decimal(vy, 2);
  },
});

const offWeldedPlate = {
  title: 'Elastic 1 kg ball at 10 m/s on a 1 kg plate welded to 99 kg: rebound, m/s',
  right: '9.80',
  measure(engine) {
    const ball = weighing(1, { shape: BALL, x: -0.45, vx: 10, ...ELASTIC });
    const plate = weighing(1, { shape: box(0.2, 1), friction: 0 });
    const block = weighing(99, { shape: box(1, 1), x: 0.7 });
    const joints = [{ type: 'weld', a: plate, b: block, at: [0.1, 0] }];
    const [{ vx }] = finalStates(engine, { bodies: [ball, plate, block], joints }, HIT_STEPS);
    return decimal(-vx, 2);
  },
};

export const heldBodyCases = [
  offCrate,
  offFlipper({ title: 'that lies on its stop', right: '8.00', mass: 0.2, x: 1.5, limit: [0, 0.8] }),
  // At that point the flipper acts as a mass of I / x² = 16.7 kg.
  offFlipper({ title: 'that swings freely', right: '7.48', mass: 0.5, x: 0.4 }),
  offWeldedPlate,
];
