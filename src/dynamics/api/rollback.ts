// Saving a world, and returning it to what was saved. These check the arguments, and hand each call to its keeper.
import { checkBoolean, checkOptions, refuse } from '../../math/checks.js';
import { hashState } from '../snapshots/snapshot.js';
import { Checkpoint, CheckpointKeeper } from './checkpoint.js';
import { checkOutsideStep } from './run-step.js';
import { SnapshotKeeper } from './snapshot-keeper.js';
import { coreOf, type World } from './world.js';
import type { WorldCore } from './world-core.js';

/** What `world.snapshot` returned, or a copy of it. */
export type SnapshotBytes = Uint8Array | ArrayBufferLike;

/** What `world.snapshot` takes. */
export interface SnapshotOptions {
  /** A whole snapshot that both sides have. What is the same in it is left out, and restoring needs it again. */
  base?: SnapshotBytes;
}

/** What `world.restore` takes. */
export interface RestoreOptions extends SnapshotOptions {
  /** Leaves alone the time that `advance` has left over. Default: true for a checkpoint, and false for bytes. */
  keepClock?: boolean;
}

/** All the state that affects the future, but for `userData` and callbacks. With a `base`, only what differs from that. */
export function snapshot(world: World, options: SnapshotOptions = {}): Uint8Array<ArrayBuffer> {
  const core = wholeCoreOf(world);
  return (core.snapshots ??= new SnapshotKeeper(core)).take(readOptions(options, ['base']).base);
}

/** The same state with its handles, for this world's `restore`. It costs what is awake or has changed, not the level. */
export function checkpoint(world: World): Checkpoint {
  const core = wholeCoreOf(world);
  return (core.checkpoints ??= new CheckpointKeeper(core)).take();
}

/** 16 hexadecimal digits that two worlds share if the same calls would give them the same future. */
export function hash(world: World): string {
  return hashState(wholeCoreOf(world).state);
}

/** Returns a world to a checkpoint or a snapshot, options included. Bytes may hold fluids, so they enable those. */
export function restore(world: World, saved: Checkpoint | SnapshotBytes, options: RestoreOptions = {}): void {
  load(idleCoreOf(world), saved, options);
}

/** `restore` for a checkpoint alone. It brings into a bundle none of the code that reads bytes. */
export function restoreCheckpoint(
  world: World,
  saved: Checkpoint,
  options: Pick<RestoreOptions, 'keepClock'> = {},
): void {
  const core = idleCoreOf(world);
  if (!(saved instanceof Checkpoint)) refuse(saved, 'saved', 'a Checkpoint');
  loadCheckpoint(core, saved, options);
}

/** `restore` for a world that is known to be between steps, even if another is not. */
export function load(core: WorldCore, saved: Checkpoint | SnapshotBytes, options: RestoreOptions): void {
  if (saved instanceof Checkpoint) return loadCheckpoint(core, saved, options);
  const { base, keepClock = false } = readOptions(options, ['base', 'keepClock']);
  (core.snapshots ??= new SnapshotKeeper(core)).restore(saved, base, checkBoolean(keepClock, 'keepClock'));
}

function loadCheckpoint({ checkpoints }: WorldCore, saved: Checkpoint, options: RestoreOptions): void {
  const { base, keepClock = true } = readOptions(options, ['base', 'keepClock']);
  checkBoolean(keepClock, 'keepClock');
  if (saved.contents.keeper !== checkpoints)
    throw new RangeError(
      'The checkpoint is of another world. Use snapshot() to carry a state between worlds',
    );
  if (base !== undefined) throw new TypeError('base is for bytes. A checkpoint needs none');
  checkpoints.restore(saved, keepClock);
}

/** The core of a world. Throws if it may not be restored now. */
function idleCoreOf(world: World): WorldCore {
  const core = coreOf(world);
  core.edit();
  checkOutsideStep(core, 'restore');
  return core;
}

/** The core of a world. Throws if its state is half way through a change. */
function wholeCoreOf(world: World): WorldCore {
  const core = coreOf(world);
  if (!core.isLocked) return core;
  throw new Error(
    "A checkpoint, snapshot or hash cannot be taken inside preSolve, shouldCollide or a character's filter. Take it in an event handler",
  );
}

/** A method that is passed as a callback gets an index or a time here, which is no mistake of the caller's. */
function readOptions(options: RestoreOptions, keys: string[]): RestoreOptions {
  return typeof options === 'number' ? {} : checkOptions(options, 'options', keys);
}
