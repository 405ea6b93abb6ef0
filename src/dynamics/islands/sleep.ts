// Islands sleep and wake as one. An island is not stored: it is whatever solved contacts and joints link.
import { IntList } from '../../math/buffers.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { ColliderField } from '../state/collider-store.js';
import { Contact, ContactFlag, contactOf } from '../state/contact-store.js';
import { sortContacts } from '../contacts/pairing.js';
import { Topic } from '../api/listeners.js';
import { Phase, type Simulation } from '../simulation.js';
import { NONE } from '../state/slots.js';
import { List } from '../kernel/header.js';
import { SLEEP_INTERVAL, TIME_TO_SLEEP } from '../state/tuning.js';

/** Bodies found so far. Each has its `Mark` set until `forget`. */
const found = /* @__PURE__ */ new IntList();
const linked = /* @__PURE__ */ new IntList();

/** Puts to sleep the islands in which all bodies have rested for long enough. */
export function updateSleep(sim: Simulation): void {
  if (sim.stepCount % SLEEP_INTERVAL !== 0) return;
  const { meta } = sim.bodies;
  const { kernel } = sim.solver;
  for (let i = 0, at = kernel.startOf(List.SleepCandidates); i < kernel.lengthOf(List.SleepCandidates); i++) {
    const body = kernel.ints[at + i];
    if (meta[body * BodyMeta.Size + BodyMeta.Mark] !== 0) continue;
    const first = found.count;
    if (collectIsland(sim, body, true)) putToSleep(sim, first);
  }
  forget(sim);
}

/** Wakes a body and its island, and starts its rest afresh. Static and disabled bodies never wake. */
export function wake(sim: Simulation, body: number): void {
  const { bodies, colliders, contacts } = sim;
  const flags = bodies.flags(body);
  bodies.data[body * BodyField.Size + BodyField.RestTime] = 0;
  if (flags & (BodyFlag.Awake | BodyFlag.Disabled) || !(flags & BodyFlag.Movable)) return;

  collectIsland(sim, body, false);
  const island = sortedIsland(sim, 0);
  forget(sim);
  const dormant = new Set<number>();
  for (const member of island) {
    bodies.addAwake(member);
    if (sim.phase === Phase.Contacts) {
      sim.solver.kernel.run.predictMotion(member);
      sim.solver.kernel.append(List.Deflected, member);
    }
    for (
      let collider = bodies.firstCollider(member);
      collider !== NONE;
      collider = colliders.next(collider)
    ) {
      sim.index.file(collider);
    }
    for (let edge = bodies.firstEdge(member); edge !== NONE; edge = contacts.nextEdge(edge)) {
      if (!(contacts.flags(contactOf(edge)) & ContactFlag.Active)) dormant.add(contactOf(edge));
    }
    announce(sim, 'wake', member);
  }
  for (const contact of sortContacts(sim, [...dormant])) contacts.activate(contact);
}

/** Wakes the dynamic bodies of a contact, if they sleep. */
export function wakeBoth(sim: Simulation, contact: number): void {
  for (let edge = contact; edge < contact + 2; edge++) {
    const body = sim.contacts.ints[edge + Contact.BodyA];
    if (sim.bodies.flags(body) & BodyFlag.Dynamic) wake(sim, body);
  }
}

/** Puts an awake body and its island to sleep at once. */
export function sleep(sim: Simulation, body: number): void {
  collectIsland(sim, body, false);
  putToSleep(sim, 0);
  forget(sim);
}

/**
 * Appends to `found` the island of `seed`: the dynamic bodies that are linked to it and as awake as it is.
 * With `onlyIfRested`, gives up and returns false at a body that is restless or in an island given up before.
 */
function collectIsland(sim: Simulation, seed: number, onlyIfRested: boolean): boolean {
  const { bodies, contacts } = sim;
  const { data, meta } = bodies;
  const state = bodies.flags(seed) & (BodyFlag.Awake | BodyFlag.Dynamic | BodyFlag.Disabled);
  const mark = found.count + 1;
  meta[seed * BodyMeta.Size + BodyMeta.Mark] = mark;
  found.push(seed);
  for (let next = mark - 1; next < found.count && state & BodyFlag.Dynamic; next++) {
    const body = found.items[next];
    linked.count = 0;
    for (let edge = bodies.firstEdge(body); edge !== NONE; edge = contacts.nextEdge(edge)) {
      const flags = contacts.flags(contactOf(edge));
      if (!(flags & ContactFlag.Solved)) continue;
      if (onlyIfRested && flags & ContactFlag.Driven && isConveyed(sim, edge)) return false;
      linked.push(contacts.otherBody(edge));
    }
    if (bodies.flags(body) & BodyFlag.Jointed) sim.joints.listLinked(body, linked);

    for (let i = 0; i < linked.count; i++) {
      const other = linked.items[i];
      const flags = bodies.flags(other);
      const otherMark = meta[other * BodyMeta.Size + BodyMeta.Mark];
      if (onlyIfRested && flags & BodyFlag.Awake) {
        const restTime = data[other * BodyField.Size + BodyField.RestTime];
        const isRestless =
          flags & BodyFlag.Dynamic
            ? restTime < TIME_TO_SLEEP || (otherMark !== 0 && otherMark !== mark)
            : isUnderWay(sim, other);
        if (isRestless) return false;
      }
      if (otherMark !== 0 || (flags & (BodyFlag.Awake | BodyFlag.Dynamic | BodyFlag.Disabled)) !== state)
        continue;
      meta[other * BodyMeta.Size + BodyMeta.Mark] = mark;
      found.push(other);
    }
  }
  return true;
}

/** Whether a conveyor runs at either end of an edge. It may be slower than the speed of sleep. */
function isConveyed({ colliders: { data }, contacts: { ints } }: Simulation, edge: number): boolean {
  const own = ints[edge + Contact.ColliderA] * ColliderField.Size;
  const other = ints[(edge ^ 1) + Contact.ColliderA] * ColliderField.Size;
  return data[own + ColliderField.SurfaceSpeed] + data[other + ColliderField.SurfaceSpeed] !== 0;
}

/** Whether a kinematic body moved in the last step. */
function isUnderWay({ bodies: { data } }: Simulation, body: number): boolean {
  const at = body * BodyField.Size;
  return (
    data[at + BodyField.PathX] !== 0 ||
    data[at + BodyField.PathY] !== 0 ||
    data[at + BodyField.PathSpin] !== 0
  );
}

/** Its contacts drop out of the active list in the next step. */
function putToSleep(sim: Simulation, first: number): void {
  const { bodies, colliders } = sim;
  for (const body of sortedIsland(sim, first)) {
    bodies.removeAwake(body);
    bodies.settle(body);
    for (let collider = bodies.firstCollider(body); collider !== NONE; collider = colliders.next(collider)) {
      sim.index.file(collider);
    }
    announce(sim, 'sleep', body);
  }
}

/** In id order, since the order of a sleeper's contacts depends on its history. */
function sortedIsland({ bodies }: Simulation, first: number): number[] {
  return Array.from(found.items.subarray(first, found.count)).sort(
    (a, b) => bodies.handle(a).id - bodies.handle(b).id,
  );
}

function forget({ bodies: { meta } }: Simulation): void {
  while (found.count > 0) meta[found.items[--found.count] * BodyMeta.Size + BodyMeta.Mark] = 0;
}

function announce(sim: Simulation, name: 'sleep' | 'wake', body: number): void {
  if (sim.events.isHeard(Topic.Sleep, body, body))
    sim.events.raise(name, { body: sim.bodies.handle(body) }, sim.now);
}
