import { type ArrayType, copyOf, NO_INTS } from '../../math/buffers.js';
import type { Settings } from '../state/settings.js';
import type { State } from '../state/state.js';
import { Fetch, Header, Setting, Start } from './header.js';
import { Narrow } from './narrow-layout.js';
import { AMPLE_WORDS, type Guest, HEADROOM_WORDS, type Kernel } from './kernel.js';
import { claimKernel } from './pool.js';
import type { Numbers, Subject } from './subject.js';
import { CONTACTS } from './subjects/contacts.js';
import { IMPACTS } from './subjects/impacts.js';
import { MOTION } from './subjects/motion.js';
import { PAIRS } from './subjects/pairs.js';
import { SOLVER } from './subjects/solver.js';

const SUBJECTS: readonly Subject[] = [PAIRS, MOTION, CONTACTS, SOLVER, IMPACTS];
const LISTS = /* @__PURE__ */ SUBJECTS.flatMap(({ lists }) => lists);

/** The header words that are zero when a step begins. */
const CLEARED = /* @__PURE__ */ SUBJECTS.flatMap(({ lists, cleared = [] }) => [
  ...lists.map(({ word }) => Header.ToLength + word),
  ...cleared,
]);

/** The tables that cannot grow within a step, and then those that can. */
const TABLES = /* @__PURE__ */ (() =>
  SUBJECTS.flatMap(({ tables }) => tables).sort((a, b) => +!!a.growsInStep - +!!b.growsInStep))();
const FIRST_GROWING = /* @__PURE__ */ TABLES.findIndex(({ growsInStep }) => growsInStep);

/** The words that a body needs in a pile, for nearly three pairs of which two touch, and in a dense one. */
const PILED_WORDS = 190;
const DENSE_WORDS = 256;

/** The headroom for awake bodies beyond the most that a step has had. It is generous while that costs little. */
function wordsForNewBodies(count: number): number {
  return Math.max(PILED_WORDS * count, Math.min(DENSE_WORDS * count, AMPLE_WORDS), 0);
}

/** Tables and lists begin on multiples of this many bytes: a cache line. */
const ALIGNMENT = 64;

/**
 * Keeps a world's tables in the kernel's memory, where the kernel and the stores both work on them. Small worlds
 * take turns in one memory, since a host allows only so many. A store that grows simply makes itself a new
 * array, which is moved in before the kernel next needs it.
 */
export class KernelBinding implements Guest {
  /** Shared with other worlds while this one is small. */
  kernel: Kernel;
  /** By place in `TABLES`: its view of the kernel's memory, and the array that holds it while another world is there. */
  private readonly views: Numbers[] = TABLES.map(() => NO_INTS);
  private readonly homes: Numbers[] = TABLES.map(() => NO_INTS);
  /** Whether its tables are in that kernel. */
  isGuest = false;
  /** The room to leave for blocks and new pairs, when all tables are next laid out. */
  private spareWords = HEADROOM_WORDS;
  private mostAwake = 0;
  /** Set if a step has stopped half way. */
  private failure: Error | undefined = undefined;
  /** The settings that the header has. */
  private written: Settings | undefined = undefined;
  /** The address at which blocks begin. */
  private end = 0;

  constructor(
    private readonly state: State,
    kernel: Kernel,
  ) {
    this.kernel = kernel;
  }

  /** Takes the memory that the next step is likely to need, and returns the kernel. If that throws, nothing has changed. */
  reserveStep(): Kernel {
    if (this.failure) throw this.failure;
    const lastBlocks = this.isGuest ? (this.kernel.ints[Header.Top] - this.end) >> 2 : 0;
    const { count } = this.state.bodies.awake;
    this.spareWords = lastBlocks + HEADROOM_WORDS + wordsForNewBodies(count - this.mostAwake);
    this.moveIn();
    this.kernel.reserve(this.spareWords);
    this.kernel.recover();
    this.spareWords = HEADROOM_WORDS;
    this.mostAwake = Math.max(count, this.mostAwake);
    return this.kernel;
  }

  /** Notes that a step has stopped half way, and returns the error that it and all later steps throw. */
  fail(cause: unknown): Error {
    // Its half-filled blocks must not reach another world that shares the kernel.
    this.kernel.ints.fill(0, Start.Chains, Start.Narrow);
    const message = `${String(cause)}. The step was left half done, so this world cannot go on. Make a new one`;
    return (this.failure = new Error(message, { cause }));
  }

  /** Readies the kernel for a step of this world, and returns it. `moveIn` must have come since its tables last grew. */
  begin(): Kernel {
    const { state } = this;
    const { settings } = state;
    if (this.isGuest) this.moveInGrown();
    else this.moveIn();
    const { kernel } = this;
    const { doubles, ints } = kernel;
    for (let i = 0; i < CLEARED.length; i++) ints[CLEARED[i]] = 0;
    ints[Header.IsHuge] = +(state.bodies.awake.count > Fetch.MinBodies);
    ints[Header.Run] = Math.min(
      1 + Math.floor(state.bodies.awake.count / Fetch.BodiesPerRun),
      Fetch.LongestRun,
    );
    doubles[Setting.GravityX] = settings.gravityX;
    doubles[Setting.GravityY] = settings.gravityY;
    doubles[Setting.BounceSpeed] = settings.bounceSpeed;
    doubles[Setting.Now] = 0;
    if (this.written === settings) return kernel;
    // The rest never change.
    this.written = settings;
    doubles[Setting.TimeStep] = settings.timeStep;
    doubles[Setting.SubStep] = settings.subStep;
    doubles[Setting.Meter] = settings.unitsPerMeter;
    doubles[Setting.Slop] = settings.slop;
    doubles[Setting.ContactMargin] = settings.contactMargin;
    doubles[Setting.TouchDistance] = settings.touchDistance;
    doubles[Setting.ImpactTolerance] = settings.impactTolerance;
    doubles[Setting.CreepSpeed] = settings.creepSpeed;
    for (const subject of SUBJECTS) subject.writeSettings?.(settings, kernel);
    return kernel;
  }

  /** Brings in the tables that are not in the kernel's memory, and frees its blocks. */
  moveIn(): void {
    if (!this.isGuest || this.hasGrown(0, FIRST_GROWING)) {
      if (this.kernel.isShared) this.moveOutIfLarge();
      this.place(0);
    }
    this.moveInGrown();
  }

  /** The same in mid-step, for the tables that finding pairs may have enlarged. Lists keep their items. */
  moveInGrown(): void {
    if (this.hasGrown(FIRST_GROWING, TABLES.length)) this.placeGrown();
    this.kernel.ints[Header.Bottom] = this.kernel.ints[Header.Top] = this.end;
  }

  private placeGrown(): void {
    const { kernel } = this;
    const lists = LISTS.filter(({ growsInStep }) => growsInStep);
    const items = lists.map(({ word }) => copyOf(kernel.itemsOf(word).subarray(0, kernel.lengthOf(word))));
    this.place(FIRST_GROWING);
    lists.forEach(({ word }, i) => kernel.itemsOf(word).set(items[i]));
  }

  leave(first = 0): void {
    const { state, views, homes } = this;
    for (let i = first; i < TABLES.length; i++) {
      const view = views[i];
      if (TABLES[i].get(state) !== view) continue;
      if (homes[i].length === view.length && view.length > 0) homes[i].set(view);
      else homes[i] = copyOf(view);
      TABLES[i].set(state, homes[i]);
    }
    if (first > 0) return;
    this.isGuest = false;
    this.kernel.guest = undefined;
  }

  rebind(): void {
    const { state, views } = this;
    TABLES.forEach((table, i) => {
      if (table.get(state) === views[i]) table.set(state, this.view(i, views[i].byteOffset));
    });
  }

  /** Whether a store has replaced any of these tables. */
  private hasGrown(first: number, end: number): boolean {
    for (let i = first; i < end; i++) if (TABLES[i].get(this.state) !== this.views[i]) return true;
    return false;
  }

  private moveOutIfLarge(): void {
    let bytes = 0;
    for (const table of TABLES) bytes += table.get(this.state).byteLength;
    const own = claimKernel(this.kernel, bytes);
    if (!own) return;
    if (this.isGuest) this.leave();
    this.kernel = own;
  }

  /** Lays out the memory, and copies in the tables from `first` on. */
  private place(first: number): void {
    const { state, kernel, homes } = this;
    kernel.guest?.leave(first);

    this.end = Narrow.End;
    this.layOut(false);
    this.layOut(true);
    kernel.ints[Header.Top] = this.end;
    kernel.reserve(first === 0 ? this.spareWords : 0);

    for (let i = first; i < TABLES.length; i++) {
      const source = TABLES[i].get(state);
      const view = this.view(i, kernel.ints[TABLES[i].word]);
      view.set(source);
      homes[i] = kernel.isShared ? source : NO_INTS;
      TABLES[i].set(state, view);
    }
    kernel.guest = this;
    this.written = undefined;
    this.isGuest = true;
  }

  /** Gives addresses to the lists and tables that can grow within a step, or to the others. */
  private layOut(growing: boolean): void {
    const { state } = this;
    const lists = LISTS.filter(({ growsInStep }) => !!growsInStep === growing);
    for (const list of lists.filter(({ borrows }) => !borrows)) {
      const start = this.end;
      for (const { word, words, borrows } of lists)
        if (borrows === list.word) this.take(word, 4 * words(state));
      const borrowedEnd = this.end;
      this.end = start;
      this.take(list.word, 4 * list.words(state));
      this.end = Math.max(this.end, borrowedEnd);
    }
    for (const table of TABLES)
      if (!!table.growsInStep === growing) this.take(table.word, table.get(state).byteLength);
  }

  /** Takes `bytes` of the memory, and notes their address in a word of the header. */
  private take(word: number, bytes: number): void {
    this.kernel.ints[word] = this.end;
    this.end += (bytes + ALIGNMENT - 1) & -ALIGNMENT;
  }

  /** A view of the kernel's memory for a table as it now is. The last one serves again if it can. */
  private view(index: number, address: number): Numbers {
    const { buffer } = this.kernel.ints;
    const { length, constructor } = TABLES[index].get(this.state);
    const last = this.views[index];
    const fits = last.buffer === buffer && last.byteOffset === address && last.length === length;
    return (this.views[index] = fits
      ? last
      : new (constructor as ArrayType<Numbers>)(buffer, address, length));
  }
}
