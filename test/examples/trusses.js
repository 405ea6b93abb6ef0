/** Strokes that build bridges in the bridge scene. */

/** The height between rows of dots. */
export const RISE = Math.sqrt(3);

/** From bank to bank, between the road and the row above it (1) or below it (-1). */
export const zigzag = (row) => Array.from({ length: 13 }, (_, x) => [x, x % 2 ? row * RISE : 0]);

/** A Warren truss above the road. */
export const TRUSS = [zigzag(1), [[1, RISE], [11, RISE]]]; // prettier-ignore
