import { BoundsTree, type TreeCast } from '../../broadphase/bounds-tree.js';
import { Box } from '../../broadphase/box.js';
import type { IntList } from '../../math/buffers.js';
import type { ColliderStore } from './collider-store.js';
import { Strips } from './strips.js';

/** A tree with fewer members is shallow enough as it is. */
const MIN_MEMBERS = 64;
/** Sorting the boxes costs about what this many casts for each of them save, so it waits for that many. */
const CASTS_PER_MEMBER = 2;
/** A box this many times the median size would make every cast look that far aside, so it stays in a tree. */
const MAX_RELATIVE_SIZE = 3;
const MAX_CROWDING = 4;
/** Laying out more than this would make one step noticeably long. */
const MAX_LAID_OUT_IN_STEP = 4096;

/** The resting colliders as they were at one version of their tree. */
interface Layout {
  acrossX: Strips;
  acrossY: Strips;
  large: BoundsTree;
}

/**
 * Searches the static and sleeping colliders. While they stay as they are and searches keep coming, it lays them
 * out flat. That changes only the order of visits, on which no result depends.
 */
export class RestingSearch {
  private version = 0;
  private casts = 0;
  private layout: Layout | null = null;

  constructor(
    private readonly tree: BoundsTree,
    private readonly colliders: ColliderStore,
  ) {}

  cast(cast: TreeCast): void {
    const { tree } = this;
    const layout = this.currentLayout(tree, true);
    if (!layout) return tree.cast(cast);
    (Math.abs(cast.directionX) >= Math.abs(cast.directionY) ? layout.acrossX : layout.acrossY).cast(
      cast,
      tree,
    );
    if (layout.large.size > 0 && cast.limit >= 0) layout.large.cast(cast);
  }

  /** Appends to `out` the resting colliders whose boxes touch that of `collider`. */
  findNear(collider: number, out: IntList): void {
    const { tree } = this;
    const { boxes } = this.colliders;
    const layout = this.currentLayout(tree, tree.size <= MAX_LAID_OUT_IN_STEP);
    layout?.acrossX.query(boxes, collider * Box.Size, out);
    (layout?.large ?? tree).query(boxes, collider * Box.Size, out);
  }

  private currentLayout(tree: BoundsTree, mayLayOut: boolean): Layout | null {
    if (this.version !== tree.version) {
      this.version = tree.version;
      this.casts = 0;
      this.layout = null;
    }
    if (
      !this.layout &&
      mayLayOut &&
      tree.size >= MIN_MEMBERS &&
      ++this.casts === CASTS_PER_MEMBER * tree.size
    ) {
      this.layout = this.layOut(tree);
    }
    return this.layout;
  }

  private layOut(tree: BoundsTree): Layout | null {
    const { boxes, geometries } = this.colliders;
    const sizeOf = (id: number): number => {
      const at = id * Box.Size;
      return Math.max(
        boxes[at + Box.MaxX] - boxes[at + Box.MinX],
        boxes[at + Box.MaxY] - boxes[at + Box.MinY],
      );
    };
    const ids = [...geometries.keys()].filter((id) => tree.has(id));
    const maxSize = MAX_RELATIVE_SIZE * new Float64Array(ids.map(sizeOf)).sort()[ids.length >> 1];
    const small: number[] = [];
    const large = new BoundsTree();
    for (const id of ids) {
      if (sizeOf(id) <= maxSize) small.push(id);
      else large.set(id, boxes, id * Box.Size);
    }
    const acrossX = new Strips(small, boxes, 0);
    if (acrossX.crowding > MAX_CROWDING) return null;
    const acrossY = new Strips(small, boxes, 1);
    return acrossY.crowding > MAX_CROWDING ? null : { acrossX, acrossY, large };
  }
}
