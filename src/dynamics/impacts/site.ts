import { Site } from '../kernel/strike-layout.js';

/** Where a contact is struck, and how hard. The kernel's {@link Site} says what the fields mean. */
export class ContactSite {
  contact = 0;
  x = NaN;
  y = NaN;
  fromAX = NaN;
  fromAY = NaN;
  normalX = NaN;
  normalY = NaN;
  separation = NaN;
  halfWidth = NaN;
  speed = NaN;
  restitution = NaN;
  impulse = NaN;
  /** For its events: the bodies' velocities before it. */
  readonly velocities = new Float64Array(4);

  /** Copies the record that starts at index `at`. */
  read(doubles: Float64Array, at: number): this {
    this.contact = doubles[at + Site.Contact] | 0;
    this.x = doubles[at + Site.X];
    this.y = doubles[at + Site.Y];
    this.fromAX = doubles[at + Site.FromAX];
    this.fromAY = doubles[at + Site.FromAY];
    this.normalX = doubles[at + Site.NormalX];
    this.normalY = doubles[at + Site.NormalY];
    this.separation = doubles[at + Site.Separation];
    this.halfWidth = doubles[at + Site.HalfWidth];
    this.speed = doubles[at + Site.Speed];
    this.restitution = doubles[at + Site.Restitution];
    this.impulse = doubles[at + Site.Impulse];
    return this;
  }
}
