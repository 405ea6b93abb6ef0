/** The largest size of any number that is passed in. Products of several stay far from overflow. */
export const MAX_MAGNITUDE = 1e12;

/** The least radius, width, height or length of a shape, after scaling. */
export const MIN_SIZE = 1e-9;

/** The most corners that one convex polygon may have. */
export const MAX_VERTICES = 1024;

/** The most points in one outline, hull or chain. */
export const MAX_POINTS = 100_000;

/** Rounding error as a share of the coordinates: a few units in their last place. */
export const ROUNDING = 2e-15;

/** The same for numbers that have been 32-bit floats. */
export const FLOAT_ROUNDING = 2.4e-7;
