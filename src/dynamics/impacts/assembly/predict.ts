// Finds the next time of impact of a contact. A search covers the rest of the step, and leaves its answer in
// `Query.Time`, in seconds from now. It also raises the contact's stamp, which cancels any entry that the contact has
// in the queue.

import { measurePair } from '../../../narrowphase/measure-pair';
import { findImpact } from '../../../narrowphase/time-of-impact';
import { passesOneWay } from '../../contacts/assembly/one-way';
import { isOnSeam, mayHaveSeams } from '../../contacts/assembly/seams';
import { leastImpact } from '../../contacts/assembly/threshold';
import {
  bodyAt,
  bodyFlags,
  bodyMetaAt,
  contactAt,
  get,
  getFloat,
  getInt,
  itemOf,
  lengthOf,
  lesser,
  set,
  setInt,
  setting,
} from '../../kernel/assembly/memory';
import { SweepPair, anySpeed, loadPair } from '../../kernel/assembly/sweep-pair';
import { Setting } from '../../kernel/header';
import { Query } from '../../kernel/narrow-layout';
import { ImpactList, ImpactSetting } from '../../kernel/subjects/impacts';
import { BodyField, BodyFlag, BodyMeta } from '../../state/body-store';
import { canYield, isInsideHeap } from '../../state/bounce-rules';
import { Contact, ContactFlag } from '../../state/contact-store';
import { NONE } from '../../state/slots';
import { DEEP_SHARE, IMPACT_BUDGET } from '../../state/tuning';

/** Searches the candidates from `index` on. Returns the index of the first that strikes, or the length of the list. */
export function searchCandidates(index: i32): i32 {
  while (
    index < lengthOf(ImpactList.Candidates) &&
    !searchContact(itemOf(ImpactList.Candidates, index), false)
  )
    index++;
  return index;
}

/** Searches a deflected body's contacts from `edge` on, but for those with marked bodies. Returns the first that strikes. */
export function searchEdges(edge: i32): i32 {
  for (; edge != NONE; edge = getInt(contactAt(edge), Contact.NextA)) {
    const other = getInt(contactAt(edge ^ 1), Contact.BodyA);
    if (getInt(bodyMetaAt(other), BodyMeta.Mark) == 0 && searchContact(edge & ~1, true)) break;
  }
  return edge;
}

/** Whether a contact strikes. `isDeflected` says that an impact has changed the paths that the solver gave. */
export function searchContact(offset: i32, isDeflected: bool): bool {
  const contact = contactAt(offset);
  let flags = getInt(contact, Contact.Flags) & ~ContactFlag.NeedsSearch;
  // `preSolve` lets a pair pass until the two part. A new path may bring them together again, for a new touch.
  if (isDeflected && flags & ContactFlag.Passes && hasParted(contact)) flags &= ~ContactFlag.Answer;
  setInt(contact, Contact.Flags, flags);
  setInt(contact, Contact.Stamp, (getInt(contact, Contact.Stamp) + 1) & 0xfffffff);
  if (flags & (ContactFlag.Intangible | ContactFlag.Yielded)) return false;

  // Inside a heap, only tunnelling is still prevented.
  const a = getInt(contact, Contact.BodyA);
  const b = getInt(contact, Contact.BodyB);
  const isGuarded = (flags & ContactFlag.Continuous) != 0;
  const seeksTouch =
    (isDeflected || !(flags & ContactFlag.Solved)) &&
    ((flags & ContactFlag.Stops) != 0 || !isInsideHeap(flags, bodyFlags(a), bodyFlags(b)));
  if (!(seeksTouch || isGuarded) || !mayGiveWay(a, b, isGuarded)) return false;
  const innerRadius = getFloat(contact, Contact.InnerRadius);
  const isDynamic = (bodyFlags(a) & BodyFlag.Dynamic) != 0;
  // A bullet that is already too deep in a dynamic body, as when it was created there, is left for the solver to push
  // out.
  if (isDynamic && flags & ContactFlag.Solved && getFloat(contact, Contact.Gap) < -DEEP_SHARE * innerRadius)
    return false;
  const pair = loadPair(contact);
  const end = setting(Setting.TimeStep) - setting(Setting.Now);
  let time = 0.0;
  if (seeksTouch) {
    // This search ignores approaches slower than `least`. Those may still sink in deep enough to need the second search
    // below.
    const least = anySpeed() + leastImpact(contact);
    if (findImpact(pair, 0, end, 0, least)) {
      time = pair.time;
      if (!isOnTerrainSeam(pair)) return strikes(pair, time);
    } else if (!(pair.deepest - least * end < -DEEP_SHARE * innerRadius)) return false;
  }
  if (!isGuarded) return false;

  // The guard against tunnelling: whatever the solver or a seam allows, a continuous pair has an impact at this depth.
  // The depth is smaller for a face that turns, since the solver takes it as fixed through the step. It is also smaller
  // for a one-way collider, which lets a body through once that is deep.
  const turns = !isDynamic && get(bodyAt(a), BodyField.PathSpin) != 0;
  const depth = lesser(
    DEEP_SHARE * innerRadius,
    setting(Setting.ContactMargin) * (flags & ContactFlag.OneWay ? 0.5 : turns ? 1 : Infinity),
  );
  return findImpact(pair, time, end, -depth, anySpeed()) && strikes(pair, pair.time);
}

function hasParted(contact: usize): bool {
  const pair = loadPair(contact);
  measurePair(pair, 0);
  return pair.manifold.separation > setting(Setting.Slop);
}

/**
 * Whether the bodies' paths can still be changed. A waiting body can be pushed aside only so often, and half of those
 * pushes are kept for continuous pairs.
 */
function mayGiveWay(a: i32, b: i32, isGuarded: bool): bool {
  if (isGuarded) return yields(b, 0) || yields(a, 0);
  return yields(b, IMPACT_BUDGET) && yields(a, IMPACT_BUDGET);
}

function yields(body: i32, reserve: i32): bool {
  const impacts = getInt(bodyMetaAt(body), BodyMeta.Impacts);
  return canYield(bodyFlags(body), impacts + reserve, setting(ImpactSetting.MaxImpacts));
}

/** Whether a neighbour of A covers the place where the pair meets, so that nothing should push there. */
function isOnTerrainSeam(pair: SweepPair): bool {
  return mayHaveSeams(pair.contact) && isOnSeam(pair);
}

/** Notes the time of a meeting, and returns false if it is on an open side of a one-way collider. */
function strikes(pair: SweepPair, time: f64): bool {
  const manifold = pair.manifold;
  set(0, Query.Time, time);
  return !(
    getInt(pair.contact, Contact.Flags) & ContactFlag.OneWay &&
    passesOneWay(pair.contact, manifold.normalX, manifold.normalY, manifold.separation)
  );
}
