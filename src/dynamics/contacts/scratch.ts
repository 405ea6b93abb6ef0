import { IntList } from '../../math/buffers.js';
import { Crowds } from './crowds.js';

/** How a touch began. */
export class Touch {
  /** Seconds into the step. */
  time = NaN;
  x = NaN;
  y = NaN;
  /** From the contact's A to its B. */
  normalX = NaN;
  normalY = NaN;
  speed = NaN;
  impulse = NaN;
}

/** The part of the step's workspace that pairs and contacts use. */
export class ContactScratch {
  readonly touch = new Touch();
  readonly crowds = new Crowds();
  /** The active contacts with a sensor. The contact stage lists them for the impact stage. */
  readonly sensed = new IntList();
}
