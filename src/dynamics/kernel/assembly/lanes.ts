// Four floats at once. The plain JavaScript build swaps this file for single-lane.ts, which offers the
// same functions on one float and must round exactly as these do.

export type Lane = v128;

/** Bytes that one Lane covers. */
export const LANE_BYTES: usize = 16;

/** The address of the next Lane of the same field, or zero. This one covers it all, so a loop over lanes compiles to none. */
export function nextLane(_at: usize): usize {
  return 0;
}

export function splat(x: f32): Lane {
  return f32x4.splat(x);
}

/** A field is four words, one for each lane. */
export function read(at: usize, field: i32): Lane {
  return v128.load(at + field * 16);
}

/** One float for every lane. */
export function readAll(at: usize, word: i32): Lane {
  return v128.load32_splat(at + word * 4);
}

export function write(at: usize, field: i32, x: Lane): void {
  v128.store(at + field * 16, x);
}

/** Copies a field of integers to another where `x` is positive, and writes `otherwise` to its other lanes. */
export function copyIfPositive(at: usize, x: Lane, from: i32, to: i32, otherwise: i32): void {
  write(at, to, ifPositive(x, read(at, from), i32x4.splat(otherwise)));
}

export function add(a: Lane, b: Lane): Lane {
  return f32x4.add(a, b);
}

export function sub(a: Lane, b: Lane): Lane {
  return f32x4.sub(a, b);
}

export function mul(a: Lane, b: Lane): Lane {
  return f32x4.mul(a, b);
}

export function div(a: Lane, b: Lane): Lane {
  return f32x4.div(a, b);
}

/** The absolute value. */
export function size(x: Lane): Lane {
  return f32x4.abs(x);
}

export function least(a: Lane, b: Lane): Lane {
  return f32x4.pmin(a, b);
}

export function greatest(a: Lane, b: Lane): Lane {
  return f32x4.pmax(a, b);
}

export function ifPositive(x: Lane, then: Lane, otherwise: Lane): Lane {
  return v128.bitselect(then, otherwise, f32x4.gt(x, f32x4.splat(0)));
}

export function anyAbove(a: Lane, b: Lane): bool {
  return v128.any_true(f32x4.gt(a, b));
}

/**
 * One axis of the group at `word`, from each of the bodies whose addresses are at `bodies`.
 * The optimiser shares the loads and shuffles between neighbouring calls.
 */
export function gather(bodies: usize, word: i32, axis: i32): Lane {
  const first = interleave(groupOf(bodies, 0, word), groupOf(bodies, 1, word), axis);
  const second = interleave(groupOf(bodies, 2, word), groupOf(bodies, 3, word), axis);
  return axis & 1 ? v128.shuffle<u64>(first, second, 1, 3) : v128.shuffle<u64>(first, second, 0, 2);
}

/** Writes the group at `word` of each of the bodies whose addresses are at `bodies`. */
export function scatter(bodies: usize, word: i32, x: Lane, y: Lane, angle: Lane): void {
  const low = interleave(x, y, 0);
  const high = interleave(x, y, 2);
  const lowAngles = interleave(angle, splat(0), 0);
  const highAngles = interleave(angle, splat(0), 2);
  v128.store(load<u32>(bodies, 0) + word * 4, v128.shuffle<u64>(low, lowAngles, 0, 2));
  v128.store(load<u32>(bodies, 4) + word * 4, v128.shuffle<u64>(low, lowAngles, 1, 3));
  v128.store(load<u32>(bodies, 8) + word * 4, v128.shuffle<u64>(high, highAngles, 0, 2));
  v128.store(load<u32>(bodies, 12) + word * 4, v128.shuffle<u64>(high, highAngles, 1, 3));
}

/** As `gather`, for the first or second of the doubles with which each record begins. */
export function gatherDouble(records: usize, axis: i32): Lane {
  const first = interleave(pairOf(records, 0), pairOf(records, 1), 0);
  const second = interleave(pairOf(records, 2), pairOf(records, 3), 0);
  return axis ? v128.shuffle<u64>(first, second, 1, 3) : v128.shuffle<u64>(first, second, 0, 2);
}

function pairOf(records: usize, lane: i32): v128 {
  return f32x4.demote_f64x2_zero(groupOf(records, lane, 0));
}

/** Adds four values to the group at `word` of each body or, without `isSum`, raises it to them. */
export function accumulate(bodies: usize, word: i32, isSum: bool, a: Lane, b: Lane, c: Lane, d: Lane): void {
  const low = interleave(a, b, 0);
  const high = interleave(a, b, 2);
  const lowRest = interleave(c, d, 0);
  const highRest = interleave(c, d, 2);
  combine(load<u32>(bodies, 0) + word * 4, isSum, v128.shuffle<u64>(low, lowRest, 0, 2));
  combine(load<u32>(bodies, 4) + word * 4, isSum, v128.shuffle<u64>(low, lowRest, 1, 3));
  combine(load<u32>(bodies, 8) + word * 4, isSum, v128.shuffle<u64>(high, highRest, 0, 2));
  combine(load<u32>(bodies, 12) + word * 4, isSum, v128.shuffle<u64>(high, highRest, 1, 3));
}

function combine(at: usize, isSum: bool, x: v128): void {
  v128.store(at, isSum ? add(v128.load(at), x) : greatest(v128.load(at), x));
}

function groupOf(bodies: usize, lane: i32, word: i32): v128 {
  return v128.load(load<u32>(bodies + lane * 4) + word * 4);
}

/** Interleaves the halves of `a` and `b` that hold element `index`. */
function interleave(a: v128, b: v128, index: i32): v128 {
  return index < 2 ? v128.shuffle<f32>(a, b, 0, 4, 1, 5) : v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}

export function root(x: Lane): Lane {
  return f32x4.sqrt(x);
}
