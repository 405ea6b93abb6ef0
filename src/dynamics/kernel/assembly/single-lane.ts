// The functions of lanes.ts on one float, for the plain JavaScript build.

export type Lane = f32;

export const LANE_BYTES: usize = 4;

export function nextLane(at: usize): usize {
  return (at + 4) % 16 == 0 ? 0 : at + 4;
}

export function splat(x: f32): Lane {
  return x;
}

export function read(at: usize, field: i32): Lane {
  return load<f32>(at + field * 16);
}

export function readAll(at: usize, word: i32): Lane {
  return load<f32>(at + word * 4);
}

export function write(at: usize, field: i32, x: Lane): void {
  store<f32>(at + field * 16, x);
}

export function copyIfPositive(at: usize, x: Lane, from: i32, to: i32, otherwise: i32): void {
  store<i32>(at + to * 16, x > 0 ? load<i32>(at + from * 16) : otherwise);
}

export function add(a: Lane, b: Lane): Lane {
  return a + b;
}

export function sub(a: Lane, b: Lane): Lane {
  return a - b;
}

export function mul(a: Lane, b: Lane): Lane {
  return a * b;
}

export function div(a: Lane, b: Lane): Lane {
  return a / b;
}

export function size(x: Lane): Lane {
  return abs<f32>(x);
}

export function least(a: Lane, b: Lane): Lane {
  return b < a ? b : a;
}

export function greatest(a: Lane, b: Lane): Lane {
  return a < b ? b : a;
}

export function ifPositive(x: Lane, then: Lane, otherwise: Lane): Lane {
  return x > 0 ? then : otherwise;
}

export function anyAbove(a: Lane, b: Lane): bool {
  return a > b;
}

export function gather(bodies: usize, word: i32, axis: i32): Lane {
  return readAll(load<u32>(bodies), word + axis);
}

export function gatherDouble(records: usize, axis: i32): Lane {
  return <f32>load<f64>(load<u32>(records) + axis * 8);
}

export function accumulate(bodies: usize, word: i32, isSum: bool, a: Lane, b: Lane, c: Lane, d: Lane): void {
  const group = load<u32>(bodies) + word * 4;
  combine(group, isSum, a);
  combine(group + 4, isSum, b);
  combine(group + 8, isSum, c);
  combine(group + 12, isSum, d);
}

function combine(at: usize, isSum: bool, x: Lane): void {
  store<f32>(at, isSum ? load<f32>(at) + x : greatest(load<f32>(at), x));
}

export function scatter(bodies: usize, word: i32, x: Lane, y: Lane, angle: Lane): void {
  const body = load<u32>(bodies) + word * 4;
  store<f32>(body, x, 0);
  store<f32>(body, y, 4);
  store<f32>(body, angle, 8);
}

export function root(x: Lane): Lane {
  return sqrt<f32>(x);
}
