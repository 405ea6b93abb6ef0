/** The most corners in a set of outlines, holes included. */
export const MAX_CORNERS = 250_000;

/** The most places at which outlines may cross. */
export const MAX_CROSSINGS = 50_000;

/** The most pixels along a side of a bitmap. */
export const MAX_BITMAP_SIDE = 16_384;

/** The most characters in an SVG path. */
export const MAX_PATH_LENGTH = 2_000_000;

/** How far a terrain and its edits may reach from the origin on each axis, in metres. */
export const MAX_REACH = 65_536;

/** Throws if `what` has more corners than outlines may. `remedy` says what to do about it. */
export function checkCorners(count: number, what: string, remedy: string): void {
  if (count > MAX_CORNERS)
    throw new RangeError(`${what} must have at most ${MAX_CORNERS} corners. ${remedy}`);
}
