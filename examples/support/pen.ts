/** Paints a running scene in its own colours, on any surface that can fill and stroke paths. */
import { type Body, debugDraw, type Drawer, type World } from 'carom';
import type { ReadonlyVec2 } from 'gl-matrix';
import { SLATE } from './palette.js';

/** Renderers are slow on one path for each shape, and slow again on one path for thousands. */
const MARKS_PER_PATH = 100;

/** How opaque a surface makes the inside of a shape. */
export const FILL_OPACITY = 0.72;

/** In pixels. */
const POINT_RADIUS = 2.5;

/** An outline that is being traced, as `Path2D` traces one. */
export type Path = Pick<Path2D, 'moveTo' | 'lineTo' | 'arc' | 'closePath'>;

/** What a `Pen` paints on, in world coordinates. */
export interface Surface<Traced extends Path = Path> {
  /** The size of a pixel, in world units. */
  pixel: number;
  createPath(): Traced;
  paint(path: Traced, color: string, filled: boolean): void;
  write(text: string, position: ReadonlyVec2, color: string, size: number): void;
}

/** A `Drawer` that also writes text, and gathers marks of one style into one path. */
export class Pen implements Drawer {
  readonly #surface: Surface;
  #batch?: { path: Path; color: string; filled: boolean; marks: number };

  constructor(surface: Surface) {
    this.#surface = surface;
  }

  polygon(vertices: ReadonlyVec2[], color: string, filled: boolean): void {
    const path = this.#pathFor(color, filled);
    path.moveTo(vertices[0][0], vertices[0][1]);
    for (let i = 1; i < vertices.length; i++) path.lineTo(vertices[i][0], vertices[i][1]);
    path.closePath();
  }

  circle([x, y]: ReadonlyVec2, radius: number, color: string, filled: boolean): void {
    const path = this.#pathFor(color, filled);
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  }

  line(from: ReadonlyVec2, to: ReadonlyVec2, color: string): void {
    // A line has no inside, so it can join a path of either kind.
    const path = this.#pathFor(color, this.#batch?.filled ?? false);
    path.moveTo(from[0], from[1]);
    path.lineTo(to[0], to[1]);
  }

  point(position: ReadonlyVec2, color: string): void {
    this.circle(position, POINT_RADIUS * this.#surface.pixel, color, true);
  }

  /** Centred on `position`, and `size` world units tall. */
  text(text: string | number, position: ReadonlyVec2, color: string, size: number): void {
    this.flush();
    this.#surface.write(String(text), position, color, size);
  }

  /** Paints the marks that are waiting. */
  flush(): void {
    if (this.#batch) this.#surface.paint(this.#batch.path, this.#batch.color, this.#batch.filled);
    this.#batch = undefined;
  }

  #pathFor(color: string, filled: boolean): Path {
    let batch = this.#batch;
    if (batch?.color !== color || batch.filled !== filled || batch.marks === MARKS_PER_PATH) {
      this.flush();
      batch = this.#batch = { path: this.#surface.createPath(), color, filled, marks: 0 };
    }
    batch.marks++;
    return batch.path;
  }
}

function colorOf(body: Body): string | null {
  const { color = SLATE } = (body.userData ?? {}) as { color?: string | null };
  return color;
}

/** Paints each body in its `userData.color`. One whose colour is null is left for its scene to draw. */
export function paintBodies(world: World, pen: Pen, interpolate = false): void {
  for (const color of new Set(world.bodies.map(colorOf))) {
    if (color === null) continue;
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
