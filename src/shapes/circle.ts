import { checkOptions, checkSize } from '../math/checks.js';
import { type Placement, Shape, shapeKeys } from './shape.js';

/** What `new Circle` takes. */
export interface CircleOptions extends Placement {
  radius: number;
}

const KEYS = /* @__PURE__ */ shapeKeys('radius');

/** A disc, centred on its position. */
export class Circle extends Shape {
  constructor(options: CircleOptions) {
    checkOptions(options, 'Circle options', KEYS);
    super([[0, 0]], checkSize(options.radius, 'radius'), options);
  }

  /** The radius before scaling. */
  get radius(): number {
    return this.coreRadius;
  }
  set radius(value: number) {
    this.reshape(this.core, checkSize(value, 'radius'));
  }
}
