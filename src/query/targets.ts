import type { TreeCast } from '../broadphase/bounds-tree.js';
import { checkFunction, checkOptions } from '../math/checks.js';
import { ROUNDING } from '../math/limits.js';
import type { Vec2 } from '../math/vector.js';
import type { Convex } from '../shapes/convex.js';
import { checkShape, Shape } from '../shapes/shape.js';
import type { Candidates, HitGeometry } from './candidates.js';
import { listOf, type ShapeIndex } from './shape-index.js';

/** The shapes that a query looks among. A list is scanned, and an index is searched. */
export type Targets = Iterable<Shape> | ShapeIndex;

/** Leaves some targets out of a query. */
export interface ShapeFilter {
  /** Shapes to leave out. */
  ignore?: Shape | readonly Shape[];
  /** Return false to leave a shape out. It is asked only about shapes near the query, in no set order. */
  test?: (shape: Shape) => boolean;
}

/** Where a ray or a swept shape meets a shape. */
export interface Hit extends HitGeometry {
  shape: Shape;
}

/** The `HitMaker` of queries with no world. */
export function makeHit(shape: Shape, point: Vec2, normal: Vec2, distance: number, fraction: number): Hit {
  return { shape, point, normal, distance, fraction };
}

/** One shape or an array of them, as an array. */
export function checkShapes(value: unknown, name: string): Shape[] {
  if (!Array.isArray(value)) return [checkShape(value, name)];
  return [...(value as unknown[])].map((item) => checkShape(item, name));
}

const NONE: readonly Shape[] = [];

/** The keys that a filter may have. */
export const FILTER_KEYS = ['ignore', 'test'];

/** The candidates of a query with no world. */
export class ShapeCandidates implements Candidates<Shape> {
  private readonly index: ShapeIndex | null;
  private readonly shapes: readonly (Shape | undefined)[];
  private readonly ignored: readonly Shape[];
  private readonly test: ShapeFilter['test'];

  /** `own` are the shapes that the query is about, which never find themselves. */
  constructor(targets: Targets, filter: ShapeFilter = {}, own = NONE, filterKeys = FILTER_KEYS) {
    const { ignore, test } = checkOptions(filter, 'filter', filterKeys);
    // Naming the class here would bundle the tree with every program that only uses lists.
    this.index = (targets as Partial<ShapeIndex> | null)?.isShapeIndex ? (targets as ShapeIndex) : null;
    this.shapes = this.index?.shapes ?? listOf(targets, 'targets');
    this.ignored = ignore === undefined ? own : checkShapes(ignore, 'filter.ignore').concat(own);
    this.test = test === undefined ? test : checkFunction(test, 'filter.test');
  }

  search(cast: TreeCast): void {
    if (this.index) return this.index.search(cast);
    const { shapes } = this;
    const { originX, originY, directionX, directionY } = cast;
    const slack = 4 * ROUNDING * (Math.abs(originX) + Math.abs(originY) + cast.halfWidth + cast.halfHeight);
    for (let id = 0; id < shapes.length;) {
      // The bounds of the path shrink with each hit. An endless cast along an axis makes 0 × Infinity.
      const limit = cast.limit * (1 + 4 * ROUNDING);
      const halfWidth = cast.halfWidth + slack;
      const halfHeight = cast.halfHeight + slack;
      const moveX = directionX * limit || 0;
      const moveY = directionY * limit || 0;
      const minX = originX - halfWidth + Math.min(0, moveX);
      const minY = originY - halfHeight + Math.min(0, moveY);
      const maxX = originX + halfWidth + Math.max(0, moveX);
      const maxY = originY + halfHeight + Math.max(0, moveY);
      for (; id < shapes.length; id++) {
        const shape = shapes[id];
        const { convex } = shape instanceof Shape ? shape : checkShape(shape, `targets[${id}]`);
        const misses =
          +(convex.minX > maxX) | +(convex.maxX < minX) | +(convex.minY > maxY) | +(convex.maxY < minY);
        // A cast that has stopped still checks the rest of the list.
        if (misses || limit < 0) continue;
        cast.visit(id++);
        break;
      }
    }
  }

  select(id: number): Convex | null {
    const { test } = this;
    const shape = this.member(id);
    if (this.ignored.includes(shape)) return null;
    // The test may have taken the shape out of the targets.
    return !test || (test(shape) && this.shapes[id] === shape) ? shape.convex : null;
  }

  member(id: number): Shape {
    return this.shapes[id] as Shape;
  }

  rank(id: number): number {
    return id;
  }

  stops(): boolean {
    return true;
  }
}
