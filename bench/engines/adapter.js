import { Unsupported } from '../simulation.js';

/**
 * An engine is `{ createWorld({ gravity, sleep, tuned, topSpeed }) }`. With `tuned`, which the accuracy cases
 * set, a peer gets every setting that helps its bounces and bullets, whatever that costs. For the timing of single
 * calls, an engine also has its `library`, and a world its `native` one.
 *
 * @typedef {{ x: number, y: number, dx: number, dy: number, length: number }} Cast The direction is a unit.
 *
 * @typedef {object} WorldAdapter
 * @property {(body) => unknown} add Returns a handle.
 * @property {(handle) => void} remove
 * @property {(a, b, joint) => void} join Takes the handles of the joint's two bodies.
 * @property {() => void} step
 * @property {(handle) => { x, y, rotation, vx, vy, spin, awake }} read
 * @property {() => number} countBodies
 * @property {(handle, vx, vy) => void} [setVelocity]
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

/** Gives up on a scene that uses something which this adapter does not translate. */
export function notAdapted(what) {
  throw new Unsupported(`its adapter has no ${what}`);
}

/** For an adapter that translates only the common fields of a body. */
export function requirePlainBody({ filter, damping, asleep, allowSleep }) {
  if (filter) notAdapted('collision filters');
  if (damping !== 0) notAdapted('damping');
  if (asleep || !allowSleep) notAdapted('sleep settings for one body');
}

/** For an adapter whose joints have neither motor nor spring, and are made between unrotated bodies. */
export function requirePlainJoint({ a, b, motor, spring }) {
  if (motor) notAdapted('motors');
  if (spring) notAdapted('springs');
  if (a.rotation || b.rotation) notAdapted('joints between rotated bodies');
}

/** A joint's two anchors, each as `{ x, y }` in the frame of its body as that was made. */
export function localAnchors({ a, b, at, to = at }) {
  return [toLocal(a, at), toLocal(b, to)];
}

function toLocal({ x = 0, y = 0, rotation = 0 }, [worldX, worldY]) {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const [dx, dy] = [worldX - x, worldY - y];
  return { x: cos * dx + sin * dy, y: cos * dy - sin * dx };
}
