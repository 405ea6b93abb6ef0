// Taking, restoring and hashing snapshots. Each part of a world has a function that saves it, and one that checks
// what was saved and returns a function that loads it. Those cannot fail, and none runs until all checks have passed.
import { checkInteger, checkRange, refuse } from '../../math/checks.js';
import type { Geometry } from '../state/geometry.js';
import { Settings } from '../state/settings.js';
import type { State } from '../state/state.js';
import { loadBodies, saveBodies } from './bodies.js';
import { loadCharacters, saveCharacters } from './characters.js';
import { loadColliders, saveColliders } from './colliders.js';
import { loadContacts, saveContacts } from './contacts.js';
import type { Copies } from './copies.js';
import { Header, type Row } from './format.js';
import { loadJoints, saveJoints } from './joints.js';
import type { Loading, Saving, SnapshotMemo } from './parts.js';
import { loadEvents, saveEvents } from './pending-events.js';
import { loadRaycasters, saveRaycasters } from './raycasters.js';
import { expect, Reader } from './reader.js';
import { loadCopy } from './rewind.js';
import { rosterOf } from './roster.js';
import { Writer } from './writer.js';

/** Each part may rely on those before it. */
const SAVES = [
  saveWorld,
  saveBodies,
  saveColliders,
  saveContacts,
  saveJoints,
  saveCharacters,
  saveRaycasters,
  saveEvents,
];

/** A snapshot that has passed all checks. */
export interface CheckedSnapshot {
  /** Whether the bytes are still those of the memo that was given. */
  readonly isKnown: boolean;
  readonly reader: Reader;
  /** Makes the state what the snapshot says. It cannot fail. Each store's `byId.all()` is then in the order of the rows. */
  load(): void;
}

/** The state of a world, in bytes that are the caller's. It may also add a copy of the stores to `copies`. */
export function takeSnapshot(state: State, copies: Copies): { bytes: Uint8Array; memo: SnapshotMemo } {
  const writer = new Writer(false);
  const shapes: Geometry[] = [];
  const words = save(state, writer, shapes);
  // Unlike `slice`, the constructor does not clear the memory first.
  const bytes = new Uint8Array(new Int32Array(words).buffer);
  const checksum = words.subarray(Header.Checksum, Header.Length).join();
  return { bytes, memo: { checksum, serial: copies.add(state, writer.directory), shapes } };
}

/** The checksum of a snapshot that has only what can affect a step, as 16 hexadecimal digits. */
export function hashState(state: State): string {
  const words = save(state, new Writer(true), []).subarray(Header.Checksum, Header.Length);
  return Array.from(words, (word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}

/** Checks a snapshot for loading into `state`, or throws. It changes nothing. */
export function checkSnapshot(
  state: State,
  bytes: Uint8Array,
  memo?: SnapshotMemo,
  copies?: Copies,
): CheckedSnapshot {
  // Not `instanceof`, which fails for an array from another realm.
  if (!ArrayBuffer.isView(bytes) || bytes[Symbol.toStringTag] !== 'Uint8Array') {
    refuse(bytes, 'bytes', 'a Uint8Array from world.snapshot()');
  }
  try {
    const copy = memo && copies?.find(memo.serial);
    const reader = new Reader(bytes, memo?.checksum, copy?.directory);
    const table = reader.table('world');
    expect(table.rows === 1, 'it holds no world');
    const known = reader.isAsWritten ? memo : undefined;
    const loading = { state, reader, known, world: table.toRows()[0] };
    const stores =
      known && copy ? [() => loadCopy(loading, known, copy)] : [loadBodies, loadColliders, loadContacts];
    const loaders = [loadWorld, ...stores, loadJoints, loadCharacters, loadRaycasters, loadEvents].map(
      (check) => check(loading),
    );
    return { isKnown: !!known, reader, load: () => loaders.forEach((load) => load()) };
  } catch (cause) {
    throw new RangeError(
      `bytes must be an intact snapshot from world.snapshot(): ${(cause as Error).message}`,
      { cause },
    );
  }
}

function save(state: State, writer: Writer, shapes: Geometry[]): Int32Array {
  const bodyRows = rosterOf(state.bodies).rows;
  const colliderRows = rosterOf(state.colliders).rows;
  for (const savePart of SAVES) savePart({ state, writer, bodyRows, colliderRows, shapes });
  return writer.finish();
}

function saveWorld({ state, writer }: Saving): void {
  const { settings } = state;
  const row: Row = {
    gravityX: settings.gravityX,
    gravityY: settings.gravityY,
    timeStep: settings.timeStep,
    subSteps: settings.subSteps,
    unitsPerMeter: settings.unitsPerMeter,
    allowSleep: +settings.allowSleep,
    sleepSpeed: settings.sleepSpeed,
    maxImpactsPerBody: settings.maxImpactsPerBody,
    stepCount: state.stepCount,
    nextBody: state.bodies.nextId,
    nextCollider: state.colliders.nextId,
    nextJoint: state.joints.nextId,
  };
  if (settings.restitutionThreshold !== undefined) row.restitutionThreshold = settings.restitutionThreshold;
  // Players whose frames differ in length must still agree on the hash.
  if (!writer.isForHash) {
    row.maxStepsPerAdvance = settings.maxStepsPerAdvance;
    row.pendingSteps = state.clock.pending;
    row.nextRaycaster = state.raycasters.nextId;
    row.asksSleepers = +state.hasNewPairFilter;
  }
  writer.rows('world', [row]);
}

function loadWorld({ state, world }: Loading): () => void {
  const settings = new Settings({
    gravity: [world.gravityX, world.gravityY],
    timeStep: world.timeStep,
    subSteps: world.subSteps,
    unitsPerMeter: world.unitsPerMeter,
    allowSleep: world.allowSleep !== 0,
    sleepSpeed: world.sleepSpeed,
    maxImpactsPerBody: world.maxImpactsPerBody,
    restitutionThreshold: world.restitutionThreshold,
    maxStepsPerAdvance: world.maxStepsPerAdvance,
    backend: state.settings.backend,
  });
  const pending = checkRange(
    world.pendingSteps ?? 0,
    'world.pendingSteps',
    -1,
    settings.maxStepsPerAdvance + 1,
  );
  for (const name of ['stepCount', 'nextBody', 'nextCollider', 'nextJoint', 'nextRaycaster']) {
    const least = +(name !== 'stepCount');
    world[name] = checkInteger(world[name] ?? least, `world.${name}`, least, Number.MAX_SAFE_INTEGER) + 0;
  }
  return () => {
    state.settings = settings;
    state.stepCount = world.stepCount;
    state.bodies.nextId = world.nextBody;
    state.colliders.nextId = world.nextCollider;
    state.clock.pending = pending;
    state.hasNewPairFilter ||= !!world.asksSleepers;
    state.stats.start();
  };
}
