import { IntList, NO_DOUBLES } from '../../math/buffers.js';
import type { ContactScratch } from '../contacts/scratch.js';
import { Group } from './group.js';
import { ImpactQueue } from './impact-queue.js';

/** What the impact stage keeps while it runs. Nothing in it outlasts a step. */
export class ImpactScratch {
  readonly queue = new ImpactQueue();
  /** The contacts that strike at the present instant, and the time of each. */
  readonly due = new IntList();
  dueTimes = NO_DOUBLES;
  /** The bodies that `preSolve` has told to stop at the present instant. */
  readonly stopped = new IntList();
  /** The bodies whose paths the present instant has changed. */
  readonly deflected = new IntList();
  /** The jointed bodies whose paths have been halted or shifted without their joints. */
  readonly jolted = new Set<number>();
  /** What takes part in the present impact. */
  readonly group = new Group();
  /** The change of velocity that is being given to a body. */
  readonly kick = { x: NaN, y: NaN, spin: NaN };
  /**
   * The kinetic energy that the present impact's jointed bodies have lost to interpolation. `advanceJointed` explains
   * it.
   */
  shortfall = NaN;

  /** It shares the scratch of the narrow phase. */
  constructor(readonly narrow: ContactScratch) {}
}
