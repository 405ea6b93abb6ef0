import {
  checkBoolean,
  checkChoice,
  checkNumber,
  checkOptions,
  checkRange,
  checkVector,
} from '../../math/checks.js';
import type { MassData, Vec2, Vec2Like } from '../../math/vector.js';
import { checkShape, type Shape } from '../../shapes/shape.js';
import type { UserDataOf } from '../../shapes/user-data.js';
import { collidersOf } from '../bodies/attach-collider.js';
import { scaleMass, setMassData } from '../bodies/changes.js';
import { addCollider } from '../bodies/collider-changes.js';
import { removeBody, setEnabled, setType, teleport } from '../bodies/lifecycle.js';
import { setBodyOption } from '../bodies/options.js';
import { applyPush, sendTo, setMotion } from '../bodies/push.js';
import { sleep, wake } from '../islands/sleep.js';
import { listContacts } from '../queries/list-contacts.js';
import { BODY_OPTIONS, type BodyProperties } from '../state/body-options.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import {
  checkColliderOptions,
  COLLIDER_OPTIONS,
  type ColliderOptions,
  type ColliderProperties,
  mirrorOptions,
} from '../state/collider-options.js';
import { noteFluid } from '../state/fluid.js';
import { MAX_MASS, MIN_MASS } from '../state/limits.js';
import { type Cell, decodeOption, type OptionEntry, Storage } from '../state/option-table.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { withAccessors } from './accessors.js';
import { readFromColliders, writeToColliders } from './all-colliders.js';
import { announceBody } from './body-changes.js';
import { BodyFrame } from './body-frame.js';
import { type Collider, ColliderHandle } from './collider.js';
import type { BodyContact, BodyEvents } from './events.js';
import { Listeners } from './listeners.js';
import { unboxed } from './handle-table.js';
import { checkMadeBy } from './misuse.js';
import { pickFields } from './printable.js';
import { contactListScratch } from './workspace.js';
import type { WorldCore } from './world-core.js';

const ZERO: Readonly<Vec2> = [0, 0];

/** Dynamic bodies are moved by forces and contacts, kinematic ones by you, and static ones not at all. */
export type BodyType = 'dynamic' | 'static' | 'kinematic';

/** @internal The keys that `addCollider` takes. */
export const COLLIDER_KEYS = /* @__PURE__ */ (() => [...COLLIDER_OPTIONS.entries.keys(), 'userData'])();

const BODY_TYPES: readonly BodyType[] = ['dynamic', 'static', 'kinematic'];

/** Checks a type of body, and returns the flag that it carries. */
export function checkBodyType(value: unknown): number {
  const type = checkChoice(value, 'type', BODY_TYPES);
  return type === 'dynamic' ? BodyFlag.Dynamic : type === 'kinematic' ? BodyFlag.Kinematic : 0;
}

export interface Body
  extends
    BodyProperties,
    Omit<ColliderProperties, keyof BodyProperties | 'oneWay'>,
    Pick<ColliderOptions, 'oneWay'> {}

/**
 * A rigid body. `world.createBody` makes them. Vector getters return copies: assign a whole vector to change one.
 * Assigning an option of colliders, such as `friction`, sets it on all of them. Reading one gives that of the oldest.
 */
export class Body extends BodyFrame {
  /** Yours to use. */
  userData: UserDataOf<'body'> = undefined;
  /** @internal */
  readonly worldCore: WorldCore;
  /** @internal */
  listeners: Listeners | undefined = undefined;
  /** @internal Its colliders in id order, or undefined from a change until they are next needed. */
  cachedColliders: readonly Collider[] | undefined = undefined;

  /** Throws. Call `world.createBody`. */
  constructor(useCreateBody: never);
  /** @internal */
  constructor(id: number, core: WorldCore);
  constructor(id: number, core?: WorldCore) {
    checkMadeBy(id, core, new.target, 'world.createBody');
    super(unboxed(id), (core as WorldCore).state, NONE);
    this.worldCore = core as WorldCore;
  }

  /** Its colliders, oldest first. Safe to loop over while removing. */
  get colliders(): readonly Collider[] {
    return Object.freeze(this.colliderList);
  }

  /** Of its origin. Assigning teleports it, wakes its neighbours and resets interpolation. */
  get position(): Vec2 {
    return [this.x, this.y];
  }
  set position(value: Vec2Like) {
    teleport(this.edit(), this.slot, checkVector(value, 'position'), this.rotation);
  }

  /** In radians, about its origin. It accumulates past a full turn. Assigning teleports it. */
  get rotation(): number {
    return this.read(BodyField.Angle);
  }
  set rotation(value: number) {
    teleport(this.edit(), this.slot, this.position, checkNumber(value, 'rotation'));
  }

  /** Of its centre of mass. A static body ignores it. */
  get velocity(): Vec2 {
    return [this.read(BodyField.VelocityX) + 0, this.read(BodyField.VelocityY) + 0];
  }
  set velocity(value: Vec2Like) {
    const velocity = checkVector(value, 'velocity');
    setMotion(this.edit(), this.slot, velocity[0], velocity[1], this.angularVelocity);
  }

  /** In radians a second. A static body ignores it, as does one with `fixedRotation`. */
  get angularVelocity(): number {
    return this.read(BodyField.Spin) + 0;
  }
  set angularVelocity(value: number) {
    const spin = checkNumber(value, 'angularVelocity');
    setMotion(this.edit(), this.slot, this.read(BodyField.VelocityX), this.read(BodyField.VelocityY), spin);
  }

  /** Changing it ends the body's contacts, which begin again in the next step. */
  get type(): BodyType {
    return this.flagBits & BodyFlag.Dynamic
      ? 'dynamic'
      : this.flagBits & BodyFlag.Kinematic
        ? 'kinematic'
        : 'static';
  }
  set type(value: BodyType) {
    setType(this.edit(), this.slot, checkBodyType(value));
  }

  /** Static and disabled bodies are never awake. Assigning wakes, or puts to sleep, the whole island. */
  get awake(): boolean {
    return (this.flagBits & BodyFlag.Awake) !== 0;
  }
  set awake(value: boolean) {
    const state = this.edit();
    if (checkBoolean(value, 'awake')) wake(state, this.slot);
    else if (this.awake) sleep(state, this.slot);
  }

  /** A disabled body does not move, collide or show in queries, and its joints do nothing. */
  get enabled(): boolean {
    return !(this.flagBits & BodyFlag.Disabled);
  }
  set enabled(value: boolean) {
    const state = this.edit();
    if (!checkBoolean(value, 'enabled')) state.hooks.disturbZones?.(state, this.slot);
    setEnabled(state, this.slot, value);
  }

  /** In kilograms; zero unless it is dynamic. Assigning scales the inertia too, and holds when colliders change. */
  get mass(): number {
    return this.flagBits & BodyFlag.Dynamic ? this.read(BodyField.Mass) : 0;
  }
  set mass(value: number) {
    scaleMass(this.edit(), this.slot, checkRange(value, 'mass', MIN_MASS, MAX_MASS));
  }

  /** About its centre of mass; zero if nothing can turn it. */
  get inertia(): number {
    return this.read(BodyField.InverseInertia) > 0 ? this.read(BodyField.Inertia) : 0;
  }

  /** Pushes all through the next step, at a point in the world or at the centre of mass. */
  applyForce(force: Vec2Like, worldPoint?: Vec2Like): void {
    this.takePush('force', force, worldPoint, false);
  }

  /** Changes the velocity at once, as a blow at a point in the world or at the centre of mass would. */
  applyImpulse(impulse: Vec2Like, worldPoint?: Vec2Like): void {
    this.takePush('impulse', impulse, worldPoint, true);
  }

  /** Turns all through the next step. */
  applyTorque(torque: number): void {
    applyPush(
      this.edit(),
      this.slot,
      { vector: ZERO, point: undefined, turn: checkNumber(torque, 'torque'), name: 'torque' },
      false,
    );
  }

  /** Changes the angular velocity at once. */
  applyAngularImpulse(impulse: number): void {
    applyPush(
      this.edit(),
      this.slot,
      { vector: ZERO, point: undefined, turn: checkNumber(impulse, 'impulse'), name: 'impulse' },
      true,
    );
  }

  /** Sets the mass, the inertia and the centroid, in the body's frame, until its colliders' mass next changes. */
  setMassData(massData: Omit<MassData, 'centroid'> & { centroid: Vec2Like }): void {
    const { mass, inertia, centroid } = checkOptions(massData, 'massData', ['mass', 'inertia', 'centroid']);
    setMassData(this.edit(), this.slot, {
      mass: checkRange(mass, 'mass', MIN_MASS, MAX_MASS),
      inertia: checkRange(inertia, 'inertia', 0, MAX_MASS * MAX_MASS),
      centroid: this.applyScale(checkVector(centroid, 'centroid')),
    });
  }

  /** Has a kinematic body arrive at this pose in the next step, pushing what is in its way, and stop there. */
  moveTo(position: Vec2Like, rotation: number = this.rotation): void {
    const state = this.edit();
    if (this.type !== 'kinematic') {
      throw new TypeError(
        `moveTo needs a kinematic body, but body ${this.id} is ${this.type}. Set its position or velocity`,
      );
    }
    sendTo(state, this.slot, checkVector(position, 'position'), checkNumber(rotation, 'rotation'));
  }

  /** Adds a copy of `shape`, whose placement is its offset on the body. */
  addCollider(shape: Shape, options: ColliderOptions & { userData?: UserDataOf<'collider'> } = {}): Collider {
    const state = this.edit();
    const geometry = state.colliders.table.find(checkShape(shape, 'shape'), this.scale);
    const { userData = shape.userData } = checkOptions(options, 'options', COLLIDER_KEYS);
    return this.adoptCollider(
      addCollider(state, this.slot, {
        geometry,
        options: mirrorOptions(
          checkColliderOptions(COLLIDER_OPTIONS.check(options), state.hooks),
          this.scale,
        ),
      }),
      userData,
    );
  }

  /**
   * Cuts it along the line through `a` and `b`, in the world. It keeps the part on the left of the line when y points up, and
   * is returned with a new body for the rest. They keep its materials, mass and momentum. A miss returns it alone.
   * In a world of `carom/core`, call `splitBody(body, a, b)`.
   */
  split(a: Vec2Like, b: Vec2Like): Body[] {
    return this.worldCore.findMethod('splitBody')(this, a, b);
  }

  /** The solid colliders that it touches, in the order of their ids. */
  getContacts(): BodyContact[] {
    if (this.removed) return [];
    return listContacts(this.sim, contactListScratch, this.slot).map((pair) => {
      const colliderA = this.worldCore.colliders.at(pair.colliderA);
      const colliderB = this.worldCore.colliders.at(pair.colliderB);
      return { bodyA: this, bodyB: colliderB.body, ...pair, colliderA, colliderB };
    });
  }

  /** Hears this body's events, with it as `bodyA`. Returns the function that unsubscribes. */
  on<Name extends keyof BodyEvents>(name: Name, handler: (event: BodyEvents[Name]) => void): () => void {
    return (this.listeners ??= new Listeners(this.worldCore, false, () => this.publishTopics())).add(
      name,
      handler,
    );
  }

  /** Takes it out of the world, with its colliders and joints. Safe twice, and in any handler. */
  remove(): void {
    if (this.removed) return;
    const state = this.edit();
    const { worldCore: core, colliderList } = this;
    this.keepLastState();
    for (const collider of colliderList) collider.keepLastState();
    state.hooks.disturbZones?.(state, this.slot);
    removeBody(state, this.slot);
    core.retireJoints();
    for (const collider of colliderList) core.colliders.retire(collider);
    core.bodies.retire(this);
    announceBody(core, 'bodyRemoved', this);
  }

  toJSON(): Record<string, unknown> {
    return pickFields<Body>(
      this,
      'id',
      'type',
      'position',
      'rotation',
      'velocity',
      'angularVelocity',
      'mass',
    );
  }

  /** @internal */
  override keepLastState(): void {
    super.keepLastState();
    this.cachedColliders = this.colliderList;
  }

  /** @internal */
  standFor(slot: number): void {
    this.slot = slot;
    this.last = undefined;
    this.publishTopics();
  }

  /** @internal Makes the handle of a collider that has just been put on it. */
  adoptCollider(slot: number, userData: unknown): Collider {
    const collider = new ColliderHandle(this.sim.colliders.id(slot), this);
    noteFluid(this.sim.colliders, slot);
    collider.userData = userData;
    this.cachedColliders = undefined;
    return this.worldCore.colliders.add(collider, slot);
  }

  /** @internal */
  get colliderList(): readonly Collider[] {
    if (this.removed) return this.cachedColliders ?? [];
    return (this.cachedColliders ??= collidersOf(this.sim, this.slot).map((slot) =>
      this.worldCore.colliders.at(slot),
    ));
  }

  /** @internal */
  readCell({ storage, field }: Cell): number {
    if (storage === Storage.Double) return this.read(field);
    return storage === Storage.Word ? this.readWord(field) : +((this.flagBits & field) !== 0);
  }

  /** @internal */
  readOption(option: OptionEntry): unknown {
    if (option.table === COLLIDER_OPTIONS) return readFromColliders(this, option);
    return decodeOption(option, this, this.sim.settings);
  }

  /** @internal */
  writeOption(option: OptionEntry, value: unknown): void {
    if (option.table === COLLIDER_OPTIONS) writeToColliders(this, option, value);
    else setBodyOption(this.edit(), this.slot, option, value);
  }

  /** @internal Throws if it may not be changed. */
  edit(): State {
    if (this.removed) throw new Error(`Body ${this.id} has been removed, and cannot be changed`);
    return this.worldCore.edit();
  }

  /** Tells the state which events it has handlers for, so that the step records no others. */
  private publishTopics(): void {
    if (!this.removed) this.sim.events.setBodyTopics(this.slot, this.listeners?.topics ?? 0);
  }

  private takePush(
    name: string,
    value: Vec2Like,
    worldPoint: Vec2Like | undefined,
    isImpulse: boolean,
  ): void {
    const vector = checkVector(value, name);
    const point = worldPoint === undefined ? undefined : checkVector(worldPoint, 'worldPoint');
    applyPush(this.edit(), this.slot, { vector, point, turn: 0, name }, isImpulse);
  }
}

/** @internal `Body`, with the accessors of its colliders' options and of its own. */
export const BodyHandle = /* @__PURE__ */ (() =>
  withAccessors(Body, [...COLLIDER_OPTIONS.entries, ...BODY_OPTIONS.entries]))();
