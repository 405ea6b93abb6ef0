// The second stage of the step: hands each active contact to the solver or to the impact stage. The kernel
// routes the ordinary ones. What needs geometry, events, the user or a sleeper woken comes back to be done here.
import { findImpact } from '../../narrowphase/time-of-impact.js';
import { BodyFlag } from '../state/body-store.js';
import type { Simulation } from '../simulation.js';
import { wakeBoth } from '../islands/sleep.js';
import { Header, List, ContactClass } from '../kernel/header.js';
import { ContactBlock } from '../kernel/layout.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { pair, loadSweepPair, search, searchForTouch } from './sweep-pairs.js';
import { findManifold } from './manifolds.js';
import { passesOneWay } from './one-way.js';
import { removeContact } from './pairing.js';
import { checkSensor } from './sensors.js';
import { askWhetherToCollide } from './should-collide.js';
import { endTouch } from './touch.js';

const meeting = { normalX: NaN, normalY: NaN, separation: NaN };

export function updateContacts(sim: Simulation): void {
  const { kernel } = sim.solver;
  const { active } = sim.contacts;
  // Waking a body appends its contacts, which the next round takes.
  for (let done = 0; done < active.count;) {
    if (sim.shouldCollide) for (let i = done; i < active.count; i++) ask(sim, active.items[i]);
    kernel.ints[Header.Cursor] = kernel.ints[Header.Kept] = done;
    while (!kernel.run.updateActiveContacts(active.count)) kernel.reserve(ContactBlock.Size);
    done = active.count = kernel.ints[Header.Kept];

    const stale = kernel.lengthOf(List.NeedsManifold);
    for (let i = 0; i < stale; i++) findManifold(sim, kernel.contactIn(List.NeedsManifold, i), false);
    kernel.ints[Header.Cursor] = 0;
    while (!kernel.run.updateRemeasuredContacts(stale)) kernel.reserve(ContactBlock.Size);

    for (let i = 0; i < kernel.lengthOf(List.SpecialCases); i++)
      review(sim, kernel.contactIn(List.SpecialCases, i));
    kernel.ints[Header.Lengths + List.NeedsManifold] = kernel.ints[Header.Lengths + List.SpecialCases] = 0;
  }
}

function ask(sim: Simulation, contact: number): void {
  const { ints } = sim.contacts;
  const flags = ints[contact + Contact.Flags];
  const either =
    sim.bodies.flags(ints[contact + Contact.BodyA]) | sim.bodies.flags(ints[contact + Contact.BodyB]);
  if (flags & ContactFlag.Dead || !(either & BodyFlag.Awake || flags & ContactFlag.NeedsUpdate)) return;
  askWhetherToCollide(sim, contact);
  if (ints[contact + Contact.Flags] !== flags) ints[contact + Contact.Flags] |= ContactFlag.NeedsUpdate;
}

function review(sim: Simulation, contact: number): void {
  const { contacts } = sim;
  const flags = contacts.flags(contact);
  if (flags & ContactFlag.Dead) return contacts.release(contact);
  if (flags & ContactFlag.Parted) {
    if (flags & ContactFlag.Solved) wakeBoth(sim, contact);
    return removeContact(sim, contact);
  }

  contacts.ints[contact + Contact.Flags] = flags & ~ContactFlag.NeedsUpdate;
  if (flags & ContactFlag.Refused && !sim.shouldCollide) askWhetherToCollide(sim, contact);
  if (contacts.flags(contact) & ContactFlag.Refused) {
    if (flags & ContactFlag.Solved) wakeBoth(sim, contact);
    release(sim, contact, false);
  } else if (flags & ContactFlag.Sensor) {
    sim.impacts.sensed.push(contact);
    if (flags & (ContactFlag.NeedsUpdate | ContactFlag.Refused)) checkSensor(sim, contact);
  } else reviewSolid(sim, contact);
}

function reviewSolid(sim: Simulation, contact: number): void {
  const { contacts, settings } = sim;
  const { kernel } = sim.solver;
  kernel.reserve(ContactBlock.Size);
  let contactClass = kernel.run.classifyContact(contact);
  let isOpen = false;
  if (contactClass >= ContactClass.Solve && contacts.flags(contact) & ContactFlag.NeedsSeamCheck) {
    findManifold(sim, contact, true);
    contactClass = kernel.run.classifyContact(contact);
    isOpen = (contacts.flags(contact) & ContactFlag.NeedsSeamCheck) !== 0;
  }
  isOpen ||=
    contactClass > ContactClass.Apart &&
    (contacts.flags(contact) & ContactFlag.OneWay) !== 0 &&
    passes(sim, contact);
  const isForSolver =
    !isOpen &&
    (contactClass === ContactClass.Solve ||
      (contactClass === ContactClass.SolveIfHit && sweepHits(sim, contact)));

  const gap = contacts.floats[contact + Contact.Gap];
  if (hasSleeper(sim, contact) && !wakes(sim, contact, isForSolver)) {
    // Bodies that were put to sleep side by side wake together.
    if (isForSolver && gap < settings.contactMargin)
      contacts.ints[contact + Contact.Flags] |= ContactFlag.Solved;
    kernel.append(List.ImpactCandidates, contact);
  } else if (isForSolver) kernel.run.solveContact(contact);
  else release(sim, contact, !isOpen && gap <= settings.slop);
}

function hasSleeper({ bodies, contacts: { ints } }: Simulation, contact: number): boolean {
  const isAsleepA =
    (bodies.flags(ints[contact + Contact.BodyA]) & (BodyFlag.Dynamic | BodyFlag.Awake)) === BodyFlag.Dynamic;
  return isAsleepA || !(bodies.flags(ints[contact + Contact.BodyB]) & BodyFlag.Awake);
}

/** Wakes a sleeper that something moving bears on or has borne on, or that something still has been put into. */
function wakes(sim: Simulation, contact: number, isForSolver: boolean): boolean {
  const { ints, floats } = sim.contacts;
  const wasSolved = (ints[contact + Contact.Flags] & ContactFlag.Solved) !== 0;
  const isStirred = stirs(sim, ints[contact + Contact.BodyA]) || stirs(sim, ints[contact + Contact.BodyB]);
  const isIntruded = isForSolver && !wasSolved && floats[contact + Contact.Gap] < -sim.settings.contactMargin;
  if (!isIntruded && !(isStirred && (wasSolved || isForSolver))) return false;
  wakeBoth(sim, contact);
  return true;
}

function stirs({ bodies }: Simulation, body: number): boolean {
  const isAwakeDynamic =
    (bodies.flags(body) & (BodyFlag.Awake | BodyFlag.Dynamic)) === (BodyFlag.Awake | BodyFlag.Dynamic);
  return isAwakeDynamic || bodies.isMoving(body);
}

function release(sim: Simulation, contact: number, stillTouches: boolean): void {
  sim.solver.kernel.run.releaseContact(contact);
  if (!stillTouches && sim.contacts.flags(contact) & ContactFlag.Touching) endTouch(sim, contact);
}

function passes(sim: Simulation, contact: number): boolean {
  const { floats } = sim.contacts;
  meeting.normalX = floats[contact + Contact.NormalX];
  meeting.normalY = floats[contact + Contact.NormalY];
  meeting.separation = floats[contact + Contact.Gap];
  return passesOneWay(sim, contact, meeting);
}

function sweepHits(sim: Simulation, contact: number): boolean {
  loadSweepPair(sim, contact);
  searchForTouch(sim);
  return findImpact(pair, search);
}
