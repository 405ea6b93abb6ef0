/**
 * Outlines from PhysicsEditor, in the JSON of its exporters for Matter.js and for Phaser.
 *
 * @module carom/physics-editor
 */
import { vec2 } from 'gl-matrix';
import {
  type BodyOptions,
  Circle,
  type ColliderDefinition,
  type ColliderOptions,
  Polygon,
  type Shape,
  type Vec2,
  type Vec2Like,
} from './index.js';
import { checkOptions, checkPositive, checkVector, refuse } from './math/checks.js';
import { decodeText, isBytes } from './math/text.js';
import { tidyOutline } from './shapes/outline.js';
import {
  type Definition,
  type Fixture,
  readMatterBody,
  readPhaserBody,
  toFields,
} from './physics-editor/formats.js';

/** What `readPhysicsEditor` takes. */
export interface PhysicsEditorOptions {
  /** The world's units in one pixel. `[1 / 32, -1 / 32]` gives metres of 32 pixels, with y up. Default: 1. */
  scale?: number | Vec2Like;
  /** That of the world. With it, a body weighs what it does in Phaser. Default: 1. */
  unitsPerMeter?: number;
}

/** One fixture of a body. Its shapes are placed about the body's origin, and have its label as `userData`. */
export interface PhysicsEditorFixture {
  readonly label: string;
  readonly shapes: readonly Shape[];
  readonly options: ColliderOptions;
}

/** Options for `createBody`. `anchor` and `fixtures` are not enumerable, so it can be passed or spread. */
export interface PhysicsEditorBody extends BodyOptions {
  /** The fixtures that are like the first solid one, whose options are the body's. */
  shape: Shape[];
  /** The other fixtures, each with the options in which it differs. */
  colliders: ColliderDefinition[];
  /** The pixel of the sprite, from its top left corner, that lies on the body's origin: the centre of mass. */
  readonly anchor: Readonly<Vec2>;
  readonly fixtures: readonly PhysicsEditorFixture[];
}

/** Each body of an exported file, by name. `json` is the file's text or bytes, or what `JSON.parse` makes of it. */
export function readPhysicsEditor(
  json: string | object,
  options: PhysicsEditorOptions = {},
): Record<string, PhysicsEditorBody> {
  const { scale = 1, unitsPerMeter = 1 } = checkOptions(options, 'options', ['scale', 'unitsPerMeter']);
  const factors = checkVector(typeof scale === 'number' ? [scale, scale] : scale, 'scale');
  if (factors[0] === 0 || Math.abs(factors[0]) !== Math.abs(factors[1]))
    refuse(scale, 'scale', 'of one size on both axes, and not 0', RangeError);
  const pixelsPerMeter = checkPositive(unitsPerMeter, 'unitsPerMeter') / Math.abs(factors[0]);

  const entries = Object.entries(parse(json)).filter(([name]) => name !== 'generator_info');
  return Object.fromEntries(
    entries.map(([name, body]) => {
      try {
        const definition = Array.isArray(body)
          ? readPhaserBody(body)
          : readMatterBody(toFields(body, 'it'), pixelsPerMeter);
        return [name, describeBody(definition, factors)];
      } catch (cause) {
        throw new Error(`PhysicsEditor body '${name}': ${(cause as Error).message}`, { cause });
      }
    }),
  );
}

function parse(json: string | object): object {
  let file: unknown = json;
  try {
    // Trimming takes off a byte-order mark.
    if (isBytes(file)) file = decodeText(file);
    if (typeof file === 'string') file = JSON.parse(file.trim());
  } catch (cause) {
    throw new SyntaxError(`json is not a file of PhysicsEditor in UTF-8: ${(cause as Error).message}`, {
      cause,
    });
  }
  const fields = toFields(file, 'json');
  const type = Object.prototype.toString.call(file).slice('[object '.length, -1);
  if (type === 'Promise') refuse(json, 'json', 'awaited first');
  if (!['Object', 'Module'].includes(type) || Object.keys(fields).length === 0)
    throw new TypeError(
      `json must be the text, bytes or parsed JSON of a file of PhysicsEditor, but is ${type === 'Object' ? 'empty' : `a ${type}`}`,
    );
  return fields;
}

function describeBody(definition: Definition, scale: Vec2): PhysicsEditorBody {
  const fixtures = definition.fixtures.map((fixture) => ({
    label: fixture.label,
    shapes: makeShapes(fixture),
    options: fixture.options,
  }));
  const anchor = findCenter(fixtures);
  for (const shape of fixtures.flatMap(({ shapes }) => shapes)) {
    const position = vec2.subtract([0, 0], shape.position, anchor);
    shape.setTransform({ position: vec2.multiply(position, position, scale), scale });
  }

  const main = fixtures.find(({ options }) => !options.sensor) ?? fixtures[0];
  const options = {
    ...definition.options,
    ...main?.options,
    shape: [] as Shape[],
    colliders: [] as ColliderDefinition[],
  };
  for (const fixture of fixtures) {
    const differences = Object.entries(fixture.options).filter(
      ([key, value]) => value !== main.options[key as keyof ColliderOptions],
    );
    if (differences.length > 0)
      options.colliders.push({ ...Object.fromEntries(differences), shape: fixture.shapes });
    else for (const shape of fixture.shapes) options.shape.push(shape);
  }
  return Object.defineProperties(options, {
    anchor: { value: anchor },
    fixtures: { value: fixtures },
  }) as PhysicsEditorBody;
}

/** The editor's pieces are convex only to within their rounding, and now and then one has no area. */
function makeShapes({ circle, polygons, label: userData }: Fixture): Shape[] {
  if (circle) return [new Circle({ radius: circle.radius, position: circle.center, userData })];
  return polygons
    .filter((corners) => corners.length > 2 && tidyOutline([...corners]).length > 2)
    .map((corners) => Polygon.hull(corners, { userData }));
}

/** The centre of mass. For a body that has no mass, the centre of its area. */
function findCenter(fixtures: readonly PhysicsEditorFixture[]): Vec2 {
  const getDensity = ({ sensor, density = 1 }: ColliderOptions): number => (sensor ? 0 : density);
  const hasMass = fixtures.some(({ shapes, options }) => shapes.length > 0 && getDensity(options) > 0);
  const moment: Vec2 = [0, 0];
  let total = 0;
  for (const { shapes, options } of fixtures) {
    for (const shape of shapes) {
      const { mass: area, centroid } = shape.computeMass(1);
      const mass = hasMass ? area * getDensity(options) : area;
      vec2.scaleAndAdd(moment, moment, centroid, mass);
      total += mass;
    }
  }
  return total > 0 ? (vec2.divide(moment, moment, [total, total]) as Vec2) : [0, 0];
}
