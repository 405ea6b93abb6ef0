import { checkNumber, checkOptions, checkRange, checkVector } from '../../math/checks.js';
import { cos, sin } from '../../math/trigonometry.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { findRayHit } from '../../query/ray-search.js';
import type { Body } from './body.js';
import { checkBody } from './check-body.js';
import type { Simulation } from '../simulation.js';
import { type BodyHit, ColliderCandidates, makeBodyHit } from '../queries/collider-candidates.js';
import { alsoIgnoring, type CheckedFilter, checkFilter, type QueryFilter } from './query-filter.js';

/** What `world.createRaycaster` takes. */
export interface RaycasterOptions {
  /** May be Infinity. */
  maxDistance: number;
  /** Where the ray starts, in the body's frame. Default: its origin. */
  offset?: Vec2Like;
  /** The angle from the body's x axis to the ray, in radians. Default: 0. */
  rotation?: number;
  filter?: QueryFilter;
}

const KEYS = ['maxDistance', 'offset', 'rotation', 'filter'];

/** A ray that follows a body and ignores it. `world.createRaycaster` makes them. */
export class Raycaster {
  /** @internal Nothing about a raycaster changes, so it is in a world exactly while it is in that world's set. */
  constructor(
    /** Unique among the raycasters of its world. */
    readonly id: number,
    /** The body that it follows. */
    readonly body: Body,
    /** How far it looks. */
    readonly maxDistance: number,
    /** @internal */
    readonly localOrigin: Readonly<Vec2>,
    /** The angle from the body's x axis to the ray, in radians. */
    readonly rotation: number,
    /** @internal The body is among those that it ignores. */
    readonly filter: CheckedFilter,
  ) {}

  /** Where the ray starts, in the body's frame. */
  get offset(): Readonly<Vec2> {
    return [...this.localOrigin];
  }

  /** Where the ray starts now, in the world. */
  get origin(): Readonly<Vec2> {
    return this.body.toWorld(this.localOrigin);
  }

  /** Where the ray points now, as a unit vector in the world. */
  get direction(): Readonly<Vec2> {
    const angle = this.body.rotation + this.rotation;
    return [cos(angle), sin(angle)];
  }

  /** What the ray hits now. Each reading casts it. Null once it is removed. */
  get hit(): BodyHit | null {
    if (this.removed) return null;
    const candidates = new ColliderCandidates(this.body.sim, this.filter);
    return findRayHit(this.origin, this.direction, this.maxDistance, candidates, makeBodyHit);
  }

  /** Whether it, or its body, has been removed. */
  get removed(): boolean {
    return this.body.removed || !this.body.sim.raycasters.members.has(this);
  }

  /** Takes it out of its world. Safe twice, and in any handler. */
  remove(): void {
    this.body.sim.raycasters.members.delete(this);
  }
}

/** The raycasters of one world. */
export class RaycasterSet {
  /** In id order. Those of removed bodies linger until the next `list`. */
  readonly members = new Set<Raycaster>();
  nextId = 1;
  /** How many members the last `list` left. */
  private listed = 0;

  create(sim: Simulation, body: Body, options: RaycasterOptions): Raycaster {
    if (checkBody(sim, body, 'body').removed) {
      throw new RangeError(`Body ${body.id} has been removed, and cannot take a raycaster`);
    }
    const { maxDistance, offset = [0, 0], rotation = 0, filter } = checkOptions(options, 'options', KEYS);
    const raycaster = new Raycaster(
      this.nextId,
      body,
      checkRange(maxDistance, 'maxDistance', 0, Infinity),
      checkVector(offset, 'offset'),
      checkNumber(rotation, 'rotation'),
      alsoIgnoring(checkFilter(sim, filter), body),
    );
    this.nextId++;
    if (this.members.add(raycaster).size > 2 * this.listed) this.list();
    return raycaster;
  }

  /** The raycasters that have not been removed. */
  list(): Raycaster[] {
    for (const raycaster of this.members) if (raycaster.body.removed) this.members.delete(raycaster);
    this.listed = this.members.size;
    return [...this.members];
  }
}
