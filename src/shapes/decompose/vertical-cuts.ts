// Each reflex corner gets a vertical cut to the edge above or below it. The sweep that found the boundary has
// noted those edges, so this takes linear time.
import type { Vec2 } from '../../math/vector.js';
import { type Boundary, type Edge, sideOf } from './boundary.js';

/** A convex piece that grows to the right. */
interface Piece {
  readonly points: Vec2[];
  /** Where its floor and its ceiling last bent. Measuring from there keeps slight bends from adding up unseen. */
  floor: Vec2;
  ceiling: Vec2;
}

/** The corners of convex pieces, in no order. Some pieces have no width. */
export function cutVertically({ junctions, tolerance }: Boundary): Vec2[][] {
  const pieces: Vec2[][] = [];
  /** The unfinished pieces, by the edge that is their floor. */
  const growing = new Map<Edge, Piece>();
  const pieceOn = (edge: Edge): Piece => growing.get(edge) as Piece;
  const begin = (edge: Edge, floor: Vec2, ceiling: Vec2): void => {
    const points = [floor, ceiling];
    pieces.push(points);
    growing.set(edge, { points, floor, ceiling });
  };

  for (const { at, ending, starting, below, above } of junctions) {
    if (ending.length + starting.length === 0) continue;
    const floor = below?.winding ? below : undefined;
    const ceiling = above && above.weight < 0 ? above : undefined;
    const [lastIn, firstOut, lastOut] = [ending.at(-1), starting.at(0), starting.at(-1)];
    for (const edge of ending) if (edge.winding) pieceOn(edge).points.push(at);
    const [under, over] = [floor && pieceOn(floor), ceiling && pieceOn(lastIn ?? (floor as Edge))];
    for (const edge of starting) if (edge.winding && edge !== lastOut) begin(edge, at, at);
    // Where edges only start or only end, the cut runs both ways.
    const isTip = !lastIn || !firstOut;
    const top = ceiling ? pointOn(ceiling, at) : at;

    if (floor && under) {
      const bend = isTip ? -1 : sideOf(at, under.ceiling, firstOut.to.at, tolerance);
      under.points.push(at);
      if (bend > 0) under.ceiling = at;
      if (bend < 0) {
        const bottom = pointOn(floor, at);
        under.points.push(bottom);
        begin(floor, bottom, firstOut ? at : top);
      }
    }
    if (over) {
      const bend = isTip || !lastOut ? 1 : sideOf(at, over.floor, lastOut.to.at, tolerance);
      if (bend > 0) over.points.push(top);
      if (bend < 0) over.floor = at;
      if (lastOut && bend > 0) begin(lastOut, at, top);
      else if (lastOut) growing.set(lastOut, over);
    }
  }
  return pieces;
}

/** The point of `edge` straight above or below `point`. */
function pointOn({ from: { at: a }, to: { at: b } }: Edge, [x]: Vec2): Vec2 {
  return x === b[0] ? b : [x, a[1] + ((b[1] - a[1]) * (x - a[0])) / (b[0] - a[0])];
}
