// The data of raycasters and characters, which are queries that a world keeps.
import type { Vec2 } from '../../math/vector.js';
import type { BodyStore } from './body-store.js';
import { NONE } from './slots.js';

/** Which colliders a query finds. */
export interface FilterRecord {
  /** Null finds every category, even 0. */
  readonly mask: number | null;
  /** The ids of the bodies to leave out. */
  readonly ignore: readonly number[];
  readonly sensors: boolean;
}

/** What a query with no filter finds. */
export const NO_FILTER: FilterRecord = { mask: null, ignore: [], sensors: false };

/** A ray that follows a body. */
export interface RaycasterRecord {
  readonly id: number;
  readonly bodyId: number;
  readonly maxDistance: number;
  /** In the body's frame. */
  readonly offset: Readonly<Vec2>;
  readonly rotation: number;
  /** The body is among those that it ignores. */
  readonly filter: FilterRecord;
}

/** A character controller. Lengths are in the world's units, and `CharacterOptions` describes them. */
export interface CharacterRecord {
  /** The slot of its body, which is dynamic if it has mass, and otherwise kinematic. */
  readonly body: number;
  /** Null while up is against gravity. */
  readonly up: Readonly<Vec2> | null;
  readonly maxSlope: number;
  readonly stepHeight: number;
  readonly snapDistance: number;
  readonly maxPushMass: number;
  readonly filter: FilterRecord;
  /** The sum of the moves asked for since the last step. It gives the speed of a push. */
  requestedMove: Vec2;
  /** The slot of the dynamic body that it stands on in this step, or NONE. */
  carrier: number;
  hasMass: boolean;
  /** With mass: the part of its body's velocity that is its ground's. */
  ride: Vec2;
  /** With mass: the speed that pushing has cost it, and that it has yet to make up. */
  lag: number;
  /** With mass: the speed that its last push would have given a load with no friction. */
  effort: number;
}

/** The raycasters of one world. */
export class RaycasterStore {
  /** In id order. Those of removed bodies stay until the next call of `all`. */
  readonly byId = new Map<number, RaycasterRecord>();
  nextId = 1;
  /** How many the last call of `all` left. */
  private listed = 0;

  constructor(private readonly bodies: BodyStore) {}

  /** Adds a raycaster whose id is above all others. */
  add(record: RaycasterRecord): void {
    if (this.byId.set(record.id, record).size > 2 * this.listed) this.all();
  }

  /** The raycasters whose bodies exist, in id order. */
  all(): RaycasterRecord[] {
    const { byId, bodies } = this;
    for (const { id, bodyId } of byId.values()) if (bodies.byId.slotOf(bodyId) === NONE) byId.delete(id);
    this.listed = byId.size;
    return [...byId.values()];
  }
}
