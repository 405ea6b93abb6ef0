import type { Vec2, Vec2Like } from '../index.js';

/** One connected solid. The outline runs counter-clockwise when y points up, and the holes clockwise. */
export interface Region {
  outline: Vec2[];
  holes: Vec2[][];
}

/** A {@link Region} as a terrain takes it: in either winding, and with `holes` left out if there are none. */
export interface RegionLike {
  readonly outline: readonly Vec2Like[];
  readonly holes?: readonly (readonly Vec2Like[])[];
}
