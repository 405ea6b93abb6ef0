import artillery from './artillery.js';
import billiards from './billiards.js';
import bouncing from './bouncing.js';
import bridge from './bridge.js';
import car from './car.js';
import cradle from './cradle.js';
import guards from './guards.js';
import lasers from './lasers.js';
import pinball from './pinball.js';
import platformer from './platformer.js';
import pyramid from './pyramid.js';
import ragdolls from './ragdolls.js';
import ricochet from './ricochet.js';
import slingshot from './slingshot.js';
import type { Scene } from './support/scene.js';

/** Every scene, by the name of its file, in the gallery's order. */
export const scenes: Record<string, Scene> = {
  bouncing,
  pinball,
  slingshot,
  artillery,
  lasers,
  ricochet,
  cradle,
  billiards,
  guards,
  platformer,
  ragdolls,
  car,
  bridge,
  pyramid,
};
