import { Box, boxesTouch, copyBox } from '../../broadphase/box.js';
import { type PairSink, SweepAndPrune } from '../../broadphase/sweep-and-prune.js';
import { IntList } from '../../math/buffers.js';
import { BodyFlag } from '../state/body-store.js';
import { BoxChange } from '../state/collider-store.js';
import type { Simulation } from '../simulation.js';
import { NONE } from '../state/slots.js';
import { List } from '../kernel/header.js';
import { addContact, findContact, refuseCrowd } from './pairing.js';
import { askWhetherToCollide } from './should-collide.js';

/** Finding one collider's pairs by a query costs about as much as sweeping this many. */
const QUERY_COST = 4;

/** Up to this many awake colliders are swept in every step. */
const MAX_SWEPT_ALWAYS = 64;

// One world steps at a time, so all share these.
const sweep = /* @__PURE__ */ new SweepAndPrune();
/** The world whose awake colliders the sweep holds. */
let sweptBy: Simulation | undefined;
const found = /* @__PURE__ */ new IntList();

/**
 * Keeps one contact for each pair of boxes that touch. A pair is new if its boxes did not touch before,
 * so telling new from known takes no table.
 */
export class PairFinder implements PairSink {
  constructor(private readonly sim: Simulation) {}

  /** Makes the contacts that are missing, once the kernel has fitted the boxes to the coming step. */
  findPairs(): void {
    const { colliders, index } = this.sim;
    const { kernel } = this.sim.solver;
    const { ints } = kernel;
    const count = kernel.lengthOf(List.Colliders);
    const first = kernel.startOf(List.Changed);
    const end = first + kernel.lengthOf(List.Changed);
    index.stale ||= end > first;
    // The choice of method decides the order of new pairs, so it must not depend on what the sweep still holds.
    const fewMoved = count > MAX_SWEPT_ALWAYS && (end - first) * QUERY_COST < count;
    if (fewMoved && sweptBy === this.sim && sweep.updates < 2 * count) {
      this.resume();
      for (let at = first; at < end; at++) sweep.update(ints[at]);
    } else sweep.build(kernel.colliders, count, colliders.boxes, colliders.changes);
    sweptBy = this.sim;

    if (!fewMoved) sweep.findPairs(this);
    for (let at = first; at < end; at++) {
      found.count = 0;
      if (fewMoved) this.findAwake(ints[at], true);
      this.pairWithResting(ints[at]);
    }
    if (index.renewed.count > 0) this.pairRenewed();
  }

  /** Readies the queries of the sweep, since the boxes may have moved in memory. */
  resume(): void {
    sweep.follow(this.sim.colliders.boxes);
  }

  /** Says that an awake collider may be missing from the sweep. */
  forget(): void {
    if (sweptBy === this.sim) sweptBy = undefined;
  }

  addPair(a: number, b: number): void {
    if (this.isNew(a, b)) addContact(this.sim, a, b);
  }

  /** Grows the boxes of a body whose path has changed, and adds the contacts that this makes to the active list. */
  cover(body: number): void {
    const { sim } = this;
    const { colliders } = sim;
    const { boxes, previousBoxes } = colliders;
    for (
      let collider = sim.bodies.firstCollider(body);
      collider !== NONE;
      collider = colliders.next(collider)
    ) {
      const at = collider * Box.Size;
      if (!sim.solver.kernel.run.fitBox(collider, body, 1)) continue;
      found.count = 0;
      this.findAwake(collider, false);
      sim.restingSearch.findNear(collider, found);
      this.keepNew(collider);
      for (let i = 0; i < found.count; i++) {
        const contact = addContact(sim, collider, found.items[i]);
        if (contact !== NONE && sim.shouldCollide) askWhetherToCollide(sim, contact);
      }
      copyBox(boxes, at, previousBoxes, at);
      sweep.update(collider);
      sim.index.stale = true;
    }
  }

  /** Takes in a collider that has woken in the middle of the step. */
  admit(collider: number): void {
    sweep.update(collider);
  }

  private isNew(a: number, b: number): boolean {
    const { previousBoxes, changes } = this.sim.colliders;
    if ((changes[a] | changes[b]) & BoxChange.Renewed) {
      // In a crowd, looking for the contact would cost far more than refusing it.
      return !refuseCrowd(this.sim, a, b) && findContact(this.sim, a, b) === NONE;
    }
    return !boxesTouch(previousBoxes, a * Box.Size, previousBoxes, b * Box.Size);
  }

  /** Fills `found` with the awake colliders that are new to one. With `once`, of two that have moved only the older finds the other. */
  private findAwake(collider: number, once: boolean): void {
    const { bodies, colliders } = this.sim;
    sweep.query(colliders.boxes, collider * Box.Size, found);
    const { items } = found;
    let count = 0;
    for (let i = 0; i < found.count; i++) {
      const other = items[i];
      if (other === collider || !this.isNew(collider, other)) continue;
      // A sweep from an earlier step may hold colliders that have gone or fallen asleep.
      if (!colliders.handles[other] || !(bodies.flags(colliders.body(other)) & BodyFlag.Awake)) continue;
      if (!once || colliders.changes[other] === 0 || colliders.id(other) > colliders.id(collider))
        items[count++] = other;
    }
    found.count = count;
  }

  /** Also pairs with what is in `found` already. */
  private pairWithResting(collider: number): void {
    this.sim.restingSearch.findNear(collider, found);
    if (found.count === 0) return;
    this.keepNew(collider);
    for (let i = 0; i < found.count; i++) addContact(this.sim, collider, found.items[i]);
  }

  /** Static and sleeping colliders that are new or changed meet the others, of both sorts. */
  private pairRenewed(): void {
    const { colliders, index } = this.sim;
    const { items, count } = index.renewed;
    const renewed = [...new Set(items.subarray(0, count))].filter(
      (collider) => colliders.changes[collider] !== 0 && index.resting.has(collider),
    );
    index.renewed.count = 0;
    for (const collider of renewed.sort((a, b) => colliders.id(a) - colliders.id(b))) {
      colliders.changes[collider] = BoxChange.Renewed;
      found.count = 0;
      this.findAwake(collider, false);
      this.pairWithResting(collider);
      this.sim.solver.kernel.append(List.Changed, collider);
    }
  }

  /** Cuts `found` down to the colliders that are new to this one, in id order, whatever order they came in. */
  private keepNew(collider: number): void {
    const { colliders } = this.sim;
    const { items } = found;
    let count = 0;
    for (let i = 0; i < found.count; i++) {
      if (items[i] !== collider && this.isNew(collider, items[i])) items[count++] = items[i];
    }
    found.count = count;
    // Shell sort: as quick as insertion on the usual two or three, and never quadratic on thousands.
    for (let stride = count >> 1; stride > 0; stride = stride === 2 ? 1 : (stride * 0.45) | 0) {
      for (let i = stride; i < count; i++) {
        const item = items[i];
        let j = i;
        for (; j >= stride && colliders.id(items[j - stride]) > colliders.id(item); j -= stride)
          items[j] = items[j - stride];
        items[j] = item;
      }
    }
  }
}
