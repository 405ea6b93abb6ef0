// Finds all pairs of boxes that touch. It keeps nothing from one call to the next, so its cost does not depend on how the
// boxes have moved. They are radix-sorted by their left edges, and dealt into horizontal bands a few boxes high, so that a
// tall column costs no more than a row. Each band is then swept from left to right. Bands share a fixed number of
// buckets, so clusters may lie any distance apart.
//
// The kernel compiles this file too, with sweep-space.ts replaced. src/math/portable.ts has the rules for that.
import { type int, type Ints, lesser, toInt } from '../math/portable.js';
import { FloatBox } from './box.js';
import { type Floats, type PairSink, touchesAmongFour } from './sweep-space.js';

/** A band is this many times as high as the mean box. Lower bands hold more boxes twice, and higher ones test more that are apart. */
const BAND_HEIGHT = 4.0;

/** Where no box has a height, any narrow bands will do. An odd number spreads the rows of a grid over the buckets. */
const FLAT_BANDS_PER_UNIT = 101.0;

/** The sort takes up to this many bits of a key at a time. There are as many buckets as such digits. */
const MAX_DIGIT_BITS = 11;

/** The sweep lists about this many words of pairs before it hands them on. */
const PAIR_WORDS = 256;

/** The words of scratch memory for this many boxes. */
export function scratchWords(count: int): int {
  return (1 << MAX_DIGIT_BITS) + 17 * count + PAIR_WORDS + 32;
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
  // The scratch begins with a counter for each digit or bucket. Five lists by box follow, then four columns of
  // entries, and last the pairs.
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
      // The low bit says that the box begins in this band.
      ints[entry + 3 * stride] = 2 * box + +(band === ints[firstBuckets + box]);
    }
  }

  // Which entries touch cannot be predicted, so each is written down, and kept or not without a branch.
  const pairs = entries + 4 * stride;
  let listed = pairs;
  for (let bucket = 0, entry = entries; bucket < size; bucket++) {
    for (const end = entries + ints[bucket]; entry < end; entry++) {
      const maxX = -boxes[(ints[entry + 3 * stride] >> 1) * FloatBox.Size + FloatBox.NegatedMaxX];
      const minY = floats[entry + stride];
      const negatedMaxY = floats[entry + 2 * stride];
      for (let next = entry + 1; next < end; next += 4) {
        const inBucket = (1 << (end - next < 4 ? end - next : 4)) - 1;
        const touches = touchesAmongFour(floats, next, stride, maxX, minY, negatedMaxY) & inBucket;
        listed = listIf(ints, listed, entry, next, touches);
        listed = listIf(ints, listed, entry, next + 1, touches >> 1);
        listed = listIf(ints, listed, entry, next + 2, touches >> 2);
        listed = listIf(ints, listed, entry, next + 3, touches >> 3);
        if (listed > pairs + PAIR_WORDS) listed = handOn(ints, floats, pairs, listed, stride, sink);
        if (floats[next + 4] > maxX) break;
      }
    }
  }
  handOn(ints, floats, pairs, listed, stride, sink);
  return true;
}

/** Writes a pair of entries at `at`, and returns where the next goes. The lowest of `bits` says whether this one stays. */
function listIf(ints: Ints, at: int, entry: int, other: int, bits: int): int {
  ints[at] = entry;
  ints[at + 1] = other;
  return at + 2 * (bits & 1);
}

/**
 * Gives the sink the pairs of entries from `start` up to `end`, and returns `start`. Two boxes may share several bands.
 * Their pair belongs to the one in which the higher begins.
 */
function handOn(ints: Ints, floats: Floats, start: int, end: int, stride: int, sink: PairSink): int {
  let kept = start;
  for (let at = start; at < end; at += 2) {
    const isHigher = +(floats[ints[at + 1] + stride] > floats[ints[at] + stride]);
    const higher = ints[ints[at + isHigher] + 3 * stride];
    kept = listIf(ints, kept, higher >> 1, ints[ints[at + 1 - isHigher] + 3 * stride] >> 1, higher);
  }
  for (let at = start; at < kept; at += 2) sink.add(ints[at], ints[at + 1]);
  return start;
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
