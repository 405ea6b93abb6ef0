import { checkChoice, checkOptions, checkSize } from '../math/checks.js';
import { MIN_SIZE } from '../math/limits.js';
import type { Vec2 } from '../math/vector.js';
import { checkCrossings, unite } from './clip.js';
import { countChords } from './curves.js';
import { checkCorners } from './limits.js';
import { parsePath, type Stroke } from './parse-path.js';
import type { Region } from './region.js';
import { boundsOf, type Point, powerOfTwoAbove } from './ring.js';
import { MAX_SIZE } from './square.js';

/** What {@link readSvgPath} takes. */
export interface SvgPathOptions {
  /** How far an edge may stray from its curve, in the path's units. Default: 0.25, or 1/2,000 of the path's size if that is less. */
  tolerance?: number;
  /** The path's `fill-rule`. Default: 'nonzero', as in SVG. */
  fillRule?: 'nonzero' | 'evenodd';
}

/** The outlines of what the `d` of an SVG path fills, in its own coordinates. Open subpaths are closed, as for filling. */
export function readSvgPath(d: string, options: SvgPathOptions = {}): Region[] {
  const given = checkOptions(options, 'options', ['tolerance', 'fillRule']);
  const rule = checkChoice(given.fillRule ?? 'nonzero', 'fillRule', ['nonzero', 'evenodd'] as const);
  const subpaths = parsePath(d);
  const size = measure(subpaths.flat());
  const tolerance = checkSize(
    given.tolerance ?? Math.max(Math.min(0.25, size / 2000), MIN_SIZE),
    'tolerance',
  );
  const corners = subpaths.flat().reduce((sum, { curve }) => sum + countChords(curve.bend, tolerance), 0);
  checkCorners(corners, 'The outlines of d', 'Raise tolerance, or simplify the path');

  // Corners go to the lattice for clipping, and come back as they were written.
  const unit = powerOfTwoAbove(size) / MAX_SIZE;
  const written = new Map<string, Vec2>();
  const toLattice = (point: Vec2): Point => {
    const [x, y] = point.map((value) => Math.round(value / unit));
    written.set(`${x} ${y}`, point);
    return { x, y };
  };
  const fromLattice = ({ x, y }: Point): Vec2 =>
    [...(written.get(`${x} ${y}`) ?? [x * unit, y * unit])] as Vec2;
  const rings = subpaths.map((strokes) =>
    strokes.flatMap((stroke) => flatten(stroke, tolerance)).map(toLattice),
  );
  checkCrossings(rings, 'The outlines of d');
  return unite(rings, rule).map((solid) => {
    const [outline, ...holes] = solid.map((ring) => ring.map(fromLattice));
    return { outline, holes };
  });
}

/** Roughly the larger side of the box round some strokes. */
function measure(strokes: Stroke[]): number {
  const points = strokes.flatMap(({ curve, to }) =>
    curve.bend > 0 ? [curve.at(1 / 3), curve.at(2 / 3), to] : [to],
  );
  const [min, max] = boundsOf(points.map(([x, y]) => ({ x, y })));
  return Math.max(max.x - min.x, max.y - min.y, MIN_SIZE);
}

/** The ends of a stroke's chords. */
function flatten({ curve, to }: Stroke, tolerance: number): Vec2[] {
  const chords = countChords(curve.bend, tolerance);
  return Array.from({ length: chords }, (_, i) => (i + 1 < chords ? curve.at((i + 1) / chords) : to));
}
