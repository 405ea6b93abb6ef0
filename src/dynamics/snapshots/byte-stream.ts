// The bytes of a delta: counts of any length, 32-bit words and short names.
import { grow, NO_BYTES } from '../../math/buffers.js';
import { checkInteger } from '../../math/checks.js';
import { expect } from './reader.js';

/** A count takes seven bits a byte, lowest first. A byte with this bit has another after it. */
const MORE = 128;

/** Far longer than any name that is written. */
const MAX_NAME = 64;

/** Collects bytes. */
export class ByteWriter {
  private bytes = NO_BYTES;
  private length = 0;

  count(value: number): void {
    for (; value >= MORE; value >>>= 7) this.byte(value | MORE);
    this.byte(value);
  }

  word(value: number): void {
    for (let shift = 0; shift < 32; shift += 8) this.byte(value >> shift);
  }

  /** ASCII only. */
  text(value: string): void {
    this.count(value.length);
    for (let i = 0; i < value.length; i++) this.byte(value.charCodeAt(i));
  }

  /** The bytes as words, padded with zeros to `least` bytes or more. */
  finish(least: number): Int32Array {
    const words = new Int32Array(Math.ceil(Math.max(this.length, least) / 4));
    new Uint8Array(words.buffer).set(this.bytes.subarray(0, this.length));
    return words;
  }

  private byte(value: number): void {
    this.bytes = grow(this.bytes, this.length + 1);
    this.bytes[this.length++] = value;
  }
}

/** Reads what a {@link ByteWriter} wrote, and throws at the end of it. */
export class ByteReader {
  /** Of all the bytes. */
  readonly length: number;
  private readonly bytes: Uint8Array;
  private at = 0;

  constructor({ buffer, byteOffset, byteLength }: Int32Array) {
    this.bytes = new Uint8Array(buffer, byteOffset, (this.length = byteLength));
  }

  /** Throws if it is above `max`. */
  count(max: number): number {
    let value = 0;
    for (let scale = 1, byte = MORE; byte >= MORE; scale *= MORE)
      value += ((byte = this.byte()) % MORE) * scale;
    return checkInteger(value, 'a count', 0, max);
  }

  word(): number {
    return this.byte() | (this.byte() << 8) | (this.byte() << 16) | (this.byte() << 24);
  }

  text(): string {
    return String.fromCharCode(...Array.from({ length: this.count(MAX_NAME) }, () => this.byte()));
  }

  private byte(): number {
    expect(this.at < this.length, 'its differences end too soon');
    return this.bytes[this.at++];
  }
}
