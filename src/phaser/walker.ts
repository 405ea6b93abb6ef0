import type { CharacterController, CharacterMove, Collider, Vec2, World } from '../index.js';
import { dot } from '../math/vector.js';
import { findSides, type Sides } from './sides.js';

/** What a walker adds to the state of its world. */
export interface WalkerState {
  velocity: Vec2;
  allowGravity: boolean;
  dropThrough: boolean;
  lastMove?: CharacterMove;
  movedInStep: number;
}

/** Gives a character controller what a sprite of Arcade has: a velocity, gravity, and sides that are blocked. */
export class Walker {
  /** In pixels a second, relative to its ground. */
  velocity: Vec2 = [0, 0];
  /** The controller keeps its body's `gravityScale` for itself. */
  allowGravity = true;
  /** Whether the next move passes through one-way platforms. */
  dropThrough = false;
  private lastMove?: CharacterMove;
  /** A checkpoint from `beforeStep` holds that step's move, which must not be made again after a restore. */
  private movedInStep = -1;

  constructor(readonly controller: CharacterController) {}

  get blocked(): Sides {
    const { hits = [], grounded = false, groundNormal } = this.lastMove ?? {};
    const walls = hits.filter(({ normal }) => !this.isGround(normal));
    const sides = findSides(walls.map(({ normal: [x, y] }) => [-x, -y]));
    if (!grounded || !groundNormal) return { ...sides, down: sides.down && !this.controller.up };
    return { ...sides, [groundNormal[1] < 0 ? 'down' : 'up']: true, none: false };
  }

  /** What its last move met. The world raises no contact between a character and scenery. */
  get touched(): Collider[] {
    return this.lastMove?.hits.map(({ collider }) => collider) ?? [];
  }

  /** Forgets what it touched, as after a teleport. */
  leaveGround(): void {
    this.lastMove = undefined;
  }

  save(): WalkerState {
    const { velocity, allowGravity, dropThrough, lastMove, movedInStep } = this;
    return { velocity: [...velocity], allowGravity, dropThrough, lastMove, movedInStep };
  }

  /** Follows a restore of its world. With no `state` it keeps its velocity. */
  load(state?: WalkerState): void {
    const { velocity, allowGravity, dropThrough } = state ?? this;
    this.velocity = [...velocity];
    this.allowGravity = allowGravity;
    this.dropThrough = dropThrough;
    this.lastMove = state?.lastMove;
    this.movedInStep = state?.movedInStep ?? -1;
  }

  /** Moves it by one step. */
  step({ gravity, timeStep, stepCount }: World): void {
    if (this.movedInStep === stepCount) return;
    this.movedInStep = stepCount;
    const { controller, velocity, dropThrough } = this;
    if (this.allowGravity) for (const axis of [0, 1]) velocity[axis] += gravity[axis] * timeStep;
    const move = controller.move([velocity[0] * timeStep, velocity[1] * timeStep], { dropThrough });
    this.lastMove = move;
    this.dropThrough = false;

    // Ground ends a fall, and a ceiling ends a jump. The speed across is the game's to set.
    const { up } = controller;
    if (!up) return;
    const rise = dot(velocity, up);
    const isStopped = rise < 0 ? move.grounded : move.hits.some(({ normal }) => dot(normal, up) < -0.5);
    if (isStopped) for (const axis of [0, 1]) velocity[axis] -= rise * up[axis];
  }

  private isGround(normal: Vec2): boolean {
    const ground = this.lastMove?.groundNormal;
    return !!ground && dot(normal, ground) > 0.9;
  }
}
