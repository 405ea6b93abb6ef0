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
  turnHinges(first: number, time: number): void;
  solveHinges(first: number, rate: number, give: number): void;
}

/** A kernel bound to a new memory. */
interface Instance {
  run: KernelFunctions;
  buffer: ArrayBuffer;
}

const PAGE_WORDS = 16_384;

/** One build of the kernel, with the memory that all worlds share. It holds nothing between steps. */
export class Kernel {
  /** Its functions, and views of its memory. Any `reserve` may replace them. */
  run: KernelFunctions;
  floats: Float32Array;
  ints: Int32Array;
  /** The first word that is not in use. */
  top = 0;

  constructor(
    readonly backend: Backend,
    private readonly instantiate: (pages: number) => Instance,
  ) {
    const { run, buffer } = instantiate(1);
    this.run = run;
    this.floats = new Float32Array(buffer);
    this.ints = new Int32Array(buffer);
  }

  /** Takes `words` more of the memory, and returns the first. */
  reserve(words: number): number {
    const first = this.top;
    this.top += words;
    if (this.top > this.ints.length) this.enlarge();
    return first;
  }

  /** Growing a memory would detach its buffer, after which V8 checks every typed array in the program for that. */
  private enlarge(): void {
    const { run, buffer } = this.instantiate(Math.ceil((this.top * 1.25) / PAGE_WORDS));
    const ints = new Int32Array(buffer);
    ints.set(this.ints);
    this.run = run;
    this.floats = new Float32Array(buffer);
    this.ints = ints;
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
  return (plain ??= new Kernel('js', (pages) => {
    const memory = { buffer: new ArrayBuffer(pages * PAGE_WORDS * 4) };
    return { run: instantiatePlainKernel({ env: { memory } }) as KernelFunctions, buffer: memory.buffer };
  }));
}

function loadSimd(): Kernel | null {
  try {
    const module = new WebAssembly.Module(fromBase64(SIMD_KERNEL));
    return new Kernel('simd', (pages) => {
      const memory = new WebAssembly.Memory({ initial: pages });
      const { exports } = new WebAssembly.Instance(module, { env: { memory } });
      return { run: exports as unknown as KernelFunctions, buffer: memory.buffer };
    });
  } catch {
    return null;
  }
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
