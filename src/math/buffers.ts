/** An array of numbers that `allocate` can make. */
export type TypedArray = Float64Array | Float32Array | Int32Array | Uint32Array | Uint8Array;

/** The class of a typed array. */
export interface ArrayType<T> {
  new (length: number): T;
  new (buffer: ArrayBufferLike, offset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

/** Memory that has been set aside for work that cannot stop half way. */
export interface Reserve {
  /** An array of zeros, or undefined if too little is left. */
  lend<T extends TypedArray>(Type: ArrayType<T>, length: number): T | undefined;
}

let reserve: Reserve | undefined;

/** Sets what `allocate` draws on when the host refuses. */
export function setReserve(value: Reserve | undefined): void {
  reserve = value;
}

/** The error for an allocation that the host has refused. */
export function outOfMemory(bytes: number, cause: unknown): RangeError {
  return new RangeError(`Out of memory: the host refused carom ${bytes} bytes`, { cause });
}

/** An array of zeros, of the same type as `like`. It may be a view of a larger buffer. */
export function allocate<T extends TypedArray>(like: T, length: number): T {
  const Type = like.constructor as ArrayType<T>;
  try {
    return new Type(length);
  } catch (cause) {
    const lent = reserve?.lend(Type, length);
    if (lent) return lent;
    throw outOfMemory(length * Type.BYTES_PER_ELEMENT, cause);
  }
}

/** A copy of `array`, padded with zeros to `length` elements. */
export function copyOf<T extends TypedArray>(array: T, length = array.length): T {
  const copy = allocate(array, length);
  copy.set(array);
  return copy;
}

/**
 * Returns `array` if it has at least `length` elements, and otherwise a copy of it that has, padded
 * with zeros. The length at least doubles, so growing by one element at a time is cheap.
 */
export function grow<T extends TypedArray>(array: T, length: number): T {
  return length <= array.length ? array : copyOf(array, Math.max(length, 2 * array.length, 8));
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
