import type { World } from '../index.js';
import type { CaromBody } from './body.js';
import type { Clock } from './link.js';

const INTERPOLATED = { interpolate: true };

/** Runs a world's frames, and keeps all of its game objects with their bodies. */
export class Links implements Clock {
  frame = 0;
  isStill = true;
  /** The simulated seconds of the last frame. */
  frameSeconds: number;
  isStepping = false;
  /** The seconds from the start of the next step to the end of the frame. */
  private secondsLeft = 0;
  private linked?: CaromBody[];
  private poses = new Float64Array(0);

  constructor(private readonly world: World) {
    this.frameSeconds = world.timeStep;
    world.on('bodyAdded', () => this.forget());
    world.on('bodyRemoved', () => this.forget());
  }

  /** Has the list of bodies with game objects made again. */
  forget(): void {
    this.linked = undefined;
  }

  /** Runs the steps that are due in a frame of this length, until a handler pauses the world, and draws. */
  advance(seconds: number, isPaused: () => boolean): void {
    const { world } = this;
    this.frame++;
    this.frameSeconds = seconds;
    this.secondsLeft = world.alpha * world.timeStep + seconds;
    // What was moved while the world stood still is teleported.
    if (this.isStill) this.pull();
    this.isStill = seconds === 0;
    for (let left = seconds; left > 0 && !isPaused(); left -= world.timeStep)
      world.advance(Math.min(left, world.timeStep));
    this.show();
  }

  /** Takes to each body what the game has changed in its object. */
  pull(): void {
    for (const body of this.list()) body.link?.pull();
  }

  /** Sends on their way the bodies that follow their objects. */
  prepareStep(): void {
    const { timeStep } = this.world;
    const share = timeStep / Math.max(this.secondsLeft, timeStep);
    this.secondsLeft -= timeStep;
    for (const body of this.list()) body.link?.glide(share);
  }

  private show(): void {
    this.pull();
    const bodies = this.list();
    if (this.poses.length < 3 * bodies.length) this.poses = new Float64Array(6 * bodies.length);
    const { poses } = this;
    this.world.readTransforms(bodies, poses, INTERPOLATED);
    bodies.forEach(({ link }, i) => link?.show(poses[3 * i], poses[3 * i + 1], poses[3 * i + 2]));
  }

  private list(): CaromBody[] {
    return (this.linked ??= (this.world.bodies as CaromBody[]).filter(({ link }) => link));
  }
}
