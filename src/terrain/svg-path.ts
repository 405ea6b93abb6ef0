import svgpath from 'svgpath';
import { checkChoice, checkNumber, checkOptions, checkSize, refuse } from '../math/checks.js';
import { MIN_SIZE } from '../math/limits.js';
import type { Vec2 } from '../math/vector.js';
import { checkCrossings, unite } from './clip.js';
import { bezier, countChords, type Curve, ellipticalArc } from './curves.js';
import { checkCorners, MAX_PATH_LENGTH } from './limits.js';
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

/** A line or a curve of a path, and its end as written. */
interface Stroke {
  readonly curve: Curve;
  readonly to: Vec2;
}

/** The outlines of what the `d` of an SVG path fills, in its own coordinates. Open subpaths are closed, as for filling. */
export function readSvgPath(d: string, options: SvgPathOptions = {}): Region[] {
  const given = checkOptions(options, 'options', ['tolerance', 'fillRule']);
  const rule = checkChoice(given.fillRule ?? 'nonzero', 'fillRule', ['nonzero', 'evenodd'] as const);
  const subpaths = parse(d);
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

/** The strokes of each subpath. The first of them has no length, and marks the start. */
function parse(d: string): Stroke[][] {
  if (typeof d !== 'string' || d.trimStart().startsWith('<'))
    refuse(d, 'd', "the text of a path's d attribute, such as 'M0 0h9v9z'");
  if (d.length > MAX_PATH_LENGTH) refuse(d.length, 'd.length', `at most ${MAX_PATH_LENGTH}`, RangeError);
  const path = svgpath(d);
  if (path.err) throw new SyntaxError(`d is not an SVG path: ${path.err.replace('SvgPath: ', '')}`);

  const subpaths: Stroke[][] = [];
  let isClosed = false;
  const begin = (to: Vec2): void => void subpaths.push([{ curve: bezier([to, to]), to }]);
  path
    .abs()
    .unshort()
    .iterate(([command, ...numbers], _, x, y) => {
      if (isClosed && command !== 'M') begin([x, y]);
      isClosed = command === 'Z';
      if (isClosed) return;
      for (const value of numbers) checkNumber(value, 'Each number of d');
      const points = readPoints(command, numbers, [x, y]);
      const to = points[points.length - 1];
      if (command === 'M') return begin(to);
      const curve = command === 'A' ? ellipticalArc([x, y], to, numbers) : bezier([[x, y], ...points]);
      subpaths[subpaths.length - 1].push({ curve, to });
    });
  return subpaths;
}

/** The control points of an absolute command, and then its end. */
function readPoints(command: string, numbers: number[], [x, y]: Vec2): Vec2[] {
  if (command === 'H') return [[numbers[0], y]];
  if (command === 'V') return [[x, numbers[0]]];
  if (command === 'A') return [numbers.slice(-2) as Vec2];
  // The parser knows a command of another library's too.
  if (!'MLQC'.includes(command)) throw new SyntaxError(`d is not an SVG path: bad command ${command}`);
  return numbers.flatMap((value, i): Vec2[] => (i % 2 === 0 ? [[value, numbers[i + 1]]] : []));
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
