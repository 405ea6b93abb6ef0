// The kernel is the step's hot loops, written in AssemblyScript in the `assembly` folder of each stage. It works in
// place on tables, which are the stores' arrays, and leaves in lists whatever the TypeScript must deal with. A header at
// the start of its memory holds their addresses.
import { type ArrayType, type Reserve, type TypedArray } from '../../math/buffers.js';
import { Header } from './header.js';
import { type Backend, type Fallback, instantiate } from './instances.js';
import { type KernelFunctions, nameFunctions } from './kernel.generated.js';
import { Lanes } from './layout.js';
import { Batch, Narrow } from './narrow-layout.js';

/** The world whose tables are in a kernel's memory. */
export interface Guest {
  /** The memory has been replaced by a larger copy. */
  rebind(): void;
  /** Another world needs the memory, or the tables from the `first` on must make way. */
  leave(first?: number): void;
  /** Brings back into the memory the tables that new contacts have enlarged. It may replace any view. */
  moveInGrown(): void;
}

/** Replacing the memory makes a step long, so it doubles while it is smaller than this. Then it grows by a sixteenth. */
const DOUBLING_WORDS = 0x80_0000;

/** A request for this many words is a guess at what is to come, and gets nothing on top. */
export const AMPLE_WORDS = 0x40_0000;

/** A step begins with this much to spare, for 12,000 new pairs or a large group, so that it seldom needs the host half way. */
export const HEADROOM_WORDS = 0x10_0000;

/** A kernel that was refused a WebAssembly memory asks again after this many steps. A refusal costs several collections. */
const RETRY_STEPS = 4096;

/** One instance of the kernel: its functions, its memory, and the world whose tables are there. */
export class Kernel implements Reserve {
  /** The build that runs. It is the plain one while the host refuses a memory to the other. */
  backend: Backend;
  /** Its functions, which dynamics/assembly/index.ts lists, and views of its memory. Any `reserve` may replace them. */
  run!: KernelFunctions;
  ints: Int32Array = new Int32Array(Narrow.End / 4);
  floats!: Float32Array;
  doubles!: Float64Array;
  /** The guest is held weakly from the end of the task in which it came, so that a dropped world can be collected. */
  private newGuest: Guest | undefined = undefined;
  private oldGuest: WeakRef<Guest> | undefined = undefined;
  private willWeaken = false;
  private plainSteps = 0;
  /** What `itemsOf` last returned for each list. */
  private readonly listViews = new Map<number, Int32Array>();

  /** It has a header alone, and no functions, until the first `reserve`. */
  constructor(
    readonly wanted: Backend,
    readonly fallback: Fallback | undefined,
    readonly isShared: boolean,
  ) {
    this.backend = wanted;
  }

  /** The world whose tables are in the memory. */
  get guest(): Guest | undefined {
    return this.newGuest ?? this.oldGuest?.deref();
  }
  set guest(guest: Guest | undefined) {
    this.newGuest = guest;
    this.oldGuest = undefined;
    if (this.willWeaken || !this.isShared || typeof WeakRef !== 'function') return;
    // Making a WeakRef keeps its target until the task ends, so one for each guest would keep them all.
    this.willWeaken = true;
    void Promise.resolve().then(() => {
      this.oldGuest = this.newGuest && new WeakRef(this.newGuest);
      this.newGuest = undefined;
      this.willWeaken = false;
    });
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
    if (needed <= this.ints[Header.Limit] >>> 2) return;
    const spare = needed < DOUBLING_WORDS ? needed : words < AMPLE_WORDS ? needed / 16 : 0;
    this.replace(needed + spare);
  }

  /** Takes more memory, for a pass that has stopped for want of it. */
  enlarge(): void {
    this.reserve(2 * ((this.ints[Header.Limit] - this.ints[Header.Top]) >> 2) + HEADROOM_WORDS);
  }

  /** The same for one more run of blocks with this many fields. */
  reserveRun(fields: number): void {
    this.reserve(fields * Lanes.Count * this.ints[Header.Run]);
  }

  /** Gives away the end of the memory, until that is next replaced. */
  lend<T extends TypedArray>(Type: ArrayType<T>, length: number): T | undefined {
    const { ints } = this;
    const start = (ints[Header.Limit] - length * Type.BYTES_PER_ELEMENT) & -Float64Array.BYTES_PER_ELEMENT;
    if (start < ints[Header.Top]) return undefined;
    ints[Header.Limit] = start;
    return new Type(ints.buffer, start, length).fill(0) as T;
  }

  /** Called before each step. Now and then, tries to go back to the build that is wanted. */
  recover(): void {
    if (this.backend !== this.wanted && ++this.plainSteps % RETRY_STEPS === 0) this.replace(this.ints.length);
  }

  /** Growing a memory would detach its buffer, after which V8 checks every typed array in the program for that. */
  private replace(words: number): void {
    const { backend, exports, buffer } = instantiate(this.wanted, this.fallback, 4 * words);
    const ints = new Int32Array(buffer);
    // Pages that are never written take up no physical memory.
    ints.set(this.ints.subarray(0, this.ints[Header.Top] >> 2));
    ints[Header.Limit] = buffer.byteLength;
    this.backend = backend;
    this.run = nameFunctions(exports);
    this.ints = ints;
    this.floats = new Float32Array(buffer);
    this.doubles = new Float64Array(buffer);
    this.listViews.clear();
    this.guest?.rebind();
  }
}
