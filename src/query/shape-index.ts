import { BoundsTree, type TreeCast } from '../broadphase/bounds-tree.js';
import { Box } from '../broadphase/box.js';
import { refuse } from '../math/checks.js';
import { checkShape, type Shape, type ShapeWatcher } from '../shapes/shape.js';

/** Ties a shape to one index. The tie is weak, so an index that is dropped is not kept alive by its members. */
class Membership implements ShapeWatcher {
  /** Whether the index knows that it has yet to read the shape's bounds. */
  isQueued = false;

  constructor(
    readonly index: WeakRef<ShapeIndex>,
    readonly id: number,
  ) {}

  shapeChanged(): void {
    if (!this.isQueued) this.index.deref()?.changed.push(this);
    this.isQueued = true;
  }
}

const bounds = /* @__PURE__ */ new Float64Array(Box.Size);

/** A set of shapes that queries search in logarithmic time. A member that changes tells it, so it is never stale. */
export class ShapeIndex implements Iterable<Shape> {
  /** @internal */
  readonly isShapeIndex = true;
  /** @internal The members by id. Free ids have gaps. */
  readonly shapes: (Shape | undefined)[] = [];
  /** @internal */
  readonly changed: Membership[] = [];
  private readonly memberships = new Map<Shape, Membership>();
  private readonly free: Membership[] = [];
  private readonly tree = new BoundsTree();
  private readonly self = new WeakRef(this);

  constructor(shapes: Iterable<Shape> = []) {
    for (const shape of listOf(shapes, 'shapes').map((item) => checkShape(item, 'each of shapes')))
      this.add(shape);
  }

  /** How many shapes it holds. */
  get size(): number {
    return this.memberships.size;
  }

  /** Whether `shape` is a member. */
  has(shape: Shape): boolean {
    return this.memberships.has(shape);
  }

  /** Makes `shape` a member, if it is not one. */
  add(shape: Shape): this {
    if (this.has(checkShape(shape, 'shape'))) return this;
    const membership = this.free.pop() ?? new Membership(this.self, this.shapes.length);
    this.shapes[membership.id] = shape;
    this.memberships.set(shape, membership);
    shape.watchers = [
      ...(shape.watchers ?? []).filter((other) => (other as Membership).index.deref()),
      membership,
    ];
    membership.shapeChanged();
    return this;
  }

  /** Removes `shape`, and says whether it was a member. */
  delete(shape: Shape): boolean {
    const membership = this.memberships.get(shape);
    if (!membership) return false;
    shape.watchers = shape.watchers?.filter((other) => other !== membership) ?? null;
    this.shapes[membership.id] = undefined;
    this.tree.delete(membership.id);
    this.free.push(membership);
    return this.memberships.delete(shape);
  }

  /** Removes every member. */
  clear(): void {
    this.tree.clear();
    for (const shape of this) this.delete(shape);
  }

  /** The members, in the order in which they were added. */
  [Symbol.iterator](): IterableIterator<Shape> {
    return this.memberships.keys();
  }

  /** @internal */
  search(cast: TreeCast): void {
    for (let membership; (membership = this.changed.pop());) {
      membership.isQueued = false;
      const convex = this.shapes[membership.id]?.convex;
      if (!convex) continue;
      bounds[Box.MinX] = convex.minX;
      bounds[Box.MinY] = convex.minY;
      bounds[Box.MaxX] = convex.maxX;
      bounds[Box.MaxY] = convex.maxY;
      this.tree.set(membership.id, bounds, 0);
    }
    this.tree.cast(cast);
  }
}

/** An iterable as an array: itself, if it is one. */
export function listOf<T>(value: Iterable<T>, name: string): readonly T[] {
  if (Array.isArray(value)) return value as T[];
  return Symbol.iterator in Object(value) ? [...value] : refuse(value, name, 'an iterable of shapes');
}
