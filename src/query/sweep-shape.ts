import type { Vec2Like } from '../math/vector.js';
import type { Shape } from '../shapes/shape.js';
import { findSweepHit, type SweepOptions } from './sweep-search.js';
import {
  checkShapes,
  type Hit,
  makeHit,
  ShapeCandidates,
  type ShapeFilter,
  type Targets,
} from './targets.js';

const FILTER_KEYS = ['ignore', 'test', 'ignoreInitialOverlap'];

/**
 * The first thing that `shape` would hit if it moved by `translation`. It is not moved. Several shapes move
 * as one. Touching is no hit, so `fraction` is below 1; starting in overlap is a hit at 0.
 */
export function sweepShape(
  shape: Shape | readonly Shape[],
  translation: Vec2Like,
  targets: Targets,
  filter?: ShapeFilter & SweepOptions,
): Hit | null {
  const movers = checkShapes(shape, 'shape');
  return findSweepHit(
    movers,
    translation,
    filter,
    new ShapeCandidates(targets, filter, movers, FILTER_KEYS),
    makeHit,
  );
}
