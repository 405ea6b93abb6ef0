import { checkDirection, checkRange, checkVector, isFloat64Array, refuse } from '../../math/checks.js';
import { MAX_MAGNITUDE } from '../../math/limits.js';
import { normalize, type Vec2 } from '../../math/vector.js';
import type { Candidates } from '../../query/candidates.js';
import { releaseRaySearch, takeRaySearch } from '../../query/ray-search.js';

/** The record of one ray in a batch. */
const enum BatchRay {
  X,
  Y,
  DirectionX,
  DirectionY,
  MaxDistance,
  Size,
}

/** Writes the distance of each ray's nearest hit, or Infinity, into `distances`. Allocates nothing for a ray. */
export function castRayBatch<T>(
  rays: Float64Array,
  distances: Float64Array,
  candidates: Candidates<T>,
): void {
  checkBatch(rays, distances);
  const direction: Vec2 = [NaN, NaN];
  const search = takeRaySearch<T>();
  for (let i = 0, at = 0; at < rays.length; i++, at += BatchRay.Size) {
    direction[0] = rays[at + BatchRay.DirectionX];
    direction[1] = rays[at + BatchRay.DirectionY];
    normalize(direction);
    search.originX = rays[at + BatchRay.X];
    search.originY = rays[at + BatchRay.Y];
    search.directionX = direction[0];
    search.directionY = direction[1];
    search.limit = rays[at + BatchRay.MaxDistance];
    search.run(candidates);
    distances[i] = search.member === null ? Infinity : search.limit + 0;
  }
  releaseRaySearch(search);
}

function checkBatch(rays: Float64Array, distances: Float64Array): void {
  if (!isFloat64Array(rays)) refuse(rays, 'rays', 'a Float64Array');
  if (!isFloat64Array(distances)) refuse(distances, 'distances', 'a Float64Array');
  if (rays.length % BatchRay.Size !== 0) {
    refuse(rays.length, 'rays.length', 'a multiple of 5, for x, y, dx, dy and maxDistance', RangeError);
  }
  checkRange(distances.length, 'distances.length', rays.length / BatchRay.Size, Infinity);
  for (let at = 0; at < rays.length; at += BatchRay.Size) {
    const reach = Math.max(Math.abs(rays[at + BatchRay.X]), Math.abs(rays[at + BatchRay.Y]));
    const stride = Math.max(
      Math.abs(rays[at + BatchRay.DirectionX]),
      Math.abs(rays[at + BatchRay.DirectionY]),
    );
    if (
      reach <= MAX_MAGNITUDE &&
      stride <= MAX_MAGNITUDE &&
      stride > 0 &&
      rays[at + BatchRay.MaxDistance] >= 0
    )
      continue;
    const ray = `of ray ${at / BatchRay.Size}`;
    checkVector(rays.subarray(at + BatchRay.X), `The origin ${ray}`);
    checkDirection(rays.subarray(at + BatchRay.DirectionX), `The direction ${ray}`);
    checkRange(rays[at + BatchRay.MaxDistance], `The maxDistance ${ray}`, 0, Infinity);
  }
}
