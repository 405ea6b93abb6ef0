import * as Phaser from 'phaser';
import type { Vec2 } from '../index.js';
import { checkNumber } from '../math/checks.js';
import { magnitude } from '../math/vector.js';
import type { CaromBody } from './body.js';
import { scaleBody, shiftShapes } from './fit.js';

const wrapAngle = (angle: number): number => Phaser.Math.Angle.Wrap(angle);

/** A move in one frame is a leap if it is longer than the object, and than this many pixels. */
const LEAST_REACH = 64;

/** A game object that has a place. A container has no flips, and graphics have no size or origin. */
export type Placed = Phaser.GameObjects.GameObject &
  Pick<Phaser.GameObjects.Image, 'x' | 'y' | 'rotation' | 'scaleX' | 'scaleY'> &
  Partial<
    Pick<Phaser.GameObjects.Image, 'width' | 'height' | 'originX' | 'originY' | 'flipX' | 'flipY' | 'frame'>
  >;

/** What a link needs to know of time. */
export interface Clock {
  /** Counts the frames. */
  frame: number;
  /** Whether the world has yet to run, or stands still. */
  isStill: boolean;
}

/**
 * Keeps a game object and its body together. The game changes plain fields of the object, so `pull` compares them
 * with those that it last saw, and takes the differences to the body.
 */
export class Link {
  private x: number;
  private y: number;
  private rotation: number;
  private active = true;
  private scaleX = 1;
  private scaleY = 1;
  private flipX?: boolean;
  private flipY?: boolean;
  private originX?: number;
  private originY?: number;
  /** How far the shapes have been moved, before scaling, to lie on the picture. */
  private offset!: Vec2;
  /** The frame's size when the shapes were made. An animation's other frames do not move them. */
  private size!: Vec2;
  /** The point of the frame about which the shapes were made, as a share of `size`. */
  private anchor!: Vec2;
  /** The last frame in which the game moved the object, and whether it had also in the frame before. */
  private movedFrame = -Infinity;
  private isSteered = false;
  /** While the body follows the object: how many steps it has left once that has stopped. */
  private glideSteps = 0;

  constructor(
    private readonly object: Placed,
    private readonly body: CaromBody,
    private readonly clock: Clock,
    anchor?: Readonly<Vec2>,
  ) {
    [this.x, this.y, this.rotation] = [object.x, object.y, object.rotation];
    this.takeShapes(anchor);
  }

  /** Starts from the shapes that the body has, unscaled. They lie about the pixel `anchor`, or the frame's middle. */
  takeShapes(anchor?: Readonly<Vec2>): void {
    const { object } = this;
    const [width, height] = (this.size = [object.width ?? 0, object.height ?? 0]);
    this.anchor = [0.5, 0.5];
    if (anchor && width > 0 && height > 0 && 'setOrigin' in object) {
      this.anchor = [anchor[0] / width, anchor[1] / height];
      (object as Phaser.GameObjects.Image).setOrigin(...this.anchor);
    }
    this.offset = [0, 0];
    [this.scaleX, this.scaleY] = [1, 1];
    [this.originX, this.originY] = this.anchor;
    this.flipX = this.flipY = false;
    this.pull();
  }

  /** Takes to the body what the game has changed in the object. With `isPlaced`, that is its whole position. */
  pull(isPlaced = false): void {
    const { object } = this;
    if (isPlaced || object.x !== this.x || object.y !== this.y || object.rotation !== this.rotation)
      this.pullPose(isPlaced);
    if (
      object.scaleX !== this.scaleX ||
      object.scaleY !== this.scaleY ||
      object.flipX !== this.flipX ||
      object.flipY !== this.flipY ||
      object.originX !== this.originX ||
      object.originY !== this.originY
    )
      this.pullFit();
    if (object.active !== this.active) this.body.enabled = this.active = Boolean(object.active);
  }

  /** Before each step. `share` is the part that the step takes of the time that is left to the frame's end. */
  glide(share: number): void {
    if (this.glideSteps === 0) return;
    const { body } = this;
    const isMoving = this.movedFrame >= this.clock.frame - 1;
    // One step takes it there, and in one more its interpolated pose arrives too.
    if (!isMoving) this.glideSteps--;
    if (body.type !== 'kinematic' || !body.enabled) {
      this.glideSteps = 0;
      return;
    }
    const part = isMoving ? share : 1;
    body.moveTo(
      [body.x + (this.x - body.x) * part, body.y + (this.y - body.y) * part],
      body.rotation + wrapAngle(this.rotation - body.rotation) * part,
    );
  }

  /** Draws the object at this pose, unless the body is following it. */
  show(x: number, y: number, rotation: number): void {
    if (this.glideSteps > 0) return;
    const { object } = this;
    object.x = this.x = x;
    object.y = this.y = y;
    object.rotation = rotation;
    this.rotation = object.rotation;
  }

  /** Draws the object where the body is. */
  showBody(): void {
    this.glideSteps = 0;
    this.show(this.body.x, this.body.y, this.body.rotation);
  }

  private pullPose(isPlaced: boolean): void {
    const { object, body, clock } = this;
    const [x, y] = [checkNumber(object.x, "the object's x"), checkNumber(object.y, "the object's y")];
    const [dx, dy, turn] = [x - this.x, y - this.y, checkNumber(object.rotation, 'rotation') - this.rotation];
    const isTweened = !clock.isStill && object.scene.tweens?.isTweening(object);
    if (this.movedFrame !== clock.frame) this.isSteered = this.movedFrame === clock.frame - 1;
    this.movedFrame = clock.isStill ? -Infinity : clock.frame;
    [this.x, this.y, this.rotation] = [x, y, object.rotation];

    // Scenery that moves on from frame to frame pushes and carries. A leap, as around the screen's edge, does not.
    const reach = Math.max(
      this.size[0] * Math.abs(this.scaleX),
      this.size[1] * Math.abs(this.scaleY),
      LEAST_REACH,
    );
    const isSmooth = (this.isSteered || isTweened) && !clock.isStill && magnitude(dx, dy) <= reach;
    if (isSmooth && body.isStatic && body.enabled) {
      if (body.type === 'static') body.type = 'kinematic';
      this.glideSteps = 2;
      return;
    }

    const isWhole = isPlaced || this.glideSteps > 0 || !body.enabled;
    if (turn !== 0 || this.glideSteps > 0) body.rotation += wrapAngle(this.rotation - body.rotation);
    this.glideSteps = 0;
    if (!isWhole && dx === 0 && dy === 0) return;
    // The object is drawn up to a step behind the body, which `x += 1` in each frame must not take back.
    if (isWhole) body.position = [x, y];
    else if (isSmooth && !isTweened) body.position = [body.x + dx, body.y + dy];
    else body.position = [dx === 0 ? body.x : x, dy === 0 ? body.y : y];
    // Gravity would gather speed for as long as a tween holds the body up.
    if (isSmooth && isTweened && this.isSteered)
      body.setVelocity(dx === 0 ? body.velocity[0] : 0, dy === 0 ? body.velocity[1] : 0);
  }

  private pullFit(): void {
    const { scaleX, scaleY, flipX, flipY, originX, originY, frame } = this.object;
    const scale = [checkNumber(scaleX, 'scaleX'), checkNumber(scaleY, 'scaleY')];
    const flips = [flipX, flipY];
    // Phaser flips a picture within its frame or, if the frame has a pivot of its own, about the origin.
    const [left, top] = [originX, originY].map((origin = 0.5, axis) => {
      const pivot = flips[axis] && !frame?.customPivot ? 1 - origin : origin;
      return (this.anchor[axis] - pivot) * this.size[axis];
    });
    shiftShapes(this.body, [left - this.offset[0], top - this.offset[1]]);
    this.offset = [left, top];
    scaleBody(this.body, [flipX ? -scale[0] : scale[0], flipY ? -scale[1] : scale[1]]);
    Object.assign(this, { scaleX, scaleY, flipX, flipY, originX, originY });
  }
}
