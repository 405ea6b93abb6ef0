import type { vec2 } from 'gl-matrix';
import { Grab } from '../../examples/support/grab.js';
import { playFrame, type Run, type Scene, startScene } from '../../examples/support/scene.js';
import { History } from './history.js';

/** How much of the shown step time is the latest frame's. Browsers' timers are too coarse for one alone. */
const SMOOTHING = 0.05;

/** Plays, pauses, steps and rewinds one scene at a time. Call `load` first. */
export class Player {
  playing = true;
  run!: Run;
  history!: History;
  grab!: Grab;
  /** In milliseconds, with the scene's own handlers. */
  stepTime = 0;
  #timedFrames = 0;

  /** Starts a scene from its beginning. */
  load(scene: Scene): void {
    this.run = startScene(scene);
    this.history = new History(this.run);
    this.grab = new Grab(this.run.world, this.run.drag);
    this.stepTime = this.#timedFrames = 0;
  }

  reset(): void {
    this.load(this.run.scene);
  }

  /** Call once a frame. */
  advance(seconds: number): void {
    if (this.playing) this.#simulate(() => playFrame(this.run, seconds));
  }

  /** Pauses, and takes one step. */
  step(): void {
    this.playing = false;
    this.#simulate(() => this.run.world.step());
  }

  /** Passes a tap to the scene, and records what it changed. */
  tap(point: vec2): void {
    if (!this.run.tap) return;
    this.run.tap(point);
    this.history.record();
  }

  /** Ends a drag, and records what it changed if it was the scene's own. */
  letGo(): void {
    if (this.grab.letGo()) this.history.record();
  }

  /** Pauses, and returns to a moment of the history. */
  rewind(index: number): void {
    this.playing = false;
    this.history.seek(index);
    this.grab.release();
  }

  #simulate(action: () => void): void {
    const { world } = this.run;
    const [firstStep, began] = [world.stepCount, performance.now()];
    action();
    if (world.stepCount === firstStep) return;
    const stepTime = (performance.now() - began) / (world.stepCount - firstStep);
    this.stepTime += (stepTime - this.stepTime) * Math.max(SMOOTHING, 1 / ++this.#timedFrames);
    this.history.update();
  }
}
