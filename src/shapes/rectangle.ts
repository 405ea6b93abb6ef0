import { checkOptions, checkSize } from '../math/checks.js';
import type { Vec2 } from '../math/vector.js';
import { type Placement, Shape, shapeKeys } from './shape.js';

/** What `new Rectangle` takes. The sizes are full sizes. */
export interface RectangleOptions extends Placement {
  width: number;
  height: number;
}

const KEYS = /* @__PURE__ */ shapeKeys('width', 'height');

/** A box, centred on its position. */
export class Rectangle extends Shape {
  constructor(options: RectangleOptions) {
    checkOptions(options, 'Rectangle options', KEYS);
    super(corners(options.width, options.height), 0, options);
  }

  /** The full size along the shape's own x axis, before scaling. */
  get width(): number {
    return -2 * this.core[0][0];
  }
  set width(value: number) {
    this.reshape(corners(value, this.height));
  }

  /** The full size along the shape's own y axis, before scaling. */
  get height(): number {
    return -2 * this.core[0][1];
  }
  set height(value: number) {
    this.reshape(corners(this.width, value));
  }

  /** The corners as placed, counter-clockwise. */
  getVertices(): Vec2[] {
    return this.placedCorners();
  }
}

function corners(width: number, height: number): Vec2[] {
  const x = checkSize(width, 'width') / 2;
  const y = checkSize(height, 'height') / 2;
  return [
    [-x, -y],
    [x, -y],
    [x, y],
    [-x, y],
  ];
}
