import { NO_INTS } from '../../math/buffers.js';
import type { State } from '../state/state.js';
import { Fetch, Header, Setting } from './header.js';
import { getKernel, type Guest, Kernel } from './kernel.js';
import type { Numbers, Subject } from './subject.js';
import { CONTACTS } from './subjects/contacts.js';
import { IMPACTS } from './subjects/impacts.js';
import { MOTION } from './subjects/motion.js';
import { PAIRS } from './subjects/pairs.js';
import { SOLVER } from './subjects/solver.js';

type NumbersType = new (buffer: ArrayBufferLike, offset: number, length: number) => Numbers;

const SUBJECTS: readonly Subject[] = [PAIRS, MOTION, CONTACTS, SOLVER, IMPACTS];
const LISTS = /* @__PURE__ */ SUBJECTS.flatMap(({ lists }) => lists);

/** The tables that cannot grow within a step, and then those that can. */
const TABLES = /* @__PURE__ */ (() =>
  SUBJECTS.flatMap(({ tables }) => tables).sort((a, b) => +!!a.growsInStep - +!!b.growsInStep))();
const FIRST_GROWING = /* @__PURE__ */ TABLES.findIndex(({ growsInStep }) => growsInStep);

/** A world whose tables take more bytes than this gets a kernel of its own, and is never moved out. */
const SHARED_BYTES = 256 * 1024;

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
  private isShared = true;
  /** The address at which blocks begin. */
  private end = 0;

  constructor(private readonly state: State) {
    this.kernel = getKernel(state.settings.backend);
  }

  /** Readies the kernel for a step of this world, and returns it. */
  begin(): Kernel {
    const { state } = this;
    const { settings } = state;
    if (this.isShared) this.moveOutIfLarge();
    this.moveIn();
    const { kernel } = this;
    const { doubles, ints } = kernel;
    for (let i = 0; i < LISTS.length; i++) ints[Header.ToLength + LISTS[i].word] = 0;
    ints[Header.IsHuge] = +(state.bodies.awake.count > Fetch.MinBodies);
    doubles[Setting.TimeStep] = settings.timeStep;
    doubles[Setting.SubStep] = settings.subStep;
    doubles[Setting.GravityX] = settings.gravityX;
    doubles[Setting.GravityY] = settings.gravityY;
    doubles[Setting.Slop] = settings.slop;
    doubles[Setting.ContactMargin] = settings.contactMargin;
    doubles[Setting.TouchDistance] = settings.touchDistance;
    doubles[Setting.BounceSpeed] = settings.bounceSpeed;
    doubles[Setting.CreepSpeed] = settings.creepSpeed;
    doubles[Setting.Now] = 0;
    for (let i = 0; i < SUBJECTS.length; i++) SUBJECTS[i].begin?.(state, kernel);
    return kernel;
  }

  /** Brings in the tables that are not in the kernel's memory, and frees its blocks. */
  moveIn(): void {
    const { kernel } = this;
    if (kernel.guest !== this) {
      kernel.guest?.leave();
      this.place(0);
    } else if (this.hasGrown(0, FIRST_GROWING)) this.place(0);
    this.moveInGrown();
  }

  /** The same in mid-step, for the tables that finding pairs may have enlarged. Lists keep their items. */
  moveInGrown(): void {
    if (this.hasGrown(FIRST_GROWING, TABLES.length)) this.placeGrown();
    this.kernel.ints[Header.Top] = this.end;
  }

  private placeGrown(): void {
    const { kernel } = this;
    const lists = LISTS.filter(({ growsInStep }) => growsInStep);
    const items = lists.map(({ word }) => kernel.itemsOf(word).slice(0, kernel.lengthOf(word)));
    this.place(FIRST_GROWING);
    lists.forEach(({ word }, i) => kernel.itemsOf(word).set(items[i]));
  }

  leave(first = 0): void {
    const { state, views, homes } = this;
    for (let i = first; i < TABLES.length; i++) {
      const view = views[i];
      if (TABLES[i].get(state) !== view) continue;
      if (homes[i].length === view.length && view.length > 0) homes[i].set(view);
      else homes[i] = view.slice();
      TABLES[i].set(state, homes[i]);
    }
    if (first === 0) this.kernel.guest = undefined;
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
    const { bodies, colliders, contacts } = this.state;
    if (
      bodies.data.byteLength +
        2 * colliders.data.byteLength +
        colliders.table.records.data.byteLength +
        contacts.ints.byteLength <
      SHARED_BYTES
    )
      return;
    if (this.kernel.guest === this) this.leave();
    this.isShared = false;
    try {
      this.kernel = new Kernel(this.kernel.backend, this.kernel.instantiate);
    } catch {
      // The host has run out of memories, and the world goes on taking turns.
    }
  }

  /** Lays out the memory, and copies in the tables from `first` on. */
  private place(first: number): void {
    const { state, kernel, homes } = this;
    if (kernel.guest === this) this.leave(first);

    this.end = Header.Size * 4;
    this.layOut(false);
    this.layOut(true);
    kernel.ints[Header.Top] = this.end;
    kernel.reserve(0);

    for (let i = first; i < TABLES.length; i++) {
      const source = TABLES[i].get(state);
      const view = this.view(i, kernel.ints[TABLES[i].word]);
      view.set(source);
      homes[i] = this.isShared ? source : NO_INTS;
      TABLES[i].set(state, view);
    }
    kernel.guest = this;
  }

  /** Gives addresses to the lists and tables that can grow within a step, or to the others. */
  private layOut(growing: boolean): void {
    const { state } = this;
    for (const list of LISTS) if (!!list.growsInStep === growing) this.take(list.word, 4 * list.words(state));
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
    return (this.views[index] = fits ? last : new (constructor as NumbersType)(buffer, address, length));
  }
}
