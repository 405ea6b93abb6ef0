import { Box } from './box.js';

/** Keys wrap around, so that no body is too far away to have one. */
export const MAX_KEY = 0x3fffffff;

/** The key of coordinate 0: as far as can be from where keys wrap. */
const ORIGIN = 0x20000000;

/** A band is `1 << BAND_BITS` keys tall. */
export const BAND_BITS = 5;

/** Three typical boxes to a band. With fewer, more boxes cross two bands; with more, more pairs are tested. */
const KEYS_PER_BOX = (1 << BAND_BITS) / 3;

const SAMPLE_SIZE = 16;

/** 2³² over the golden ratio. Its multiples sample a list evenly, whatever pattern the list repeats in. */
const GOLDEN_STEP = 0x9e3779b9;

const sample = /* @__PURE__ */ new Float64Array(SAMPLE_SIZE);

/**
 * Turns boxes into integer keys, laid out as {@link Box}, on a grid that suits their typical size.
 * The keys of boxes that touch always touch.
 */
export class KeyGrid {
  /** Keys to a unit of length, along x and y. */
  private scaleX = NaN;
  private scaleY = NaN;

  /** Chooses the grid for the boxes of `ids[0..count)`. */
  fit(ids: Int32Array, count: number, boxes: Float64Array): void {
    for (let axis = 0; axis < 2; axis++) {
      let total = 0;
      for (let i = 0; i < SAMPLE_SIZE; i++) {
        const index = ((Math.imul(i + 1, GOLDEN_STEP) >>> 16) * count) / 0x10000;
        const at = ids[index | 0] * Box.Size + axis;
        sample[i] = boxes[at + Box.MaxX] - boxes[at + Box.MinX];
      }
      sample.sort();
      for (let i = 0; i < SAMPLE_SIZE - 1; i++) total += sample[i];
      // Large boxes cost in proportion to the bands that they cross, and small ones to how many share a
      // band. The sum is least at the geometric mean of the two sizes.
      const mean = total / (SAMPLE_SIZE - 1);
      const typical = Math.sqrt(mean * (sample[SAMPLE_SIZE / 4] || mean));
      const scale = KEYS_PER_BOX / (typical > 0 && typical < Infinity ? typical : 1);
      if (axis === 0) this.scaleX = scale;
      else this.scaleY = scale;
    }
  }

  /** Writes the keys of the box at `boxes[at]` to `keys[to]`. */
  quantise(boxes: Float64Array, at: number, keys: Int32Array, to: number): void {
    const { scaleX, scaleY } = this;
    const minX = boxes[at + Box.MinX] * scaleX + ORIGIN;
    const minY = boxes[at + Box.MinY] * scaleY + ORIGIN;
    const maxX = boxes[at + Box.MaxX] * scaleX + ORIGIN;
    const maxY = boxes[at + Box.MaxY] * scaleY + ORIGIN;
    writeRange(minX & MAX_KEY, maxX & MAX_KEY, maxX - minX < ORIGIN, keys, to);
    writeRange(minY & MAX_KEY, maxY & MAX_KEY, maxY - minY < ORIGIN, keys, to + 1);
  }
}

/** Writes one axis of a box of keys. A box across the place where keys wrap takes the whole range. */
function writeRange(min: number, max: number, isShort: boolean, keys: Int32Array, to: number): void {
  const fits = isShort && min <= max;
  keys[to + Box.MinX] = fits ? min : 0;
  keys[to + Box.MaxX] = fits ? max : MAX_KEY;
}
