/**
 * Ground that can be dug, from a bitmap, an SVG path or your own outlines.
 *
 * @module carom/terrain
 */
export type { Region, RegionLike } from './terrain/region.js';
export { readSvgPath, type SvgPathOptions } from './terrain/svg-path.js';
export { Terrain, type TerrainMaterial, type TerrainOptions } from './terrain/terrain.js';
export { type Bitmap, traceBitmap, type TraceOptions } from './terrain/trace-bitmap.js';
