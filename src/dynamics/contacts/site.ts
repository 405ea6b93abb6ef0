import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Query } from '../kernel/narrow-layout.js';
import { Site } from '../kernel/strike-layout.js';

/** Where a contact touches, and how hard. The kernel's {@link Site} says what the fields mean. */
export class Touch {
  contact = 0;
  /** Seconds into the step. */
  time = NaN;
  x = NaN;
  y = NaN;
  fromAX = NaN;
  fromAY = NaN;
  fromBX = NaN;
  fromBY = NaN;
  normalX = NaN;
  normalY = NaN;
  separation = NaN;
  halfWidth = NaN;
  speed = NaN;
  restitution = NaN;
  impulse = NaN;
  /** Of the bodies before it: A's x and y, and then B's. */
  readonly velocities = new Float64Array(4);

  /** Copies the site that starts at index `at`. */
  read(doubles: Float64Array, at: number): this {
    this.contact = doubles[at + Site.Contact] | 0;
    this.time = doubles[Setting.Now];
    this.x = doubles[at + Site.X];
    this.y = doubles[at + Site.Y];
    this.fromAX = doubles[at + Site.FromAX];
    this.fromAY = doubles[at + Site.FromAY];
    this.fromBX = doubles[at + Site.FromBX];
    this.fromBY = doubles[at + Site.FromBY];
    this.normalX = doubles[at + Site.NormalX];
    this.normalY = doubles[at + Site.NormalY];
    this.separation = doubles[at + Site.Separation];
    this.halfWidth = doubles[at + Site.HalfWidth];
    this.speed = doubles[at + Site.Speed];
    this.restitution = doubles[at + Site.Restitution];
    this.impulse = doubles[at + Site.Impulse];
    return this;
  }

  /** Measures a contact as its bodies are at `now`. */
  measure({ doubles, run }: Kernel, contact: number, now: number): this {
    doubles[Setting.Now] = now;
    run.measureContact(contact);
    return this.read(doubles, Query.Site);
  }
}
