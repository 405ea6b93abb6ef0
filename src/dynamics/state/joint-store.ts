import { grow, type IntList, NO_DOUBLES } from '../../math/buffers.js';
import { BodyField, BodyFlag } from './body-store.js';
import { refreshContacts } from '../contacts/refresh.js';
import type { Simulation } from '../simulation.js';
import { wake } from '../islands/sleep.js';
import { NONE, Slots } from './slots.js';
import { Softness } from '../solver/softness.js';
import { JOINT_DAMPING_RATIO, JOINT_PERIOD } from './tuning.js';
import { HingeBlocks } from '../solver/hinge-blocks.js';
import type { Joint } from '../api/joints/joint.js';
import { Plan } from '../solver/plan.js';
import { Family, JointField } from './joint-record.js';
import { beginRows, measureRows, rowJoints, solveRows } from '../solver/row-solver.js';

const FAMILIES: Partial<Record<Joint['type'], Family>> = {
  revolute: Family.Hinge,
  mouse: Family.Indirect,
  pulley: Family.Indirect,
  gear: Family.Indirect,
};

/** The joints of one world. Bodies that have any carry `BodyFlag.Jointed`. */
export class JointStore {
  /** The records. Within the engine, a joint goes by the offset of its record. */
  data = NO_DOUBLES;
  /** In id order. */
  readonly byId = new Map<number, Joint>();
  /** A frozen copy of `byId`'s values, dropped at each change. */
  list: readonly Joint[] | undefined = undefined;
  nextId = 1;
  readonly softness = new Softness();
  readonly plan = new Plan();
  private readonly handles: (Joint | undefined)[] = [];
  private readonly slots = new Slots();
  /** By body slot: its joints, in id order. */
  readonly ofBody: number[][] = [];
  private readonly broken: Joint[] = [];
  private readonly hinges = new HingeBlocks();

  constructor(readonly sim: Simulation) {}

  handle(at: number): Joint {
    return this.handles[(at / JointField.Size) | 0] as Joint;
  }

  /** Takes in a joint whose id is above all others. Wakes nothing. */
  add(joint: Joint): void {
    const { ofBody } = this;
    const slot = this.slots.take();
    const at = (joint.at = slot * JointField.Size);
    const ends = [joint.bodyA.slot, joint.bodyB.slot];
    this.data = grow(this.data, at + JointField.Size);
    this.data.set(joint.own as number[], at);
    this.data.set([...ends, FAMILIES[joint.type] ?? Family.Direct, 0], at);
    if (joint.type === 'gear')
      joint.parents = joint.readPair(JointField.JointA).map((id) => this.byId.get(id) as Joint);
    this.handles[slot] = joint;
    this.byId.set(joint.id, joint);
    this.list = joint.own = undefined;
    this.plan.isStale = true;
    for (const body of ends) {
      while (ofBody.length <= body) ofBody.push(NO_JOINTS);
      if (ofBody[body] === NO_JOINTS) ofBody[body] = [at];
      else if (ofBody[body].at(-1) !== at) ofBody[body].push(at);
      this.sim.bodies.setFlag(body, BodyFlag.Jointed, true);
    }
  }

  /** Removes a joint and the gears that it drives, and lets its bodies move and collide. */
  remove(joint: Joint): void {
    if (joint.removed) return;
    this.wakeBodies(joint);
    this.release(joint);
    if (!joint.collideConnected) this.refreshPair(joint);
    // A gear shares a body with each of its joints.
    for (const at of [...this.ofBody[joint.bodyA.slot], ...this.ofBody[joint.bodyB.slot]]) {
      const other = this.handle(at) as Joint | undefined;
      if (other?.parents?.includes(joint)) this.remove(other);
    }
  }

  /** Removes all joints, and wakes nothing. */
  clear(): void {
    for (const joint of [...this.byId.values()].reverse()) this.release(joint);
  }

  wakeBodies({ bodyA, bodyB }: Joint): void {
    for (const { slot, flags } of [bodyA, bodyB]) if (flags & BodyFlag.Dynamic) wake(this.sim, slot);
  }

  /** Has the two bodies of a joint looked at again, to see whether they collide. */
  refreshPair({ bodyA, bodyB }: Joint): void {
    // A body that is not dynamic may hold a whole level.
    refreshContacts(this.sim, (bodyB.flags & BodyFlag.Dynamic ? bodyB : bodyA).slot);
  }

  /** Whether a joint keeps two bodies from colliding. */
  keepsApart(bodyA: number, bodyB: number): boolean {
    const body = this.ofBody[bodyA].length < this.ofBody[bodyB].length ? bodyA : bodyB;
    const joints = this.ofBody[body];
    for (let i = 0; i < joints.length; i++) {
      const isBetween = this.otherBody(joints[i], body) === bodyA + bodyB - body;
      if (isBetween && this.data[joints[i] + JointField.CollideConnected] === 0) return true;
    }
    return false;
  }

  /** Appends the slots of the bodies that are joined to this one. */
  listLinked(body: number, out: IntList): void {
    const joints = this.ofBody[body];
    for (let i = 0; i < joints.length; i++) out.push(this.otherBody(joints[i], body));
  }

  /** Before contacts are updated: wakes the sleepers that are joined to a moving kinematic body. */
  wakeDriven(): void {
    const { bodies } = this.sim;
    const driver = BodyFlag.Kinematic | BodyFlag.Jointed;
    for (let i = this.byId.size > 0 ? bodies.awake.count : 0; i-- > 0;) {
      const body = bodies.awake.items[i];
      if ((bodies.flags(body) & driver) === driver && bodies.isMoving(body)) this.wakeLinked(body);
    }
  }

  /** Puts the awake joints and their bodies in the solver, and returns whether there are any. */
  prepare(): boolean {
    if (this.byId.size === 0) return false;
    const { sim } = this;
    const { subStep } = sim.solver;
    this.softness.set(1 / (JOINT_PERIOD * subStep), JOINT_DAMPING_RATIO, subStep);
    this.plan.update(sim);
    beginRows(sim);
    this.hinges.pack(sim, this.plan.hinges);
    sim.solver.kernel.run.turnHinges(this.hinges.first, 0);
    return this.hinges.first + rowJoints.count > 0;
  }

  /** The pass with bias of one sub-step. */
  push(): void {
    this.sim.solver.kernel.run.solveHinges(this.hinges.first, this.softness.rate, this.softness.give);
    solveRows(this.sim, true);
  }

  /** The pass without bias, after the bodies have moved. */
  relax(): void {
    const { kernel, subStep } = this.sim.solver;
    kernel.run.turnHinges(this.hinges.first, subStep);
    measureRows(this.sim);
    kernel.run.solveHinges(this.hinges.first, 0, 0);
    solveRows(this.sim, false);
  }

  /** Keeps the impulses, and notes what has broken. */
  finish(): void {
    const { sim } = this;
    this.hinges.unpack(sim);
    for (let i = 0; i < rowJoints.count; i += 2) this.review(rowJoints.items[i]);
  }

  /** Acts on what a joint has borne in this step. */
  review(at: number): void {
    const { sim, data } = this;
    this.checkLoad(at);
    // However slowly a motor runs, its bodies do not rest until something stalls it.
    const spare =
      data[at + JointField.MotorStrength] * sim.solver.subStep - Math.abs(data[at + JointField.MotorImpulse]);
    if (data[at + JointField.MotorSpeed] === 0 || spare <= 0) return;
    for (let side = at + JointField.SlotA; side <= at + JointField.SlotB; side++) {
      const body = data[side] | 0;
      if (sim.bodies.flags(body) & BodyFlag.Dynamic)
        sim.bodies.data[body * BodyField.Size + BodyField.RestTime] = 0;
    }
  }

  /** Notes a joint as broken if its reaction is more than it can bear. */
  private checkLoad(at: number): void {
    const { data } = this;
    const { timeStep } = this.sim.settings;
    const x = data[at + JointField.ReactionX];
    const y = data[at + JointField.ReactionY];
    const turn = Math.abs(data[at + JointField.ReactionTurn]);
    const most = data[at + JointField.BreakForce] * timeStep;
    if (!(x * x + y * y + turn < Infinity)) this.forgetImpulses(at);
    else if (x * x + y * y > most * most || turn > data[at + JointField.BreakTorque] * timeStep) {
      this.broken.push(this.handle(at));
    }
  }

  /** After the step, before its events: removes the joints that have broken. */
  removeBroken(): void {
    if (this.broken.length === 0) return;
    for (const joint of this.broken.splice(0).sort((a, b) => a.id - b.id)) {
      this.remove(joint);
      this.sim.events.raise('jointBreak', { joint, bodyA: joint.bodyA, bodyB: joint.bodyB }, this.sim.now);
    }
  }

  /** A body has been teleported, enabled or disabled, or has a new type or mass: wakes what is joined to it. */
  bodyChanged(body: number): void {
    this.plan.isStale = true;
    this.wakeLinked(body);
    if (this.sim.bodies.flags(body) & BodyFlag.Disabled)
      for (const at of this.ofBody[body]) this.forgetImpulses(at);
  }

  /** Removes the joints of a body that is being removed. */
  bodyRemoved(body: number): void {
    const joints = this.ofBody[body];
    while (joints.length > 0) this.remove(this.handle(joints[joints.length - 1]));
  }

  /** The slot of a joint's other body. */
  otherBody(at: number, body: number): number {
    return (this.data[at + JointField.SlotA] + this.data[at + JointField.SlotB] - body) | 0;
  }

  private wakeLinked(body: number): void {
    const joints = this.ofBody[body];
    for (let i = 0; i < joints.length; i++) {
      const other = this.otherBody(joints[i], body);
      if (this.sim.bodies.flags(other) & BodyFlag.Dynamic) wake(this.sim, other);
    }
  }

  private forgetImpulses(at: number): void {
    const { data } = this;
    data.fill(0, at + JointField.FirstImpulse, at + JointField.ReactionTurn + 1);
    data[at + JointField.LimitImpulse] =
      data[at + JointField.MotorImpulse] =
      data[at + JointField.SpringImpulse] =
        0;
  }

  private release(joint: Joint): void {
    const { at } = joint;
    const own = (joint.own = Array.from(this.data.subarray(at, at + JointField.Size)));
    for (const body of new Set([own[JointField.SlotA], own[JointField.SlotB]])) {
      const joints = this.ofBody[body];
      joints.splice(joints.lastIndexOf(at), 1);
      this.sim.bodies.setFlag(body, BodyFlag.Jointed, joints.length > 0);
    }
    this.byId.delete(joint.id);
    this.list = this.handles[at / JointField.Size] = undefined;
    this.slots.release(at / JointField.Size);
    this.plan.isStale = true;
    joint.at = NONE;
  }
}

/** Shared by the bodies that have never had a joint. */
const NO_JOINTS: number[] = [];
