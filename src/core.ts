/**
 * A world of bodies, contacts and events, and each other feature as a function that takes it, for a small bundle.
 *
 * @module carom/core
 */
export * from './common.js';
export { listCharacters } from './dynamics/api/character-stages.js';
export { explode } from './dynamics/api/explode.js';
export { createJoint, listJoints } from './dynamics/api/joints/create-joint.js';
export { predict } from './dynamics/api/predict.js';
export { createRaycaster, listRaycasters } from './dynamics/api/raycaster.js';
export { checkpoint, hash, restore, restoreCheckpoint, snapshot } from './dynamics/api/rollback.js';
export { speculate } from './dynamics/api/speculate.js';
export { splitBody } from './dynamics/api/split-body.js';
export { type CoreWorldOptions, World } from './dynamics/api/world.js';
export * from './dynamics/api/world-queries.js';
export { enableFluids, getOverlaps } from './dynamics/api/zones.js';
export { jsFallback } from './dynamics/kernel/fallback.js';
export type { Fallback } from './dynamics/kernel/instances.js';
