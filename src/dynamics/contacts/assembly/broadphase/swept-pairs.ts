// The new pairs that a sweep finds among the leaves of the moving tree, kept in the free memory until `findPairs` lists them.

import { changesOf, getInt } from '../../../kernel/assembly/memory';
import { BoxChange } from '../../../state/collider-store';
import { isKnownPair, listsPair } from './new-pairs';

/** One partner of a collider. */
@unmanaged
export class Partner {
  slot: i32;
  /** The address of the next, or zero. */
  next: u32;
}

/** It is followed by the first {@link Partner} of each leaf. */
@unmanaged
export class PairSink {
  /** The address for the next partner, and the end of the room for them. The first passes the second if they do not fit. */
  free: usize;
  limit: usize;
  /** Of the moving tree. */
  slots: usize;

  @inline
  headAt(leaf: i32): usize {
    return changetype<usize>(this) + offsetof<PairSink>() + leaf * 4;
  }

  @inline
  add(a: i32, b: i32): void {
    const slotA = getInt(this.slots, a);
    const slotB = getInt(this.slots, b);
    const isStill = !((changesOf(slotA) | changesOf(slotB)) & BoxChange.Moved);
    if (i32(isStill) | i32(isKnownPair(slotA, slotB)) || this.free > this.limit) return;
    const isOfA = listsPair(slotA, slotB);
    const head = this.headAt(isOfA ? a : b);
    const partner = changetype<Partner>(this.free);
    partner.slot = isOfA ? slotB : slotA;
    partner.next = load<u32>(head);
    store<Partner>(head, partner);
    this.free += offsetof<Partner>();
  }
}
