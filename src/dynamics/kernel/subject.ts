import type { Settings } from '../state/settings.js';
import type { State } from '../state/state.js';

/** An array that can be a table. */
export type Numbers = Float64Array | Int32Array | Uint8Array;

/** An array of a store that the kernel works on in place. The store is given a view of the kernel's memory. */
export interface TableEntry<Array extends Numbers = Numbers> {
  /** The header word that holds its address. */
  readonly word: number;
  /** Whether it may grow while pairs are found. Such entries come last, so that the rest can stay in place. */
  readonly growsInStep?: boolean;
  get(state: State): Array;
  set(state: State, array: Array): void;
}

/** Room for what one pass leaves for the step or for another pass. It is empty when a step begins. */
export interface ListEntry {
  /** The header word that holds its address. */
  readonly word: number;
  readonly growsInStep?: boolean;
  /** A list whose room it shares, since no stage needs the items of both. The two must agree in `growsInStep`. */
  readonly borrows?: number;
  /** The most 32-bit words that it can need. It is asked again only when a table has grown. */
  words(state: State): number;
}

/** What one part of the kernel keeps in the memory. */
export interface Subject {
  readonly tables: readonly TableEntry[];
  readonly lists: readonly ListEntry[];
  /** Its header words that are zero when a step begins, besides the lengths of its lists. */
  readonly cleared?: readonly number[];
  /** Writes its settings into the header. */
  writeSettings?(
    settings: Settings,
    memory: { readonly floats: Float32Array; readonly doubles: Float64Array },
  ): void;
}
