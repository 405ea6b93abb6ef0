// Limits, all well above real use. Input past one is refused at the call.

/** Bodies, and also colliders, in one world. */
export const MAX_BODIES = 2_000_000;

/** kg. The solver works in 32-bit floats, and products of masses and speeds must fit them. */
export const MIN_MASS = 1e-15;
export const MAX_MASS = 1e20;

/** A body whose coordinates or speeds add up to more than this in a step is set aside. */
export const RUNAWAY = 1e14;

/** No pair is dropped unless both its colliders have this many already. */
export const CROWD_PAIRS = 64;

/** A solid collider is buried while its centroid lies inside this many dynamic solids that it collides with. */
export const BURIAL_DEPTH = 16;

/** Two buried colliders that both have this many pairs get no further one. A sensor is buried in this many sensors. */
export const MAX_BURIED_PAIRS = 128;

/** Bytes in one snapshot. */
export const MAX_SNAPSHOT_BYTES = 0x4000_0000;
