import { Box, boxesTouch, copyBox } from '../../broadphase/box.js';
import { type PairSink, SweepAndPrune } from '../../broadphase/sweep-and-prune.js';
import { IntList } from '../../math/buffers.js';
import { BoxChange } from '../colliders/collider-store.js';
import type { Simulation } from '../simulation.js';
import { NONE } from '../slots.js';
import { List } from '../solver/header.js';
import { addContact, findContact, refuseCrowd } from './pairing.js';
import { askWhetherToCollide } from './should-collide.js';

// One world steps at a time, so all share these.
const sweep = /* @__PURE__ */ new SweepAndPrune();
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
    const changed = kernel.lengthOf(List.Changed);
    index.stale ||= changed > 0;
    sweep.build(kernel.colliders, kernel.lengthOf(List.Colliders), colliders.boxes, colliders.changes);
    sweep.findPairs(this);
    for (let i = 0, at = kernel.startOf(List.Changed); i < changed; i++)
      this.pairWithResting(kernel.ints[at + i]);
    if (index.renewed.count > 0) this.pairRenewed();
  }

  /** Readies `cover`, since the boxes may have moved in memory. */
  resume(): void {
    sweep.follow(this.sim.colliders.boxes, this.sim.colliders.changes);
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
      sweep.query(boxes, at, found);
      sim.index.resting.query(boxes, at, found);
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

  private pairWithResting(collider: number): void {
    found.count = 0;
    this.sim.index.resting.query(this.sim.colliders.boxes, collider * Box.Size, found);
    if (found.count > 0) this.pairWithFound(collider);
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
      sweep.query(colliders.boxes, collider * Box.Size, found);
      index.resting.query(colliders.boxes, collider * Box.Size, found);
      this.pairWithFound(collider);
      this.sim.solver.kernel.append(List.Changed, collider);
    }
  }

  private pairWithFound(collider: number): void {
    this.keepNew(collider);
    for (let i = 0; i < found.count; i++) addContact(this.sim, collider, found.items[i]);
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
