// The law of impact: Newton's restitution and Coulomb's friction, held to never add energy.
import { BodyFlag } from '../state/body-store.js';
import { ColliderField } from '../state/collider-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { type Cluster, Hit } from './cluster.js';
import { Member, Row } from './impulse-system.js';
import { isRattling } from './predict.js';

/** Friction and the normal impulses disturb each other, and are solved in turn up to this many times. */
const FRICTION_ROUNDS = 12;
/** The same for the contacts of a rattling body, where each round costs far more. */
const CLUSTER_FRICTION_ROUNDS = 3;

/** See {@link ImpulseSystem.leastResponse}. The first lets masses differ a billionfold. */
const LEAST_RESPONSE = 1e-9;
/** Where something unstoppable does the squeezing, this keeps a wedged body from being shot out. */
export const LEAST_FORCED_RESPONSE = 1e-3;

/** Gives the members of a cluster their real velocities after the impact. */
export function bounce(state: State, cluster: Cluster): void {
  const { system, hits, hitsEnd, normalsEnd } = cluster;
  if (normalsEnd === 0) return;
  let most = 0;
  let isElastic = true;
  let isForced = false;
  for (let hit = 0; hit < hitsEnd; hit += Hit.Size) {
    const restitution = hits[hit + Hit.Restitution];
    if (restitution > most) most = restitution;
    isElastic &&= restitution === 1 || !(hits[hit + Hit.Speed] > 0);
    isForced ||= (state.bodies.flags(cluster.bodyOf(hits[hit + Hit.A])) & BodyFlag.Kinematic) !== 0;
  }
  system.leastResponse = isForced ? LEAST_FORCED_RESPONSE : LEAST_RESPONSE;

  // A point that is parting may be turned back by the others, but no faster than a bounce would.
  for (let hit = 0; hit < hitsEnd; hit += Hit.Size) {
    const { rows } = system;
    for (let row = hits[hit + Hit.FirstRow] | 0; row < hits[hit + Hit.EndRow]; row += Row.Size) {
      const start = rows[row + Row.Start];
      rows[row + Row.Target] = -start * (start < 0 ? hits[hit + Hit.Restitution] : most);
    }
    if (hasFriction(state, cluster, hit)) addFrictionRow(state, cluster, hit);
  }

  system.solve(0, normalsEnd);
  const isRough = system.rowsEnd > normalsEnd;
  const rounds =
    hitsEnd > Hit.Size && isRattling(state, hits[Hit.Contact] | 0)
      ? CLUSTER_FRICTION_ROUNDS
      : FRICTION_ROUNDS;
  for (let round = 0; isRough && round < rounds; round++) {
    limitFriction(state, cluster);
    if (!system.solve(normalsEnd, system.rowsEnd) || !system.solve(0, normalsEnd)) break;
  }
  if (most <= 1 && system.rowsEnd > Row.Size) balanceEnergy(cluster, isElastic && !isRough);
}

function hasFriction({ contacts }: State, { hits }: Cluster, hit: number): boolean {
  return (
    contacts.floats[(hits[hit + Hit.Contact] | 0) + Contact.Friction] > 0 &&
    hits[hit + Hit.EndRow] > hits[hit + Hit.FirstRow]
  );
}

function addFrictionRow({ colliders, contacts }: State, { system, hits }: Cluster, hit: number): void {
  const row = system.addRow();
  const { rows } = system;
  const contact = hits[hit + Hit.Contact] | 0;
  const normal = hits[hit + Hit.FirstRow] | 0;
  const normalX = rows[normal + Row.DirectionX];
  const normalY = rows[normal + Row.DirectionY];
  rows[row + Row.A] = hits[hit + Hit.A];
  rows[row + Row.B] = hits[hit + Hit.B];
  rows[row + Row.DirectionX] = normalY;
  rows[row + Row.DirectionY] = -normalX;
  rows[row + Row.ArmB] = -(hits[hit + Hit.X] * normalX + hits[hit + Hit.Y] * normalY);
  rows[row + Row.ArmA] =
    rows[row + Row.ArmB] - (hits[hit + Hit.ApartX] * normalX + hits[hit + Hit.ApartY] * normalY);
  system.resetRow(row);
  if (!(contacts.flags(contact) & ContactFlag.Driven)) return;
  for (let edge = contact; edge < contact + 2; edge++) {
    rows[row + Row.Target] +=
      colliders.data[
        contacts.ints[edge + Contact.ColliderA] * ColliderField.Size + ColliderField.SurfaceSpeed
      ];
  }
}

/** Bounds each friction row by the normal impulse that its contact has so far. */
function limitFriction(state: State, cluster: Cluster): void {
  const { system, hits } = cluster;
  const { rows } = system;
  let row = cluster.normalsEnd;
  for (let hit = 0; hit < cluster.hitsEnd; hit += Hit.Size) {
    if (!hasFriction(state, cluster, hit)) continue;
    const limit =
      state.contacts.floats[(hits[hit + Hit.Contact] | 0) + Contact.Friction] * cluster.impulseOf(hit);
    const impulse = rows[row + Row.Impulse];
    rows[row + Row.Low] = -limit;
    rows[row + Row.High] = limit;
    if (Math.abs(impulse) > limit) {
      rows[row + Row.Search] = (impulse > 0 ? limit : -limit) - impulse;
      system.commit(row);
    }
    row += Row.Size;
  }
}

/**
 * Newton's law can add energy where friction or unequal restitutions couple the rows. The energy that
 * impulses add is the sum of impulse · (start + end) / 2, so one common factor takes that back. It also
 * makes up what an unfinished solve has lost of an elastic impact.
 */
function balanceEnergy({ system, normalsEnd }: Cluster, isElastic: boolean): void {
  const { rows, rowsEnd } = system;
  let linear = 0;
  let quadratic = 0;
  for (let row = 0; row < rowsEnd; row += Row.Size) {
    const start = rows[row + Row.Start];
    linear += rows[row + Row.Impulse] * (row < normalsEnd ? start : start - rows[row + Row.Target]);
    quadratic += rows[row + Row.Impulse] * (system.speed(row, Member.VelocityX) - start);
  }
  const factor = (-2 * linear) / quadratic;
  if (!(quadratic > 0 && (factor < 1 || isElastic))) return;
  for (let row = 0; row < rowsEnd; row += Row.Size) {
    rows[row + Row.Search] = rows[row + Row.Impulse] * ((factor > 0 ? factor : 0) - 1);
    system.commit(row);
  }
}
