// Casts a ray or a moving box through the trees that the step keeps. The kernel finds the boxes along one stretch of
// the cast at a time, so a cast that hits something near never looks far.
import type { TreeCast } from '../../broadphase/bounds-tree.js';
import { Box, FloatBox } from '../../broadphase/box.js';
import { grow } from '../../math/buffers.js';
import { updateTrees } from '../contacts/pair-finder.js';
import type { KernelBinding } from '../kernel/binding.js';
import type { Kernel } from '../kernel/kernel.js';
import { PairList, PairTable } from '../kernel/subjects/pairs.js';
import { Search, Tree, Trees } from '../state/box-trees.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';

/** A cast is widened by this share of its coordinates, so that rounding never loses a graze or a tie. */
const ROUNDING = 1e-13;

/** The same for the bounds of a tree, which are floats. */
const FLOAT_ROUNDING = 2.4e-7;

/** No box lies this far along a cast. */
const FARTHEST = 1e30;

/** The first stretch of a cast is tuned to find about this many boxes. */
const WANTED_BOXES = 5;

/** More boxes than this in one stretch are not worth sorting. */
const MAX_SORTED = 64;

/**
 * Moving a world into the kernel, or filing a new level, costs about as much as this many casts that test every box.
 * So many are made first, since a step may well come and do the work anyway.
 */
const SLOW_CASTS = 24;

/** Up to this many changed colliders are filed at once. */
const FEW_CHANGES = 256;

/** A collider that waits for its visit. */
const enum Waiting {
  Slot,
  /** When the cast reaches its box. */
  Entry,
  Size,
}

/** One cast under way. */
class Walk {
  /** Where the cast starts, with each axis mirrored so that the cast runs up it, less and plus its half size. */
  private backX = NaN;
  private backY = NaN;
  private frontX = NaN;
  private frontY = NaN;
  /** -1 along a mirrored axis, and otherwise 1. */
  private signX = 1;
  private signY = 1;
  /** One over the speed along each axis. */
  private paceX = NaN;
  private paceY = NaN;
  private margin = NaN;
  /** The part of the cast that lies along the box last measured. */
  private entry = NaN;
  private exit = NaN;
  /** The stretch in hand runs from `start` to `to`. It takes the boxes that the cast enters after `from`. */
  private start = NaN;
  private from = NaN;
  private to = NaN;
  private waiting: Float64Array = new Float64Array(MAX_SORTED * Waiting.Size);
  private end = 0;
  private readonly bounds = new Float64Array(Box.Size);

  aim({ originX, originY, directionX, directionY, halfWidth, halfHeight }: TreeCast): void {
    const margin = (this.margin =
      ROUNDING * (Math.abs(originX) + Math.abs(originY) + halfWidth + halfHeight));
    this.signX = 1 - 2 * +(directionX < 0);
    this.signY = 1 - 2 * +(directionY < 0);
    this.paceX = 1 / Math.abs(directionX);
    this.paceY = 1 / Math.abs(directionY);
    this.backX = this.signX * originX - halfWidth - margin;
    this.backY = this.signY * originY - halfHeight - margin;
    this.frontX = this.signX * originX + halfWidth + margin;
    this.frontY = this.signY * originY + halfHeight + margin;
  }

  /** Tests every collider, with no use of the kernel. */
  castAtAll({ colliders, index }: State, cast: TreeCast): void {
    this.from = -1;
    this.to = Math.min(cast.limit, FARTHEST);
    for (let slot = 0; slot < colliders.slots.capacity; slot++) {
      if (this.measure(colliders.boxes, slot * Box.Size) && index.treeOf(slot) !== NONE) this.enlist(slot);
    }
    this.visitWaiting(cast);
  }

  castThrough(owner: IndexSearch, cast: TreeCast, tree: Trees): void {
    const { strides, state } = owner;
    if (!owner.prepare()) return;
    const which = +(tree === Trees.Moving);
    const speed = Math.abs(cast.directionX) + Math.abs(cast.directionY);
    this.entry = 0;
    this.exit = FARTHEST;
    // A long cast is cut down to the bounds of the tree.
    const isLong = !(cast.limit * speed < 2 * strides[which]);
    if ((isLong && !this.measureTree(owner.binding.kernel, tree)) || this.entry > cast.limit) return;
    const exit = Math.min(this.exit, FARTHEST);
    this.from = -1;
    this.to = this.entry;
    for (let stride = strides[which] / speed; ; stride *= 2) {
      const start = (this.start = this.to);
      const end = Math.min(exit, cast.limit);
      this.to = end - start < 2 * stride ? end : start + stride;
      const count = this.searchStretch(owner, cast, tree);
      if (
        this.from < 0 &&
        count > 2 * WANTED_BOXES &&
        (this.to - start) * speed > state.settings.contactMargin
      )
        strides[which] = Math.min(strides[which], (this.to - start) * speed) * 0.9;
      else if (this.from < 0 && count < WANTED_BOXES && this.to < end) strides[which] *= 1.1;
      this.visitWaiting(cast);
      this.from = this.to;
      if (!(this.to < exit && this.to < cast.limit && owner.prepare())) return;
    }
  }

  /** Measures the bounds of a whole tree. */
  private measureTree({ ints, floats, run }: Kernel, tree: Trees): boolean {
    run.tidyTree(tree);
    const table = ints[PairTable.Trees] >> 2;
    const top = table + ints[table + tree + Tree.Nodes] - FloatBox.Size;
    for (let axis = 0; axis < 2; axis++) {
      const origin = floats[table + tree + Tree.OriginX + axis];
      const min = floats[top + FloatBox.MinX + axis];
      const max = -floats[top + FloatBox.NegatedMaxX + axis];
      const error = FLOAT_ROUNDING * (Math.abs(min) + Math.abs(max) + Math.abs(origin));
      this.bounds[Box.MinX + axis] = origin + min - error;
      this.bounds[Box.MaxX + axis] = origin + max + error;
    }
    return this.measure(this.bounds, 0);
  }

  /** Enlists the colliders of the stretch, and returns how many the kernel found. */
  private searchStretch(
    { state: { colliders }, binding: { kernel } }: IndexSearch,
    cast: TreeCast,
    tree: Trees,
  ): number {
    const { ints, doubles } = kernel;
    const { directionX, directionY } = cast;
    const at = kernel.startOf(PairList.TreeSearch) >> 1;
    const speed = Math.abs(directionX) + Math.abs(directionY);
    const half = (this.to - this.start) / 2;
    const margin = 2 * (this.margin + ROUNDING * this.to * speed);
    const x = (doubles[at + Search.X] = cast.originX + directionX * (this.to - half));
    const y = (doubles[at + Search.Y] = cast.originY + directionY * (this.to - half));
    const reachX = (doubles[at + Search.HalfWidth] = cast.halfWidth + margin) + Math.abs(directionX) * half;
    const reachY = (doubles[at + Search.HalfHeight] = cast.halfHeight + margin) + Math.abs(directionY) * half;
    doubles[at + Search.MinX] = x - reachX;
    doubles[at + Search.MinY] = y - reachY;
    doubles[at + Search.MaxX] = x + reachX;
    doubles[at + Search.MaxY] = y + reachY;
    doubles[at + Search.DirectionX] = directionX;
    doubles[at + Search.DirectionY] = directionY;
    const count = kernel.run.searchTree(tree, +(half * speed > 0));
    for (let i = 0; i < count; i++) {
      const slot = ints[2 * (at + Search.Size) + i];
      if (this.measure(colliders.boxes, slot * Box.Size)) this.enlist(slot);
    }
    return count;
  }

  /** Sets `entry`, which is at least 0, and `exit` from the box at `boxes[at]`. Returns whether the cast meets it. */
  private measure(boxes: Float64Array, at: number): boolean {
    const { signX, signY, paceX, paceY } = this;
    const enterX = (signX * boxes[at + Box.MinX + 1 - signX] - this.frontX) * paceX;
    const enterY = (signY * boxes[at + Box.MinY + 1 - signY] - this.frontY) * paceY;
    const leaveX = (signX * boxes[at + Box.MaxX - 1 + signX] - this.backX) * paceX;
    const leaveY = (signY * boxes[at + Box.MaxY - 1 + signY] - this.backY) * paceY;
    // Running along a side gives 0 × Infinity, a NaN, which fails every comparison and so sets no limit.
    let entry = 0;
    let exit = Infinity;
    if (enterX > entry) entry = enterX;
    if (enterY > entry) entry = enterY;
    if (leaveX < exit) exit = leaveX;
    if (leaveY < exit) exit = leaveY;
    this.exit = exit;
    return (this.entry = entry * (1 - ROUNDING)) <= exit && entry < FARTHEST;
  }

  /** Has the collider last measured wait for its visit, nearest first, if it belongs to the stretch. */
  private enlist(slot: number): void {
    const { entry } = this;
    if (entry <= this.from || entry > this.to) return;
    let at = this.end;
    this.end += Waiting.Size;
    const waiting = (this.waiting = grow(this.waiting, this.end));
    while (at > 0 && at < MAX_SORTED * Waiting.Size && waiting[at - Waiting.Size + Waiting.Entry] > entry) {
      waiting[at + Waiting.Slot] = waiting[at - Waiting.Size + Waiting.Slot];
      waiting[at + Waiting.Entry] = waiting[at - Waiting.Size + Waiting.Entry];
      at -= Waiting.Size;
    }
    waiting[at + Waiting.Slot] = slot;
    waiting[at + Waiting.Entry] = entry;
  }

  private visitWaiting(cast: TreeCast): void {
    const { waiting, end } = this;
    this.end = 0;
    for (let at = 0; at < end; at += Waiting.Size) {
      if (waiting[at + Waiting.Entry] <= cast.limit) cast.visit(waiting[at + Waiting.Slot] | 0);
    }
  }
}

/**
 * With a new walk each time, a short `castRay` among 1,000 balls takes twice as long. A visit may start one cast inside
 * another, so there can be several.
 */
const idle: Walk[] = [];

/** Searches the colliders of one world for its queries. */
export class IndexSearch {
  /** For each tree, how far casts look at first. Only their speed depends on it. */
  readonly strides = [1.5, 1.5];
  /** How many casts in a row have tested every box. */
  private slowCasts = 0;

  /** `workspace.isInUse` says that some world is in the middle of a step. */
  constructor(
    readonly state: State,
    readonly binding: KernelBinding,
    private readonly workspace: { readonly isInUse: boolean },
  ) {}

  /**
   * Visits, roughly nearest first, the enabled colliders whose boxes a cast touches within its limit. A visit may search
   * the world, change it or throw. This may move the world into the kernel, and so replace the stores' arrays. With `Trees.Resting`, it may leave out the colliders of awake bodies.
   */
  cast(cast: TreeCast, lastTree = Trees.Moving): void {
    const { index } = this.state;
    const walk = idle.pop() ?? new Walk();
    const isNearlyReady = this.binding.isGuest && index.staleLeaves.count <= FEW_CHANGES;
    walk.aim(cast);
    if (index.words.length > 0 && (isNearlyReady || this.slowCasts === SLOW_CASTS) && this.prepare()) {
      this.slowCasts = 0;
      for (let tree = Trees.Resting; tree <= lastTree; tree += Trees.Moving)
        if (index.words[tree + Tree.Count] > 0) walk.castThrough(this, cast, tree);
    } else {
      this.slowCasts = Math.min(this.slowCasts + 1, SLOW_CASTS);
      walk.castAtAll(this.state, cast);
    }
    idle.push(walk);
  }

  /** Has the trees up to date in the kernel, and returns whether they are. They cannot be made so during a step. */
  prepare(): boolean {
    const { state, binding } = this;
    if (binding.isGuest && state.index.staleLeaves.count === 0) return true;
    if (this.workspace.isInUse) return false;
    binding.moveIn();
    updateTrees(state, binding.begin());
    return true;
  }
}
