// Solves an impact together with the joints and the resting contacts of its bodies, by the direct solver of
// solver/assembly/groups, with no time passing. impacts/group-impact.ts lists the bodies, contacts and joints in a
// `Strike` record.

import { advanceBody, updateRotation } from '../../bodies/assembly/motion';
import { measureSite, setSpeed } from '../../contacts/assembly/site';
import { bounceThresholdOf } from '../../contacts/assembly/threshold';
import {
  bodyAt,
  bodyFlags,
  contactAt,
  get,
  getFloat,
  getInt,
  greater,
  jointAt,
  markBody,
  set,
  setting,
} from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { Site, Strike, StrikeBody, StrikeJoint } from '../../kernel/strike-layout';
import {
  addLink,
  addNodes,
  closeGroup,
  closeRows,
  hasRoomFor,
  openRows,
} from '../../solver/assembly/groups/build';
import { closeGaps } from '../../solver/assembly/groups/close-gaps';
import { addContactRows } from '../../solver/assembly/groups/contact-rows';
import { descend, scaleImpulses } from '../../solver/assembly/groups/descend';
import { drift } from '../../solver/assembly/groups/drift';
import { addEnergy, energyOf } from '../../solver/assembly/groups/energy';
import {
  addToTotals,
  breakWeakestJoint,
  loadImpulses,
  setReaction,
  weighLoads,
} from '../../solver/assembly/groups/loads';
import {
  copyVelocities,
  isKinematic,
  keepVelocities,
  nodeFor,
  scaleChanges,
} from '../../solver/assembly/groups/nodes';
import {
  addressOf,
  create,
  Group,
  Link,
  Node,
  Row,
  ROW_BYTES,
  rowAt,
  RowKind,
} from '../../solver/assembly/groups/records';
import { aim, speedOf, switchOff } from '../../solver/assembly/groups/rows';
import { simulate } from '../../solver/assembly/groups/slices';
import { limitSqueeze } from '../../solver/assembly/groups/squeeze';
import { BodyField, BodyFlag } from '../../state/body-store';
import { Contact, ContactFlag } from '../../state/contact-store';
import { JointField } from '../../state/joint-record';
import { IMPACT_PRECISION, NEWTON_STEPS, RESOLUTION } from '../../state/tuning';

/** Makes the group of a strike, as its bodies are now, and fills in the sites. Returns zero if there was no room. */
export function loadStrike(strike: usize): Group {
  const contacts = <i32>get(strike, Strike.Contacts);
  const joints = <i32>get(strike, Strike.Joints);
  if (!hasRoomFor(contacts + joints + <i32>get(strike, Strike.Bodies))) return changetype<Group>(0);
  const group = create<Group>();
  let at = strike + Strike.Size * 8;
  for (let i = 0; i < <i32>get(strike, Strike.Bodies); i++, at += StrikeBody.Size * 8)
    nodeFor(group, <i32>get(at, StrikeBody.Slot), true).member = at;
  for (let i = 0; i < contacts; i++, at += Site.Size * 8)
    addLink(group, contactAt(<i32>get(at, Site.Contact)), false).site = at;
  for (let i = 0; i < joints; i++, at += StrikeJoint.Size * 8) {
    const link = addLink(group, jointAt(<i32>get(at, StrikeJoint.Joint)), true);
    if (get(at, StrikeJoint.FirstGeared) < 0) continue;
    link.firstGeared = jointAt(<i32>get(at, StrikeJoint.FirstGeared));
    link.secondGeared = jointAt(<i32>get(at, StrikeJoint.SecondGeared));
  }
  addNodes(group, false);
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    // The path of a body that the solver has moved leaves out gravity and forces.
    if (node.isFree && bodyFlags(node.slot) & (BodyFlag.Solved | BodyFlag.Jointed)) {
      node.pullX = get(node.body, BodyField.GravityScale) * setting(Setting.GravityX);
      node.pullY = get(node.body, BodyField.GravityScale) * setting(Setting.GravityY);
    }
    if (!node.isJointed) continue;
    node.velocityX = get(node.body, BodyField.StartX);
    node.velocityY = get(node.body, BodyField.StartY);
    node.spin = get(node.body, BodyField.StartSpin);
  }
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    openRows(link);
    if (!link.isJoint) {
      const pair = measureSite(link.site);
      addContactRows(link, pair.manifold, pair.apartX, pair.apartY);
    }
    closeRows(group, link);
  }
  closeGroup(group, true);
  return group;
}

/**
 * Moves a jointed body to the present time, and interpolates its velocity between those at the ends of its path. A
 * joint rotates a velocity, so the linear interpolation is a chord of the true arc, and too short. Returns the kinetic
 * energy that is missing for that reason, which `restoreEnergy` puts back.
 */
export function advanceJointed(slot: i32): f64 {
  const body = bodyAt(slot);
  const whole = setting(Setting.TimeStep) - get(body, BodyField.Time);
  const share = whole > 0 ? (setting(Setting.Now) - get(body, BodyField.Time)) / whole : 0;
  // The soft step's velocities lag its positions by half a sub-step. Those that an impact has given do not.
  const lag =
    0.5 *
    setting(Setting.SubStep) *
    (get(body, BodyField.Time) > 0 || bodyFlags(slot) & BodyFlag.Struck ? share : 1);
  let lack = 0.0;
  for (let axis = 0; axis < 3; axis++) {
    const acceleration = axis < 2 ? get(body, BodyField.AccelerationX + axis) : 0;
    const falls = axis < 2 && !(bodyFlags(slot) & (BodyFlag.LockX << axis));
    const gravity = falls ? setting(Setting.GravityX + axis) * get(body, BodyField.GravityScale) : 0;
    const start = get(body, BodyField.StartX + axis);
    const change = get(body, BodyField.VelocityX + axis) + acceleration * whole - start;
    const bend = share * (1 - share) * (change * change - gravity * acceleration * whole * whole);
    lack +=
      0.5 * get(body, axis < 2 ? BodyField.Mass : BodyField.Inertia) * (bend - lag * gravity * lag * gravity);
    set(body, BodyField.StartX + axis, start + share * change + lag * gravity);
  }
  markBody(slot, BodyFlag.Struck);
  advanceBody(slot);
  return lack;
}

function timeLeft(): f64 {
  return setting(Setting.TimeStep) - setting(Setting.Now);
}

/**
 * Finds the impulses of the impact, and writes them and the changes of velocity into the `Strike` record. `shortfall`
 * is the sum of what `advanceJointed` has returned.
 */
export function strikeGroup(group: Group, shortfall: f64): void {
  copyVelocities(group, offsetof<Node>('velocityX'), offsetof<Node>('seenX'));
  if (group.hasJoints) restoreEnergy(group, shortfall);

  keepVelocities(group);
  let most = 0.0;
  let fastest = setting(Setting.ImpactTolerance);
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (link.isJoint) continue;
    measureSpeed(link);
    most = greater(get(link.site, Site.Restitution), most);
    fastest = greater(get(link.site, Site.Speed), fastest);
  }
  for (let link = group.firstLink; addressOf(link); link = link.next)
    for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) aimImpact(link, rowAt(at), most, fastest);
  let hasYielded = false;
  for (let again = true; again;) {
    descendImpact(group, fastest);
    again = !hasYielded && (hasYielded = limitSqueeze(group, 0));
    again = again || (group.canBreak && breakWeakestJoint(group));
  }

  if (most <= 1) limitEnergy(group);

  weighLoads(group, 1);
  addToTotals(group);

  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (link.isJoint) setReaction(link, true);
    else set(link.site, Site.Impulse, link.totalX);
  }
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (!node.isFree) continue;
    set(node.member, StrikeBody.KickX, node.velocityX - node.seenX);
    set(node.member, StrikeBody.KickY, node.velocityY - node.seenY);
    set(node.member, StrikeBody.KickSpin, node.spin - node.seenSpin);
  }
}

/**
 * Solves to `IMPACT_PRECISION`. If that converges quickly, as it does for a few bodies, it goes on to full precision.
 */
function descendImpact(group: Group, speed: f64): void {
  const coarse = IMPACT_PRECISION * speed;
  const fine = 10 * RESOLUTION * speed;
  if (descend(group, 0, coarse, coarse / 30, NEWTON_STEPS - 1))
    descend(group, fine, fine, fine, NEWTON_STEPS + 2);
  else descend(group, coarse, coarse, coarse / 30, NEWTON_STEPS + 1);
}

/**
 * The greatest separation at which a row takes part. A contact that strikes must touch, while a resting contact or a
 * joint's limit may be a slop away.
 */
function reachOf(link: Link): f64 {
  const isBlow =
    !link.isJoint &&
    (getInt(link.record, Contact.Flags) & (ContactFlag.Due | ContactFlag.Touching)) == ContactFlag.Due;
  return setting(isBlow ? Setting.TouchDistance : Setting.Slop);
}

/** Sets a site's speed of approach to that of its fastest point. */
function measureSpeed(link: Link): void {
  let speed = 0.0;
  for (let at = link.rows; at < link.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    if (row.kind == RowKind.Stop && row.value <= reachOf(link)) speed = greater(-speedOf(row), speed);
  }
  setSpeed(link.site, speed);
}

/**
 * Sets up a row for the impact. A touching point gets Newton's restitution, and an equality constraint zero speed. A
 * point that is separating may be turned back by the others, but to at most `most` times its speed, where `most` is the
 * group's greatest restitution. Springs and motors of finite force give no impulse in an instant.
 */
function aimImpact(link: Link, row: Row, most: f64, fastest: f64): void {
  const start = speedOf(row);
  row.saved = row.kept = start;
  switchOff(row);
  // The impulse from a kinematic body is bounded, at twice what would bounce the whole group back.
  const strength = row.isDriven ? 2 * (1 + most) * row.behind * fastest : Infinity;
  // A dynamic body that was left out of the group supports it with up to half of that. Its row keeps the speed that it
  // had, so the body does not drive the group.
  if (row.isDriven && !isKinematic(link.a) && row.isContact) {
    row.saved = row.kind == RowKind.Stop ? 0 : start;
    if (row.kind != RowKind.Stop || row.value <= reachOf(link)) aim(row, -start, 0, 0, 0.5 * strength);
  } else if (row.kind == RowKind.Lock) aim(row, 0, 0, -Infinity, Infinity);
  else if (row.kind == RowKind.Stop) {
    const restitution = start > 0 ? most : link.isJoint ? 0 : get(link.site, Site.Restitution);
    const reach = link.isJoint && row.reach != 1 ? reachOf(link) / setting(Setting.Meter) : reachOf(link);
    if (row.value <= reach) aim(row, start * restitution, 0, 0, strength);
  } else if (row.kind == RowKind.Friction && row.home == Contact.TangentImpulse)
    aim(row, -row.speed, 0, 0, 0);
  else if (row.kind == RowKind.Motor && row.strength == Infinity)
    aim(row, -get(link.record, JointField.MotorSpeed), 0, -Infinity, Infinity);
}

/**
 * Newton's law can add energy where friction or unequal restitutions couple the rows. The energy that impulses add is
 * the sum of impulse · (start + end) / 2, so one common factor, never above 1, takes that back.
 */
function limitEnergy(group: Group): void {
  let linear = 0.0;
  let quadratic = 0.0;
  for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES) {
    const row = rowAt(at);
    linear += row.impulse * (row.kind == RowKind.Stop ? row.saved : row.saved + row.bias);
    quadratic += row.impulse * (speedOf(row) - row.kept);
  }
  const share = greater((-2 * linear) / quadratic, 0);
  if (!(quadratic > 0 && share < 1)) return;
  scaleChanges(group, share);
  scaleImpulses(group, share);
}

/**
 * Projects the velocities onto the joints' equality constraints, and then scales them to the energy that they had, plus
 * `shortfall`. Without this, Newton's cradle would lose energy at every hit.
 */
function restoreEnergy(group: Group, shortfall: f64): void {
  for (let at = group.rows; at < group.rowsEnd; at += ROW_BYTES)
    if (rowAt(at).kind == RowKind.Lock) aim(rowAt(at), 0, 0, -Infinity, Infinity);
  const wanted = energyOf(group, 0) + shortfall;
  const tolerance = 1e-4 * sqrt(abs(wanted) / group.mass) + setting(Setting.ImpactTolerance);
  descend(group, 0, tolerance, tolerance, 3);
  scaleImpulses(group, 0);
  addEnergy(group, wanted - energyOf(group, 0));
}

/**
 * Gives the bodies of a jointed group that has just been struck new paths, at whose ends their joints are closed. On
 * straight paths a bouncing chain would open. It simulates the group for the rest of the step, and fits a parabola to
 * each body.
 */
export function finishStep(group: Group): void {
  const left = timeLeft();
  // A bouncy contact with no load will have its own impact, so its rows are switched off here, as those of a broken
  // joint are.
  for (let link = group.firstLink; addressOf(link); link = link.next) {
    if (link.isJoint) continue;
    const contact = link.record;
    const holds =
      getFloat(contact, Contact.Impulse) > 0 && get(link.site, Site.Separation) <= setting(Setting.Slop);
    link.isBroken =
      (bounceThresholdOf(contact) < Infinity && !holds) ||
      (getInt(contact, Contact.Flags) & ContactFlag.Yielded) != 0;
  }
  group.canBreak = group.hasStopped = false;
  loadImpulses(group);
  drift(group, 0);
  weighLoads(group, group.kick);
  group.energy = energyOf(group, 0);
  simulate(group, left, 0);
  for (let node = group.firstNode; addressOf(node); node = node.following)
    if (node.isFree) fitPath(node, left);
}

/** The parabola from where a body is to where its node has gone, with the node's change of velocity. */
function fitPath(node: Node, left: f64): void {
  const body = node.body;
  markBody(node.slot, BodyFlag.Solved);
  const gainX = node.velocityX - get(body, BodyField.VelocityX);
  const gainY = node.velocityY - get(body, BodyField.VelocityY);
  set(body, BodyField.AccelerationX, gainX / left);
  set(body, BodyField.AccelerationY, gainY / left);
  set(body, BodyField.Spin, node.spin);
  set(body, BodyField.PathX, (node.x - get(body, BodyField.X)) / left - 0.5 * gainX);
  set(body, BodyField.PathY, (node.y - get(body, BodyField.Y)) / left - 0.5 * gainY);
  set(body, BodyField.PathSpin, (node.angle - get(body, BodyField.Angle)) / left);
}

/** Moves the bodies of a group until their joints are shut, and returns whether it had to. */
export function closeJoints(group: Group): bool {
  loadImpulses(group);
  if (!closeGaps(group, true)) return false;
  for (let node = group.firstNode; addressOf(node); node = node.following) {
    if (!node.isFree) continue;
    set(node.body, BodyField.X, node.x);
    set(node.body, BodyField.Y, node.y);
    set(node.body, BodyField.Angle, node.angle);
    updateRotation(node.body);
  }
  return true;
}
