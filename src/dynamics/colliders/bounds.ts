// The roomy boxes that the broad phase pairs up.
import { Box } from '../../broadphase/box.js';
import { BodyField } from '../bodies/body-store.js';
import { Phase, type Simulation } from '../simulation.js';

/** The box that `measurePath` found. */
export const swept = /* @__PURE__ */ new Float64Array(Box.Size);

/**
 * Sets `swept` to hold a collider along its body's path, from the body's `Time` to the end of the step, with
 * half the contact margin to spare. Between steps, it holds the collider where it is.
 */
export function measurePath(sim: Simulation, collider: number, body: number): void {
  const { data } = sim.bodies;
  const { settings } = sim;
  const geometry = sim.colliders.geometries[collider];
  const at = body * BodyField.Size;
  const time = sim.phase !== Phase.Idle ? settings.timeStep - data[at + BodyField.Time] : 0;
  const reach = data[at + BodyField.Reach];

  let minX = 0;
  let minY = 0;
  let maxX = 0;
  let maxY = 0;
  if (reach > 0) {
    const cos = data[at + BodyField.Cos];
    const sin = data[at + BodyField.Sin];
    const localX = geometry.centerX - data[at + BodyField.CenterX];
    const localY = geometry.centerY - data[at + BodyField.CenterY];
    const x = cos * localX - sin * localY;
    const y = sin * localX + cos * localY;
    const { halfWidth, halfHeight, spread } = geometry;
    const swing = Math.abs(data[at + BodyField.PathSpin]) * time * reach;
    const halfX = lesser(Math.abs(cos) * halfWidth + Math.abs(sin) * halfHeight, spread) + swing;
    const halfY = lesser(Math.abs(sin) * halfWidth + Math.abs(cos) * halfHeight, spread) + swing;
    minX = greater(x - halfX, -reach);
    minY = greater(y - halfY, -reach);
    maxX = lesser(x + halfX, reach);
    maxY = lesser(y + halfY, reach);
  }

  // A straight run and a sag bound the parabola. (t ± |t|) / 2 splits each by sign, with no branch.
  const runX = data[at + BodyField.PathX] * time;
  const runY = data[at + BodyField.PathY] * time;
  const sagX = 0.5 * data[at + BodyField.AccelerationX] * time * time;
  const sagY = 0.5 * data[at + BodyField.AccelerationY] * time * time;
  const padding = geometry.convex.radius + settings.contactMargin / 2;
  const middleX = data[at + BodyField.X] + (runX + sagX) / 2;
  const middleY = data[at + BodyField.Y] + (runY + sagY) / 2;
  const halfX = (Math.abs(runX) + Math.abs(sagX)) / 2 + padding;
  const halfY = (Math.abs(runY) + Math.abs(sagY)) / 2 + padding;
  swept[Box.MinX] = middleX - halfX + minX;
  swept[Box.MinY] = middleY - halfY + minY;
  swept[Box.MaxX] = middleX + halfX + maxX;
  swept[Box.MaxY] = middleY + halfY + maxY;
}

/** Whether the box at `boxes[at]` holds `swept`. */
export function holdsSwept(boxes: Float64Array, at: number): boolean {
  return (
    (+(boxes[at + Box.MinX] <= swept[Box.MinX]) &
      +(boxes[at + Box.MinY] <= swept[Box.MinY]) &
      +(boxes[at + Box.MaxX] >= swept[Box.MaxX]) &
      +(boxes[at + Box.MaxY] >= swept[Box.MaxY])) !==
    0
  );
}

/** Gives a collider a new box if its own does not hold the coming step, or is far too large. Returns whether. */
export function fitBox(sim: Simulation, collider: number, body: number): boolean {
  const { boxes, geometries } = sim.colliders;
  const { settings } = sim;
  const at = collider * Box.Size;
  measurePath(sim, collider, body);
  const size = swept[Box.MaxX] - swept[Box.MinX] + (swept[Box.MaxY] - swept[Box.MinY]);
  const present = boxes[at + Box.MaxX] - boxes[at + Box.MinX] + (boxes[at + Box.MaxY] - boxes[at + Box.MinY]);
  if (holdsSwept(boxes, at) && present < 2 * size) return false;

  // Leave a margin all round, and room for a little more of the same motion.
  const { data } = sim.bodies;
  const { innerRadius } = geometries[collider];
  const margin = lesser(settings.boundsMargin, innerRadius / 8);
  const runX = data[body * BodyField.Size + BodyField.PathX] * settings.timeStep;
  const runY = data[body * BodyField.Size + BodyField.PathY] * settings.timeStep;
  const steps = Math.abs(runX) + Math.abs(runY) < innerRadius ? 1 : 0;
  boxes[at + Box.MinX] = swept[Box.MinX] - margin + (steps * (runX - Math.abs(runX))) / 2;
  boxes[at + Box.MinY] = swept[Box.MinY] - margin + (steps * (runY - Math.abs(runY))) / 2;
  boxes[at + Box.MaxX] = swept[Box.MaxX] + margin + (steps * (runX + Math.abs(runX))) / 2;
  boxes[at + Box.MaxY] = swept[Box.MaxY] + margin + (steps * (runY + Math.abs(runY))) / 2;
  return true;
}

/** Grows the box at `boxes[at]` to hold `swept`. */
export function includeSwept(boxes: Float64Array, at: number): void {
  boxes[at + Box.MinX] = lesser(boxes[at + Box.MinX], swept[Box.MinX]);
  boxes[at + Box.MinY] = lesser(boxes[at + Box.MinY], swept[Box.MinY]);
  boxes[at + Box.MaxX] = greater(boxes[at + Box.MaxX], swept[Box.MaxX]);
  boxes[at + Box.MaxY] = greater(boxes[at + Box.MaxY], swept[Box.MaxY]);
}

// Math.min and Math.max also sort out NaN and -0, which makes them slower than these.

function lesser(a: number, b: number): number {
  return a < b ? a : b;
}

function greater(a: number, b: number): number {
  return a > b ? a : b;
}
