import { Clipper64, ClipType, FillRule, type Point64 } from 'clipper2-ts';
import { boundaryOf } from './boundary.js';
import { MAX_CROSSINGS } from './limits.js';
import { nest } from './nest.js';
import type { Point, Ring, Solid } from './ring.js';

/** Which points count as inside rings that overlap or cross, in the words of SVG. */
export type Rule = 'nonzero' | 'evenodd';

/** Is told of each crossing, and may return a reason to stop. */
type Judge = () => string | undefined;

/** With up to this many corners, the direction of the sweep does not matter. */
const FEW_CORNERS = 500;

/** The solids that `rings` enclose together. */
export function unite(rings: Ring[], rule: Rule = 'nonzero'): Solid[] {
  return run(ClipType.Union, rings, [], rule);
}

/** The solids that are inside `rings` and outside `removed`. */
export function subtract(rings: Ring[], removed: Ring[]): Solid[] {
  return run(ClipType.Difference, rings, removed, 'nonzero');
}

/** Throws if rings cross so often that clipping them would take long. By the even-odd rule, Clipper reports each crossing. */
export function checkCrossings(rings: Ring[], what: string): void {
  // It may report a corner that touches an edge as well.
  let allowed = rings.reduce((sum, ring) => sum + ring.length, MAX_CROSSINGS);
  const refusal = `${what} must cross at no more than ${MAX_CROSSINGS} places`;
  run(ClipType.Union, rings, [], 'evenodd', () => (--allowed < 0 ? refusal : undefined));
}

/** Clipper sweeps along y, and visits every edge that the line cuts at every corner. So a wide skyline is stood on end. */
function run(type: ClipType, subject: Ring[], clip: Ring[], rule: Rule, judge?: Judge): Solid[] {
  const operands = [boundaryOf(subject), boundaryOf(clip)];
  if (!isQuickerAlongX(operands.flat())) return sweep(type, operands, rule, judge);
  const turn = (lists: Ring[][], way: number): Ring[][] =>
    lists.map((rings) => rings.map((ring) => ring.map(({ x, y }) => ({ x: 0 - way * y, y: way * x + 0 }))));
  return turn(sweep(type, turn(operands, 1), rule, judge), -1);
}

function isQuickerAlongX(rings: Ring[]): boolean {
  if (rings.reduce((sum, ring) => sum + ring.length, 0) <= FEW_CORNERS) return false;
  const countVisits = (axis: 'x' | 'y'): number => {
    const levels = rings.map((ring) => ring.map((point) => point[axis]));
    const ranks = new Map([...new Set(levels.flat())].sort((a, b) => a - b).map((level, i) => [level, i]));
    const rankOf = (level: number | undefined): number => ranks.get(level as number) as number;
    let visits = 0;
    for (const ring of levels)
      ring.forEach((level, i) => (visits += Math.abs(rankOf(level) - rankOf(ring.at(i - 1)))));
    return visits;
  };
  return countVisits('x') < countVisits('y');
}

function sweep(type: ClipType, [subject, clip]: Ring[][], rule: Rule, judge?: Judge): Solid[] {
  const clipper = new Clipper64();
  clipper.preserveCollinear = false;
  clipper.addSubject(subject);
  clipper.addClip(clip);
  let refusal: string | undefined;
  // Clipper calls this where two edges cross. It truncates that point, which would make a vertical edge lean.
  clipper.zCallback = (a: Point, b: Point, c: Point, d: Point, crossing: Point64) => {
    if (a.x === b.x) crossing.x = a.x;
    else if (c.x === d.x) crossing.x = c.x;
    refusal = judge?.();
    // Clipper catches this, and returns false.
    if (refusal) throw new RangeError(refusal);
  };
  const rings: Ring[] = [];
  if (clipper.execute(type, rule === 'evenodd' ? FillRule.EvenOdd : FillRule.NonZero, rings))
    return nest(rings);
  throw new RangeError(refusal ?? 'The outlines could not be clipped');
}
