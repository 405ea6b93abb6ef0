import { NO_INTS } from '../../math/buffers.js';
import type { Simulation } from '../simulation.js';
import { REFIT_INTERVAL } from '../state/tuning.js';
import { Fetch, Header, List, Setting, Table } from './header.js';
import { type Guest, Kernel } from './kernel.js';
import { SolverBody } from './layout.js';

type Numbers = Float64Array | Int32Array | Uint8Array;
type NumbersType = new (buffer: ArrayBufferLike, offset: number, length: number) => Numbers;

/** A world whose tables take more bytes than this gets a kernel of its own, and is never moved out. */
const SHARED_BYTES = 256 * 1024;

/** The room that the kernel's memory leaves between things, in bytes: a cache line. */
const ALIGNMENT = 64;

/**
 * Keeps a world's tables in the kernel's memory, where the kernel and the stores both work on them. Small worlds
 * take turns in one memory, since a host allows only so many. A store that grows simply makes itself a new
 * array, which is moved in before the kernel next needs it.
 */
export class KernelBinding implements Guest {
  /** By table: its view of the kernel's memory, and the array that holds it while another world is there. */
  private readonly views: Numbers[] = new Array<Numbers>(Table.Count).fill(NO_INTS);
  private readonly homes: Numbers[] = new Array<Numbers>(Table.Count).fill(NO_INTS);
  private isShared = true;
  /** The address at which blocks begin. */
  private end = 0;

  constructor(private readonly sim: Simulation) {}

  /** Readies the kernel for a step of this world. */
  begin(): void {
    const { settings, solver } = this.sim;
    if (this.isShared) this.moveOutIfLarge();
    this.moveIn();
    const { doubles, ints } = solver.kernel;
    for (let list = 0; list < List.Count; list++) ints[Header.Lengths + list] = 0;
    const sinceRefit = this.sim.stepCount % REFIT_INTERVAL;
    ints[Header.IsHuge] = +(this.sim.bodies.awake.count > Fetch.MinBodies);
    ints[Header.IsRefit] = +(sinceRefit === 0);
    doubles[Setting.Lookahead] = (REFIT_INTERVAL - 1 - sinceRefit) * settings.timeStep;
    doubles[Setting.TimeStep] = settings.timeStep;
    doubles[Setting.SubStep] = solver.subStep;
    doubles[Setting.GravityX] = settings.gravityX;
    doubles[Setting.GravityY] = settings.gravityY;
    doubles[Setting.Slop] = settings.slop;
    doubles[Setting.ContactMargin] = settings.contactMargin;
    doubles[Setting.TouchDistance] = settings.touchDistance;
    doubles[Setting.BoundsMargin] = settings.boundsMargin;
    doubles[Setting.BounceSpeed] = settings.bounceSpeed;
    doubles[Setting.CreepSpeed] = settings.creepSpeed;
    doubles[Setting.SleepSpeed] = settings.allowSleep ? settings.sleepSpeed : -1;
  }

  /** Brings in the tables that are not in the kernel's memory, and frees its blocks. */
  moveIn(): void {
    const { kernel } = this.sim.solver;
    let first = 0;
    if (kernel.guest !== this) kernel.guest?.leave();
    else while (first < Table.Count && this.table(first) === this.views[first]) first++;
    // The contacts come last, so that they can grow in mid-step and leave the rest, lists included, in place.
    if (first < Table.Count) this.place(first < Table.Contacts ? 0 : Table.Contacts);
    kernel.ints[Header.Top] = this.end;
  }

  leave(first = 0): void {
    const { views, homes } = this;
    for (let table = first; table < Table.Count; table++) {
      const view = views[table];
      if (this.table(table) !== view) continue;
      if (homes[table].length === view.length && view.length > 0) homes[table].set(view);
      else homes[table] = view.slice();
      this.table(table, homes[table]);
    }
    if (first === 0) this.sim.solver.kernel.guest = undefined;
  }

  rebind(): void {
    for (let table = 0; table < Table.Count; table++) {
      const view = this.views[table];
      if (this.table(table) === view) this.table(table, this.view(table, view.byteOffset));
    }
  }

  private moveOutIfLarge(): void {
    const { solver, bodies, colliders, contacts } = this.sim;
    if (bodies.data.byteLength + 2 * colliders.data.byteLength + contacts.ints.byteLength < SHARED_BYTES)
      return;
    if (solver.kernel.guest === this) this.leave();
    this.isShared = false;
    try {
      solver.kernel = new Kernel(solver.kernel.backend, solver.kernel.instantiate);
    } catch {
      // The host has run out of memories, and the world goes on taking turns.
    }
  }

  /** Lays out the memory, and copies in the tables from `first` on. */
  private place(first: Table): void {
    const { bodies, colliders, contacts, solver } = this.sim;
    const { kernel } = solver;
    const { homes } = this;
    if (kernel.guest === this) this.leave(first);

    this.end = Header.Size * 4;
    for (let list = 0; list < List.NeedsManifold; list++) {
      // A body that wakes in mid-step may stray twice.
      const { capacity } = (list < List.SolverBodies ? colliders : bodies).slots;
      this.take(Header.Lists + list, (list === List.Deflected ? 8 : 4) * capacity);
    }
    this.take(Header.SolverBodies, 4 * SolverBody.Size * bodies.slots.capacity);
    for (let table = 0; table < Table.Count; table++)
      this.take(Header.Tables + table, this.table(table).byteLength);
    for (let list = List.NeedsManifold; list < List.Count; list++)
      this.take(Header.Lists + list, 4 * contacts.slots.capacity);
    kernel.ints[Header.Top] = this.end;
    kernel.reserve(0);

    for (let table = first; table < Table.Count; table++) {
      const source = this.table(table);
      const view = this.view(table, kernel.ints[Header.Tables + table]);
      view.set(source);
      homes[table] = this.isShared ? source : NO_INTS;
      this.table(table, view);
    }
    kernel.guest = this;
  }

  /** Takes `bytes` of the memory, and notes their address in a word of the header. */
  private take(word: number, bytes: number): void {
    this.sim.solver.kernel.ints[word] = this.end;
    this.end += (bytes + ALIGNMENT - 1) & -ALIGNMENT;
  }

  /** A view of the kernel's memory for a table as it now is. The last one serves again if it can. */
  private view(table: Table, address: number): Numbers {
    const { buffer } = this.sim.solver.kernel.ints;
    const { length, constructor } = this.table(table);
    const last = this.views[table];
    const fits = last.buffer === buffer && last.byteOffset === address && last.length === length;
    return (this.views[table] = fits ? last : new (constructor as NumbersType)(buffer, address, length));
  }

  /** The array that a store holds for a table. Given a `replacement`, the store takes that. */
  private table(table: Table, replacement?: Numbers): Numbers {
    const { bodies, colliders, joints, contacts } = this.sim;
    const doubles = replacement as Float64Array | undefined;
    const ints = replacement as Int32Array | undefined;
    switch (table) {
      case Table.Bodies:
        return doubles ? (bodies.data = doubles) : bodies.data;
      case Table.BodyMeta:
        return ints ? (bodies.meta = ints) : bodies.meta;
      case Table.Awake:
        return ints ? (bodies.awake.items = ints) : bodies.awake.items;
      case Table.Colliders:
        return doubles ? (colliders.data = doubles) : colliders.data;
      case Table.ColliderMeta:
        return ints ? (colliders.meta = ints) : colliders.meta;
      case Table.Boxes:
        return doubles ? (colliders.boxes = doubles) : colliders.boxes;
      case Table.PreviousBoxes:
        return doubles ? (colliders.previousBoxes = doubles) : colliders.previousBoxes;
      case Table.Changes:
        return replacement ? (colliders.changes = replacement as Uint8Array) : colliders.changes;
      case Table.Joints:
        return doubles ? (joints.data = doubles) : joints.data;
      case Table.Contacts:
        return ints ? contacts.setWords(ints) : contacts.ints;
      default:
        return ints ? (contacts.active.items = ints) : contacts.active.items;
    }
  }
}
