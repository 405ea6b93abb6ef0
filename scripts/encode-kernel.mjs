// Writes the WebAssembly build as texts that need no escapes, and that gzip well. `decodeKernel`, in
// src/dynamics/kernel/decode.ts, reads them and describes the format.

import 'tsx';

const { DIGITS } = await import('../src/dynamics/kernel/decode.ts');

/** How many of the commonest pairs of symbols get a symbol of their own. More gains nothing. */
const PAIRS = 30;

export function encodeKernel(bytes) {
  const [code, locals, offsets] = split(bytes);
  return [abbreviate(code, PAIRS), moveToFront(locals), abbreviate(offsets, 0)].map((numbers) =>
    numbers.map(toDigits).join(''),
  );
}

/** The decoder must take the same turns. */
function split(bytes) {
  const [code, locals, offsets] = [[], [], []];
  for (let i = 0; i < bytes.length;) {
    const byte = bytes[i++];
    code.push(byte);
    if (byte >= 0x20 && byte <= 0x22) locals.push(bytes[i++]);
    else if ((byte >= 0x28 && byte <= 0x3e) || (byte === 0xfd && bytes[i] < 12)) {
      if (byte === 0xfd) code.push(bytes[i++]);
      code.push(bytes[i++]);
      do offsets.push(bytes[i]);
      while (bytes[i++] > 127);
    }
  }
  return [code, locals, offsets].map((stream) => stream.filter((byte) => byte !== undefined));
}

function moveToFront(bytes) {
  const recent = [...Array(256).keys()];
  return bytes.map((byte) => {
    const place = recent.indexOf(byte);
    recent.unshift(...recent.splice(place, 1));
    return place;
  });
}

function abbreviate(bytes, count) {
  const pairs = [];
  let symbols = bytes;
  for (let symbol = 256; symbol < 256 + count; symbol++) {
    const [pair] = commonestFirst(symbols.slice(1).map((next, i) => (symbols[i] << 9) | next));
    pairs.push(pair >> 9, pair & 511);
    const shorter = [];
    for (const next of symbols) {
      if (((shorter.at(-1) << 9) | next) === pair && shorter.length > 0) shorter[shorter.length - 1] = symbol;
      else shorter.push(next);
    }
    symbols = shorter;
  }
  const list = commonestFirst(symbols);
  return [count, ...pairs, list.length, ...list, ...symbols.map((symbol) => list.indexOf(symbol))];
}

function commonestFirst(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
}

function toDigits(number) {
  return ['', '#', '$', '%'][Math.floor(number / DIGITS.length)] + DIGITS[number % DIGITS.length];
}
