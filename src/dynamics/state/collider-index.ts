import type { TreeCast } from '../../broadphase/bounds-tree.js';
import { grow, IntList, NO_BYTES, NO_INTS } from '../../math/buffers.js';
import { Pose } from '../../math/pose.js';
import { Convex } from '../../shapes/convex.js';
import { BodyFlag, type BodyStore } from './body-store.js';
import { createTrees, Trees } from './box-trees.js';
import { type ColliderStore } from './collider-store.js';
import type { Settings } from './settings.js';
import { NONE, resized } from './slots.js';

/**
 * Finds colliders by place. Each enabled collider has a leaf in one of two trees, which the kernel keeps. Changes
 * between steps only list the collider, and the next step or query brings its leaf up to date.
 */
export class ColliderIndex {
  /** The table that {@link Trees} lays out. */
  words = NO_INTS;
  /** The colliders whose leaves are out of date, once each. */
  readonly staleLeaves = new IntList();
  /** Resting colliders whose pairs the next step must find. It may also hold slots that need nothing. */
  readonly renewed = new IntList();
  /** Searches the trees for queries. It needs the kernel, so the first feature that searches sets it. */
  search = undefined as unknown as { cast(cast: TreeCast, lastTree?: Trees): void };
  /** By collider: 1 while it is in `staleLeaves`. */
  private hasStaleLeaf = NO_BYTES;
  /** How many colliders the table has room for. */
  private capacity = 0;
  /** Scratch for `place`. */
  private readonly pose = new Pose();
  private readonly placed = new Convex();

  constructor(
    private readonly bodies: BodyStore,
    private readonly colliders: ColliderStore,
  ) {}

  /** A collider's shape where it is, in an object that the next call reuses. */
  place(collider: number): Convex {
    const { bodies, colliders, pose, placed } = this;
    bodies.readPose(colliders.body(collider), pose);
    placed.place(colliders.geometries[collider].peek(), pose);
    return placed;
  }

  /** Makes room to list `more` new colliders, for which the store has room. */
  reserve(more: number): void {
    const { renewed } = this;
    if (this.capacity < this.colliders.slots.capacity) this.enlarge();
    renewed.items = grow(renewed.items, renewed.count + more);
  }

  /** Gives a collider a tight box where it is, and has its pairs found afresh. */
  renew(collider: number, settings: Settings): void {
    this.colliders.setBox(collider, this.place(collider), settings.contactMargin / 2);
    this.outdateLeaf(collider);
  }

  /** Says that a collider's box has been written, or that its body has fallen asleep. Waking needs no call. */
  outdateLeaf(collider: number): void {
    this.listStaleLeaf(collider);
    if (this.colliders.changes[collider] !== 0) this.listRenewed(collider);
  }

  /** Has the next step find the pairs of a collider, if it is resting. Those of awake bodies are looked at anyway. */
  listRenewed(collider: number): void {
    const { items, count } = this.renewed;
    // A collider that is moved again and again between steps is listed once.
    if (this.treeOf(collider) === Trees.Resting && !(count > 0 && items[count - 1] === collider))
      this.renewed.push(collider);
  }

  /** Says that a collider is being removed or disabled. */
  remove(collider: number): void {
    this.colliders.setChanges(collider, 0);
    this.listStaleLeaf(collider);
  }

  /** The tree that a collider belongs in, or NONE. */
  treeOf(collider: number): Trees | typeof NONE {
    const { bodies, colliders } = this;
    const flags = colliders.has(collider) ? bodies.flags(colliders.body(collider)) : BodyFlag.Disabled;
    return flags & BodyFlag.Disabled ? NONE : flags & BodyFlag.Awake ? Trees.Moving : Trees.Resting;
  }

  /** Empties `staleLeaves`. */
  clearStaleLeaves(): void {
    const { staleLeaves } = this;
    while (staleLeaves.count > 0) this.hasStaleLeaf[staleLeaves.items[--staleLeaves.count]] = 0;
  }

  private listStaleLeaf(collider: number): void {
    if (collider >= this.capacity) this.enlarge();
    if (this.hasStaleLeaf[collider] === 0) this.staleLeaves.push(collider);
    this.hasStaleLeaf[collider] = 1;
  }

  /** Starts again with empty trees that have room for every slot. */
  private enlarge(): void {
    const { words, capacity } = this;
    const wanted = this.colliders.slots.capacity;
    this.hasStaleLeaf = resized(this.hasStaleLeaf, wanted);
    this.staleLeaves.items = resized(this.staleLeaves.items, wanted);
    this.words = createTrees(wanted);
    this.capacity = wanted;
    for (let slot = 0; slot < capacity; slot++)
      if (words[Trees.Places + slot] !== 0) this.listStaleLeaf(slot);
  }
}
