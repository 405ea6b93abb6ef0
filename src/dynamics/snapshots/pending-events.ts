// The table `events`: what changes between steps have caused, and the next step delivers.
import { checkInteger } from '../../math/checks.js';
import { Circle } from '../../shapes/circle.js';
import { BodyField } from '../state/body-store.js';
import { Body } from '../api/body.js';
import { checkColliderOptions } from '../api/collider-options.js';
import { Collider } from '../api/collider.js';
import type { QueuedEvent } from '../state/event-queue.js';
import type { BodyEvent, ContactEndEvent, SensorEvent } from '../api/events.js';
import { NONE } from '../state/slots.js';
import type { Loading, Saving } from './snapshot.js';

/** By the number in the column `kind`. */
const NAMES: readonly QueuedEvent['name'][] = ['sleep', 'wake', 'contactEnd', 'sensorBegin', 'sensorEnd'];

/** The kinds before this name one body, and those after it a sensor. */
const CONTACT_END = 2;

/** Events name bodies and colliders by id and not by row, since those may have been removed. */
export function saveEvents({ sim, writer, handles }: Saving): void {
  handles.events = [...sim.events.pending];
  const rows = handles.events.map(({ name, event }) => {
    const {
      sensor,
      collider,
      body,
      colliderA = sensor,
      colliderB = collider,
    } = event as Partial<ContactEndEvent & SensorEvent> & BodyEvent;
    return {
      kind: NAMES.indexOf(name),
      bodyA: (colliderA?.body ?? body).id,
      bodyB: colliderB?.body.id ?? 0,
      colliderA: colliderA?.id ?? 0,
      colliderB: colliderB?.id ?? 0,
    };
  });
  writer.rows('events', rows);
}

export function loadEvents({ sim, reader, known, handles, world }: Loading): () => void {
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
    sim.events.pending = [...(known?.events ?? [])];
    if (known || rows.length === 0) return;
    // What was removed before the snapshot comes back as a stand-in, which has little but its id.
    const bodies = new Map(sim.bodies.all().map((body) => [body.id, body]));
    const colliders = new Map(handles.colliders.map((collider) => [collider.id, collider]));
    const geometry = sim.colliders.table.find(new Circle({ radius: 1 }));
    const bodyFor = (id: number): Body => {
      const body = bodies.get(id) ?? new Body(id, sim, NONE);
      if (body.removed)
        body.last = Array.from({ length: BodyField.Size + 1 }, (_, field) => +(field === BodyField.Cos));
      bodies.set(id, body);
      return body;
    };
    const colliderFor = (id: number, body: number, sensor: boolean): Collider => {
      const collider = colliders.get(id) ?? new Collider(id, bodyFor(body), NONE, geometry);
      if (collider.removed) collider.last ??= checkColliderOptions({ sensor });
      colliders.set(id, collider);
      return collider;
    };
    sim.events.pending = rows.map((row) => {
      const name = NAMES[row.kind];
      if (row.kind < CONTACT_END) return { name, event: { body: bodyFor(row.bodyA) }, time: 0 };
      const colliderA = colliderFor(row.colliderA, row.bodyA, row.kind > CONTACT_END);
      const colliderB = colliderFor(row.colliderB, row.bodyB, false);
      const event =
        row.kind > CONTACT_END
          ? { sensor: colliderA, collider: colliderB, body: colliderB.body }
          : { bodyA: colliderA.body, bodyB: colliderB.body, colliderA, colliderB };
      return { name, event, time: 0 };
    });
  };
}
