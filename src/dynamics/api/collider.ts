import { decodeShape, rescaleRecord } from '../../shapes/encoding.js';
import { checkShape, type Shape } from '../../shapes/shape.js';
import type { UserDataOf } from '../../shapes/user-data.js';
import { removeCollider, setColliderGeometry, setColliderOption } from '../bodies/collider-changes.js';
import { BodyField } from '../state/body-store.js';
import { COLLIDER_OPTIONS, type ColliderProperties, mirrorCell } from '../state/collider-options.js';
import { checkFluid } from '../state/fluid.js';
import type { Geometry } from '../state/geometry.js';
import { type Cell, decodeOption, type OptionEntry, type OptionValues } from '../state/option-table.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { withAccessors } from './accessors.js';
import type { Body } from './body.js';
import { unboxed } from './handle-table.js';
import { checkMadeBy } from './misuse.js';
import { pickFields, Printable } from './printable.js';

export interface Collider extends ColliderProperties {}

/** A shape on a body, with a material and a filter. `createBody` and `body.addCollider` make them. */
export class Collider extends Printable {
  /** Unique among the colliders of its world, and never reused. */
  readonly id: number;
  /** The body that it is on. */
  readonly body: Body;
  /** Yours to use. Default: that of its shape. */
  userData: UserDataOf<'collider'> = undefined;
  /** @internal NONE once it is removed. */
  slot = NONE;
  /** @internal What they were when it was removed. */
  lastGeometry: Geometry | undefined = undefined;
  /** @internal */
  lastOptions: OptionValues | undefined = undefined;

  /** Throws. Call `body.addCollider`. */
  constructor(useAddCollider: never);
  /** @internal */
  constructor(id: number, body: Body);
  constructor(id: number, body?: Body) {
    checkMadeBy(id, body, new.target, 'body.addCollider');
    super();
    this.id = unboxed(id);
    this.body = body as Body;
  }

  /** Whether it, or its body, has been removed. Its getters then keep their last values, and changes throw. */
  get removed(): boolean {
    return this.slot === NONE;
  }

  /** @internal */
  get currentGeometry(): Geometry {
    return this.lastGeometry ?? this.body.sim.colliders.geometries[this.slot];
  }

  /** A copy of its shape, placed where it is in the world. */
  getShape(): Shape {
    const shape = this.decodeShape(this.currentGeometry.record);
    return shape.setTransform({
      position: this.body.applyPose(shape.position),
      rotation: this.body.rotation + shape.rotation,
    });
  }

  /** A copy of its shape, placed in the body's frame before its scale, as `setShape` and `addCollider` take it. */
  getLocalShape(): Shape {
    return this.decodeShape(rescaleRecord(this.currentGeometry.record, [1, 1]));
  }

  /** Takes a copy of `shape`, whose placement is its offset on the body, and its `userData` unless it has its own. */
  setShape(shape: Shape): void {
    const state = this.edit();
    setColliderGeometry(
      state,
      this.slot,
      state.colliders.table.find(checkShape(shape, 'shape'), this.body.scale),
    );
    if (this.userData === undefined) this.userData = shape.userData;
  }

  /**
   * The colliders that are inside this sensor at this moment, oldest first. They obey the same filters as its events.
   * In a world of `carom/core`, call `getOverlaps(collider)`.
   */
  getOverlaps(): Collider[] {
    return this.body.worldCore.findMethod('getOverlaps')(this);
  }

  /** Takes it off its body. Safe twice, and in any handler. */
  remove(): void {
    if (this.removed) return;
    const state = this.edit();
    this.keepLastState();
    state.hooks.disturbZones?.(state, this.body.slot, this.slot);
    removeCollider(state, this.slot);
    this.body.worldCore.colliders.retire(this);
    this.body.cachedColliders = undefined;
  }

  toJSON(): Record<string, unknown> {
    const fields = pickFields<Collider>(this, 'id', 'body', 'sensor', 'density', 'friction', 'restitution');
    return { ...fields, shape: this.getLocalShape().type };
  }

  /** @internal */
  standFor(slot: number): void {
    this.slot = slot;
    this.lastGeometry = this.lastOptions = undefined;
  }

  /** @internal */
  keepLastState(): void {
    this.lastGeometry = this.currentGeometry;
    this.lastOptions = COLLIDER_OPTIONS.read(this.body.sim.colliders, this.slot);
  }

  /** @internal */
  readCell(cell: Cell): number {
    return mirrorCell(
      this.lastOptions?.[cell.index] ?? COLLIDER_OPTIONS.readCell(this.body.sim.colliders, this.slot, cell),
      cell.index,
      this.body.read(BodyField.ScaleX),
      this.body.read(BodyField.ScaleY),
    );
  }

  /** @internal */
  readOption(option: OptionEntry): unknown {
    return decodeOption(option, this, this.body.sim.settings);
  }

  /** @internal */
  writeOption(option: OptionEntry, value: unknown): void {
    const state = this.edit();
    const { hooks } = state;
    if (option.name === 'fluid') checkFluid(value != null, this.sensor, hooks);
    const change = (): void => setColliderOption(state, this.slot, option, value);
    if (hooks.changeZone) hooks.changeZone(state, this.slot, change);
    else change();
  }

  private decodeShape(record: readonly number[]): Shape {
    return Object.assign(decodeShape(record), { userData: this.userData });
  }

  private edit(): State {
    if (this.removed) throw new Error(`Collider ${this.id} has been removed, and cannot be changed`);
    return this.body.edit();
  }
}

/** @internal `Collider`, with the accessors of its options. */
export const ColliderHandle = /* @__PURE__ */ (() => withAccessors(Collider, COLLIDER_OPTIONS.entries))();
