// Checkpoints of the state. They copy whole records and all counters, so a new field needs nothing here.
import { Box } from '../../broadphase/box.js';
import { BodyField, BodyFlag, BodyMeta } from '../state/body-store.js';
import { ColliderField, ColliderMeta } from '../state/collider-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { EventRecord, Landing } from '../state/event-queue.js';
import { JointField } from '../state/joint-record.js';
import type { Settings } from '../state/settings.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { findReplacements, loadStores, type Owners, type Replacements } from './load-checkpoint.js';
import { StoreHistory, type Version } from './store-history.js';

/** The state at one time, but for characters, raycasters and the clock. */
export interface SavedState {
  /** Two that differ in this have a snapshot's restore between them, and share nothing. */
  readonly era: object;
  /** Of bodies, colliders, joints and contacts. */
  readonly versions: readonly Version[];
  readonly awake: Int32Array;
  readonly unlinked: readonly number[];
  readonly active: Int32Array;
  readonly settings: Settings;
  /** The numbers of each object in `countersOf`. */
  readonly counters: readonly (readonly number[])[];
  readonly hasNewPairFilter: boolean;
  readonly events: readonly EventRecord[];
  readonly landings: readonly Landing[];
}

/** Saves the state of one world, and returns to what it has saved. From its making on, the stores note what changes. */
export class StateHistory {
  private era = {};
  private readonly stores: readonly StoreHistory[];
  /** The names of the numbers of each object in `countersOf`. */
  private readonly counterNames: readonly (readonly string[])[];

  constructor(
    private readonly state: State,
    private readonly owners: Owners,
  ) {
    const { bodies, colliders, joints, contacts } = state;
    const isAwake = (body: number): boolean => (bodies.flags(body) & BodyFlag.Awake) !== 0;
    const hasAwakeBody = (at: number): boolean => isAwake(joints.body(at, 0)) || isAwake(joints.body(at, 1));
    this.counterNames = countersOf(state).map((source) =>
      Object.keys(source).filter((name) => typeof source[name] === 'number'),
    );
    this.stores = [
      new StoreHistory(
        bodies.slots,
        () => [
          [bodies.data, BodyField.Size],
          [bodies.meta, BodyMeta.Size],
        ],
        [owners.bodies],
        (slot) => isAwake(slot) && !!owners.bodies[slot],
      ),
      new StoreHistory(
        colliders.slots,
        () => [
          [colliders.data, ColliderField.Size],
          [colliders.meta, ColliderMeta.Size],
          [colliders.boxes, Box.Size],
          [colliders.previousBoxes, Box.Size],
          [colliders.changes, 1],
        ],
        [owners.colliders, colliders.geometries],
        (slot) => colliders.has(slot) && (isAwake(colliders.body(slot)) || colliders.changes[slot] !== 0),
      ),
      new StoreHistory(
        joints.slots,
        () => [[joints.data, JointField.Size]],
        [owners.joints],
        (slot) => !!owners.joints[slot] && hasAwakeBody(slot * JointField.Size),
      ),
      new StoreHistory(
        contacts.slots,
        () => [[contacts.ints, Contact.Size]],
        [],
        (slot) => (contacts.flags(slot * Contact.Size) & ContactFlag.Active) !== 0,
      ),
    ];
  }

  /** Call it when a snapshot has been loaded, which rewrites every record. */
  startAfresh(): void {
    this.era = {};
    for (const store of this.stores) store.startAfresh();
  }

  save(): SavedState {
    const { state } = this;
    const { awake } = state.bodies;
    const { active } = state.contacts;
    this.markMovers();
    return {
      era: this.era,
      versions: this.stores.map((store) => store.save()),
      awake: awake.items.slice(0, awake.count),
      unlinked: [...state.unlinked],
      active: active.items.slice(0, active.count),
      settings: state.settings,
      counters: countersOf(state).map((source, i) => this.counterNames[i].map((name) => source[name])),
      hasNewPairFilter: state.hasNewPairFilter,
      events: state.events.pending.slice(),
      landings: state.events.landings,
    };
  }

  /** Returns to a saved state, and says which slots change owners. `beforeLoad` is told that while nothing has changed. */
  restore(saved: SavedState, beforeLoad: (replacements: Replacements) => void): Replacements {
    const { state } = this;
    const { awake } = state.bodies;
    const { active } = state.contacts;
    this.markMovers();
    const rewinds = this.stores.map((store, i) => store.rewindTo(saved.versions[i]));
    const replacements = findReplacements(this.owners, rewinds, saved.era !== this.era);
    beforeLoad(replacements);

    loadStores(state, rewinds, replacements);
    awake.items.set(saved.awake);
    awake.count = saved.awake.length;
    state.unlinked = new Set(saved.unlinked);
    active.items.set(saved.active);
    active.count = saved.active.length;
    state.settings = saved.settings;
    countersOf(state).forEach((target, i) =>
      this.counterNames[i].forEach((name, k) => (target[name] = saved.counters[i][k])),
    );
    state.hasNewPairFilter ||= saved.hasNewPairFilter;
    state.events.pending = saved.events.slice();
    state.events.landings = saved.landings;
    this.era = saved.era;
    return replacements;
  }

  /** Marks what the kernel writes: the colliders and joints of the bodies that have been awake. */
  private markMovers(): void {
    const { bodies, colliders, joints } = this.state;
    const changed = this.stores[0].changedSlots;
    for (let i = 0; i < changed.length; i++) {
      const body = changed[i];
      const flags = bodies.flags(body);
      if (!(flags & BodyFlag.Movable && this.owners.bodies[body])) continue;
      for (let collider = bodies.firstCollider(body); collider !== NONE; collider = colliders.next(collider))
        colliders.edit(collider);
      if (flags & BodyFlag.Jointed) for (const at of joints.ofBody[body]) joints.edit(at);
    }
  }
}

/** The objects whose numeric properties are all part of the state. */
function countersOf(state: State): Record<string, number>[] {
  const { settings, stats, bodies, colliders, joints, contacts, raycasters } = state;
  return [state, settings, stats, bodies, colliders, joints, contacts, raycasters] as object[] as Record<
    string,
    number
  >[];
}
