// The narrow phase: hands each active contact to the solver or to the impact stage. The kernel classifies the ordinary
// ones, and lists the special cases for this file. A touch begins later, in soft-touch.ts or in impacts/law.ts.
import { link } from '../islands/islands.js';
import { wakeBoth } from '../islands/sleep.js';
import { Header } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { ContactBlock } from '../kernel/layout.js';
import { Batch } from '../kernel/narrow-layout.js';
import { ContactClass, ContactList } from '../kernel/subjects/contacts.js';
import { ImpactList } from '../kernel/subjects/impacts.js';
import { BodyFlag } from '../state/body-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { Topic } from '../state/event-queue.js';
import type { State } from '../state/state.js';
import { removeContact } from './pairing.js';
import { classifyAsking } from './pre-solve.js';
import type { ContactScratch } from './scratch.js';
import { checkSensor } from './sensors.js';
import { askWhetherToCollide, type PairFilter } from './should-collide.js';
import { endTouch } from './touch.js';

/** The stage that updates the active contacts, and hands each to the solver or to the impact stage. */
export function updateContacts(
  state: State,
  kernel: Kernel,
  work: ContactScratch,
  filter: PairFilter | undefined,
): void {
  const { sensed } = work;
  const { active } = state.contacts;
  sensed.count = 0;
  // Waking a body appends its contacts, which the next round takes.
  for (let done = 0; done < active.count;) {
    if (filter) for (let i = done; i < active.count; i++) applyFilter(state, filter, active.items[i]);
    // The kernel compacts the active list as it goes, and stops when it needs more memory for the solver's blocks.
    kernel.ints[Header.Cursor] = kernel.ints[Header.Kept] = done;
    while (!kernel.run.updateActiveContacts(active.count)) kernel.reserveRun(Batch.Size * ContactBlock.Size);
    done = active.count = kernel.ints[Header.Kept];

    for (let i = 0; i < kernel.lengthOf(ContactList.SpecialCases); i++)
      updateSpecialCase(state, kernel, work, filter, kernel.contactIn(ContactList.SpecialCases, i));
    kernel.ints[Header.ToLength + ContactList.SpecialCases] = 0;
  }
  const ended = state.events.mayBeHeard(Topic.Contact) ? kernel.lengthOf(ContactList.Ended) : 0;
  for (let i = 0; i < ended; i++) endTouch(state, kernel.contactIn(ContactList.Ended, i));
  kernel.run.commitBoxes();
}

/** Asks the user's filter about a contact, unless both its bodies are at rest. */
function applyFilter(state: State, filter: PairFilter | undefined, contact: number): void {
  const { ints } = state.contacts;
  const flags = ints[contact + Contact.Flags];
  const either =
    state.bodies.flags(ints[contact + Contact.BodyA]) | state.bodies.flags(ints[contact + Contact.BodyB]);
  if (flags & ContactFlag.Dead || !(either & BodyFlag.Awake || flags & ContactFlag.NeedsUpdate)) return;
  if (flags & ContactFlag.Refused && mayBeCarried(state, contact)) return;
  askWhetherToCollide(state, filter, contact);
  if (ints[contact + Contact.Flags] !== flags) state.contacts.setFlag(contact, ContactFlag.NeedsUpdate, true);
}

/** A character's refused pair is asked about as a special case, so that it keeps its turn with a filter and without. */
function mayBeCarried({ characters, contacts }: State, contact: number): boolean {
  return characters.has(contacts.ints[contact + Contact.BodyA]);
}

function updateSpecialCase(
  state: State,
  kernel: Kernel,
  work: ContactScratch,
  filter: PairFilter | undefined,
  contact: number,
): void {
  const { sensed } = work;
  const { contacts } = state;
  const flags = contacts.flags(contact);
  if (flags & ContactFlag.Dead) return contacts.release(contact);
  if (flags & ContactFlag.Parted) {
    if (flags & ContactFlag.Solved) wakeAndPredict(state, kernel, contact);
    return removeContact(state, contact);
  }

  contacts.setFlag(contact, ContactFlag.NeedsUpdate, false);
  if (flags & ContactFlag.Refused && (!filter || mayBeCarried(state, contact)))
    askWhetherToCollide(state, filter, contact);
  if (contacts.flags(contact) & ContactFlag.Refused) {
    if (flags & ContactFlag.Solved) wakeAndPredict(state, kernel, contact);
    if (flags & ContactFlag.Touching) endTouch(state, contact);
    kernel.run.releaseContact(contact, ContactClass.Open);
  } else if (flags & ContactFlag.Sensor) {
    sensed.push(contact);
    if (flags & (ContactFlag.NeedsUpdate | ContactFlag.Refused)) checkSensor(state, kernel, contact);
  } else updateSolid(state, kernel, work, contact);
}

function updateSolid(state: State, kernel: Kernel, work: ContactScratch, contact: number): void {
  const { contacts, settings } = state;
  kernel.reserveRun(ContactBlock.Size);
  const contactClass =
    contacts.flags(contact) & ContactFlag.Asks
      ? classifyAsking(state, kernel, work, contact)
      : kernel.run.classifyContact(contact);
  const isForSolver = contactClass === ContactClass.Solve;

  const gap = contacts.floats[contact + Contact.Gap];
  if (hasSleeper(state, contact) && !wakeIfDisturbed(state, kernel, contact, isForSolver)) {
    // Bodies that were put to sleep side by side wake together.
    if (isForSolver && gap < settings.contactMargin) {
      contacts.setFlag(contact, ContactFlag.Solved, true);
      link(state, contacts.ints[contact + Contact.BodyB], contacts.ints[contact + Contact.BodyA]);
    }
    kernel.append(ImpactList.Candidates, contact);
  } else if (isForSolver) kernel.run.solveContact(contact);
  else kernel.run.releaseContact(contact, contactClass);
}

function hasSleeper({ bodies, contacts: { ints } }: State, contact: number): boolean {
  const isAsleepA =
    (bodies.flags(ints[contact + Contact.BodyA]) & (BodyFlag.Dynamic | BodyFlag.Awake)) === BodyFlag.Dynamic;
  return isAsleepA || !(bodies.flags(ints[contact + Contact.BodyB]) & BodyFlag.Awake);
}

/**
 * Wakes a contact's sleeping body, and returns true, if the other body moves and presses on it now or did in the last
 * step, or if the other has been placed inside it.
 */
function wakeIfDisturbed(state: State, kernel: Kernel, contact: number, isForSolver: boolean): boolean {
  const { ints, floats } = state.contacts;
  const wasSolved = (ints[contact + Contact.Flags] & ContactFlag.Solved) !== 0;
  const isDisturbed =
    canWakeOthers(state, ints[contact + Contact.BodyA]) ||
    canWakeOthers(state, ints[contact + Contact.BodyB]);
  const isIntruded =
    isForSolver && !wasSolved && floats[contact + Contact.Gap] < -state.settings.contactMargin;
  if (!isIntruded && !(isDisturbed && (wasSolved || isForSolver))) return false;
  wakeAndPredict(state, kernel, contact);
  return true;
}

function canWakeOthers({ bodies }: State, body: number): boolean {
  const isAwakeDynamic =
    (bodies.flags(body) & (BodyFlag.Awake | BodyFlag.Dynamic)) === (BodyFlag.Awake | BodyFlag.Dynamic);
  return isAwakeDynamic || bodies.isMoving(body);
}

/** Wakes the bodies of a contact. They have missed the stage that predicts motion, so this does it for them. */
function wakeAndPredict(state: State, kernel: Kernel, contact: number): void {
  const { awake } = state.bodies;
  const known = awake.count;
  wakeBoth(state, contact);
  for (let i = known; i < awake.count; i++) {
    kernel.run.predictMotion(awake.items[i]);
    kernel.append(ImpactList.Deflected, awake.items[i]);
  }
}
