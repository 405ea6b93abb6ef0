import { checkOptions, checkSize } from '../math/checks.js';
import type { Vec2 } from '../math/vector.js';
import { BaseShape, type Placement, shapeKeys } from './shape.js';

/** What `new Capsule` takes. */
export interface CapsuleOptions extends Placement {
  /** The distance between the centres of the two ends. */
  length: number;
  radius: number;
}

const KEYS = /* @__PURE__ */ shapeKeys('capsule');

/** A box with round ends, centred on its position and lying along its own y axis. */
export class Capsule extends BaseShape<'capsule'> {
  constructor(options: CapsuleOptions) {
    checkOptions(options, 'Capsule options', KEYS);
    super('capsule', centres(options.length), checkSize(options.radius, 'radius'), options);
  }

  /** The distance between the centres of the two ends, before scaling. */
  get length(): number {
    return 2 * this.core[1][1];
  }
  set length(value: number) {
    this.reshape(centres(value));
  }

  /** The radius before scaling. */
  get radius(): number {
    return this.coreRadius;
  }
  set radius(value: number) {
    this.reshape(this.core, checkSize(value, 'radius'));
  }
}

function centres(length: number): Vec2[] {
  const y = checkSize(length, 'length') / 2;
  return [
    [0, -y],
    [0, y],
  ];
}
