import { type SVGCommand, SVGPathData, SVGPathDataTransformer } from 'svg-pathdata';
import { checkNumber, refuse } from '../math/checks.js';
import type { Vec2 } from '../math/vector.js';
import { bezier, type Curve, ellipticalArc } from './curves.js';
import { MAX_PATH_LENGTH } from './limits.js';

/** A line or a curve of a path, and its end as written. */
export interface Stroke {
  readonly curve: Curve;
  readonly to: Vec2;
}

/** The strokes of each subpath. The first of them has no length, and marks the start. */
export function parsePath(d: string): Stroke[][] {
  if (typeof d !== 'string' || !/^\s*(m|$)/i.test(d))
    refuse(d, 'd', "the text of a path's d attribute, which starts with M or m");
  if (d.length > MAX_PATH_LENGTH) refuse(d.length, 'd.length', `at most ${MAX_PATH_LENGTH}`, RangeError);

  const subpaths: Stroke[][] = [];
  let at: Vec2 = [0, 0];
  for (const command of readCommands(d)) {
    for (const value of Object.values(command))
      if (typeof value === 'number') checkNumber(value, 'Each number of d');
    if (!('x' in command && 'y' in command)) continue;
    const to: Vec2 = [command.x, command.y];
    if (command.type === SVGPathData.MOVE_TO) subpaths.push([]);
    subpaths[subpaths.length - 1].push({ curve: curveOf(command, at, to), to });
    at = to;
  }
  return subpaths;
}

/** Absolute moves, lines, curves and arcs. The library's own conversion of arcs uses `Math.sin`, so they stay arcs. */
function readCommands(d: string): SVGCommand[] {
  try {
    // The parser knows only four kinds of white space.
    const path = new SVGPathData(d.replace(/\s/g, ' ')).toAbs().normalizeST();
    // Z, H and V become lines. Curves that look straight do not: a loop that ends where it starts would be among them.
    return path.transform(SVGPathDataTransformer.NORMALIZE_HVZ(true, true, true, false)).commands;
  } catch (cause) {
    throw new SyntaxError(`d is not an SVG path: ${(cause as Error).message}`, { cause });
  }
}

function curveOf(command: SVGCommand, from: Vec2, to: Vec2): Curve {
  switch (command.type) {
    case SVGPathData.QUAD_TO:
      return bezier([from, [command.x1, command.y1], to]);
    case SVGPathData.CURVE_TO:
      return bezier([from, [command.x1, command.y1], [command.x2, command.y2], to]);
    case SVGPathData.ARC:
      return ellipticalArc(from, to, [
        command.rX,
        command.rY,
        command.xRot,
        command.lArcFlag,
        command.sweepFlag,
      ]);
    default:
      return bezier([from, to]);
  }
}
