import { areaOf, encloses } from '../reference-geometry.js';
import { ringsOf } from './ground.js';

/** The area of some regions, if their outlines run counter-clockwise and their holes clockwise. */
export const areaOfRegions = (regions) => ringsOf(regions).reduce((sum, ring) => sum + areaOf(ring), 0);

/** The area that a terrain's colliders have between them. An overlap counts twice. */
export const areaOfPieces = ({ body }) =>
  body.colliders.reduce((sum, collider) => sum + collider.getShape().computeMass(1).mass, 0);

/** Whether a point is in the outline of a region, and in none of that region's holes. */
export const isInRegions = (regions, point) =>
  regions.some(
    ({ outline, holes }) => encloses(outline, point) && !holes.some((hole) => encloses(hole, point)),
  );
