import { IntList } from '../../math/buffers.js';
import type { ContactScratch } from '../contacts/scratch.js';
import type { ExactGroup } from '../solver/exact/exact-group.js';
import { ContactSite } from '../solver/rows/contact-rows.js';
import { ImpactQueue } from './impact-queue.js';

/** What the impact stage keeps while it runs. Nothing in it outlasts a step. */
export class ImpactScratch {
  readonly queue = new ImpactQueue();
  /** The contacts that strike at the present instant. */
  readonly due = new IntList();
  /** The contacts in which a kinematic body has given all that it may in this step. */
  readonly yielded = new IntList();
  /** The bodies that `preSolve` has told to stop at the present instant. */
  readonly stopped = new IntList();
  /** The bodies whose paths the present instant has changed. */
  readonly deflected = new IntList();
  /** The jointed bodies that have had a hard impact in this step. */
  readonly jolted = new Set<number>();
  /** The contact of an impact between two bodies alone. */
  readonly site = new ContactSite();
  /** The change of velocity that is being given to a body. */
  readonly kick = { x: NaN, y: NaN, spin: NaN };
  /** The energy that the jointed bodies of the present impact lack, since their velocities lie on chords. */
  shortfall = NaN;
  /** How many impacts on heaps are expected in this step, or have been met. */
  heapImpacts = 0;

  /** It shares the scratch of the narrow phase, and the solver's group. */
  constructor(
    readonly narrow: ContactScratch,
    readonly group: ExactGroup,
  ) {}
}
