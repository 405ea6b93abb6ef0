import {
  checkNonNegative,
  checkNumber,
  checkObject,
  checkVector,
  readVector,
  refuse,
} from '../math/checks.js';
import { MAX_MAGNITUDE, MIN_SIZE } from '../math/limits.js';
import { Pose } from '../math/pose.js';
import { setRotation } from '../math/trigonometry.js';
import { type AABB, type MassData, magnitude, type Vec2, type Vec2Like } from '../math/vector.js';
import type { Capsule } from './capsule.js';
import type { Circle } from './circle.js';
import { convexContains } from './contains.js';
import { Convex, roundingError, Vertex } from './convex.js';
import { computeMass } from './mass.js';
import type { Polygon } from './polygon.js';
import type { Rectangle } from './rectangle.js';
import type { Segment } from './segment.js';
import type { UserDataOf } from './user-data.js';

/** Where a shape is. It is scaled, then rotated, then moved. */
export interface Placement {
  /** Default: the origin. */
  position?: Vec2Like;
  /** In radians, counter-clockwise when y points up. Default: 0. */
  rotation?: number;
  /** A negative scale flips the shape. A shape with a radius needs the same size on both axes. Default: 1. */
  scale?: number | Vec2Like;
  /** Yours to use. A collider that is made from the shape starts with it. */
  userData?: UserDataOf<'shape'>;
}

/** Something that must hear when a shape moves or changes. */
export interface ShapeWatcher {
  shapeChanged(): void;
}

/** The options that give each type of shape its size. */
const SIZE_KEYS: Record<ShapeType, string[]> = {
  circle: ['radius'],
  rectangle: ['width', 'height', 'radius'],
  polygon: ['vertices', 'radius'],
  capsule: ['length', 'radius'],
  segment: ['from', 'to'],
};

const KINDS = 'a Circle, Rectangle, Polygon, Capsule or Segment';

/** The keys that a shape's constructor takes: those of its type, and those of a placement. */
export function shapeKeys(type: ShapeType): string[] {
  return [...SIZE_KEYS[type], 'position', 'rotation', 'scale', 'userData'];
}

const scratch: Vec2 = [NaN, NaN];

/** What tells the shapes apart. */
export type ShapeType = 'circle' | 'rectangle' | 'polygon' | 'capsule' | 'segment';

/** What all shapes have in common. `Type` is the shape's `type`. */
export abstract class BaseShape<Type extends ShapeType = ShapeType> {
  /** Which of the five shapes it is. Testing it narrows a `Shape` in TypeScript. */
  readonly type: Type;
  /** Yours to use. */
  userData: UserDataOf<'shape'>;
  /** @internal The shape as placed. Always current. */
  readonly convex = new Convex();
  /** @internal The shape scaled, but not yet rotated or moved. */
  readonly scaled = new Convex();
  /** @internal */
  readonly pose = new Pose();
  /** @internal The corners of the core before scaling, counter-clockwise. Replaced, never changed. */
  core: readonly Vec2[];
  /** @internal The radius before scaling. */
  coreRadius: number;
  /** @internal Replaced, never changed. */
  scaling: Readonly<Vec2> = [1, 1];
  /** @internal The distinct separating axes, once an overlap test has found them. */
  axes: number[] | null = null;
  /** @internal Set once the shape has joined an index. */
  changeMark: ShapeWatcher | null = null;

  /** @internal */
  constructor(type: Type, core: readonly Vec2[], radius: number, placement: Placement) {
    if (!SIZE_KEYS[type]) refuse(new.target.name, 'a subclass of Shape', KINDS);
    this.type = type;
    this.userData = placement.userData;
    this.core = core;
    this.coreRadius = radius;
    const { position = [0, 0], rotation = 0, scale = 1 } = placement;
    this.setTransform({ position, rotation, scale });
  }

  /** Where the shape's own origin lies. */
  get position(): Vec2 {
    return [this.pose.x, this.pose.y];
  }
  set position(value: Vec2Like) {
    const position = readVector(scratch, value, 'position');
    this.pose.x = position[0];
    this.pose.y = position[1];
    this.updateConvex();
  }

  /** In radians, about `position`. */
  get rotation(): number {
    return this.pose.angle;
  }
  set rotation(value: number) {
    this.pose.angle = checkNumber(value, 'rotation') + 0;
    setRotation(this.pose);
    this.updateConvex();
  }

  /** The scale along the shape's own axes. Assign a number to set both. */
  get scale(): Vec2 {
    return [this.scaling[0], this.scaling[1]];
  }
  set scale(value: number | Vec2Like) {
    this.reshape(this.core, this.coreRadius, checkScale(value));
  }

  /** Follows a scene node: takes its `position`, `rotation` and `scale` where given, and ignores other keys. */
  setTransform(placement: Placement): this {
    const { position, rotation, scale } = checkObject(placement, 'placement');
    const { pose, scaling } = this;
    const point = position === undefined ? this.position : checkVector(position, 'position');
    const angle = rotation === undefined ? pose.angle : checkNumber(rotation, 'rotation');
    const factors = scale === undefined ? scaling : checkScale(scale);
    if (this.scaled.count === 0 || factors[0] !== scaling[0] || factors[1] !== scaling[1]) {
      this.scaleCore(this.core, this.coreRadius, factors);
    }
    pose.x = point[0];
    pose.y = point[1];
    pose.angle = angle + 0;
    setRotation(pose);
    this.updateConvex();
    return this;
  }

  /** The tightest axis-aligned box around the shape as placed. */
  getAABB(): AABB {
    const { minX, minY, maxX, maxY } = this.convex;
    return { min: [minX, minY], max: [maxX, maxY] };
  }

  /** The mass, inertia and centroid of the shape as placed, at `density` per unit of area. */
  computeMass(density: number): MassData {
    const data = computeMass(this.scaled, checkNonNegative(density, 'density'));
    const { x, y, cos, sin } = this.pose;
    const [localX, localY] = data.centroid;
    data.centroid = [cos * localX - sin * localY + x, sin * localX + cos * localY + y];
    return data;
  }

  /** Whether `point` is inside the shape or on its boundary. */
  containsPoint(point: Vec2Like): boolean {
    const [x, y] = checkVector(point, 'point');
    return convexContains(this.convex, x, y, roundingError(this.convex));
  }

  /** Its type, sizes and placement, for `JSON.stringify`. `userData` is left out, since it may hold anything. */
  toJSON(): Record<string, unknown> {
    // A program may have put a `type` of its own on the shape.
    const keys = ['type', ...(SIZE_KEYS[this.type] ?? []), 'position', 'rotation', 'scale'];
    return Object.fromEntries(keys.map((key) => [key, this[key as keyof this]]));
  }

  /** @internal What `console.log` shows in Node. */
  [Symbol.for('nodejs.util.inspect.custom')](
    _depth: number,
    options: object,
    inspect: (value: unknown, options: object) => string,
  ): string {
    return `${this.constructor.name} ${inspect(this.toJSON(), { ...options, maxArrayLength: 8 })}`;
  }

  /** @internal Takes a new core, radius or scale. */
  protected reshape(core: readonly Vec2[], radius = this.coreRadius, scaling = this.scaling): void {
    this.scaleCore(core, radius, scaling);
    this.updateConvex();
  }

  /** @internal The corners of the core as placed, counter-clockwise. */
  protected placedCorners(): Vec2[] {
    const { vertices } = this.convex;
    return this.core.map((_, i) => [
      vertices[i * Vertex.Size + Vertex.X],
      vertices[i * Vertex.Size + Vertex.Y],
    ]);
  }

  private scaleCore(core: readonly Vec2[], radius: number, scaling: Readonly<Vec2>): void {
    checkScaledSize(core, radius, scaling);
    const [scaleX, scaleY] = scaling;
    const count = core.length;
    // A flip turns the outline clockwise, so it is read backwards.
    const corners = count > 2 && scaleX * scaleY < 0 ? [...core].reverse() : core;
    const { vertices } = this.scaled;
    for (let i = 0; i < count; i++) {
      const corner = corners[i];
      const next = corners[(i + 1) % count];
      const dx = (next[0] - corner[0]) * scaleX;
      const dy = (next[1] - corner[1]) * scaleY;
      const length = magnitude(dx, dy) || 1;
      const at = i * Vertex.Size;
      vertices[at + Vertex.X] = corner[0] * scaleX;
      vertices[at + Vertex.Y] = corner[1] * scaleY;
      vertices[at + Vertex.NormalX] = dy / length;
      vertices[at + Vertex.NormalY] = -dx / length;
    }
    if (core !== this.core || scaleX * scaleY * this.scaling[0] * this.scaling[1] < 0) this.axes = null;
    this.scaled.count = count;
    this.scaled.radius = radius * Math.abs(scaleX);
    this.core = core;
    this.coreRadius = radius;
    this.scaling = scaling;
  }

  private updateConvex(): void {
    this.convex.place(this.scaled, this.pose);
    this.changeMark?.shapeChanged();
  }
}

/** A convex shape with a placement. It works in queries with no world, and bodies copy it. */
export type Shape = Circle | Rectangle | Polygon | Capsule | Segment;

/** The class that all shapes extend, for `instanceof`. It takes no other subclasses. */
export const Shape = BaseShape as unknown as (abstract new () => Shape) & {
  prototype: Shape;
  [Symbol.hasInstance](value: unknown): value is Shape;
};

/** Returns `value` if it is a shape, and otherwise throws an error that names it. */
export function checkShape(value: unknown, name: string): Shape {
  if (value instanceof Shape) return value;
  refuse(value, name, KINDS);
}

/** Checks a number or a vector, and returns it as a vector. */
export function checkScale(value: unknown): Vec2 {
  return checkVector(typeof value === 'number' ? [value, value] : value, 'scale');
}

function checkScaledSize(core: readonly Vec2[], radius: number, scaling: Readonly<Vec2>): void {
  const scaleX = Math.abs(scaling[0]);
  const scaleY = Math.abs(scaling[1]);
  if (radius > 0 && scaleX !== scaleY) {
    refuse(scaling, 'scale', 'of equal size on both axes for a shape with a radius', RangeError);
  }
  let width = 0;
  let height = 0;
  let reach = radius * scaleX;
  for (const corner of core) {
    width = Math.max(width, Math.abs(corner[0] - core[0][0]) * scaleX);
    height = Math.max(height, Math.abs(corner[1] - core[0][1]) * scaleY);
    reach = Math.max(reach, Math.abs(corner[0]) * scaleX, Math.abs(corner[1]) * scaleY);
  }
  const size =
    core.length > 2 ? Math.min(width, height) : radius > 0 ? radius * scaleX : magnitude(width, height);
  if (size < MIN_SIZE || reach > MAX_MAGNITUDE || scaleX * scaleY === 0) {
    const limits = `${MIN_SIZE} to ${MAX_MAGNITUDE.toExponential()}`;
    refuse(scaling, 'scale', `non-zero and keep the shape's sizes from ${limits}`, RangeError);
  }
}
