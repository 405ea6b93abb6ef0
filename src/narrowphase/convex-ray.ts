import { ROUNDING } from '../math/limits.js';
import { clamp } from '../math/vector.js';
import { Convex, roundingError, Vertex } from '../shapes/convex.js';
import { collide } from './collide.js';
import { Manifold } from './manifold.js';

/** How a ray starts, with respect to a shape. The last three are on its surface. */
export const enum Start {
  Outside,
  Inside,
  Into,
  Along,
  Away,
}

/** A ray against one convex shape at a time: its inputs, its tests and their results. */
export class ConvexRay {
  originX = NaN;
  originY = NaN;
  /** A unit vector. */
  directionX = NaN;
  directionY = NaN;
  /** For `enter`: what to grow the shape's core by. */
  radius = NaN;
  /** For `enter` and `classify`: how near counts as touching. */
  slack = NaN;

  distance = NaN;
  normalX = NaN;
  normalY = NaN;
  pointX = NaN;
  pointY = NaN;
  start = Start.Outside;

  /** Scratch for `classify`: the origin as a shape, and its manifold with the target. */
  private readonly dot = new Convex();
  readonly manifold = new Manifold();

  /** Whether the ray, at any length, hits `convex`. A graze is a hit, and leaving a surface is not. */
  hits(convex: Convex): boolean {
    const { originX: x, originY: y } = this;
    const slack = (this.slack = roundingError(convex) + ROUNDING * (Math.abs(x) + Math.abs(y)));
    const isNear = Math.max(convex.minX - x, x - convex.maxX, convex.minY - y, y - convex.maxY) <= slack;
    this.start = isNear ? this.classify(convex) : Start.Outside;
    if (this.start === Start.Outside) {
      this.radius = convex.radius;
      return this.enter(convex);
    }
    this.distance = 0;
    this.pointX = x;
    this.pointY = y;
    return this.start !== Start.Away;
  }

  /** How the ray starts. Unless that is outside, sets the normal. */
  classify(convex: Convex): Start {
    const { originX, originY, directionX, directionY, slack, dot, manifold } = this;
    dot.count = 1;
    dot.radius = 0;
    dot.vertices[Vertex.X] = dot.minX = dot.maxX = originX;
    dot.vertices[Vertex.Y] = dot.minY = dot.maxY = originY;
    manifold.margin = slack;
    collide(convex, dot, manifold);
    if (manifold.count === 0 || manifold.separation > slack) return Start.Outside;
    const isInside = manifold.separation < -slack;
    this.normalX = isInside ? -directionX : manifold.normalX;
    this.normalY = isInside ? -directionY : manifold.normalY;
    if (isInside) return Start.Inside;

    // At a corner, or on a segment, the ray leaves if it climbs from any face that it starts on.
    let climb = this.normalX * directionX + this.normalY * directionY;
    if (convex.radius === 0) {
      const { vertices } = convex;
      let ahead = 0;
      climb = -1;
      for (let at = 0; at < convex.count * Vertex.Size; at += Vertex.Size) {
        const x = vertices[at + Vertex.X] - originX;
        const y = vertices[at + Vertex.Y] - originY;
        const normalX = vertices[at + Vertex.NormalX];
        const normalY = vertices[at + Vertex.NormalY];
        ahead = Math.max(ahead, x * directionX + y * directionY);
        if (x * normalX + y * normalY <= slack)
          climb = Math.max(climb, normalX * directionX + normalY * directionY);
      }
      if (ahead <= slack) return Start.Away;
    }
    const rise = climb * (convex.maxX - convex.minX + convex.maxY - convex.minY);
    return rise > slack ? Start.Away : rise < -slack ? Start.Into : Start.Along;
  }

  /**
   * Whether a ray from outside enters the core of `convex` grown by `radius`: a disc at each vertex and a
   * raised copy of each edge. An edge is chosen by the sides of the ray that its ends lie on. Shapes that
   * share a vertex agree on its side, so no ray slips between them.
   */
  enter({ vertices, count }: Convex): boolean {
    const { originX, originY, directionX, directionY, radius } = this;
    const reach = radius + this.slack;
    let nearest = Infinity;
    let normalX = 0;
    let normalY = 0;
    let anchor = 0;
    let onEdge = false;
    let from = (count - 1) * Vertex.Size;
    let fromX = vertices[from + Vertex.X] - originX;
    let fromY = vertices[from + Vertex.Y] - originY;
    let fromSide = directionX * fromY - directionY * fromX;
    for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
      const x = vertices[at + Vertex.X] - originX;
      const y = vertices[at + Vertex.Y] - originY;
      const side = directionX * y - directionY * x;
      const faceX = vertices[from + Vertex.NormalX];
      const faceY = vertices[from + Vertex.NormalY];
      const shift = radius * (directionY * faceX - directionX * faceY);
      if (+(fromSide > shift) & +(side <= shift)) {
        const slope = faceX * directionX + faceY * directionY;
        const fromAlong = fromX * directionX + fromY * directionY + radius * slope;
        const along = x * directionX + y * directionY + radius * slope;
        // The clamp matters for an edge that is parallel to the ray but for rounding.
        const distance = clamp(
          (x * faceX + y * faceY + radius) / slope,
          Math.min(fromAlong, along),
          Math.max(fromAlong, along),
        );
        if (distance < nearest) {
          nearest = distance;
          normalX = faceX;
          normalY = faceY;
          anchor = at;
          onEdge = true;
        }
      }
      if (Math.abs(side) <= reach) {
        const halfChord = Math.sqrt(Math.max(0, (radius - side) * (radius + side)));
        const distance = x * directionX + y * directionY - halfChord;
        if (distance < nearest) {
          nearest = distance;
          anchor = at;
          onEdge = false;
          if (radius > 0) {
            const length = Math.max(radius, Math.abs(side));
            normalX = (side * directionY - halfChord * directionX) / length;
            normalY = -(side * directionX + halfChord * directionY) / length;
          } else {
            // A sharp corner takes the normal of the face that meets the ray more squarely.
            const nextX = vertices[at + Vertex.NormalX];
            const nextY = vertices[at + Vertex.NormalY];
            const isNext = (nextX - faceX) * directionX + (nextY - faceY) * directionY < 0;
            const isEndOn = count === 2 && Math.abs(fromSide) <= reach;
            normalX = isEndOn ? -directionX : isNext ? nextX : faceX;
            normalY = isEndOn ? -directionY : isNext ? nextY : faceY;
          }
        }
      }
      from = at;
      fromX = x;
      fromY = y;
      fromSide = side;
    }
    if (nearest < 0 || nearest === Infinity) return false;

    // Building the point from the shape puts it on the surface however long the ray, so a ray can go on from it.
    const anchorX = vertices[anchor + Vertex.X];
    const anchorY = vertices[anchor + Vertex.Y];
    const x = originX + directionX * nearest;
    const y = originY + directionY * nearest;
    const offset = onEdge ? (y - anchorY) * normalX - (x - anchorX) * normalY : 0;
    this.pointX = onEdge && normalX === 0 ? x : anchorX + normalX * radius - normalY * offset;
    this.pointY = onEdge && normalY === 0 ? y : anchorY + normalY * radius + normalX * offset;
    this.distance = nearest;
    this.normalX = normalX;
    this.normalY = normalY;
    return true;
  }
}
