import { checkBoolean, checkOptions, checkPoints, checkVector, refuse } from '../math/checks.js';
import { MIN_SIZE } from '../math/limits.js';
import { magnitude, type Vec2, type Vec2Like } from '../math/vector.js';
import { BaseShape, type Placement, shapeKeys } from './shape.js';

/** What `new Segment` takes. The ends are in the shape's own frame. */
export interface SegmentOptions extends Placement {
  from: Vec2Like;
  to: Vec2Like;
}

const KEYS = /* @__PURE__ */ shapeKeys('segment');

/** A line between two points. It is solid from both sides, and has no mass. */
export class Segment extends BaseShape<'segment'> {
  constructor(options: SegmentOptions) {
    checkOptions(options, 'Segment options', KEYS);
    super('segment', ends(options.from, options.to), 0, options);
  }

  /** The first end, in the shape's own frame. */
  get from(): Vec2 {
    return [...this.core[0]];
  }
  set from(value: Vec2Like) {
    this.reshape(ends(value, this.core[1]));
  }

  /** The second end, in the shape's own frame. */
  get to(): Vec2 {
    return [...this.core[1]];
  }
  set to(value: Vec2Like) {
    this.reshape(ends(this.core[0], value));
  }

  /** The two ends as placed. */
  getVertices(): Vec2[] {
    return this.placedCorners();
  }
}

/** Joins `vertices` with segments, for terrain; with `loop`, also the last to the first. Repeats are skipped. */
export function createChain(vertices: readonly Vec2Like[], options: { loop?: boolean } = {}): Segment[] {
  const { loop = false } = checkOptions(options, 'options', ['loop']);
  const least = checkBoolean(loop, 'loop') ? 3 : 2;
  const points = checkPoints(vertices, 'vertices', least);
  let from = points[0];
  const chain: Segment[] = [];
  for (const to of loop ? [...points, from] : points) {
    if (coincide(from, to)) continue;
    chain.push(new Segment({ from, to }));
    from = to;
  }
  if (chain.length < (loop ? 3 : 1))
    refuse(points, 'vertices', `${least} or more distinct points`, RangeError);
  return chain;
}

function coincide(a: Vec2, b: Vec2): boolean {
  return magnitude(a[0] - b[0], a[1] - b[1]) < MIN_SIZE;
}

function ends(from: Vec2Like, to: Vec2Like): Vec2[] {
  const points = [checkVector(from, 'from'), checkVector(to, 'to')];
  if (coincide(points[0], points[1])) refuse(points[1], 'to', 'a different point than from', RangeError);
  return points;
}
