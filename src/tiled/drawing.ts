// What an object is before it has a layer: the same in a map, a template and a tile's collision shapes.
import type { Vec2 } from '../index.js';
import { type Affine, apply, compose, linearPart, rotation, translation } from './affine.js';
import {
  type Fields,
  readClassName,
  readFields,
  readList,
  readNumber,
  readText,
  toBoolean,
} from './fields.js';
import type { Figure } from './figures.js';
import type { FlippedTile } from './global-ids.js';
import type { Grid } from './grid.js';
import { type Label, readLabel } from './look.js';
import type { Classes } from './properties.js';
import type { TiledObject, TiledProperties } from './types.js';

/** An object as saved, over its template. */
export interface Drawing {
  name: string;
  className: string;
  kind: TiledObject['kind'];
  /** Its own and its template's, but not those of its tile or its class. */
  properties: TiledProperties;
  visible: boolean;
  opacity: number;
  x: number;
  y: number;
  width: number;
  height: number;
  degrees: number;
  points: readonly Vec2[];
  flippedTile: FlippedTile | undefined;
  label: Label | undefined;
}

/** A figure at its place, with the properties that hold for it alone. */
export interface Part {
  figure: Figure;
  transform: Affine;
  properties: TiledProperties;
}

/** An object of which nothing is saved. */
export const BLANK: Drawing = {
  name: '',
  className: '',
  kind: 'rectangle',
  properties: {},
  visible: true,
  opacity: 1,
  x: 0,
  y: 0,
  width: 0,
  height: 0,
  degrees: 0,
  points: [],
  flippedTile: undefined,
  label: undefined,
};

/** The kinds that are marked by a field of the same name. */
const MARKED_KINDS = ['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'] as const;

/** Reads an object that shows `flippedTile`, if any. What it does not set comes from `template`. */
export function readDrawing(
  fields: Fields,
  classes: Classes,
  flippedTile?: FlippedTile,
  template = BLANK,
): Drawing {
  const kind = flippedTile ? 'tile' : MARKED_KINDS.find((mark) => fields[mark]);
  const readPoint = (point: Fields): Vec2 => [readNumber(point, 'x'), readNumber(point, 'y')];
  return {
    name: fields.name === undefined ? template.name : readText(fields, 'name'),
    className: readClassName(fields) || template.className,
    kind: kind ?? template.kind,
    properties: { ...template.properties, ...classes.readOwn(fields) },
    visible: toBoolean(fields.visible ?? template.visible, 'visible'),
    opacity: readNumber(fields, 'opacity', template.opacity),
    x: readNumber(fields, 'x', 0),
    y: readNumber(fields, 'y', 0),
    width: readNumber(fields, 'width', template.width),
    height: readNumber(fields, 'height', template.height),
    degrees: readNumber(fields, 'rotation', template.degrees),
    points:
      kind === 'polygon' || kind === 'polyline' ? readList(fields, kind).map(readPoint) : template.points,
    flippedTile: flippedTile ?? template.flippedTile,
    label: kind === 'text' ? readLabel(readFields(fields, 'text')) : template.label,
  };
}

/** The angle of `drawing`, in radians. */
export function getAngle({ degrees }: Drawing): number {
  return (degrees / 180) * Math.PI;
}

/** The figure of a drawing that is not a tile, a point or text. */
export function getFigure({ kind, width, height, points }: Drawing): Figure | undefined {
  if (kind === 'polygon' || kind === 'polyline') return { kind, points };
  if (kind === 'rectangle' || kind === 'ellipse' || kind === 'capsule') return { kind, width, height };
  return undefined;
}

/** Takes the drawing's own coordinates to pixels. On an isometric grid it is projected first, and then turned. */
export function placeDrawing(drawing: Drawing, { objectsToPixels }: Grid): Affine {
  const pose = compose(
    translation(...apply(objectsToPixels, drawing.x, drawing.y)),
    rotation(getAngle(drawing)),
  );
  // Tiles and text stand upright.
  return drawing.kind === 'tile' || drawing.kind === 'text'
    ? pose
    : compose(pose, linearPart(objectsToPixels));
}

/** How an error names an object. */
export function nameObject(id: unknown, name: unknown): string {
  const number = typeof id === 'number' || typeof id === 'string' ? ` ${id}` : '';
  return `object${number}${typeof name === 'string' && name ? ` '${name}'` : ''}`;
}
