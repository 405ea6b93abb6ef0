// Makes bodies of layers. All of them are planned and checked before the first joins the world.
import {
  type Body,
  type BodyOptions,
  type ColliderOptions,
  type Shape,
  type Vec2Like,
  World,
} from '../index.js';
import { checkBoolean, checkFunction, checkOptions, checkVector, refuse } from '../math/checks.js';
import { type Affine, apply, compose, rotation, scaling, translation } from './affine.js';
import {
  COLLIDER_NAMES,
  type ColliderDefaults,
  isSolid,
  pickBodyOptions,
  pickColliderOptions,
} from './body-properties.js';
import { within } from './fields.js';
import type { Layer } from './layer.js';
import type { MapObject } from './map-object.js';
import { makeTileShapes, nameTile, ShapeCounter, type ShapeGroup } from './tile-shapes.js';
import type { Tile } from './tileset.js';
import type { TiledLayer, TiledObject, TiledProperties } from './types.js';

/** What `map.addTo` takes. Options of colliders, such as `friction`, hold where the map does not set them. */
export interface AddToOptions extends ColliderDefaults {
  /** The layers to add: a name or a path, several, or a test. A group stands for all that is in it. Default: all. */
  layers?: LayerChoice;
  /** Return false to leave an object out. */
  filter?: (object: TiledObject) => unknown;
  /** Whether tiles and tile objects with no collision shapes are solid. Default: true. */
  plainTiles?: boolean;
  /** Whether tiles that fill their cells are merged. Default: true. */
  merge?: boolean;
  /** The world's units in one pixel. `[1 / 32, -1 / 32]` gives metres of 32 pixels, with y up. Default: 1. */
  scale?: number | Vec2Like;
  /** Where in the world the map's origin goes. Default: `[0, 0]`. */
  position?: Vec2Like;
}

/** One or more layers, by name, by path, as themselves, or by a test. */
export type LayerChoice =
  string | TiledLayer | readonly (string | TiledLayer)[] | ((layer: TiledLayer) => unknown);

const KEYS = ['layers', 'filter', 'plainTiles', 'merge', 'scale', 'position', ...COLLIDER_NAMES];

interface BodyPlan {
  place: string;
  options: BodyOptions;
  colliders: { shapes: Shape[]; options: ColliderOptions }[];
}

/** Adds the layers that `choose` finds for the option `layers`, and returns the new bodies. */
export function addBodies(
  world: World,
  options: AddToOptions,
  choose: (choice: LayerChoice | undefined) => readonly Layer[],
): Body[] {
  if (typeof world?.createBody !== 'function') refuse(world, 'world', 'a World');
  const { layers, ...rest } = checkOptions(options, 'options', KEYS);
  const planner = new Planner(rest);
  const plans = choose(layers).flatMap((layer) => planner.planLayer(layer));

  const bodies: Body[] = [];
  try {
    for (const plan of plans) bodies.push(within(plan.place, () => build(world, plan)));
  } catch (error) {
    // Only the world can tell that it is full, or that a mass is out of its range.
    for (const body of bodies) body.remove();
    throw error;
  }
  return bodies;
}

function build(world: World, plan: BodyPlan): Body {
  const colliders = plan.colliders.map(({ shapes, options }) => ({ ...options, shape: shapes }));
  return world.createBody({ ...plan.options, colliders });
}

class Planner {
  private readonly filter: NonNullable<AddToOptions['filter']>;
  private readonly shapeOptions: { plainTiles: boolean; merge: boolean };
  private readonly defaults: ColliderDefaults;
  private readonly scale: Affine;
  private readonly mapToWorld: Affine;
  private readonly counter = new ShapeCounter();
  /** Options are tried in a world of its own, so that the engine's rules are not repeated here. */
  private trial: World | undefined;
  private readonly tried = new Set(['{}', '{"type":"static"}']);

  constructor(options: Omit<AddToOptions, 'layers'>) {
    const { filter, plainTiles = true, merge = true, scale = 1, position = [0, 0], ...defaults } = options;
    const factors = checkVector(typeof scale === 'number' ? [scale, scale] : scale, 'scale');
    if (factors.includes(0)) refuse(scale, 'scale', 'other than 0 on both axes', RangeError);
    this.filter = filter === undefined ? () => true : checkFunction(filter, 'filter');
    this.shapeOptions = {
      plainTiles: checkBoolean(plainTiles, 'plainTiles'),
      merge: checkBoolean(merge, 'merge'),
    };
    this.defaults = this.check(defaults);
    this.scale = scaling(...factors);
    this.mapToWorld = compose(translation(...checkVector(position, 'position')), this.scale);
  }

  /** One body for the tiles of `layer`, and one for each of its objects. */
  planLayer(layer: Layer): BodyPlan[] {
    const inherited = layer.lineage.reduce((outer, { properties }) => ({ ...outer, ...properties }), {});
    const plans = [
      ...(layer.kind === 'tiles' ? [this.planTiles(layer, inherited)] : []),
      ...layer.objects
        .filter((object) => this.filter(object))
        .map((object) => this.planObject(object, inherited)),
    ];
    return plans.filter(({ colliders }) => colliders.length > 0);
  }

  private planTiles(layer: Layer, properties: TiledProperties): BodyPlan {
    const groups = makeTileShapes(layer, this.scale, this.shapeOptions, this.counter);
    return within(layer.place, () => {
      const body = this.check(pickBodyOptions(properties));
      this.check(pickColliderOptions(properties, layer.classes));
      return {
        place: layer.place,
        options: { ...body, position: apply(this.mapToWorld, 0, 0), userData: layer },
        colliders: groups
          .filter(({ shapes }) => shapes.length > 0)
          .flatMap((group) =>
            within(nameTile(group.shapes[0].userData as Tile), () =>
              this.planColliders(layer, group, properties),
            ),
          ),
      };
    });
  }

  private planObject(object: MapObject, inherited: TiledProperties): BodyPlan {
    const { place, center } = object;
    const properties = { ...inherited, ...object.properties };
    const [scaleX, , , scaleY] = this.scale;
    // A mirrored world turns the other way.
    const angle = Math.sign(scaleX * scaleY) * object.rotation + 0;
    const mapToBody = compose(rotation(-angle), this.scale, translation(-center[0], -center[1]));
    const groups = this.counter
      .addParts(object.plan(mapToBody, this.shapeOptions.plainTiles), place)
      .map((part) => ({ ...part, shapes: object.makeShapes(part.makers) }))
      .filter(({ shapes }) => shapes.length > 0);
    return within(place, () => {
      const colliders = groups.flatMap((group) => this.planColliders(object.layer, group, properties));
      const body = colliders.length > 0 ? this.check(pickBodyOptions(properties)) : {};
      const position = apply(this.mapToWorld, ...center);
      return { place, options: { ...body, position, rotation: angle, userData: object }, colliders };
    });
  }

  private planColliders(layer: Layer, group: ShapeGroup, inherited: TiledProperties): BodyPlan['colliders'] {
    const properties = { ...inherited, ...group.properties };
    if (!isSolid(properties)) return [];
    const options = this.check(pickColliderOptions(properties, layer.classes));
    if (options.oneWay) options.oneWay = apply(this.scale, ...checkVector(options.oneWay, 'oneWay'));
    return [{ shapes: group.shapes, options: { ...this.defaults, ...options } }];
  }

  /** Returns `options`, or throws what `createBody` would. */
  private check<Options extends BodyOptions>(options: Options): Options {
    const key = JSON.stringify(options);
    if (!this.tried.has(key)) (this.trial ??= new World({ backend: 'js' })).createBody(options).remove();
    this.tried.add(key);
    return options;
  }
}
