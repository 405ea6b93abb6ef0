/** Paints a running scene in its own colours, on any surface that can fill and stroke paths. */
import { debugDraw } from 'carom';
import { SLATE } from './palette.js';

/** Renderers are slow on one path for each shape, and slow again on one path for thousands. */
const MARKS_PER_PATH = 100;

/** How opaque a surface makes the inside of a shape. */
export const FILL_OPACITY = 0.72;

/** In pixels. */
const POINT_RADIUS = 2.5;

/** A `Drawer` that also writes text, and gathers marks of one style into one path. */
export class Pen {
  #surface;
  #batch;

  /**
   * `surface` has `createPath()`, `paint(path, color, filled)`, `write(text, position, color, size)`, and
   * `pixel`, the size of one in world units.
   */
  constructor(surface) {
    this.#surface = surface;
  }

  polygon(vertices, color, filled) {
    const path = this.#pathFor(color, filled);
    path.moveTo(vertices[0][0], vertices[0][1]);
    for (let i = 1; i < vertices.length; i++) path.lineTo(vertices[i][0], vertices[i][1]);
    path.closePath();
  }

  circle([x, y], radius, color, filled) {
    const path = this.#pathFor(color, filled);
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }

  line(from, to, color) {
    // A line has no inside, so it can join a path of either kind.
    const path = this.#pathFor(color, this.#batch?.filled ?? false);
    path.moveTo(from[0], from[1]);
    path.lineTo(to[0], to[1]);
  }

  point(position, color) {
    this.circle(position, POINT_RADIUS * this.#surface.pixel, color, true);
  }

  /** Centred on `position`, and `size` world units tall. */
  text(text, position, color, size) {
    this.flush();
    this.#surface.write(String(text), position, color, size);
  }

  /** Paints the marks that are waiting. */
  flush() {
    if (this.#batch) this.#surface.paint(this.#batch.path, this.#batch.color, this.#batch.filled);
    this.#batch = undefined;
  }

  #pathFor(color, filled) {
    const batch = this.#batch;
    if (batch?.color !== color || batch.filled !== filled || batch.marks === MARKS_PER_PATH) {
      this.flush();
      this.#batch = { path: this.#surface.createPath(), color, filled, marks: 0 };
    }
    this.#batch.marks++;
    return this.#batch.path;
  }
}

const colorOf = (body) => body.userData?.color ?? SLATE;

/** Paints each body in its `userData.color`. */
export function paintBodies(world, pen, interpolate = false) {
  for (const color of new Set(world.bodies.map(colorOf))) {
    debugDraw(world, pen, {
      filter: ({ body }) => colorOf(body) === color,
      colors: { awake: color, asleep: color, bullet: color, kinematic: color, static: color, sensor: color },
      joints: false,
      raycasters: false,
      interpolate,
    });
  }
  pen.flush();
}
