// Finds the contact of two colliders in constant time, for one collider with many contacts at a time. The index is a
// sparse set, so it needs no clearing, and it borrows the room of `PairList.Found`.

import { bodyMetaAt, contactAt, getInt, header, setHeader, setInt } from '../../../kernel/assembly/memory';
import { PairList, PairWord } from '../../../kernel/subjects/pairs';
import { BodyMeta } from '../../../state/body-store';
import { Tree, Trees } from '../../../state/box-trees';
import { ColliderMeta } from '../../../state/collider-store';
import { Contact, ContactFlag } from '../../../state/contact-store';
import { NONE } from '../../../state/slots';
import { colliderMeta } from './corridor';
import { treeAt } from './tree-nodes';

/** The address of the contact that has `a` as its A and `b` as its B, or 0. */
export function contactBetween(a: i32, b: i32): usize {
  // The place of each collider's contact in the list, and then the list.
  const places = header(PairList.Found);
  const list = places + 4 * getInt(treeAt(Trees.Resting), Tree.Capacity);
  if (header(PairWord.Indexed) != b + 1) {
    let count = 0;
    let edge = getInt(bodyMetaAt(colliderMeta(b, ColliderMeta.Body)), BodyMeta.FirstEdge);
    for (; edge != NONE; edge = getInt(contactAt(edge), Contact.NextA)) {
      if (getInt(contactAt(edge & ~1), Contact.ColliderB) != b) continue;
      setInt(places, getInt(contactAt(edge & ~1), Contact.ColliderA), count);
      setInt(list, count++, edge & ~1);
    }
    setHeader(PairWord.Indexed, b + 1);
    setHeader(PairWord.IndexedCount, count);
  }
  const place = getInt(places, a);
  if (<u32>place >= <u32>header(PairWord.IndexedCount)) return 0;
  const contact = contactAt(getInt(list, place));
  const isGone = getInt(contact, Contact.Flags) & (ContactFlag.Parted | ContactFlag.Dead);
  return getInt(contact, Contact.ColliderA) == a && !isGone ? contact : 0;
}
