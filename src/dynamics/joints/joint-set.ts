import type { IntList } from '../../math/buffers.js';
import type { Simulation } from '../simulation.js';

/** The joints of one world. Bodies that have any carry `BodyFlag.Jointed`. */
export class JointSet {
  constructor(readonly sim: Simulation) {}

  /** Whether a joint keeps two bodies from colliding. */
  keepsApart(_bodyA: number, _bodyB: number): boolean {
    return false;
  }

  /** Appends the slots of the bodies that are joined to this one. */
  listLinked(_body: number, _out: IntList): void {}

  /** Before contacts are updated: wakes the sleepers that are joined to a moving kinematic body. */
  wakeDriven(): void {}

  /** Puts the awake joints and their bodies in the solver, and returns whether there are any. */
  prepare(): boolean {
    return false;
  }

  /** The warm start and the pass with bias of one sub-step. */
  push(_isFirst: boolean): void {}

  /** The pass without bias, after the bodies have moved. */
  relax(): void {}

  /** Keeps the impulses. */
  finish(): void {}

  /** After the step, before its events: removes the joints that have broken. */
  removeBroken(): void {}

  /** A body has been teleported, enabled or disabled, or has a new type or mass: wakes what is joined to it. */
  bodyChanged(_body: number): void {}

  /** Removes the joints of a body that is being removed. */
  bodyRemoved(_body: number): void {}
}
