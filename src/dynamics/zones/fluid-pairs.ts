// Which colliders are in which fluids, and waking them when a fluid changes. The pairs are searched for afresh in each
// step, so a fluid acts on a body from its first.
import { magnitude } from '../../math/vector.js';
import type { PairFilter } from '../contacts/should-collide.js';
import { wake } from '../islands/sleep.js';
import { searchColliders } from '../queries/collider-candidates.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { COLLIDER_OPTIONS } from '../state/collider-options.js';
import { contactsOf } from '../state/contact-lookup.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import { isFluid, noteFluid } from '../state/fluid.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { listOverlaps, placedCopy, WITH_SENSORS } from './overlaps.js';

/** After a snapshot is loaded: notes the fluids that it has brought. */
export function findFluids({ colliders }: State): void {
  for (const slot of colliders.byId.all()) noteFluid(colliders, slot);
}

/** Before the fluids of a body go, or `only` one does: wakes what lies in them. */
export function wakeImmersed(state: State, body: number, only = NONE): void {
  if (only === NONE ? state.colliders.fluidSlots.size > 0 : isFluid(state.colliders, only))
    for (const other of listImmersed(state, body, only)) wake(state, other);
}

/** Runs a `change` to a collider's options, which may throw. If it changes a fluid, wakes what lay in that. */
export function changeZone(state: State, collider: number, change: () => void): void {
  const { colliders } = state;
  if (isFluid(colliders, collider)) {
    const immersed = listImmersed(state, colliders.body(collider), collider);
    const before = COLLIDER_OPTIONS.read(colliders, collider);
    change();
    if (COLLIDER_OPTIONS.read(colliders, collider).some((value, i) => value !== before[i]))
      for (const body of immersed) wake(state, body);
  } else change();
  noteFluid(colliders, collider);
}

/** The awake colliders that may be in a fluid half a step from now, in the order of their ids and then the fluids'. */
export function findFluidPairs(
  state: State,
  filter: PairFilter | undefined,
): [collider: number, fluid: number][] {
  const { bodies, colliders, index, settings } = state;
  const isLive = (slot: number): boolean => isFluid(colliders, slot) && index.treeOf(slot) !== NONE;
  const isAwake = (slot: number): boolean =>
    (bodies.flags(colliders.body(slot)) & BodyFlag.Awake) !== 0 && feelsFluids(state, slot);
  const fluids: number[] = [];
  for (const slot of colliders.fluidSlots) if (isLive(slot)) fluids.push(slot);
  if (fluids.length === 0) return [];
  wakeStirred(state, fluids, filter);

  const awake: number[] = [];
  let speed = 0;
  for (let i = 0; i < bodies.awake.count; i++) {
    const body = bodies.awake.items[i];
    const swing = Math.abs(bodies.read(body, BodyField.Spin)) * bodies.read(body, BodyField.Reach);
    const own = magnitude(bodies.read(body, BodyField.VelocityX), bodies.read(body, BodyField.VelocityY));
    speed = Math.max(speed, own + swing);
    // Once they outnumber the fluids, the list is not used.
    for (
      let each = bodies.firstCollider(body);
      each !== NONE && awake.length < fluids.length;
      each = colliders.next(each)
    )
      if (feelsFluids(state, each)) awake.push(each);
  }

  // The side with fewer members searches for the other. Either finds every pair that overlaps.
  const isByBody = awake.length < fluids.length;
  const pairs: [number, number][] = [];
  for (const own of isByBody ? awake : fluids) {
    const mayMeet = (other: number): boolean =>
      (isByBody ? isLive(other) : isAwake(other)) &&
      colliders.body(other) !== colliders.body(own) &&
      colliders.passFilters(own, other);
    searchColliders(
      state,
      placedCopy(state, own),
      speed * settings.timeStep,
      WITH_SENSORS,
      mayMeet,
      (_, other) => pairs.push(isByBody ? [own, other] : [other, own]),
    );
  }
  return pairs.sort(
    (a, b) => colliders.id(a[0]) - colliders.id(b[0]) || colliders.id(a[1]) - colliders.id(b[1]),
  );
}

/** Fluids act on the solid colliders of dynamic bodies. The game decides how a character swims. */
function feelsFluids({ bodies, colliders, characters }: State, collider: number): boolean {
  const body = colliders.body(collider);
  return bodies.isDynamic(body) && !colliders.isSensor(collider) && !characters.get(body)?.hasMass;
}

/** The bodies that the last step left in the fluids of a body, or in `only` one, and whose contact passes `test`. */
function listImmersed(
  state: State,
  body: number,
  only: number,
  test = (flags: number, _other: number): boolean => (flags & ContactFlag.Touching) !== 0,
): number[] {
  const { colliders, contacts } = state;
  return contactsOf(state, body, only).flatMap((contact) => {
    const edge = contacts.ints[contact + Contact.BodyA] === body ? contact : contact + 1;
    const other = contacts.ints[(edge ^ 1) + Contact.ColliderA];
    const isIn = isFluid(colliders, contacts.ints[edge + Contact.ColliderA]) && feelsFluids(state, other);
    return isIn && test(contacts.flags(contact), other) ? [colliders.body(other)] : [];
  });
}

/** Wakes what is or was in a fluid that is new, changed or moving, or about which a new filter answers otherwise. */
function wakeStirred(state: State, fluids: number[], filter: PairFilter | undefined): void {
  const { bodies, colliders } = state;
  const isStirred = (fluid: number): boolean =>
    colliders.changes[fluid] !== 0 || bodies.isMoving(colliders.body(fluid));
  const suspects = state.hasNewPairFilter ? fluids : fluids.filter(isStirred);
  for (const fluid of suspects.sort((a, b) => colliders.id(a) - colliders.id(b))) {
    const body = colliders.body(fluid);
    if (isStirred(fluid)) {
      wakeImmersed(state, body, fluid);
      for (const other of listOverlaps(state, fluid))
        if (feelsFluids(state, other)) wake(state, colliders.body(other));
    } else {
      const hasFlipped = (flags: number, other: number): boolean =>
        (!filter || filter(fluid, other)) !== !(flags & ContactFlag.Refused);
      for (const other of listImmersed(state, body, fluid, hasFlipped)) wake(state, other);
    }
  }
}
