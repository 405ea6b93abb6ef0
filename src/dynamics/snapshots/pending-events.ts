// The table `events`: what changes between steps have caused, and the next step delivers.
import { checkInteger } from '../../math/checks.js';
import type { BodyEventRecord, PairEventRecord } from '../state/event-queue.js';
import type { Loading, Saving } from './parts.js';

/** By the number in the column `kind`. */
const NAMES = ['sleep', 'wake', 'contactEnd', 'sensorBegin', 'sensorEnd'] as const;

/** The kinds before this name one body, and those after it a sensor. */
const CONTACT_END = 2;

/** Events name bodies and colliders by id and not by row, since those may have been removed. */
export function saveEvents({ state, writer }: Saving): void {
  const rows = state.events.pending.map((event) => {
    const {
      body,
      bodyA = body,
      bodyB = 0,
      colliderA = 0,
      colliderB = 0,
    } = event as Omit<BodyEventRecord, 'name'> & Partial<PairEventRecord>;
    return { kind: NAMES.findIndex((name) => name === event.name), bodyA, bodyB, colliderA, colliderB };
  });
  writer.rows('events', rows);
}

/** Checks the events, and returns the function that loads them. */
export function loadEvents({ state, reader, world }: Loading): () => void {
  const rows = reader.table('events').toRows();
  for (const row of rows) {
    checkInteger(row.kind, 'events.kind', 0, NAMES.length - 1);
    for (const side of row.kind >= CONTACT_END ? 'AB' : 'A') {
      checkInteger(row[`body${side}`], 'the body of an event', 1, world.nextBody - 1);
      checkInteger(
        row[`collider${side}`],
        'the collider of an event',
        +(row.kind >= CONTACT_END),
        world.nextCollider - 1,
      );
    }
  }

  return () => {
    state.events.pending = rows.map(({ kind, bodyA, bodyB, colliderA, colliderB }) => {
      const name = NAMES[kind];
      return name === 'sleep' || name === 'wake'
        ? { name, time: 0, body: bodyA }
        : { name, time: 0, bodyA, bodyB, colliderA, colliderB };
    });
  };
}
