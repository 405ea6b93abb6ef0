// Checks the arguments of `snapshot`, `checkpoint` and `restore`, and hands each call to its keeper.
import { checkBoolean, checkOptions } from '../../math/checks.js';
import { Checkpoint, CheckpointKeeper } from './checkpoint.js';
import { SnapshotKeeper } from './snapshot-keeper.js';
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

/** Saves one world, and returns it to what was saved. */
export class Rollback {
  private readonly snapshots: SnapshotKeeper;
  private checkpoints: CheckpointKeeper | undefined = undefined;

  constructor(private readonly core: WorldCore) {
    this.snapshots = new SnapshotKeeper(core);
  }

  snapshot(options: SnapshotOptions): Uint8Array<ArrayBuffer> {
    return this.snapshots.take(readOptions(options, ['base']).base);
  }

  checkpoint(): Checkpoint {
    return (this.checkpoints ??= new CheckpointKeeper(this.core)).take();
  }

  restore(saved: Checkpoint | SnapshotBytes, options: RestoreOptions): void {
    const isCheckpoint = saved instanceof Checkpoint;
    const { base, keepClock = isCheckpoint } = readOptions(options, ['base', 'keepClock']);
    checkBoolean(keepClock, 'keepClock');
    if (!isCheckpoint) return this.snapshots.restore(saved, base, keepClock);
    if (saved.contents.keeper !== this.checkpoints)
      throw new RangeError(
        'The checkpoint is of another world. Use snapshot() to carry a state between worlds',
      );
    if (base !== undefined) throw new TypeError('base is for bytes. A checkpoint needs none');
    this.checkpoints.restore(saved, keepClock);
  }
}

/** A method that is passed as a callback gets an index or a time here, which is no mistake of the caller's. */
function readOptions(options: RestoreOptions, keys: string[]): RestoreOptions {
  return typeof options === 'number' ? {} : checkOptions(options, 'options', keys);
}
