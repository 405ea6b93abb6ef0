import { Body, Circle, type ColliderOptions, type Shape, type Vec2Like, World } from '../index.js';
import { checkOptions, checkSize, checkVector, refuse } from '../math/checks.js';
import { edit } from './edit.js';
import { Ground } from './ground.js';
import { Lattice } from './lattice.js';
import { outlinesOf } from './outlines.js';
import { readRegions } from './read-regions.js';
import type { Region, RegionLike } from './region.js';
import { outlineOf } from './shape-outline.js';
import { tileAll } from './tile.js';

const MATERIAL_KEYS = [
  'friction',
  'restitution',
  'frictionRule',
  'restitutionRule',
  'rollingResistance',
  'surfaceSpeed',
  'sensor',
  'category',
  'mask',
  'group',
  'hitThreshold',
  'preSolve',
] as const;

/** The options of colliders that every piece of a terrain gets, and how its craters are rounded. */
export interface TerrainMaterial extends Pick<ColliderOptions, (typeof MATERIAL_KEYS)[number]> {
  /** How far an edge may lie inside the arc of a round shape, in the world's units. Default: 0.5% of its radius. */
  tolerance?: number;
}

/** What `new Terrain` takes. */
export interface TerrainOptions extends TerrainMaterial {
  /** The world's units in one unit of the outlines. `[1 / 32, -1 / 32]` gives metres of 32 pixels, with y up. Default: 1. */
  scale?: number | Vec2Like;
  /** Where in the world the outlines' origin goes. Default: `[0, 0]`. */
  position?: Vec2Like;
  /** The `tag` of its body. Default: 0. */
  tag?: number;
  /** The `userData` of its body. */
  userData?: Body['userData'];
}

/**
 * Static ground that can be dug. It is one body of convex colliders, and has no state but those, so it goes back with
 * its world at any `restore`.
 */
export class Terrain {
  readonly #ground: Ground;
  readonly #tolerance: number | undefined;

  /**
   * Adds the ground inside `outlines` to the world. They may overlap. Given instead the body of a terrain, as in a
   * world that was made from a snapshot, it takes that up as it is.
   */
  constructor(world: World, outlines: readonly RegionLike[], options?: TerrainOptions);
  constructor(world: World, body: Body, options?: TerrainMaterial);
  constructor(world: World, source: readonly RegionLike[] | Body, options: TerrainOptions = {}) {
    if (!(world instanceof World)) refuse(world, 'world', "a World of 'carom', and not of 'carom/core'");
    const ownKeys = source instanceof Body ? [] : ['scale', 'position', 'tag', 'userData'];
    checkOptions(options, 'options', [...MATERIAL_KEYS, 'tolerance', ...ownKeys]);
    this.#tolerance = options.tolerance === undefined ? undefined : checkSize(options.tolerance, 'tolerance');
    const material = checkMaterial(options);
    if (source instanceof Body && world.getBody(source.id) !== source)
      refuse(source, 'body', 'in this world', RangeError);
    const body = source instanceof Body ? source : createBody(world, source, options, material);
    this.#ground = new Ground(world, body, material);
  }

  /** The static body that holds it. Remove that to remove the terrain. */
  get body(): Body {
    return this.#ground.body;
  }

  /** The ground as it is, in the world's coordinates. Each read works them out afresh, from the whole map. */
  get outlines(): Region[] {
    return this.body.removed ? [] : outlinesOf(this.#ground);
  }

  /** Removes the ground inside a shape, which is placed in the world, and wakes what rested on it. Returns the area that went. */
  carve(shape: Shape): number {
    return this.#edit(shape, -1);
  }

  /** Makes ground of all that is inside a shape, which is placed in the world. Returns the area that came. */
  fill(shape: Shape): number {
    return this.#edit(shape, 1);
  }

  #edit(shape: Shape, sign: 1 | -1): number {
    const { lattice } = this.#ground;
    const ring = lattice.snapRing(outlineOf(shape, this.#tolerance), 'shape');
    this.#ground.checkEditable();
    return edit(this.#ground, ring, sign) * lattice.unit * lattice.unit;
  }
}

/** The options of colliders among `options`. They are tried in a world of their own, since a terrain may start with no piece. */
function checkMaterial(options: TerrainMaterial): ColliderOptions {
  const material = Object.fromEntries(
    MATERIAL_KEYS.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])),
  );
  new World({ backend: 'js' }).createBody({ ...material, type: 'static', shape: new Circle({ radius: 1 }) });
  return material;
}

function createBody(
  world: World,
  outlines: readonly RegionLike[],
  options: TerrainOptions,
  material: ColliderOptions,
): Body {
  const { scale = 1, position = [0, 0], tag, userData } = options;
  const [scaleX, scaleY] = checkVector(typeof scale === 'number' ? [scale, scale] : scale, 'scale');
  if (scaleX === 0 || scaleY === 0) refuse(scale, 'scale', 'other than 0 on both axes', RangeError);
  const [originX, originY] = checkVector(position, 'position');
  const lattice = new Lattice(world);
  const rings = readRegions(outlines, lattice, ([x, y]) => [originX + scaleX * x, originY + scaleY * y]);
  const shape = tileAll(rings).map((ring) => lattice.toPolygon(ring));
  return world.createBody({ ...material, type: 'static', shape, tag, userData });
}
