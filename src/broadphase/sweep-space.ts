// What sweep-and-prune.ts works with. The kernel has its own, in which one instruction tests four boxes.

export type Floats = Float32Array;

/** Takes the pairs that a sweep finds, as the indices of their boxes. */
export interface PairSink {
  add(a: number, b: number): void;
}

/** A bit for each of the four entries from `at` on that touch a box which begins no farther to the right. */
export function touchesAmongFour(
  columns: Floats,
  at: number,
  stride: number,
  maxX: number,
  minY: number,
  negatedMaxY: number,
): number {
  let touches = 0;
  for (let i = 0; i < 4; i++, at++)
    touches |=
      (+(columns[at] <= maxX) &
        +(columns[at + stride] <= -negatedMaxY) &
        +(columns[at + 2 * stride] <= -minY)) <<
      i;
  return touches;
}
