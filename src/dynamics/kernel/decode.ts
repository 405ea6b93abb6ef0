// The WebAssembly build is embedded as three texts, which scripts/encode-kernel.mjs writes. Instructions repeat far
// more often than they do with the same operands, so the indices of locals and the offsets of loads and stores stand
// apart from the rest of the code, and gzip does a fifth better.
//
// The code and the offsets begin with the pairs of symbols that those from 256 on stand for, and a list of all symbols. Each list has its
// length in front. The rest are places in the second list. A local is its place among the most recently used.

/** The digits, from 0 to 85. They are in the order of how common they are in minified code, with which they share gzip's tables. */
export const DIGITS =
  ',()=0etn>r+o3i12[]*cu<a-f4P6s8;579|l{}M:d?vpmg_h.FbBx/yqSEKCTLwWGNYkXDO~IJjAVz^HUR@QZ`';

/** Returns the module's bytes. */
export function decodeKernel(texts: readonly string[]): Uint8Array<ArrayBuffer> {
  const [symbols, locals, places] = texts.map(readNumbers);
  const [code, offsets] = [symbols, places].map(expand);
  const bytes = new Uint8Array(code.length + locals.length + offsets.length);
  const recent = Uint8Array.from(Array(256).keys());
  for (let at = 0, i = 0, local = 0, offset = 0; at < bytes.length;) {
    const byte = (bytes[at++] = code[i++]);
    if (byte >= 0x20 && byte <= 0x22) {
      const place = locals[local++];
      bytes[at] = recent[place];
      recent.copyWithin(1, 0, place)[0] = bytes[at++];
    } else if ((byte >= 0x28 && byte <= 0x3e) || (byte === 0xfd && code[i] < 12)) {
      if (byte === 0xfd) bytes[at++] = code[i++];
      bytes[at++] = code[i++];
      while ((bytes[at++] = offsets[offset++]) > 127);
    }
  }
  return bytes;
}

function expand(numbers: number[]): number[] {
  const list = 2 * numbers[0] + 2;
  const bytes: number[] = [];
  const add = (symbol: number): number =>
    symbol < 256 ? bytes.push(symbol) : add(numbers[2 * symbol - 511]) && add(numbers[2 * symbol - 510]);
  for (let i = list + numbers[list - 1]; i < numbers.length; i++) add(numbers[list + numbers[i]]);
  return bytes;
}

/** A `#`, `$` or `%` before a digit adds 86, 172 or 258. */
function readNumbers(text: string): number[] {
  const values = new Uint8Array(128);
  for (let value = 0; value < DIGITS.length; value++) values[DIGITS.charCodeAt(value)] = value;
  const numbers: number[] = [];
  for (let i = 0, high = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= 40) numbers.push(high + values[code]);
    high = code < 40 ? 86 * (code - 34) : 0;
  }
  return numbers;
}
