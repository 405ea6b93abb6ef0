// Taking, restoring and hashing snapshots. Each part of a world has a function that saves it, and one that checks
// what was saved and returns a function that loads it. Those cannot fail, and none runs until all checks have passed.
import { checkInteger, checkRange, refuse } from '../../math/checks.js';
import type { Body } from '../api/body.js';
import type { CharacterController } from '../api/character-controller.js';
import type { Collider } from '../api/collider.js';
import type { Geometry } from '../state/geometry.js';
import type { QueuedEvent } from '../state/event-queue.js';
import type { Joint } from '../api/joints/joint.js';
import type { Raycaster } from '../api/raycaster.js';
import { Settings } from '../state/settings.js';
import { Phase, type Simulation } from '../simulation.js';
import { loadBodies, saveBodies } from './bodies.js';
import { loadCharacters, saveCharacters } from './characters.js';
import { loadColliders, saveColliders } from './colliders.js';
import { loadContacts, saveContacts } from './contacts.js';
import { Copies } from './copies.js';
import { Header, type Row } from './format.js';
import { rosterOf } from './handles.js';
import { loadJoints, saveJoints } from './joints.js';
import { loadEvents, saveEvents } from './pending-events.js';
import { loadRaycasters, saveRaycasters } from './raycasters.js';
import { expect, Reader } from './reader.js';
import { loadCopy } from './rewind.js';
import { Writer } from './writer.js';

/** What a world remembers of its snapshots. */
export interface Snapshots {
  /** By the array that `snapshot` returned. */
  readonly handles: WeakMap<Uint8Array, Handles>;
  readonly copies: Copies;
}

/** The objects that the rows of a snapshot stand for in one world. */
export interface Handles {
  /** Of the bytes, which the user may since have overwritten. */
  checksum: string;
  /** Names its copy of the stores. */
  serial: number;
  bodies: readonly Body[];
  colliders: readonly Collider[];
  shapes: readonly Geometry[];
  joints: ReadonlyMap<number, Joint>;
  characters: readonly CharacterController[];
  raycasters: readonly Raycaster[];
  events: readonly QueuedEvent[];
}

/** What the parts share while they save. Each fills in its own share of `handles`. */
export interface Saving {
  readonly sim: Simulation;
  readonly writer: Writer;
  readonly handles: Handles;
  /** The row of each slot. */
  readonly bodyRows: Int32Array;
  readonly colliderRows: Int32Array;
}

/** What the parts share while they check and load. */
export interface Loading {
  readonly sim: Simulation;
  readonly reader: Reader;
  /** The only row of the table `world`. */
  readonly world: Row;
  /** The handles of that time, if this world made this very array. Its values then need no checking. */
  readonly known: Handles | undefined;
  /** Filled in as the parts load. */
  readonly handles: Handles;
}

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

/** The state of a world, in bytes that are the caller's. */
export function takeSnapshot(sim: Simulation): Uint8Array {
  const handles = {} as Handles;
  const writer = new Writer(false);
  const words = save(sim, writer, handles);
  // Unlike `slice`, the constructor does not clear the memory first.
  const bytes = new Uint8Array(new Int32Array(words).buffer);
  handles.checksum = words.subarray(Header.Checksum, Header.Length).join();
  sim.snapshots ??= { handles: new WeakMap(), copies: new Copies() };
  handles.serial = sim.snapshots.copies.add(sim, writer.directory);
  sim.snapshots.handles.set(bytes, handles);
  return bytes;
}

/** The checksum of a snapshot that has only what can affect a step, as 16 hexadecimal digits. */
export function hashState(sim: Simulation): string {
  const words = save(sim, new Writer(true), {} as Handles).subarray(Header.Checksum, Header.Length);
  return Array.from(words, (word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}

/** Makes a world what a snapshot says, or throws and leaves it as it was. */
export function restoreSnapshot(sim: Simulation, bytes: Uint8Array): void {
  // Not `instanceof`, which fails for an array from another realm.
  if (!ArrayBuffer.isView(bytes) || bytes[Symbol.toStringTag] !== 'Uint8Array') {
    refuse(bytes, 'bytes', 'a Uint8Array from world.snapshot()');
  }
  let loaders: (() => void)[];
  try {
    const remembered = sim.snapshots?.handles.get(bytes);
    const copy = remembered && sim.snapshots?.copies.find(remembered.serial);
    const reader = new Reader(bytes, remembered?.checksum, copy?.directory);
    const table = reader.table('world');
    expect(table.rows === 1, 'it holds no world');
    const known = reader.isAsWritten ? remembered : undefined;
    const loading = { sim, reader, known, world: table.toRows()[0], handles: {} as Handles };
    const stores =
      known && copy ? [() => loadCopy(loading, known, copy)] : [loadBodies, loadColliders, loadContacts];
    loaders = [loadWorld, ...stores, loadJoints, loadCharacters, loadRaycasters, loadEvents].map((load) =>
      load(loading),
    );
  } catch (cause) {
    throw new RangeError(
      `bytes must be an intact snapshot from world.snapshot(): ${(cause as Error).message}`,
      { cause },
    );
  }
  for (const load of loaders) load();
}

function save(sim: Simulation, writer: Writer, handles: Handles): Int32Array {
  if (sim.phase !== Phase.Idle) {
    throw new Error(
      "A snapshot or hash cannot be taken inside shouldCollide or a character's filter. Take it in an event handler",
    );
  }
  const bodyRows = rosterOf(sim.bodies.all()).rows;
  const colliderRows = rosterOf(sim.colliders.all()).rows;
  for (const savePart of SAVES) savePart({ sim, writer, handles, bodyRows, colliderRows });
  return writer.finish();
}

function saveWorld({ sim, writer }: Saving): void {
  const { settings } = sim;
  const row: Row = {
    gravityX: settings.gravityX,
    gravityY: settings.gravityY,
    timeStep: settings.timeStep,
    subSteps: settings.subSteps,
    unitsPerMeter: settings.unitsPerMeter,
    allowSleep: +settings.allowSleep,
    sleepSpeed: settings.sleepSpeed,
    maxImpactsPerBody: settings.maxImpactsPerBody,
    stepCount: sim.stepCount,
    nextBody: sim.bodies.nextId,
    nextCollider: sim.colliders.nextId,
    nextJoint: sim.joints.nextId,
  };
  if (settings.restitutionThreshold !== undefined) row.restitutionThreshold = settings.restitutionThreshold;
  // Players whose frames differ in length must still agree on the hash.
  if (!writer.isForHash) {
    row.maxStepsPerAdvance = settings.maxStepsPerAdvance;
    row.pendingSteps = sim.clock.pending;
    row.nextRaycaster = sim.raycasters.nextId;
    row.asksSleepers = +sim.hasNewShouldCollide;
  }
  writer.rows('world', [row]);
}

function loadWorld({ sim, world }: Loading): () => void {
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
    backend: sim.settings.backend,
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
    sim.settings = settings;
    sim.solver.configure(settings);
    sim.stepCount = world.stepCount;
    sim.bodies.nextId = world.nextBody;
    sim.colliders.nextId = world.nextCollider;
    sim.clock.pending = pending;
    sim.hasNewShouldCollide ||= !!world.asksSleepers;
    sim.stats.start();
  };
}
