import { caromEngine } from './carom.js';
import { rapierEngine } from './rapier.js';

/** Every engine, loaded on demand so that a thread holds only the one that it times. */
export const engines = {
  carom: { title: 'carom', load: async () => caromEngine(await import('../../dist/index.js')) },
  box2d: { title: 'Box2D', packageName: 'box2d3-wasm', load: () => import('./box2d.js') },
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

/** planck and matter-js take minutes on the large scenes. */
export const DEFAULT_ENGINES = ['carom', 'box2d', 'rapier', 'rapier-simd'];
