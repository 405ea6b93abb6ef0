type TypedArray = Float64Array | Float32Array | Int32Array | Uint32Array | Uint8Array;

/**
 * Returns `array` if it has at least `length` elements, and otherwise a copy of it that has, padded
 * with zeros. The length at least doubles, so growing by one element at a time is cheap.
 */
export function grow<T extends TypedArray>(array: T, length: number): T {
  if (length <= array.length) return array;
  const Type = array.constructor as new (length: number) => T;
  const larger = new Type(Math.max(length, 2 * array.length, 8));
  larger.set(array);
  return larger;
}

/** Starting value for growable arrays of integers. Sharing it makes an unused owner cheap. */
export const NO_INTS: Int32Array = /* @__PURE__ */ new Int32Array(0);

/** Starting value for growable arrays of doubles. */
export const NO_DOUBLES: Float64Array = /* @__PURE__ */ new Float64Array(0);

/** Starting value for growable arrays of flags. */
export const NO_BYTES: Uint8Array = /* @__PURE__ */ new Uint8Array(0);

/** A growable list of 32-bit integers. Set `count` to 0 to empty it and keep its memory. */
export class IntList {
  /** The first `count` elements are the list. A push may replace this array. */
  items = NO_INTS;
  count = 0;

  push(value: number): void {
    if (this.count === this.items.length) this.items = grow(this.items, this.count + 1);
    this.items[this.count++] = value;
  }
}
