import * as Phaser from 'phaser';
import type { Vec2 } from '../index.js';
import { refuse } from '../math/checks.js';
import { CaromBody, type GameObjectBody } from './body.js';
import { type CaromBodyOptions, planBody } from './body-options.js';
import { Link, type Placed } from './link.js';
import { BodyMethods } from './methods.js';
import { CaromWorld } from './world.js';

/** A game object that has been given a body. */
export type CaromObject<Base = Phaser.GameObjects.GameObject> = Base & BodyMethods;

/** A texture, or its key. */
export type TextureSource = string | Phaser.Textures.Texture;

/** Phaser's methods whose changes reach the body at once, so that a query or a joint that follows sees them. */
const WATCHED = [
  ...['setPosition', 'setX', 'setY', 'setRotation', 'setAngle', 'setScale', 'setDisplaySize', 'setOrigin'],
  ...['setFlip', 'setFlipX', 'setFlipY', 'setActive'],
];

/** For each prototype of game objects, one that extends it with the methods of a body. */
const extended = new WeakMap<object, object>();

/** Gives `target` the methods of a body, but for any that it inherits from a class of the game's. */
function addMethods(target: object): object {
  const base = Object.getPrototypeOf(target);
  const add = (name: string, value: unknown): void =>
    void Object.defineProperty(target, name, { value, writable: true, configurable: true });
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(BodyMethods.prototype)))
    if (!(name in base)) add(name, value);
  for (const name of WATCHED.filter((method) => method in base)) {
    add(name, function (this: Partial<BodyMethods>, ...args: unknown[]) {
      const result: unknown = base[name].apply(this, args);
      if (!this.body?.removed) this.body?.link?.pull(name === 'setPosition');
      return result;
    });
  }
  extended.set(target, target);
  return target;
}

/** Returns `object` if it can be given a body. */
export function checkPlaced(object: unknown): Placed {
  if (!(object instanceof Phaser.GameObjects.GameObject && 'x' in object && object.scene))
    refuse(object, 'gameObject', 'a game object that has a position, and is not destroyed');
  if (object.body && !(object.body instanceof CaromBody))
    throw new TypeError('The game object has a body of Arcade or Matter');
  return object as Placed;
}

/** Joins a game object to `body`, in place of any that it had, and draws it there. */
export function attach<T extends Placed>(
  world: CaromWorld,
  object: T,
  body: CaromBody,
  anchor?: Readonly<Vec2>,
): CaromObject<T> {
  if (!(object instanceof CaromSprite || object instanceof CaromImage)) {
    const base = Object.getPrototypeOf(object);
    if (!extended.has(base)) extended.set(base, addMethods(Object.create(base)));
    Object.setPrototypeOf(object, extended.get(base)!);
  }
  const old: unknown = object.body;
  if (old instanceof CaromBody && old !== body) old.destroy();
  Object.assign(object, { body, world, x: body.x, y: body.y, rotation: body.rotation });
  const [scaleX, scaleY] = body.scale;
  if (scaleX !== 1 || scaleY !== 1) Object.assign(object, { scaleX, scaleY });
  body.gameObject = object;
  body.link = new Link(object, body, world.links, anchor);
  world.links.forget();
  return object as CaromObject<T>;
}

/** Makes a body where a game object is, and joins the two. */
export function giveBody<T extends Placed>(
  world: CaromWorld,
  object: T,
  options: CaromBodyOptions,
): CaromObject<T> {
  const plan = planBody(options, object, world.unitsPerMeter);
  plan.options.rotation ??= object.rotation;
  return attach(world, object, world.makeBody(plan, object.x, object.y), plan.anchor);
}

function toWorld(owner: Phaser.Scene | CaromWorld): CaromWorld {
  if (owner instanceof CaromWorld) return owner;
  return owner?.carom?.world ?? refuse(owner, 'scene', 'a scene that has CaromPlugin, or its world');
}

export interface CaromSprite extends BodyMethods {}

/** A sprite with a body, for a game's classes to extend. `scene.add.existing` shows it. */
export class CaromSprite extends Phaser.GameObjects.Sprite {
  declare body: GameObjectBody;

  constructor(
    scene: Phaser.Scene | CaromWorld,
    x: number,
    y: number,
    texture: TextureSource,
    frame?: string | number | null,
    options: CaromBodyOptions = {},
  ) {
    const world = toWorld(scene);
    super(world.scene, x, y, texture, frame ?? undefined);
    orDestroy(this, () => giveBody(world, this, options));
  }
}

export interface CaromImage extends BodyMethods {}

/** An image with a body, for a game's classes to extend. `scene.add.existing` shows it. */
export class CaromImage extends Phaser.GameObjects.Image {
  declare body: GameObjectBody;

  constructor(
    scene: Phaser.Scene | CaromWorld,
    x: number,
    y: number,
    texture: TextureSource,
    frame?: string | number | null,
    options: CaromBodyOptions = {},
  ) {
    const world = toWorld(scene);
    super(world.scene, x, y, texture, frame ?? undefined);
    orDestroy(this, () => giveBody(world, this, options));
  }
}

/** Returns what `finish` does. If that throws, the new object is destroyed: a sprite listens to the game's animations. */
export function orDestroy<T>(object: Phaser.GameObjects.GameObject, finish: () => T): T {
  try {
    return finish();
  } catch (error) {
    object.destroy();
    throw error;
  }
}

addMethods(CaromSprite.prototype);
addMethods(CaromImage.prototype);
