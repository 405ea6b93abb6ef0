import type { Vec2, Vec2Like } from '../index.js';
import { checkObject, checkVector, refuse } from '../math/checks.js';
import { checkCrossings, subtract } from './clip.js';
import type { Lattice } from './lattice.js';
import { checkCorners } from './limits.js';
import type { RegionLike } from './region.js';
import { areaOf, type Ring } from './ring.js';
import { dropSpecks } from './weld.js';

/** Checks the user's outlines, and returns the rings of their solids. `transform` takes a point into the world. */
export function readRegions(
  regions: readonly RegionLike[],
  lattice: Lattice,
  transform: (point: Vec2) => Vec2,
): Ring[] {
  if (!Array.isArray(regions)) refuse(regions, 'outlines', 'an array of { outline, holes }');
  let corners = 0;
  const readRing = (points: readonly Vec2Like[], name: string): Ring => {
    if (!Array.isArray(points) || points.length < 3) refuse(points, name, 'an array of at least 3 points');
    checkCorners((corners += points.length), 'outlines', 'Make them with a larger tolerance');
    const placed = Array.from(points, (point, i) => transform(checkVector(point, name, i)));
    const ring = lattice.snapRing(placed, name);
    return areaOf([ring]) < 0 ? ring.reverse() : ring;
  };
  const checked = Array.from(regions, (region: RegionLike, i) => {
    const name = `outlines[${i}]`;
    if (Array.isArray(region)) refuse(region, name, '{ outline, holes }');
    const { outline, holes = [] } = checkObject(region, name);
    if (!Array.isArray(holes)) refuse(holes, `${name}.holes`, 'an array of outlines');
    return {
      outline: readRing(outline, `${name}.outline`),
      holes: Array.from(holes, (hole: Vec2Like[], j) => readRing(hole, `${name}.holes[${j}]`)),
    };
  });
  checkCrossings(
    checked.flatMap(({ outline, holes }) => [outline, ...holes]),
    'outlines',
  );
  return checked.flatMap(({ outline, holes }) => dropSpecks(subtract([outline], holes)).flat());
}
