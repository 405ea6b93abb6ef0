import { startScene } from '../examples/support/scene.js';
import { Grab } from './grab.js';
import { History } from './history.js';

/** A slow device runs in slow motion, and does not fall ever further behind. */
const LONGEST_FRAME = 1 / 30;

/** How much of the shown step time is the latest frame's. Browsers' timers are too coarse for one alone. */
const SMOOTHING = 0.05;

/** Plays, pauses, steps and rewinds one scene at a time. */
export class Player {
  playing = true;

  load(scene) {
    this.run = startScene(scene);
    this.history = new History(this.run);
    this.grab = new Grab(this.run.world);
    /** In milliseconds, with the scene's own handlers. */
    this.stepTime = 0;
    this.timedFrames = 0;
  }

  reset() {
    this.load(this.run.scene);
  }

  /** Call once a frame. */
  advance(seconds) {
    if (this.playing) this.#simulate((world) => world.advance(Math.min(seconds, LONGEST_FRAME)));
  }

  step() {
    this.playing = false;
    this.#simulate((world) => world.step());
  }

  rewind(index) {
    this.playing = false;
    // Keeping the present lets the scrubber come back to it.
    this.history.record();
    this.history.seek(index);
    this.grab.release();
  }

  #simulate(action) {
    const { world } = this.run;
    const [firstStep, began] = [world.stepCount, performance.now()];
    action(world);
    if (world.stepCount === firstStep) return;
    const stepTime = (performance.now() - began) / (world.stepCount - firstStep);
    this.stepTime += (stepTime - this.stepTime) * Math.max(SMOOTHING, 1 / ++this.timedFrames);
    this.history.update();
  }
}
