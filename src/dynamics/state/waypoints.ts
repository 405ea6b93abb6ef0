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

/**
 * Where the bodies were at their impacts in the last step, for interpolation. No result depends on them. A step only
 * appends records. They are linked body by body when one is first asked for.
 */
export class Waypoints {
  data = NO_DOUBLES;
  /** The offsets just past the last record, and past the last that is linked. */
  private end = 0;
  private linked = 0;
  /** By slot: the offset of the body's latest record. It holds only if a linked record is there and names that body. */
  private latest = NO_INTS;

  /** Returns the offset of a new latest waypoint of a body. The caller fills in its share and its pose. */
  add(body: number): number {
    const at = this.end;
    this.end += Waypoint.Size;
    if (this.end > this.data.length) this.data = grow(this.data, this.end);
    if (body >= this.latest.length) this.latest = grow(this.latest, body + 1);
    this.data[at + Waypoint.Body] = body;
    return at;
  }

  /** The offset of a body's latest waypoint, or NONE. */
  latestOf(body: number): number {
    if (this.end === 0) return NONE;
    if (this.linked < this.end) this.link();
    return this.latestLinked(body);
  }

  /** Drops the waypoints of one body. */
  forget(body: number): void {
    if (this.latestOf(body) !== NONE) this.latest[body] = NONE;
  }

  /** Drops all waypoints, in constant time. */
  clear(): void {
    this.end = this.linked = 0;
  }

  private link(): void {
    for (; this.linked < this.end; this.linked += Waypoint.Size) {
      const body = this.data[this.linked + Waypoint.Body] | 0;
      this.data[this.linked + Waypoint.Earlier] = this.latestLinked(body);
      this.latest[body] = this.linked;
    }
  }

  private latestLinked(body: number): number {
    const at = body < this.latest.length ? this.latest[body] : NONE;
    return at !== NONE && at < this.linked && this.data[at + Waypoint.Body] === body ? at : NONE;
  }
}
