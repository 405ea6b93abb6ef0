// Conservative advancement. The plane that separates two shapes is carried along by one of them, and
// neither can reach the other before a vertex reaches that plane. Each round jumps to the earliest time
// at which one could: the first root of gap - speed t - acceleration t² / 2.

import { greater, lesser } from '../math/portable.js';
import { Vertex } from '../shapes/convex.js';
import { ManifoldPoint } from './manifold.js';
import { measurePair } from './measure-pair.js';
import type { SweepPair } from './sweep-pair.js';

/** Shapes that pass close while spinning fast can use this many rounds. Others take two or three. */
const MAX_ROUNDS = 40;

/** How far, in tolerances, shapes that already touch may sink between two looks at them. */
const SINK = 100.0;

/**
 * Searches from `time` to `end` for an approach faster than `minSpeed` to a separation of `target`, and returns
 * false if there is none. Otherwise it leaves the pair measured at the impact or, if it ran out of rounds, at a time
 * before which there is none.
 */
export function findImpact(
  pair: SweepPair,
  time: number,
  end: number,
  target: number,
  minSpeed: number,
): boolean {
  pair.deepest = Infinity;
  // The shapes cannot meet before the circles that hold them do, grown by how far the path bends.
  const bend = 0.5 * length(pair.accelerationX, pair.accelerationY) * (time * time + end * end);
  time = whenCirclesMeet(pair, time, greater(pair.radii + target, 0) + bend);
  if (!(time < end)) return false;
  for (let round = 0; round <= MAX_ROUNDS; round++) {
    measurePair(pair, time);
    pair.deepest = lesser(pair.manifold.separation, pair.deepest);
    if (round === MAX_ROUNDS || isImpact(pair, target, minSpeed)) break;
    const gap = pair.manifold.separation - target;
    let safeTime = pair.circles ? boundCircles(pair, gap, minSpeed) : 0.0;
    // The plane is carried by A and then, if that may help, by B.
    for (let side = 1.0; !pair.circles && side >= -1; side -= 2) {
      safeTime = greater(boundShapes(pair, side, end - time, gap, minSpeed), safeTime);
      if (!(time + safeTime < end) || pair.a.spin === pair.b.spin) break;
    }
    time += safeTime;
    if (!(time < end)) return false;
  }
  return true;
}

/** Circles on straight paths have a closed form. Gives infinity or NaN if their centres do not come within `reach` after `time`. */
function whenCirclesMeet(pair: SweepPair, time: number, reach: number): number {
  const velocityX = pair.velocityX;
  const velocityY = pair.velocityY;
  const x = pair.offsetX + velocityX * time;
  const y = pair.offsetY + velocityY * time;
  const closing = -(x * velocityX + y * velocityY);
  const excess = x * x + y * y - reach * reach;
  if (excess <= 0) return time;
  if (closing <= 0) return Infinity;
  const miss = x * velocityY - y * velocityX;
  const discriminant = reach * reach * (velocityX * velocityX + velocityY * velocityY) - miss * miss;
  return time + excess / (closing + Math.sqrt(discriminant));
}

function isImpact(pair: SweepPair, target: number, minSpeed: number): boolean {
  const manifold = pair.manifold;
  const reached = target + pair.tolerance;
  if (manifold.separation > reached) return false;
  const normalX = manifold.normalX;
  const normalY = manifold.normalY;
  const points = manifold.points;
  const velocityX = pair.velocityX + pair.accelerationX * pair.time + pair.a.spin * pair.apartY;
  const velocityY = pair.velocityY + pair.accelerationY * pair.time - pair.a.spin * pair.apartX;
  const parting = velocityX * normalX + velocityY * normalY;
  for (let at = 0; at < manifold.count * ManifoldPoint.Size; at += ManifoldPoint.Size) {
    const arm = points[at + ManifoldPoint.X] * normalY - points[at + ManifoldPoint.Y] * normalX;
    const speed = -parting - (pair.b.spin - pair.a.spin) * arm;
    if (points[at + ManifoldPoint.Separation] <= reached && speed > minSpeed) return true;
  }
  return false;
}

function boundCircles(pair: SweepPair, gap: number, minSpeed: number): number {
  const normalX = pair.manifold.normalX;
  const normalY = pair.manifold.normalY;
  const acceleration = -(pair.accelerationX * normalX + pair.accelerationY * normalY);
  const speed = acceleration * pair.time - (pair.velocityX * normalX + pair.velocityY * normalY);
  return timeToClose(pair.tolerance, gap, 0, speed, acceleration, minSpeed);
}

/** The time within which the plane rules out an impact, if A carries it (`side` 1) or B does (-1). */
function boundShapes(pair: SweepPair, side: number, left: number, gap: number, minSpeed: number): number {
  const a = pair.a;
  const apartX = pair.apartX;
  const apartY = pair.apartY;
  const worldX = pair.manifold.normalX;
  const worldY = pair.manifold.normalY;
  const planeSpin = side > 0 ? a.spin : pair.b.spin;
  const velocityX = pair.velocityX + pair.accelerationX * pair.time;
  const velocityY = pair.velocityY + pair.accelerationY * pair.time;

  // How fast the other shape's centre nears the plane, and a bound on how fast that grows.
  const speed = -((velocityX + planeSpin * apartY) * worldX + (velocityY - planeSpin * apartX) * worldY);
  let acceleration = -(pair.accelerationX * worldX + pair.accelerationY * worldY);
  if (planeSpin !== 0) {
    // A turning plane adds the Coriolis and centrifugal terms: |a| + 2 |ω| |v| + ω² |r|.
    const pull = length(pair.accelerationX, pair.accelerationY);
    const topSpeed = length(velocityX, velocityY) + pull * left;
    const distance = length(apartX, apartY) + topSpeed * left;
    acceleration = pull + 2 * Math.abs(planeSpin) * topSpeed + planeSpin * planeSpin * distance;
  }

  // The other shape, its centre and the normal towards it, in A's frame.
  const other = side > 0 ? pair.placed : a.shape;
  const pivotX = a.pivotX + (side > 0 ? a.cos * apartX + a.sin * apartY : 0);
  const pivotY = a.pivotY + (side > 0 ? a.cos * apartY - a.sin * apartX : 0);
  const normalX = side * (a.cos * worldX + a.sin * worldY);
  const normalY = side * (a.cos * worldY - a.sin * worldX);
  const spin = side * (pair.b.spin - a.spin);
  const vertices = other.vertices;
  const end = other.count * Vertex.Size;
  let lowest: number = Infinity;
  for (let at = 0; at < end; at += Vertex.Size) {
    const height =
      (vertices[at + Vertex.X] - pivotX) * normalX + (vertices[at + Vertex.Y] - pivotY) * normalY;
    lowest = lesser(height, lowest);
  }
  let earliest: number = Infinity;
  for (let at = 0; at < end; at += Vertex.Size) {
    const x = vertices[at + Vertex.X] - pivotX;
    const y = vertices[at + Vertex.Y] - pivotY;
    const time = timeToClose(
      pair.tolerance,
      gap,
      x * normalX + y * normalY - lowest,
      speed - spin * (x * normalY - y * normalX),
      acceleration + (spin === 0 ? 0 : spin * spin * length(x, y)),
      minSpeed,
    );
    earliest = lesser(time, earliest);
  }
  return earliest;
}

/** The first time by which a point that is `rise` above the lowest can both have closed the gap and reached `minSpeed`. */
function timeToClose(
  tolerance: number,
  gap: number,
  rise: number,
  speed: number,
  acceleration: number,
  minSpeed: number,
): number {
  const room = rise + (gap + rise > tolerance ? gap : SINK * tolerance);
  const arrival = speed + Math.sqrt(speed * speed + 2 * acceleration * room);
  if (!(arrival > 0)) return Infinity;
  const time = (2 * room) / arrival;
  if (speed > minSpeed) return time;
  return acceleration > 0 ? greater(time, (minSpeed - speed) / acceleration) : Infinity;
}

function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}
