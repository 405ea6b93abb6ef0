/**
 * Levels from the Tiled map editor, in its XML and JSON formats.
 *
 * @module carom/tiled
 */
export type { AddToOptions, LayerChoice } from './tiled/bodies.js';
export type { ColliderDefaults } from './tiled/body-properties.js';
export type { FileContent, Reader } from './tiled/files.js';
export { loadTiledMap, type LoadOptions, type TiledMap } from './tiled/map.js';
export type { ShapeOptions } from './tiled/tile-shapes.js';
export type {
  TiledCell,
  TiledLayer,
  TiledObject,
  TiledProperties,
  TiledTile,
  TiledTileset,
  TiledValue,
} from './tiled/types.js';
export type {
  TiledFrame,
  TiledImages,
  TiledPicture,
  TiledPolygon,
  TiledSprite,
  TiledText,
  TiledVisual,
} from './tiled/visual-types.js';
export type { VisualOptions } from './tiled/visuals.js';
