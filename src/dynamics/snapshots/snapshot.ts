// Taking, restoring and hashing snapshots. Each part of a world has a function that saves it, and one that checks
// what was saved and returns a function that loads it. Those cannot fail, and none runs until all checks have passed.
import { checkInteger, checkRange, refuse } from '../../math/checks.js';
import { relink } from '../islands/islands.js';
import { ContactFlag } from '../state/contact-store.js';
import type { Geometry } from '../state/geometry.js';
import { Settings } from '../state/settings.js';
import type { State } from '../state/state.js';
import { loadBodies, saveBodies } from './bodies.js';
import { loadCharacters, saveCharacters } from './characters.js';
import { loadColliders, saveColliders } from './colliders.js';
import { loadContacts, saveContacts } from './contacts.js';
import { expandDelta, hasBase, isDelta, writeDelta } from './delta.js';
import { Header, type Row } from './format.js';
import { loadJoints, saveJoints } from './joints.js';
import { loadLandings, saveLandings } from './landings.js';
import type { Loading, Saving, SnapshotMemo } from './parts.js';
import { loadEvents, saveEvents } from './pending-events.js';
import { loadRaycasters, saveRaycasters } from './raycasters.js';
import { expect, Reader } from './reader.js';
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
  saveLandings,
];

const LOADS = [
  loadWorld,
  loadBodies,
  loadColliders,
  loadContacts,
  loadJoints,
  loadIslands,
  loadCharacters,
  loadRaycasters,
  loadEvents,
  loadLandings,
];

/** The counts of `world.stats` that describe the last step. */
const STEP_COUNTS = [
  'contacts',
  'impacts',
  'waitingBodies',
  'runaways',
  'droppedPairs',
  'exactIslands',
  'strainedIslands',
] as const;

/** A snapshot that has passed all checks. */
export interface CheckedSnapshot {
  /** Whether the bytes are still those of the memo that was given. */
  readonly isKnown: boolean;
  readonly reader: Reader;
  /** Makes the state what the snapshot says. It cannot fail. Each store's `byId.all()` is then in the order of the rows. */
  load(): void;
}

/** The state of a world, in bytes that are the caller's. With a `base`, only its differences from that snapshot. */
export function takeSnapshot(
  state: State,
  base: unknown,
): { bytes: Uint8Array<ArrayBuffer>; memo: SnapshotMemo } {
  const old = base === undefined ? undefined : openBase(base);
  const shapes: Geometry[] = [];
  let words = save(state, new Writer(false), shapes);
  if (old) {
    const whole = new Reader(new Uint8Array(words.buffer, 0, words.byteLength));
    words = blaming('base', () => writeDelta(whole, old));
  }
  // Unlike `slice`, the constructor does not clear the memory first.
  const bytes = new Uint8Array(new Int32Array(words).buffer);
  return { bytes, memo: { checksum: words.subarray(Header.Checksum, Header.Length).join(), shapes } };
}

/** The checksum of a snapshot that has only what can affect a step, as 16 hexadecimal digits. */
export function hashState(state: State): string {
  const words = save(state, new Writer(true), []).subarray(Header.Checksum, Header.Length);
  return Array.from(words, (word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}

/** Checks a snapshot, and its base if it needs one, for loading into `state`, or throws. It changes nothing. */
export function checkSnapshot(
  state: State,
  bytes: unknown,
  base: unknown,
  memo?: SnapshotMemo,
): CheckedSnapshot {
  const given = open(bytes, 'bytes');
  const known = given.checksum.join() === memo?.checksum ? memo : undefined;
  if (base !== undefined) viewBytes(base, 'base');
  const reader = isDelta(given) ? expand(given, base) : given;
  return blaming('bytes', (): CheckedSnapshot => {
    const table = reader.table('world');
    expect(table.rows === 1, 'it holds no world');
    const loading: Loading = { state, reader, known, world: table.toRows()[0] };
    const loaders = LOADS.map((check) => check(loading));
    return { isKnown: !!known, reader, load: () => loaders.forEach((load) => load()) };
  });
}

function expand(delta: Reader, base: unknown): Reader {
  if (base === undefined)
    throw new RangeError('base must be given, since these bytes were made by snapshot({ base })');
  const old = openBase(base);
  if (!hasBase(delta, old))
    throw new RangeError('base must be the snapshot that these bytes were made against, but is another');
  return blaming('bytes', () => expandDelta(delta, old));
}

function openBase(base: unknown): Reader {
  const reader = open(base, 'base');
  if (isDelta(reader))
    throw new RangeError('base must be a whole snapshot, but was itself made against a base');
  return reader;
}

function open(value: unknown, name: string): Reader {
  const bytes = viewBytes(value, name);
  return blaming(name, () => new Reader(bytes));
}

function viewBytes(value: unknown, name: string): Uint8Array {
  // Not `instanceof`, which fails for an array from another realm.
  const type = Object.prototype.toString.call(value);
  if (type.endsWith('ArrayBuffer]')) return new Uint8Array(value as ArrayBuffer);
  if (ArrayBuffer.isView(value) && type === '[object Uint8Array]') return value as Uint8Array;
  refuse(value, name, 'a Uint8Array from world.snapshot(), or an ArrayBuffer of one');
}

/** Turns what `read` throws into an error that names the argument. */
function blaming<Result>(name: string, read: () => Result): Result {
  try {
    return read();
  } catch (cause) {
    const { message } = cause as Error;
    throw new RangeError(`${name} must be an intact snapshot from world.snapshot(): ${message}`, { cause });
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
    loadTolerance: settings.loadTolerance,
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
    for (const name of STEP_COUNTS) row[name] = state.stats[name];
  }
  writer.rows('world', [row]);
}

function loadWorld({ state, reader, world }: Loading): () => void {
  const settings = new Settings({
    gravity: [world.gravityX, world.gravityY],
    timeStep: world.timeStep,
    subSteps: world.subSteps,
    unitsPerMeter: world.unitsPerMeter,
    allowSleep: world.allowSleep !== 0,
    sleepSpeed: world.sleepSpeed,
    loadTolerance: world.loadTolerance,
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
  // Format 1 has no counts, but its flags say which contacts the solver had.
  const solved = ContactFlag.Solved | ContactFlag.Active;
  world.contacts ??= reader
    .table('contacts')
    .column('flags', 'i32')
    .filter((flags) => (flags & solved) === solved).length;
  const counts = STEP_COUNTS.map((name) =>
    checkInteger(world[name] ?? 0, `world.${name}`, 0, Number.MAX_SAFE_INTEGER),
  );
  return () => {
    state.settings = settings;
    state.stepCount = world.stepCount;
    state.bodies.nextId = world.nextBody;
    state.colliders.nextId = world.nextCollider;
    state.clock.pending = pending;
    state.hasNewPairFilter ||= !!world.asksSleepers;
    STEP_COUNTS.forEach((name, i) => (state.stats[name] = counts[i]));
  };
}

/** A snapshot holds no islands, since they follow from its contacts and joints. */
function loadIslands({ state }: Loading): () => void {
  return () => {
    state.unlinked = new Set(state.bodies.byId.all());
    relink(state);
  };
}
