import { checkNonNegative, checkOptions, checkSize } from '../math/checks.js';
import type { Vec2 } from '../math/vector.js';
import { BaseShape, type Placement, shapeKeys } from './shape.js';

/** What `new Rectangle` takes. The sizes are full sizes. */
export interface RectangleOptions extends Placement {
  width: number;
  height: number;
  /** Grows the outline by this much all round, which rounds its corners. Default: 0. */
  radius?: number;
}

const KEYS = /* @__PURE__ */ shapeKeys('rectangle');

/** A box, centred on its position. */
export class Rectangle extends BaseShape<'rectangle'> {
  constructor(options: RectangleOptions) {
    const { radius = 0 } = checkOptions(options, 'Rectangle options', KEYS);
    super(
      'rectangle',
      corners(options.width, options.height),
      checkNonNegative(radius, 'radius') + 0,
      options,
    );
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

  /** How far the outline is grown, with round corners, before scaling. */
  get radius(): number {
    return this.coreRadius;
  }
  set radius(value: number) {
    this.reshape(this.core, checkNonNegative(value, 'radius') + 0);
  }

  /** The corners as placed, counter-clockwise. `radius` does not move them. */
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
