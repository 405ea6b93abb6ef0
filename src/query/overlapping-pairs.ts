import { FloatBox } from '../broadphase/box.js';
import { scratchWords, sweepAndPrune } from '../broadphase/sweep-and-prune.js';
import { checkShape, type Shape } from '../shapes/shape.js';
import { overlaps } from './overlaps.js';
import { listOf } from './shape-index.js';

/**
 * Every pair of `shapes` that overlaps, or with `others`, every one of `shapes` with each of those that it overlaps. The pairs
 * are in the order of the lists. No shape pairs with itself.
 */
export function findOverlappingPairs(shapes: Iterable<Shape>, others?: Iterable<Shape>): [Shape, Shape][] {
  const read = (list: Iterable<Shape>, name: string): Shape[] =>
    Array.from(listOf(list, name), (shape) => checkShape(shape, name));
  const first = read(shapes, 'shapes');
  const all = others === undefined ? first : first.concat(read(others, 'others'));
  const count = all.length;
  const floats = new Float32Array(scratchWords(count) + count * FloatBox.Size);
  const boxes = floats.subarray(scratchWords(count));
  all.forEach(({ convex }, i) => {
    // Floats are finest near zero. Rounding keeps the order of numbers, so boxes that touch still do.
    const { minX, minY } = all[0].convex;
    boxes[i * FloatBox.Size + FloatBox.MinX] = convex.minX - minX;
    boxes[i * FloatBox.Size + FloatBox.MinY] = convex.minY - minY;
    boxes[i * FloatBox.Size + FloatBox.NegatedMaxX] = minX - convex.maxX;
    boxes[i * FloatBox.Size + FloatBox.NegatedMaxY] = minY - convex.maxY;
  });
  const found: number[] = [];
  sweepAndPrune(boxes, count, new Int32Array(floats.buffer), floats, {
    add(one, other) {
      const a = Math.min(one, other);
      const b = one + other - a;
      const isWanted = all === first || (a < first.length && b >= first.length);
      if (isWanted && all[a] !== all[b] && overlaps(all[a], all[b])) found.push(a * count + b);
    },
  });
  return Array.from(new Float64Array(found).sort(), (pair) => [
    all[Math.floor(pair / count)],
    all[pair % count],
  ]);
}
