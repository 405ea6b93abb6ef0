// Where static shapes abut, some of their faces and corners are inside the terrain that they make together,
// and nothing should push along those. A normal is on such a seam if a neighbour holds the touching point
// and reaches further along that normal. This is read from the geometry on the spot, so it is always current.
import { Box, boxesTouch } from '../../broadphase/box.js';
import { ManifoldPoint } from '../../narrowphase/manifold.js';
import { convexContains } from '../../shapes/contains.js';
import { Vertex } from '../../shapes/convex.js';
import { BodyField } from '../state/body-store.js';
import { Contact, ContactFlag, contactOf } from '../state/contact-store.js';
import { alongSolidSide } from '../state/one-way.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import type { ContactScratch } from './scratch.js';

/** The least slope, along the normal, at which a neighbour counts as reaching further. */
const RISE = 1e-3;

/** Whether the manifold in `pair`, of a contact whose A is static, is on a seam. */
export function isOnSeam(state: State, work: ContactScratch, contact: number): boolean {
  const { pair, probe } = work;
  const { manifold, a, circles } = pair;
  const { normalX, normalY, points } = manifold;
  const innerRadius = state.contacts.floats[contact + Contact.InnerRadius];
  // A body that is deep in the terrain must be pushed out, by whichever face it is nearest.
  if (circles || manifold.separation < -innerRadius / 2 || !findNeighbours(state, work, contact))
    return false;

  // A's face or corner along the normal, as a level and a range along the tangent, from A's body.
  const { vertices, count, radius } = a.shape;
  const localX = a.cos * normalX + a.sin * normalY;
  const localY = a.cos * normalY - a.sin * normalX;
  let level = -Infinity;
  let from = 0;
  let to = 0;
  for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
    const height = vertices[at + Vertex.X] * localX + vertices[at + Vertex.Y] * localY;
    const along = vertices[at + Vertex.X] * localY - vertices[at + Vertex.Y] * localX;
    if (height > level + state.settings.touchDistance) {
      level = height;
      from = to = along;
    } else if (height > level - state.settings.touchDistance) {
      if (along < from) from = along;
      if (along > to) to = along;
    }
  }
  level += radius;

  // The foot of a wall is covered by the floor, yet the wall is real. So a face counts as covered only
  // if it is so under the points and for a little way to either side.
  const last = (manifold.count - 1) * ManifoldPoint.Size;
  const base = pair.apartX * normalY - pair.apartY * normalX;
  const first = base + points[ManifoldPoint.X] * normalY - points[ManifoldPoint.Y] * normalX;
  const second = base + points[last + ManifoldPoint.X] * normalY - points[last + ManifoldPoint.Y] * normalX;
  const halfSpan = Math.abs(second - first) / 2 + 2 * state.settings.contactMargin;
  probe.normalX = normalX;
  probe.normalY = normalY;
  for (let i = 0; i < (from === to ? 1 : 3); i++) {
    const wanted = (first + second) / 2 + (i === 0 ? 0 : i === 1 ? halfSpan : -halfSpan);
    const along = wanted < from ? from : wanted > to ? to : wanted;
    probe.x = level * normalX + along * normalY;
    probe.y = level * normalY - along * normalX;
    if (!isCovered(state, work, contact)) return false;
  }
  return true;
}

function isCovered(state: State, work: ContactScratch, contact: number): boolean {
  const { probe, region, neighbours } = work;
  const { bodies, colliders, contacts } = state;
  const terrain = contacts.ints[contact + Contact.ColliderA];
  const at = contacts.ints[contact + Contact.BodyA] * BodyField.Size;
  // Boxes have more room to spare than the slop, so a point finds all that are near enough.
  region[Box.MinX] = region[Box.MaxX] = bodies.data[at + BodyField.X] + probe.x;
  region[Box.MinY] = region[Box.MaxY] = bodies.data[at + BodyField.Y] + probe.y;
  for (let i = 0; i < neighbours.count; i++) {
    const neighbour = neighbours.items[i];
    if (!boxesTouch(colliders.boxes, neighbour * Box.Size, region, 0)) continue;
    if (
      colliders.isOneWay(neighbour) &&
      !colliders.isOneWay(terrain) &&
      !isSolidAcross(state, work, neighbour)
    )
      continue;
    if (covers(state, work, neighbour)) return true;
  }
  return false;
}

/** Lists the other terrain that is solid to B and near it, and returns whether there is any. */
function findNeighbours(
  { bodies, contacts }: State,
  { neighbours }: ContactScratch,
  contact: number,
): boolean {
  const { ints } = contacts;
  neighbours.count = 0;
  for (
    let edge = bodies.firstEdge(ints[contact + Contact.BodyB]);
    edge !== NONE;
    edge = contacts.nextEdge(edge)
  ) {
    const other = contactOf(edge);
    const kind =
      ints[other + Contact.Flags] & (ContactFlag.Static | ContactFlag.Sensor | ContactFlag.Refused);
    if (
      kind === ContactFlag.Static &&
      other !== contact &&
      ints[other + Contact.ColliderB] === ints[contact + Contact.ColliderB]
    ) {
      neighbours.push(ints[other + Contact.ColliderA]);
    }
  }
  return neighbours.count > 0;
}

/** A one-way neighbour hides only the corners on its solid side: those that a body riding on it would meet. */
function isSolidAcross(state: State, { pair, probe }: ContactScratch, neighbour: number): boolean {
  // The moving body's centre is on the solid side of the point.
  return (
    alongSolidSide(state, neighbour, pair.apartX - probe.x, pair.apartY - probe.y) > 0 &&
    alongSolidSide(state, neighbour, probe.normalX, probe.normalY) > -RISE
  );
}

function covers(state: State, { probe, region }: ContactScratch, neighbour: number): boolean {
  const { data } = state.bodies;
  const { convex } = state.colliders.geometries[neighbour];
  const { vertices } = convex;
  const at = state.colliders.body(neighbour) * BodyField.Size;
  const cos = data[at + BodyField.Cos];
  const sin = data[at + BodyField.Sin];
  const awayX = region[Box.MinX] - data[at + BodyField.X];
  const awayY = region[Box.MinY] - data[at + BodyField.Y];
  const x = cos * awayX + sin * awayY;
  const y = cos * awayY - sin * awayX;
  const normalX = cos * probe.normalX + sin * probe.normalY;
  const normalY = cos * probe.normalY - sin * probe.normalX;
  for (let vertex = 0; vertex < convex.count * Vertex.Size; vertex += Vertex.Size) {
    const dx = vertices[vertex + Vertex.X] - x;
    const dy = vertices[vertex + Vertex.Y] - y;
    const height = dx * normalX + dy * normalY + convex.radius;
    if (height > RISE * (Math.abs(dx) + Math.abs(dy)) + state.settings.touchDistance) {
      return convexContains(convex, x, y, state.settings.slop);
    }
  }
  return false;
}
