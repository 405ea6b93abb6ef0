// Which kernel a world gets. Small worlds take turns in one, and only a few large ones have their own.
import { type Backend, hasSimd } from './instances.js';
import { Kernel } from './kernel.js';

/** A world whose tables take fewer bytes than this always shares. */
const SHARED_BYTES = 256 * 1024;

/** That size doubles with each this many kernels that worlds have to themselves, so that there are never many. */
const KERNELS_PER_DOUBLING = 4;

const shared: Partial<Record<Backend, Kernel>>[] = [{}, {}];
let ownedCount = 0;
let registry: FinalizationRegistry<undefined> | undefined;

/** The shared kernel for a world's `backend` option. It takes no memory until a world moves in. Pool 1 is for predictions. */
export function getSharedKernel(option: Backend | 'auto', pool: 0 | 1 = 0): Kernel {
  const backend = option !== 'js' && hasSimd() ? 'simd' : 'js';
  if (option === 'simd' && backend === 'js') {
    throw new RangeError("backend is 'simd', but WebAssembly SIMD is missing or forbidden here. Use 'auto'");
  }
  return (shared[pool][backend] ??= new Kernel(backend, true));
}

/** A new kernel for a world whose tables take this many bytes, or undefined if it must go on sharing. */
export function claimKernel(backend: Backend, bytes: number): Kernel | undefined {
  if (bytes / SHARED_BYTES < 1 << (ownedCount / KERNELS_PER_DOUBLING)) return undefined;
  const kernel = new Kernel(backend, false);
  ownedCount++;
  if (typeof FinalizationRegistry === 'function')
    (registry ??= new FinalizationRegistry(() => ownedCount--)).register(kernel, undefined);
  return kernel;
}
