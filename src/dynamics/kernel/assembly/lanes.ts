// Four floats at once. The plain JavaScript build swaps this file for single-lane.ts, which offers the
// same functions on one float and must round exactly as these do.

export type Lane = v128;

/** Bytes that one Lane covers. */
export const LANE_BYTES: usize = 16;

export function splat(x: f32): Lane {
  return f32x4.splat(x);
}

export function read(at: usize, word: i32): Lane {
  return v128.load(at + word * 4);
}

/** One float for every lane. */
export function readAll(at: usize, word: i32): Lane {
  return v128.load32_splat(at + word * 4);
}

export function write(at: usize, word: i32, x: Lane): void {
  v128.store(at + word * 4, x);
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
  write(load<u32>(bodies, 0), word, v128.shuffle<u64>(low, lowAngles, 0, 2));
  write(load<u32>(bodies, 4), word, v128.shuffle<u64>(low, lowAngles, 1, 3));
  write(load<u32>(bodies, 8), word, v128.shuffle<u64>(high, highAngles, 0, 2));
  write(load<u32>(bodies, 12), word, v128.shuffle<u64>(high, highAngles, 1, 3));
}

function groupOf(bodies: usize, lane: i32, word: i32): v128 {
  return read(load<u32>(bodies + lane * 4), word);
}

/** Interleaves the halves of `a` and `b` that hold element `index`. */
function interleave(a: v128, b: v128, index: i32): v128 {
  return index < 2 ? v128.shuffle<f32>(a, b, 0, 4, 1, 5) : v128.shuffle<f32>(a, b, 2, 6, 3, 7);
}

export function root(x: Lane): Lane {
  return f32x4.sqrt(x);
}
