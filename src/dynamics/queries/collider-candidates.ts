import type { TreeCast } from '../../broadphase/bounds-tree.js';
import { Pose } from '../../math/pose.js';
import type { Vec2 } from '../../math/vector.js';
import type { Candidates, Facing, HitGeometry } from '../../query/candidates.js';
import { Convex } from '../../shapes/convex.js';
import { BodyField } from '../state/body-store.js';
import type { Body } from '../api/body.js';
import { ColliderField, ColliderMeta } from '../state/collider-store.js';
import type { Collider } from '../api/collider.js';
import type { Simulation } from '../simulation.js';
import { ONE_WAY_COSINE } from '../state/tuning.js';
import type { CheckedFilter } from '../api/query-filter.js';

/** Where a ray or a swept shape meets a collider. */
export interface BodyHit extends HitGeometry {
  body: Body;
  collider: Collider;
}

/** The `HitMaker` of queries on a world. */
export function makeBodyHit(
  collider: Collider,
  point: Vec2,
  normal: Vec2,
  distance: number,
  fraction: number,
): BodyHit {
  return { body: collider.body, collider, point, normal, distance, fraction };
}

const pose = /* @__PURE__ */ new Pose();
const placed = /* @__PURE__ */ new Convex();

/** The candidates of a query on a world. Their ids are collider slots. */
export class ColliderCandidates implements Candidates<Collider> {
  // Of the collider last selected. Only a hit needs them, but read along with the pose, their cache misses overlap.
  private id = NaN;
  private isOneWay = false;
  private body: Body | null = null;

  constructor(
    readonly sim: Simulation,
    private readonly filter: CheckedFilter,
  ) {}

  search(cast: TreeCast): void {
    const { index, bodies, restingSearch } = this.sim;
    restingSearch.cast(cast);
    if (bodies.awake.count > 0 && cast.limit >= 0) index.awake.cast(cast);
  }

  select(slot: number): Convex | null {
    const { colliders, bodies } = this.sim;
    const { mask, ignore, sensors, test } = this.filter;
    if (!sensors && colliders.isSensor(slot)) return null;
    if (mask !== null && (colliders.meta[slot * ColliderMeta.Size + ColliderMeta.Category] & mask) === 0)
      return null;
    if (ignore.length > 0 && ignore.includes(colliders.handle(slot).body)) return null;
    if (test) {
      const collider = colliders.handle(slot);
      // The test may remove the collider.
      if (!test(collider) || colliders.handles[slot] !== collider) return null;
    }
    this.id = colliders.id(slot);
    this.isOneWay = colliders.isOneWay(slot);
    this.body = colliders.handle(slot).body;
    bodies.readPose(colliders.body(slot), pose);
    placed.place(colliders.geometries[slot].convex, pose);
    return placed;
  }

  member(slot: number): Collider {
    return this.sim.colliders.handle(slot);
  }

  rank(): number {
    return this.id;
  }

  /** A one-way collider stops what a contact with it would: what meets its solid side, and is not well inside. */
  stops(slot: number, facing: Facing | null, depth = 0): boolean {
    if (!this.isOneWay) return true;
    const { colliders, bodies, settings } = this.sim;
    if (!facing || depth > settings.contactMargin) return false;
    const at = (this.body as Body).slot * BodyField.Size;
    const cos = bodies.data[at + BodyField.Cos];
    const sin = bodies.data[at + BodyField.Sin];
    const x = colliders.data[slot * ColliderField.Size + ColliderField.OneWayX];
    const y = colliders.data[slot * ColliderField.Size + ColliderField.OneWayY];
    return (cos * x - sin * y) * facing.normalX + (sin * x + cos * y) * facing.normalY >= ONE_WAY_COSINE;
  }
}
