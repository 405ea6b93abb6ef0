import { instantiatePlainKernel, SIMD_KERNEL } from './kernel.generated.js';

/** Which build of the kernel runs. */
export type Backend = 'simd' | 'js';

/** The kernel's functions. Addresses are in bytes; the kernel folder says what each does. */
export interface KernelFunctions {
  integrateVelocities(end: number): void;
  integratePositions(end: number, time: number): void;
  prepareContacts(first: number): void;
  pushContacts(
    first: number,
    inverseTime: number,
    maxPush: number,
    rate: number,
    give: number,
    firmRate: number,
    firmGive: number,
  ): void;
  relaxContacts(first: number, inverseTime: number): void;
}

interface Memory {
  buffer: ArrayBuffer;
  grow(pages: number): number;
}

const PAGE_WORDS = 16_384;

/** One build of the kernel, with the memory that all worlds share. It holds nothing between steps. */
export class Kernel {
  /** Views of the memory. Any `reserve` may replace them. */
  floats: Float32Array;
  ints: Int32Array;
  /** The first word that is not in use. */
  top = 0;

  constructor(
    readonly backend: Backend,
    readonly run: KernelFunctions,
    private readonly memory: Memory,
  ) {
    this.floats = new Float32Array(memory.buffer);
    this.ints = new Int32Array(memory.buffer);
  }

  /** Takes `words` more of the memory, and returns the first. */
  reserve(words: number): number {
    const first = this.top;
    this.top += words;
    if (this.top > this.ints.length) {
      this.memory.grow(Math.ceil((this.top * 1.125 - this.ints.length) / PAGE_WORDS));
      this.floats = new Float32Array(this.memory.buffer);
      this.ints = new Int32Array(this.memory.buffer);
    }
    return first;
  }
}

/** Null once it is known that this host cannot run it. */
let simd: Kernel | null | undefined;
let plain: Kernel | undefined;

/** The kernel for a world's `backend` option. Each is compiled on first use. */
export function getKernel(backend: Backend | 'auto'): Kernel {
  if (backend !== 'js' && simd === undefined) simd = loadSimd();
  if (backend !== 'js' && simd) return simd;
  if (backend === 'simd') {
    throw new RangeError("backend is 'simd', but WebAssembly SIMD is missing or forbidden here. Use 'auto'");
  }
  return (plain ??= loadPlain());
}

function loadSimd(): Kernel | null {
  try {
    const memory = new WebAssembly.Memory({ initial: 1 });
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(fromBase64(SIMD_KERNEL)), {
      env: { memory },
    });
    return new Kernel('simd', exports as unknown as KernelFunctions, memory);
  } catch {
    return null;
  }
}

function loadPlain(): Kernel {
  // The plain build adds `grow` to the memory that it is given.
  const memory = { buffer: new ArrayBuffer(PAGE_WORDS * 4) } as Memory;
  return new Kernel('js', instantiatePlainKernel({ env: { memory } }) as KernelFunctions, memory);
}

/** Not every JavaScript engine has `atob`. */
function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const digits = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
  const digit = (i: number): number => digits.indexOf(text[i]);
  return Uint8Array.from({ length: (text.replace(/=+$/, '').length * 3) >> 2 }, (_, byte) => {
    const first = ((byte * 4) / 3) | 0;
    return ((digit(first) << 6) | digit(first + 1)) >> (4 - 2 * (byte % 3));
  });
}
