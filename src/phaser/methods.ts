import { checkBits } from '../dynamics/state/value-types.js';
import type * as Phaser from 'phaser';
import type { ColliderOptions, Vec2Like } from '../index.js';
import { checkFunction, checkNumber, checkObject, checkVector } from '../math/checks.js';
import { cos, sin } from '../math/trigonometry.js';
import type { CaromBody, GameObjectBody } from './body.js';
import { type CaromBodyOptions, planBody, toDamping, toDensity } from './body-options.js';
import type { Placed } from './link.js';
import type { CollisionPair } from './pairs.js';
import { replaceShapes } from './replace-shapes.js';
import type { ShapeSource } from './shapes.js';
import { type CaromWorld, checkBody } from './world.js';

/** A body, or a game object that has one. */
export type BodySource = CaromBody | Phaser.GameObjects.GameObject;

/** What a game object gains with its body. Each setter returns the object. */
export class BodyMethods {
  declare body: GameObjectBody;
  /** The world that its body is in. */
  declare world: CaromWorld;

  /** In pixels a second. */
  setVelocity(x: number, y = x): this {
    this.body.setVelocity(x, y);
    return this;
  }

  setVelocityX(x: number): this {
    this.body.setVelocityX(x);
    return this;
  }

  setVelocityY(y: number): this {
    this.body.setVelocityY(y);
    return this;
  }

  /** In pixels a second. */
  getVelocity(): { x: number; y: number } {
    const [x, y] = this.body.velocity;
    return { x, y };
  }

  /** In radians a second, clockwise. */
  setAngularVelocity(value: number): this {
    return set(this, { angularVelocity: value });
  }

  getAngularVelocity(): number {
    return this.body.angularVelocity;
  }

  /** The share of its speed that an impact gives back. */
  setBounce(value: number): this {
    return setOnColliders(this, { restitution: value });
  }

  /** The greatest force along a contact, as a share of the load on it. `air` is as for `setFrictionAir`. */
  setFriction(value: number, air?: number, _static?: number): this {
    const damping = air === undefined ? {} : toDamping(air);
    return set(setOnColliders(this, { friction: value }), damping);
  }

  /** The share of its speed that it loses in 1/60 s. */
  setFrictionAir(value: number): this {
    return set(this, { frictionAir: value });
  }

  /** Does nothing: one friction holds a body at rest and slows it as it slides. */
  setFrictionStatic(_value: number): this {
    return this;
  }

  /** In kilograms. */
  setMass(value: number): this {
    if (!this.body.walker) return set(this, { mass: value });
    this.body.walker.controller.mass = value;
    return this;
  }

  /** In kilograms a square pixel. */
  setDensity(value: number): this {
    return setOnColliders(this, { density: toDensity(value, this.world.unitsPerMeter) });
  }

  setStatic(value = true): this {
    return set(this, { isStatic: value });
  }

  isStatic(): boolean {
    return this.body.isStatic;
  }

  /** Makes it kinematic: it keeps its velocity, and neither gravity nor a collision moves it. */
  setImmovable(value = true): this {
    return set(this, { immovable: value });
  }

  /** A sensor reports overlaps, and pushes nothing. */
  setSensor(value = true): this {
    return setOnColliders(this, { sensor: value });
  }

  isSensor(): boolean {
    return this.body.isSensor;
  }

  /** No body passes through scenery. A bullet does not pass through dynamic bodies either. */
  setBullet(value = true): this {
    return set(this, { bullet: value });
  }

  setFixedRotation(value = true): this {
    return set(this, { fixedRotation: value });
  }

  setAllowGravity(value = true): this {
    return set(this, { allowGravity: value });
  }

  setIgnoreGravity(value = true): this {
    return set(this, { ignoreGravity: value });
  }

  /** Wakes it, with all that it touches. */
  setAwake(): this {
    return set(this, { awake: true });
  }

  setToSleep(): this {
    return set(this, { awake: false });
  }

  setCollisionCategory(category: number): this {
    return setOnColliders(this, { category });
  }

  setCollisionGroup(group: number): this {
    return setOnColliders(this, { group });
  }

  /** The categories that it meets. */
  setCollidesWith(categories: number | readonly number[]): this {
    const bits = [categories].flat().map((bit) => checkBits(bit, 'categories'));
    return set(this, { mask: bits.reduce((mask, bit) => mask | bit, 0) });
  }

  /** Called as each touch begins. */
  setOnCollide(callback: (pair: CollisionPair) => void): this {
    return set(this, { onCollideCallback: checkFunction(callback, 'callback') });
  }

  /** Called in each step of each touch. */
  setOnCollideActive(callback: (pair: CollisionPair) => void): this {
    return set(this, { onCollideActiveCallback: checkFunction(callback, 'callback') });
  }

  /** Called as each touch ends. */
  setOnCollideEnd(callback: (pair: CollisionPair) => void): this {
    return set(this, { onCollideEndCallback: checkFunction(callback, 'callback') });
  }

  /** Called as it begins to touch any of `others`. */
  setOnCollideWith(
    others: BodySource | readonly BodySource[],
    callback: (other: CaromBody, pair: CollisionPair) => void,
  ): this {
    const bodies = new WeakSet([others].flat().map((other) => checkBody(other, 'other')));
    checkFunction(callback, 'callback');
    this.body.gameObject.on('collide', (_: CaromBody, other: CaromBody, pair: CollisionPair) => {
      if (bodies.has(other)) callback(other, pair);
    });
    return this;
  }

  /** Pushes for one frame, or in a handler of the world for one step. In kilogram pixels a second squared. */
  applyForce(force: Vec2Like): this {
    return this.applyForceFrom(this.body.centerOfMass, force);
  }

  /** The same, at a point in the world. */
  applyForceFrom(point: Vec2Like, force: Vec2Like): this {
    const { links, timeStep } = this.world;
    const [x, y] = checkVector(force, 'force');
    // An impulse gives the same push at any frame rate. A frame may run several steps, or none.
    const seconds = links.isStepping ? timeStep : links.frameSeconds;
    this.body.applyImpulse([x * seconds, y * seconds], point);
    return this;
  }

  /** Applies a force along its own x axis. */
  thrust(force: number): this {
    return thrust(this, force, 0);
  }

  thrustBack(force: number): this {
    return thrust(this, force, Math.PI);
  }

  thrustLeft(force: number): this {
    return thrust(this, force, -Math.PI / 2);
  }

  thrustRight(force: number): this {
    return thrust(this, force, Math.PI / 2);
  }

  /** Gives the body other shapes. It keeps its motion, its joints, and all that `options` does not name. */
  setBody(shape: ShapeSource, options: CaromBodyOptions = {}): this {
    const { body, world } = this;
    const plan = planBody(
      { ...checkObject(options, 'options'), shape },
      body.gameObject as Placed,
      world.unitsPerMeter,
    );
    if (options.density === undefined && !plan.options.colliders) delete plan.options.density;
    replaceShapes(world, body, plan);
    return this;
  }

  /** In the pixels of the frame, before any scaling. */
  setRectangle(width?: number, height?: number, options?: CaromBodyOptions): this {
    return this.setBody({ type: 'rectangle', width, height }, options);
  }

  setCircle(radius?: number, options?: CaromBodyOptions): this {
    return this.setBody({ type: 'circle', radius }, options);
  }

  setPolygon(radius?: number, sides?: number, options?: CaromBodyOptions): this {
    return this.setBody({ type: 'polygon', radius, sides }, options);
  }

  setTrapezoid(width?: number, height?: number, slope?: number, options?: CaromBodyOptions): this {
    return this.setBody({ type: 'trapezoid', width, height, slope }, options);
  }

  /** Brings it back from a pool. With `reset` it is stopped, and put at (x, y). */
  enableBody(reset = false, x?: number, y?: number, activate = false, show = false): this {
    const object = this.body.gameObject as Placed;
    if (reset) this.body.reset(x ?? object.x, y ?? object.y);
    if (activate) object.setActive(true);
    if (show) Object.assign(object, { visible: true });
    return set(this, { enabled: true });
  }

  /** Stops it, and takes it out of the simulation. */
  disableBody(deactivate = false, hide = false): this {
    const object = this.body.stop().gameObject;
    if (deactivate) object.setActive(false);
    if (hide) Object.assign(object, { visible: false });
    return set(this, { enabled: false });
  }

  /** Takes the object's place and scale to the body at once, and not before the next step. */
  refreshBody(): this {
    if (!this.body.removed) this.body.link?.pull();
    return this;
  }
}

function set<T extends BodyMethods>(object: T, values: Partial<CaromBody>): T {
  Object.assign(object.body, values);
  return object;
}

/** A collider throws for a bad value, where a body only warns. */
function setOnColliders<T extends BodyMethods>(object: T, values: ColliderOptions): T {
  for (const collider of object.body.colliders) Object.assign(collider, values);
  return object;
}

function thrust<T extends BodyMethods>(object: T, force: number, turn: number): T {
  const angle = object.refreshBody().body.rotation + turn;
  return object.applyForce([checkNumber(force, 'force') * cos(angle), force * sin(angle)]);
}
