// Loads the records of a checkpoint, and mends what is derived from them: the indexes by id and by place, the
// shared geometries, and each body's list of joints.
import type { Geometry } from '../state/geometry.js';
import { JointField } from '../state/joint-record.js';
import type { State } from '../state/state.js';
import type { Rewind } from './store-history.js';

/** The stores whose records have ids, in the order of their histories. */
export const OWNED = ['bodies', 'colliders', 'joints'] as const;

/** For each of those stores, an object for each slot in use, which tells its record from any other in that slot. */
export type Owners = Record<(typeof OWNED)[number], readonly unknown[]>;

/** A slot that changes owners. A free slot has none. */
export interface Replacement {
  readonly slot: number;
  readonly before: unknown;
  readonly after: unknown;
}

/** For each of those stores, the slots that change owners. */
export type Replacements = readonly (readonly Replacement[])[];

/** The places of the lists in a history. Only colliders have the second. */
const enum List {
  Owners,
  Geometries,
}

/** With `isAll`, an owner that keeps its slot is listed too. */
export function findReplacements(owners: Owners, rewinds: readonly Rewind[], isAll: boolean): Replacements {
  return OWNED.map((name, store) => {
    const { slots, objectsOf } = rewinds[store];
    const saved = objectsOf(List.Owners);
    const live = owners[name];
    const found: Replacement[] = [];
    for (let i = 0; i < slots.length; i++) {
      const before = live[slots[i]];
      const after = saved[i];
      if (isAll || before !== after) found.push({ slot: slots[i], before, after });
    }
    return found;
  });
}

/** `rewinds` are those of bodies, colliders, joints and contacts. */
export function loadStores(state: State, rewinds: readonly Rewind[], replacements: Replacements): void {
  const idOf = (name: (typeof OWNED)[number], slot: number): number =>
    state[name].id(name === 'joints' ? slot * JointField.Size : slot);
  OWNED.forEach((name, store) => {
    for (const { slot, before } of replacements[store]) if (before) state[name].byId.delete(idOf(name, slot));
  });
  const finishColliders = unloadColliders(state, rewinds[1]);
  const finishJoints = unloadJoints(state, replacements[2]);

  for (const rewind of rewinds) rewind.load();
  state.contacts.dropIndex();
  OWNED.forEach((name, store) =>
    state[name].byId.merge(
      replacements[store].filter(({ after }) => after).map(({ slot }) => [idOf(name, slot), slot]),
    ),
  );
  finishColliders();
  finishJoints();
  for (const rewind of rewinds) rewind.finish();
}

/** Returns the function to call once the records are loaded. */
function unloadColliders({ colliders, index }: State, { slots, objectsOf }: Rewind): () => void {
  const { table, geometries } = colliders;
  const owners = objectsOf(List.Owners);
  const saved = objectsOf(List.Geometries) as readonly Geometry[];
  const gained: Geometry[] = [];
  for (let i = 0; i < slots.length; i++) {
    const held = colliders.has(slots[i]) ? geometries[slots[i]] : undefined;
    if (held === (owners[i] && saved[i])) continue;
    if (held) table.release(held);
    if (owners[i]) gained.push(saved[i]);
  }

  return () => {
    // All releases come first, so that a geometry that returns can take the place of an equal one in the table.
    for (const geometry of gained) table.retain(geometry);
    index.renewed.count = 0;
    for (let i = 0; i < slots.length; i++) {
      if (owners[i]) {
        colliders.setGeometry(slots[i], saved[i]);
        index.outdateLeaf(slots[i]);
      } else {
        colliders.setId(slots[i], 0);
        index.remove(slots[i]);
      }
    }
  };
}

/** Returns the function to call once the records are loaded. */
function unloadJoints({ joints }: State, replacements: readonly Replacement[]): () => void {
  const replaced = new Set(replacements.map(({ slot }) => slot * JointField.Size));
  const lists = new Map<number, Set<number>>();
  const listOf = (at: number, side: number): Set<number> => {
    const body = joints.body(at, side);
    if (!lists.has(body)) lists.set(body, new Set(joints.ofBody[body].filter((own) => !replaced.has(own))));
    return lists.get(body) as Set<number>;
  };
  for (const { slot, before } of replacements)
    if (before) for (const side of [0, 1]) listOf(slot * JointField.Size, side);

  return () => {
    for (const { slot, after } of replacements)
      if (after) for (const side of [0, 1]) listOf(slot * JointField.Size, side).add(slot * JointField.Size);
    for (const [body, list] of lists)
      joints.ofBody[body] = [...list].sort((a, b) => joints.id(a) - joints.id(b));
    joints.plan.isStale = true;
  };
}
