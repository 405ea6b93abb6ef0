import { grow, NO_INTS } from '../math/buffers.js';

/** Wider digits have counts that outgrow the fastest cache. */
const MAX_DIGIT_BITS = 12;

let counts = NO_INTS;
let order = NO_INTS;
let spare = NO_INTS;

/**
 * Returns the indices below `count` in stable order of `keys[index * stride]`, each of which lies from
 * `minKey` to `maxKey`. The result is valid until the next call.
 */
export function radixSort(
  keys: Int32Array,
  stride: number,
  count: number,
  minKey: number,
  maxKey: number,
): Int32Array {
  const keyBits = 32 - Math.clz32((maxKey - minKey) | 1);
  const passes = Math.ceil(keyBits / Math.min(MAX_DIGIT_BITS, 34 - Math.clz32(count)));
  const digitBits = Math.ceil(keyBits / passes);
  const mask = (1 << digitBits) - 1;
  const starts = (counts = grow(counts, mask + 1));
  let from = (spare = grow(spare, count));
  let to = (order = grow(order, count));

  for (let shift = 0; shift < keyBits; shift += digitBits) {
    starts.fill(0, 0, mask + 1);
    for (let i = 0; i < count; i++) starts[((keys[i * stride] - minKey) >> shift) & mask]++;
    for (let digit = 0, total = 0; digit <= mask; digit++) {
      const size = starts[digit];
      starts[digit] = total;
      total += size;
    }
    for (let i = 0; i < count; i++) {
      const index = shift === 0 ? i : from[i];
      to[starts[((keys[index * stride] - minKey) >> shift) & mask]++] = index;
    }
    const sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}
