import { caromEngine } from './carom.js';
import { rapierEngine } from './rapier.js';

const loadCarom = async ({ soft } = {}) =>
  caromEngine(await import('../../dist/index.js'), soft ? { loadTolerance: Infinity } : {});

const loadBox2D = async (threads) => (await import('./box2d/index.js')).box2dEngine(threads);

/**
 * Every engine, loaded on demand so that a thread holds only the one that it times. One that is `threaded`
 * is timed by the wall clock, and has no part in the ratios.
 */
export const engines = {
  carom: { title: 'carom', load: loadCarom },
  box2d: { title: 'Box2D', packageName: 'box2d3-wasm', load: () => loadBox2D(1) },
  'box2d-threads': {
    title: 'Box2D, 2 threads',
    packageName: 'box2d3-wasm',
    threaded: true,
    load: () => loadBox2D(2),
  },
  rapier: {
    title: 'Rapier',
    packageName: '@dimforge/rapier2d-compat',
    load: async () => rapierEngine(await import('@dimforge/rapier2d-compat')),
  },
  'rapier-simd': {
    title: 'Rapier SIMD',
    packageName: '@dimforge/rapier2d-simd-compat',
    load: async () => rapierEngine(await import('@dimforge/rapier2d-simd-compat')),
  },
  planck: { title: 'planck', packageName: 'planck', load: () => import('./planck.js') },
  matter: { title: 'matter-js', packageName: 'matter-js', load: () => import('./matter.js') },
};

/** For the accuracy table: a setting that mends some of Rapier's bullets and spoils others. */
export const softCcdRapier = {
  ...engines.rapier,
  title: 'Rapier, soft CCD',
  load: async () => rapierEngine(await import('@dimforge/rapier2d-compat'), { softCcdPrediction: 20 }),
};
