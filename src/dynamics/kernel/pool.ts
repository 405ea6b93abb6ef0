// Which kernel a world gets. Small worlds take turns in one, and only a few large ones have their own.
import { type Backend, type Fallback, hasSimd, needFallback } from './instances.js';
import { Kernel } from './kernel.js';

/** A world whose tables take fewer bytes than this always shares. */
const SHARED_BYTES = 0x4_0000;

/** That size doubles with each this many kernels that worlds have to themselves, so that there are never many. */
const KERNELS_PER_DOUBLING = 4;

/** By pool: the plain kernel, and the SIMD ones with a fallback and without. */
const shared: Partial<Record<Backend | 'simdAlone', Kernel>>[] = [{}, {}];
let ownedCount = 0;
let registry: FinalizationRegistry<undefined> | undefined;

/** The shared kernel for a world's `backend` option. It takes no memory until a world moves in. Pool 1 is for predictions. */
export function getSharedKernel(
  option: Backend | 'auto',
  fallback: Fallback | undefined,
  pool: 0 | 1 = 0,
): Kernel {
  const backend = option !== 'js' && hasSimd() ? 'simd' : 'js';
  if (backend === 'js') {
    const reason = 'WebAssembly SIMD is missing or forbidden here';
    if (option === 'simd') throw new RangeError(`backend is 'simd', but ${reason}. Use 'auto'`);
    needFallback(fallback, option === 'js' ? "backend is 'js'" : reason);
  }
  return (shared[pool][fallback ? backend : 'simdAlone'] ??= new Kernel(backend, fallback, true));
}

/** A new kernel like the shared one, for a world whose tables take this many bytes, or undefined if it must go on sharing. */
export function claimKernel({ wanted, fallback }: Kernel, bytes: number): Kernel | undefined {
  if (bytes / SHARED_BYTES < 1 << (ownedCount / KERNELS_PER_DOUBLING)) return undefined;
  const kernel = new Kernel(wanted, fallback, false);
  ownedCount++;
  if (typeof FinalizationRegistry === 'function')
    (registry ??= new FinalizationRegistry(() => ownedCount--)).register(kernel, undefined);
  return kernel;
}
