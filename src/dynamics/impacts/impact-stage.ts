import { grow } from '../../math/buffers.js';
import { coverPath } from '../contacts/pair-finder.js';
import { sweepSensor } from '../contacts/sensors.js';
import type { PairFilter } from '../contacts/should-collide.js';
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Query } from '../kernel/narrow-layout.js';
import { ImpactList } from '../kernel/subjects/impacts.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { Contact, ContactFlag, contactOf } from '../state/contact-store.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { askAboutDue, stopAsAsked } from './ask-first.js';
import { closeJoints } from './close-joints.js';
import { resolveImpact } from './resolve.js';
import type { ImpactScratch } from './scratch.js';

/** A step is cut into this many instants. The impacts of one instant are simultaneous, though each keeps its own time. */
const INSTANTS = 0x80_0000;

/**
 * The stage that follows the bodies along their paths, and resolves their impacts in time order. It ends with
 * `state.now` at the end of the step, and leaves each body where its last impact was.
 */
export function resolveImpacts(
  state: State,
  kernel: Kernel,
  work: ImpactScratch,
  filter: PairFilter | undefined,
): void {
  const { queue, due, deflected, narrow } = work;
  const { sensed } = narrow;
  const { bodies, contacts } = state;
  const { active } = contacts;
  const known = active.count;
  queue.clear();
  kernel.run.filterImpactCandidates();
  due.count = deflected.count = 0;
  // The solver may have turned a body towards something that its predicted path missed, so all its contacts are
  // searched again. A body in a heap only gets its fat AABBs extended: its new contacts are searched below, to prevent
  // tunnelling.
  for (let i = 0, at = kernel.startOf(ImpactList.Deflected); i < kernel.lengthOf(ImpactList.Deflected); i++) {
    const body = kernel.ints[at + i];
    if (bodies.flags(body) & BodyFlag.InHeap) coverPath(state, kernel, narrow, filter, body);
    else deflected.push(body);
  }
  kernel.doubles[Setting.Now] = 0;
  const candidates = kernel.lengthOf(ImpactList.Candidates);
  for (let i = 0; (i = kernel.run.searchCandidates(i)) < candidates; i++)
    schedule(state, kernel, work, kernel.ints[kernel.startOf(ImpactList.Candidates) + i]);
  for (let i = known; i < active.count; i++) {
    if (kernel.run.searchContact(active.items[i], 0)) schedule(state, kernel, work, active.items[i]);
  }

  for (;;) {
    searchAgain(state, kernel, work, filter);
    if (!takeDue(state, work)) break;
    askAboutDue(state, kernel, work);
    for (let i = 0; i < due.count; i++) {
      state.now = work.dueTimes[i];
      if (contacts.flags(due.items[i]) & ContactFlag.Due) resolveImpact(state, kernel, work, due.items[i]);
    }
    stopAsAsked(state, work);
  }

  state.now = state.settings.timeStep;
  for (const body of work.jolted) closeJoints(state, kernel, work, filter, body);
  for (let i = known; i < active.count; i++) {
    if (contacts.flags(active.items[i]) & ContactFlag.Sensor) sensed.push(active.items[i]);
  }
  for (let i = 0; i < sensed.count; i++) sweepSensor(state, kernel, sensed.items[i]);
}

/** Queues the impact that the kernel has just found for a contact. */
function schedule(state: State, kernel: Kernel, { queue }: ImpactScratch, contact: number): void {
  queue.stamp = state.contacts.ints[contact + Contact.Stamp];
  queue.time = state.now + kernel.doubles[Query.Time];
  queue.contact = contact;
  queue.push();
}

/**
 * Takes from the queue all the impacts of the earliest instant, marks them as due, and lists them. An entry with an old
 * stamp has been replaced by a later search, and is dropped. Returns false if none is left.
 */
function takeDue(state: State, work: ImpactScratch): boolean {
  const { deflected, queue, due } = work;
  const { ints } = state.contacts;
  const rate = INSTANTS / state.settings.timeStep;
  due.count = deflected.count = 0;
  while (queue.count > 0) {
    if (due.count > 0 && Math.round(queue.earliest * rate) !== Math.round(work.dueTimes[0] * rate)) break;
    queue.pop();
    if (ints[queue.contact + Contact.Stamp] !== queue.stamp) continue;
    if (ints[queue.contact + Contact.Flags] & ContactFlag.Yielded) continue;
    state.contacts.setFlag(queue.contact, ContactFlag.Due | ContactFlag.NeedsSearch, true);
    work.dueTimes = grow(work.dueTimes, due.count + 1);
    work.dueTimes[due.count] = queue.time;
    due.push(queue.contact);
  }
  return due.count > 0;
}

/**
 * Finds new times of impact for the contacts of the bodies whose paths have changed, and for those that were due. Each
 * is searched once.
 */
function searchAgain(
  state: State,
  kernel: Kernel,
  work: ImpactScratch,
  filter: PairFilter | undefined,
): void {
  const { bodies, contacts } = state;
  const { due, deflected } = work;
  const { items } = deflected;
  let count = 0;
  for (let i = 0; i < deflected.count; i++) {
    if (bodies.meta[items[i] * BodyMeta.Size + BodyMeta.Mark] !== 0) continue;
    bodies.writeMeta(items[i], BodyMeta.Mark, 1);
    items[count++] = items[i];
  }
  for (let i = 0; i < count; i++) coverPath(state, kernel, work.narrow, filter, items[i]);
  const { run } = kernel;
  for (let i = 0; i < count; i++) {
    kernel.doubles[Setting.Now] = state.now = bodies.data[items[i] * BodyField.Size + BodyField.Time];
    bodies.writeMeta(items[i], BodyMeta.Mark, 0);
    let edge = bodies.firstEdge(items[i]);
    for (; (edge = run.searchEdges(edge)) !== NONE; edge = contacts.nextEdge(edge))
      schedule(state, kernel, work, contactOf(edge));
  }
  for (let i = 0; i < due.count; i++) {
    kernel.doubles[Setting.Now] = state.now = work.dueTimes[i];
    if (contacts.flags(due.items[i]) & ContactFlag.NeedsSearch && run.searchContact(due.items[i], 1))
      schedule(state, kernel, work, due.items[i]);
  }
}
