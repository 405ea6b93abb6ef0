// A module of its own, which packs the WebAssembly build with an arithmetic code, a third smaller than gzip makes it.
// Only `unpack` is shipped.
//
// Each byte becomes a symbol of one to three nibbles. Each nibble is coded by its probability under a softmax. The
// logits are a sum of weights, one set for each of nine contexts, which both sides learn on the way by gradient descent.

import { Packed } from '../packed-layout';

const CONTEXTS = 9;
const CONTEXT_BITS = 16;
const SIMD_PREFIX = 0xfd;
const F32_CONST = 0x43;
const F64_CONST = 0x44;

/** The first nibble of a symbol is a value's place among the likeliest, or else this, and then the value follows. */
const ESCAPE = 15;

/**
 * Small arrays, below `Packed.Text`: the locals by their last use, the commonest opcodes, the hash and the slot of each
 * context, and the share of each nibble.
 */
const LOCALS: usize = 1024;
const COMMON: usize = 1280;
const HASHES: usize = 1296;
const SLOTS: usize = 1344;
const SHARES: usize = 1408;

/** The text is a number in base 64. `value` is how far it lies above the low end of `range`. */
let range = 1;
let value = 0;
let cursor: usize = Packed.Text;

/** Turns `Packed.Text` into `length` bytes at `Packed.Bytes`. */
export function unpack(length: i32): void {
  codeBytes(length, false);
}

/** The reverse, but it writes digits and not yet their characters. Returns where they end. */
export function pack(length: i32): usize {
  codeBytes(length, true);
  return cursor;
}

function codeBytes(length: i32, isPacking: bool): void {
  for (let local = 0; local < 256; local++) store<u8>(local, local, LOCALS);
  // prettier-ignore
  store<v128>(COMMON, i8x16(0x20, 0, -3, 0x41, 0x2b, 0x28, 0x0b, 0x22, 0x21, 4, -0x5e, 0x6a, 0x44, -0x60, 0x74, 0));
  let opcode = 0;
  let operands = 0;
  // The last four opcodes and bytes, the last symbol, and which of the last guesses were right.
  let opcodes = 0;
  let bytes = 0;
  let symbol = 0;
  let hits = 0;
  let match = 0;
  let isAstray = true;
  for (let at = 0; at < length;) {
    const isLocal = operands > 0 && opcode >= 0x20 && opcode <= 0x22;
    const isFloat = opcode == F32_CONST || opcode == F64_CONST;
    const guess: i32 = load<u16>(2 * match++, Packed.Symbols);
    // Where the symbols are kept that last came at this point of this opcode, and the same after this local.
    const state = 32 * opcode + operands;
    const history = 4 * hash(state);
    const localHistory = 4 * hash(state + ((load<u8>(LOCALS) + 1) << 14));
    store<v128>(HASHES, i32x4(hits & 15, 0, opcode, opcode + 512 * symbol));
    store<v128>(
      HASHES + 16,
      i32x4(
        opcode + 512 * (opcodes & 0xffff),
        opcodes,
        bytes & 0xffff,
        load<i32>(history, Packed.Histories) << 8,
      ),
    );
    store<i32>(HASHES + 32, load<i32>(localHistory, Packed.Histories));

    // Offsets and other numbers are spread too evenly for a symbol of one nibble.
    const isNumber = operands == 1 && !isLocal;
    const known = isPacking ? toSymbol(load<u8>(at, Packed.Bytes), isLocal, isNumber, operands == 0) : 0;
    let shift = isNumber ? 8 : 12;
    symbol = isNumber ? ESCAPE : 0;
    do {
      shift -= 4;
      symbol =
        16 * symbol +
        codeNibble(operands + 32 * shift, symbol, guess >> shift, (known >> shift) & 15, isPacking);
    } while (symbol >= ESCAPE && shift > 0);
    let byte = symbol & 0xff;
    if (isLocal) byte = moveToFront(byte);
    else if (operands == 0 && shift > 0) byte = load<u8>(byte, COMMON);
    symbol <<= shift;

    store<u16>(2 * at, symbol, Packed.Symbols);
    store<u8>(at++, byte, Packed.Bytes);
    store<i32>(history, (load<i32>(history, Packed.Histories) << 12) | symbol, Packed.Histories);
    store<i32>(localHistory, symbol, Packed.Histories);
    bytes = (bytes << 8) | byte;
    hits = (hits << 1) | i32(symbol == guess);

    if (operands == 0 || opcode == SIMD_PREFIX) {
      opcode = 256 * operands + byte;
      operands = countOperands(opcode);
      if (opcode != SIMD_PREFIX) opcodes = (opcodes << 8) | byte;
      isAstray = symbol != guess;
    } else if (byte < 128 || isFloat) operands--;
    if (operands == 0) {
      const follower = 4 * hash(opcodes);
      if (isAstray) match = load<i32>(follower, Packed.Followers);
      store<i32>(follower, at, Packed.Followers);
    }
  }
}

/** The three nibbles of a byte's symbol. Those that are not coded are 0. */
function toSymbol(byte: i32, isLocal: bool, isNumber: bool, isOpcode: bool): i32 {
  const value = isLocal ? placeOf(byte, LOCALS) : byte;
  const place = isOpcode ? placeOf(byte, COMMON) : value;
  return place < ESCAPE && !isNumber ? place << 8 : (ESCAPE << 8) | value;
}

/**
 * Writes or reads a nibble, and learns from it. `state`, and the nibbles before this one in `prefix`, are part of every
 * context. `guess` is what they and this one are in the guessed symbol.
 */
function codeNibble(state: i32, prefix: i32, guess: i32, known: i32, isPacking: bool): i32 {
  let a = f32x4.splat(127);
  let b = a;
  let c = a;
  let d = a;
  // The first context counts from the guess, so what it learns of one guess holds for all.
  let slot = slotOf(0, state + 512 * (prefix ^ (guess >> 4))) - 4 * (guess & 15);
  state += 512 * prefix;
  for (let i = 0; i < 4 * CONTEXTS; slot = slotOf((i += 4), state)) {
    store<i32>(i, slot, SLOTS);
    a = f32x4.add(a, v128.load(slot, Packed.Weights));
    b = f32x4.add(b, v128.load(slot, Packed.Weights + 16));
    c = f32x4.add(c, v128.load(slot, Packed.Weights + 32));
    d = f32x4.add(d, v128.load(slot, Packed.Weights + 48));
  }
  let sums = f32x4.add(
    f32x4.add(setShares(0, a), setShares(16, b)),
    f32x4.add(setShares(32, c), setShares(48, d)),
  );
  sums = f32x4.add(sums, v128.shuffle<f32>(sums, sums, 2, 3, 0, 1));
  const scale = <f32>0.9999 / (f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1));

  for (; range < 1 << 24; range <<= 6) {
    const character: i32 = load<u8>(cursor++);
    value = (value << 6) + character - 40 - i32(character > 92);
  }
  const unit = <f32>range * scale;
  let nibble = 0;
  for (; ; nibble++) {
    range = <i32>(load<f32>(4 * nibble, SHARES) * unit) + 1;
    if (isPacking ? nibble == known : value < range) break;
    if (isPacking) addToDigits(range);
    value -= range;
  }

  const share = load<f32>(4 * nibble, SHARES);
  // A value that was nearly certain teaches nothing.
  if (share * scale > 0.98) return nibble;
  // What is left in `SHARES`, times `scale`, is the gradient.
  store<f32>(4 * nibble, share - 1 / scale, SHARES);
  for (let i = 0; i < 4 * CONTEXTS; i += 4) {
    slot = load<i32>(i, SLOTS);
    const errors = load<f32>(4 * (slot >> 6), Packed.Errors) + 1 - share * scale;
    store<f32>(4 * (slot >> 6), errors, Packed.Errors);
    const rate = f32x4.splat(scale * (0.09 + 2.4 / (3.3 + errors)));
    learn(slot, 0, rate);
    learn(slot, 16, rate);
    learn(slot, 32, rate);
    learn(slot, 48, rate);
  }
  return nibble;
}

/**
 * Stores about 2 to the power of `logits` - 127, since the bits of a float are nearly its logarithm. The sum leaves the
 * logit in the mantissa as a fixed-point number, and the shift moves that to the exponent.
 */
function setShares(offset: usize, logits: v128): v128 {
  const shares = i32x4.shl(f32x4.add(logits, f32x4.splat(24576)), 14);
  v128.store(offset, shares, SHARES);
  return shares;
}

function learn(slot: usize, offset: usize, rate: v128): void {
  const change = f32x4.mul(rate, v128.load(offset, SHARES));
  v128.store(slot + offset, f32x4.sub(v128.load(slot + offset, Packed.Weights), change), Packed.Weights);
}

/** The offset of the weights of the context whose hash is at offset `i`. There is room before the first. */
function slotOf(i: i32, state: i32): i32 {
  return 64 * hash(load<i32>(i, HASHES) * 0x2f0b4a87 + 64 * state + i) + 64;
}

function hash(key: i32): i32 {
  return (key * -0x61c8864f) >>> (32 - CONTEXT_BITS);
}

/** About how many numbers follow an opcode, or how many bytes of a float. SIMD opcodes count from 256. A wrong count costs only size. */
function countOperands(opcode: i32): i32 {
  if ((opcode >= 0x28 && opcode <= 0x3e) || (opcode >= 256 && opcode < 268)) return 2;
  // The mask has the blocks, the branches, `call`, and the locals and globals.
  if (opcode < 64) return (<i32>(0x1f0001301c >> opcode)) & 1;
  if (opcode == F32_CONST || opcode == F64_CONST) return 4 << (opcode - F32_CONST);
  return i32(opcode <= 0x44 || opcode == SIMD_PREFIX || opcode > 383);
}

function placeOf(value: i32, list: usize): i32 {
  let place = 0;
  while (place < 256 && load<u8>(list + place) != value) place++;
  return place;
}

/** Returns the local that was at `place`. */
function moveToFront(place: i32): i32 {
  const local = load<u8>(place, LOCALS);
  for (; place > 0; place--) store<u8>(place, load<u8>(place, LOCALS - 1), LOCALS);
  store<u8>(LOCALS, local);
  return local;
}

function addToDigits(carry: i32): void {
  for (let at = cursor - 1; carry > 0; at--, carry >>= 6) {
    carry += load<u8>(at);
    store<u8>(at, carry & 63);
  }
}
