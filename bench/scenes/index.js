/**
 * Every scene, as a function that returns plain data and names no engine. `Simulation` runs one. Nothing here
 * needs Node.
 *
 * @typedef {object} BodyData
 * @property {object | object[]} shape From `parts.js`. One of several may have `own`: its material and filter.
 * @property {number} x
 * @property {number} y
 * @property {'dynamic' | 'static' | 'kinematic'} [type]
 * @property {number} [rotation]
 * @property {number} [vx]
 * @property {number} [vy]
 * @property {number} [spin]
 * @property {number} [density]
 * @property {number} [friction]
 * @property {number} [restitution]
 * @property {boolean} [bullet]
 * @property {number} [damping] Linear.
 * @property {boolean} [asleep] At the start.
 * @property {boolean} [allowSleep]
 * @property {{ category?: number, mask?: number, group?: number }} [filter]
 *
 * @typedef {object} JointData Given in the world, and made before its bodies have moved.
 * @property {'revolute' | 'prismatic' | 'wheel' | 'weld' | 'distance' | 'rope'} type
 * @property {BodyData} a
 * @property {BodyData} b
 * @property {[number, number]} at The anchor.
 * @property {[number, number]} [to] The anchor on `b`, for a distance joint or a rope.
 * @property {number} [length] Of a rope.
 * @property {[number, number]} [axis]
 * @property {[number, number]} [limit]
 * @property {{ speed: number, maxTorque?: number, maxForce?: number }} [motor] A prismatic joint takes `maxForce`.
 * @property {{ frequency: number, dampingRatio: number }} [spring]
 *
 * @typedef {object} Scene
 * @property {BodyData[]} bodies
 * @property {JointData[]} [joints]
 * @property {[number, number]} [gravity] None by default.
 * @property {boolean} [sleep] Off by default.
 * @property {number} [copies] How many worlds hold the scene side by side. 1.
 * @property {number} [settle] Plain steps taken before the first tick. 0.
 * @property {number} [warmUp] Ticks before timing starts. 60.
 * @property {number} [steps] Timed ticks. 300.
 * @property {number} [runs] How many times it is run. Each tick keeps its least time. 1.
 * @property {boolean} [briefSteps] Ticks take microseconds, too few for the CPU clock's cost to be ignored.
 * @property {string} [needs] An optional method that the engine's adapter must have.
 * @property {(simulation) => void} [script] Runs before each tick, and is timed apart.
 * @property {(simulation) => void} [tick] The work that is timed. By default, one step.
 * @property {(simulation) => string | undefined} check What is wrong after the last tick, if anything.
 * @property {(simulation) => string | undefined} [strictCheck] Binds carom. Of a peer, or with `--soft`, it is only reported.
 */
import { compounds, junkyard } from './box2d/bins.js';
import { spinner, tumbler as box2dTumbler, washer } from './box2d/drums.js';
import { rain } from './box2d/rain.js';
import { jointGrid, largePyramid, manyPyramids, smash } from './box2d/structures.js';
import { cars } from './cars.js';
import { churn } from './churn.js';
import { bounce, bullets } from './elastic.js';
import { bridges, factory, siege } from './levels.js';
import { net } from './net.js';
import { ballpit, hail, mixed, pile, tumbler } from './piles.js';
import { rays, sight, sweeps } from './queries.js';
import { rollback, settled, worlds } from './servers.js';
import { asleep, oneAmongSleeping, oneAmongStatic } from './sleepers.js';
import { beads, blocks, fruit, pegs } from './small-levels/containers.js';
import { brawl, dominoes, forts, wrecker } from './small-levels/demolition.js';
import { hoist, press, scissors } from './small-levels/machines.js';
import { hammock, horde, yard } from './small-levels/open-ground.js';
import { train, truss } from './small-levels/freight.js';
import { lorry, tank } from './small-levels/vehicles.js';
import { soft } from './soft.js';
import { clusters, pyramid, row, tower } from './stacks.js';
import { cannonball, plough, shrapnel, slab } from './struck-heaps.js';

/** The least acceptable ratio for the worst step, where a scene's entry has no `worstFloor`. */
export const WORST_FLOOR = 0.7;

/** Scenes whose `create` takes a scale, which multiplies the number of bodies. `floor` is the least acceptable ratio. */
export const scalableScenes = {
  pyramid: { create: pyramid, floor: 1.5 },
  pile: { create: pile, floor: 1.2 },
  tumbler: { create: tumbler, floor: 1.2 },
  bounce: { create: bounce, floor: 2 },
  ballpit: { create: ballpit, floor: 1 },
  bullets: { create: bullets, floor: 1.5 },
  net: { create: net, floor: 1 },
  asleep: { create: asleep, floor: 1 },
  churn: { create: churn, floor: 1.5 },
  rays: { create: rays, floor: 2.5 },
  sweeps: { create: sweeps, floor: 3 },
  tower: { create: tower, floor: 1 },
  row: { create: row, floor: 1 },
  mixed: { create: mixed, floor: 1 },
  clusters: { create: clusters, floor: 1 },
  sight: { create: sight, floor: 1 },
};

/** A scene of one size, raced against Box2D from a cold start. Its `create` takes `{ full }`. */
const fixed = (create, worstFloor) => ({ create, fixedSize: true, floor: 1.25, worstFloor });

const fromBox2d = (create) => ({ ...fixed(create), floor: 1.5 });

/** The ten scenes of Box2D's own benchmark suite, by Erin Catto. */
export const box2dScenes = {
  large_pyramid: fromBox2d(largePyramid),
  many_pyramids: fromBox2d(manyPyramids),
  joint_grid: fromBox2d(jointGrid),
  smash: fromBox2d(smash),
  box2d_tumbler: fromBox2d(box2dTumbler),
  washer: fromBox2d(washer),
  spinner: fromBox2d(spinner),
  junkyard: fromBox2d(junkyard),
  compounds: fromBox2d(compounds),
  rain: fromBox2d(rain),
};

const gameScenes = {
  cars: fixed(cars),
  soft: fixed(soft),
  hail: fixed(hail),
  bridges: { ...fixed(bridges), floor: 0.5 },
  siege: { ...fixed(siege), floor: 0.5 },
  factory: fixed(factory),
  slab: fixed(slab),
  plough: fixed(plough),
  cannonball: fixed(cannonball, 0.25),
  shrapnel: fixed(shrapnel, 0.25),
};

/** A level of the size that games have, raced against Box2D once warm. `softFloor` is its floor with `--soft`. */
const small = (create) => ({ create, fixedSize: true, floor: 0.5, softFloor: 1.25, worstFloor: 0.15 });

const levelScenes = {
  forts: small(forts),
  wrecker: small(wrecker),
  fruit: small(fruit),
  pegs: small(pegs),
  dominoes: small(dominoes),
  lorry: small(lorry),
  horde: small(horde),
  blocks: small(blocks),
  brawl: small(brawl),
  hammock: small(hammock),
  beads: small(beads),
  tank: small(tank),
  yard: small(yard),
};

/** Small levels whose cost is in carrying a load. */
const loadScenes = {
  press: small(press),
  hoist: small(hoist),
  scissors: small(scissors),
  truss: small(truss),
  train: small(train),
};

/** The main table. */
export const mainScenes = { ...scalableScenes, ...box2dScenes, ...gameScenes, ...levelScenes, ...loadScenes };

/** Sets of scenes that one name chooses. `floor` is the least acceptable geometric mean of their ratios. */
export const suites = {
  basics: { title: 'Basic scenes', scenes: scalableScenes, floor: 2.5 },
  box2d: { title: "Box2D's scenes", scenes: box2dScenes, floor: 2.6 },
  games: { title: 'Game scenes', scenes: gameScenes },
  levels: { title: 'Small levels', scenes: levelScenes, floor: 1.4 },
  loads: { title: 'Levels under load', scenes: loadScenes },
};

/** The main table, and the scenes behind the budgets. `rival` is the peer to race where Box2D cannot run one. */
export const scenes = {
  ...mainScenes,
  worlds: { create: worlds, floor: 1, rival: 'rapier-simd' },
  rollback: { create: rollback, floor: 1, rival: 'rapier-simd' },
  settled: { create: settled, floor: 1 },
  'one-among-sleeping': { create: oneAmongSleeping, floor: 1 },
  'one-among-static': { create: oneAmongStatic, floor: 1 },
};
