// Copies parts of one world into an empty one, in which one body is to fly alone. Every copy keeps its id, since ids
// order the contacts.
import { magnitude } from '../../math/vector.js';
import { searchColliders } from './collider-candidates.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { COLLIDER_OPTIONS } from '../state/collider-options.js';
import { noteFluid } from '../state/fluid.js';
import { JointField, JointType } from '../state/joint-record.js';
import { NO_FILTER } from '../state/query-records.js';
import type { State } from '../state/state.js';
import { collidersOf } from '../bodies/attach-collider.js';
import { addCollider } from '../bodies/collider-changes.js';
import { deriveFromMass, updateMass } from '../bodies/mass.js';

/** Colliders are copied for this many steps of straight flight at a time. */
const STEPS_AHEAD = 8;

/**
 * Fills `to` from `from`. `margin` is the distance that a force, a bumper or a joint may add within a step. `onCollider` is
 * told the two slots of each collider that is copied.
 */
export class WorldCopy {
  /** The slot of each body's copy, and the colliders that have one. */
  private readonly bodies = new Map<number, number>();
  private readonly colliders = new Set<number>();
  /** All colliders in this box have been copied. */
  private covered = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

  constructor(
    private readonly from: State,
    private readonly to: State,
    private readonly margin: number,
    private readonly onCollider: (from: number, to: number) => void,
  ) {
    to.stepCount = from.stepCount;
    to.bodies.nextId = from.bodies.nextId;
    to.colliders.nextId = from.colliders.nextId;
  }

  /** Copies a body with its motion and its joints, but for gears, and returns the copy's slot. */
  addFlier(body: number): number {
    const { from, to } = this;
    const { joints } = from;
    const flier = this.hold(body);
    for (const collider of collidersOf(from, body)) this.addCollider(collider);
    this.copyRecord(body, flier);
    to.bodies.setFlag(
      flier,
      from.bodies.flags(body) & ~(BodyFlag.Awake | BodyFlag.Disabled | BodyFlag.Jointed),
      true,
    );
    deriveFromMass(to, flier);
    if (to.bodies.flags(flier) & BodyFlag.Movable) to.bodies.addAwake(flier);
    for (const at of joints.ofBody[body] ?? []) {
      if (joints.type(at) === JointType.Gear || !joints.isAtWork(at)) continue;
      const record = [...joints.data.subarray(at, at + JointField.Size)];
      to.joints.add(record, this.hold(joints.body(at, 0)), this.hold(joints.body(at, 1)));
    }
    return flier;
  }

  /** Whether all has been copied that lies within `distance` of the body in this slot of `to`. */
  covers(flier: number, distance: number): boolean {
    const { bodies } = this.to;
    const [x, y] = bodies.readPair(flier, BodyField.X);
    const { minX, minY, maxX, maxY } = this.covered;
    return (
      Math.min(x - minX, y - minY, maxX - x, maxY - y) >= bodies.read(flier, BodyField.Extent) + distance
    );
  }

  /** Copies all that the body in this slot of `to` could reach in the next step, if `margin` is wide enough. */
  surround(flier: number): void {
    const { bodies, settings } = this.to;
    const { timeStep } = settings;
    const read = (field: BodyField): number => bodies.read(flier, field);
    const [x, y] = bodies.readPair(flier, BodyField.X);
    const moveX = timeStep * read(BodyField.VelocityX);
    const moveY = timeStep * read(BodyField.VelocityY);
    const fall =
      magnitude(settings.gravityX, settings.gravityY) *
      Math.abs(read(BodyField.GravityScale)) *
      timeStep *
      timeStep;
    const travel =
      magnitude(moveX, moveY) + fall + Math.abs(read(BodyField.Spin)) * read(BodyField.Extent) * timeStep;
    const reach = travel + this.margin;
    if (this.covers(flier, reach)) return;

    const spare = read(BodyField.Extent) + reach + travel + fall * STEPS_AHEAD;
    this.covered = {
      minX: x - spare + STEPS_AHEAD * Math.min(moveX, 0),
      minY: y - spare + STEPS_AHEAD * Math.min(moveY, 0),
      maxX: x + spare + STEPS_AHEAD * Math.max(moveX, 0),
      maxY: y + spare + STEPS_AHEAD * Math.max(moveY, 0),
    };
    searchColliders(this.from, this.covered, 0, { ...NO_FILTER, sensors: true }, undefined, (_, collider) =>
      this.addCollider(collider),
    );
  }

  /** The slot of a body's copy, which is static, and begins with no colliders. */
  private hold(body: number): number {
    const { to } = this;
    let slot = this.bodies.get(body);
    if (slot === undefined) {
      this.bodies.set(body, (slot = to.bodies.add(0)));
      this.copyRecord(body, slot);
      to.bodies.settle(slot);
      updateMass(to, slot);
    }
    return slot;
  }

  private copyRecord(body: number, slot: number): void {
    const record = this.from.bodies.data.subarray(body * BodyField.Size, (body + 1) * BodyField.Size);
    this.to.bodies.edit(slot).set(record, slot * BodyField.Size);
  }

  private addCollider(collider: number): void {
    if (this.colliders.has(collider)) return;
    this.colliders.add(collider);
    const { colliders } = this.from;
    const { table, byId } = this.to.colliders;
    const { record } = colliders.geometries[collider];
    const slot = addCollider(this.to, this.hold(colliders.body(collider)), {
      geometry: table.decode(record),
      options: COLLIDER_OPTIONS.read(colliders, collider),
    });
    this.to.colliders.setId(slot, colliders.id(collider));
    byId.merge([[colliders.id(collider), slot]]);
    noteFluid(this.to.colliders, slot);
    this.onCollider(collider, slot);
  }
}
