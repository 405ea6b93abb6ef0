import type { Vec2 } from 'carom';
import { transform, viewMatrix } from '../../examples/support/canvas.js';
import { type PoseOf, type Run, visiblePart } from '../../examples/support/scene.js';
import { clamp, distance, offset, scaled, type Vector } from '../../examples/support/vectors.js';

/** The space kept around a scene, as a share of the canvas. */
const MARGIN = 0.05;
const [MIN_ZOOM, MAX_ZOOM] = [0.2, 60];

/** In a view that the user has moved, a moving focus stays within this share of the canvas from its middle. */
const LEASH = 0.3;

/** A focus that moves fewer pixels than this in a frame is at rest, and the user may look elsewhere. */
const STILL = 0.05;

/** The share of its lag that the camera keeps from one frame to the next, as it catches up after a hold. */
const LAG_KEPT = 0.85;

/** Maps the world to a canvas, in CSS pixels: the scene fitted, then panned and zoomed by the user. */
export class Camera {
  /** While this is set, the camera follows nothing, so that the world stays put under a pointer. */
  isHeld = false;
  #zoom = 1;
  #pan: Vec2 = [0, 0];
  /** The middle of the fitted view, and how far that is behind where the scene would have it. */
  #home: Vec2 = [0, 0];
  #lag: Vec2 = [0, 0];
  #lastFocus?: Vector;
  #fitScale = 1;
  #size: Vec2 = [1, 1];
  #yDown = false;

  /** Pixels to a world unit. */
  get scale(): number {
    return this.#fitScale * this.#zoom;
  }

  /** Whether the user has panned or zoomed. */
  get isMoved(): boolean {
    return this.#zoom !== 1 || this.#pan[0] !== 0 || this.#pan[1] !== 0;
  }

  /** The transform from the world to pixels. */
  get matrix(): DOMMatrix {
    const center: Vec2 = [this.#home[0] + this.#pan[0], this.#home[1] + this.#pan[1]];
    return viewMatrix(this.#size, center, this.scale, this.#yDown);
  }

  /** Call before drawing: the canvas may have been resized, and the scene's focus may have moved. */
  frame(run: Run, size: Vec2, poseOf: PoseOf): void {
    const { min, max } = visiblePart(run, size[0] / size[1], poseOf);
    this.#size = size;
    this.#fitScale = (1 - MARGIN) * Math.min(size[0] / (max[0] - min[0]), size[1] / (max[1] - min[1]));
    this.#yDown = run.scene.yDown ?? false;

    const middle: Vec2 = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
    this.#lag = this.isHeld ? offset(this.#home, middle) : scaled(this.#lag, LAG_KEPT);
    if (this.isHeld) return;
    this.#home = offset(this.#lag, middle);
    if (run.focus) this.#keepInSight(poseOf(run.focus).position);
  }

  /** Fits the scene again. */
  reset(): void {
    this.#zoom = 1;
    this.#pan = [0, 0];
    this.#lag = [0, 0];
    this.isHeld = false;
  }

  /** Zooms by `factor`, and slides the world point that was under pixel `from` to pixel `to`. */
  move(from: Vec2, to: Vec2, factor = 1): void {
    const before = this.toWorld(from);
    this.#zoom = clamp(this.#zoom * factor, MIN_ZOOM, MAX_ZOOM);
    this.#pan = offset(offset(before, this.toWorld(to)), this.#pan);
  }

  toScreen(point: Vec2): Vec2 {
    return transform(point, this.matrix);
  }

  toWorld(pixel: Vec2): Vec2 {
    return transform(pixel, this.matrix.inverse());
  }

  #keepInSight(focus: Vector): void {
    const isMoving = distance(this.#lastFocus ?? focus, focus) * this.scale > STILL;
    this.#lastFocus = focus;
    if (!isMoving || !this.isMoved) return;
    for (const axis of [0, 1]) {
      const [wanted, slack] = [focus[axis] - this.#home[axis], (LEASH * this.#size[axis]) / this.scale];
      this.#pan[axis] = clamp(this.#pan[axis], wanted - slack, wanted + slack);
    }
  }
}
