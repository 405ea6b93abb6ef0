import { clamp } from '../../math/vector.js';

/** A step that is short of being due by this share of itself is run. Sums of frame times are never exact. */
const FORGIVEN = 1e-6;

/** Turns frames of any length into whole steps. */
export class Clock {
  /** The time that has been fed and not yet simulated, in steps. It may be a hair below zero. */
  pending = NaN;

  constructor() {
    this.pending = 0;
  }

  /** How far the present is past the last step, from 0 to 1. */
  get alpha(): number {
    return clamp(this.pending, 0, 1);
  }

  /** Adds time, in steps, and drops the whole steps beyond `maxSteps`. */
  feed(steps: number, maxSteps: number): void {
    this.pending += steps;
    const due = Math.floor(this.pending + FORGIVEN);
    if (due > maxSteps) this.pending = this.pending - due + maxSteps;
  }

  /** Takes one step's time, if there is that much. */
  take(): boolean {
    if (this.pending + FORGIVEN < 1) return false;
    this.pending--;
    return true;
  }
}
