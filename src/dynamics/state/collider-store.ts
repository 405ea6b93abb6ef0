import { Box } from '../../broadphase/box.js';
import { NO_BYTES, NO_DOUBLES, NO_INTS } from '../../math/buffers.js';
import { Convex } from '../../shapes/convex.js';
import { type Geometry, GeometryTable } from './geometry.js';
import { IdIndex } from './id-index.js';
import { resized, Slots } from './slots.js';

/** A collider's record in {@link ColliderStore.data}. */
export const enum ColliderField {
  /** From its {@link Geometry}. */
  Radius,
  InnerRadius,
  /** Zero in a free slot. */
  Id,
  Friction,
  Restitution,
  RollingResistance,
  SurfaceSpeed,
  Density,
  /** The unit vector to the solid side, in the body's frame, or zero. */
  OneWayX,
  OneWayY,
  Tag,
  /** The option `fluid`. The drag is negative if there is none. */
  FluidDrag,
  FluidDensity,
  FluidVelocityX,
  FluidVelocityY,
  HitThreshold,
  Size,
}

/** A collider's record in {@link ColliderStore.meta}. */
export const enum ColliderMeta {
  Body,
  /** Its neighbours among the body's colliders. The list runs from the newest to the oldest. */
  Next,
  Previous,
  /** 1 or 0. */
  Sensor,
  Category,
  Mask,
  Group,
  /** A {@link Rule} each. */
  FrictionRule,
  RestitutionRule,
  ContactCount,
  /** 1 or 0. */
  PreSolve,
  Size,
}

/** How a pair mixes two values. Where both colliders name a rule, the later in this list wins. */
export const enum Rule {
  Unnamed,
  Geometric,
  Average,
  Min,
  Multiply,
  Max,
}

/** What has happened to a collider's box since pairs were last found. */
export const enum BoxChange {
  Moved = 1,
  /** Its previous box says nothing about which pairs it has. */
  Renewed = 2,
  /** Some boxes that touch its own have been left without a contact, so the next step must search for it again. */
  Incomplete = 4,
  /** With either of these, only its list of contacts says which pairs it has. */
  Unknown = Renewed | Incomplete,
  /** During one search: it has a contact with the collider that is searched for. */
  Paired = 8,
}

/** The state of all colliders, by slot. */
export class ColliderStore {
  data: Readonly<Float64Array> = NO_DOUBLES;
  meta: Readonly<Int32Array> = NO_INTS;
  /** Fat AABBs, which hold each collider all through the step. Two colliders are a pair while theirs touch. */
  boxes: Readonly<Float64Array> = NO_DOUBLES;
  /** The boxes as they were when pairs were last found. */
  previousBoxes = NO_DOUBLES;
  /** {@link BoxChange} bits. */
  changes: Readonly<Uint8Array> = NO_BYTES;
  /** The offset of each shape in `table.records`. */
  shapeOffsets = NO_INTS;
  readonly geometries: Geometry[] = [];
  readonly slots = new Slots();
  /** Every slot that has ever held a fluid, so that a rollback need not look for them. */
  readonly fluidSlots = new Set<number>();
  readonly table = new GeometryTable();
  readonly byId = new IdIndex();
  nextId = 1;

  /** Makes room for `more` colliders. If memory runs out, it throws and the store is as good as before. */
  reserve(more: number): void {
    const capacity = this.slots.capacityFor(more);
    if (this.slots.capacity < capacity) {
      this.data = resized(this.data, capacity * ColliderField.Size);
      this.meta = resized(this.meta, capacity * ColliderMeta.Size);
      this.boxes = resized(this.boxes, capacity * Box.Size);
      this.previousBoxes = resized(this.previousBoxes, capacity * Box.Size);
      this.shapeOffsets = resized(this.shapeOffsets, capacity);
      this.changes = resized(this.changes, capacity);
      this.slots.enlarge(capacity);
    }
  }

  /** Returns the slot for a new collider, whose record the caller fills and enters in `byId`. */
  add(id: number): number {
    this.reserve(1);
    const slot = this.slots.take();
    this.setId(slot, id);
    return slot;
  }

  /** Frees a collider's slot, and its share of its geometry. */
  release(slot: number): void {
    this.byId.delete(this.id(slot));
    this.table.release(this.geometries[slot]);
    this.setId(slot, 0);
    this.slots.release(slot);
  }

  /** `data`, for writing the record of this collider. */
  edit(slot: number): Float64Array {
    this.slots.mark(slot);
    return this.data;
  }

  /** `meta`, likewise. */
  editMeta(slot: number): Int32Array {
    this.slots.mark(slot);
    return this.meta;
  }

  writeMeta(slot: number, word: ColliderMeta, value: number): void {
    this.editMeta(slot)[slot * ColliderMeta.Size + word] = value;
  }

  setId(slot: number, id: number): void {
    this.edit(slot)[slot * ColliderField.Size + ColliderField.Id] = id;
  }

  /** Gives a collider a box that has `spare` room around these bounds. */
  setBox(slot: number, { minX, minY, maxX, maxY }: Convex, spare: number): void {
    const boxes: Float64Array = this.boxes;
    const at = slot * Box.Size;
    boxes[at + Box.MinX] = minX - spare;
    boxes[at + Box.MinY] = minY - spare;
    boxes[at + Box.MaxX] = maxX + spare;
    boxes[at + Box.MaxY] = maxY + spare;
    this.setChanges(slot, BoxChange.Renewed);
  }

  setChanges(slot: number, changes: number): void {
    this.slots.mark(slot);
    (this.changes as Uint8Array)[slot] = changes;
  }

  /** Whether a slot is in use. */
  has(slot: number): boolean {
    return this.id(slot) > 0;
  }

  /** Gives a collider that has a geometry another. */
  replaceGeometry(slot: number, geometry: Geometry): void {
    if (geometry !== this.geometries[slot]) {
      this.table.retain(geometry);
      this.table.release(this.geometries[slot]);
    }
    this.setGeometry(slot, geometry);
  }

  /** Stores a geometry that the caller has retained. */
  setGeometry(slot: number, geometry: Geometry): void {
    const data = this.edit(slot);
    const at = slot * ColliderField.Size;
    this.geometries[slot] = geometry;
    this.shapeOffsets[slot] = geometry.offset;
    data[at + ColliderField.Radius] = geometry.radius;
    data[at + ColliderField.InnerRadius] = geometry.innerRadius;
  }

  id(slot: number): number {
    return this.data[slot * ColliderField.Size + ColliderField.Id];
  }

  body(slot: number): number {
    return this.meta[slot * ColliderMeta.Size + ColliderMeta.Body];
  }

  next(slot: number): number {
    return this.meta[slot * ColliderMeta.Size + ColliderMeta.Next];
  }

  /** How many contacts a collider has. */
  pairCount(slot: number): number {
    return this.meta[slot * ColliderMeta.Size + ColliderMeta.ContactCount];
  }

  /** Sorts `slots[from..to)` by id. A Shell sort is as quick as insertion on two or three, and never quadratic. */
  sortById(slots: Int32Array, from: number, to: number): void {
    for (let stride = (to - from) >> 1; stride > 0; stride = nextStride(stride)) {
      for (let i = from + stride; i < to; i++) {
        const slot = slots[i];
        let j = i;
        for (; j >= from + stride && this.id(slots[j - stride]) > this.id(slot); j -= stride)
          slots[j] = slots[j - stride];
        slots[j] = slot;
      }
    }
  }

  isSensor(slot: number): boolean {
    return this.meta[slot * ColliderMeta.Size + ColliderMeta.Sensor] !== 0;
  }

  /** Whether it has the option `preSolve`. */
  asks(slot: number): boolean {
    return this.meta[slot * ColliderMeta.Size + ColliderMeta.PreSolve] !== 0;
  }

  isOneWay(slot: number): boolean {
    const at = slot * ColliderField.Size;
    return this.data[at + ColliderField.OneWayX] !== 0 || this.data[at + ColliderField.OneWayY] !== 0;
  }

  /** Whether the categories, masks and groups of two colliders let them meet. */
  passFilters(a: number, b: number): boolean {
    const { meta } = this;
    const atA = a * ColliderMeta.Size;
    const atB = b * ColliderMeta.Size;
    const group = meta[atA + ColliderMeta.Group];
    if (group !== 0 && group === meta[atB + ColliderMeta.Group]) return group > 0;
    return (
      (meta[atA + ColliderMeta.Category] & meta[atB + ColliderMeta.Mask]) !== 0 &&
      (meta[atB + ColliderMeta.Category] & meta[atA + ColliderMeta.Mask]) !== 0
    );
  }
}

/** The stride of the next round of a Shell sort, or 0 after the last. */
export function nextStride(stride: number): number {
  return stride === 2 ? 1 : (stride * 0.45) | 0;
}
