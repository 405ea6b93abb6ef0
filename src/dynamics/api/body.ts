import {
  checkBoolean,
  checkChoice,
  checkNumber,
  checkOptions,
  checkRange,
  checkVector,
} from '../../math/checks.js';
import type { MassData, Vec2, Vec2Like } from '../../math/vector.js';
import type { Shape } from '../../shapes/shape.js';
import type { ColliderOptions } from './collider-options.js';
import type { Collider } from './collider.js';
import { type BodyContact, listContacts } from './list-contacts.js';
import type { BodyEvents } from './events.js';
import { Listeners } from './listeners.js';
import { MAX_MASS, MIN_MASS } from '../state/limits.js';
import type { Simulation } from '../simulation.js';
import { sleep, wake } from '../islands/sleep.js';
import { BodyFrame } from './body-frame.js';
import { BODY_TYPES, type BodyType } from './body-options.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { addCollider, changeSetting, scaleMass, setMassData } from '../bodies/changes.js';
import { removeBody, setEnabled, setType, teleport } from '../bodies/lifecycle.js';
import { applyPush, sendTo, setMotion } from '../bodies/push.js';

const ZERO: Readonly<Vec2> = [0, 0];

/** A rigid body. `world.createBody` makes them. Vector getters return copies: assign a whole vector to change one. */
export class Body extends BodyFrame {
  /** Yours to use. */
  userData: unknown = undefined;
  /** @internal In id order. Replaced, never changed. */
  colliderList: readonly Collider[] = [];
  /** @internal */
  listeners: Listeners | undefined = undefined;

  /** Its colliders, oldest first. Safe to loop over while removing. */
  get colliders(): readonly Collider[] {
    return Object.freeze(this.colliderList);
  }

  /** Of its origin. Assigning teleports it, wakes its neighbours and resets interpolation. */
  get position(): Readonly<Vec2> {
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
  get velocity(): Readonly<Vec2> {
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
    return this.flags & BodyFlag.Dynamic
      ? 'dynamic'
      : this.flags & BodyFlag.Kinematic
        ? 'kinematic'
        : 'static';
  }
  set type(value: BodyType) {
    setType(this.edit(), this.slot, checkChoice(value, 'type', BODY_TYPES));
  }

  /** Static and disabled bodies are never awake. Assigning wakes, or puts to sleep, the whole island. */
  get awake(): boolean {
    return (this.flags & BodyFlag.Awake) !== 0;
  }
  set awake(value: boolean) {
    const sim = this.edit();
    if (checkBoolean(value, 'awake')) wake(sim, this.slot);
    else if (this.awake) sleep(sim, this.slot);
  }

  /** A disabled body does not move, collide or show in queries, and its joints do nothing. */
  get enabled(): boolean {
    return !(this.flags & BodyFlag.Disabled);
  }
  set enabled(value: boolean) {
    setEnabled(this.edit(), this.slot, checkBoolean(value, 'enabled'));
  }

  /** In kilograms; zero unless it is dynamic. Assigning scales the inertia too, and holds when colliders change. */
  get mass(): number {
    return this.flags & BodyFlag.Dynamic ? this.read(BodyField.Mass) : 0;
  }
  set mass(value: number) {
    scaleMass(this.edit(), this.slot, checkRange(value, 'mass', MIN_MASS, MAX_MASS));
  }

  /** About its centre of mass; zero if nothing can turn it. */
  get inertia(): number {
    return this.read(BodyField.InverseInertia) > 0 ? this.read(BodyField.Inertia) : 0;
  }

  /** The velocity falls by a factor of e in `1 / linearDamping` seconds. */
  get linearDamping(): number {
    return this.read(BodyField.LinearDamping);
  }
  set linearDamping(value: number) {
    changeSetting(this, 'linearDamping', value);
  }

  /** The same for spin. */
  get angularDamping(): number {
    return this.read(BodyField.AngularDamping);
  }
  set angularDamping(value: number) {
    changeSetting(this, 'angularDamping', value);
  }

  /** How much of the world's gravity it feels. */
  get gravityScale(): number {
    return this.read(BodyField.GravityScale);
  }
  set gravityScale(value: number) {
    changeSetting(this, 'gravityScale', value);
  }

  /** A constant deceleration, for a table or floor seen from above. */
  get groundFriction(): number {
    return this.read(BodyField.GroundFriction);
  }
  set groundFriction(value: number) {
    changeSetting(this, 'groundFriction', value);
  }

  /** Whether it is kept from turning. */
  get fixedRotation(): boolean {
    return (this.flags & BodyFlag.FixedRotation) !== 0;
  }
  set fixedRotation(value: boolean) {
    changeSetting(this, 'fixedRotation', value);
  }

  /** Whether it may fall asleep. */
  get allowSleep(): boolean {
    return (this.flags & BodyFlag.AllowSleep) !== 0;
  }
  set allowSleep(value: boolean) {
    changeSetting(this, 'allowSleep', value);
  }

  /** Whether it never passes through dynamic bodies either. */
  get bullet(): boolean {
    return (this.flags & BodyFlag.Bullet) !== 0;
  }
  set bullet(value: boolean) {
    changeSetting(this, 'bullet', value);
  }

  /** Whether it stays at its first impact until the step ends. */
  get stopAtImpact(): boolean {
    return (this.flags & BodyFlag.StopAtImpact) !== 0;
  }
  set stopAtImpact(value: boolean) {
    changeSetting(this, 'stopAtImpact', value);
  }

  /** Pushes all through the next step, at a point in the world or at the centre of mass. */
  applyForce(force: Vec2Like, worldPoint?: Vec2Like): void {
    this.push('force', force, worldPoint, false);
  }

  /** Changes the velocity at once, as a blow at a point in the world or at the centre of mass would. */
  applyImpulse(impulse: Vec2Like, worldPoint?: Vec2Like): void {
    this.push('impulse', impulse, worldPoint, true);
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
  setMassData(data: Omit<MassData, 'centroid'> & { centroid: Vec2Like }): void {
    const { mass, inertia, centroid } = checkOptions(data, 'data', ['mass', 'inertia', 'centroid']);
    setMassData(this.edit(), this.slot, {
      mass: checkRange(mass, 'mass', MIN_MASS, MAX_MASS),
      inertia: checkRange(inertia, 'inertia', 0, MAX_MASS * MAX_MASS),
      centroid: checkVector(centroid, 'centroid'),
    });
  }

  /** Has a kinematic body arrive at this pose in the next step, pushing what is in its way, and stop there. */
  moveTo(position: Vec2Like, rotation: number = this.rotation): void {
    const sim = this.edit();
    if (this.type !== 'kinematic') {
      throw new TypeError(
        `moveTo needs a kinematic body, but body ${this.id} is ${this.type}. Set its position or velocity`,
      );
    }
    sendTo(sim, this.slot, checkVector(position, 'position'), checkNumber(rotation, 'rotation'));
  }

  /** Adds a copy of `shape`, whose placement is its offset on the body. */
  addCollider(shape: Shape, options: ColliderOptions & { userData?: unknown } = {}): Collider {
    return addCollider(this.edit(), this, shape, options);
  }

  /** The solid colliders that it touches, in the order of their ids. */
  getContacts(): BodyContact[] {
    return this.removed ? [] : listContacts(this.sim, this.slot);
  }

  /** Hears this body's events, with it as `bodyA`. Returns the function that unsubscribes. */
  on<Name extends keyof BodyEvents>(name: Name, handler: (event: BodyEvents[Name]) => void): () => void {
    const unsubscribe = (this.listeners ??= new Listeners(false)).add(name, handler);
    this.sim.events.bodyTopics |= this.listeners.topics;
    return unsubscribe;
  }

  /** Takes it out of the world, with its colliders and joints. Safe twice, and in any handler. */
  remove(): void {
    if (!this.removed) removeBody(this.edit(), this);
  }

  /** @internal Throws if it may not be changed. */
  edit(): Simulation {
    if (this.removed) throw new Error(`Body ${this.id} has been removed, and cannot be changed`);
    this.sim.checkIdle();
    return this.sim;
  }

  private push(name: string, value: Vec2Like, worldPoint: Vec2Like | undefined, isImpulse: boolean): void {
    const vector = checkVector(value, name);
    const point = worldPoint === undefined ? undefined : checkVector(worldPoint, 'worldPoint');
    applyPush(this.edit(), this.slot, { vector, point, turn: 0, name }, isImpulse);
  }
}
