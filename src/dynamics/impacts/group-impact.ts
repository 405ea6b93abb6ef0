// An impact that is solved together with the joints and the resting contacts of its bodies. This file passes the group
// to assembly/group-impacts.ts, which finds the impulses, and applies the results.
import type { Touch } from '../contacts/site.js';
import { writeRows } from '../joints/joint-rows.js';
import { reviewLoad } from '../joints/load.js';
import { Header, Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Site, Strike, StrikeBody, StrikeJoint } from '../kernel/strike-layout.js';
import { BodyFlag } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import type { Group } from './group.js';
import { reportImpact, reportImpulse } from './law.js';
import { chargeBodies, kickBody, separatePaths } from './paths.js';
import type { ImpactScratch } from './scratch.js';

/** Resolves the impact of `work.group`, whose bodies are at `state.now`. The body `keeper`, if any, keeps its path. */
export function strikeGroup(state: State, kernel: Kernel, work: ImpactScratch, keeper: number): void {
  const { group, kick } = work;
  const site = work.narrow.touch;
  const top = kernel.ints[Header.Top];
  const bodies = (top >> 3) + Strike.Size;
  const sites = bodies + group.bodies.count * StrikeBody.Size;
  const sitesEnd = sites + group.contacts.count * Site.Size;
  const loaded = loadStrike(state, kernel, group);
  const { doubles, run } = kernel;
  // A mechanism that is in the group with all its joints is simulated again for the rest of the step.
  let isWhole =
    group.joints.count > 0 && !group.hasCutJoints && state.now < (1 - 1e-6) * state.settings.timeStep;
  for (let i = 0; i < group.bodies.count; i++)
    isWhole &&= !(state.bodies.flags(group.bodies.items[i]) & BodyFlag.Waiting);
  run.strikeGroup(loaded, isWhole ? work.shortfall : 0);
  for (let i = 0; i < group.joints.count; i++) reviewLoad(state, group.joints.items[i]);
  for (let at = sites; at < sitesEnd; at += Site.Size)
    if (doubles[at + Site.Impulse] > 0) reportSite(state, site.read(doubles, at));

  for (let at = bodies; at < sites; at += StrikeBody.Size) {
    const body = doubles[at + StrikeBody.Slot] | 0;
    const flags = state.bodies.flags(body);
    kick.x = doubles[at + StrikeBody.KickX];
    kick.y = doubles[at + StrikeBody.KickY];
    kick.spin = doubles[at + StrikeBody.KickSpin];
    kickBody(state, work, body, body !== keeper && !(flags & (BodyFlag.Jointed | BodyFlag.Waiting)));
  }
  if (isWhole) {
    run.finishStep(loaded);
    for (let i = 0; i < group.bodies.count; i++) work.deflected.push(group.bodies.items[i]);
  }

  const { ints } = state.contacts;
  for (let at = sites; at < sitesEnd; at += Site.Size) {
    const flagsAt = site.read(doubles, at).contact + Contact.Flags;
    if (!(ints[flagsAt] & ContactFlag.Due)) continue;
    if (!(ints[flagsAt] & ContactFlag.Yielded)) separatePaths(state, work, site);
    chargeBodies(state, work, site);
  }
  kernel.ints[Header.Top] = top;
}

/**
 * Writes a group into a {@link Strike} record at the top of the kernel's memory. Returns the address of the solver's
 * group that the kernel builds from it.
 */
export function loadStrike(state: State, kernel: Kernel, { bodies, contacts, joints }: Group): number {
  const size =
    Strike.Size +
    bodies.count * StrikeBody.Size +
    contacts.count * Site.Size +
    joints.count * StrikeJoint.Size;
  kernel.reserve(2 * size);
  const { doubles, ints } = kernel;
  const strike = ints[Header.Top];
  let at = strike >> 3;
  ints[Header.Top] += 8 * size;
  doubles[Setting.Now] = state.now;
  doubles[at + Strike.Bodies] = bodies.count;
  doubles[at + Strike.Contacts] = contacts.count;
  doubles[at + Strike.Joints] = joints.count;
  at += Strike.Size;
  for (let i = 0; i < bodies.count; i++, at += StrikeBody.Size)
    doubles[at + StrikeBody.Slot] = bodies.items[i];
  for (let i = 0; i < contacts.count; i++, at += Site.Size) doubles[at + Site.Contact] = contacts.items[i];
  for (let i = 0; i < joints.count; i++, at += StrikeJoint.Size) {
    const joint = (doubles[at + StrikeJoint.Joint] = joints.items[i]);
    doubles[at + StrikeJoint.FirstGeared] = state.joints.geared(joint, 0);
    doubles[at + StrikeJoint.SecondGeared] = state.joints.geared(joint, 1);
    writeRows(state.joints, joint);
  }
  let loaded;
  while ((loaded = kernel.run.loadStrike(strike)) === 0) kernel.enlarge();
  return loaded;
}

/**
 * Reports a contact's impulse. A resting contact that only transmits the impulse, with no bounce, does not count as an
 * impact.
 */
function reportSite(state: State, site: Touch): void {
  const isHolding =
    (state.contacts.flags(site.contact) & (ContactFlag.Due | ContactFlag.Touching)) === ContactFlag.Touching;
  (isHolding && site.restitution === 0 ? reportImpulse : reportImpact)(state, site);
}
