import { Box } from '../../broadphase/box.js';
import { NO_BYTES, NO_DOUBLES, NO_INTS } from '../../math/buffers.js';
import { resized, Slots } from './slots.js';
import type { Collider } from '../api/collider.js';
import { type Geometry, GeometryTable } from './geometry.js';

/** A collider's record in {@link ColliderStore.data}. */
export const enum ColliderField {
  /** From its {@link Geometry}. */
  Radius,
  InnerRadius,
  CenterX,
  CenterY,
  HalfWidth,
  HalfHeight,
  Spread,
  Id,
  Friction,
  Restitution,
  RollingResistance,
  SurfaceSpeed,
  Density,
  /** The unit vector to the solid side, in the body's frame, or zero. */
  OneWayX,
  OneWayY,
  Size,
}

/** A collider's record in {@link ColliderStore.meta}. */
export const enum ColliderMeta {
  Body,
  /** The body's next collider. The list runs from the newest to the oldest. */
  Next,
  /** 1 or 0. */
  Sensor,
  Category,
  Mask,
  Group,
  /** A {@link Rule} each. */
  FrictionRule,
  RestitutionRule,
  ContactCount,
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
  /** It was refused a pair, and asks again in the next step. */
  Crowded = 4,
}

/** The state of all colliders, by slot. */
export class ColliderStore {
  data = NO_DOUBLES;
  meta = NO_INTS;
  /** Roomy bounds that hold each collider all through the step. Two colliders are a pair while theirs touch. */
  boxes = NO_DOUBLES;
  /** The boxes as they were when pairs were last found. */
  previousBoxes = NO_DOUBLES;
  /** {@link BoxChange} bits. */
  changes = NO_BYTES;
  readonly geometries: Geometry[] = [];
  readonly handles: (Collider | undefined)[] = [];
  readonly slots = new Slots();
  readonly table = new GeometryTable();
  /** What `all` last returned, dropped at each change. */
  list: readonly Collider[] | undefined;
  nextId = 1;

  /** Returns the slot for a new collider, whose record the caller fills. */
  add(): number {
    const slot = this.slots.take();
    const { capacity } = this.slots;
    this.list = undefined;
    if (this.changes.length < capacity) {
      this.data = resized(this.data, capacity * ColliderField.Size);
      this.meta = resized(this.meta, capacity * ColliderMeta.Size);
      this.boxes = resized(this.boxes, capacity * Box.Size);
      this.previousBoxes = resized(this.previousBoxes, capacity * Box.Size);
      this.changes = resized(this.changes, capacity);
    }
    return slot;
  }

  /** All colliders, in id order. The array is replaced, never changed. */
  all(): readonly Collider[] {
    return (this.list ??= this.handles.filter((handle) => !!handle).sort((a, b) => a.id - b.id));
  }

  setGeometry(slot: number, geometry: Geometry): void {
    const { data } = this;
    const at = slot * ColliderField.Size;
    this.geometries[slot] = geometry;
    data[at + ColliderField.Radius] = geometry.convex.radius;
    data[at + ColliderField.InnerRadius] = geometry.innerRadius;
    data[at + ColliderField.CenterX] = geometry.centerX;
    data[at + ColliderField.CenterY] = geometry.centerY;
    data[at + ColliderField.HalfWidth] = geometry.halfWidth;
    data[at + ColliderField.HalfHeight] = geometry.halfHeight;
    data[at + ColliderField.Spread] = geometry.spread;
  }

  handle(slot: number): Collider {
    return this.handles[slot] as Collider;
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

  isSensor(slot: number): boolean {
    return this.meta[slot * ColliderMeta.Size + ColliderMeta.Sensor] !== 0;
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
