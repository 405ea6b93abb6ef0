// Making a build of the kernel with a memory. A host allows only so many WebAssembly memories, whatever their size:
// about 125 in Chromium, and one for each 8 to 10 GB of address space in Node.
import { missingImport } from '../state/missing-import.js';
import { unpackKernel } from './unpack.js';

/** Which build of the kernel runs. */
export type Backend = 'simd' | 'js';

/** @internal A build of the kernel, bound to a new memory. */
export interface Instance {
  readonly backend: Backend;
  readonly exports: unknown;
  readonly buffer: ArrayBuffer;
}

/** The type of `jsFallback`. */
export interface Fallback {
  readonly backend: 'js';
  /** @internal An instance with this many bytes of memory. */
  instantiate(bytes: number): Instance;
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

/** @internal An instance with at least `bytes` of memory: of the `wanted` build if that can be had, and else of the fallback. */
export function instantiate(wanted: Backend, fallback: Fallback | undefined, bytes: number): Instance {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  return (
    (wanted === 'simd' && hasSimd() && instantiateSimd(pages)) ||
    needFallback(fallback, 'The host has refused WebAssembly a memory').instantiate(pages * PAGE_BYTES)
  );
}

/** Returns `fallback`. If there is none, throws an error that gives the `reason` for needing one. */
export function needFallback(fallback: Fallback | undefined, reason: string): Fallback {
  if (fallback) return fallback;
  throw missingImport(`${reason}, so this world`, 'jsFallback', 'new World({ fallback: jsFallback })');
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
