import { visiblePart } from '../examples/support/scene.js';

/** The space kept around a scene, as a share of the canvas. */
const MARGIN = 0.05;
const [MIN_ZOOM, MAX_ZOOM] = [0.2, 60];

/** Maps the world to a canvas, in CSS pixels: the scene fitted, then panned and zoomed by the user. */
export class Camera {
  #zoom = 1;
  #pan = [0, 0];
  #home = [0, 0];
  #fitScale = 1;
  #size = [1, 1];
  #yDirection = -1;

  /** Pixels to a world unit. */
  get scale() {
    return this.#fitScale * this.#zoom;
  }

  get isMoved() {
    return this.#zoom !== 1 || this.#pan[0] !== 0 || this.#pan[1] !== 0;
  }

  /** Call before drawing: the canvas may have been resized, and the scene's focus may have moved. */
  frame(run, width, height) {
    const { min, max } = visiblePart(run, width / height);
    this.#size = [width, height];
    this.#home = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
    this.#fitScale = (1 - MARGIN) * Math.min(width / (max[0] - min[0]), height / (max[1] - min[1]));
    this.#yDirection = run.scene.yDown ? 1 : -1;
  }

  reset() {
    this.#zoom = 1;
    this.#pan = [0, 0];
  }

  /** Zooms by `factor`, and slides the world point that was under pixel `from` to pixel `to`. */
  move(from, to, factor = 1) {
    const before = this.toWorld(from);
    this.#zoom = Math.min(Math.max(this.#zoom * factor, MIN_ZOOM), MAX_ZOOM);
    const after = this.toWorld(to);
    this.#pan = this.#pan.map((pan, axis) => pan + before[axis] - after[axis]);
  }

  /** The transform from the world to pixels. */
  get matrix() {
    return new DOMMatrix()
      .translate(this.#size[0] / 2, this.#size[1] / 2)
      .scale(this.scale, this.scale * this.#yDirection)
      .translate(-this.#home[0] - this.#pan[0], -this.#home[1] - this.#pan[1]);
  }

  toScreen(point) {
    return transform(point, this.matrix);
  }

  toWorld(pixel) {
    return transform(pixel, this.matrix.inverse());
  }
}

const transform = ([x, y], { a, b, c, d, e, f }) => [a * x + c * y + e, b * x + d * y + f];
