import { Pose } from '../math/pose.js';
import { setRotation } from '../math/trigonometry.js';
import { Convex } from '../shapes/convex.js';
import { collide } from './collide.js';
import { Manifold, ManifoldPoint } from './manifold.js';

/** One of the two shapes in an {@link SweepPair}. */
export class Sweep {
  /** The shape in its own frame. */
  shape = new Convex();
  /** The point of that frame about which it turns. */
  pivotX = NaN;
  pivotY = NaN;
  /** Its rotation as it was `elapsed` before time 0, and the rate at which that changes. */
  angle = NaN;
  cos = NaN;
  sin = NaN;
  spin = NaN;
  elapsed = NaN;
  /** Its rotation when it was last measured. */
  readonly turned = new Pose();
}

/**
 * Two shapes in motion: each spins steadily, and B's pivot follows a parabola as seen from A's. Nothing
 * here knows where the pair is, so it is as exact far from the origin as near it.
 */
export class SweepPair {
  readonly a = new Sweep();
  readonly b = new Sweep();
  /** B's pivot less A's at time 0, and the derivatives of that. */
  offsetX = NaN;
  offsetY = NaN;
  velocityX = NaN;
  velocityY = NaN;
  accelerationX = NaN;
  accelerationY = NaN;
  /** Both shapes are circles about their pivots, so that only `radii` matters of them. */
  circles = false;
  radii = NaN;
  /** Taken off every separation. It gives shapes with no thickness some. */
  skin = NaN;

  /** The instant to measure. */
  time = NaN;
  /** B's pivot less A's at that instant. */
  apartX = NaN;
  apartY = NaN;
  /** The answer, on the world's axes, with its points measured from B's pivot. */
  readonly manifold = new Manifold();
  /** B in A's frame at that instant, unless both are `circles`. */
  readonly placed = new Convex();
  private readonly relative = new Pose();

  /** Finds the manifold at `time`. */
  measure(): void {
    const { time } = this;
    this.apartX = this.offsetX + (this.velocityX + 0.5 * this.accelerationX * time) * time;
    this.apartY = this.offsetY + (this.velocityY + 0.5 * this.accelerationY * time) * time;
    if (this.circles) this.measureCircles();
    else this.measureShapes();
  }

  private measureCircles(): void {
    const { apartX, apartY, manifold } = this;
    const distance = Math.sqrt(apartX * apartX + apartY * apartY);
    const normalX = distance > 0 ? apartX / distance : 0;
    const normalY = distance > 0 ? apartY / distance : 1;
    const separation = distance - this.radii;
    const toMiddle = this.b.shape.radius + separation / 2;
    manifold.count = 1;
    manifold.normalX = normalX;
    manifold.normalY = normalY;
    manifold.separation = separation;
    manifold.points[ManifoldPoint.X] = -normalX * toMiddle;
    manifold.points[ManifoldPoint.Y] = -normalY * toMiddle;
    manifold.points[ManifoldPoint.Separation] = separation;
    manifold.points[ManifoldPoint.Id] = 0;
  }

  /** Works in A's frame, so that only B has to be placed. */
  private measureShapes(): void {
    const { a, b, apartX, apartY, relative, manifold, skin } = this;
    this.turn(a);
    this.turn(b);
    const { cos, sin } = a.turned;
    const pivotX = a.pivotX + cos * apartX + sin * apartY;
    const pivotY = a.pivotY + cos * apartY - sin * apartX;
    relative.cos = cos * b.turned.cos + sin * b.turned.sin;
    relative.sin = cos * b.turned.sin - sin * b.turned.cos;
    relative.x = pivotX - (relative.cos * b.pivotX - relative.sin * b.pivotY);
    relative.y = pivotY - (relative.sin * b.pivotX + relative.cos * b.pivotY);
    this.placed.place(b.shape, relative);
    collide(a.shape, this.placed, manifold);

    const { normalX, normalY, points } = manifold;
    manifold.normalX = cos * normalX - sin * normalY;
    manifold.normalY = sin * normalX + cos * normalY;
    manifold.separation -= skin;
    for (let at = 0; at < manifold.count * ManifoldPoint.Size; at += ManifoldPoint.Size) {
      const x = points[at + ManifoldPoint.X] - pivotX;
      const y = points[at + ManifoldPoint.Y] - pivotY;
      points[at + ManifoldPoint.X] = cos * x - sin * y;
      points[at + ManifoldPoint.Y] = sin * x + cos * y;
      points[at + ManifoldPoint.Separation] -= skin;
    }
  }

  private turn(mover: Sweep): void {
    const { turned } = mover;
    const change = mover.spin * (mover.elapsed + this.time);
    if (change === 0) {
      turned.cos = mover.cos;
      turned.sin = mover.sin;
    } else {
      turned.angle = mover.angle + change;
      setRotation(turned);
    }
  }
}
