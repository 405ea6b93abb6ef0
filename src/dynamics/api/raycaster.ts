import { checkNumber, checkOptions, checkRange, checkVector } from '../../math/checks.js';
import { atan2, cos, sin } from '../../math/trigonometry.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { findRayHit } from '../../query/ray-search.js';
import type { RaycasterRecord } from '../state/query-records.js';
import type { State } from '../state/state.js';
import type { Body } from './body.js';
import { checkBody } from './check-body.js';
import { checkMadeBy } from './misuse.js';
import { pickFields, Printable } from './printable.js';
import {
  alsoIgnoring,
  amongTiles,
  type BodyHit,
  candidatesOf,
  checkFilter,
  makeBodyHit,
  type QueryFilter,
} from './query-filter.js';
import { searchableCoreOf } from './search.js';
import { coreOf, type World } from './world.js';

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

/** The handle of each record. The state holds only the records. */
const handles = /* @__PURE__ */ new WeakMap<RaycasterRecord, Raycaster>();

/** A ray that follows a body and ignores it. `world.createRaycaster` makes them. */
export class Raycaster extends Printable {
  /** Unique among the raycasters of its world. */
  readonly id: number;
  /** The body that it follows. */
  readonly body: Body;
  private ownRecord!: RaycasterRecord;
  private readonly filterTest: QueryFilter['test'];

  /** Throws. Call `world.createRaycaster`. */
  constructor(useCreateRaycaster: never);
  /** @internal */
  constructor(body: Body, record: RaycasterRecord, test?: QueryFilter['test']);
  constructor(body: Body, record?: RaycasterRecord, test?: QueryFilter['test']) {
    checkMadeBy(record?.id, body, new.target, 'world.createRaycaster');
    super();
    this.body = body;
    this.filterTest = test;
    this.standFor(record as RaycasterRecord);
    this.id = this.ownRecord.id;
  }

  /** How far it looks. */
  get maxDistance(): number {
    return this.ownRecord.maxDistance;
  }

  /** The angle from the body's x axis to the ray, in radians. */
  get rotation(): number {
    return this.ownRecord.rotation;
  }

  /** Where the ray starts, in the body's frame. */
  get offset(): Vec2 {
    return [...this.ownRecord.offset];
  }

  /** Where the ray starts now, in the world. */
  get origin(): Vec2 {
    return this.body.toWorld(this.ownRecord.offset);
  }

  /** Where the ray points now, as a unit vector in the world. */
  get direction(): Vec2 {
    const { body, rotation } = this;
    const [x, y] = body.scale;
    const angle = body.rotation + (x === y && x > 0 ? rotation : atan2(y * sin(rotation), x * cos(rotation)));
    return [cos(angle), sin(angle)];
  }

  /** What the ray hits now. Each reading casts it. Null once it is removed. */
  get hit(): BodyHit | null {
    if (this.removed) return null;
    const candidates = candidatesOf(this.body.worldCore, {
      record: this.ownRecord.filter,
      test: this.filterTest,
    });
    const { origin, direction, maxDistance } = this;
    return amongTiles(
      findRayHit(origin, direction, maxDistance, candidates, makeBodyHit),
      candidates,
      direction,
    );
  }

  /** Whether it, or its body, has been removed. */
  get removed(): boolean {
    return this.body.removed || this.body.sim.raycasters.byId.get(this.id) !== this.ownRecord;
  }

  /** Takes it out of its world. Safe twice, and in any handler. */
  remove(): void {
    if (!this.removed) this.body.sim.raycasters.byId.delete(this.id);
  }

  toJSON(): Record<string, unknown> {
    return pickFields<Raycaster>(this, 'id', 'body', 'maxDistance', 'offset', 'rotation');
  }

  /** @internal Makes it stand for a record with its id and its body. */
  standFor(record: RaycasterRecord): void {
    handles.set((this.ownRecord = record), this);
  }
}

/** All the raycasters of a world, oldest first. Safe to loop over while removing. */
export function listRaycasters(world: World): readonly Raycaster[] {
  return raycastersOf(coreOf(world).state);
}

/** The raycasters of a world, in id order. */
export function raycastersOf(state: State): Raycaster[] {
  return state.raycasters.all().map((record) => handles.get(record) as Raycaster);
}

/** Makes a ray that faces with `body` and ignores it. It goes when the body does. */
export function createRaycaster(world: World, body: Body, options: RaycasterOptions): Raycaster {
  const { state } = searchableCoreOf(world);
  if (checkBody(state, body, 'body').removed) {
    throw new RangeError(`Body ${body.id} has been removed, and cannot take a raycaster`);
  }
  const { maxDistance, offset = [0, 0], rotation = 0, filter } = checkOptions(options, 'options', KEYS);
  const checked = alsoIgnoring(checkFilter(state, filter), body);
  const record: RaycasterRecord = {
    id: state.raycasters.nextId,
    bodyId: body.id,
    maxDistance: checkRange(maxDistance, 'maxDistance', 0, Infinity),
    offset: checkVector(offset, 'offset'),
    rotation: checkNumber(rotation, 'rotation'),
    filter: checked.record,
  };
  state.raycasters.nextId++;
  state.raycasters.add(record);
  return new Raycaster(body, record, checked.test);
}
