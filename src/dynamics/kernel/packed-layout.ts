// The memory of the small module that unpacks the WebAssembly build: assembly/packing.ts.

/** Where each part begins, in bytes. */
export const enum Packed {
  /** The packed text, a byte for each character. */
  Text = 0x10000,
  /** The kernel's bytes. */
  Bytes = 0x20000,
  /** The symbol of each, in two bytes. */
  Symbols = 0x50000,
  /** For each hash of four opcodes, the position of what last followed them. */
  Followers = 0xb0000,
  /** For each hash of a point in an opcode, the symbols that last came there. */
  Histories = 0xf0000,
  /** For each context, the sum of its errors so far. */
  Errors = 0x130000,
  /** For each context, a weight for each of the sixteen values of a nibble. */
  Weights = 0x170040,
  End = 0x580000,
}
