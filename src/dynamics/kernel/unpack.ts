import { PACKED } from './kernel.generated.js';
import { Packed } from './packed-layout.js';

/** The bytes of the WebAssembly build. Throws where WebAssembly SIMD cannot run. */
export function unpackKernel(): Uint8Array<ArrayBuffer> {
  const { text, length, unpacker } = PACKED;
  const memory = new WebAssembly.Memory({ initial: Packed.End >> 16 });
  const bytes = new Uint8Array(memory.buffer);
  const module = new WebAssembly.Module(new Uint8Array(unpacker));
  const { unpack } = new WebAssembly.Instance(module, { env: { memory } }).exports;
  // A page that is read before it is written costs two faults.
  bytes.fill(0);
  for (let i = 0; i < text.length; i++) bytes[Packed.Text + i] = text.charCodeAt(i);
  (unpack as (length: number) => void)(length);
  return bytes.subarray(Packed.Bytes, Packed.Bytes + length);
}
