import type { BoundsTree, TreeCast } from '../../broadphase/bounds-tree.js';
import { Box, boxesTouch } from '../../broadphase/box.js';
import type { IntList } from '../../math/buffers.js';
import { FLOAT_ROUNDING } from '../../math/limits.js';

/**
 * The record of one box, in single precision so that more of them stay in the cache. `U` is the axis that the
 * strips cut, and `V` the one that they run along. Centres are measured from the least centre.
 */
const enum Entry {
  CenterU,
  CenterV,
  HalfU,
  HalfV,
  Id,
  Size,
}

/** The width of a strip, in mean spacings of the boxes. Wider ones are fewer to cross, but hold more to test. */
const STRIP_WIDTH = 2;
const CELLS_PER_BOX = 2;
/** A cast is widened by this share of the coordinates, so that rounding never loses a graze. */
const ROUNDING = 1e-13;

/**
 * Boxes of like size that never change, sorted by their centres into strips, and within each strip into cells.
 * A cast that runs across the strips meets one unbroken run of boxes in each. Those loads do not depend on
 * each other, as a tree's do, which makes it about twice as fast.
 */
export class Strips {
  /** How many boxes share a cell, as the average box finds it. Clustered boxes are better left in a tree. */
  readonly crowding: number;
  private readonly entries: Float32Array;
  /** The index of each cell's first entry, and one more for the end. */
  private readonly starts: Int32Array;
  private readonly stripCount: number;
  private readonly cellsPerStrip: number;
  /** The least centre, the size of a cell, and the greatest half size. */
  private readonly minU: number = NaN;
  private readonly minV: number = NaN;
  private readonly cellU: number = NaN;
  private readonly cellV: number = NaN;
  private readonly halfU: number = NaN;
  private readonly halfV: number = NaN;
  /** How far rounding may have moved a box. */
  private readonly slack: number = NaN;

  /** Sorts the boxes of `ids`, of which there is at least one. `axis` is 0 if `U` is x, and 1 if it is y. */
  constructor(
    ids: number[],
    boxes: Float64Array,
    private readonly axis: number,
  ) {
    const measure = (along: number, sign: number): number[] =>
      ids.map(
        (id) =>
          (boxes[id * Box.Size + Box.MaxX + along] + sign * boxes[id * Box.Size + Box.MinX + along]) / 2,
      );
    const least = (values: number[]): number => values.reduce((a, b) => Math.min(a, b));
    const greatest = (values: number[]): number => values.reduce((a, b) => Math.max(a, b));
    const [us, vs, halfUs, halfVs] = [
      measure(axis, 1),
      measure(1 - axis, 1),
      measure(axis, -1),
      measure(1 - axis, -1),
    ];
    this.minU = least(us);
    this.minV = least(vs);
    this.halfU = greatest(halfUs);
    this.halfV = greatest(halfVs);
    const spanU = greatest(us) - this.minU + this.halfU || 1;
    const spanV = greatest(vs) - this.minV + this.halfV || 1;
    const count = ids.length;
    const stripCount = (this.stripCount =
      Math.min(count, Math.ceil(Math.sqrt((count * spanU) / spanV) / STRIP_WIDTH)) | 0);
    const cellsPerStrip = (this.cellsPerStrip = Math.ceil((CELLS_PER_BOX * count) / stripCount) | 0);
    this.cellU = spanU / stripCount;
    this.cellV = spanV / cellsPerStrip;
    this.slack = ROUNDING * (Math.abs(this.minU) + Math.abs(this.minV)) + FLOAT_ROUNDING * (spanU + spanV);

    // A counting sort, filling each cell from its end.
    const cells = ids.map(
      (_, i) =>
        indexOf((us[i] - this.minU) / this.cellU, stripCount) * cellsPerStrip +
        indexOf((vs[i] - this.minV) / this.cellV, cellsPerStrip),
    );
    const starts = (this.starts = new Int32Array(stripCount * cellsPerStrip + 1));
    for (const cell of cells) starts[cell]++;
    this.crowding = cells.reduce((sum, cell) => sum + starts[cell], 0) / count;
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    const entries = (this.entries = new Float32Array(count * Entry.Size));
    cells.forEach((cell, i) => {
      const at = --starts[cell] * Entry.Size;
      entries[at + Entry.CenterU] = us[i] - this.minU;
      entries[at + Entry.CenterV] = vs[i] - this.minV;
      entries[at + Entry.HalfU] = halfUs[i];
      entries[at + Entry.HalfV] = halfVs[i];
      entries[at + Entry.Id] = ids[i];
    });
  }

  /** Appends to `out` the ids whose boxes, in `boxes`, touch the box at `boxes[at]`. */
  query(boxes: Float64Array, at: number, out: IntList): void {
    const { entries, starts, stripCount, cellsPerStrip, axis } = this;
    const looseU = this.halfU + this.slack;
    const looseV = this.halfV + this.slack;
    const firstCell = indexOf((boxes[at + Box.MinY - axis] - looseV - this.minV) / this.cellV, cellsPerStrip);
    const lastCell = indexOf((boxes[at + Box.MaxY - axis] + looseV - this.minV) / this.cellV, cellsPerStrip);
    const lastStrip = indexOf((boxes[at + Box.MaxX + axis] + looseU - this.minU) / this.cellU, stripCount);
    let strip = indexOf((boxes[at + Box.MinX + axis] - looseU - this.minU) / this.cellU, stripCount);
    for (; strip <= lastStrip; strip++) {
      const end = starts[strip * cellsPerStrip + lastCell + 1];
      for (let entry = starts[strip * cellsPerStrip + firstCell]; entry < end; entry++) {
        const id = entries[entry * Entry.Size + Entry.Id] | 0;
        if (boxesTouch(boxes, id * Box.Size, boxes, at)) out.push(id);
      }
    }
  }

  /**
   * Visits, roughly nearest first, each box that the cast may touch and that is still in `tree`.
   * The cast must run at least as much along `U` as along `V`.
   */
  cast(cast: TreeCast, tree: BoundsTree): void {
    const { entries, starts, stripCount, cellsPerStrip, cellU } = this;
    const isX = this.axis === 0;
    const u = (isX ? cast.originX : cast.originY) - this.minU;
    const v = (isX ? cast.originY : cast.originX) - this.minV;
    const directionU = isX ? cast.directionX : cast.directionY;
    const margin = ROUNDING * (Math.abs(u) + Math.abs(v) + cast.halfWidth + cast.halfHeight) + this.slack;
    const halfU = (isX ? cast.halfWidth : cast.halfHeight) + margin;
    const halfV = (isX ? cast.halfHeight : cast.halfWidth) + margin;
    const slope = directionU === 0 ? 0 : (isX ? cast.directionY : cast.directionX) / directionU;
    const steepness = Math.abs(slope);
    const speed = Math.abs(directionU);
    const step = 1 - 2 * +(directionU < 0);
    const girth = halfV + steepness * halfU;

    // How far from a strip's middle, and from the line there, the centre of a box that is touched can be.
    const looseU = cellU / 2 + this.halfU + halfU;
    const toCells = 1 / this.cellV;
    const looseCells = (girth + this.halfV + steepness * (cellU / 2 + this.halfU)) * toCells;
    let range = cast.limit * speed;
    let strip = indexOf((u - step * (this.halfU + halfU)) / cellU, stripCount);
    for (; strip >= 0 && strip < stripCount; strip += step) {
      const middle = (strip + 0.5) * cellU - u;
      if (step * middle - looseU > range) return;
      const cell = (v + slope * middle) * toCells;
      const first = starts[strip * cellsPerStrip + indexOf(cell - looseCells, cellsPerStrip)];
      const end = starts[strip * cellsPerStrip + indexOf(cell + looseCells, cellsPerStrip) + 1];
      for (let at = first * Entry.Size; at < end * Entry.Size; at += Entry.Size) {
        const along = entries[at + Entry.CenterU] - u;
        const aside = Math.abs(entries[at + Entry.CenterV] - v - slope * along);
        const half = entries[at + Entry.HalfU];
        const misses =
          +(aside > girth + entries[at + Entry.HalfV] + steepness * half) |
          +(step * along + half + halfU < 0) |
          +(step * along - half - halfU > range);
        if (misses) continue;
        const id = entries[at + Entry.Id] | 0;
        if (tree.has(id)) cast.visit(id);
        if (cast.limit < 0) return;
        range = cast.limit * speed;
      }
    }
  }
}

/** The whole number from 0 to `count - 1` whose unit interval is nearest to `value`. */
function indexOf(value: number, count: number): number {
  return value > 0 ? (value < count ? value | 0 : count - 1) : 0;
}
