import { grow, IntList } from '../math/buffers.js';
import { Box, copyBox } from './box.js';
import { ROOT, TreeNodes } from './tree-nodes.js';

/** A ray, or a box moving in a straight line, and what to do with the members that it may meet. */
export interface TreeCast {
  /** Where the ray, or the centre of the box, starts. */
  readonly originX: number;
  readonly originY: number;
  /** Of any length, zero included. */
  readonly directionX: number;
  readonly directionY: number;
  /** Half the size of the moving box; 0 for a ray. */
  readonly halfWidth: number;
  readonly halfHeight: number;
  /** How far to go, in multiples of the direction. May be Infinity. `visit` lowers it to prune, or makes it negative to stop. */
  readonly limit: number;
  visit(id: number): void;
}

/** A cast is widened by this share of its coordinates, so that rounding never loses a graze or a tie. */
const ROUNDING = 1e-13;

/** The nodes that walks have yet to test. A walk started from a visit stacks on top of its caller's. */
const stack: number[] = [];
let stackBase = 0;

/**
 * A tree of boxes keyed by small integer ids. Insertions wait until the next query and are then made
 * together. The order of results depends on the tree's history, so callers must not let it matter.
 */
export class BoundsTree {
  /** How many ids are members. */
  size = 0;
  private readonly nodes = new TreeNodes();
  /** Members that have no leaf yet. In place of a leaf, each has `~index` in this list. */
  private readonly waiting = new IntList();
  /** Whether a cast in progress is reading the nodes' current arrays. */
  private lent = false;

  has(id: number): boolean {
    const { leaves } = this.nodes;
    return id < leaves.length && leaves[id] !== 0;
  }

  /** Inserts `id`, or moves it, with a copy of the box at `boxes[at]`. */
  set(id: number, boxes: Float64Array, at: number): void {
    const { nodes, waiting } = this;
    this.reclaim();
    if (id >= nodes.leaves.length) {
      nodes.leaves = grow(nodes.leaves, id + 1);
      nodes.boxes = grow(nodes.boxes, nodes.leaves.length * Box.Size);
    }
    copyBox(boxes, at, nodes.boxes, id * Box.Size);
    const leaf = nodes.leaves[id];
    if (leaf === 0) this.size++;
    else if (leaf < 0 || nodes.nudge(leaf, id)) return;
    else nodes.remove(leaf);
    nodes.leaves[id] = ~waiting.count;
    waiting.push(id);
  }

  /** Removes `id`, if it is a member. */
  delete(id: number): void {
    if (!this.has(id)) return;
    this.reclaim();
    const { nodes, waiting } = this;
    const leaf = nodes.leaves[id];
    if (leaf > 0) {
      nodes.remove(leaf);
    } else {
      const last = waiting.items[--waiting.count];
      waiting.items[~leaf] = last;
      nodes.leaves[last] = leaf;
    }
    nodes.leaves[id] = 0;
    this.size--;
  }

  /** Removes every member and keeps the memory. */
  clear(): void {
    if (this.size === 0) return;
    this.reclaim();
    this.nodes.leaves.fill(0);
    this.nodes.clear();
    this.size = this.waiting.count = 0;
  }

  /**
   * Visits, roughly nearest first, every member whose box the cast touches within its limit, and perhaps
   * some that it misses by a rounding error. A visit may query the tree, change it or throw.
   */
  cast(cast: TreeCast): void {
    if (this.size === 0) return;
    if (this.waiting.count > 0) this.admitWaiting();
    const { lent } = this;
    const base = stackBase;
    this.lent = true;
    try {
      this.walk(cast, base);
    } finally {
      this.lent = lent;
      stackBase = base;
    }
  }

  private walk(cast: TreeCast, base: number): void {
    const { bounds, links } = this.nodes;
    const { originX, originY, halfWidth, halfHeight } = cast;
    const margin = ROUNDING * (Math.abs(originX) + Math.abs(originY) + halfWidth + halfHeight);
    const inverseX = 1 / cast.directionX;
    const inverseY = 1 / cast.directionY;
    const earlyX = inverseX * (1 - ROUNDING);
    const earlyY = inverseY * (1 - ROUNDING);

    // The cast enters a slab when its front meets the near side, and leaves when its back meets the far.
    const backwardX = +(inverseX < 0);
    const backwardY = +(inverseY < 0);
    const nearX = Box.MinX + 2 * backwardX;
    const nearY = Box.MinY + 2 * backwardY;
    const farX = Box.MaxX - 2 * backwardX;
    const farY = Box.MaxY - 2 * backwardY;
    const reachX = (1 - 2 * backwardX) * (halfWidth + margin);
    const reachY = (1 - 2 * backwardY) * (halfHeight + margin);
    const frontX = originX + reachX;
    const frontY = originY + reachY;
    const backX = originX - reachX;
    const backY = originY - reachY;
    const backwardByAxis = backwardX | (backwardY << 1);

    let { limit } = cast;
    let top = base;
    let node = ROOT;
    for (;;) {
      const at = node * Box.Size;
      const enterX = (bounds[at + nearX] - frontX) * earlyX;
      const enterY = (bounds[at + nearY] - frontY) * earlyY;
      const leaveX = (bounds[at + farX] - backX) * inverseX;
      const leaveY = (bounds[at + farY] - backY) * inverseY;
      // Running along a side gives 0 × Infinity, a NaN, which fails every comparison and so is no miss.
      const misses =
        +(enterX > leaveY) |
        +(enterY > leaveX) |
        +(leaveX < 0) |
        +(leaveY < 0) |
        +(enterX > limit) |
        +(enterY > limit);
      if (misses === 0) {
        const link = links[node];
        if (link >= 0) {
          node = (link & ~1) | ((backwardByAxis >> (link & 1)) & 1);
          stack[top++] = node ^ 1;
          continue;
        }
        stackBase = top;
        if (this.nodes.leaves[~link] !== 0) cast.visit(~link);
        limit = cast.limit;
        if (limit < 0) return;
      }
      if (top === base) return;
      node = stack[--top];
    }
  }

  private admitWaiting(): void {
    this.reclaim();
    this.nodes.insert(this.waiting.items, this.waiting.count);
    this.waiting.count = 0;
  }

  /** Before a change made from inside a visit, leaves the cast its arrays and carries on with copies. */
  private reclaim(): void {
    if (!this.lent) return;
    this.lent = false;
    this.nodes.bounds = this.nodes.bounds.slice();
    this.nodes.links = this.nodes.links.slice();
  }
}
