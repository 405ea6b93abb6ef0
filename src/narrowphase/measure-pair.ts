import { setRotation } from '../math/rotation.js';
import { collide } from './collide.js';
import { ManifoldPoint } from './manifold.js';
import type { Sweep, SweepPair } from './sweep-pair.js';

/** Finds the manifold at `time`. */
export function measurePair(pair: SweepPair, time: number): void {
  pair.time = time;
  pair.apartX = pair.offsetX + (pair.velocityX + 0.5 * pair.accelerationX * time) * time;
  pair.apartY = pair.offsetY + (pair.velocityY + 0.5 * pair.accelerationY * time) * time;
  if (pair.circles) return measureCircles(pair);
  turn(pair.a, time);
  turn(pair.b, time);
  measureShapes(pair, 0);
}

/** Sets the rotation of a sweep to that at `time`. */
export function turn(sweep: Sweep, time: number): void {
  const change = sweep.spin * (sweep.elapsed + time);
  sweep.cos = sweep.startCos;
  sweep.sin = sweep.startSin;
  if (change === 0) return;
  sweep.angle = sweep.startAngle + change;
  setRotation(sweep);
}

function measureCircles(pair: SweepPair): void {
  const manifold = pair.manifold;
  const distance = Math.sqrt(pair.apartX * pair.apartX + pair.apartY * pair.apartY);
  const normalX = distance > 0 ? pair.apartX / distance : 0.0;
  const normalY = distance > 0 ? pair.apartY / distance : 1.0;
  const separation = distance - pair.radii;
  const toMiddle = pair.radiusB + separation * 0.5;
  manifold.count = 1;
  manifold.normalX = normalX;
  manifold.normalY = normalY;
  manifold.separation = separation;
  manifold.points[ManifoldPoint.X] = -normalX * toMiddle;
  manifold.points[ManifoldPoint.Y] = -normalY * toMiddle;
  manifold.points[ManifoldPoint.Separation] = separation;
}

/** Finds the manifold from `apartX`, `apartY` and the rotations. It works in A's frame, so that only B is placed. */
export function measureShapes(pair: SweepPair, bias: number): void {
  const a = pair.a;
  const b = pair.b;
  const manifold = pair.manifold;
  const cos = a.cos;
  const sin = a.sin;
  const pivotX = a.pivotX + cos * pair.apartX + sin * pair.apartY;
  const pivotY = a.pivotY + cos * pair.apartY - sin * pair.apartX;
  const relative = pair.relative;
  relative.cos = cos * b.cos + sin * b.sin;
  relative.sin = cos * b.sin - sin * b.cos;
  relative.x = pivotX - (relative.cos * b.pivotX - relative.sin * b.pivotY);
  relative.y = pivotY - (relative.sin * b.pivotX + relative.cos * b.pivotY);
  pair.placed.place(b.shape, relative);
  manifold.margin = Infinity;
  manifold.bias = bias;
  collide(a.shape, pair.placed, manifold);

  const skin = pair.skin;
  const normalX = manifold.normalX;
  const normalY = manifold.normalY;
  manifold.normalX = cos * normalX - sin * normalY;
  manifold.normalY = sin * normalX + cos * normalY;
  manifold.separation -= skin;
  const points = manifold.points;
  for (let at = 0; at < manifold.count * ManifoldPoint.Size; at += ManifoldPoint.Size) {
    const pointX = points[at + ManifoldPoint.X] - pivotX;
    const pointY = points[at + ManifoldPoint.Y] - pivotY;
    points[at + ManifoldPoint.X] = cos * pointX - sin * pointY;
    points[at + ManifoldPoint.Y] = sin * pointX + cos * pointY;
    points[at + ManifoldPoint.Separation] -= skin;
  }
}
