import { PACKED } from './kernel.generated.js';
import { Packed } from './packed-layout.js';

/** The bytes of the WebAssembly build, or undefined while the host refuses a memory. Throws where WebAssembly SIMD cannot run. */
export function unpackKernel(): Uint8Array<ArrayBuffer> | undefined {
  const { text, length, unpacker } = PACKED;
  const module = new WebAssembly.Module(new Uint8Array(unpacker));
  try {
    const memory = new WebAssembly.Memory({ initial: Packed.End >> 16 });
    const { unpack } = new WebAssembly.Instance(module, { env: { memory } }).exports;
    // A page that is read before it is written costs two faults.
    const bytes = new Uint8Array(memory.buffer).fill(0);
    for (let i = 0; i < text.length; i++) bytes[Packed.Text + i] = text.charCodeAt(i);
    (unpack as (length: number) => void)(length);
    return bytes.subarray(Packed.Bytes, Packed.Bytes + length);
  } catch {
    return undefined;
  }
}
