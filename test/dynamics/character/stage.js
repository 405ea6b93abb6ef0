// A level and a character, described in metres with y up, and built in any units and either way up.
import { Capsule, CharacterController, Circle, createChain, Polygon, Rectangle, World } from 'carom';

/** Each is 0.8 wide. `half` is the height of its centre over its foot. */
const FIGURES = {
  capsule: { half: 0.9, make: (unit) => new Capsule({ length: unit, radius: 0.4 * unit }) },
  box: { half: 0.9, make: (unit) => new Rectangle({ width: 0.8 * unit, height: 1.8 * unit }) },
  circle: { half: 0.4, make: (unit) => new Circle({ radius: 0.4 * unit }) },
};

/** Every figure, in metres with y up and in pixels with y down. */
export const VARIANTS = Object.keys(FIGURES).flatMap((figure) => [
  { figure, unit: 1, flip: 1 },
  { figure, unit: 32, flip: -1 },
]);

export const DT = 1 / 60;

export class Stage {
  constructor({ figure = 'capsule', unit = 1, flip = 1 } = {}) {
    Object.assign(this, { unit, flip, figure: FIGURES[figure] });
    this.world = new World({ unitsPerMeter: unit, gravity: this.toWorld([0, -10]) });
    this.fall = 0;
  }

  toWorld([x, y]) {
    return [x * this.unit, y * this.unit * this.flip];
  }

  fromWorld([x, y]) {
    return [x / this.unit, (y / this.unit) * this.flip];
  }

  /** A box from its left, bottom, right and top. Static, unless the options say otherwise. */
  block(left, bottom, right, top, { velocity = [0, 0], oneWay, ...options } = {}) {
    return this.world.createBody({
      type: 'static',
      shape: new Rectangle({ width: (right - left) * this.unit, height: (top - bottom) * this.unit }),
      position: this.toWorld([(left + right) / 2, (bottom + top) / 2]),
      velocity: this.toWorld(velocity),
      oneWay: oneWay ? [0, this.flip] : undefined,
      ...options,
    });
  }

  floor(options) {
    return this.block(-50, -1, 50, 0, options);
  }

  polygon(...points) {
    const shape = new Polygon({ vertices: points.map((point) => this.toWorld(point)) });
    return this.world.createBody({ type: 'static', shape });
  }

  chain(points, options) {
    const shape = createChain(points.map((point) => this.toWorld(point)));
    return this.world.createBody({ type: 'static', shape, ...options });
  }

  /** Makes the character, with its foot at a point. */
  spawn(x, y, { stepHeight = 0.3, ...options } = {}) {
    this.hero = new CharacterController(this.world, {
      shape: this.figure.make(this.unit),
      position: this.toWorld([x, y + this.figure.half]),
      stepHeight: stepHeight * this.unit,
      ...options,
    });
    return this.hero;
  }

  /** The point under its centre, level with its lowest. */
  get foot() {
    const [x, y] = this.fromWorld(this.hero.position);
    return [x, y - this.figure.half];
  }

  move(translation, options) {
    return (this.last = this.hero.move(this.toWorld(translation), options));
  }

  /** Plays at a speed across, under gravity, and calls `each` with the move after every step. */
  play(seconds, speed, each) {
    for (let i = Math.round(seconds / DT); i > 0; i--) {
      this.fall -= 10 * DT;
      if (this.move([speed * DT, this.fall * DT]).grounded) this.fall = 0;
      this.world.step();
      each?.(this.last);
    }
  }
}
