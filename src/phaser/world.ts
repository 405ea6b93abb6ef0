import * as Phaser from 'phaser';
import {
  type Checkpoint,
  type Collider,
  Joint,
  type RestoreOptions,
  type SnapshotBytes,
  type SnapshotOptions,
  type Vec2Like,
  World,
  type WorldEvents,
} from '../index.js';
import {
  checkBoolean,
  checkChoice,
  checkFunction,
  checkNonNegative,
  checkNumber,
  refuse,
} from '../math/checks.js';
import { adoptBody, CaromBody } from './body.js';
import { type BodyPlan, type CaromBodyOptions, planBody } from './body-options.js';
import { type BodyVector, toBodyVector } from './body-vector.js';
import { type BoundsOptions, makeWalls } from './bounds.js';
import type { CaromCollider } from './collider.js';
import { Colliders } from './colliders.js';
import { type CaromConfig, toWorldOptions } from './config.js';
import { DebugView } from './debug.js';
import { Links } from './links.js';
import { type CollisionEvent, Pairs } from './pairs.js';
import { pickColliderOptions } from './replace-shapes.js';
import { checkLayer, type Layer, TileLayer } from './tile-layer.js';
import { Walkers } from './walkers.js';

/** The events of Matter's world that a scene's world raises too, with what their handlers are given. */
export interface MatterEvents {
  collisionstart: [event: CollisionEvent, bodyA: CaromBody, bodyB: CaromBody];
  collisionactive: [event: CollisionEvent, bodyA: CaromBody, bodyB: CaromBody];
  collisionend: [event: CollisionEvent, bodyA: CaromBody, bodyB: CaromBody];
  beforeupdate: [];
  afterupdate: [];
  dragstart: [body: CaromBody];
  drag: [body: CaromBody];
  dragend: [body: CaromBody];
  pause: [];
  resume: [];
}

const MATTER_EVENTS =
  'collisionstart collisionactive collisionend beforeupdate afterupdate dragstart drag dragend pause resume'.split(
    ' ',
  );

/** A handler of one of Matter's events. */
export type MatterHandler<Name extends keyof MatterEvents> = (...args: MatterEvents[Name]) => void;
/** Whether two colliders meet. */
export type PairFilter = (a: Collider, b: Collider) => boolean;

/** A scene's world: a `World` in pixels with y down, which also has the methods and events of Matter's. */
export class CaromWorld extends World {
  /** @internal */
  readonly links = new Links(this);
  /** @internal */
  readonly emitter = new Phaser.Events.EventEmitter();
  readonly #walkers = new Walkers(this);
  readonly #layers = new Map<CaromBody, TileLayer>();
  /** @internal */
  readonly rules: Colliders = new Colliders(this, this.#layers, () => this.#combineFilters());
  /** In simulated seconds. The rest of a longer frame is dropped. */
  readonly #longestFrame: number;
  #ownFilter?: PairFilter;
  #bounds?: CaromBody;
  #debugView?: DebugView;
  #isPaused = false;
  #timeScale = 1;
  #categories = 1;
  #groups = 0;

  /** @internal */
  constructor(
    /** The scene that it belongs to. */
    readonly scene: Phaser.Scene,
    config: CaromConfig,
  ) {
    super(toWorldOptions(config));
    const { links, rules, emitter } = this;
    const pairs = new Pairs(this, emitter);
    this.on('bodyAdded', ({ body }) => adoptBody(body));
    this.on('beforeStep', () => {
      links.isStepping = true;
      emitter.emit('beforeupdate');
      links.pull();
      rules.prepareStep();
      links.prepareStep();
      this.#walkers.step();
    });
    this.on('afterStep', () => {
      pairs.raiseActive();
      rules.finishStep(pairs.begun);
      emitter.emit('afterupdate');
    });

    const { timeScale = 1, setBounds = false, debug = false, maxStepsPerAdvance = 8 } = config;
    this.#longestFrame = maxStepsPerAdvance * this.timeStep;
    this.timeScale = timeScale;
    if (setBounds) this.#makeBounds(setBounds === true ? {} : setBounds);
    this.drawDebug = debug;
  }

  /** In pixels a second squared. */
  override get gravity(): BodyVector {
    return toBodyVector(this, 'gravity', super.gravity);
  }

  override set gravity(value: Vec2Like) {
    super.gravity = value;
  }

  /** The seconds that are simulated in one second. Default: 1. */
  get timeScale(): number {
    return this.#timeScale;
  }

  set timeScale(value: number) {
    this.#timeScale = checkNonNegative(value, 'timeScale');
  }

  get isPaused(): boolean {
    return this.#isPaused;
  }

  /** Whether the bodies and joints are drawn over the scene. */
  get drawDebug(): boolean {
    return this.#debugView !== undefined;
  }

  set drawDebug(value: boolean) {
    if (checkBoolean(value, 'debug') === this.drawDebug) return;
    this.#debugView?.destroy();
    this.#debugView = value ? new DebugView(this.scene) : undefined;
  }

  /** As on any world. It is asked before the scene's colliders and overlaps are. */
  override get shouldCollide(): PairFilter | undefined {
    return this.#ownFilter;
  }

  override set shouldCollide(value: PairFilter | null | undefined) {
    this.#ownFilter = value == null ? undefined : checkFunction(value, 'shouldCollide');
    this.#combineFilters();
  }

  /** Stops the simulation. The rest of the scene runs on. */
  pause(): this {
    this.#isPaused = true;
    this.emitter.emit('pause');
    return this;
  }

  resume(): this {
    this.#isPaused = false;
    this.emitter.emit('resume');
    return this;
  }

  /** In pixels a second squared. */
  setGravity(x = 0, y = 1000): this {
    this.gravity = [checkNumber(x, 'x'), checkNumber(y, 'y')];
    return this;
  }

  disableGravity(): this {
    return this.setGravity(0, 0);
  }

  /** Puts walls outside a box, in place of any earlier ones. Default: the game's size, 64 pixels thick, all four. */
  setBounds(
    x?: number,
    y?: number,
    width?: number,
    height?: number,
    thickness?: number,
    left?: boolean,
    right?: boolean,
    top?: boolean,
    bottom?: boolean,
  ): this {
    this.#makeBounds({ x, y, width, height, thickness, left, right, top, bottom });
    return this;
  }

  /** Makes one static body of the layer's tiles that collide, merged. It follows later edits of the layer. */
  convertTilemapLayer(layer: Layer, options?: CaromBodyOptions): CaromBody {
    const known = this.#layers.get(checkLayer(layer).body as unknown as CaromBody);
    if (known && !known.body.removed && !options) {
      known.refreshAll();
      return known.body;
    }
    const plan = planBody({ label: layer.layer.name, ...options, isStatic: true }, null, this.unitsPerMeter);
    const body = this.makeBody(plan, layer.x, layer.y);
    known?.body.destroy();
    this.#layers.set(body, new TileLayer(layer, body, pickColliderOptions(plan.options)));
    body.gameObject = Object.assign(layer, { body });
    return body;
  }

  /** A bit for `setCollisionCategory` that no earlier call has given. There are 31. */
  nextCategory(): number {
    if (this.#categories === 32) throw new RangeError('All 32 collision categories are in use');
    return 1 << this.#categories++;
  }

  /** A new number for `setCollisionGroup`. */
  nextGroup(isNonColliding = false): number {
    return isNonColliding ? -++this.#groups : ++this.#groups;
  }

  /** Removes a joint or a body. The body of a game object is only disabled, so that `add` can bring it back. */
  remove(item: CaromBody | Joint | Phaser.GameObjects.GameObject): this {
    if (item instanceof Joint) item.remove();
    else {
      const body = checkBody(item, 'item');
      if (body.gameObject) body.enabled = false;
      else body.remove();
    }
    return this;
  }

  /** Enables a body again. */
  add(item: CaromBody | Phaser.GameObjects.GameObject): this {
    checkBody(item, 'item').enabled = true;
    return this;
  }

  /** The same as `collider.destroy()`. */
  removeCollider(collider: CaromCollider): this {
    collider.destroy();
    return this;
  }

  /** As on any world. It also holds the velocities of the scene's characters. */
  override checkpoint(): Checkpoint {
    return this.#walkers.save(super.checkpoint());
  }

  /** As on any world. The very array that it returns also brings back the velocities of the scene's characters. */
  override snapshot(options?: SnapshotOptions): Uint8Array<ArrayBuffer> {
    return this.#walkers.save(super.snapshot(options));
  }

  override restore(saved: Checkpoint | SnapshotBytes, options?: RestoreOptions): void {
    super.restore(saved, options);
    this.#walkers.load(saved);
  }

  /** As on any world. The scene's characters walk and fall in its steps too. */
  override speculate<Result>(fn: () => Result): Result {
    checkFunction(fn, 'fn');
    const key = this.#walkers.save({});
    try {
      return super.speculate(() => {
        this.on('beforeStep', () => this.#walkers.step());
        return fn();
      });
    } finally {
      this.#walkers.load(key);
    }
  }

  /** Hears one of carom's events, or one of Matter's. Returns the function that unsubscribes. */
  override on<Name extends keyof WorldEvents>(
    name: Name,
    handler: (event: WorldEvents[Name]) => void,
  ): () => void;
  override on<Name extends keyof MatterEvents>(
    name: Name,
    handler: MatterHandler<Name>,
    context?: unknown,
  ): () => void;
  override on(name: string, handler: (...args: never[]) => void, context?: unknown): () => void {
    if (!MATTER_EVENTS.includes(name)) return super.on(name as keyof WorldEvents, handler as () => void);
    this.emitter.on(name, checkFunction(handler, 'handler'), context);
    return () => void this.emitter.off(name, handler, context);
  }

  /** Hears one of Matter's events once. */
  once<Name extends keyof MatterEvents>(name: Name, handler: MatterHandler<Name>, context?: unknown): this {
    this.emitter.once(checkChoice(name, 'name', MATTER_EVENTS), checkFunction(handler, 'handler'), context);
    return this;
  }

  /** Stops a handler, or all of them, from hearing one of Matter's events. */
  off<Name extends keyof MatterEvents>(name: Name, handler?: MatterHandler<Name>, context?: unknown): this {
    this.emitter.off(checkChoice(name, 'name', MATTER_EVENTS), handler, context);
    return this;
  }

  /** @internal */
  makeBody({ options, fields }: BodyPlan, x: number, y: number): CaromBody {
    const body = this.createBody({ ...options, position: [checkNumber(x, 'x'), checkNumber(y, 'y')] });
    // Within `speculate`, no handler hears of it.
    adoptBody(body);
    return Object.assign(body as CaromBody, fields);
  }

  /** @internal */
  runFrame(seconds: number): void {
    for (const [body, layer] of this.#layers) {
      if (body.removed) this.#layers.delete(body);
      else layer.refresh();
    }
    try {
      const due = Math.min(seconds * this.#timeScale, this.#longestFrame);
      this.links.advance(this.#isPaused ? 0 : due, () => this.#isPaused);
    } finally {
      this.links.isStepping = false;
    }
  }

  /** @internal */
  drawFrame(): void {
    this.#debugView?.draw(this);
  }

  /** @internal Empties it, for the sake of a game that still holds it. */
  clearAll(): void {
    this.emitter.removeAllListeners();
    this.rules.clear();
    this.#layers.clear();
    this.drawDebug = false;
    for (const body of this.bodies as CaromBody[]) body.destroy();
  }

  #makeBounds(options: BoundsOptions): void {
    const shape = makeWalls(this.scene, options);
    this.#bounds?.remove();
    this.#bounds = this.makeBody({ options: { type: 'static', shape }, fields: { label: 'bounds' } }, 0, 0);
  }

  #combineFilters(): void {
    const [own, { rules }] = [this.#ownFilter, this];
    super.shouldCollide = rules.isFiltering ? (a, b) => (!own || own(a, b)) && rules.allows(a, b) : own;
  }
}

/** The body of a game object, or a body itself. */
export function checkBody(item: unknown, name: string): CaromBody {
  const body = item instanceof Phaser.GameObjects.GameObject ? item.body : item;
  return body instanceof CaromBody ? body : refuse(item, name, 'a body, or a game object that has one');
}
