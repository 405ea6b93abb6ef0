import { grow, NO_DOUBLES, NO_INTS } from '../../math/buffers.js';
import { NONE } from './slots.js';

/** A record in {@link Waypoints.data}. */
export const enum Waypoint {
  /** How far through the step it is, above 0 and below 1. */
  Share,
  /** The body's centre of mass and angle, less its previous ones. A change of centre then moves the whole path. */
  X,
  Y,
  Angle,
  /** The body's slot. */
  Body,
  /** The offset of the body's waypoint before this one, or NONE. */
  Earlier,
  Size,
}

/** Where the bodies were at their impacts in the last step, for interpolation. No result depends on them. */
export class Waypoints {
  data = NO_DOUBLES;
  /** The offset just past the last. */
  private end = 0;
  /** By slot: the offset of the body's latest record. It holds only if a record is there and names that body. */
  private latest = NO_INTS;

  /** The offset of a body's latest waypoint, or NONE. */
  latestOf(body: number): number {
    if (this.end === 0 || body >= this.latest.length) return NONE;
    const at = this.latest[body];
    return at !== NONE && at < this.end && this.data[at + Waypoint.Body] === body ? at : NONE;
  }

  /** Returns the offset of a new latest waypoint of a body. The caller fills in its share and its pose. */
  add(body: number): number {
    const at = this.end;
    const earlier = this.latestOf(body);
    this.data = grow(this.data, at + Waypoint.Size);
    this.latest = grow(this.latest, body + 1);
    this.data[at + Waypoint.Body] = body;
    this.data[at + Waypoint.Earlier] = earlier;
    this.latest[body] = at;
    this.end += Waypoint.Size;
    return at;
  }

  /** Drops the waypoints of one body. */
  forget(body: number): void {
    if (body < this.latest.length) this.latest[body] = NONE;
  }

  /** Drops all waypoints, in constant time. */
  clear(): void {
    this.end = 0;
  }
}
