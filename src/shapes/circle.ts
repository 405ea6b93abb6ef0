import { checkOptions, checkSize } from '../math/checks.js';
import { BaseShape, type Placement, shapeKeys } from './shape.js';

/** What `new Circle` takes. */
export interface CircleOptions extends Placement {
  radius: number;
}

const KEYS = /* @__PURE__ */ shapeKeys('circle');

/** A disc, centred on its position. */
export class Circle extends BaseShape<'circle'> {
  constructor(options: CircleOptions) {
    checkOptions(options, 'Circle options', KEYS);
    super('circle', [[0, 0]], checkSize(options.radius, 'radius'), options);
  }

  /** The radius before scaling. */
  get radius(): number {
    return this.coreRadius;
  }
  set radius(value: number) {
    this.reshape(this.core, checkSize(value, 'radius'));
  }
}
