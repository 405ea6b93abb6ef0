import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkNonNegative,
  checkOptions,
  checkRange,
  checkVector,
} from '../../math/checks.js';
import { MIN_SIZE } from '../../math/limits.js';
import { clamp, magnitude, type Vec2, type Vec2Like } from '../../math/vector.js';
import * as tuning from './tuning.js';

/** The options of a world. Lengths are in the world's units, and times in seconds. */
export interface WorldOptions {
  /** Default: `[0, -9.81 * unitsPerMeter]`. */
  gravity?: Vec2Like;
  /** The length of one step. Default: 1 / 60. */
  timeStep?: number;
  /** How finely the solver divides a step. More makes stacks and joints stiffer. Default: 240 a second, and from 4 to 32. */
  subSteps?: number;
  /** With 32, all lengths are pixels, 32 to the metre. Density stays per square metre. Default: 1. */
  unitsPerMeter?: number;
  /** Whether bodies that come to rest stop being simulated. Default: true. */
  allowSleep?: boolean;
  /** Slower impacts do not bounce. Default: the speed that gravity adds in 0.1 s. */
  restitutionThreshold?: number;
  /** Slower bodies may fall asleep. Default: 0.05 m/s. */
  sleepSpeed?: number;
  /** How far a contact may give under load before it is corrected. `Infinity` is the plain soft solver. Default: 0.004 m. */
  loadTolerance?: number;
  /** After this many impacts in one step, a body waits for the next. Default: 32. */
  maxImpactsPerBody?: number;
  /** `advance` drops the time beyond this many steps. Default: 8. */
  maxStepsPerAdvance?: number;
  /** Both give the same bits. Default: 'auto', which is 'simd' where WebAssembly SIMD may run. */
  backend?: 'auto' | 'simd' | 'js';
}

/** The keys that `new World` takes. */
export const KEYS = [
  'gravity',
  'timeStep',
  'subSteps',
  'unitsPerMeter',
  'allowSleep',
  'restitutionThreshold',
  'sleepSpeed',
  'loadTolerance',
  'maxImpactsPerBody',
  'maxStepsPerAdvance',
  'backend',
];

/** A world's checked options, and the figures of tuning.ts in its units. */
export class Settings {
  gravityX = NaN;
  gravityY = NaN;
  /** The restitution threshold in force. */
  bounceSpeed = NaN;
  /** Undefined while the threshold follows gravity. */
  readonly restitutionThreshold: number | undefined;
  readonly timeStep: number = NaN;
  readonly subSteps: number;
  /** The length of a sub-step. */
  readonly subStep: number = NaN;
  readonly unitsPerMeter: number = NaN;
  readonly allowSleep: boolean;
  readonly sleepSpeed: number = NaN;
  readonly loadTolerance: number = NaN;
  readonly maxImpactsPerBody: number;
  readonly maxStepsPerAdvance: number;
  readonly backend: 'auto' | 'simd' | 'js';

  readonly slop: number;
  readonly contactMargin: number;
  readonly impactTolerance: number;
  readonly touchDistance: number;
  readonly recycleDistance: number;
  /** An approach that takes a whole step to cover the slop. The solver can deal with it in the next. */
  readonly creepSpeed: number;

  /** `keys` are those that `options` may have. */
  constructor(options: WorldOptions, keys = KEYS) {
    const {
      unitsPerMeter = 1,
      timeStep = 1 / 60,
      allowSleep = true,
      maxImpactsPerBody = tuning.IMPACT_BUDGET,
      maxStepsPerAdvance = 8,
      backend = 'auto',
    } = checkOptions(options, 'options', keys);
    const meter = (this.unitsPerMeter = checkRange(unitsPerMeter, 'unitsPerMeter', 1e-6, 1e6));
    const {
      gravity = [0, -9.81 * meter],
      sleepSpeed = tuning.SLEEP_SPEED * meter,
      loadTolerance = tuning.LOAD_TOLERANCE * meter,
      restitutionThreshold,
    } = options;
    this.timeStep = checkRange(timeStep, 'timeStep', 1e-6, 10);
    const { subSteps = clamp(Math.round(tuning.SUB_STEP_RATE * this.timeStep), 4, 32) } = options;
    this.subSteps = checkInteger(subSteps, 'subSteps', 1, 256);
    this.subStep = this.timeStep / this.subSteps;
    this.allowSleep = checkBoolean(allowSleep, 'allowSleep');
    this.sleepSpeed = checkNonNegative(sleepSpeed, 'sleepSpeed');
    this.loadTolerance = checkRange(loadTolerance, 'loadTolerance', MIN_SIZE, Infinity);
    this.maxImpactsPerBody = checkInteger(maxImpactsPerBody, 'maxImpactsPerBody', 1, 10_000);
    this.maxStepsPerAdvance = checkInteger(maxStepsPerAdvance, 'maxStepsPerAdvance', 1, 1e9);
    this.backend = checkChoice(backend, 'backend', ['auto', 'simd', 'js'] as const);
    this.restitutionThreshold =
      restitutionThreshold === undefined
        ? undefined
        : checkNonNegative(restitutionThreshold, 'restitutionThreshold');
    this.setGravity(checkVector(gravity, 'gravity'));

    this.slop = tuning.SLOP * meter;
    this.contactMargin = tuning.CONTACT_MARGIN * meter;
    this.impactTolerance = tuning.IMPACT_TOLERANCE * meter;
    this.touchDistance = tuning.TOUCH_DISTANCE * meter;
    // A manifold is reused, or tall columns would buckle. Over this shift, a normal that is out by a small turn errs by the slop.
    this.recycleDistance = this.slop / tuning.SMALL_TURN;
    this.creepSpeed = this.slop / this.timeStep;
  }

  setGravity([x, y]: Vec2): void {
    this.gravityX = x;
    this.gravityY = y;
    this.bounceSpeed = this.restitutionThreshold ?? magnitude(x, y) * tuning.QUIET_TIME;
  }
}
