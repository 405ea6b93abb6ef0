// Hinges: a point of B is held to a point of A.

import { Axis, Block, HingeBlock, SolverBody } from '../layout';
import { FIELD_BYTES, copyInverses, invert, nextBlock, ofA, ofB } from './blocks';
import { LANE_BYTES, Lane, add, div, mul, read, scatter, splat, sub, write } from './lanes';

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
        write(at, HingeBlock.TotalX, add(read(at, HingeBlock.TotalX), newX));
        write(at, HingeBlock.TotalY, add(read(at, HingeBlock.TotalY), newY));
      }
    }
  }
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
