import type * as Phaser from 'phaser';
import { Body, type BodyContact, type Vec2, type Vec2Like } from '../index.js';
import { checkBoolean, checkNumber, checkVector } from '../math/checks.js';
import { magnitude } from '../math/vector.js';
import { toDamping } from './body-options.js';
import { type BodyVector, toBodyVector } from './body-vector.js';
import type { Link } from './link.js';
import type { CollisionPair } from './pairs.js';
import { findSides, type Sides } from './sides.js';
import type { Walker } from './walker.js';

/** In pixels a second. */
const PARTING_SPEED = 30;

/** A body of a scene's world: a `Body`, with the names that Arcade and Matter give to its parts. */
export class CaromBody extends Body {
  /** The object that is drawn where it is, or its tile layer. */
  declare gameObject: Phaser.GameObjects.GameObject | null;
  /** Yours to use. Default: 'Body'. */
  declare label: string;
  /** Whether a mouse spring leaves it alone. Default: false. */
  declare ignorePointer: boolean;
  /** Called as one of its colliders begins a touch, in each step of the touch, and as that ends. */
  declare onCollideCallback?: (pair: CollisionPair) => void;
  declare onCollideActiveCallback?: (pair: CollisionPair) => void;
  declare onCollideEndCallback?: (pair: CollisionPair) => void;
  /** @internal */
  declare link?: Link;
  /** @internal */
  declare walker?: Walker;

  /** Of its origin, in pixels. Assigning teleports it. */
  override get position(): BodyVector {
    return toBodyVector(this, 'position', super.position);
  }

  override set position(value: Vec2Like) {
    super.position = value;
    this.walker?.leaveGround();
  }

  /** In pixels a second. */
  override get velocity(): BodyVector {
    return toBodyVector(this, 'velocity', this.walker?.velocity ?? super.velocity);
  }

  override set velocity(value: Vec2Like) {
    if (this.walker) this.walker.velocity = checkVector(value, 'velocity');
    // The engine's velocity of a character is its shove, which this ends.
    super.velocity = this.walker ? [0, 0] : value;
  }

  /** In the world, as `[x, y]` and as `{ x, y }`. */
  override get centerOfMass(): Readonly<BodyVector> & Vec2 {
    const center = super.centerOfMass;
    return Object.assign(center, { x: center[0], y: center[1] });
  }

  /** The length of `velocity`. */
  get speed(): number {
    const [x, y] = this.velocity;
    return magnitude(x, y);
  }

  /** Matter's name for `rotation`, in radians. */
  get angle(): number {
    return this.rotation;
  }

  /** Whether it is scenery, moving or not. */
  get isStatic(): boolean {
    return this.type !== 'dynamic' && !this.walker;
  }

  set isStatic(value: boolean) {
    if (this.walker) throw new TypeError('A character cannot be made static or dynamic');
    this.type = checkBoolean(value, 'isStatic') ? 'static' : 'dynamic';
  }

  /** Whether no collision moves it. Setting it makes the body kinematic, or dynamic. */
  get immovable(): boolean {
    return this.isStatic;
  }

  set immovable(value: boolean) {
    if (this.walker) throw new TypeError('A character cannot be made immovable or movable');
    this.type = checkBoolean(value, 'immovable') ? 'kinematic' : 'dynamic';
  }

  /** Whether its type is other than static. */
  get moves(): boolean {
    return this.type !== 'static';
  }

  set moves(value: boolean) {
    if (checkBoolean(value, 'moves') !== this.moves) this.isStatic = !value;
  }

  /** The opposite of `fixedRotation`. */
  get allowRotation(): boolean {
    return !this.fixedRotation;
  }

  set allowRotation(value: boolean) {
    this.fixedRotation = !checkBoolean(value, 'allowRotation');
  }

  /** The share of its speed that it loses in 1/60 s. It sets `linearDamping` and `angularDamping`, so read those. */
  set frictionAir(value: number) {
    Object.assign(this, toDamping(value));
  }

  /** Matter's name for `sensor`. */
  get isSensor(): boolean {
    return this.sensor === true;
  }

  set isSensor(value: boolean) {
    this.sensor = value;
  }

  /** Arcade's name for `enabled`. */
  get enable(): boolean {
    return this.enabled;
  }

  set enable(value: boolean) {
    this.enabled = value;
  }

  /** Whether it falls. But for a character, that is whether its `gravityScale` is other than 0. */
  get allowGravity(): boolean {
    return this.walker?.allowGravity ?? this.gravityScale !== 0;
  }

  set allowGravity(value: boolean) {
    if (checkBoolean(value, 'allowGravity') === this.allowGravity) return;
    if (this.walker) this.walker.allowGravity = value;
    else this.gravityScale = Number(value);
  }

  /** The opposite of `allowGravity`. */
  get ignoreGravity(): boolean {
    return !this.allowGravity;
  }

  set ignoreGravity(value: boolean) {
    this.allowGravity = !checkBoolean(value, 'ignoreGravity');
  }

  /** The sides on which it touches something solid. */
  get blocked(): Sides {
    return this.walker?.blocked ?? findSides(listLastingContacts(this).map(({ normal }) => normal));
  }

  /** The same as `blocked`. */
  get touching(): Sides {
    return this.blocked;
  }

  /** Whether it stands on something. */
  onFloor(): boolean {
    return this.blocked.down;
  }

  /** In pixels a second. */
  setVelocity(x: number, y = x): this {
    (this.walker ?? this).velocity = [checkNumber(x, 'x'), checkNumber(y, 'y')];
    return this;
  }

  setVelocityX(x: number): this {
    return this.setVelocity(x, this.velocity[1]);
  }

  setVelocityY(y: number): this {
    return this.setVelocity(this.velocity[0], checkNumber(y, 'y'));
  }

  setAllowGravity(value = true): this {
    this.allowGravity = value;
    return this;
  }

  /** Takes away its velocity and its spin. */
  stop(): this {
    if (!this.walker) this.angularVelocity = 0;
    this.velocity = [0, 0];
    return this;
  }

  /** Stops it, and teleports it with its game object. */
  reset(x: number, y: number): this {
    this.link?.pull();
    (this.walker?.controller ?? this).position = [checkNumber(x, 'x'), checkNumber(y, 'y')];
    this.link?.showBody();
    return this.stop();
  }

  /** Removes it for good. Phaser calls this as it destroys the game object. */
  destroy(): void {
    this.remove();
    this.gameObject = null;
    this.link = undefined;
  }
}

/**
 * The `body` of a game object. Phaser's types let that be only Arcade's or Matter's, so this has the rest of
 * Matter's names as `never`.
 */
export type GameObjectBody = CaromBody &
  Record<Exclude<keyof MatterJS.BodyType, keyof CaromBody>, never> & {
    gameObject: Phaser.GameObjects.GameObject;
    get gravityScale(): number & Record<'x' | 'y', never>;
    set gravityScale(value: number);
    get scale(): Vec2 & Record<'x' | 'y', never>;
    set scale(value: number | Vec2Like);
  };

/** Makes a `CaromBody` of a body that the world has just made. One that a restore brings back is one already. */
export function adoptBody(body: Body): void {
  if (body instanceof CaromBody) return;
  Object.setPrototypeOf(body, CaromBody.prototype);
  Object.assign(body, { gameObject: null, label: 'Body', ignorePointer: false, link: undefined });
}

/** Its contacts, but for those that are parting, as the ground is in the step of a jump. */
export function listLastingContacts(body: Body): BodyContact[] {
  return body.getContacts().filter(({ bodyB, normal, points: [point] }) => {
    const [own, other] = [body.getVelocityAt(point), bodyB.getVelocityAt(point)];
    return (other[0] - own[0]) * normal[0] + (other[1] - own[1]) * normal[1] < PARTING_SPEED;
  });
}

/** Whether it is in the simulation. A pooled object that a handler has just put away is not. */
export function isLive(body: CaromBody): boolean {
  return !body.removed && body.enabled && body.gameObject?.active !== false;
}
