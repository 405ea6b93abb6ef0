import {
  checkInteger,
  checkNonNegative,
  checkObject,
  checkOptions,
  checkRange,
  refuse,
} from '../math/checks.js';
import type { Vec2 } from '../math/vector.js';
import { unite } from './clip.js';
import { checkCorners, MAX_BITMAP_SIDE } from './limits.js';
import type { Region } from './region.js';
import { after, areaOf, before, cross, distance, type Ring } from './ring.js';
import { simplifyRing } from './simplify.js';

/** An `ImageData`, or anything like one. */
export interface Bitmap {
  /** Row by row: red, green, blue and alpha for each pixel, or one number for each. */
  readonly data: ArrayLike<number>;
  readonly width: number;
  readonly height: number;
}

/** What {@link traceBitmap} takes. */
export interface TraceOptions {
  /** A pixel is solid if its alpha, or its one number, is at least this. Default: 128. */
  threshold?: number;
  /** How far, in pixels, an outline may pass from the middle of a pixel's edge. 0 follows every step. Default: 1. */
  tolerance?: number;
}

/** Smoothing changes the area of an outline by no more than this share, so small and thin things keep their shape. */
const MAX_AREA_CHANGE = 0.05;

/** The outlines of a bitmap's solid pixels. The first pixel spans from (0, 0) to (1, 1), and y grows with the row. */
export function traceBitmap(bitmap: Bitmap, options: TraceOptions = {}): Region[] {
  const { threshold = 128, tolerance = 1 } = checkOptions(options, 'options', ['threshold', 'tolerance']);
  checkRange(threshold, 'threshold', 0, 255);
  checkNonNegative(tolerance, 'tolerance');
  return unite(findBlocks(bitmap, threshold)).map((solid) => {
    const [outline, ...holes] = solid.map((ring) => smooth(ring, tolerance).map(({ x, y }): Vec2 => [x, y]));
    return { outline, holes };
  });
}

/** Rectangles that cover the solid pixels: the runs of each row, joined with equal runs in the rows below. */
function findBlocks(bitmap: Bitmap, threshold: number): Ring[] {
  const { data, width, height } = checkObject(bitmap, 'bitmap');
  checkInteger(width, 'bitmap.width', 1, MAX_BITMAP_SIDE);
  checkInteger(height, 'bitmap.height', 1, MAX_BITMAP_SIDE);
  if (typeof data?.[0] !== 'number') refuse(data, 'bitmap.data', 'an array of numbers, typed or not');
  const stride = data.length / (width * height);
  if (stride !== 1 && stride !== 4) {
    const expected = `${4 * width * height} for RGBA, or ${width * height} for one number a pixel`;
    refuse(data.length, 'bitmap.data.length', expected, RangeError);
  }

  const blocks: { left: number; right: number; top: number; bottom: number }[] = [];
  const lastByLeft = new Map<number, (typeof blocks)[number]>();
  for (let y = 0; y < height; y++) {
    const first = (y * width + 1) * stride - 1;
    for (let x = 0; x < width; x++) {
      const left = x;
      while (x < width && data[first + x * stride] >= threshold) x++;
      if (x === left) continue;
      const above = lastByLeft.get(left);
      if (above?.right === x && above.bottom === y) above.bottom++;
      else lastByLeft.set(left, (blocks[blocks.length] = { left, right: x, top: y, bottom: y + 1 }));
    }
    // Each block has two corners of the outline, or more.
    checkCorners(2 * blocks.length, 'The outline of the solid pixels', 'Clean up or shrink the bitmap');
  }
  return blocks.map(({ left, right, top, bottom }) => [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ]);
}

/** Turns the stairs of an outline along pixels' edges into slopes. */
function smooth(stairs: Ring, tolerance: number): Ring {
  if (tolerance === 0) return stairs;
  const ring = cutSteps(stairs);
  const area = areaOf([stairs]);
  for (let allowed = tolerance; allowed > Math.min(tolerance / 2, 0.2); allowed /= 2) {
    const simple = simplifyRing(ring, allowed);
    if (Math.abs(areaOf([simple]) / area - 1) <= MAX_AREA_CHANGE) return simple;
  }
  return stairs;
}

/** Cuts both corners of each step of one pixel back by half a pixel. Other corners stay square. */
function cutSteps(stairs: Ring): Ring {
  const turns = stairs.map((point, i) => cross(before(stairs, i), point, after(stairs, i)));
  const startsStep = stairs.map(
    (point, i) => distance(point, after(stairs, i)) === 1 && turns[i] * turns[(i + 1) % stairs.length] < 0,
  );
  return stairs.flatMap((point, i) => {
    if (!startsStep[i] && !startsStep.at(i - 1)) return [point];
    return [before(stairs, i), after(stairs, i)].map(({ x, y }) => ({
      x: point.x + Math.sign(x - point.x) / 2,
      y: point.y + Math.sign(y - point.y) / 2,
    }));
  });
}
