// Where static or kinematic shapes abut, rays and sweeps meet them as one floor. contacts/assembly/seams.ts does the same for
// contacts.

import { checkVector } from '../../math/checks.js';
import { along, dot, magnitude, normalize, type Vec2, type Vec2Like, ZERO } from '../../math/vector.js';
import { collide } from '../../narrowphase/collide.js';
import { LinearSweep } from '../../narrowphase/linear-sweep.js';
import { Manifold } from '../../narrowphase/manifold.js';
import { type HitGeometry, searchBox } from '../../query/candidates.js';
import { convexContains } from '../../shapes/contains.js';
import { Convex, heightOver, normalAt, Vertex } from '../../shapes/convex.js';
import type { Shape } from '../../shapes/shape.js';
import { IMPACT_PRECISION } from '../state/tuning.js';
import type { ColliderCandidates, QueriedState } from './collider-candidates.js';

const sweep = /* @__PURE__ */ new LinearSweep();
const manifold = /* @__PURE__ */ new Manifold();
const lowered = /* @__PURE__ */ new Convex();

/**
 * A hit on the very corner of a tile may have the normal of a face that its neighbour covers. This gives it that of the
 * corner's face above which the neighbours rise least. `motion` is the direction of the cast.
 */
export function uncover(
  candidates: ColliderCandidates<unknown>,
  hit: HitGeometry,
  collider: number,
  motion: Vec2Like,
): void {
  const { state } = candidates;
  const tile = state.index.place(collider);
  const { vertices, count } = tile;
  const end = count * Vertex.Size;
  for (let at = 0; at < end; at += Vertex.Size) {
    const away =
      Math.abs(vertices[at + Vertex.X] - hit.point[0]) + Math.abs(vertices[at + Vertex.Y] - hit.point[1]);
    if (away > state.settings.impactTolerance) continue;
    if (!isTile(state, collider)) return;
    const faces = [normalAt(tile, at), normalAt(tile, (at || end) - Vertex.Size)];
    const spokes = findSpokes(candidates, collider, hit.point[0], hit.point[1], faces);
    if (spokes.length === 0) return;
    // The cast must have come from above the face. In a corner of two segments it may have begun just beneath it.
    for (const face of faces)
      if (
        dot(face, normalize(checkVector(motion, 'direction'))) * (hit.distance || Infinity) < -away &&
        riseOver(face, spokes) < riseOver(hit.normal, spokes) - IMPACT_PRECISION
      )
        hit.normal = face;
    return;
  }
}

/** The directions from a corner of `tile` to the vertices of the other tiles that touch it. Their faces there join `faces`. */
function findSpokes(
  candidates: ColliderCandidates<unknown>,
  tile: number,
  x: number,
  y: number,
  faces: Vec2[],
): Vec2[] {
  const { state } = candidates;
  const { touchDistance, slop } = state.settings;
  const spokes: Vec2[] = [];
  searchBox(candidates, { minX: x, minY: y, maxX: x, maxY: y }, 0, (convex, other) => {
    if (other === tile || !isTile(state, other) || !convexContains(convex, x, y, touchDistance)) return;
    for (let at = 0; at < convex.count * Vertex.Size; at += Vertex.Size) {
      const spoke: Vec2 = [convex.vertices[at + Vertex.X] - x, convex.vertices[at + Vertex.Y] - y];
      if (Math.abs(dot(spoke, normalAt(convex, at))) <= touchDistance) faces.push(normalAt(convex, at));
      if (magnitude(...spoke) > slop) spokes.push(normalize(spoke));
    }
  });
  return spokes;
}

function riseOver(normal: Vec2, spokes: Vec2[]): number {
  return spokes.reduce((most, spoke) => Math.max(most, dot(spoke, normal)), 0);
}

/**
 * A resting shape lies a little inside its floor, and would meet the side of the next tile. This narrows the candidates of a
 * sweep that ignores initial overlap to those that the shapes would also meet if they lay on top.
 */
export function passOverFloor(
  candidates: ColliderCandidates<unknown>,
  movers: readonly Shape[],
  motion: Vec2,
): void {
  const { state } = candidates;
  const { contactMargin, impactTolerance } = state.settings;
  const floors: [normal: Vec2, depth: number, id: number][] = [];
  for (const { convex } of movers) {
    searchBox(candidates, convex, 0, (target, slot) => {
      collide(target, convex, manifold);
      for (
        let at = 0;
        manifold.separation < 0 && isTile(state, slot) && at < target.count * Vertex.Size;
        at += Vertex.Size
      ) {
        const [x, y] = normalAt(target, at);
        const depth = -heightOver(convex, x, y) - heightOver(target, -x, -y);
        if (depth < contactMargin && dot([x, y], motion) > -impactTolerance)
          floors.push([[x, y], depth + impactTolerance, candidates.rank()]);
      }
    });
  }
  let lift: Readonly<Vec2> = ZERO;
  for (const [normal, depth] of floors.sort((a, b) => a[2] - b[2]))
    lift = along(lift, normal, Math.max(depth - dot(lift, normal), 0));

  if (lift === ZERO) return;
  candidates.isInTheWay = (slot) => {
    lowered.shift(state.index.place(slot), -lift[0], -lift[1]);
    [sweep.moveX, sweep.moveY] = motion;
    sweep.limit = 1;
    sweep.ignoreInitialOverlap = true;
    return !isTile(state, slot) || movers.some(({ convex }) => sweep.hits(convex, lowered));
  };
}

function isTile({ bodies, colliders }: QueriedState, collider: number): boolean {
  return !bodies.isDynamic(colliders.body(collider));
}
