import type { BodyOptions, Vec2Like } from '../index.js';
import {
  checkBoolean,
  checkChoice,
  checkFunction,
  checkNonNegative,
  checkObject,
  checkOptions,
} from '../math/checks.js';
import { readMatterBody } from '../physics-editor/formats.js';
import type { CaromBody } from './body.js';
import { type Outline, readShape, type ShapeSource, type Size } from './shapes.js';

const CALLBACKS = ['onCollideCallback', 'onCollideActiveCallback', 'onCollideEndCallback'] as const;

/** Matter's, in kilograms a square pixel. */
const DENSITY = 0.001;

type BodyFields = Partial<Pick<CaromBody, 'label' | 'ignorePointer' | (typeof CALLBACKS)[number]>>;

/** The options of `createBody`, and those of Matter's bodies. */
export interface CaromBodyOptions extends Omit<BodyOptions, 'shape' | 'position' | 'density'>, BodyFields {
  /** Default: a rectangle of the frame's size, unless there are `colliders`. */
  shape?: ShapeSource;
  /** Short for a `shape` that is a circle, or an outline. */
  circleRadius?: number;
  vertices?: readonly Vec2Like[];
  /** Only `Infinity`, which is `fixedRotation`. */
  inertia?: number;
  /** The radius of a rectangle's corners, in pixels. Default: 0. */
  chamfer?: number | { radius: number };
  /** Kilograms a square pixel. Default: 0.001. */
  density?: number;
  /** Default: false. */
  isStatic?: boolean;
  isSensor?: boolean;
  ignoreGravity?: boolean;
  /** Matter's name for `rotation`, in radians. */
  angle?: number;
  /** The share of its speed that it loses in 1/60 s. Default: 0. */
  frictionAir?: number;
  collisionFilter?: { category?: number; mask?: number; group?: number };
  /** Ignored. */
  frictionStatic?: number;
  slop?: number;
  render?: object;
}

/** A body that is yet to be made. */
export interface BodyPlan extends Pick<Outline, 'options' | 'anchor'> {
  fields: BodyFields;
}

/** Turns Matter's options into those of `createBody`, which checks the rest. With no `size` there is no shape. */
export function planBody(given: CaromBodyOptions, size: Size | null, unitsPerMeter: number): BodyPlan {
  const {
    shape = findShape(given),
    circleRadius,
    vertices,
    inertia,
    chamfer = 0,
    density,
    isStatic,
    isSensor,
    ignoreGravity,
    angle,
    frictionAir,
    collisionFilter = {},
    frictionStatic,
    slop,
    render,
    label,
    ignorePointer,
    onCollideCallback,
    onCollideActiveCallback,
    onCollideEndCallback,
    ...own
  } = checkObject(given, 'options');
  const radius = typeof chamfer === 'object' ? chamfer?.radius : chamfer;
  const outline: Outline = size ? readShape(shape, size, radius, unitsPerMeter) : { options: {} };

  const options: BodyOptions = { density: toDensity(DENSITY, unitsPerMeter), ...outline.options };
  if (density !== undefined) options.density = toDensity(density, unitsPerMeter);
  if (isStatic !== undefined) options.type = checkBoolean(isStatic, 'isStatic') ? 'static' : 'dynamic';
  if (isSensor !== undefined) options.sensor = checkBoolean(isSensor, 'isSensor');
  if (checkBoolean(ignoreGravity ?? false, 'ignoreGravity')) options.gravityScale = 0;
  if (inertia !== undefined) options.fixedRotation = checkChoice(inertia, 'inertia', [Infinity]) > 0;
  if (angle !== undefined) options.rotation = angle;
  if (frictionAir !== undefined) Object.assign(options, toDamping(frictionAir));
  Object.assign(
    options,
    checkOptions(collisionFilter, 'collisionFilter', ['category', 'mask', 'group']),
    own,
  );

  const fields: BodyFields = {};
  if (ignorePointer !== undefined) fields.ignorePointer = checkBoolean(ignorePointer, 'ignorePointer');
  if (label ?? outline.label) fields.label = label ?? outline.label;
  for (const name of CALLBACKS) if (given[name]) fields[name] = checkFunction(given[name], name);
  return { options, fields, anchor: outline.anchor };
}

function findShape({ circleRadius, vertices, colliders }: CaromBodyOptions): ShapeSource {
  if (circleRadius !== undefined) return { type: 'circle', radius: circleRadius };
  if (vertices !== undefined) return { type: 'fromVertices', verts: vertices };
  return colliders ? [] : 'rectangle';
}

/** From kilograms a square pixel to kilograms a square metre. */
export function toDensity(density: number, unitsPerMeter: number): number {
  return checkNonNegative(density, 'density') * unitsPerMeter * unitsPerMeter;
}

/** The damping that slows a body as Matter's `frictionAir` does. */
export function toDamping(frictionAir: number): Pick<BodyOptions, 'linearDamping' | 'angularDamping'> {
  const { linearDamping, angularDamping } = readMatterBody({ frictionAir, fixtures: [] }, 1).options;
  return { linearDamping, angularDamping };
}
