// Hinges: a point of B is held to a point of A, and a limit and a motor may act on the angle.

import { Axis, Block, HingeBlock, HingePart, SolverBody } from '../layout';
import { SolverWord } from '../subjects/solver';
import { copyInverses, FIELD_BYTES, hasPart, invert, nextBlock, ofA, ofB } from './blocks';
import {
  add,
  div,
  greatest,
  ifPositive,
  Lane,
  LANE_BYTES,
  least,
  mul,
  read,
  readAll,
  scatter,
  splat,
  sub,
  write,
} from './lanes';

/**
 * Follows the bodies through the `time` for which they have just moved, or starts the step if that is zero.
 *
 * It also readies the warm start. The next sub-step repeats each body's velocity less its unconstrained
 * velocity, so an impulse that is taken from the latter is added to that repeat: the whole impulse at the
 * start of the step, and after that only the torque that it gains from the turned arms.
 */
export function turnHinges(first: usize, time: f32): void {
  const repeated = splat(time > 0 ? 1 : 0);
  for (let block = first; block != 0; block = nextBlock(block)) {
    for (let at = block; at < block + FIELD_BYTES; at += LANE_BYTES) {
      if (time == 0) copyInverses(at);
      const x = read(at, HingeBlock.ImpulseX);
      const y = read(at, HingeBlock.ImpulseY);
      const turnA = mul(repeated, moment(at, HingeBlock.ArmAX, x, y));
      const turnB = mul(repeated, moment(at, HingeBlock.ArmBX, x, y));
      const repeatedX = mul(repeated, x);
      const repeatedY = mul(repeated, y);
      const velocity = SolverBody.Velocity;
      const movedX = mul(sub(ofB(at, velocity, Axis.X), ofA(at, velocity, Axis.X)), splat(time));
      const movedY = mul(sub(ofB(at, velocity, Axis.Y), ofA(at, velocity, Axis.Y)), splat(time));
      const angleA = mul(ofA(at, velocity, Axis.Angle), splat(time));
      const angleB = mul(ofB(at, velocity, Axis.Angle), splat(time));

      moveGap(at, movedX, movedY, 1);
      turnArm(at, HingeBlock.ArmAX, angleA, -1);
      turnArm(at, HingeBlock.ArmBX, angleB, 1);
      findMass(at);
      give(
        at,
        SolverBody.Unconstrained,
        sub(repeatedX, x),
        sub(repeatedY, y),
        sub(turnA, moment(at, HingeBlock.ArmAX, x, y)),
        sub(turnB, moment(at, HingeBlock.ArmBX, x, y)),
      );
      if (!hasPart(block, HingePart.Driven)) continue;
      increase(at, HingeBlock.Below, sub(angleB, angleA));
      increase(at, HingeBlock.Above, sub(angleA, angleB));
      if (time > 0) continue;
      const turn = sub(splat(0), turnImpulse(at));
      give(at, SolverBody.Unconstrained, splat(0), splat(0), turn, turn);
    }
  }
}

/**
 * Closes each gap at `rate` times its size, and lets go of the share `letGo` of the impulse. With both
 * zero it is the rigid pass that ends a sub-step.
 */
export function solveHinges(first: usize, rate: f32, letGo: f32): void {
  const kept = splat(1 - letGo);
  for (let block = first; block != 0; block = nextBlock(block)) {
    for (let at = block; at < block + FIELD_BYTES; at += LANE_BYTES) {
      const velocity = SolverBody.Velocity;
      const spinA = ofA(at, velocity, Axis.Angle);
      const spinB = ofB(at, velocity, Axis.Angle);
      const speedX = add(
        add(
          sub(ofB(at, velocity, Axis.X), ofA(at, velocity, Axis.X)),
          mul(read(at, HingeBlock.GapX), splat(rate)),
        ),
        sub(mul(spinA, read(at, HingeBlock.ArmAY)), mul(spinB, read(at, HingeBlock.ArmBY))),
      );
      const speedY = add(
        add(
          sub(ofB(at, velocity, Axis.Y), ofA(at, velocity, Axis.Y)),
          mul(read(at, HingeBlock.GapY), splat(rate)),
        ),
        sub(mul(spinB, read(at, HingeBlock.ArmBX)), mul(spinA, read(at, HingeBlock.ArmAX))),
      );
      const oldX = read(at, HingeBlock.ImpulseX);
      const oldY = read(at, HingeBlock.ImpulseY);
      const massXY = read(at, HingeBlock.MassXY);
      const newX = mul(kept, sub(oldX, add(mul(read(at, HingeBlock.MassXX), speedX), mul(massXY, speedY))));
      const newY = mul(kept, sub(oldY, add(mul(massXY, speedX), mul(read(at, HingeBlock.MassYY), speedY))));
      const x = sub(newX, oldX);
      const y = sub(newY, oldY);
      give(at, velocity, x, y, moment(at, HingeBlock.ArmAX, x, y), moment(at, HingeBlock.ArmBX, x, y));
      write(at, HingeBlock.ImpulseX, newX);
      write(at, HingeBlock.ImpulseY, newY);
      if (rate == 0) {
        increase(at, HingeBlock.TotalX, newX);
        increase(at, HingeBlock.TotalY, newY);
      }
    }
    if (!hasPart(block, HingePart.Driven)) continue;
    for (let at = block; at < block + FIELD_BYTES; at += LANE_BYTES) drive(at, rate, kept);
  }
}

/**
 * Solves the motor, and then the limit. Their torque comes with the impulse at the anchor that keeps the hinge
 * together, so a motor on a long arm feels the inertia about the hinge, and not about the centre.
 */
function drive(at: usize, rate: f32, kept: Lane): void {
  const inertiaA = read(at, Block.InverseInertiaA);
  const inertiaB = read(at, Block.InverseInertiaB);
  // A unit torque parts the anchors at (-y, x), and the impulse (holdX, holdY) undoes that.
  const x = add(mul(inertiaA, read(at, HingeBlock.ArmAX)), mul(inertiaB, read(at, HingeBlock.ArmBX)));
  const y = add(mul(inertiaA, read(at, HingeBlock.ArmAY)), mul(inertiaB, read(at, HingeBlock.ArmBY)));
  const holdX = sub(mul(read(at, HingeBlock.MassXX), y), mul(read(at, HingeBlock.MassXY), x));
  const holdY = sub(mul(read(at, HingeBlock.MassXY), y), mul(read(at, HingeBlock.MassYY), x));
  const mass = invert(add(add(inertiaA, inertiaB), sub(mul(x, holdY), mul(y, holdX))));
  const spin = sub(ofB(at, SolverBody.Velocity, Axis.Angle), ofA(at, SolverBody.Velocity, Axis.Angle));
  const before = turnImpulse(at);

  const bound = read(at, HingeBlock.MotorBound);
  const oldMotor = read(at, HingeBlock.MotorImpulse);
  const wanted = add(oldMotor, mul(mass, sub(read(at, HingeBlock.MotorSpeed), spin)));
  const motor = greatest(least(wanted, bound), sub(splat(0), bound));
  write(at, HingeBlock.MotorImpulse, ifPositive(mass, motor, splat(0)));

  // At most one of the stops pushes.
  const rigid = sub(sub(before, motor), mul(mass, spin));
  const up = pushAtStop(read(at, HingeBlock.Below), rigid, mass, rate, kept);
  const down = pushAtStop(read(at, HingeBlock.Above), sub(splat(0), rigid), mass, rate, kept);
  write(at, HingeBlock.LimitImpulse, ifPositive(mass, sub(up, down), splat(0)));

  const turn = sub(turnImpulse(at), before);
  const heldX = mul(holdX, turn);
  const heldY = mul(holdY, turn);
  const turnA = add(turn, moment(at, HingeBlock.ArmAX, heldX, heldY));
  give(at, SolverBody.Velocity, heldX, heldY, turnA, add(turn, moment(at, HingeBlock.ArmBX, heldX, heldY)));
  increase(at, HingeBlock.ImpulseX, heldX);
  increase(at, HingeBlock.ImpulseY, heldY);
  if (rate != 0) return;
  increase(at, HingeBlock.TotalX, heldX);
  increase(at, HingeBlock.TotalY, heldY);
  increase(at, HingeBlock.TotalTurn, turnImpulse(at));
}

/** The impulse of a stop, where `rigid` would end all turning. Short of it, the hinge may cover the room that is left. */
function pushAtStop(room: Lane, rigid: Lane, mass: Lane, rate: f32, kept: Lane): Lane {
  const bias = mul(room, ifPositive(room, readAll(0, SolverWord.SubStepRate), splat(rate)));
  return greatest(splat(0), mul(ifPositive(room, splat(1), kept), sub(rigid, mul(mass, bias))));
}

function turnImpulse(at: usize): Lane {
  return add(read(at, HingeBlock.LimitImpulse), read(at, HingeBlock.MotorImpulse));
}

function increase(at: usize, word: i32, change: Lane): void {
  write(at, word, add(read(at, word), change));
}

/** The y of an arm is in the field after its x. */
const TO_Y = HingeBlock.ArmAY - HingeBlock.ArmAX;

/** The torque of the impulse (x, y) on the arm that starts at field `arm`. */
function moment(at: usize, arm: i32, x: Lane, y: Lane): Lane {
  return sub(mul(read(at, arm), y), mul(read(at, arm + TO_Y), x));
}

/** Adds (x, y) to the gap, or takes it away if `sign` is negative. */
function moveGap(at: usize, x: Lane, y: Lane, sign: f32): void {
  write(at, HingeBlock.GapX, add(read(at, HingeBlock.GapX), mul(x, splat(sign))));
  write(at, HingeBlock.GapY, add(read(at, HingeBlock.GapY), mul(y, splat(sign))));
}

/**
 * Turns by way of the tangent of half the angle, which keeps the arm's length whatever the angle. The gap
 * takes only the change, since the arm of a static body may be far too long for a float to add to it.
 */
function turnArm(at: usize, arm: i32, angle: Lane, sign: f32): void {
  const tangent = mul(angle, add(splat(0.5), mul(mul(angle, angle), splat(<f32>1 / 24))));
  const sin = div(add(tangent, tangent), add(splat(1), mul(tangent, tangent)));
  const x = read(at, arm);
  const y = read(at, arm + TO_Y);
  const changeX = mul(sin, sub(sub(splat(0), y), mul(tangent, x)));
  const changeY = mul(sin, sub(x, mul(tangent, y)));
  write(at, arm, add(x, changeX));
  write(at, arm + TO_Y, add(y, changeY));
  moveGap(at, changeX, changeY, sign);
}

/** Inverts the matrix that takes an impulse to the anchors' parting velocity. */
function findMass(at: usize): void {
  // In units of the linear part, so that the determinant fits a float at any mass.
  const mass = invert(add(read(at, Block.InverseMassA), read(at, Block.InverseMassB)));
  const a = mul(read(at, Block.InverseInertiaA), mass);
  const b = mul(read(at, Block.InverseInertiaB), mass);
  const xx = add(splat(1), turning(at, a, b, HingeBlock.ArmAX, HingeBlock.ArmAX));
  const xy = turning(at, a, b, HingeBlock.ArmAX, HingeBlock.ArmAY);
  const yy = add(splat(1), turning(at, a, b, HingeBlock.ArmAY, HingeBlock.ArmAY));
  const scale = div(mass, sub(mul(xx, yy), mul(xy, xy)));
  write(at, HingeBlock.MassXX, mul(scale, xx));
  write(at, HingeBlock.MassXY, mul(scale, xy));
  write(at, HingeBlock.MassYY, mul(scale, yy));
}

/** The product of two parts of A's arm, weighted by `a`, plus the same for B. */
function turning(at: usize, a: Lane, b: Lane, first: i32, second: i32): Lane {
  const toB = HingeBlock.ArmBX - HingeBlock.ArmAX;
  return add(
    mul(mul(a, read(at, first)), read(at, second)),
    mul(mul(b, read(at, first + toB)), read(at, second + toB)),
  );
}

/** Adds the impulse (x, y) and `turnB` to a velocity group of B, and takes that impulse and `turnA` from A's. */
function give(at: usize, group: i32, x: Lane, y: Lane, turnA: Lane, turnB: Lane): void {
  const massA = read(at, Block.InverseMassA);
  const massB = read(at, Block.InverseMassB);
  const ax = sub(ofA(at, group, Axis.X), mul(massA, x));
  const ay = sub(ofA(at, group, Axis.Y), mul(massA, y));
  const spinA = sub(ofA(at, group, Axis.Angle), mul(read(at, Block.InverseInertiaA), turnA));
  const bx = add(ofB(at, group, Axis.X), mul(massB, x));
  const by = add(ofB(at, group, Axis.Y), mul(massB, y));
  const spinB = add(ofB(at, group, Axis.Angle), mul(read(at, Block.InverseInertiaB), turnB));
  scatter(at + Block.WriteA * 4, group, ax, ay, spinA);
  scatter(at + Block.WriteB * 4, group, bx, by, spinB);
}
