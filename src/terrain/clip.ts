import { Clipper64, ClipType, FillRule, type Point64, type PolyPath64, PolyTree64 } from 'clipper2-ts';
import { boundaryOf } from './boundary.js';
import { MAX_CROSSINGS } from './limits.js';
import type { Point, Ring, Solid } from './ring.js';

/** Which points count as inside rings that overlap or cross, in the words of SVG. */
export type Rule = 'nonzero' | 'evenodd';

/** The solids that `rings` enclose together. */
export function unite(rings: Ring[], rule: Rule = 'nonzero'): Solid[] {
  return run(ClipType.Union, rings, [], rule);
}

/** The solids that are inside `rings` and outside `removed`. */
export function subtract(rings: Ring[], removed: Ring[]): Solid[] {
  return run(ClipType.Difference, rings, removed, 'nonzero');
}

function run(type: ClipType, subject: Ring[], clip: Ring[], rule: Rule): Solid[] {
  const clipper = new Clipper64();
  clipper.preserveCollinear = false;
  clipper.addSubject(boundaryOf(subject));
  clipper.addClip(boundaryOf(clip));
  const mostMeetings = subject.reduce((sum, ring) => sum + ring.length, MAX_CROSSINGS);
  let meetings = 0;
  // Clipper calls this where two edges meet. It truncates that point, which would make a vertical edge lean.
  clipper.zCallback = (a: Point, b: Point, c: Point, d: Point, meeting: Point64) => {
    if (a.x === b.x) meeting.x = a.x;
    else if (c.x === d.x) meeting.x = c.x;
    if (++meetings > mostMeetings)
      throw new RangeError(`outlines must cross at no more than ${MAX_CROSSINGS} places`);
  };
  const tree = new PolyTree64();
  if (!clipper.execute(type, rule === 'evenodd' ? FillRule.EvenOdd : FillRule.NonZero, tree))
    throw new Error('The outlines could not be clipped');

  const outer = childrenOf(tree);
  const solids: Solid[] = [];
  // The islands in a hole join the list as it is read.
  for (const node of outer) {
    const holes = childrenOf(node);
    solids.push([node, ...holes].map(({ polygon }) => polygon as Ring));
    for (const hole of holes) for (const island of childrenOf(hole)) outer.push(island);
  }
  return solids;
}

function childrenOf(node: PolyPath64): PolyPath64[] {
  const children: PolyPath64[] = [];
  for (let i = 0; i < node.count; i++) children.push(node.child(i));
  return children;
}
