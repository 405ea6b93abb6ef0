import { outOfMemory } from '../../math/buffers.js';
import type { Fallback } from './instances.js';
import { instantiatePlainKernel } from './kernel.generated.js';

/** The step's inner loops in plain JavaScript, for a world's option `fallback`. They give the same bits, more slowly. */
export const jsFallback: Fallback = {
  backend: 'js',
  instantiate(bytes) {
    let buffer;
    try {
      buffer = new ArrayBuffer(bytes);
    } catch (cause) {
      throw outOfMemory(bytes, cause);
    }
    return { backend: 'js', exports: instantiatePlainKernel({ env: { memory: { buffer } } }), buffer };
  },
};
