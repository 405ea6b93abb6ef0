import { IntList } from '../../math/buffers.js';
import type { TouchRecord } from '../state/event-queue.js';
import { Crowds } from './crowds.js';
import { Touch } from './site.js';

/** Changes to one touch. */
export interface TouchAnswer {
  /** Each replaces the pair's mixed value until the two part. */
  restitution?: number;
  friction?: number;
  /** As `stopAtImpact`, for this hit: it stops the body with the `preSolve` collider or, if that is not dynamic, the other. */
  stop?: boolean;
}

/** The user's say in a touch that is about to begin. It never throws, and cannot change the world. */
export type TouchFilter = (touch: TouchRecord<string>) => TouchAnswer | false;

/** The part of the step's workspace that pairs and contacts use. */
export class ContactScratch {
  readonly touch = new Touch();
  /** Set for the length of a step. */
  preSolve: TouchFilter | undefined = undefined;
  readonly crowds = new Crowds();
  /** The active contacts with a sensor. The contact stage lists them for the impact stage. */
  readonly sensed = new IntList();
}
