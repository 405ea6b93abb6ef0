// What an impact does to the paths of its bodies. As a rule a path changes as the real velocity does. Where it
// may not, the body is held, and the paths of the others give way to it.
import { grow } from '../../math/buffers.js';
import { advanceBody } from '../bodies/motion.js';
import type { Kernel } from '../kernel/kernel.js';
import { Faces } from '../kernel/narrow-layout.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import {
  BUSY_PAIRS,
  FREE_IMPACT_RATIO,
  JAM_LOSS,
  RATTLE_IMPACTS,
  SHOVE_BUDGET,
  WALL_SHOVE_BUDGET,
} from '../state/tuning.js';
import { LEAST_FORCED_RESPONSE } from './bounce.js';
import { type Cluster, Hit } from './cluster.js';
import { Member, Row } from './impulse-system.js';
import { yieldsTo } from './predict.js';
import type { ImpactScratch } from './scratch.js';

/** The part that a member plays in the impact. */
const enum Role {
  /** The impact counts against its budget. */
  Charged = 1,
  /** Its path does not follow its real velocity. */
  Held = 2,
  /** It is held, but has met something that cannot give way either. */
  Shoved = 4,
  /** It has been given an impulse. */
  Struck = 8,
}

/** A surface that turns into what it has struck would strike again at once. It is left this many hops a step. */
const HOPS = 8;

/**
 * A body that falls while the solver holds it, as along a wall, already has its speed for the end of the step.
 * Bouncing with that would gain energy, so this puts it back on a parabola with its speed for now.
 */
export function resumeFall(state: State, kernel: Kernel, { turned }: ImpactScratch, body: number): void {
  const { bodies, settings } = state;
  const { data } = bodies;
  const at = body * BodyField.Size;
  const held = BodyFlag.Solved | BodyFlag.Jointed | BodyFlag.Waiting;
  if (
    (bodies.flags(body) & held) !== BodyFlag.Solved ||
    bodies.meta[body * BodyMeta.Size + BodyMeta.Turns] > 0
  )
    return;
  if (!outpacesThreshold(state, at, 1)) return;
  advanceBody(state, kernel, body);
  restoreGravity(state, at);
  const left = settings.timeStep - state.now;
  data[at + BodyField.PathX] = data[at + BodyField.VelocityX] -= data[at + BodyField.AccelerationX] * left;
  data[at + BodyField.PathY] = data[at + BodyField.VelocityY] -= data[at + BodyField.AccelerationY] * left;
  bodies.meta[body * BodyMeta.Size + BodyMeta.Turns]++;
  turned.push(body);
}

/** Whether the body at an offset falls (`sign` 1) or rises (-1) faster than the restitution threshold. */
function outpacesThreshold({ bodies: { data }, settings }: State, at: number, sign: number): boolean {
  const x = settings.gravityX * data[at + BodyField.GravityScale];
  const y = settings.gravityY * data[at + BodyField.GravityScale];
  const along = sign * (data[at + BodyField.VelocityX] * x + data[at + BodyField.VelocityY] * y);
  return along > 0 && along * along > settings.bounceSpeed * settings.bounceSpeed * (x * x + y * y);
}

function restoreGravity({ bodies: { data }, settings }: State, at: number): void {
  data[at + BodyField.AccelerationX] = settings.gravityX * data[at + BodyField.GravityScale];
  data[at + BodyField.AccelerationY] = settings.gravityY * data[at + BodyField.GravityScale];
}

/** Stores the real velocities of a cluster's members, and gives them paths that do not approach. */
export function redirect(state: State, work: ImpactScratch, cluster: Cluster): void {
  const { system, bodies } = cluster;
  work.roles = grow(work.roles, bodies.count);
  assignRoles(state, work, cluster);
  for (let i = 0; i < bodies.count; i++) takeVelocity(state, work, cluster, i);
  if (cluster.normalsEnd > 0) {
    for (let hit = 0; hit < cluster.hitsEnd; hit += Hit.Size) aimRows(state, cluster, hit);
    system.leastResponse = LEAST_FORCED_RESPONSE;
    system.solve(0, cluster.normalsEnd);
  }
  for (let i = 0; i < bodies.count; i++) {
    if (state.bodies.flags(bodies.items[i]) & BodyFlag.Dynamic) takePath(state, work, cluster, i);
  }
}

function assignRoles(state: State, { roles }: ImpactScratch, cluster: Cluster): void {
  const { meta } = state.bodies;
  const { bodies, hits, hitsEnd } = cluster;
  const { members } = cluster.system;
  for (let i = 0; i < bodies.count; i++) roles[i] = 0;

  for (let hit = 0; hit < hitsEnd; hit += Hit.Size) {
    const struck = cluster.impulseOf(hit) > 0 ? Role.Struck : 0;
    if (struck) countLoss(state, hits[hit + Hit.Contact] | 0);
    for (let side = 0; side < 2; side++) {
      const own = hits[hit + Hit.A + side] | 0;
      const other = hits[hit + Hit.B - side] | 0;
      const isFree =
        (members[other + Member.InverseMass] >= FREE_IMPACT_RATIO * members[own + Member.InverseMass] &&
          !(state.bodies.flags(cluster.bodyOf(other)) & BodyFlag.Waiting)) ||
        !yieldsTo(state, cluster.bodyOf(own), cluster.bodyOf(other));
      roles[own / Member.Size] |= isFree ? struck : struck | Role.Charged;
    }
  }

  let anyHeld = false;
  for (let i = 0; i < bodies.count; i++) {
    const at = bodies.items[i] * BodyMeta.Size;
    const flags = meta[at + BodyMeta.Flags];
    const isBusy =
      !(roles[i] & Role.Charged) &&
      meta[at + BodyMeta.Turns] >= RATTLE_IMPACTS &&
      meta[at + BodyMeta.ContactCount] > BUSY_PAIRS;
    if (!(flags & BodyFlag.Dynamic)) roles[i] = Role.Held;
    else if (isBusy || flags & (BodyFlag.Waiting | BodyFlag.Jointed)) {
      roles[i] |= Role.Held;
      anyHeld = true;
    }
  }

  for (let hit = 0; anyHeld && hit < hitsEnd; hit += Hit.Size) {
    const a = hits[hit + Hit.A] / Member.Size;
    const b = hits[hit + Hit.B] / Member.Size;
    if (!(roles[a] & roles[b] & Role.Held)) continue;
    if (yieldsTo(state, bodies.items[a], bodies.items[b])) roles[a] |= Role.Shoved | Role.Charged;
    if (yieldsTo(state, bodies.items[b], bodies.items[a])) roles[b] |= Role.Shoved | Role.Charged;
  }
}

/** Jams the bodies that have had, from others like them, enough inelastic impacts in one step to be collapsing. */
export function countLoss(state: State, contact: number): void {
  const { ints, floats } = state.contacts;
  const loss = 1 - floats[contact + Contact.Restitution];
  if (loss <= 0 || ints[contact + Contact.Flags] & ContactFlag.Continuous) return;
  for (let edge = contact; edge < contact + 2; edge++) {
    const body = ints[edge + Contact.BodyA];
    if ((state.bodies.data[body * BodyField.Size + BodyField.Loss] += loss) > JAM_LOSS)
      state.bodies.setFlag(body, BodyFlag.Jammed, true);
  }
}

/** Stores a member's real velocity, and loads its path in its place. */
function takeVelocity(
  state: State,
  { roles }: ImpactScratch,
  { system: { members }, bodies }: Cluster,
  index: number,
): void {
  const { data } = state.bodies;
  const at = bodies.items[index] * BodyField.Size;
  const member = index * Member.Size;
  const role = roles[index];
  const velocityX = members[member + Member.VelocityX];
  const velocityY = members[member + Member.VelocityY];
  const spin = members[member + Member.Spin];
  let pathX = data[at + BodyField.PathX];
  let pathY = data[at + BodyField.PathY];
  let pathSpin = data[at + BodyField.PathSpin];

  if (!(role & Role.Held)) {
    pathX = pathX - data[at + BodyField.VelocityX] + velocityX;
    pathY = pathY - data[at + BodyField.VelocityY] + velocityY;
    pathSpin = pathSpin - data[at + BodyField.Spin] + spin;
  } else if (
    role & Role.Struck &&
    (state.bodies.flags(bodies.items[index]) & (BodyFlag.Jointed | BodyFlag.Waiting)) === BodyFlag.Jointed
  ) {
    // The leash: its joints act only in the next step, so until then it may turn or slow, but hardly speed up.
    const reach = data[at + BodyField.Extent];
    const before = Math.sqrt(pathX * pathX + pathY * pathY) + Math.abs(pathSpin) * reach;
    const after = Math.sqrt(velocityX * velocityX + velocityY * velocityY) + Math.abs(spin) * reach;
    const allowed = Math.max(before, state.settings.contactMargin / state.settings.timeStep);
    const share = after > allowed ? allowed / after : 1;
    pathX = share * velocityX;
    pathY = share * velocityY;
    pathSpin = share * spin;
  }
  // Paths give way by shifting alone. A spin that only the path has would feed on itself.
  members[member + Member.InverseInertia] = 0;
  if ((role & (Role.Held | Role.Shoved)) === Role.Held) members[member + Member.InverseMass] = 0;
  data[at + BodyField.VelocityX] = velocityX;
  data[at + BodyField.VelocityY] = velocityY;
  data[at + BodyField.Spin] = spin;
  members[member + Member.VelocityX] = pathX;
  members[member + Member.VelocityY] = pathY;
  members[member + Member.Spin] = pathSpin;
}

/** Asks a hit's rows to close no more than their gap in the rest of the step, or to part from a turning surface. */
function aimRows(state: State, cluster: Cluster, hit: number): void {
  const { system, hits } = cluster;
  const { members, rows } = system;
  const { timeStep, touchDistance } = state.settings;
  const contact = hits[hit + Hit.Contact] | 0;
  const gap = hits[hit + Hit.Separation];
  let target = gap > touchDistance ? -gap / timeStep : 0;

  if (target === 0 && state.contacts.flags(contact) & ContactFlag.Struck) {
    const a = hits[hit + Hit.A] | 0;
    const b = hits[hit + Hit.B] | 0;
    const x = hits[hit + Hit.X];
    const y = hits[hit + Hit.Y];
    const fromAX = x + hits[hit + Hit.ApartX];
    const fromAY = y + hits[hit + Hit.ApartY];
    const faces = hits[hit + Hit.Faces];
    // Only a face can turn into something: a corner curves away from what it has struck.
    const spinA = faces & Faces.A ? members[a + Member.Spin] : 0;
    const spinB = faces & Faces.B ? members[b + Member.Spin] : 0;
    const slipX =
      members[b + Member.VelocityX] - spinB * y - (members[a + Member.VelocityX] - spinA * fromAY);
    const slipY =
      members[b + Member.VelocityY] + spinB * x - (members[a + Member.VelocityY] + spinA * fromAX);
    const rimA = Math.abs(spinA) * Math.sqrt(fromAX * fromAX + fromAY * fromAY);
    const rimB = Math.abs(spinB) * Math.sqrt(x * x + y * y);
    // 2 |ω| |v| + ω² ρ bounds how fast the gap can bend shut, and a hop at speed u lasts 2 u over that.
    const bend =
      2 * (Math.abs(spinA) + Math.abs(spinB)) * Math.sqrt(slipX * slipX + slipY * slipY) +
      Math.abs(spinA) * rimA +
      Math.abs(spinB) * rimB;
    // Flat on flat, a spinning body is about to rock onto a corner. A hop adds to the slip that sizes the
    // next one, so it is held to the speed of the faces, or in a wedge it would grow without end.
    if (faces !== Faces.Both) target = Math.min((bend * timeStep) / (2 * HOPS), rimA + rimB);
  }
  for (let row = hits[hit + Hit.FirstRow] | 0; row < hits[hit + Hit.EndRow]; row += Row.Size) {
    system.resetRow(row);
    rows[row + Row.Target] = target;
  }
  state.contacts.ints[contact + Contact.Flags] |= ContactFlag.Struck;
}

/** Stores a member's path, charges its budget, and lists it to be swept again if its path has changed. */
function takePath(
  state: State,
  { turned, roles }: ImpactScratch,
  { system: { members }, bodies }: Cluster,
  index: number,
): void {
  const { data, meta } = state.bodies;
  const { settings } = state;
  const body = bodies.items[index];
  const at = body * BodyField.Size;
  const metaAt = body * BodyMeta.Size;
  const member = index * Member.Size;
  const role = roles[index];
  let flags = meta[metaAt + BodyMeta.Flags];
  let hasTurned =
    data[at + BodyField.PathX] !== members[member + Member.VelocityX] ||
    data[at + BodyField.PathY] !== members[member + Member.VelocityY] ||
    data[at + BodyField.PathSpin] !== members[member + Member.Spin];
  data[at + BodyField.PathX] = members[member + Member.VelocityX];
  data[at + BodyField.PathY] = members[member + Member.VelocityY];
  data[at + BodyField.PathSpin] = members[member + Member.Spin];

  // A body that the solver held up has no gravity on its path. Thrown upward without, it would gain energy.
  if (flags & BodyFlag.Solved && !(role & Role.Held) && outpacesThreshold(state, at, -1)) {
    restoreGravity(state, at);
    hasTurned = true;
  }

  const impacts = role & Role.Charged ? ++meta[metaAt + BodyMeta.Impacts] : 0;
  const shoves = impacts - settings.maxImpactsPerBody;
  const isSpent = shoves === 0;
  const stops = flags & BodyFlag.StopAtImpact && role & Role.Struck && !(flags & BodyFlag.Waiting);
  if (isSpent) state.stats.waitingBodies++;
  if (isSpent || stops || shoves === SHOVE_BUDGET || shoves === WALL_SHOVE_BUDGET) {
    state.bodies.haltPath(body);
    flags |= BodyFlag.Waiting;
    hasTurned = true;
  }
  meta[metaAt + BodyMeta.Flags] = flags;
  if (hasTurned) {
    meta[metaAt + BodyMeta.Turns]++;
    turned.push(body);
  }
}
