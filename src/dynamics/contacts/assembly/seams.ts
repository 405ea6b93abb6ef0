// Where static or kinematic shapes abut, some of their faces and corners are inside the ground that they make
// together, and nothing should push along those. A normal is on such a seam if a neighbour holds the touching point
// and reaches further along that normal. This is read from the geometry at that instant, so it is always current.

import { Box } from '../../../broadphase/box';
import { turn } from '../../../narrowphase/measure-pair';
import { convexContains } from '../../../shapes/contains';
import { Vertex, shapeOf } from '../../kernel/assembly/convex';
import { ManifoldPoint } from '../../kernel/assembly/manifold';
import {
  bodyAt,
  bodyFlags,
  bodyMetaAt,
  boxAt,
  colliderAt,
  contactAt,
  get,
  getFloat,
  getInt,
  greater,
  lesser,
  set,
  setting,
} from '../../kernel/assembly/memory';
import { Sweep, SweepPair, loadRotation } from '../../kernel/assembly/sweep-pair';
import { Setting } from '../../kernel/header';
import { Narrow } from '../../kernel/narrow-layout';
import { BodyField, BodyFlag, BodyMeta } from '../../state/body-store';
import { Search, Trees } from '../../state/box-trees';
import { ColliderField } from '../../state/collider-store';
import { Contact, ContactFlag } from '../../state/contact-store';
import { NONE } from '../../state/slots';
import { contactBetween } from './broadphase/contact-index';
import { searchRecord, searchTree } from './broadphase/tree-search';
import { isOneWay } from './one-way';

/** The least slope, along the normal, at which a neighbour counts as reaching further. */
const RISE = 1e-3;

/** A body with more contacts than this has the neighbours of a point looked up by place. */
const LONG_LIST = 32;

/** Whether a contact's A is static or kinematic, and so may be one tile of many. */
export function mayHaveSeams(contact: usize): bool {
  return !(bodyFlags(getInt(contact, Contact.BodyA)) & BodyFlag.Dynamic);
}

/** Whether the manifold that a pair last measured is on a seam. */
export function isOnSeam(pair: SweepPair): bool {
  const manifold = pair.manifold;
  // A body that is deep in the ground must be pushed out, by whichever face it is nearest.
  if (pair.circles || manifold.separation < getFloat(pair.contact, Contact.InnerRadius) * -0.5) return false;
  const meta = bodyMetaAt(getInt(pair.contact, Contact.BodyB));
  const isBusy = getInt(meta, BodyMeta.ContactCount) > LONG_LIST;
  const firstEdge = isBusy ? 0 : nextNeighbour(pair.contact, getInt(meta, BodyMeta.FirstEdge));
  if (firstEdge == NONE) return false;

  // A's face or corner along the normal, as a level and a range along the tangent, from A's body.
  const a = pair.a;
  const normalX = manifold.normalX;
  const normalY = manifold.normalY;
  const localX = a.cos * normalX + a.sin * normalY;
  const localY = a.cos * normalY - a.sin * normalX;
  const vertices = a.shape.vertices;
  let level: f64 = -Infinity;
  let from = 0.0;
  let to = 0.0;
  for (let at = 0; at < a.shape.count * Vertex.Size; at += Vertex.Size) {
    const height = vertices[at + Vertex.X] * localX + vertices[at + Vertex.Y] * localY;
    const along = vertices[at + Vertex.X] * localY - vertices[at + Vertex.Y] * localX;
    if (height > level + setting(Setting.TouchDistance)) {
      level = height;
      from = to = along;
    } else if (height > level - setting(Setting.TouchDistance)) {
      from = lesser(along, from);
      to = greater(along, to);
    }
  }
  level += a.shape.radius;

  // The foot of a wall is covered by the floor, yet the wall is real. So a face counts as covered only
  // if it is so under the points and for a little way to either side.
  const points = manifold.points;
  const last = (manifold.count - 1) * ManifoldPoint.Size;
  const base = pair.apartX * normalY - pair.apartY * normalX;
  const first = base + points[ManifoldPoint.X] * normalY - points[ManifoldPoint.Y] * normalX;
  const second = base + points[last + ManifoldPoint.X] * normalY - points[last + ManifoldPoint.Y] * normalX;
  const halfSpan = abs(second - first) * 0.5 + 2 * setting(Setting.ContactMargin);
  for (let i = 0; i < (from == to ? 1 : 3); i++) {
    const wanted = (first + second) * 0.5 + (i == 0 ? 0 : i == 1 ? halfSpan : -halfSpan);
    const along = lesser(greater(wanted, from), to);
    const x = level * normalX + along * normalY;
    const y = level * normalY - along * normalX;
    if (!(isBusy ? isCoveredInTrees(pair, x, y) : isCoveredInList(pair, firstEdge, x, y))) return false;
  }
  return true;
}

function isCoveredInList(pair: SweepPair, edge: i32, x: f64, y: f64): bool {
  for (; edge != NONE; edge = nextNeighbour(pair.contact, getInt(contactAt(edge), Contact.NextA))) {
    if (covers(pair, contactAt(edge & ~1), x, y)) return true;
  }
  return false;
}

/** The same, in a time that does not grow with the number of B's contacts. */
function isCoveredInTrees(pair: SweepPair, x: f64, y: f64): bool {
  const search = searchRecord();
  for (let axis = 0; axis < 2; axis++) {
    const at = get(pair.a.body, BodyField.X + axis) + runOf(pair.a.body, axis, pair.time) + (axis ? y : x);
    set(search, Search.MinX + axis, at);
    set(search, Search.MaxX + axis, at);
  }
  for (let word: i32 = Trees.Resting; word <= Trees.Moving; word += Trees.Moving) {
    for (let i = searchTree(word, false) - 1; i >= 0; i--) {
      const other = contactBetween(
        getInt(search, 2 * Search.Size + i),
        getInt(pair.contact, Contact.ColliderB),
      );
      if (other && isNeighbour(pair.contact, other) && covers(pair, other, x, y)) return true;
    }
  }
  return false;
}

/** From `edge` on in the list of a contact's B, the first neighbour. */
function nextNeighbour(contact: usize, edge: i32): i32 {
  while (edge != NONE && !isNeighbour(contact, contactAt(edge & ~1)))
    edge = getInt(contactAt(edge), Contact.NextA);
  return edge;
}

/** Whether `other` is another contact of the same collider with solid ground. */
function isNeighbour(contact: usize, other: usize): bool {
  const kind = getInt(other, Contact.Flags) & (ContactFlag.Continuous | ContactFlag.Intangible);
  return (
    kind == ContactFlag.Continuous &&
    other != contact &&
    getInt(other, Contact.ColliderB) == getInt(contact, Contact.ColliderB) &&
    mayHaveSeams(other)
  );
}

/** How far along one axis (0 or 1) a body that does not accelerate has come, at a time from now, since its `Time`. */
function runOf(body: usize, axis: i32, time: f64): f64 {
  return get(body, BodyField.PathX + axis) * (setting(Setting.Now) - get(body, BodyField.Time) + time);
}

/** Whether the A of the contact `other` covers the point (x, y), which is measured from the body of the pair's A. */
function covers(pair: SweepPair, other: usize, x: f64, y: f64): bool {
  const own = pair.a.body;
  const neighbour = getInt(other, Contact.ColliderA);
  const worldX = get(own, BodyField.X) + runOf(own, 0, pair.time) + x;
  const worldY = get(own, BodyField.Y) + runOf(own, 1, pair.time) + y;
  // Boxes have more room to spare than the slop, so a point finds all that are near enough.
  const box = boxAt(neighbour);
  const isNear =
    i32(worldX >= get(box, Box.MinX)) &
    i32(worldX <= get(box, Box.MaxX)) &
    i32(worldY >= get(box, Box.MinY)) &
    i32(worldY <= get(box, Box.MaxY));
  if (!isNear) return false;

  // The point and the normal in the neighbour's frame.
  const body = bodyAt(getInt(other, Contact.BodyA));
  const frame = changetype<Sweep>(Narrow.Neighbour);
  loadRotation(frame, body);
  turn(frame, pair.time);
  const cos = frame.cos;
  const sin = frame.sin;
  const awayX = worldX - get(body, BodyField.X) - runOf(body, 0, pair.time);
  const awayY = worldY - get(body, BodyField.Y) - runOf(body, 1, pair.time);
  const localX = cos * awayX + sin * awayY;
  const localY = cos * awayY - sin * awayX;
  const normalX = cos * pair.manifold.normalX + sin * pair.manifold.normalY;
  const normalY = cos * pair.manifold.normalY - sin * pair.manifold.normalX;

  // A one-way neighbour hides only the corners on its solid side: those that a body riding on it would meet.
  if (isOneWay(neighbour) && !isOneWay(getInt(pair.contact, Contact.ColliderA))) {
    const sideX = get(colliderAt(neighbour), ColliderField.OneWayX);
    const sideY = get(colliderAt(neighbour), ColliderField.OneWayY);
    const height =
      (pair.apartX - x) * (cos * sideX - sin * sideY) + (pair.apartY - y) * (sin * sideX + cos * sideY);
    if (!(height > 0 && normalX * sideX + normalY * sideY > -RISE)) return false;
  }

  const shape = shapeOf(neighbour);
  const vertices = shape.vertices;
  for (let at = 0; at < shape.count * Vertex.Size; at += Vertex.Size) {
    const dx = vertices[at + Vertex.X] - localX;
    const dy = vertices[at + Vertex.Y] - localY;
    const height = dx * normalX + dy * normalY + shape.radius;
    if (height > RISE * (abs(dx) + abs(dy)) + setting(Setting.TouchDistance))
      return convexContains(shape, localX, localY, setting(Setting.Slop));
  }
  return false;
}
