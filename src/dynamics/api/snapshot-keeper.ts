// Snapshots hold only the state. This matches the user's handles to the state that one loads.
import { Circle } from '../../shapes/circle.js';
import { collidersOf } from '../bodies/attach-collider.js';
import type { Values } from '../snapshots/format.js';
import type { SnapshotMemo } from '../snapshots/parts.js';
import type { Reader } from '../snapshots/reader.js';
import { checkSnapshot, takeSnapshot } from '../snapshots/snapshot.js';
import { COLLIDER_OPTIONS } from '../state/collider-options.js';
import { JOINT_TYPE_NAMES } from '../state/joint-record.js';
import { findFluids } from '../zones/fluid-pairs.js';
import { attachFluids } from '../zones/fluids.js';
import { type Body, BodyHandle } from './body.js';
import { announceBodies } from './body-changes.js';
import { BLANK_BODY } from './body-frame.js';
import { blankCharacter, type CharacterController } from './character-controller.js';
import { charactersOf } from './character-stages.js';
import { type Collider, ColliderHandle } from './collider.js';
import { newJoint } from './joints/create-joint.js';
import type { Joint } from './joints/joint.js';
import { Raycaster, raycastersOf } from './raycaster.js';
import { attachSearch } from './search.js';
import type { WorldCore } from './world-core.js';

/** The handle for each row of a snapshot's tables. */
interface Handles {
  readonly bodies: readonly Body[];
  readonly colliders: readonly Collider[];
  readonly joints: readonly Joint[];
  readonly characters: readonly CharacterController[];
  readonly raycasters: readonly Raycaster[];
}

/** What a world remembers of an array that its `snapshot` returned. */
interface Remembered extends Handles {
  readonly memo: SnapshotMemo;
  /** The handles that were removed then, and that its pending events may name. */
  readonly removedBodies: readonly Body[];
  readonly removedColliders: readonly Collider[];
}

/** Takes and restores the snapshots of one world. */
export class SnapshotKeeper {
  private readonly remembered = new WeakMap<object, Remembered>();

  constructor(private readonly core: WorldCore) {}

  take(base: unknown): Uint8Array<ArrayBuffer> {
    const { state, bodies, colliders, joints } = this.core;
    const { bytes, memo } = takeSnapshot(state, base);
    this.remembered.set(bytes, {
      memo,
      bodies: bodies.all(),
      colliders: colliders.all(),
      joints: joints.all(),
      characters: charactersOf(state),
      raycasters: raycastersOf(state),
      removedBodies: [...bodies.removed],
      removedColliders: [...colliders.removed],
    });
    return bytes;
  }

  /** Makes the world what a snapshot says, or throws and leaves it as it was. */
  restore(bytes: object, base: unknown, keepClock: boolean): void {
    const { core } = this;
    const remembered = this.remembered.get(bytes);
    const snapshot = checkSnapshot(core.state, bytes, base, remembered?.memo);
    const known = snapshot.isKnown ? remembered : undefined;
    const handles = known ?? matchHandles(core, snapshot.reader);

    const before = core.bodies.all();
    const { clock } = core.state;
    const { pending } = clock;
    core.joints.retireAllBut(handles.joints);
    core.colliders.retireAllBut(handles.colliders);
    core.bodies.retireAllBut(handles.bodies);
    snapshot.load();
    // The bytes may hold fluids, and raycasters, which need the search.
    attachFluids(attachSearch(core).state);
    findFluids(core.state);
    core.state.bounces.end = core.state.waypoints.end = 0;
    const hasOtherBodies = core.bodies.bindAll(handles.bodies);
    if (core.colliders.bindAll(handles.colliders) || hasOtherBodies)
      for (const body of handles.bodies) relistColliders(body);
    core.joints.bindAll(handles.joints);
    bindQueries(core, handles);
    keepRemoved(core, known);
    if (keepClock) {
      clock.pending = pending;
      clock.feed(0, core.state.settings.maxStepsPerAdvance);
    }
    core.checkpoints?.history.startAfresh();
    if (hasOtherBodies) announceBodies(core, new Set(before), new Set(handles.bodies));
  }
}

/** For bytes from elsewhere: the live handle with each row's id and tag if it fits, and otherwise a new one. */
function matchHandles(core: WorldCore, reader: Reader): Handles {
  const column = (table: string, name: string): Values => reader.table(table).column(name, 'f64');
  const [bodyTags, colliderTags, jointTags] = ['bodies', 'colliders', 'joints'].map((table) =>
    column(table, 'tag'),
  );
  const bodies = Array.from(column('bodies', 'id'), (id, row) => {
    const live = core.bodies.get(id);
    return live?.tag === bodyTags[row] ? live : new BodyHandle(id, core);
  });
  const owners = reader.table('colliders').column('body', 'i32');
  const colliders = Array.from(column('colliders', 'id'), (id, row) => {
    const live = core.colliders.get(id);
    return live?.tag === colliderTags[row] && live.body === bodies[owners[row]]
      ? live
      : new ColliderHandle(id, bodies[owners[row]]);
  });
  const types = column('joints', 'type');
  const joints = Array.from(column('joints', 'id'), (id, row) => {
    const live = core.joints.get(id);
    // Binding gives it its bodies.
    return live?.tag === jointTags[row] && live.type === JOINT_TYPE_NAMES[types[row]]
      ? live
      : newJoint(core, id, types[row], bodies[0], bodies[0]);
  });
  return {
    bodies,
    colliders,
    joints,
    characters: charactersOf(core.state),
    raycasters: raycastersOf(core.state),
  };
}

/** Makes a body's list of colliders agree with the store. One that already does is kept. */
export function relistColliders(body: Body): void {
  const { sim, cachedColliders: listed } = body;
  if (!listed) return;
  const slots = collidersOf(sim, body.slot);
  if (slots.length !== listed.length || slots.some((slot, i) => slot !== listed[i].slot))
    body.cachedColliders = undefined;
}

/** Gives each loaded character and raycaster the handle that has its body, and its id, or else a new one. */
function bindQueries({ state, bodies }: WorldCore, handles: Handles): void {
  const characters = new Map(handles.characters.map((character) => [character.body, character]));
  for (const record of state.characters.values()) {
    const body = bodies.at(record.body);
    (characters.get(body) ?? blankCharacter(body)).standFor(record);
  }
  const raycasters = new Map(handles.raycasters.map((raycaster) => [raycaster.id, raycaster]));
  for (const record of state.raycasters.all()) {
    const body = bodies.get(record.bodyId) as Body;
    const old = raycasters.get(record.id);
    (old?.body === body ? old : new Raycaster(body, record)).standFor(record);
  }
}

/** Provides the removed handles that pending events name. One that is not known gets a stand-in, with little but its id. */
function keepRemoved(core: WorldCore, known: Remembered | undefined): void {
  const { state, bodies, colliders } = core;
  bodies.removed = [...(known?.removedBodies ?? [])];
  colliders.removed = [...(known?.removedColliders ?? [])];
  if (known) return;
  const bodyStandIns = new Map<number, Body>();
  const colliderStandIns = new Map<number, Collider>();
  const needBody = (id: number): Body => {
    const body =
      bodies.get(id) ?? bodyStandIns.get(id) ?? Object.assign(new BodyHandle(id, core), { last: BLANK_BODY });
    if (body.removed) bodyStandIns.set(id, body);
    return body;
  };
  const needCollider = (id: number, body: number, sensor: boolean): void => {
    if (colliders.get(id) || colliderStandIns.has(id)) return;
    const collider = new ColliderHandle(id, needBody(body));
    collider.lastGeometry = state.colliders.table.find(new Circle({ radius: 1 }));
    collider.lastOptions = COLLIDER_OPTIONS.check({ sensor });
    colliderStandIns.set(id, collider);
  };
  for (const event of state.events.pending) {
    if ('body' in event) needBody(event.body);
    if (!('colliderA' in event)) continue;
    needCollider(event.colliderA, event.bodyA, event.name !== 'contactEnd');
    needCollider(event.colliderB, event.bodyB, false);
  }
  bodies.removed = [...bodyStandIns.values()];
  colliders.removed = [...colliderStandIns.values()];
}
