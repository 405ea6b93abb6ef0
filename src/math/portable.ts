// Types for the files that are compiled twice: as TypeScript, and by AssemblyScript into the kernel, where these
// become machine types. Such a file marks its integers, writes a double that is whole as `0.0`, and has no
// destructuring and no objects of its own. scripts/build-kernel.mjs lists them.

/** A 32-bit integer. */
export type int = number;

/** An array of those. */
export type Ints = Int32Array;

/** Marks a whole number, below 2^31 in size, as an integer. Only the kernel has anything to convert. */
export function toInt(value: number): int {
  return value;
}

/** The lesser of two numbers. Unlike `Math.min`, it takes no time over NaN and -0. */
export function lesser(a: number, b: number): number {
  return a < b ? a : b;
}

/** The same for the greater. */
export function greater(a: number, b: number): number {
  return a > b ? a : b;
}
