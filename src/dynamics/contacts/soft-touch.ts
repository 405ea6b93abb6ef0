import type { Kernel } from '../kernel/kernel.js';
import { SolverList } from '../kernel/subjects/solver.js';
import { BodyField } from '../state/body-store.js';
import { Contact, ContactFlag, ContactPoint } from '../state/contact-store.js';
import { Topic } from '../state/event-queue.js';
import type { State } from '../state/state.js';
import type { Touch } from './scratch.js';
import { beginTouch } from './touch.js';

/** Raises the events of the touches that the solver has just begun. The bodies still have their velocities from before. */
export function reportTouches(state: State, kernel: Kernel, touch: Touch): void {
  if (!state.events.mayBeHeard(Topic.Contact)) return;
  const contacts = kernel.itemsOf(SolverList.Touched);
  for (let i = 0; i < kernel.lengthOf(SolverList.Touched); i++) reportTouch(state, contacts[i], touch);
}

function reportTouch(state: State, contact: number, touch: Touch): void {
  const { data } = state.bodies;
  const { ints, floats } = state.contacts;
  const a = ints[contact + Contact.BodyA] * BodyField.Size;
  const b = ints[contact + Contact.BodyB] * BodyField.Size;
  const first = contact + Contact.FirstPoint;
  const second =
    ints[contact + Contact.Flags] & ContactFlag.TwoPoints ? contact + Contact.SecondPoint : first;
  // Between the two points, nearer to the one that bears more, or else to the deeper.
  const load = floats[first + ContactPoint.Impulse] + floats[second + ContactPoint.Impulse];
  const lead = floats[first + ContactPoint.Separation] - floats[second + ContactPoint.Separation];
  const share =
    Math.abs(lead) < state.settings.slop
      ? 0.5
      : load > 0
        ? floats[second + ContactPoint.Impulse] / load
        : +(lead > 0);
  const x =
    second === first
      ? floats[first + ContactPoint.X]
      : (1 - share) * floats[first + ContactPoint.X] + share * floats[second + ContactPoint.X];
  const y =
    second === first
      ? floats[first + ContactPoint.Y]
      : (1 - share) * floats[first + ContactPoint.Y] + share * floats[second + ContactPoint.Y];
  const normalX = (touch.normalX = floats[contact + Contact.NormalX]);
  const normalY = (touch.normalY = floats[contact + Contact.NormalY]);
  const fromAX = x + data[b + BodyField.X] - data[a + BodyField.X];
  const fromAY = y + data[b + BodyField.Y] - data[a + BodyField.Y];
  const velocityBX = data[b + BodyField.VelocityX] - data[b + BodyField.Spin] * y;
  const velocityBY = data[b + BodyField.VelocityY] + data[b + BodyField.Spin] * x;
  const speed =
    (data[a + BodyField.VelocityX] - data[a + BodyField.Spin] * fromAY - velocityBX) * normalX +
    (data[a + BodyField.VelocityY] + data[a + BodyField.Spin] * fromAX - velocityBY) * normalY;
  const gap = floats[contact + Contact.Gap];
  touch.impulse = floats[contact + Contact.Impulse];

  // Carry the point on B's surface forward to when the gap closed.
  const time = gap > 0 && speed > 0 ? Math.min(gap / speed, state.settings.timeStep) : 0;
  const toSurface = time > 0 ? gap / 2 : 0;
  touch.time = time;
  touch.speed = speed > 0 ? speed : 0;
  touch.x = data[b + BodyField.X] + x + normalX * toSurface + data[b + BodyField.VelocityX] * time;
  touch.y = data[b + BodyField.Y] + y + normalY * toSurface + data[b + BodyField.VelocityY] * time;
  beginTouch(state, contact, touch);
}
