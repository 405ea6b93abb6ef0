// Finds all pairs of boxes that touch. It keeps nothing from one call to the next, so its cost does not depend on how the
// boxes have moved. They are radix-sorted by their left edges, and dealt into horizontal bands a few boxes high, so that a
// tall column costs no more than a row. Each band is then swept from left to right. Bands share a fixed number of
// buckets, so clusters may lie any distance apart.
//
// The kernel compiles this file too, with sweep-space.ts replaced. src/math/portable.ts has the rules for that.
import { type int, lesser, toInt } from '../math/portable.js';
import { FloatBox } from './box.js';
import { type Floats, type Ints, type PairSink, touchesAmongFour } from './sweep-space.js';

/** A band is this many times as high as the mean box. Lower bands hold more boxes twice, and higher ones test more that are apart. */
const BAND_HEIGHT = 4.0;

/** Where no box has a height, any narrow bands will do. An odd number spreads the rows of a grid over the buckets. */
const FLAT_BANDS_PER_UNIT = 101.0;

/** The sort takes up to this many bits of a key at a time. There are as many buckets as such digits. */
const MAX_DIGIT_BITS = 11;

/** The words of scratch memory for this many boxes. */
export function scratchWords(count: int): int {
  return (1 << MAX_DIGIT_BITS) + 17 * count + 20;
}

/**
 * Gives `sink` each pair among `count` {@link FloatBox}es once, in no set order. `ints` and `floats` are views of one
 * scratch memory. Empty boxes are left out. If a box is infinite, it returns false and gives nothing.
 */
export function sweepAndPrune(
  boxes: Floats,
  count: int,
  ints: Ints,
  floats: Floats,
  sink: PairSink,
): boolean {
  // The scratch begins with a counter for each digit or bucket. Five lists by box follow, and then four columns of entries.
  const keys = 1 << MAX_DIGIT_BITS;
  const firstBuckets = keys + count;
  const extraBands = firstBuckets + count;
  let order = extraBands + count;
  let spare = order + count;
  const entries = spare + count;
  // A box lies in two bands and its share of the others, at most.
  const stride = 3 * count + 4;

  let used = 0;
  let heights = 0.0;
  for (let box = 0; box < count; box++) {
    const height =
      -boxes[box * FloatBox.Size + FloatBox.NegatedMaxY] - boxes[box * FloatBox.Size + FloatBox.MinY];
    if (!(height >= 0)) continue;
    heights += height;
    // The bits of a float, changed so that they are in its order as an unsigned integer.
    floats[keys + box] = boxes[box * FloatBox.Size + FloatBox.MinX];
    ints[keys + box] = ints[keys + box] ^ ((ints[keys + box] >> 31) | (1 << 31));
    ints[order + used++] = box;
  }
  if (heights === Infinity) return false;

  let bits = 4;
  while (bits < MAX_DIGIT_BITS && 1 << bits < used) bits++;
  const size = 1 << bits;
  const mask = size - 1;
  for (let shift = 0; shift < 32; shift += bits) {
    clearCounters(ints, size);
    for (let i = 0; i < used; i++) addOne(ints, (ints[keys + ints[order + i]] >>> shift) & mask);
    countersToStarts(ints, size);
    for (let i = 0; i < used; i++) {
      const box = ints[order + i];
      ints[spare + addOne(ints, (ints[keys + box] >>> shift) & mask)] = box;
    }
    const sorted = spare;
    spare = order;
    order = sorted;
  }

  const bandsPerUnit = heights > 0 ? used / (BAND_HEIGHT * heights) : FLAT_BANDS_PER_UNIT;
  clearCounters(ints, size);
  for (let i = 0; i < used; i++) {
    const box = ints[order + i];
    const low = Math.floor(boxes[box * FloatBox.Size + FloatBox.MinY] * bandsPerUnit);
    const high = Math.floor(-boxes[box * FloatBox.Size + FloatBox.NegatedMaxY] * bandsPerUnit);
    const first = toInt(low - size * Math.floor(low / size));
    const extra = toInt(lesser(high - low, mask));
    ints[firstBuckets + box] = first;
    ints[extraBands + box] = extra;
    for (let band = first; band <= first + extra; band++) addOne(ints, band & mask);
  }
  countersToStarts(ints, size);
  for (let i = 0; i < used; i++) {
    const box = ints[order + i];
    const at = box * FloatBox.Size;
    for (let band = ints[firstBuckets + box], last = band + ints[extraBands + box]; band <= last; band++) {
      const entry = entries + addOne(ints, band & mask);
      floats[entry] = boxes[at + FloatBox.MinX];
      floats[entry + stride] = boxes[at + FloatBox.MinY];
      floats[entry + 2 * stride] = boxes[at + FloatBox.NegatedMaxY];
      ints[entry + 3 * stride] = box;
    }
  }

  for (let bucket = 0, entry = entries; bucket < size; bucket++) {
    for (const end = entries + ints[bucket]; entry < end; entry++) {
      const box = ints[entry + 3 * stride];
      const maxX = -boxes[box * FloatBox.Size + FloatBox.NegatedMaxX];
      for (let next = entry + 1; next < end && floats[next] <= maxX; next += 4) {
        let touches = touchesAmongFour(
          floats,
          next,
          stride,
          maxX,
          floats[entry + stride],
          floats[entry + 2 * stride],
        );
        for (let later = next; touches !== 0 && later < end; later++, touches >>= 1) {
          if ((touches & 1) === 0) continue;
          const other = ints[later + 3 * stride];
          // Two boxes may share several bands. The pair belongs to the one in which the higher begins.
          const higher = floats[later + stride] > floats[entry + stride] ? other : box;
          if (ints[firstBuckets + higher] === bucket) sink.add(box, other);
        }
      }
    }
  }
  return true;
}

function clearCounters(ints: Ints, size: int): void {
  for (let i = 0; i < size; i++) ints[i] = 0;
}

/** Returns the counter's value before. */
function addOne(ints: Ints, counter: int): int {
  const value = ints[counter];
  ints[counter] = value + 1;
  return value;
}

/** Replaces each counter by the sum of those before it. */
function countersToStarts(ints: Ints, size: int): void {
  for (let i = 0, sum = 0; i < size; i++) {
    const value = ints[i];
    ints[i] = sum;
    sum += value;
  }
}
