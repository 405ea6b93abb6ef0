import type { mat2d } from 'gl-matrix';
import { checkVector, isFloatArray, refuse } from '../../math/checks.js';
import { Pose } from '../../math/pose.js';
import { setRotation } from '../../math/trigonometry.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { BodyField, BodyMeta } from '../state/body-store.js';
import { readDrawnCenter } from '../state/drawn-path.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { Printable } from './printable.js';

/** @internal A `last` for a static body at the origin. */
export const BLANK_BODY = /* @__PURE__ */ (() => {
  // NaN makes it an array of doubles, so that filling a copy does not convert that.
  const last = Array.from({ length: BodyField.Size + BodyMeta.Size }, () => NaN).fill(0);
  last[BodyField.Cos] = last[BodyField.ScaleX] = last[BodyField.ScaleY] = 1;
  return last;
})();

/** The part of a {@link Body} that reads where it is and how it moves. */
export abstract class BodyFrame extends Printable {
  /** @internal Its `data`, and then its `meta`, as they were when it was removed. */
  last: number[] | undefined = undefined;

  /** @internal */
  constructor(
    /** Unique among the bodies of its world, and never reused. */
    readonly id: number,
    /** @internal Not named `state`, which games put on their bodies. */
    readonly sim: State,
    /** @internal NONE once it is removed. */
    public slot: number,
  ) {
    super();
  }

  /** Whether it has been removed. Its getters then keep their last values, and changes throw. */
  get removed(): boolean {
    return this.slot === NONE;
  }

  /** `position[0]`, without making an array. */
  get x(): number {
    return (
      this.read(BodyField.X) -
      (this.read(BodyField.Cos) * this.read(BodyField.CenterX) -
        this.read(BodyField.Sin) * this.read(BodyField.CenterY))
    );
  }

  /** `position[1]`, without making an array. */
  get y(): number {
    return (
      this.read(BodyField.Y) -
      (this.read(BodyField.Sin) * this.read(BodyField.CenterX) +
        this.read(BodyField.Cos) * this.read(BodyField.CenterY))
    );
  }

  /** In the world. It is the origin unless the body is dynamic. */
  get centerOfMass(): Vec2 {
    return [this.read(BodyField.X), this.read(BodyField.Y)];
  }

  /** Takes a point from the body's frame to the world's. It is scaled, then rotated, then moved. */
  toWorld(point: Vec2Like): Vec2 {
    return this.applyPose(this.applyScale(checkVector(point, 'point')));
  }

  /** Takes a point from the world's frame to the body's. */
  toLocal(point: Vec2Like): Vec2 {
    const [x, y] = this.unplace(checkVector(point, 'point'));
    return [x / this.read(BodyField.ScaleX) + 0, y / this.read(BodyField.ScaleY) + 0];
  }

  /** @internal The scaling of `toWorld`. */
  applyScale([x, y]: Readonly<Vec2>): Vec2 {
    return [x * this.read(BodyField.ScaleX), y * this.read(BodyField.ScaleY)];
  }

  /** @internal The rest of it. */
  applyPose([x, y]: Readonly<Vec2>): Vec2 {
    const cos = this.read(BodyField.Cos);
    const sin = this.read(BodyField.Sin);
    return [this.x + (cos * x - sin * y), this.y + (sin * x + cos * y)];
  }

  /** @internal The reverse of `place`. */
  unplace([worldX, worldY]: Readonly<Vec2>): Vec2 {
    const x = worldX - this.x;
    const y = worldY - this.y;
    const cos = this.read(BodyField.Cos);
    const sin = this.read(BodyField.Sin);
    return [cos * x + sin * y + 0, cos * y - sin * x + 0];
  }

  /** The velocity of the body's material at a point in the world. */
  getVelocityAt(point: Vec2Like): Vec2 {
    const [x, y] = checkVector(point, 'point');
    const spin = this.read(BodyField.Spin);
    return [
      this.read(BodyField.VelocityX) - spin * (y - this.read(BodyField.Y)),
      this.read(BodyField.VelocityY) + spin * (x - this.read(BodyField.X)),
    ];
  }

  /** The pose to draw after `world.advance`: `world.alpha` of the way through the last step, by way of its impacts. */
  getInterpolatedTransform(): { position: Vec2; rotation: number } {
    const { x, y, angle } = this.blend(new Pose());
    return { position: [x, y], rotation: angle };
  }

  /** Writes the matrix from the body's frame to the world's into `out`, and returns that. */
  getMatrix<Matrix extends mat2d>(out: Matrix): Matrix {
    if (!(Array.isArray(out) || (isFloatArray(out) && out.length >= 6))) {
      refuse(out, 'out', 'an array, or a float array of 6 numbers');
    }
    const cos = this.read(BodyField.Cos);
    const sin = this.read(BodyField.Sin);
    const scaleX = this.read(BodyField.ScaleX);
    const scaleY = this.read(BodyField.ScaleY);
    out[0] = cos * scaleX;
    out[1] = sin * scaleX;
    out[2] = 0 - sin * scaleY;
    out[3] = cos * scaleY;
    out[4] = this.x;
    out[5] = this.y;
    return out;
  }

  /** @internal Writes the interpolated pose of the origin into `pose`, and returns that. */
  blend(pose: Pose): Pose {
    if (this.slot === NONE) {
      pose.x = this.read(BodyField.X);
      pose.y = this.read(BodyField.Y);
      pose.angle = this.read(BodyField.Angle);
    } else readDrawnCenter(this.sim.bodies, this.sim.waypoints, this.sim.clock, this.slot, pose);
    const centerX = this.read(BodyField.CenterX);
    const centerY = this.read(BodyField.CenterY);
    if (centerX !== 0 || centerY !== 0) {
      setRotation(pose);
      pose.x -= pose.cos * centerX - pose.sin * centerY;
      pose.y -= pose.sin * centerX + pose.cos * centerY;
    }
    return pose;
  }

  /** @internal */
  read(field: BodyField): number {
    return this.slot === NONE
      ? (this.last as number[])[field]
      : this.sim.bodies.data[this.slot * BodyField.Size + field];
  }

  /** @internal */
  readWord(word: BodyMeta): number {
    return this.slot === NONE
      ? this.read(BodyField.Size + word)
      : this.sim.bodies.meta[this.slot * BodyMeta.Size + word];
  }

  /** @internal */
  get flagBits(): number {
    return this.readWord(BodyMeta.Flags);
  }

  /** @internal Copies the record, for the getters to read once the slot is gone. */
  keepLastState(): void {
    const { data, meta } = this.sim.bodies;
    const { slot } = this;
    const last = (this.last = BLANK_BODY.slice());
    for (let field = 0; field < BodyField.Size; field++) last[field] = data[slot * BodyField.Size + field];
    for (let word = 0; word < BodyMeta.Size; word++)
      last[BodyField.Size + word] = meta[slot * BodyMeta.Size + word];
  }
}
