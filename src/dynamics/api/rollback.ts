// Saving a world, and returning it to what was saved. These check the arguments, and hand each call to its keeper.
import { checkBoolean, checkOptions } from '../../math/checks.js';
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
  const core = coreOf(world);
  core.edit();
  checkOutsideStep(core, 'restore');
  load(core, saved, options);
}

/** The same for a world that is known to be between steps, even if another is not. */
export function load(core: WorldCore, saved: Checkpoint | SnapshotBytes, options: RestoreOptions): void {
  const isCheckpoint = saved instanceof Checkpoint;
  const { base, keepClock = isCheckpoint } = readOptions(options, ['base', 'keepClock']);
  checkBoolean(keepClock, 'keepClock');
  if (isCheckpoint) {
    if (saved.contents.keeper !== core.checkpoints)
      throw new RangeError(
        'The checkpoint is of another world. Use snapshot() to carry a state between worlds',
      );
    if (base !== undefined) throw new TypeError('base is for bytes. A checkpoint needs none');
    core.checkpoints.restore(saved, keepClock);
  } else (core.snapshots ??= new SnapshotKeeper(core)).restore(saved, base, keepClock);
  core.state.bounces.end = 0;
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
