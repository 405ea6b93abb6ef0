import { NO_INTS } from '../../math/buffers.js';
import { Header } from './header.js';
import { instantiatePlainKernel, SIMD_KERNEL } from './kernel.generated.js';
import { Batch } from './narrow-layout.js';
import type { ContactFunctions } from './subjects/contacts.js';
import type { ImpactFunctions } from './subjects/impacts.js';
import type { MotionFunctions } from './subjects/motion.js';
import type { PairFunctions } from './subjects/pairs.js';
import type { SolverFunctions } from './subjects/solver.js';

/** Which build of the kernel runs. */
export type Backend = 'simd' | 'js';

/** The kernel's functions. The assembly folder says what each does. */
export type KernelFunctions = MotionFunctions &
  PairFunctions &
  ContactFunctions &
  SolverFunctions &
  ImpactFunctions;

/** A kernel bound to a new memory. */
interface Instance {
  run: KernelFunctions;
  buffer: ArrayBuffer;
}

/** The world whose tables are in a kernel's memory. */
export interface Guest {
  /** The memory has been replaced by a larger copy. */
  rebind(): void;
  /** Another world needs the memory. */
  leave(): void;
  /** Brings back into the memory the tables that new contacts have enlarged. It may replace any view. */
  moveInGrown(): void;
}

const PAGE_WORDS = 16_384;

/** Replacing the memory makes a step long, so it doubles while that adds no more than this. Then it grows by a sixteenth. */
const SPARE_WORDS = 1 << 20;

/** One build of the kernel, with a memory. */
export class Kernel {
  /** Its functions, and views of its memory. Any `reserve` may replace them. */
  run!: KernelFunctions;
  ints = NO_INTS;
  floats!: Float32Array;
  doubles!: Float64Array;
  guest: Guest | undefined = undefined;
  /** What `itemsOf` last returned for each list. */
  private readonly listViews = new Map<number, Int32Array>();

  constructor(
    readonly backend: Backend,
    readonly instantiate: (pages: number) => Instance,
  ) {
    this.enlarge(Header.Size);
  }

  /** The word at which a list's items begin. A list goes by the header word that holds its address. */
  startOf(list: number): number {
    return this.ints[list] >> 2;
  }

  lengthOf(list: number): number {
    return this.ints[Header.ToLength + list];
  }

  /** A view of the memory that begins with a list's items. */
  itemsOf(list: number): Int32Array {
    let view = this.listViews.get(list);
    if (view?.byteOffset !== this.ints[list])
      this.listViews.set(list, (view = this.ints.subarray(this.startOf(list))));
    return view;
  }

  /** An item of a list of contacts that is being read in order. */
  contactIn(list: number, index: number): number {
    const { ints } = this;
    if (index % Batch.Size === 0) this.run.prefetchContacts(ints[list], index, this.lengthOf(list));
    return ints[this.startOf(list) + index];
  }

  append(list: number, value: number): void {
    this.ints[this.startOf(list) + this.ints[Header.ToLength + list]++] = value;
  }

  /** Makes sure that `words` more can be taken for blocks. */
  reserve(words: number): void {
    const needed = (this.ints[Header.Top] >> 2) + words;
    if (needed > this.ints.length) this.enlarge(needed);
  }

  /** Growing a memory would detach its buffer, after which V8 checks every typed array in the program for that. */
  private enlarge(words: number): void {
    const { run, buffer } = this.instantiate(
      Math.ceil((words + Math.max(Math.min(words, SPARE_WORDS), words / 16)) / PAGE_WORDS),
    );
    const ints = new Int32Array(buffer);
    ints.set(this.ints);
    ints[Header.Limit] = buffer.byteLength;
    this.run = run;
    this.ints = ints;
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.listViews.clear();
    this.guest?.rebind();
  }
}

/** Null once it is known that this host cannot run it. */
let simd: Kernel | null | undefined;
let plain: Kernel | undefined;

/** The shared kernel for a world's `backend` option. Each is compiled on first use. */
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
