/** Milliseconds that each stage of the last step took. All are zero unless `world.profiling` is set. */
export interface StageTimes {
  /** Predicting the bodies' motion, fitting their boxes and finding pairs. */
  readonly pairs: number;
  /** Manifolds, and packing them for the solver. */
  readonly contacts: number;
  readonly solve: number;
  readonly impacts: number;
  /** Moving the bodies to the end of the step. */
  readonly move: number;
  readonly sleep: number;
  /** Your handlers, but for `beforeStep`. */
  readonly events: number;
}

/** What a world holds, and what its last step did. */
export interface WorldStats {
  readonly bodies: number;
  readonly awakeBodies: number;
  readonly colliders: number;
  /** Pairs of colliders that are near each other. */
  readonly pairs: number;
  /** Pairs that were left out, among bodies that lie many deep on one spot. */
  readonly droppedPairs: number;
  /** Pairs that the solver held apart. */
  readonly contacts: number;
  /** Impacts that were resolved at their own instant. */
  readonly impacts: number;
  /** Bodies that used up `maxImpactsPerBody`, and waited for the rest of the step. */
  readonly waitingBodies: number;
  /** Islands in which a load was corrected. */
  readonly exactIslands: number;
  /** Islands in which a body gave by more than `loadTolerance`, and was not corrected. */
  readonly strainedIslands: number;
  /** Bodies that were set aside with a `runaway` event. */
  readonly runaways: number;
  readonly times: StageTimes;
}

/** Counts and times the stages of one step. */
export class StepStats {
  droppedPairs = 0;
  contacts = 0;
  impacts = 0;
  waitingBodies = 0;
  exactIslands = 0;
  strainedIslands = 0;
  runaways = 0;
  profiling = false;
  readonly times: Record<keyof StageTimes, number> = {
    pairs: 0,
    contacts: 0,
    solve: 0,
    impacts: 0,
    move: 0,
    sleep: 0,
    events: 0,
  };
  private lastTick = NaN;

  start(): void {
    this.contacts = this.impacts = this.waitingBodies = this.runaways = 0;
    this.exactIslands = this.strainedIslands = 0;
    if (this.profiling) this.lastTick = performance.now();
  }

  /** Notes that a stage has ended. */
  tick(stage: keyof StageTimes): void {
    if (!this.profiling) return;
    const now = performance.now();
    this.times[stage] = now - this.lastTick || 0;
    this.lastTick = now;
  }
}
