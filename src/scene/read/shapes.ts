import { Capsule, Circle, Polygon, Rectangle, Segment, type Shape, type ShapeType } from '../../index.js';
import { checkChoice } from '../../math/checks.js';
import { mapUnder, under } from '../paths.js';
import { readFields, readList } from './fields.js';
import { parse } from './parse.js';

const CLASSES: Record<ShapeType, new (options: never) => Shape> = {
  circle: Circle,
  rectangle: Rectangle,
  polygon: Polygon,
  capsule: Capsule,
  segment: Segment,
};

const TYPES = Object.keys(CLASSES) as ShapeType[];

/** The shape whose `toJSON()` this is, as an object, as text or as UTF-8 bytes. Defaults may be left out. */
export function shapeFromJSON(json: string | object): Shape {
  const parsed = parse(json, 'shape');
  return under('shape', () => readShape(parsed));
}

/** The shapes under the key `shape`, which holds one or a list. */
export function readShapes(shape: unknown): Shape[] {
  if (Array.isArray(shape)) return mapUnder('shape', readList(shape, 'shape'), readShape);
  return [under('shape', () => readShape(shape))];
}

function readShape(entry: unknown): Shape {
  const { type, ...options } = readFields(entry);
  return new CLASSES[checkChoice(type, 'type', TYPES)](options as never);
}
