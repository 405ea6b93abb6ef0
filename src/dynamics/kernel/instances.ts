// Making a build of the kernel with a memory. A host allows only so many WebAssembly memories, whatever their size:
// about 125 in Chromium, and one for each 8 to 10 GB of address space in Node.
import { outOfMemory } from '../../math/buffers.js';
import { instantiatePlainKernel } from './kernel.generated.js';
import { unpackKernel } from './unpack.js';

/** Which build of the kernel runs. */
export type Backend = 'simd' | 'js';

/** A build of the kernel, bound to a new memory. */
export interface Instance {
  readonly backend: Backend;
  readonly exports: unknown;
  readonly buffer: ArrayBuffer;
}

const PAGE_BYTES = 65_536;

/** Null once it is known that this host cannot run it. */
let simdModule: WebAssembly.Module | null | undefined;

/** Whether this host runs WebAssembly SIMD. It compiles the kernel at the first call at which the host grants a memory. */
export function hasSimd(): boolean {
  try {
    const bytes = simdModule === undefined && unpackKernel();
    if (bytes) simdModule = new WebAssembly.Module(bytes);
  } catch {
    simdModule = null;
  }
  return simdModule !== null;
}

/** An instance with at least `bytes` of memory: of the `wanted` build if that can be had, and else of the plain one. */
export function instantiate(wanted: Backend, bytes: number): Instance {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  return (wanted === 'simd' && hasSimd() && instantiateSimd(pages)) || instantiatePlain(pages * PAGE_BYTES);
}

function instantiateSimd(pages: number): Instance | undefined {
  try {
    const memory = new WebAssembly.Memory({ initial: pages });
    const { exports } = new WebAssembly.Instance(simdModule as WebAssembly.Module, { env: { memory } });
    return { backend: 'simd', exports, buffer: memory.buffer };
  } catch {
    return undefined;
  }
}

function instantiatePlain(bytes: number): Instance {
  let buffer;
  try {
    buffer = new ArrayBuffer(bytes);
  } catch (cause) {
    throw outOfMemory(bytes, cause);
  }
  return { backend: 'js', exports: instantiatePlainKernel({ env: { memory: { buffer } } }), buffer };
}
