import { IntList, NO_DOUBLES, NO_INTS } from '../../math/buffers.js';
import { Pose } from '../../math/pose.js';
import { setRotation } from '../../math/trigonometry.js';
import type { Vec2 } from '../../math/vector.js';
import { IdIndex } from './id-index.js';
import { NONE, resized, Slots } from './slots.js';

/** A body's record in {@link BodyStore.data}, hottest first. */
export const enum BodyField {
  /** The centre of mass, at `Time`. */
  X,
  Y,
  Angle,
  VelocityX,
  VelocityY,
  Spin,
  /** Of the path in this step. Zero for a body that the solver has moved, whose path is straight. */
  AccelerationX,
  AccelerationY,
  /**
   * The farthest that a vertex lies from the centre. Zero for a circle about the centre, whose rotation is irrelevant to
   * collisions. Between steps it is Infinity while it is out of date.
   */
  Reach,
  /** The velocity at which it is swept through this step. It equals the velocity unless the solver or an impact has acted. */
  PathX,
  PathY,
  PathSpin,
  /** The instant within the step at which the fields above hold. Zero between steps. */
  Time,
  Cos,
  Sin,
  InverseMass,
  InverseInertia,
  /** The centre of mass in the body's frame. Zero unless the body is dynamic. */
  CenterX,
  CenterY,
  AngularAcceleration,
  /** For a jointed body: its true velocity and spin at `Time`. Those that the solver has given it are for the end of the step. */
  StartX,
  StartY,
  StartSpin,
  /** The pose before the last step, for interpolation. */
  PreviousX,
  PreviousY,
  PreviousAngle,
  /** The offset just past its latest waypoint in the last step, or zero. */
  Waypoint,
  /** For how long the body has been slow enough to sleep. */
  RestTime,
  /** Negative for the world's. */
  SleepSpeed,
  /** 1 - restitution, summed over this step's impacts with other dynamic bodies that are not bullets. */
  Loss,
  /** `Reach` with the radii. The sensors of a dynamic body count only if it has nothing else. */
  Extent,
  GravityScale,
  /** The force and torque that the user has applied for the next step. */
  ForceX,
  ForceY,
  Torque,
  LinearDamping,
  AngularDamping,
  GroundFriction,
  /** The mass data that hold while the body is dynamic. The centroid is in the body's frame. */
  Mass,
  Inertia,
  CentroidX,
  CentroidY,
  /** The `mass` option, or zero to take the mass from the colliders. */
  GivenMass,
  /** What the colliders weigh, while the mass data are kept up by adding and subtracting them. Otherwise zero. */
  RunningMass,
  /** Where `moveTo` sends the body. */
  TargetX,
  TargetY,
  TargetAngle,
  /** Colliders, anchors and mass data hold their scaled values. */
  ScaleX,
  ScaleY,
  Tag,
  Id,
  Size,
}

/** A body's record in {@link BodyStore.meta}. */
export const enum BodyMeta {
  Flags,
  /** Heads of the linked lists of its colliders and of its contacts' edges. */
  FirstCollider,
  FirstEdge,
  ContactCount,
  /** Its place in the list of awake bodies. */
  AwakeIndex,
  /** The address of its solver body in this step, or zero. */
  SolverBody,
  /** How many impacts in this step have counted against `maxImpactsPerBody`. */
  Impacts,
  /** Scratch for whichever stage is grouping bodies. Zero outside it. */
  Mark,
  /** Its parent in the union-find of islands. A root has minus the size of its island. */
  Parent,
  /** The next body in the ring of its island. */
  NextInIsland,
  Size,
}

/** Snapshots store `Corrected`, `Calm` and the bits up to `InHeap` as they are, so give a new flag a new bit. */
export const enum BodyFlag {
  /** A static body has neither of the first two. */
  Dynamic = 1 << 0,
  Kinematic = 1 << 1,
  Awake = 1 << 2,
  Disabled = 1 << 3,
  Bullet = 1 << 4,
  StopAtImpact = 1 << 5,
  FixedRotation = 1 << 6,
  AllowSleep = 1 << 7,
  /** Its mass data came from `setMassData`. */
  CustomMass = 1 << 8,
  /** It has damping or ground friction. */
  Drag = 1 << 9,
  /** `moveTo` has sent it to its target. */
  HasTarget = 1 << 10,
  Jointed = 1 << 11,
  /** It has been in a large island or an inelastic collapse, and has leaned on other dynamic bodies ever since. */
  InHeap = 1 << 12,
  /** In this step the solver has moved it. */
  Solved = 1 << 13,
  /** It stays where it is for the rest of this step. */
  Waiting = 1 << 14,
  /** In this step the solver has held it apart from another dynamic body, neither being a bullet. */
  Leaning = 1 << 15,
  /** Its numbers have grown past all limits, and it is disabled at the end of this step. */
  Runaway = 1 << 16,
  /** Its load was corrected when it was last solved. */
  Corrected = 1 << 17,
  /** It is jointed, and has been in an impact in this step. */
  Struck = 1 << 18,
  /** The last group that it was in needed few Newton steps. */
  Calm = 1 << 19,
  /** Its centre of mass cannot move along that axis of the world. */
  LockX = 1 << 26,
  LockY = 1 << 27,
  Locks = LockX | LockY,
  Movable = Dynamic | Kinematic,
}

/** The state of all bodies, by slot. */
export class BodyStore {
  data: Readonly<Float64Array> = NO_DOUBLES;
  meta: Readonly<Int32Array> = NO_INTS;
  readonly slots = new Slots();
  /** The slots of the awake bodies. Its order decides that of the pairs, so it is part of the state. */
  private readonly listed = new IntList();
  /** Whether `listed` has NONE where bodies have left it. */
  private hasGaps = false;
  readonly byId = new IdIndex();
  nextId = 1;
  /** How often a `Reach` has gone out of date since the last step. */
  staleReaches = 0;
  /** Scratch for `position` and `updateRotation`. */
  private readonly pose = new Pose();

  /** Makes room for `more` bodies. If memory runs out, it throws and the store is as good as before. */
  reserve(more: number): void {
    const capacity = this.slots.capacityFor(more);
    if (this.slots.capacity < capacity) {
      this.data = resized(this.data, capacity * BodyField.Size);
      this.meta = resized(this.meta, capacity * BodyMeta.Size);
      this.listed.items = resized(this.listed.items, 2 * capacity);
      this.slots.enlarge(capacity);
    }
  }

  /** Returns the slot of a new static body at the origin. The caller enters it in `byId`. */
  add(id: number): number {
    this.reserve(1);
    const slot = this.slots.take();
    const at = slot * BodyField.Size;
    const metaAt = slot * BodyMeta.Size;
    const data = this.edit(slot);
    const meta = this.editMeta(slot);
    // On so few numbers, a loop is quicker than a call of `fill`.
    for (let field = 0; field < BodyField.Size; field++) data[at + field] = 0;
    for (let word = 0; word < BodyMeta.Size; word++) meta[metaAt + word] = 0;
    data[at + BodyField.Id] = id;
    data[at + BodyField.Cos] = 1;
    meta[metaAt + BodyMeta.FirstCollider] = meta[metaAt + BodyMeta.FirstEdge] = NONE;
    // It starts as an island by itself, as `isolate` in islands/union-find.ts leaves a body.
    meta[metaAt + BodyMeta.Parent] = -1;
    meta[metaAt + BodyMeta.NextInIsland] = slot;
    return slot;
  }

  /** Frees a body's slot. */
  release(slot: number): void {
    this.byId.delete(this.id(slot));
    this.slots.release(slot);
  }

  id(slot: number): number {
    return this.data[slot * BodyField.Size + BodyField.Id];
  }

  /** One field of a body. Hot loops index `data` themselves. */
  read(slot: number, field: BodyField): number {
    return this.data[slot * BodyField.Size + field];
  }

  /** Two neighbouring fields, such as `VelocityX` and `VelocityY`. */
  readPair(slot: number, field: BodyField): Vec2 {
    return [this.read(slot, field), this.read(slot, field + 1)];
  }

  /** `data`, for writing the record of this body. */
  edit(slot: number): Float64Array {
    this.slots.mark(slot);
    return this.data;
  }

  /** `meta`, likewise. */
  editMeta(slot: number): Int32Array {
    this.slots.mark(slot);
    return this.meta;
  }

  write(slot: number, field: BodyField, value: number): void {
    this.edit(slot)[slot * BodyField.Size + field] = value;
  }

  writePair(slot: number, field: BodyField, x: number, y: number): void {
    this.write(slot, field, x);
    this.write(slot, field + 1, y);
  }

  writeMeta(slot: number, word: BodyMeta, value: number): void {
    this.editMeta(slot)[slot * BodyMeta.Size + word] = value;
  }

  isDynamic(slot: number): boolean {
    return (this.flags(slot) & BodyFlag.Dynamic) !== 0;
  }

  flags(slot: number): number {
    return this.meta[slot * BodyMeta.Size + BodyMeta.Flags];
  }

  setFlag(slot: number, flag: BodyFlag, on: boolean): void {
    this.writeMeta(slot, BodyMeta.Flags, on ? this.flags(slot) | flag : this.flags(slot) & ~flag);
  }

  firstCollider(slot: number): number {
    return this.meta[slot * BodyMeta.Size + BodyMeta.FirstCollider];
  }

  firstEdge(slot: number): number {
    return this.meta[slot * BodyMeta.Size + BodyMeta.FirstEdge];
  }

  /** How many impacts in this step have counted against `maxImpactsPerBody`. */
  impactsOf(slot: number): number {
    return this.meta[slot * BodyMeta.Size + BodyMeta.Impacts];
  }

  contactCount(slot: number): number {
    return this.meta[slot * BodyMeta.Size + BodyMeta.ContactCount];
  }

  /** Writes where a body's origin is, and its cosine and sine, into `pose`. */
  readPose(slot: number, pose: Pose): void {
    const { data } = this;
    const at = slot * BodyField.Size;
    const cos = (pose.cos = data[at + BodyField.Cos]);
    const sin = (pose.sin = data[at + BodyField.Sin]);
    pose.x =
      data[at + BodyField.X] - (cos * data[at + BodyField.CenterX] - sin * data[at + BodyField.CenterY]);
    pose.y =
      data[at + BodyField.Y] - (sin * data[at + BodyField.CenterX] + cos * data[at + BodyField.CenterY]);
  }

  /** Where a body's origin is. */
  position(slot: number): Vec2 {
    this.readPose(slot, this.pose);
    return [this.pose.x, this.pose.y];
  }

  /** Moves a body's origin, and nothing that depends on it. */
  setPosition(slot: number, position: Readonly<Vec2>): void {
    const data = this.edit(slot);
    const at = slot * BodyField.Size;
    const cos = data[at + BodyField.Cos];
    const sin = data[at + BodyField.Sin];
    data[at + BodyField.X] =
      position[0] + (cos * data[at + BodyField.CenterX] - sin * data[at + BodyField.CenterY]);
    data[at + BodyField.Y] =
      position[1] + (sin * data[at + BodyField.CenterX] + cos * data[at + BodyField.CenterY]);
  }

  /** Sets a body's cosine and sine from its angle. */
  updateRotation(slot: number): void {
    const { pose } = this;
    pose.angle = this.read(slot, BodyField.Angle);
    setRotation(pose);
    this.writePair(slot, BodyField.Cos, pose.cos, pose.sin);
  }

  isMoving(slot: number): boolean {
    const { data } = this;
    const at = slot * BodyField.Size;
    return (
      data[at + BodyField.VelocityX] !== 0 ||
      data[at + BodyField.VelocityY] !== 0 ||
      data[at + BodyField.Spin] !== 0
    );
  }

  /** Zeroes what the body's locks forbid of two neighbouring fields, such as `VelocityX` and `VelocityY`. */
  applyLocks(slot: number, field: BodyField): void {
    const flags = this.flags(slot);
    if (flags & BodyFlag.LockX) this.write(slot, field, 0);
    if (flags & BodyFlag.LockY) this.write(slot, field + 1, 0);
  }

  /** Zeroes the velocity and the path. */
  halt(slot: number): void {
    this.writePair(slot, BodyField.VelocityX, 0, 0);
    this.write(slot, BodyField.Spin, 0);
    this.haltPath(slot);
  }

  /** Leaves a body with no motion, and nothing pending that would give it any. */
  settle(slot: number): void {
    const data = this.edit(slot);
    const at = slot * BodyField.Size;
    this.halt(slot);
    this.keepPose(slot);
    this.setFlag(slot, BodyFlag.HasTarget, false);
    data[at + BodyField.ForceX] = data[at + BodyField.ForceY] = data[at + BodyField.Torque] = 0;
    data[at + BodyField.AngularAcceleration] = data[at + BodyField.RestTime] = 0;
  }

  /** Keeps the body where it is for the rest of the step. */
  haltPath(slot: number): void {
    const data = this.edit(slot);
    const at = slot * BodyField.Size;
    data[at + BodyField.PathX] = data[at + BodyField.PathY] = data[at + BodyField.PathSpin] = 0;
    data[at + BodyField.AccelerationX] = data[at + BodyField.AccelerationY] = 0;
    data[at + BodyField.AngularAcceleration] = 0;
    for (let axis = 0; axis < 3; axis++)
      data[at + BodyField.StartX + axis] = data[at + BodyField.VelocityX + axis];
  }

  /** Makes the present pose the one that interpolation starts from. */
  keepPose(slot: number): void {
    const data = this.edit(slot);
    const at = slot * BodyField.Size;
    data[at + BodyField.PreviousX] = data[at + BodyField.X];
    data[at + BodyField.PreviousY] = data[at + BodyField.Y];
    data[at + BodyField.PreviousAngle] = data[at + BodyField.Angle];
    data[at + BodyField.Waypoint] = 0;
  }

  /** The slots of the awake bodies, in the order in which they woke. One that leaves must not reorder the rest. */
  get awake(): IntList {
    const { listed } = this;
    if (!this.hasGaps) return listed;
    const { items, count } = listed;
    listed.count = 0;
    for (let i = 0; i < count; i++) {
      if (items[i] === NONE) continue;
      this.writeMeta(items[i], BodyMeta.AwakeIndex, listed.count);
      items[listed.count++] = items[i];
    }
    this.hasGaps = false;
    return listed;
  }

  addAwake(slot: number): void {
    const list = this.listed.count < this.listed.items.length ? this.listed : this.awake;
    this.writeMeta(slot, BodyMeta.AwakeIndex, list.count);
    list.push(slot);
    this.setFlag(slot, BodyFlag.Awake, true);
  }

  removeAwake(slot: number): void {
    this.listed.items[this.meta[slot * BodyMeta.Size + BodyMeta.AwakeIndex]] = NONE;
    this.hasGaps = true;
    this.setFlag(slot, BodyFlag.Awake, false);
  }
}
