import { Polygon, type Vec2, type World } from '../index.js';
import { refuse } from '../math/checks.js';
import { MIN_SIZE } from '../math/limits.js';
import { MAX_REACH } from './limits.js';
import { type Point, powerOfTwoAbove, type Ring } from './ring.js';

/** A metre has at least half this many steps of the lattice, and at most this many. */
const STEPS_PER_METER = 65_536;

/** Converts between the world's coordinates and the lattice. The way back is exact. */
export class Lattice {
  /** The length of one step, in the world's units. */
  readonly unit: number;
  private readonly reach: number;

  constructor({ unitsPerMeter }: World) {
    this.unit = powerOfTwoAbove(Math.max(unitsPerMeter / STEPS_PER_METER, MIN_SIZE));
    this.reach = MAX_REACH * unitsPerMeter;
  }

  /** The nearest point of the lattice. */
  snap([x, y]: Vec2): Point {
    return { x: Math.round(x / this.unit) + 0, y: Math.round(y / this.unit) + 0 };
  }

  /** The nearest ring of the lattice. Throws if it is out of a terrain's reach. */
  snapRing(points: Vec2[], name: string): Ring {
    const far = points.find(([x, y]) => Math.max(Math.abs(x), Math.abs(y)) > this.reach);
    if (far)
      refuse(far, `Each point of ${name}`, `within ±${this.reach}, which is ${MAX_REACH} m`, RangeError);
    return points.map((point) => this.snap(point));
  }

  /** In the world's coordinates. */
  place({ x, y }: Point): Vec2 {
    return [x * this.unit + 0, y * this.unit + 0];
  }

  /** The shape of a convex ring. It is kept about its first corner, so that a far place costs it no precision. */
  toPolygon(ring: Ring): Polygon {
    const vertices = ring.map(({ x, y }) => this.place({ x: x - ring[0].x, y: y - ring[0].y }));
    return new Polygon({ vertices, position: this.place(ring[0]) });
  }
}
