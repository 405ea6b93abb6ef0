// Each limit is far above any real map, and is checked before the memory or the time is spent.

/** The bytes of a map and of all the files that it names. */
export const MAX_BYTES = 128 * 1024 * 1024;

/** The tilesets and templates that one map may name. */
export const MAX_FILES = 10_000;

/** The cells of all tile layers together. Decompressed, each is four bytes. */
export const MAX_CELLS = 64 * 1024 * 1024;

/** The characters of one XML file, apart from tile data. */
export const MAX_MARKUP = 32 * 1024 * 1024;

/** The elements of one XML file, apart from tile data, and the entries of one list in any file. */
export const MAX_ELEMENTS = 1_000_000;

/** How deep groups may nest, and so may classes and lists in properties. */
export const MAX_DEPTH = 64;

/** The shapes, or the cells, that one call may make. Each shape takes about a kilobyte. */
export const MAX_SHAPES = 1_000_000;

/** The corners of a polygon that crosses itself. Filling one takes up to the cube of this. */
export const MAX_CROSSING_CORNERS = 256;

/** The size of any coordinate, offset or angle in a file. */
export const MAX_COORDINATE = 2_147_483_648;

/** Throws if `count` of `what` is more than `limit`. */
export function checkLimit(count: number, limit: number, what: string): void {
  if (count > limit) throw new RangeError(`too many ${what}: the limit is ${limit}`);
}
