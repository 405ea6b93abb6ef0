// Which contacts the impact stage must search.

import { prefetchContacts } from '../../contacts/assembly/prefetch';
import {
  append,
  bodyAt,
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
  setting,
} from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { ImpactList } from '../../kernel/subjects/impacts';
import { BodyField } from '../../state/body-store';
import { Contact, ContactFlag, ContactPose } from '../../state/contact-store';
import { DEEP_SHARE } from '../../state/tuning';

/** Now that the solver has set the paths, drops the candidates whose gaps those cannot close. */
export function filterImpactCandidates(): void {
  const count = lengthOf(ImpactList.Candidates);
  clear(ImpactList.Candidates);
  for (let i = 0; i < count; i++) {
    prefetchContacts(header(ImpactList.Candidates), i, count);
    const offset = itemOf(ImpactList.Candidates, i);
    if (mayStrike(contactAt(offset))) append(ImpactList.Candidates, offset);
  }
}

/**
 * A conservative test of whether the paths can close a contact's gap. A contact that the solver has handled must be
 * able to reach the depth at which tunnelling is stopped.
 */
function mayStrike(contact: usize): bool {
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
  const depth = flags & ContactFlag.Solved ? getFloat(contact, Contact.InnerRadius) * DEEP_SHARE : 0;
  const slack = 0.5 * pull * timeStep * timeStep + setting(Setting.TouchDistance);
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
