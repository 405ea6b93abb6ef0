import { type mat2d, type ReadonlyVec2, vec2 } from 'gl-matrix';
import { pointUnder, viewMatrix } from '../../examples/support/canvas.js';
import { clamp } from '../../examples/support/clamp.js';
import { type PoseOf, type Run, visiblePart } from '../../examples/support/scene.js';

/** The space kept around a scene, as a share of the canvas. */
const MARGIN = 0.05;
const [MIN_ZOOM, MAX_ZOOM] = [0.2, 60];

/** In a view that the user has moved, a focus may stray this share of the canvas from its middle. */
const LEASH = 0.3;

/** The share of its lag that the camera keeps from one frame to the next, as it catches up after a hold. */
const LAG_KEPT = 0.85;

/**
 * Maps the world to a canvas, in CSS pixels: the scene fitted, then panned and zoomed by the user.
 * It follows a scene's focus from wherever the user leaves that on the canvas. If the user leaves it out of
 * sight, the view stays put until they steer.
 */
export class Camera {
  /** While this is set, the camera follows nothing, so that the world stays put under a pointer. */
  isHeld = false;
  #zoom = 1;
  #pan: vec2 = [0, 0];
  /** The middle of the fitted view, and how far that is behind where the scene would have it. */
  #home: vec2 = [0, 0];
  #lag: vec2 = [0, 0];
  #focus?: ReadonlyVec2;
  /** Where the user left the focus: from the middle of the canvas, as a share of its size. */
  #leftAt: vec2 = [0, 0];
  #buttonsHeld = 0;
  #fitScale = 1;
  #size: vec2 = [1, 1];
  #yDown = false;

  /** Pixels to a world unit. */
  get scale(): number {
    return this.#fitScale * this.#zoom;
  }

  /** Whether the user has panned or zoomed. */
  get isMoved(): boolean {
    return this.#zoom !== 1 || !vec2.exactEquals(this.#pan, [0, 0]);
  }

  /** The transform from the world to pixels. */
  get matrix(): mat2d {
    return viewMatrix(this.#size, this.#center, this.scale, this.#yDown);
  }

  get #center(): vec2 {
    return vec2.add([0, 0], this.#home, this.#pan);
  }

  /** The size of what the canvas shows, in world units. */
  get #extent(): vec2 {
    return vec2.scale([0, 0], this.#size, 1 / this.scale);
  }

  get #isLookingAway(): boolean {
    return [...this.#leftAt].some((share) => Math.abs(share) > 0.5);
  }

  /** Call before drawing: the canvas may have been resized, and the scene's focus may have moved. */
  frame(run: Run, size: vec2, poseOf: PoseOf): void {
    const { min, max } = visiblePart(run, size[0] / size[1], poseOf);
    this.#size = size;
    this.#fitScale = (1 - MARGIN) * Math.min(size[0] / (max[0] - min[0]), size[1] / (max[1] - min[1]));
    this.#yDown = run.scene.yDown ?? false;
    this.#focus = run.focus && poseOf(run.focus).position;

    const buttonsHeld = Object.values(run.input).filter(Boolean).length;
    if (buttonsHeld > this.#buttonsHeld && this.#isLookingAway) vec2.zero(this.#leftAt);
    this.#buttonsHeld = buttonsHeld;

    const middle = vec2.lerp([0, 0], min, max, 0.5);
    if (this.isMoved && (this.isHeld || this.#isLookingAway)) this.#stayPut(middle);
    else if (this.isHeld) vec2.subtract(this.#lag, middle, this.#home);
    else this.#follow(middle);
  }

  /** Fits the scene again. */
  reset(): void {
    this.#zoom = 1;
    for (const vector of [this.#pan, this.#lag, this.#leftAt]) vec2.zero(vector);
    this.isHeld = false;
  }

  /** Zooms by `factor`, and slides the world point that was under pixel `from` to pixel `to`. */
  move(from: vec2, to: vec2, factor = 1): void {
    const before = this.toWorld(from);
    this.#zoom = clamp(this.#zoom * factor, MIN_ZOOM, MAX_ZOOM);
    vec2.add(this.#pan, this.#pan, vec2.subtract([0, 0], before, this.toWorld(to)));
    this.#noteFocus();
  }

  toScreen(point: vec2): vec2 {
    return vec2.transformMat2d([0, 0], point, this.matrix);
  }

  toWorld(pixel: vec2): vec2 {
    return pointUnder(pixel, this.matrix);
  }

  #noteFocus(): void {
    if (!this.#focus) return;
    vec2.divide(this.#leftAt, vec2.subtract([0, 0], this.#focus, this.#center), this.#extent);
  }

  /** The pan takes up the move of the fitted view, so that there is nothing to catch up with later. */
  #stayPut(middle: vec2): void {
    vec2.subtract(this.#pan, this.#center, middle);
    this.#home = middle;
    vec2.zero(this.#lag);
    if (this.isHeld) this.#noteFocus();
  }

  #follow(middle: vec2): void {
    vec2.subtract(this.#home, middle, vec2.scale(this.#lag, this.#lag, LAG_KEPT));
    if (!this.#focus || !this.isMoved) return;
    for (const axis of [0, 1]) {
      const centered = this.#focus[axis] - this.#home[axis];
      const slack = Math.max(LEASH, Math.abs(this.#leftAt[axis])) * this.#extent[axis];
      this.#pan[axis] = clamp(this.#pan[axis], centered - slack, centered + slack);
    }
  }
}
