import type * as Phaser from 'phaser';
import {
  CharacterController,
  type CharacterOptions,
  type DistanceJoint,
  type RevoluteJoint,
  type Vec2Like,
} from '../index.js';
import { checkFunction, checkNumber, checkObject } from '../math/checks.js';
import { CaromBody } from './body.js';
import { type CaromBodyOptions, planBody } from './body-options.js';
import {
  type CaromCollider,
  checkTarget,
  type ColliderCallback,
  type ColliderTarget,
  listMembers,
  type Party,
} from './collider.js';
import { type ConstraintOptions, createConstraint } from './constraints.js';
import {
  attach,
  CaromImage,
  type CaromObject,
  CaromSprite,
  checkPlaced,
  giveBody,
  orDestroy,
  type TextureSource,
} from './game-objects.js';
import { type CaromGroup, createGroup, type GroupSource, type MemberSettings } from './groups.js';
import { MouseSpring, type MouseSpringOptions } from './mouse-spring.js';
import type { ShapeSource } from './shapes.js';
import { Walker } from './walker.js';
import { type CaromWorld, checkBody } from './world.js';

type GameObject = Phaser.GameObjects.GameObject;
/** A frame of a texture, by name or number. */
export type Frame = string | number | null;
/** The joint that stands for a constraint of Matter's. */
export type Constraint = DistanceJoint | RevoluteJoint;

/** What `add.character` takes: the options of a character controller, and some of a body's. */
export interface CaromCharacterOptions
  extends
    Omit<CharacterOptions, 'shape' | 'position'>,
    Pick<CaromBodyOptions, 'shape' | 'chamfer' | 'label' | 'collisionFilter' | 'ignoreGravity'> {}

/** A sprite that walks at its velocity, falls, climbs steps and slopes, and rides platforms. */
export interface CaromCharacter extends CaromSprite {
  readonly controller: CharacterController;
  /** Drops it through the one-way platform that it stands on. */
  dropThrough(): this;
}

/** `this.carom.add`. Places and sizes are in pixels. */
export class CaromFactory {
  /** What a constraint to the world holds on to. */
  private ground?: CaromBody;

  /** @internal */
  constructor(private readonly world: CaromWorld) {}

  /** A sprite with a body, which is a rectangle of the frame's size unless `options` has a `shape`. */
  sprite(
    x: number,
    y: number,
    texture: TextureSource,
    frame?: Frame,
    options?: CaromBodyOptions,
  ): CaromSprite {
    return this.world.scene.sys.add.existing(new CaromSprite(this.world, x, y, texture, frame, options));
  }

  /** The same, with no animations. */
  image(x: number, y: number, texture: TextureSource, frame?: Frame, options?: CaromBodyOptions): CaromImage {
    return this.world.scene.sys.add.existing(new CaromImage(this.world, x, y, texture, frame, options));
  }

  /** Gives any game object a body. `options` may be a body that has no object yet, or true for a static one. */
  existing<T extends GameObject>(
    gameObject: T,
    options?: CaromBodyOptions | CaromBody | boolean,
  ): CaromObject<T> {
    const object = checkPlaced(gameObject);
    if (options instanceof CaromBody) {
      if (options.gameObject) throw new TypeError(`Body ${options.id} has a game object`);
      attach(this.world, object, options);
    } else if (options || !object.body) {
      giveBody(this.world, object, typeof options === 'boolean' ? { isStatic: options } : (options ?? {}));
    }
    return gameObject as CaromObject<T>;
  }

  /** Matter's name for `existing`. */
  gameObject<T extends GameObject>(gameObject: T, options?: CaromBodyOptions | CaromBody): CaromObject<T> {
    return this.existing(gameObject, options);
  }

  /** A sprite on a character controller. Set its velocity, and read `body.blocked`. */
  character(
    x: number,
    y: number,
    texture: TextureSource,
    frame?: Frame,
    options: CaromCharacterOptions = {},
  ): CaromCharacter {
    const { up, maxSlope, stepHeight, snapDistance, maxPushMass, mass, filter, ...ofBody } = checkObject(
      options,
      'options',
    );
    const sprite = this.sprite(x, y, texture, frame, ofBody);
    return orDestroy(sprite, () => {
      const { colliders, label, allowGravity, category, mask, group } = sprite.body;
      if (colliders.length !== 1) throw new RangeError('A character must have one convex shape');
      const settings = { up, maxSlope, stepHeight, snapDistance, maxPushMass, mass, filter };
      const controller = new CharacterController(this.world, {
        ...settings,
        shape: colliders[0].getLocalShape(),
        position: [x, y],
      });
      const walker = new Walker(controller);
      const body = Object.assign(controller.body as CaromBody, {
        walker,
        label,
        allowGravity,
        category,
        mask,
        group,
      });
      attach(this.world, sprite, body, [sprite.displayOriginX, sprite.displayOriginY]);
      return Object.assign(sprite, {
        controller,
        dropThrough(this: CaromCharacter): CaromCharacter {
          walker.dropThrough = true;
          return this;
        },
      });
    });
  }

  /** A group that gives a body with these `options` to each member that has none. An inactive member is out of the simulation. */
  group(config: GroupSource = {}, options: CaromBodyOptions & MemberSettings = {}): CaromGroup {
    return createGroup(this.world, config, checkObject(options, 'options'));
  }

  /** A group of static bodies. */
  staticGroup(config?: GroupSource, options: CaromBodyOptions = {}): CaromGroup {
    return this.group(config, { ...checkObject(options, 'options'), isStatic: true });
  }

  /** A body with no game object, about its middle. So are the next five. */
  rectangle(x: number, y: number, width: number, height: number, options?: CaromBodyOptions): CaromBody {
    return this.addBody(x, y, { type: 'rectangle', width, height }, options);
  }

  circle(x: number, y: number, radius: number, options?: CaromBodyOptions): CaromBody {
    return this.addBody(x, y, { type: 'circle', radius: checkNumber(radius, 'radius') }, options);
  }

  polygon(x: number, y: number, sides: number, radius: number, options?: CaromBodyOptions): CaromBody {
    return this.addBody(x, y, { type: 'polygon', sides, radius: checkNumber(radius, 'radius') }, options);
  }

  trapezoid(
    x: number,
    y: number,
    width: number,
    height: number,
    slope: number,
    options?: CaromBodyOptions,
  ): CaromBody {
    return this.addBody(x, y, { type: 'trapezoid', width, height, slope }, options);
  }

  fromVertices(
    x: number,
    y: number,
    verts: string | readonly Vec2Like[],
    options?: CaromBodyOptions,
  ): CaromBody {
    return this.addBody(x, y, { type: 'fromVertices', verts }, options);
  }

  fromPhysicsEditor(
    x: number,
    y: number,
    shape: { fixtures: readonly object[] },
    options?: CaromBodyOptions,
  ): CaromBody {
    return this.addBody(x, y, shape, options);
  }

  /** A rod of `length` pixels, by default as they lie. A `stiffness` below 1 makes a spring, and a length of 0 a hinge. */
  constraint(
    a: CaromBody | GameObject,
    b: CaromBody | GameObject,
    length?: number,
    stiffness = 1,
    options: ConstraintOptions = {},
  ): Constraint {
    return createConstraint(
      this.world,
      [checkBody(a, 'bodyA'), checkBody(b, 'bodyB')],
      length,
      stiffness,
      options,
    );
  }

  /** Another name for `constraint`. */
  joint(...args: Parameters<CaromFactory['constraint']>): Constraint {
    return this.constraint(...args);
  }

  /** Another name for `constraint`. */
  spring(...args: Parameters<CaromFactory['constraint']>): Constraint {
    return this.constraint(...args);
  }

  /** A constraint from a body to the point `options.pointA` of the world. */
  worldConstraint(
    body: CaromBody | GameObject,
    length?: number,
    stiffness?: number,
    options?: ConstraintOptions,
  ): Constraint {
    checkBody(body, 'body');
    this.ground ??= this.world.createBody({ type: 'static' }) as CaromBody;
    return this.constraint(this.ground, body, length, stiffness, options);
  }

  /** Lets a pointer drag dynamic bodies. */
  mouseSpring(options: MouseSpringOptions = {}): MouseSpring {
    return new MouseSpring(this.world, options);
  }

  /** Another name for `mouseSpring`. */
  pointerConstraint(options?: MouseSpringOptions): MouseSpring {
    return this.mouseSpring(options);
  }

  /**
   * Calls `callback` after each step in which a member of `a` touches one of `b`, and makes any tile layer of theirs solid.
   * Bodies collide without it too. If `process` returns false the two pass; it must not change the world.
   */
  collider<A extends Party = CaromSprite, B extends Party = CaromSprite>(
    a: ColliderTarget,
    b?: ColliderTarget,
    callback?: ColliderCallback<A, B> | null,
    process?: ColliderCallback<A, B> | null,
    context?: unknown,
  ): CaromCollider {
    return this.addRule(false, a, b, [callback, process], context);
  }

  /** Lets members of `a` pass through those of `b`, and calls `callback` after each step in which two overlap, unless `process` returns false. */
  overlap<A extends Party = CaromSprite, B extends Party = CaromSprite>(
    a: ColliderTarget,
    b?: ColliderTarget,
    callback?: ColliderCallback<A, B> | null,
    process?: ColliderCallback<A, B> | null,
    context?: unknown,
  ): CaromCollider {
    return this.addRule(true, a, b, [callback, process], context);
  }

  private addBody(x: number, y: number, shape: ShapeSource, options: CaromBodyOptions = {}): CaromBody {
    return this.world.makeBody(
      planBody({ ...checkObject(options, 'options'), shape }, {}, this.world.unitsPerMeter),
      x,
      y,
    );
  }

  private addRule(
    isOverlap: boolean,
    a: ColliderTarget,
    b: ColliderTarget = a,
    callbacks: unknown[],
    context: unknown,
  ): CaromCollider {
    const targets: [ColliderTarget, ColliderTarget] = [checkTarget(a, 'a'), checkTarget(b, 'b')];
    const [callback, process] = ['callback', 'process'].map((name, i) =>
      callbacks[i] == null ? undefined : checkFunction(callbacks[i] as ColliderCallback, name).bind(context),
    );
    if (!isOverlap)
      for (const layer of listMembers(targets).layers) if (!layer.body) this.world.convertTilemapLayer(layer);
    return this.world.rules.add({ isOverlap, targets, callback, process });
  }
}
