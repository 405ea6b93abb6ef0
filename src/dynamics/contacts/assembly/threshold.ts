// How fast a pair must close to have an impact. A slower approach is left to the solver, or a bouncy stack would never
// sleep.

import { bodyAt, bodyFlags, get, getFloat, getInt, lesser, setting } from '../../kernel/assembly/memory';
import { Setting } from '../../kernel/header';
import { BodyField, BodyFlag } from '../../state/body-store';
import { isInsideHeap } from '../../state/bounce-rules';
import { Contact, ContactFlag } from '../../state/contact-store';
import { IMPACT_PRECISION, DEEP_SHARE } from '../../state/tuning';

/** The speed up to which an impact of the contact at an address does not bounce. */
export function bounceThresholdOf(contact: usize): f64 {
  const flags = getInt(contact, Contact.Flags);
  const isHeap = isInsideHeap(
    flags,
    bodyFlags(getInt(contact, Contact.BodyA)),
    bodyFlags(getInt(contact, Contact.BodyB)),
  );
  return flags & ContactFlag.Bouncy && !isHeap ? setting(Setting.BounceSpeed) : Infinity;
}

/**
 * The speed up to which a pair would neither bounce nor visibly sink in within the step. The first touch
 * of a continuous pair counts unless it grazes: a body would otherwise meet several facets of a curve at once, and lose speed.
 */
export function leastImpact(contact: usize): f64 {
  const flags = getInt(contact, Contact.Flags);
  const b = getInt(contact, Contact.BodyB);
  const either = bodyFlags(getInt(contact, Contact.BodyA)) | bodyFlags(b);
  const isFirst = !(flags & (ContactFlag.Solved | ContactFlag.Struck));
  if (isFirst && flags & ContactFlag.Stops) return 0;
  const bounce = bounceThresholdOf(contact);
  const deep = (DEEP_SHARE * getFloat(contact, Contact.InnerRadius)) / setting(Setting.TimeStep);
  if (!(flags & ContactFlag.Continuous) || isLinkage(either)) return lesser(bounce, deep);
  const least = lesser(bounce, lesser(deep / 2, setting(Setting.CreepSpeed)));
  if (!isFirst || bodyFlags(b) & (BodyFlag.Jointed | BodyFlag.InHeap)) return least;
  return lesser(
    least,
    IMPACT_PRECISION * (abs(get(bodyAt(b), BodyField.PathX)) + abs(get(bodyAt(b), BodyField.PathY))),
  );
}

/** From the flags of a pair's bodies: whether one is jointed, and neither is a bullet. Its impacts cost far more than others. */
export function isLinkage(either: i32): bool {
  return (either & (BodyFlag.Jointed | BodyFlag.Bullet)) == BodyFlag.Jointed;
}
