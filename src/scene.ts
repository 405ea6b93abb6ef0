/**
 * Levels as plain, versioned JSON, in the words of `createBody` and `createJoint`.
 *
 * @module carom/scene
 */
export type {
  Scene,
  SceneBody,
  SceneCollider,
  SceneController,
  SceneFilter,
  SceneId,
  SceneJoint,
  SceneLimit,
  SceneRaycaster,
  SceneShape,
} from './scene/types.js';
export { fromScene } from './scene/read/from-scene.js';
export { shapeFromJSON } from './scene/read/shapes.js';
export { toScene, type ToSceneOptions } from './scene/write/to-scene.js';
