// Limits, all well above real use. Input past one is refused at the call.

/** Bodies, and also colliders, in one world. */
export const MAX_BODIES = 2_000_000;

/** kg. The solver works in 32-bit floats, and products of masses and speeds must fit them. */
export const MIN_MASS = 1e-15;
export const MAX_MASS = 1e20;

/** A body whose coordinates or speeds add up to more than this in a step is set aside. */
export const RUNAWAY = 1e14;

/** Two colliders of dynamic bodies that both have this many pairs get no further one. */
export const CROWD_PAIRS = 64;

/** The same, for two sensors that are not both dynamic. */
export const SENSOR_CROWD_PAIRS = 128;

/** The same, for bullets that are still apart and for all other pairs. */
export const MAX_CROWD_PAIRS = 1024;

/** Bytes in one snapshot. */
export const MAX_SNAPSHOT_BYTES = 1 << 30;
