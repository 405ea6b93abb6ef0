import type { TreeCast } from '../../broadphase/bounds-tree.js';
import { type Bounds, type Candidates, type Facing, searchBox } from '../../query/candidates.js';
import type { Convex } from '../../shapes/convex.js';
import { ColliderMeta } from '../state/collider-store.js';
import { oneWayStops } from '../state/one-way.js';
import type { FilterRecord } from '../state/query-records.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';

/** What queries read of a world. */
export type QueriedState = Pick<State, 'bodies' | 'colliders' | 'index' | 'settings'>;

/** The candidates of a query on a world. Their ids are collider slots, and `Member` is what the query reports. */
export class ColliderCandidates<Member> implements Candidates<Member> {
  /** If given, it has the last word on whether a collider stops a cast. */
  isInTheWay: ((collider: number) => boolean) | undefined = undefined;
  /** How many colliders have passed the filter. */
  selections = 0;

  // Of the collider last selected. Only a hit needs them, but read along with the pose, their cache misses overlap.
  private id = NaN;
  private isOneWay = false;

  /** `members` is indexed by slot. `test` has the last word on each collider, and may change the world. */
  constructor(
    readonly state: QueriedState,
    private readonly members: readonly (Member | undefined)[],
    private readonly filter: FilterRecord,
    private readonly test?: (collider: number) => boolean,
  ) {}

  search(cast: TreeCast): void {
    this.state.index.search.cast(cast);
  }

  select(slot: number): Convex | null {
    const { colliders, bodies, index } = this.state;
    const { mask, ignore, sensors } = this.filter;
    // An earlier call of the test may have removed or disabled it.
    if (this.test && index.treeOf(slot) === NONE) return null;
    if (!sensors && colliders.isSensor(slot)) return null;
    if (mask !== null && (colliders.meta[slot * ColliderMeta.Size + ColliderMeta.Category] & mask) === 0)
      return null;
    if (ignore.length > 0 && ignore.includes(bodies.id(colliders.body(slot)))) return null;
    const id = colliders.id(slot);
    // The test may remove the collider.
    if (this.test && (!this.test(slot) || colliders.id(slot) !== id)) return null;
    this.id = id;
    this.selections++;
    this.isOneWay = colliders.isOneWay(slot);
    return index.place(slot);
  }

  member(slot: number): Member {
    return this.members[slot] as Member;
  }

  rank(): number {
    return this.id;
  }

  /** A one-way collider stops what a contact with it would. */
  stops(slot: number, facing: Facing | null, depth = 0): boolean {
    return (
      (!this.isOneWay ||
        (!!facing && oneWayStops(this.state, slot, facing.normalX, facing.normalY, depth))) &&
      (this.isInTheWay?.(slot) ?? true)
    );
  }
}

/** Calls `visit` with the placed shape and the slot of each collider that may come within `margin` of `bounds`. */
export function searchColliders(
  state: State,
  bounds: Bounds,
  margin: number,
  filter: FilterRecord,
  test: ((collider: number) => boolean) | undefined,
  visit: (convex: Convex, collider: number) => void,
): void {
  searchBox(new ColliderCandidates(state, [], filter, test), bounds, margin, visit);
}
