// Which of the pairs whose boxes may touch are new, and which of the two colliders lists each.

import {
  append,
  bodyAt,
  bodyFlags,
  boxAt,
  changesOf,
  colliderAt,
  get,
} from '../../../kernel/assembly/memory';
import { PairList } from '../../../kernel/subjects/pairs';
import { BodyFlag } from '../../../state/body-store';
import { BoxChange, ColliderField, ColliderMeta } from '../../../state/collider-store';
import { boxesTouch, previousBoxAt } from './bounds';
import { colliderMeta, hasCorridor, isOutsideCorridor } from './corridor';

/** Whether two colliders are sure to have a contact, if they need one. */
export function isKnownPair(a: i32, b: i32): bool {
  const wereTouching = i32(boxesTouch(previousBoxAt(a), previousBoxAt(b)));
  return (wereTouching & i32(((changesOf(a) | changesOf(b)) & BoxChange.Unknown) == 0)) != 0;
}

/** Whether it falls to `slot` to list its pair with `other`. Of two boxes that have both moved, the older does. */
export function listsPair(slot: i32, other: i32): bool {
  return (
    !(changesOf(other) & BoxChange.Moved) ||
    ((changesOf(slot) & BoxChange.Moved) != 0 && idOf(slot) < idOf(other))
  );
}

/** Lists `other` as a partner of `slot`, if their exact boxes and corridors meet. */
export function listIfMeeting(slot: i32, other: i32, isFast: bool): void {
  if (!boxesTouch(boxAt(slot), boxAt(other)) || !mayMeet(slot, other)) return;
  if (isFast && isOutsideCorridor(slot, boxAt(other))) return;
  if (!keepsToCorridor(other) || !isOutsideCorridor(other, boxAt(slot))) append(PairList.Found, other);
}

function idOf(slot: i32): f64 {
  return get(colliderAt(slot), ColliderField.Id);
}

/** Rules out the pairs that come in bulk: within one body, and among the solids of a level. */
function mayMeet(a: i32, b: i32): bool {
  const bodyA = colliderMeta(a, ColliderMeta.Body);
  const bodyB = colliderMeta(b, ColliderMeta.Body);
  const isSensed = colliderMeta(a, ColliderMeta.Sensor) | colliderMeta(b, ColliderMeta.Sensor);
  return bodyA != bodyB && (isSensed | ((bodyFlags(bodyA) | bodyFlags(bodyB)) & BodyFlag.Dynamic)) != 0;
}

/** Whether a collider is so fast that it pairs only with what lies along its path. corridor.ts has the test. */
export function keepsToCorridor(slot: i32): bool {
  return (
    (changesOf(slot) & BoxChange.Incomplete) != 0 &&
    hasCorridor(slot, bodyAt(colliderMeta(slot, ColliderMeta.Body)))
  );
}
