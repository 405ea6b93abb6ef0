// Which contacts the impact stage must search.

import { BodyField, BodyMeta } from '../../state/body-store';
import { Contact, ContactFlag, ContactPose } from '../../state/contact-store';
import { NONE } from '../../state/slots';
import { Setting } from '../header';
import { ImpactList } from '../subjects/impacts';
import {
  append,
  bodyAt,
  bodyMetaAt,
  clear,
  contactAt,
  get,
  getFloat,
  getInt,
  greater,
  header,
  itemOf,
  lengthOf,
  lesser,
  setInt,
  setting,
} from './memory';
import { prefetchContacts } from './prefetch';

/**
 * Lists a contact that is not in the solver. Two balls that miss by the contact margin are only marked, while
 * their records are still in the cache: they can meet only if the solver sends one of them astray.
 */
export function watch(offset: i32): void {
  const contact = contactAt(offset);
  const flags = getInt(contact, Contact.Flags);
  if (flags & ContactFlag.Balls) {
    // The solver also takes the sag out of a path.
    const b = bodyAt(getInt(contact, Contact.BodyB));
    const pull = abs(get(b, BodyField.AccelerationX)) + abs(get(b, BodyField.AccelerationY));
    const sag = pull * setting(Setting.TimeStep) * setting(Setting.TimeStep);
    if (!mayStrike(contact, setting(Setting.ContactMargin) + sag)) {
      setInt(contact, Contact.Flags, flags | ContactFlag.OutOfRange);
      return;
    }
  }
  append(ImpactList.Candidates, offset);
}

/** Cuts the watched contacts down to those whose gap the paths can close, now that the solver has set them. */
export function filterImpactCandidates(): void {
  for (let i = 0; i < lengthOf(ImpactList.Deflected); i++)
    addOutOfRangePairs(itemOf(ImpactList.Deflected, i));
  const count = lengthOf(ImpactList.Candidates);
  clear(ImpactList.Candidates);
  for (let i = 0; i < count; i++) {
    prefetchContacts(header(ImpactList.Candidates), i, count);
    const offset = itemOf(ImpactList.Candidates, i);
    if (mayStrike(contactAt(offset), setting(Setting.TouchDistance))) append(ImpactList.Candidates, offset);
  }
}

function addOutOfRangePairs(body: i32): void {
  if (get(bodyAt(body), BodyField.Reach) > 0) return;
  for (
    let edge = getInt(bodyMetaAt(body), BodyMeta.FirstEdge);
    edge != NONE;
    edge = getInt(contactAt(edge), Contact.NextA)
  ) {
    const contact = contactAt(edge & ~1);
    const flags = getInt(contact, Contact.Flags);
    if (!(flags & ContactFlag.OutOfRange)) continue;
    setInt(contact, Contact.Flags, flags & ~ContactFlag.OutOfRange);
    append(ImpactList.Candidates, edge & ~1);
  }
}

/** Whether the paths can close a contact's gap, or bring it within `spare`. */
function mayStrike(contact: usize, spare: f64): bool {
  const timeStep = setting(Setting.TimeStep);
  const flags = getInt(contact, Contact.Flags);
  const a = bodyAt(getInt(contact, Contact.BodyA));
  const b = bodyAt(getInt(contact, Contact.BodyB));
  const offsetX = get(b, BodyField.X) - get(a, BodyField.X);
  const offsetY = get(b, BodyField.Y) - get(a, BodyField.Y);
  const pathX = get(b, BodyField.PathX) - get(a, BodyField.PathX);
  const pathY = get(b, BodyField.PathY) - get(a, BodyField.PathY);
  const pull =
    abs(get(b, BodyField.AccelerationX) - get(a, BodyField.AccelerationX)) +
    abs(get(b, BodyField.AccelerationY) - get(a, BodyField.AccelerationY));
  const depth = flags & ContactFlag.Solved ? getFloat(contact, Contact.InnerRadius) * 0.5 : 0;
  const slack = 0.5 * pull * timeStep * timeStep + spare;
  if (flags & ContactFlag.Balls) {
    // The closest approach of the straight paths.
    const squared = pathX * pathX + pathY * pathY;
    const time =
      squared > 0 ? lesser(greater(-(pathX * offsetX + pathY * offsetY) / squared, 0), timeStep) : 0;
    const x = offsetX + pathX * time;
    const y = offsetY + pathY * time;
    const reach = get(contact, ContactPose.Radii) - depth + slack;
    return x * x + y * y <= reach * reach;
  }
  // B's speed in A's frame, which turns.
  const spinA = get(a, BodyField.Reach) > 0 ? get(a, BodyField.PathSpin) : 0;
  const speed =
    abs(pathX + spinA * offsetY) +
    abs(pathY - spinA * offsetX) +
    abs(spinA) * (abs(pathX) + abs(pathY) + pull * timeStep) * timeStep +
    abs(get(b, BodyField.PathSpin) - spinA) * get(b, BodyField.Reach);
  return speed * timeStep + slack >= getFloat(contact, Contact.Gap) + depth;
}
