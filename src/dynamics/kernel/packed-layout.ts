// The memory of the small module that unpacks the WebAssembly build: assembly/packing.ts.

/** Where each part begins, in bytes. */
export const enum Packed {
  /** The packed text, a byte for each character. */
  Text = 0x10000,
  /** The kernel's bytes. */
  Bytes = 0x40000,
  /** The same, with each local replaced by its place among the most recently used. */
  Symbols = 0x80000,
  /** For each hash of four opcodes, the position of what last followed them. */
  Followers = 0xc0000,
  /** For each context, the sum of its errors so far. */
  Errors = 0x100000,
  /** For each context, a weight for each of the sixteen values of half a byte. */
  Weights = 0x140000,
  End = 0x540000,
}
