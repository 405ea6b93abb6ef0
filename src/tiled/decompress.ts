// Decompresses tile data whose size is known, and stops as soon as more than that comes out.
import { Gunzip, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';

/** The values of a layer's `compression`. */
export const COMPRESSIONS = ['', 'zlib', 'gzip', 'zstd'] as const;

type Compression = (typeof COMPRESSIONS)[number];

/** Deflate grows at most 1,032 times, so this much input overshoots by at most 17 MB. */
const SLICE = 16_384;

/** The window that zstd's specification asks every decoder to allow. Larger data may have a larger one. */
const ZSTD_WINDOW = 8 * 1024 * 1024;

const ZSTD_MAGIC = 0xfd2fb528;

/** A zstd block holds up to 128 KiB. Each costs a copy of the window, so they may not average less than this. */
const ZSTD_LEAST_BLOCK = 1024;

/** Returns up to `size` bytes. Throws if `input` is damaged or holds more. */
export function decompress(input: Uint8Array, compression: Compression, size: number): Uint8Array {
  if (compression === '') return input;
  const output = new Uint8Array(size);
  let length = 0;
  const collect = (part: Uint8Array): void => {
    if (length + part.length > size) throw new Error(`it holds more than the ${size} bytes of its cells`);
    output.set(part, length);
    length += part.length;
  };

  const view = new DataView(input.buffer, input.byteOffset, input.length);
  if (input.length < 8) throw new Error('it is cut short');
  if (compression === 'zstd') {
    checkZstdFrame(view, size);
    new Decompress(collect).push(input, true);
    return output.subarray(0, length);
  }

  const stream = compression === 'zlib' ? new Unzlib(collect) : new Gunzip(collect);
  for (let at = 0; at < input.length; at += SLICE)
    stream.push(input.subarray(at, at + SLICE), at + SLICE >= input.length);
  // fflate does not read checksums, and most damage still inflates to something.
  const result = output.subarray(0, length);
  const isIntact =
    compression === 'zlib'
      ? adler32(result) === view.getUint32(input.length - 4)
      : crc32(result) === view.getUint32(input.length - 8, true);
  if (!isIntact) throw new Error('its checksum is wrong');
  return result;
}

/** fzstd allocates whatever a header asks for, so the headers (RFC 8878, section 3.1.1) are checked first. */
function checkZstdFrame(view: DataView, size: number): void {
  if (view.getUint32(0, true) !== ZSTD_MAGIC) throw new Error('it does not begin as zstd does');
  const flags = view.getUint8(4);
  const isOneSegment = (flags & 0x20) !== 0;
  const hasChecksum = (flags & 0x04) !== 0;
  const sizeAt = (isOneSegment ? 5 : 6) + [0, 1, 2, 4][flags & 3];
  const sizeLength = [+isOneSegment, 2, 4, 8][flags >> 6];
  let at = sizeAt + sizeLength;
  if (at > view.byteLength) throw new Error('it is cut short');

  let declared = 0;
  for (let i = at - 1; i >= sizeAt; i--) declared = declared * 256 + view.getUint8(i);
  if (sizeLength === 2) declared += 256;
  if (declared > size) throw new Error(`it holds more than the ${size} bytes of its cells`);
  const descriptor = view.getUint8(5);
  const window = 128 * ((1 << (descriptor >> 3)) >>> 0) * (8 + (descriptor & 7));
  if (!isOneSegment && window > Math.max(2 * size, ZSTD_WINDOW))
    throw new Error(`it asks for a window of ${window} bytes`);

  for (let blocks = 0, isLast = false; !isLast; blocks++) {
    if (at + 3 > view.byteLength) throw new Error('it is cut short');
    if (blocks > 16 + size / ZSTD_LEAST_BLOCK) throw new Error('it has too many blocks');
    const header = view.getUint16(at, true) | (view.getUint8(at + 2) << 16);
    const isOneByteRepeated = (header & 6) === 2;
    isLast = (header & 1) !== 0;
    at += 3 + (isOneByteRepeated ? 1 : header >> 3);
  }
  if (at + (hasChecksum ? 4 : 0) !== view.byteLength) throw new Error('it is not one whole frame');
}

function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let i = 0; i < bytes.length; i++) {
    low = (low + bytes[i]) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

const CRC_TABLE = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}
