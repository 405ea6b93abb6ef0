// Checkpoints, as the user holds them: the saved state, and the handles that go with it.
import { type SavedState, StateHistory } from '../snapshots/checkpoints.js';
import { OWNED } from '../snapshots/load-checkpoint.js';
import type { CharacterRecord, RaycasterRecord } from '../state/query-records.js';
import { NONE } from '../state/slots.js';
import type { Body } from './body.js';
import { announceBodies } from './body-changes.js';
import type { CharacterController } from './character-controller.js';
import { charactersOf } from './character-stages.js';
import type { Collider } from './collider.js';
import type { Handle, HandleTable } from './handle-table.js';
import { checkMadeBy } from './misuse.js';
import { type Raycaster, raycastersOf } from './raycaster.js';
import { relistColliders } from './snapshot-keeper.js';
import type { WorldCore } from './world-core.js';

interface Contents {
  readonly keeper: CheckpointKeeper;
  readonly saved: SavedState;
  /** The time that `advance` had left over. */
  readonly pendingSteps: number;
  readonly characters: readonly (readonly [CharacterController, CharacterRecord])[];
  readonly raycasters: readonly (readonly [Raycaster, RaycasterRecord])[];
  /** Of bodies, colliders and joints: the removed handles that pending events may name. */
  readonly removed: readonly (readonly Handle[])[];
}

/** A world at one moment, for that world's `restore`. `world.checkpoint` makes them. It needs no freeing. */
export class Checkpoint {
  /** The world's `stepCount` at that moment. */
  readonly stepCount: number;
  readonly #contents: Contents;

  /** Throws. Call `world.checkpoint`. */
  constructor(useCheckpoint: never);
  /** @internal */
  constructor(stepCount: number, contents: Contents);
  constructor(stepCount: number, contents?: Contents) {
    checkMadeBy(stepCount, contents, new.target, 'world.checkpoint');
    this.stepCount = stepCount;
    this.#contents = contents as Contents;
  }

  /** @internal */
  get contents(): Contents {
    return this.#contents;
  }
}

/** Takes and restores the checkpoints of one world. */
export class CheckpointKeeper {
  readonly history: StateHistory;
  private readonly tables: readonly HandleTable<Handle>[];

  constructor(private readonly core: WorldCore) {
    const { state, bodies, colliders, joints } = core;
    this.tables = OWNED.map((name) => core[name]);
    this.history = new StateHistory(state, {
      bodies: bodies.bySlot,
      colliders: colliders.bySlot,
      joints: joints.bySlot,
    });
  }

  take(): Checkpoint {
    const { state } = this.core;
    const characters = charactersOf(state);
    const raycasters = raycastersOf(state);
    return new Checkpoint(state.stepCount, {
      keeper: this,
      saved: this.history.save(),
      pendingSteps: state.clock.pending,
      characters: [...state.characters.values()].map((record, i) => [characters[i], copyCharacter(record)]),
      raycasters: state.raycasters.all().map((record, i) => [raycasters[i], record]),
      removed: this.tables.map(({ removed }) => removed.slice()),
    });
  }

  /** The checkpoint is one that `take` returned. */
  restore({ contents }: Checkpoint, keepClock: boolean): void {
    const { core, tables } = this;
    const { state } = core;
    const replacements = this.history.restore(contents.saved, (all) => {
      for (const { before } of all.flat()) (before as Handle | undefined)?.keepLastState();
    });
    state.bounces.end = state.waypoints.end = 0;
    const [before, after] = (['before', 'after'] as const).map((when) =>
      replacements.map((list) => new Set(list.flatMap((replacement) => (replacement[when] as Handle) ?? []))),
    );

    tables.forEach((table, store) => {
      for (const handle of before[store]) {
        table.bySlot[handle.slot] = undefined;
        handle.slot = NONE;
      }
      // A gear is bound after its joints, which are older.
      const bound = replacements[store].filter(({ after }) => after) as { slot: number; after: Handle }[];
      for (const { slot, after } of bound.sort((a, b) => a.after.id - b.after.id)) table.add(after, slot);
      table.removed = contents.removed[store].slice();
    });
    const owners = [...before[1], ...after[1]].map((collider) => (collider as Collider).body);
    for (const body of new Set([...owners, ...(after[0] as Set<Body>)]))
      if (!body.removed) relistColliders(body);

    state.characters.clear();
    for (const [character, saved] of contents.characters) {
      const record = copyCharacter(saved);
      state.characters.set(record.body, record);
      character.standFor(record);
    }
    state.raycasters.byId.clear();
    for (const [raycaster, record] of contents.raycasters) {
      state.raycasters.byId.set(record.id, record);
      raycaster.standFor(record);
    }
    if (!keepClock) state.clock.pending = contents.pendingSteps;
    announceBodies(core, before[0] as Set<Body>, after[0] as Set<Body>);
  }
}

/** A character's record is changed in place, and so may its vectors be. */
function copyCharacter(record: CharacterRecord): CharacterRecord {
  const copy: Record<string, unknown> = { ...record };
  for (const [key, value] of Object.entries(copy)) if (Array.isArray(value)) copy[key] = value.slice();
  return copy as unknown as CharacterRecord;
}
