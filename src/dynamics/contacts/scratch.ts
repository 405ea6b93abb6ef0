import { Box } from '../../broadphase/box.js';
import { IntList } from '../../math/buffers.js';
import { SweepPair } from '../../narrowphase/sweep-pair.js';
import { ImpactSearch } from '../../narrowphase/time-of-impact.js';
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

/** The point on a static surface that is being tried for a seam, measured from its body, and its normal. */
class SeamProbe {
  x = NaN;
  y = NaN;
  normalX = NaN;
  normalY = NaN;
}

/** The part of the step's workspace that pairs and contacts use. */
export class ContactScratch {
  /** The two shapes, with their paths, of the contact that was last loaded. */
  readonly pair = new SweepPair();
  /** What to look for in `pair`. */
  readonly search = new ImpactSearch();
  readonly touch = new Touch();
  readonly crowds = new Crowds();
  /** The active contacts with a sensor. The contact stage lists them for the impact stage. */
  readonly sensed = new IntList();
  readonly probe = new SeamProbe();
  readonly region = new Float64Array(Box.Size);
  readonly neighbours = new IntList();
}
