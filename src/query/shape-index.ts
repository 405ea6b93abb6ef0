import { BoundsTree, type TreeCast } from '../broadphase/bounds-tree.js';
import { Box } from '../broadphase/box.js';
import { refuse } from '../math/checks.js';
import { checkShape, type Shape, type ShapeWatcher } from '../shapes/shape.js';
import { changeCount, ChangeMark, forEachChange } from './change-log.js';

const bounds = /* @__PURE__ */ new Float64Array(Box.Size);

/** A set of shapes that queries search in logarithmic time. It follows its members' changes, so it is never stale. */
export class ShapeIndex implements Iterable<Shape> {
  /** @internal */
  readonly isShapeIndex = true;
  /** @internal The members by id. Free ids have gaps. */
  readonly shapes: (Shape | undefined)[] = [];
  private readonly idsByMark = new Map<ShapeWatcher | null, number>();
  private readonly free: number[] = [];
  /** The ids that the tree has yet to get. */
  private readonly pendingIds = new Set<number>();
  /** How many changes had been logged when the tree was last brought up to date. */
  private changesRead = changeCount();
  private readonly tree = new BoundsTree();

  constructor(shapes: Iterable<Shape> = []) {
    // What `console.log` shows in Node. As a method, its computed name would keep bundlers from dropping the class.
    Object.defineProperty(this, Symbol.for('nodejs.util.inspect.custom'), {
      value: () => `ShapeIndex { size: ${this.size} }`,
    });
    for (const shape of listOf(shapes, 'shapes').map((item) => checkShape(item, 'each of shapes')))
      this.add(shape);
  }

  /** How many shapes it holds. */
  get size(): number {
    return this.idsByMark.size;
  }

  /** Whether `shape` is a member. */
  has(shape: Shape): boolean {
    return this.idsByMark.has(shape?.changeMark);
  }

  /** Makes `shape` a member, if it is not one. */
  add(shape: Shape): this {
    if (this.has(checkShape(shape, 'shape'))) return this;
    const id = this.free.pop() ?? this.shapes.length;
    this.shapes[id] = shape;
    this.idsByMark.set((shape.changeMark ??= new ChangeMark()), id);
    this.pendingIds.add(id);
    return this;
  }

  /** Removes `shape`, and says whether it was a member. */
  delete(shape: Shape): boolean {
    const id = this.idsByMark.get(shape?.changeMark);
    if (id === undefined) return false;
    this.shapes[id] = undefined;
    this.tree.delete(id);
    this.pendingIds.delete(id);
    this.free.push(id);
    return this.idsByMark.delete(shape.changeMark);
  }

  /** Removes every member. */
  clear(): void {
    this.tree.clear();
    for (const shape of this) this.delete(shape);
  }

  /** The members, in the order in which they were added. */
  *[Symbol.iterator](): IterableIterator<Shape> {
    for (const id of this.idsByMark.values()) yield this.shapes[id] as Shape;
  }

  /** Its size, for `JSON.stringify`. Spread the index to get the members. */
  toJSON(): { size: number } {
    return { size: this.size };
  }

  /** @internal */
  search(cast: TreeCast): void {
    if (this.pendingIds.size > 0 || this.changesRead !== changeCount()) this.catchUp();
    this.tree.cast(cast);
  }

  private catchUp(): void {
    const update = (id: number): void => {
      const { convex } = this.shapes[id] as Shape;
      bounds[Box.MinX] = convex.minX;
      bounds[Box.MinY] = convex.minY;
      bounds[Box.MaxX] = convex.maxX;
      bounds[Box.MaxY] = convex.maxY;
      this.tree.set(id, bounds, 0);
    };
    forEachChange(this.changesRead, this.idsByMark, update);
    this.changesRead = changeCount();
    if (this.pendingIds.size === 0) return;
    this.pendingIds.forEach(update);
    this.pendingIds.clear();
  }
}

/** An iterable as an array: itself, if it is one. */
export function listOf<T>(value: Iterable<T>, name: string): readonly T[] {
  if (Array.isArray(value)) return value as T[];
  return Symbol.iterator in Object(value) ? [...value] : refuse(value, name, 'an iterable of shapes');
}
