// Fills an outline that crosses itself as Tiled paints it: a point is inside if a ray from it crosses an odd
// number of edges. Between the heights of all corners and crossings, the inside is a row of trapezoids.
import { turn, type Vec2 } from '../math/vector.js';

/** Its ends, in order of y. */
type Edge = readonly [Vec2, Vec2];

interface Trapezoid {
  left: Edge;
  right: Edge;
  top: number;
  bottom: number;
}

/** Trapezoids that cover the inside of `outline`. Some are triangles, with a corner repeated. */
export function fillEvenOdd(outline: readonly Vec2[]): Vec2[][] {
  const edges = outline.map((from, i): Edge => {
    const to = outline[(i + 1) % outline.length];
    return from[1] < to[1] ? [from, to] : [to, from];
  });
  const heights = [...new Set([...outline.map(([, y]) => y), ...findCrossings(edges)])].sort((a, b) => a - b);

  const trapezoids: Trapezoid[] = [];
  const lastByLeft = new Map<Edge, Trapezoid>();
  for (let i = 1; i < heights.length; i++) {
    const [top, bottom] = [heights[i - 1], heights[i]];
    const middle = (top + bottom) / 2;
    const sides = edges.filter(([from, to]) => from[1] <= top && to[1] >= bottom);
    sides.sort((a, b) => pointAt(a, middle)[0] - pointAt(b, middle)[0]);
    for (let side = 1; side < sides.length; side += 2) {
      const [left, right] = [sides[side - 1], sides[side]];
      const above = lastByLeft.get(left);
      if (above?.right === right && above.bottom === top) above.bottom = bottom;
      else lastByLeft.set(left, (trapezoids[trapezoids.length] = { left, right, top, bottom }));
    }
  }
  return trapezoids.map(({ left, right, top, bottom }) => [
    pointAt(left, top),
    pointAt(right, top),
    pointAt(right, bottom),
    pointAt(left, bottom),
  ]);
}

function pointAt([from, to]: Edge, y: number): Vec2 {
  return [from[0] + ((to[0] - from[0]) * (y - from[1])) / (to[1] - from[1]), y];
}

/** The height of each point where two edges cross. */
function findCrossings(edges: readonly Edge[]): number[] {
  return edges.flatMap(([a, b], i) =>
    edges.slice(0, i).flatMap(([c, d]) => {
      const [before, after] = [turn(c, d, a), turn(c, d, b)];
      const isCrossing = before * after < 0 && turn(a, b, c) * turn(a, b, d) < 0;
      return isCrossing ? [a[1] + ((b[1] - a[1]) * before) / (before - after)] : [];
    }),
  );
}
