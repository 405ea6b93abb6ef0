import type { BodyOptions, PredictedHit, Vec2, World } from 'carom';
import { vec2 } from 'gl-matrix';
import { fade, IVORY } from './palette.js';
import type { Pen } from './pen.js';
import type { Gesture } from './scene.js';

/** How near the sling a press takes hold of it, in metres. */
const GRIP = 1.5;

/** In metres. A shorter pull shoots nothing, and a longer one shoots no harder. */
const [MIN_PULL, MAX_PULL] = [0.5, 3];

/** What a `Sling` is made from. */
export interface SlingOptions {
  position: Vec2;
  /** The body that it shoots, less its position and velocity. */
  missile: BodyOptions;
  /** At a full pull, in metres a second. */
  maxSpeed: number;
  isLoaded(): boolean;
  /** Is given the missile, for the scene to make. */
  shoot(missile: BodyOptions): void;
}

/** Shoots when it is pulled back and let go. The pull belongs to the hand, so it is not rewound. */
export class Sling {
  /** From its position toward the pointer, while it is drawn far enough to shoot. */
  pull?: vec2;
  readonly #options: SlingOptions;

  constructor(options: SlingOptions) {
    this.#options = options;
  }

  /** What would fly if it were let go now. */
  get #missile(): BodyOptions | undefined {
    const { position, missile, maxSpeed, isLoaded } = this.#options;
    if (!this.pull || !isLoaded()) return undefined;
    return { ...missile, position, velocity: vec2.scale([0, 0], this.pull, -maxSpeed / MAX_PULL) };
  }

  /** For a scene's `drag`. */
  take(point: vec2, reach: number): Gesture | undefined {
    const { position, shoot } = this.#options;
    if (vec2.distance(point, position) > GRIP + reach) return undefined;
    return {
      move: (to) => {
        const pull = vec2.subtract([0, 0], to, position);
        const length = vec2.length(pull);
        this.pull = length < MIN_PULL ? undefined : vec2.scale(pull, pull, Math.min(1, MAX_PULL / length));
      },
      finish: () => this.#missile && shoot(this.#missile),
      close: () => (this.pull = undefined),
    };
  }

  /** Draws the flight that a shot would take, for so many steps or until a hit `stops` it. Returns its end. */
  drawFlight(pen: Pen, world: World, steps: number, stops: (hit: PredictedHit) => boolean): Vec2 | undefined {
    if (!this.#missile) return undefined;
    const { path, hits } = world.predict(this.#missile, { steps });
    // The path has a point for each step, and one for each hit.
    const last = hits.findIndex(stops);
    const flight = last < 0 ? path : path.slice(0, Math.floor(hits[last].time / world.timeStep) + last + 1);
    flight.forEach((point, i) => pen.line(flight[i - 1] ?? this.#options.position, point, fade(IVORY, 0.6)));
    return flight.at(-1);
  }
}
