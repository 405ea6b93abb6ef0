// The event `hit`: the sum of a contact's impulses in a step, from the solver and from impacts, against a threshold.
import { ColliderField } from '../state/collider-store.js';
import { Contact } from '../state/contact-store.js';
import { Topic } from '../state/event-queue.js';
import type { State } from '../state/state.js';
import type { Touch } from './site.js';
import { describeTouch } from './touch.js';

/** The impulse that a contact must pass to raise a hit: infinite if nobody would hear one. */
export function hitThresholdOf(
  { colliders: { data }, contacts: { ints }, events }: State,
  contact: number,
): number {
  return events.isHeard(Topic.Hit, ints[contact + Contact.BodyA], ints[contact + Contact.BodyB])
    ? Math.min(
        data[ints[contact + Contact.ColliderA] * ColliderField.Size + ColliderField.HitThreshold],
        data[ints[contact + Contact.ColliderB] * ColliderField.Size + ColliderField.HitThreshold],
      )
    : Infinity;
}

/** Adds to a contact's sum. The event is raised as that passes the threshold, and describes the greatest part. */
export function addToHit(state: State, contact: number, touch: Touch): void {
  const { events } = state;
  const { impulse } = touch;
  const threshold = hitThresholdOf(state, contact);
  if (threshold === Infinity) return;
  const part = describeTouch(state, contact, 'hit' as const, touch);
  const sum = events.hits.get(contact) ?? { record: part, total: 0, greatest: 0 };
  const { record, total } = sum;
  events.hits.set(contact, sum);
  if (impulse > sum.greatest) Object.assign(record, part, total > threshold && { time: record.time });
  sum.greatest = Math.max(sum.greatest, impulse);
  record.impulse = sum.total += impulse;
  if (total > threshold || sum.total <= threshold) return;
  record.time = events.notBefore(contact, touch.time);
  events.raise(record);
}
