import { grow, IntList, NO_DOUBLES, NO_INTS } from '../math/buffers.js';
import { Box, copyBox } from './box.js';
import { splitAtMidpoint, splitByCost } from './tree-splits.js';

/** The root's node. All other nodes come in pairs of siblings, 2k and 2k + 1. */
export const ROOT = 1;

/** The record of one node in {@link TreeNodes.info}: what only changes to the tree need. */
const enum Info {
  /** In a free pair's first node, the next free pair. */
  Parent,
  /** How many leaves are under the node. */
  Count,
  /** How many of those arrived after the node was built. */
  Newcomers,
  /** The tree's clock when the node was built. */
  Time,
  Size,
}

/** Below this depth nodes are halved by count, which bounds the depth for any spacing of boxes. */
const MAX_SPATIAL_DEPTH = 48;

/** The members of the subtree being built. */
const members = /* @__PURE__ */ new IntList();

/**
 * The nodes of a binary tree of boxes, with one member to a leaf.
 *
 * One rule keeps it balanced and tight: a subtree is built afresh once half of its members have arrived
 * since it was built. The arrivals pay for the work, a large batch becomes a single build, and a few
 * members that come and go never disturb the rest.
 */
export class TreeNodes {
  /** The boxes of members that are about to get a leaf, by id. */
  boxes = NO_DOUBLES;
  /** Each member's leaf, by id. The owner may keep values below 1 here for other ids. */
  leaves = NO_INTS;
  /** Each node's box. */
  bounds = NO_DOUBLES;
  /**
   * For a leaf, `~id`. For a branch, its first child, plus 1 if it was split along y; the first child
   * is on the lower side of the split.
   */
  links = NO_INTS;
  private info = NO_INTS;
  /** The tree's clock when each member arrived, by id. */
  private arrivals = NO_INTS;
  private firstUnused = 0;
  private firstFree = 0;
  private clock = 0;

  get isEmpty(): boolean {
    return this.firstUnused === 0;
  }

  /** Adds the members `ids[0..count)`, whose boxes are in place, and shuffles that list. */
  insert(ids: Int32Array, count: number): void {
    this.clock = (this.clock + 1) | 0;
    this.arrivals = grow(this.arrivals, this.leaves.length);
    for (let i = 0; i < count; i++) this.arrivals[ids[i]] = this.clock;
    if (this.isEmpty) this.rebuild(ROOT, ids, 0, count, 0);
    else this.insertUnder(ROOT, ids, 0, count, 0);
  }

  /** Removes a leaf. Its sibling takes the place of their parent. */
  remove(leaf: number): void {
    if (leaf === ROOT) return this.clear();
    const { info, bounds } = this;
    const arrival = this.arrivals[~this.links[leaf]];
    const sibling = leaf ^ 1;
    let node = info[leaf * Info.Size + Info.Parent];
    copyBox(bounds, sibling * Box.Size, bounds, node * Box.Size);
    for (let field = Info.Count; field < Info.Size; field++) {
      info[node * Info.Size + field] = info[sibling * Info.Size + field];
    }
    this.link(node, this.links[sibling]);
    this.free(leaf & ~1);
    while (node !== ROOT) {
      node = info[node * Info.Size + Info.Parent];
      const at = node * Info.Size;
      info[at + Info.Count]--;
      if (((arrival - info[at + Info.Time]) | 0) > 0) info[at + Info.Newcomers]--;
      this.enclose(node);
    }
  }

  /** Gives a leaf its member's box if that still fits in its parent, and says whether it did. */
  nudge(leaf: number, id: number): boolean {
    const { bounds, boxes } = this;
    const parent = this.info[leaf * Info.Size + Info.Parent] * Box.Size;
    const at = id * Box.Size;
    const fits =
      leaf === ROOT ||
      (boxes[at + Box.MinX] >= bounds[parent + Box.MinX] &&
        boxes[at + Box.MinY] >= bounds[parent + Box.MinY] &&
        boxes[at + Box.MaxX] <= bounds[parent + Box.MaxX] &&
        boxes[at + Box.MaxY] <= bounds[parent + Box.MaxY]);
    if (fits) copyBox(boxes, at, bounds, leaf * Box.Size);
    return fits;
  }

  /** Drops every node and keeps the memory. */
  clear(): void {
    this.firstUnused = this.firstFree = 0;
  }

  private insertUnder(node: number, ids: Int32Array, from: number, to: number, depth: number): void {
    const { info, bounds, boxes } = this;
    const count = (info[node * Info.Size + Info.Count] += to - from);
    const newcomers = (info[node * Info.Size + Info.Newcomers] += to - from);
    if (2 * newcomers >= count) return this.rebuild(node, ids, from, to, depth);

    const first = this.links[node] & ~1;
    const middle = splitByCost(ids, from, to, boxes, bounds, first * Box.Size);
    if (from < middle) this.insertUnder(first, ids, from, middle, depth + 1);
    if (middle < to) this.insertUnder(first + 1, ids, middle, to, depth + 1);
    this.enclose(node);
  }

  /** Builds the subtree at `node` from its own members and `ids[from..to)`. */
  private rebuild(node: number, ids: Int32Array, from: number, to: number, depth: number): void {
    members.count = 0;
    if (!this.isEmpty) this.dismantle(node);
    for (let i = from; i < to; i++) members.push(ids[i]);
    // Starting afresh lays the nodes out in the order in which queries walk them.
    if (node === ROOT) {
      this.firstUnused = ROOT + 1;
      this.firstFree = 0;
    }
    const nodeCount = this.firstUnused + 2 * members.count;
    this.bounds = grow(this.bounds, nodeCount * Box.Size);
    this.links = grow(this.links, nodeCount);
    this.info = grow(this.info, nodeCount * Info.Size);
    this.build(node, 0, members.count, depth);
  }

  /** Appends the members under a node to `members`, puts their boxes in place, and frees the nodes between. */
  private dismantle(node: number): void {
    const link = this.links[node];
    if (link < 0) {
      copyBox(this.bounds, node * Box.Size, this.boxes, ~link * Box.Size);
      return members.push(~link);
    }
    this.dismantle(link | 1);
    this.dismantle(link & ~1);
    this.free(link & ~1);
  }

  private build(node: number, from: number, to: number, depth: number): void {
    const { info } = this;
    info[node * Info.Size + Info.Count] = to - from;
    info[node * Info.Size + Info.Newcomers] = 0;
    info[node * Info.Size + Info.Time] = this.clock;
    if (to - from === 1) {
      const id = members.items[from];
      copyBox(this.boxes, id * Box.Size, this.bounds, node * Box.Size);
      return this.link(node, ~id);
    }
    const split = depth < MAX_SPATIAL_DEPTH ? splitAtMidpoint(members.items, from, to, this.boxes) : 0;
    const middle = split >> 1 > from && split >> 1 < to ? split >> 1 : (from + to) >> 1;
    const first = this.allocate();
    this.link(node, first | (split & 1));
    this.build(first, from, middle, depth + 1);
    this.build(first + 1, middle, to, depth + 1);
    this.enclose(node);
  }

  /** Sets a node's link, and points what it leads to back at the node. */
  private link(node: number, link: number): void {
    this.links[node] = link;
    if (link < 0) this.leaves[~link] = node;
    else
      for (let child = link & ~1; child <= (link | 1); child++)
        this.info[child * Info.Size + Info.Parent] = node;
  }

  /** Fits a branch's box to those of its children. */
  private enclose(node: number): void {
    const { bounds } = this;
    const at = node * Box.Size;
    const a = (this.links[node] & ~1) * Box.Size;
    const b = a + Box.Size;
    bounds[at + Box.MinX] = Math.min(bounds[a + Box.MinX], bounds[b + Box.MinX]);
    bounds[at + Box.MinY] = Math.min(bounds[a + Box.MinY], bounds[b + Box.MinY]);
    bounds[at + Box.MaxX] = Math.max(bounds[a + Box.MaxX], bounds[b + Box.MaxX]);
    bounds[at + Box.MaxY] = Math.max(bounds[a + Box.MaxY], bounds[b + Box.MaxY]);
  }

  /** Returns the first node of an unused pair. */
  private allocate(): number {
    const first = this.firstFree;
    if (first === 0) return (this.firstUnused += 2) - 2;
    this.firstFree = this.info[first * Info.Size + Info.Parent];
    return first;
  }

  private free(first: number): void {
    this.info[first * Info.Size + Info.Parent] = this.firstFree;
    this.firstFree = first;
  }
}
