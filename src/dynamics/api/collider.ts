import { refuse } from '../../math/checks.js';
import type { Vec2, Vec2Like } from '../../math/vector.js';
import { decodeShape } from '../../shapes/encoding.js';
import { checkShape, type Shape } from '../../shapes/shape.js';
import { BodyFlag } from '../state/body-store.js';
import type { Body } from './body.js';
import { editColliders, followCollider } from '../bodies/changes.js';
import { checkMass } from '../bodies/mass.js';
import { dropContacts } from '../contacts/refresh.js';
import type { Simulation } from '../simulation.js';
import { NONE } from '../state/slots.js';
import { detachCollider } from '../bodies/attach-collider.js';
import {
  checkColliderOptions,
  type ColliderSettings,
  type MixingRule,
  readColliderSettings,
  writeColliderSettings,
} from './collider-options.js';
import type { Geometry } from '../state/geometry.js';

/** A shape on a body, with a material and a filter. `createBody` and `body.addCollider` make them. */
export class Collider {
  /** Yours to use. */
  userData: unknown = undefined;
  /** @internal What it was when it was removed. */
  last: ColliderSettings | undefined = undefined;

  /** @internal */
  constructor(
    /** Unique among the colliders of its world, and never reused. */
    readonly id: number,
    /** The body that it is on. */
    readonly body: Body,
    /** @internal NONE once it is removed. */
    public slot: number,
    /** @internal */
    public geometry: Geometry,
  ) {}

  /** Whether it, or its body, has been removed. Its getters then keep their last values, and changes throw. */
  get removed(): boolean {
    return this.slot === NONE;
  }

  /** Kilograms a square metre. */
  get density(): number {
    return this.settings.density;
  }
  set density(value: number) {
    this.change('density', value);
  }

  /** The greatest force along a contact, as a share of the load on it. */
  get friction(): number {
    return this.settings.friction;
  }
  set friction(value: number) {
    this.change('friction', value);
  }

  /** The share of its speed that an impact gives back. */
  get restitution(): number {
    return this.settings.restitution;
  }
  set restitution(value: number) {
    this.change('restitution', value);
  }

  /** How a pair mixes its frictions, if not in the usual way. */
  get frictionRule(): MixingRule | undefined {
    return this.settings.frictionRule;
  }
  set frictionRule(value: MixingRule | undefined) {
    this.change('frictionRule', value);
  }

  /** How a pair mixes its restitutions, if not in the usual way. */
  get restitutionRule(): MixingRule | undefined {
    return this.settings.restitutionRule;
  }
  set restitutionRule(value: MixingRule | undefined) {
    this.change('restitutionRule', value);
  }

  /** The torque against rolling, for each unit of radius and of load. */
  get rollingResistance(): number {
    return this.settings.rollingResistance;
  }
  set rollingResistance(value: number) {
    this.change('rollingResistance', value);
  }

  /** The speed at which the surface runs: clockwise, with y up. */
  get surfaceSpeed(): number {
    return this.settings.surfaceSpeed;
  }
  set surfaceSpeed(value: number) {
    this.change('surfaceSpeed', value);
  }

  /** Whether it only reports overlaps. */
  get sensor(): boolean {
    return this.settings.sensor;
  }
  set sensor(value: boolean) {
    this.change('sensor', value);
  }

  /** The unit vector, in the body's frame, to the only side from which it is solid. */
  get oneWay(): Readonly<Vec2> | undefined {
    return this.settings.oneWay;
  }
  set oneWay(value: Vec2Like | null | undefined) {
    this.change('oneWay', value);
  }

  /** The 32 bits that say what it is. */
  get category(): number {
    return this.settings.category >>> 0;
  }
  set category(value: number) {
    this.change('category', value);
  }

  /** The categories that it meets. */
  get mask(): number {
    return this.settings.mask >>> 0;
  }
  set mask(value: number) {
    this.change('mask', value);
  }

  /** Colliders of one group always meet if it is positive, and never if it is negative. */
  get group(): number {
    return this.settings.group;
  }
  set group(value: number) {
    this.change('group', value);
  }

  /** A copy of its shape, placed where it is in the world. */
  getShape(): Shape {
    const shape = decodeShape(this.geometry.record);
    return shape.setTransform({
      position: this.body.toWorld(shape.position),
      rotation: this.body.rotation + shape.rotation,
    });
  }

  /** Takes a copy of `shape`, whose placement is its offset on the body. */
  setShape(shape: Shape): void {
    const sim = this.edit();
    const { table } = sim.colliders;
    const geometry = table.find(checkShape(shape, 'shape'));
    if (geometry === this.geometry) return;
    checkMass(sim, this.body.type, geometry, this.settings);
    const lost = this.geometry;
    table.retain(geometry);
    table.release(lost);
    this.geometry = geometry;
    sim.colliders.setGeometry(this.slot, geometry);
    this.refresh(true, lost);
  }

  /** Takes it off its body. Safe twice, and in any handler. */
  remove(): void {
    if (this.removed) return;
    detachCollider(this.edit(), this);
    const list = editColliders(this.body);
    list.splice(list.indexOf(this), 1);
    this.refresh(!this.sensor, this.geometry);
  }

  private get settings(): ColliderSettings {
    return this.last ?? readColliderSettings(this.body.sim.colliders, this.slot);
  }

  private edit(): Simulation {
    if (this.removed) throw new Error(`Collider ${this.id} has been removed, and cannot be changed`);
    this.body.sim.checkIdle();
    return this.body.sim;
  }

  private change(key: keyof ColliderSettings, value: unknown): void {
    const sim = this.edit();
    const before = this.settings;
    const type = typeof before[key];
    if (value === undefined && (type === 'number' || type === 'boolean')) refuse(value, key, `a ${type}`);
    const after = checkColliderOptions({ ...before, [key]: value });
    // Normalising a unit vector again may change its last bit.
    if (key !== 'oneWay') after.oneWay = before.oneWay;
    if (String(after[key]) === String(before[key])) return;
    const changesMass = key === 'density' || key === 'sensor';
    if (changesMass) checkMass(sim, this.body.type, this.geometry, after);
    if (key === 'sensor') dropContacts(sim, this.body.slot, this.slot);
    writeColliderSettings(sim.colliders, this.slot, after);
    this.refresh(changesMass);
  }

  private refresh(changesMass: boolean, lost?: Geometry): void {
    const { sim, slot } = this.body;
    if (changesMass) sim.bodies.setFlag(slot, BodyFlag.CustomMass, false);
    followCollider(this, lost);
  }
}
