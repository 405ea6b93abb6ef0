/**
 * Every scene, as a function from a scale (1: the benchmark's size; it multiplies the number of bodies) to
 * plain data that names no engine. `Simulation` runs one. Nothing here needs Node.
 *
 * @typedef {object} BodyData
 * @property {object | object[]} shape From `circle`, `box` or `polygon`; or several boxes.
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
 *
 * @typedef {object} Scene
 * @property {BodyData[]} bodies
 * @property {{ a: number, b: number, x: number, y: number }[]} [hinges] Two body indices and a world point.
 * @property {[number, number]} [gravity] None by default.
 * @property {boolean} [sleep] Off by default.
 * @property {number} [copies] How many worlds hold the scene side by side. 1.
 * @property {number} [settle] Plain steps taken before the first tick. 0.
 * @property {number} [warmUp] Ticks before timing starts. 60.
 * @property {number} [steps] Timed ticks. 300.
 * @property {string} [needs] An optional method that the engine's adapter must have.
 * @property {(simulation) => void} [tick] The work that is timed. By default, one step.
 * @property {(simulation) => string | undefined} check What is wrong after the last tick, if anything.
 * @property {(simulation) => string | undefined} [strictCheck] Binds carom; of a peer it is only reported.
 */
import { churn } from './churn.js';
import { bounce, bullets } from './elastic.js';
import { net } from './net.js';
import { ballpit, mixed, pile, tumbler } from './piles.js';
import { rays, sight, sweeps } from './queries.js';
import { rollback, settled, worlds } from './servers.js';
import { asleep, oneAmongSleeping, oneAmongStatic } from './sleepers.js';
import { clusters, pyramid, row, tower } from './stacks.js';

/** The main table. `floor` is the least acceptable ratio. */
export const mainScenes = {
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

/** Those, and the scenes behind the budgets. `rival` is the peer to race where Box2D cannot run one. */
export const scenes = {
  ...mainScenes,
  worlds: { create: worlds, floor: 1, rival: 'rapier-simd' },
  rollback: { create: rollback, floor: 1, rival: 'rapier-simd' },
  settled: { create: settled, floor: 1 },
  'one-among-sleeping': { create: oneAmongSleeping, floor: 1 },
  'one-among-static': { create: oneAmongStatic, floor: 1 },
};
