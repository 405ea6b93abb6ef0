// What the functions that save and load the parts of a world are given.
import type { Geometry } from '../state/geometry.js';
import type { State } from '../state/state.js';
import type { Row } from './format.js';
import type { Reader } from './reader.js';
import type { Writer } from './writer.js';

/** What a world remembers of a snapshot that it has made. With it, the same bytes load without checks. */
export interface SnapshotMemo {
  /** Of the bytes, which the user may since have overwritten. */
  readonly checksum: string;
  /** The geometry for each row of the table `shapes`. */
  readonly shapes: readonly Geometry[];
}

/** What the parts share while they save. */
export interface Saving {
  readonly state: State;
  readonly writer: Writer;
  /** The row of each slot. */
  readonly bodyRows: Int32Array;
  readonly colliderRows: Int32Array;
  /** Gains the geometry for each row of the table `shapes`. */
  readonly shapes: Geometry[];
}

/** What the parts share while they check and load. */
export interface Loading {
  readonly state: State;
  readonly reader: Reader;
  /** The only row of the table `world`. */
  readonly world: Row;
  /** Given if this world made these very bytes. Their values then need no checking. */
  readonly known: SnapshotMemo | undefined;
}
