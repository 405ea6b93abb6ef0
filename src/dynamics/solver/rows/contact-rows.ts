// Makes the rows of a contact from its manifold: one for each point, one for friction and one for rolling.
import { ManifoldPoint } from '../../../narrowphase/manifold.js';
import { Setting } from '../../kernel/header.js';
import type { Kernel } from '../../kernel/kernel.js';
import { Query } from '../../kernel/narrow-layout.js';
import { BodyField, BodyFlag } from '../../state/body-store.js';
import { ColliderField } from '../../state/collider-store.js';
import { Contact, ContactFlag, ContactPoint } from '../../state/contact-store.js';
import type { State } from '../../state/state.js';
import type { Group } from './group.js';
import { Motion, Row, RowKind } from './row-set.js';

/** Where a contact is touching, and how hard. */
export class ContactSite {
  contact = 0;
  /** Its rows in a group: those of its points, and then the others. */
  firstRow = 0;
  pointsEnd = 0;
  rowsEnd = 0;
  /** The middle of the points that touch, from B's centre of mass and from A's. */
  x = NaN;
  y = NaN;
  fromAX = NaN;
  fromAY = NaN;
  /** From A to B. */
  normalX = NaN;
  normalY = NaN;
  separation = NaN;
  /** Half the distance between the points that touch. */
  halfWidth = NaN;
  /** For an impact: the speed of approach, the restitution that applies, and the impulse along the normal. */
  speed = NaN;
  restitution = NaN;
  impulse = NaN;
  /** For its events: the bodies' velocities before it. */
  readonly velocities = new Float64Array(4);
}

/**
 * Whether a fresh normal is far from the one that the solver was given, which was checked for seams. That happens
 * where a body barely overlaps the next tile of a floor, and the tile beside it then bears the load.
 */
function isStrayNormal(
  { contacts: { ints, floats } }: State,
  contact: number,
  doubles: Float64Array,
): boolean {
  const wanted = ContactFlag.Solved | ContactFlag.Static;
  if ((ints[contact + Contact.Flags] & (wanted | ContactFlag.Due)) !== wanted) return false;
  return (
    doubles[Query.NormalX] * floats[contact + Contact.NormalX] +
      doubles[Query.NormalY] * floats[contact + Contact.NormalY] <
    Math.SQRT1_2
  );
}

/** Adds the rows of the contact in `site` to a loaded group, and fills in where it is. Returns false if it has none. */
export function addContactRows(
  state: State,
  { doubles, run }: Kernel,
  group: Group,
  site: ContactSite,
): boolean {
  const { contact } = site;
  doubles[Setting.Now] = state.now;
  const count = run.measureContact(contact);
  if (isStrayNormal(state, contact, doubles)) return false;
  const { set } = group;
  const { ints, floats } = state.contacts;
  const bodyA = ints[contact + Contact.BodyA];
  const bodyB = ints[contact + Contact.BodyB];
  const a = group.memberOf(state, bodyA);
  const b = group.memberOf(state, bodyB);
  const apartX = set.poses[b + Motion.X] - set.poses[a + Motion.X];
  const apartY = set.poses[b + Motion.Y] - set.poses[a + Motion.Y];
  const normalX = doubles[Query.NormalX];
  const normalY = doubles[Query.NormalY];
  const separation = doubles[Query.Separation];
  // A ball's normal runs through its centre, whatever rounding says.
  const turnsA = +(state.bodies.data[bodyA * BodyField.Size + BodyField.Reach] > 0);
  const turnsB = +(state.bodies.data[bodyB * BodyField.Size + BodyField.Reach] > 0);

  site.firstRow = set.rowsEnd;
  let touching = (site.x = site.y = site.halfWidth = 0);
  for (let i = 0; i < count; i++) {
    const at = Query.Points + i * ManifoldPoint.Size;
    const x = doubles[at + ManifoldPoint.X];
    const y = doubles[at + ManifoldPoint.Y];
    const row = addRow(state, group, RowKind.Stop, contact, Contact.FirstPoint + i + ContactPoint.Impulse);
    set.addTerm(a, -normalX, -normalY, turnsA * ((y + apartY) * normalX - (x + apartX) * normalY));
    set.addTerm(b, normalX, normalY, turnsB * (x * normalY - y * normalX));
    set.rows[row + Row.Value] = doubles[at + ManifoldPoint.Separation];
    if (doubles[at + ManifoldPoint.Separation] > Math.max(separation, 0) + state.settings.touchDistance)
      continue;
    if (touching > 0) site.halfWidth = Math.abs((x - site.x) * normalY - (y - site.y) * normalX) / 2;
    site.x += x;
    site.y += y;
    touching++;
  }
  site.pointsEnd = set.rowsEnd;
  site.fromAX = (site.x /= touching || 1) + apartX;
  site.fromAY = (site.y /= touching || 1) + apartY;
  site.normalX = normalX;
  site.normalY = normalY;
  site.separation = separation;

  const { data } = state.colliders;
  const colliderA = ints[contact + Contact.ColliderA] * ColliderField.Size;
  const colliderB = ints[contact + Contact.ColliderB] * ColliderField.Size;
  if (floats[contact + Contact.Friction] > 0) {
    // It acts on each body's own surface, however far apart they still are.
    const halfGap = Math.max(separation, 0) / 2;
    const row = addTiedRow(state, group, site, Contact.TangentImpulse);
    set.addTerm(a, -normalY, normalX, site.fromAX * normalX + site.fromAY * normalY - halfGap);
    set.addTerm(b, normalY, -normalX, -(site.x * normalX + site.y * normalY) - halfGap);
    set.rows[row + Row.Strength] = floats[contact + Contact.Friction];
    set.rows[row + Row.Speed] =
      data[colliderA + ColliderField.SurfaceSpeed] + data[colliderB + ColliderField.SurfaceSpeed];
  }
  if (ints[contact + Contact.Flags] & ContactFlag.Driven) {
    const radiusA = state.bodies.flags(bodyA) & BodyFlag.Dynamic ? data[colliderA + ColliderField.Radius] : 0;
    const row = addTiedRow(state, group, site, Contact.RollingImpulse);
    set.addTerm(a, 0, 0, -1);
    set.addTerm(b, 0, 0, 1);
    set.rows[row + Row.X] = 0;
    set.rows[row + Row.Twist] = set.rows[row + Row.Unit] = 1;
    set.rows[row + Row.Strength] =
      Math.max(
        data[colliderA + ColliderField.RollingResistance],
        data[colliderB + ColliderField.RollingResistance],
      ) * Math.max(radiusA, data[colliderB + ColliderField.Radius]);
  }
  site.rowsEnd = set.rowsEnd;
  return true;
}

/** Adds a row along a unit direction, whose impulse the contact keeps in `word`. */
function addRow({ settings }: State, { set }: Group, kind: RowKind, contact: number, word: number): number {
  const row = set.addRow(kind, contact, contact + word);
  set.rows[row + Row.Unit] = settings.unitsPerMeter;
  set.rows[row + Row.X] = 1;
  set.rows[row + Row.Y] = set.rows[row + Row.Twist] = 0;
  return row;
}

/** Adds a row that is bounded by the impulses at the site's points. */
function addTiedRow(state: State, group: Group, site: ContactSite, word: Contact): number {
  const row = addRow(state, group, RowKind.Friction, site.contact, word);
  group.set.rows[row + Row.FirstTied] = site.firstRow;
  group.set.rows[row + Row.EndTied] = site.pointsEnd;
  return row;
}
