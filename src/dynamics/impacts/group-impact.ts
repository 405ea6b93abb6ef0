// An impact that is solved together with what holds its bodies: their joints, and the contacts that they rest on.
import { addToTotals, type ExactGroup } from '../solver/exact/exact-group.js';
import { addReactions, breakWeakestJoint } from '../solver/exact/breaking.js';
import { addEnergy } from '../solver/exact/energy-ledger.js';
import { allowedShare } from '../solver/exact/wedging.js';
import type { ContactSite } from '../solver/rows/contact-rows.js';
import { Motion, Row, RowKind, type RowSet } from '../solver/rows/row-set.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { SLOP } from '../state/tuning.js';
import { findRestitution, reportImpact, reportImpulse } from './law.js';
import { chargeBodies, kickBody, separatePaths } from './paths.js';
import { finishStep } from './finish-step.js';
import type { ImpactScratch } from './scratch.js';

/** The solve ends when its rows are this near their targets, as a share of the impact's speed. */
const TOLERANCE = 1e-10;

/** Resolves the impact of a group that has its rows. Returns false, with nothing changed, if the solver failed. */
export function strikeGroup(state: State, work: ImpactScratch, group: ExactGroup): boolean {
  const { set, solver, sites } = group;
  const { velocities, unknowns } = set;
  rewindSpins(state, set);
  if (work.shortfall !== 0) addEnergy(set, work.shortfall);
  for (let i = 0; i < unknowns; i++) solver.free[i] = velocities[i];
  let most = 0;
  let fastest = state.settings.impactTolerance;
  for (let i = 0; i < group.siteCount; i++) {
    measureSite(state, set, sites[i]);
    most = Math.max(most, sites[i].restitution);
    fastest = Math.max(fastest, sites[i].speed);
  }
  do {
    for (let i = 0; i < unknowns; i++) velocities[i] = solver.free[i];
    aimRows(state, group, most);
    if (!solver.solve(set, velocities, (TOLERANCE * fastest) / state.settings.unitsPerMeter)) return false;
    if (most <= 1) scaleImpulses(set, solver.free, energyShare(set));
    limitWedging(state, work, group);
    for (let row = 0; row < set.rowsEnd; row += Row.Size) set.rows.fill(0, row + Row.Total, row + Row.Size);
    addToTotals(set);
  } while (breakWeakestJoint(state, group));
  addReactions(state.joints, group);

  const { kick } = work;
  let isWhole = !group.hasCutJoints;
  for (let member = 0; member < unknowns; member += Motion.Size)
    isWhole &&= !(state.bodies.flags(set.slots[member]) & BodyFlag.Waiting);
  for (let member = 0; member < unknowns; member += Motion.Size) {
    const body = set.slots[member];
    kick.x = velocities[member + Motion.X] - solver.free[member + Motion.X];
    kick.y = velocities[member + Motion.Y] - solver.free[member + Motion.Y];
    kick.spin = velocities[member + Motion.Angle] - solver.free[member + Motion.Angle];
    kickBody(state, work, body, !(state.bodies.flags(body) & (BodyFlag.Jointed | BodyFlag.Waiting)));
  }
  for (let i = 0; i < group.siteCount; i++) reportSite(state, work, sites[i]);
  if (group.joints.count > 0 && isWhole) finishStep(state, work, group);

  const { ints } = state.contacts;
  for (let i = 0; i < group.siteCount; i++) {
    const flags = ints[sites[i].contact + Contact.Flags];
    if ((flags & (ContactFlag.Due | ContactFlag.Yielded)) === ContactFlag.Due)
      separatePaths(state, work, sites[i]);
  }
  for (let i = 0; i < group.siteCount; i++) {
    const at = sites[i].contact + Contact.Flags;
    if (!(ints[at] & ContactFlag.Due)) continue;
    chargeBodies(state, work, sites[i]);
    ints[at] = (ints[at] & ~ContactFlag.Due) | ContactFlag.Struck;
  }
  return true;
}

/** A body's spin is the one for the end of the step. Its joints need the one for this instant. */
function rewindSpins({ bodies, settings, now }: State, { slots, velocities, unknowns }: RowSet): void {
  for (let member = 0; member < unknowns; member += Motion.Size) {
    if (!(bodies.flags(slots[member]) & BodyFlag.Jointed)) continue;
    const acceleration = bodies.data[slots[member] * BodyField.Size + BodyField.AngularAcceleration];
    velocities[member + Motion.Angle] -= acceleration * (settings.timeStep - now);
  }
}

/** How near a point of a site must be to take part: a blow needs a touch, and what holds a body has some play. */
function reachOf({ contacts, settings }: State, { contact }: ContactSite): number {
  return (contacts.flags(contact) & (ContactFlag.Due | ContactFlag.Touching)) === ContactFlag.Due
    ? settings.touchDistance
    : settings.slop;
}

function measureSite(state: State, set: RowSet, site: ContactSite): void {
  site.speed = 0;
  for (let row = site.firstRow; row < site.pointsEnd; row += Row.Size) {
    if (set.rows[row + Row.Value] <= reachOf(state, site)) site.speed = Math.max(site.speed, -set.speed(row));
  }
  findRestitution(state, site);
}

/**
 * Asks each touching point for its bounce, and each lock to hold. A point that is parting may be turned back by the
 * others, but no faster than a bounce at the restitution `most` would. Springs and finite motors give nothing in an instant.
 */
function aimRows(state: State, group: ExactGroup, most: number): void {
  const { set, sites } = group;
  const { rows } = set;
  for (let row = 0, index = 0; row < set.rowsEnd; row += Row.Size) {
    while (index < group.siteCount && row >= sites[index].rowsEnd) index++;
    const site = index < group.siteCount ? sites[index] : undefined;
    const kind = rows[row + Row.Kind];
    const start = (rows[row + Row.PreviousValue] = set.speed(row));
    let bound = rows[row + Row.Strength];
    let target = rows[row + Row.Speed];
    if (kind === RowKind.Stop) {
      target = -start * (start > 0 ? most : (site?.restitution ?? 0));
      if (rows[row + Row.Value] > (site ? reachOf(state, site) : SLOP * rows[row + Row.Unit])) bound = 0;
    } else if (kind === RowKind.Motor && bound < Infinity) bound = 0;
    if (!site) bound = Math.min(bound, rows[row + Row.Cap]) * state.settings.timeStep;
    if (rows[row + Row.IsRigid] === 0 || (kind === RowKind.Friction && rows[row + Row.Twist] === 1))
      bound = 0;
    rows[row + Row.Target] = target;
    rows[row + Row.Base] = 0;
    rows[row + Row.TiedBound] = kind === RowKind.Friction ? bound : 0;
    rows[row + Row.Low] = kind === RowKind.Stop ? 0 : -bound;
    rows[row + Row.High] = bound;
    rows[row + Row.IsActive] = +(kind !== RowKind.Stop || start < target + state.settings.creepSpeed);
  }
}

/**
 * Newton's law can add energy where friction or unequal restitutions couple the rows. The energy that impulses add is
 * the sum of impulse · (start + end) / 2, so one common factor, never above 1, takes that back.
 */
function energyShare(set: RowSet): number {
  const { rows, rowsEnd } = set;
  let linear = 0;
  let quadratic = 0;
  for (let row = 0; row < rowsEnd; row += Row.Size) {
    const start = rows[row + Row.PreviousValue];
    linear += rows[row + Row.Impulse] * (start - rows[row + Row.Speed]);
    quadratic += rows[row + Row.Impulse] * (set.speed(row) - start);
  }
  return quadratic > 0 ? Math.max((-2 * linear) / quadratic, 0) : 1;
}

/**
 * Cuts down an impact that would shoot a body out of a wedge. The kinematic bodies have then given all that they may,
 * and pass through what they struck for the rest of the step.
 */
function limitWedging({ contacts }: State, { yielded }: ImpactScratch, group: ExactGroup): void {
  const { set, sites, solver } = group;
  const share = allowedShare(group, solver.free);
  scaleImpulses(set, solver.free, share);
  for (let i = 0; i < group.siteCount && share < 1; i++) {
    const { contact, firstRow, pointsEnd } = sites[i];
    for (let row = firstRow; row < pointsEnd; row += Row.Size) {
      if (!(set.rows[row + Row.Offset] < 0 && set.rows[row + Row.Impulse] > 0)) continue;
      contacts.ints[contact + Contact.Flags] |= ContactFlag.Yielded;
      yielded.push(contact);
    }
  }
}

function scaleImpulses(set: RowSet, before: Float64Array, factor: number): void {
  if (!(factor < 1)) return;
  const { rows, rowsEnd, velocities } = set;
  for (let row = 0; row < rowsEnd; row += Row.Size) rows[row + Row.Impulse] *= factor;
  for (let i = 0; i < set.unknowns; i++) velocities[i] = before[i] + factor * (velocities[i] - before[i]);
}

/** Raises a site's events. */
function reportSite(state: State, work: ImpactScratch, site: ContactSite): void {
  const { rows } = work.group.set;
  const { ints } = state.contacts;
  site.impulse = 0;
  for (let row = site.firstRow; row < site.pointsEnd; row += Row.Size)
    site.impulse += rows[row + Row.Impulse];
  const isHolding =
    (ints[site.contact + Contact.Flags] & (ContactFlag.Due | ContactFlag.Touching)) === ContactFlag.Touching;
  if (site.impulse > 0)
    (isHolding && site.restitution === 0 ? reportImpulse : reportImpact)(state, site, work.narrow.touch);
}
