// Reads the `shape` of a body's options, in each form that Matter takes, and as carom's own shapes.
import {
  type BodyOptions,
  Capsule,
  Circle,
  decomposePolygon,
  Polygon,
  Rectangle,
  Shape,
  type Vec2,
  type Vec2Like,
} from '../index.js';
import {
  checkChoice,
  checkInteger,
  checkNonNegative,
  checkObject,
  checkOptions,
  checkPoints,
  checkRange,
  checkSize,
} from '../math/checks.js';
import { cos, sin } from '../math/trigonometry.js';
import { readPhysicsEditor } from '../physics-editor.js';

const TYPES: ShapeName[] = [
  'rectangle',
  'circle',
  'capsule',
  'polygon',
  'trapezoid',
  'fromVertices',
  'fromVerts',
];

const KEYS = ['type', 'width', 'height', 'radius', 'sides', 'slope', 'verts', 'maxSides', 'flagInternal'];

/** A type of shape. 'fromVerts' is short for 'fromVertices'. */
export type ShapeName =
  'rectangle' | 'circle' | 'capsule' | 'polygon' | 'trapezoid' | 'fromVertices' | 'fromVerts';

/** A shape as Matter describes it, in the pixels of the frame before any scaling. */
export interface ShapeConfig {
  /** Default: 'rectangle'. */
  type?: ShapeName;
  /** Default: the frame's. */
  width?: number;
  height?: number;
  /** Of a circle or a polygon. Default: half the frame's longer side. */
  radius?: number;
  /** Of a polygon. Default: 5. */
  sides?: number;
  /** The share by which a trapezoid's top is narrower than its base. Default: 0.5. */
  slope?: number;
  /** An outline, which may be concave: points, or their numbers in a string. */
  verts?: string | readonly Vec2Like[];
  /** Ignored: circles are round, and joins are smooth. */
  maxSides?: number;
  flagInternal?: boolean;
}

/** A type of shape, a config, shapes about the middle of the frame, or one body of a PhysicsEditor file. */
export type ShapeSource =
  ShapeName | ShapeConfig | Shape | readonly Shape[] | { fixtures: readonly object[] };

/** The size of an object's frame, in pixels. */
export interface Size {
  width?: number;
  height?: number;
}

/** Shapes about the body's origin, with any options that came with them. */
export interface Outline {
  options: BodyOptions;
  label?: string;
  /** The pixel of the frame that lies on the body's origin, if that is not the middle one. */
  anchor?: Readonly<Vec2>;
}

/** `chamfer` is the radius of a rectangle's corners. */
export function readShape(source: ShapeSource, size: Size, chamfer: number, unitsPerMeter: number): Outline {
  if (source instanceof Shape || Array.isArray(source)) return { options: { shape: source } };
  const config = typeof source === 'string' ? { type: source } : checkObject(source as ShapeConfig, 'shape');
  if ('fixtures' in config) {
    const { shape } = readPhysicsEditor({ shape: config }, { unitsPerMeter });
    return { options: { ...shape }, anchor: shape.anchor, label: (config as { label?: string }).label };
  }

  const { width = size.width, height = size.height } = checkOptions(config, 'shape', KEYS);
  const getSize = (): Vec2 => [
    checkSize(width, "the shape's width"),
    checkSize(height, "the shape's height"),
  ];
  const getRadius = (): number => checkSize(config.radius ?? Math.max(...getSize()) / 2, 'radius');
  const wrap = (shape: Shape): Outline => ({ options: { shape } });
  switch (checkChoice(config.type ?? 'rectangle', 'shape.type', TYPES)) {
    case 'rectangle':
      return wrap(makeRectangle(getSize(), checkNonNegative(chamfer, 'chamfer')));
    case 'circle':
      return wrap(new Circle({ radius: getRadius() }));
    case 'capsule':
      return wrap(makeRectangle(getSize(), Infinity));
    case 'polygon':
      return wrap(makePolygon(checkInteger(config.sides ?? 5, 'sides', 3, 1000), getRadius()));
    case 'trapezoid':
      return centerPieces([makeTrapezoid(getSize(), checkRange(config.slope ?? 0.5, 'slope', -1000, 1))]);
    default:
      return centerPieces(decomposePolygon(readVertices(config.verts)));
  }
}

/** The rounding stays inside the box. At its greatest it gives a capsule, or a circle. */
function makeRectangle([width, height]: Vec2, chamfer: number): Shape {
  const radius = Math.min(chamfer, width / 2, height / 2);
  if (2 * radius < Math.min(width, height))
    return new Rectangle({ width: width - 2 * radius, height: height - 2 * radius, radius });
  if (width === height) return new Circle({ radius });
  return new Capsule({
    length: Math.abs(width - height),
    radius,
    rotation: width > height ? Math.PI / 2 : 0,
  });
}

/** As in Matter, the middle of an edge faces +x. */
function makePolygon(sides: number, radius: number): Polygon {
  const angles = Array.from({ length: sides }, (_, i) => ((2 * i + 1) * Math.PI) / sides);
  return new Polygon({ vertices: angles.map((angle) => [radius * cos(angle), radius * sin(angle)]) });
}

function makeTrapezoid([width, height]: Vec2, slope: number): Polygon {
  const inset = (slope * width) / 2;
  return Polygon.hull([
    [inset, 0],
    [width - inset, 0],
    [width, height],
    [0, height],
  ]);
}

function readVertices(verts: ShapeConfig['verts']): Vec2[] {
  if (typeof verts !== 'string') return checkPoints(verts, 'verts', 3);
  const numbers = verts.match(/[-+]?[\d.]+(e[-+]?\d+)?/gi)?.map(Number) ?? [];
  const points = Array.from({ length: Math.ceil(numbers.length / 2) }, (_, i) =>
    numbers.slice(2 * i, 2 * i + 2),
  );
  return checkPoints(points, 'verts', 3);
}

/** Puts the centroid on the origin, as Matter does. An outline that reaches above or left of the frame is moved into it. */
function centerPieces(pieces: Polygon[]): Outline {
  const parts = pieces.map((piece) => ({ ...piece.computeMass(1), min: piece.getAABB().min }));
  const area = parts.reduce((sum, { mass }) => sum + mass, 0);
  const [x, y] = [0, 1].map(
    (axis) => parts.reduce((sum, part) => sum + part.mass * part.centroid[axis], 0) / area,
  );
  const [left, top] = [0, 1].map((axis) => parts.reduce((least, { min }) => Math.min(least, min[axis]), 0));
  for (const piece of pieces) piece.position = [piece.position[0] - x, piece.position[1] - y];
  return { options: { shape: pieces }, anchor: [x - left, y - top] };
}
