import { BoundsTree } from '../../broadphase/bounds-tree.js';
import { Box } from '../../broadphase/box.js';
import { SweepAndPrune } from '../../broadphase/sweep-and-prune.js';
import { IntList } from '../../math/buffers.js';
import { Pose } from '../../math/pose.js';
import { Convex } from '../../shapes/convex.js';
import { BodyFlag, type BodyStore } from './body-store.js';
import { BoxChange, type ColliderStore } from './collider-store.js';
import { RestingSearch } from './resting-search.js';
import type { Settings } from './settings.js';
import { NONE } from './slots.js';

/** Finds colliders by place. Each enabled collider is in one of two trees, under its slot and with its box. */
export class ColliderIndex {
  /** The colliders of static and sleeping bodies. */
  readonly resting = new BoundsTree();
  readonly restingSearch: RestingSearch;
  /** The awake colliders, as pair finding last saw them. No result depends on whether it is kept or rebuilt. */
  readonly sweep = new SweepAndPrune();
  /** Whether `sweep` holds every awake collider whose box has not changed. */
  isSweepComplete = false;
  /** True from when a step has found its pairs until it ends. A collider that wakes then joins `sweep` at once. */
  isSweepInUse = false;
  /** Resting colliders whose pairs the next step must find. It may also hold slots that need nothing. */
  readonly renewed = new IntList();
  /** Whether boxes have changed since the tree of awake colliders was fitted to them. */
  stale = false;
  /** The step has no use for this tree, so it exists only while queries keep asking for it. */
  private awakeTree: BoundsTree | undefined;
  /** Colliders that may have joined it, left it or jumped. */
  private readonly unsettled = new IntList();
  /** Scratch for `place`. */
  private readonly pose = new Pose();
  private readonly placed = new Convex();

  constructor(
    private readonly bodies: BodyStore,
    private readonly colliders: ColliderStore,
  ) {
    this.restingSearch = new RestingSearch(this.resting, colliders);
  }

  /** The colliders of awake bodies. */
  get awake(): BoundsTree {
    const { bodies, colliders, unsettled } = this;
    if (!this.awakeTree) {
      this.awakeTree = new BoundsTree();
      for (let i = 0; i < bodies.awake.count; i++) {
        for (let c = bodies.firstCollider(bodies.awake.items[i]); c !== NONE; c = colliders.next(c))
          unsettled.push(c);
      }
    }
    const tree = this.awakeTree;
    while (unsettled.count > 0) {
      const collider = unsettled.items[--unsettled.count];
      const isAwake = colliders.has(collider) && bodies.flags(colliders.body(collider)) & BodyFlag.Awake;
      if (isAwake) tree.set(collider, colliders.boxes, collider * Box.Size);
      else tree.delete(collider);
    }
    if (this.stale) tree.refit(colliders.boxes);
    this.stale = false;
    return tree;
  }

  /** A collider's shape where it now is, in an object that the next call reuses. */
  place(collider: number): Convex {
    const { bodies, colliders, pose, placed } = this;
    bodies.readPose(colliders.body(collider), pose);
    placed.place(colliders.geometries[collider].convex, pose);
    return placed;
  }

  /** Gives a collider a tight box where it now is, and has its pairs found afresh. */
  renew(collider: number, settings: Settings): void {
    const { colliders } = this;
    const { boxes } = colliders;
    const at = collider * Box.Size;
    const spare = settings.contactMargin / 2;
    const placed = this.place(collider);
    boxes[at + Box.MinX] = placed.minX - spare;
    boxes[at + Box.MinY] = placed.minY - spare;
    boxes[at + Box.MaxX] = placed.maxX + spare;
    boxes[at + Box.MaxY] = placed.maxY + spare;
    this.remove(collider);
    colliders.changes[collider] = BoxChange.Renewed;
    this.file(collider);
  }

  /** Puts a collider in the tree that the state of its body calls for. */
  file(collider: number): void {
    const { bodies, colliders } = this;
    this.unsettle(collider);
    if (bodies.flags(colliders.body(collider)) & (BodyFlag.Awake | BodyFlag.Disabled)) {
      this.resting.delete(collider);
      if (this.isSweepInUse) this.sweep.update(collider);
      else if (colliders.changes[collider] === 0) this.isSweepComplete = false;
    } else {
      this.resting.set(collider, colliders.boxes, collider * Box.Size);
      // A collider that is moved again and again between steps is listed once.
      const { items, count } = this.renewed;
      if (colliders.changes[collider] !== 0 && !(count > 0 && items[count - 1] === collider))
        this.renewed.push(collider);
    }
  }

  remove(collider: number): void {
    this.resting.delete(collider);
    this.colliders.changes[collider] = 0;
    this.unsettle(collider);
  }

  private unsettle(collider: number): void {
    if (!this.awakeTree) return;
    this.unsettled.push(collider);
    if (this.unsettled.count > 2 * this.colliders.slots.capacity) {
      this.awakeTree = undefined;
      this.unsettled.count = 0;
    }
  }
}
