import { checkOptions, checkRange, checkVector } from '../math/checks.js';
import { magnitude, type Vec2, type Vec2Like } from '../math/vector.js';
import { ManifoldPoint } from '../narrowphase/manifold.js';
import { type Sweep, SweepPair } from '../narrowphase/sweep-pair.js';
import { findImpact } from '../narrowphase/time-of-impact.js';
import { roundingError, Vertex } from '../shapes/convex.js';
import { checkShape, type Shape } from '../shapes/shape.js';
import { overlaps } from './overlaps.js';
import { sweepShape } from './sweep-shape.js';

/** A steady move from where a shape is. */
export interface Motion {
  /** How far its position moves. Default: nowhere. */
  translation?: Vec2Like;
  /** How far it turns about its position, in radians, up to ±1,000. Default: 0. */
  rotation?: number;
  /** Another name for `translation`, with which `fraction` is a time of up to one second. */
  velocity?: Vec2Like;
  /** The same for `rotation`. */
  angularVelocity?: number;
}

/** When and where two moving shapes meet. */
export interface MotionHit {
  /** The share of both motions that has passed, from 0 to 1. */
  fraction: number;
  /** Where they touch at that moment. */
  point: Vec2;
  /** A unit vector out of the second shape. */
  normal: Vec2;
}

/** In radians. The work grows with the turn while shapes are close. */
const MAX_TURN = 1000;
/** Turning shapes have met when their gap is this share of their sizes and their travel. */
const TOLERANCE = 1e-10;
/** An approach that would cover fewer tolerances than this in the whole motion is a slide. */
const SLIDE = 100;

const MOTION_KEYS = ['translation', 'rotation', 'velocity', 'angularVelocity'];

/**
 * When two shapes that both move and turn first meet, or null if they do not. Neither is moved. A vector stands
 * for a motion with that translation. As in `sweepShape`, touching is no hit, and starting in overlap is a hit at 0.
 */
export function timeOfImpact(
  a: Shape,
  motionA: Motion | Vec2Like,
  b: Shape,
  motionB: Motion | Vec2Like,
): MotionHit | null {
  const [moveA, turnA] = readMotion(checkShape(a, 'a'), motionA, 'motionA');
  const [moveB, turnB] = readMotion(checkShape(b, 'b'), motionB, 'motionB');
  const move: Vec2 = [moveA[0] - moveB[0], moveA[1] - moveB[1]];
  const isStraight = (turnA === 0 && turnB === 0) || a === b || overlaps(a, b);
  const hit = isStraight ? sweepShape(a, move, [b]) : sweepTurning(a, turnA, b, turnB, move);
  if (!hit) return null;
  const { fraction, point, normal } = hit;
  return { fraction, point: [point[0] + moveB[0] * fraction, point[1] + moveB[1] * fraction], normal };
}

function readMotion(shape: Shape, motion: Motion | Vec2Like, name: string): [move: Vec2, turn: number] {
  const isVector = typeof motion === 'object' && motion !== null && ('length' in motion || 'x' in motion);
  if (isVector) return [checkVector(motion, name), 0];
  const {
    translation,
    rotation,
    velocity = [0, 0],
    angularVelocity = 0,
  } = checkOptions(motion, name, MOTION_KEYS);
  if ((translation ?? rotation) !== undefined && (motion.velocity ?? motion.angularVelocity) !== undefined)
    throw new TypeError(
      `${name} must have translation and rotation, or velocity and angularVelocity, but mixes them`,
    );
  const move =
    translation === undefined
      ? checkVector(velocity, `${name}.velocity`)
      : checkVector(translation, `${name}.translation`);
  const turn =
    rotation === undefined
      ? checkRange(angularVelocity, `${name}.angularVelocity`, -MAX_TURN, MAX_TURN)
      : checkRange(rotation, `${name}.rotation`, -MAX_TURN, MAX_TURN);
  // A circle that turns covers nothing new.
  return [move, shape.convex.count > 1 ? turn : 0];
}

/** The hit as `a` moves by `move`, and `b` turns where it is. They do not start in overlap. */
function sweepTurning(a: Shape, turnA: number, b: Shape, turnB: number, move: Vec2): MotionHit | null {
  const pair = new SweepPair();
  const sizes = setSweep(pair.a, a, turnA) + setSweep(pair.b, b, turnB);
  pair.offsetX = b.pose.x - a.pose.x;
  pair.offsetY = b.pose.y - a.pose.y;
  pair.velocityX = -move[0];
  pair.velocityY = -move[1];
  pair.accelerationX = pair.accelerationY = pair.skin = 0;
  pair.tolerance =
    TOLERANCE * (sizes + magnitude(...move)) + roundingError(a.convex) + roundingError(b.convex);
  pair.time = 0;
  // The search also stops when it has used its rounds. Only at an impact does it get no further.
  for (let before = -1; pair.time > before;) {
    before = pair.time;
    if (!findImpact(pair, before, 1, 0, SLIDE * pair.tolerance)) return null;
  }

  // Faces that meet flat give the middle of where they touch.
  const { points, count, normalX, normalY } = pair.manifold;
  const tilt = points[ManifoldPoint.Size + ManifoldPoint.Separation] - points[ManifoldPoint.Separation];
  const first = count > 1 && tilt < -pair.tolerance ? ManifoldPoint.Size : 0;
  const last = count > 1 && tilt <= pair.tolerance ? ManifoldPoint.Size : 0;
  return {
    fraction: pair.time,
    point: [
      b.pose.x + (points[first + ManifoldPoint.X] + points[last + ManifoldPoint.X]) / 2,
      b.pose.y + (points[first + ManifoldPoint.Y] + points[last + ManifoldPoint.Y]) / 2,
    ],
    normal: [0 - normalX, 0 - normalY],
  };
}

/** Makes `sweep` turn `shape` about its position, and returns how far the shape reaches from there. */
function setSweep(sweep: Sweep, { scaled, pose }: Shape, turn: number): number {
  sweep.shape.shift(scaled, 0, 0);
  sweep.pivotX = sweep.pivotY = sweep.elapsed = 0;
  sweep.startAngle = pose.angle;
  sweep.startCos = pose.cos;
  sweep.startSin = pose.sin;
  sweep.spin = turn;
  let reach = 0;
  for (let at = 0; at < scaled.count * Vertex.Size; at += Vertex.Size)
    reach = Math.max(reach, magnitude(scaled.vertices[at + Vertex.X], scaled.vertices[at + Vertex.Y]));
  return reach + scaled.radius;
}
