/**
 * An engine is `{ createWorld({ gravity, sleep, tuned, topSpeed }) }`. With `tuned`, which the accuracy cases
 * set, a peer gets every setting that helps its bounces and bullets, whatever that costs.
 *
 * @typedef {{ x: number, y: number, dx: number, dy: number, length: number }} Cast The direction is a unit.
 *
 * @typedef {object} WorldAdapter
 * @property {(body) => unknown} add Returns a handle.
 * @property {(handle) => void} remove
 * @property {(a, b, x, y) => void} hinge Joins two unrotated bodies at a world point.
 * @property {() => void} step
 * @property {(handle) => { x, y, rotation, vx, vy, awake }} read
 * @property {() => number} countBodies
 * @property {(cast: Cast) => number} [castRay] The distance to the nearest hit, or Infinity.
 * @property {(box, cast: Cast) => number} [sweep] Likewise, for an upright box.
 * @property {() => Uint8Array} [snapshot]
 * @property {(bytes) => void} [restore]
 * @property {() => void} [free]
 */

export const TIME_STEP = 1 / 60;

/** Converts each shape once, as a program that makes many like bodies would. */
export function oncePerShape(convert) {
  const converted = new WeakMap();
  return (shape) => {
    if (!converted.has(shape)) converted.set(shape, convert(shape));
    return converted.get(shape);
  };
}

/** A body's shapes, as a list. */
export const shapesOf = ({ shape }) => (Array.isArray(shape) ? shape : [shape]);
