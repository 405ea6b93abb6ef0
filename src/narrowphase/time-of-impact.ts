// Conservative advancement. The plane that separates two shapes is carried along by one of them, and
// neither can reach the other before a vertex reaches that plane. Each round jumps to the earliest time
// at which one could: the first root of gap - speed t - acceleration t² / 2.
import { type Convex, Vertex } from '../shapes/convex.js';
import type { SweepPair } from './sweep-pair.js';
import { ManifoldPoint } from './manifold.js';

/** Shapes that pass close while spinning fast can use this many rounds. Others take two or three. */
const MAX_ROUNDS = 40;

/** How far, in tolerances, shapes that already touch may sink between two looks at them. */
const SINK = 100;

/** What counts as an impact. */
export class ImpactSearch {
  /** The search ends at this time. */
  duration = NaN;
  /** The separation at which shapes meet: 0, or less to let them overlap. */
  target = NaN;
  /** Separations this near the target have reached it. */
  tolerance = NaN;
  /** A slower approach is no impact. */
  minSpeed = NaN;
  /** Output: the least separation that the search came across. */
  deepest = NaN;
}

/** The separating plane, as the shape that carries it sees the other. All in A's frame. */
class View {
  /** From the carrier to the other. */
  normalX = NaN;
  normalY = NaN;
  /** The other's pivot. */
  pivotX = NaN;
  pivotY = NaN;
  /** The other's spin less the carrier's. */
  spin = NaN;
  /** How fast the other's pivot nears the plane, and a bound on how fast that grows. */
  speed = NaN;
  acceleration = NaN;
  /** Output: no impact can come within this time. */
  safeTime = NaN;
}

const view = /* @__PURE__ */ new View();

/**
 * Searches from `pair.time` on, and returns false if there is no impact. Otherwise it leaves the
 * pair measured at the impact or, if it ran out of rounds, at a time before which there is none.
 */
export function findImpact(pair: SweepPair, search: ImpactSearch): boolean {
  const { a, b } = pair;
  search.deepest = Infinity;
  if (pair.circles && !skipToCircles(pair, search)) return false;
  for (let round = 0; ; round++) {
    pair.measure();
    if (pair.manifold.separation < search.deepest) search.deepest = pair.manifold.separation;
    if (round === MAX_ROUNDS || isImpact(pair, search)) return true;
    view.safeTime = 0;
    if (pair.circles) boundCircles(pair, search);
    else {
      boundShapes(pair, search, false);
      const mayHit = pair.time + view.safeTime < search.duration;
      if (mayHit && a.spin !== b.spin) boundShapes(pair, search, true);
    }
    pair.time += view.safeTime;
    if (!(pair.time < search.duration)) return false;
  }
}

/** Circles on straight paths have a closed form. Moves `time` on to where they meet, and returns false if they do not. */
function skipToCircles(pair: SweepPair, search: ImpactSearch): boolean {
  if (pair.accelerationX !== 0 || pair.accelerationY !== 0) return true;
  const { velocityX, velocityY, time } = pair;
  const x = pair.offsetX + velocityX * time;
  const y = pair.offsetY + velocityY * time;
  const closing = -(x * velocityX + y * velocityY);
  if (closing <= 0) return false;
  const reach = Math.max(pair.radii + search.target, 0);
  const excess = x * x + y * y - reach * reach;
  if (excess <= 0) return true;
  const miss = x * velocityY - y * velocityX;
  const discriminant = reach * reach * (velocityX * velocityX + velocityY * velocityY) - miss * miss;
  pair.time = time + excess / (closing + Math.sqrt(discriminant));
  return pair.time < search.duration;
}

function isImpact(pair: SweepPair, search: ImpactSearch): boolean {
  const { manifold, time, a, b } = pair;
  const reached = search.target + search.tolerance;
  if (manifold.separation > reached) return false;
  const { normalX, normalY, points } = manifold;
  const velocityX = pair.velocityX + pair.accelerationX * time + a.spin * pair.apartY;
  const velocityY = pair.velocityY + pair.accelerationY * time - a.spin * pair.apartX;
  const parting = velocityX * normalX + velocityY * normalY;
  for (let at = 0; at < manifold.count * ManifoldPoint.Size; at += ManifoldPoint.Size) {
    const arm = points[at + ManifoldPoint.X] * normalY - points[at + ManifoldPoint.Y] * normalX;
    const speed = -parting - (b.spin - a.spin) * arm;
    if (points[at + ManifoldPoint.Separation] <= reached && speed > search.minSpeed) return true;
  }
  return false;
}

function boundCircles(pair: SweepPair, search: ImpactSearch): void {
  const { normalX, normalY, separation } = pair.manifold;
  const acceleration = -(pair.accelerationX * normalX + pair.accelerationY * normalY);
  const speed = acceleration * pair.time - (pair.velocityX * normalX + pair.velocityY * normalY);
  const gap = separation - search.target;
  const room = gap > search.tolerance ? gap : SINK * search.tolerance;
  view.safeTime = timeToClose(room, speed, acceleration, search.minSpeed);
}

/** Raises `view.safeTime` to what the plane guarantees when A carries it, or B. */
function boundShapes(pair: SweepPair, search: ImpactSearch, carriedByB: boolean): void {
  const { a, b, time, apartX, apartY, accelerationX, accelerationY } = pair;
  const { normalX, normalY } = pair.manifold;
  const { cos, sin } = a.turned;
  const side = carriedByB ? -1 : 1;
  const spin = carriedByB ? b.spin : a.spin;
  const velocityX = pair.velocityX + accelerationX * time;
  const velocityY = pair.velocityY + accelerationY * time;

  view.normalX = side * (cos * normalX + sin * normalY);
  view.normalY = side * (cos * normalY - sin * normalX);
  view.pivotX = carriedByB ? a.pivotX : a.pivotX + cos * apartX + sin * apartY;
  view.pivotY = carriedByB ? a.pivotY : a.pivotY + cos * apartY - sin * apartX;
  view.spin = side * (b.spin - a.spin);
  view.speed = -((velocityX + spin * apartY) * normalX + (velocityY - spin * apartX) * normalY);
  view.acceleration = -(accelerationX * normalX + accelerationY * normalY);
  if (spin !== 0) {
    // A turning plane adds the Coriolis and centrifugal terms: |a| + 2 |ω| |v| + ω² |r|.
    const left = search.duration - time;
    const acceleration = Math.sqrt(accelerationX * accelerationX + accelerationY * accelerationY);
    const speed = Math.sqrt(velocityX * velocityX + velocityY * velocityY) + acceleration * left;
    const distance = Math.sqrt(apartX * apartX + apartY * apartY) + speed * left;
    view.acceleration = acceleration + 2 * Math.abs(spin) * speed + spin * spin * distance;
  }
  boundVertices(carriedByB ? a.shape : pair.placed, pair, search);
}

function boundVertices({ vertices, count }: Convex, pair: SweepPair, search: ImpactSearch): void {
  const { normalX, normalY, pivotX, pivotY, spin } = view;
  const { tolerance } = search;
  const end = count * Vertex.Size;
  let lowest = Infinity;
  for (let at = 0; at < end; at += Vertex.Size) {
    const height =
      (vertices[at + Vertex.X] - pivotX) * normalX + (vertices[at + Vertex.Y] - pivotY) * normalY;
    if (height < lowest) lowest = height;
  }

  const gap = pair.manifold.separation - search.target;
  let earliest = Infinity;
  for (let at = 0; at < end; at += Vertex.Size) {
    const x = vertices[at + Vertex.X] - pivotX;
    const y = vertices[at + Vertex.Y] - pivotY;
    const rise = x * normalX + y * normalY - lowest;
    const room = gap + rise > tolerance ? gap + rise : rise + SINK * tolerance;
    const speed = view.speed - spin * (x * normalY - y * normalX);
    const acceleration = view.acceleration + (spin === 0 ? 0 : spin * spin * Math.sqrt(x * x + y * y));
    const time = timeToClose(room, speed, acceleration, search.minSpeed);
    if (time < earliest) earliest = time;
  }
  if (earliest > view.safeTime) view.safeTime = earliest;
}

/** The first time by which a point can both have crossed `room` and have reached `minSpeed`. */
function timeToClose(room: number, speed: number, acceleration: number, minSpeed: number): number {
  const arrival = speed + Math.sqrt(speed * speed + 2 * acceleration * room);
  if (!(arrival > 0)) return Infinity;
  const time = (2 * room) / arrival;
  if (speed > minSpeed) return time;
  return acceleration > 0 ? Math.max(time, (minSpeed - speed) / acceleration) : Infinity;
}
