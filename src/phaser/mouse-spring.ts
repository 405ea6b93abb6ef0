import { checkBits } from '../dynamics/state/value-types.js';
import * as Phaser from 'phaser';
import type { MouseJoint, Vec2 } from '../index.js';
import { checkOptions } from '../math/checks.js';
import type { CaromBody } from './body.js';
import { toSpring } from './constraints.js';
import type { CaromWorld } from './world.js';

/** What `add.mouseSpring` takes. */
export interface MouseSpringOptions {
  /** Matter's. All from 0.06 up act alike. Default: 0.1. */
  stiffness?: number;
  /** It picks up only bodies whose category has a bit of `mask`. Default: all. */
  collisionFilter?: { mask?: number; category?: number; group?: number };
  /** Ignored. */
  length?: number;
  damping?: number;
  angularStiffness?: number;
}

const KEYS = ['stiffness', 'collisionFilter', 'length', 'damping', 'angularStiffness'];

/** In hertz. A stiffer spring reaches the joint's greatest force, and swings about the pointer. */
const MAX_FREQUENCY = 6;

/** Lets a pointer drag dynamic bodies. */
export class MouseSpring {
  /** While false, it picks nothing up. Default: true. */
  active = true;
  private held?: { joint: MouseJoint; pointer: Phaser.Input.Pointer; camera: Phaser.Cameras.Scene2D.Camera };
  private readonly stopFollowing: () => void;
  private readonly spring;
  private readonly mask: number;

  /** @internal */
  constructor(
    private readonly world: CaromWorld,
    options: MouseSpringOptions,
  ) {
    const { stiffness = 0.1, collisionFilter } = checkOptions(options, 'options', KEYS);
    const spring = toSpring(stiffness, 0);
    this.spring = { frequency: Math.min(spring?.frequency ?? Infinity, MAX_FREQUENCY), dampingRatio: 1 };
    this.mask = checkBits(collisionFilter?.mask ?? -1, 'collisionFilter.mask');
    // Phaser drops the listeners of a scene's input as the scene stops.
    world.scene.input.on(Phaser.Input.Events.POINTER_DOWN, this.pickUp, this);
    this.stopFollowing = world.on('beforeStep', () => this.follow());
  }

  /** The body that it holds. */
  get body(): CaromBody | null {
    return this.held && !this.held.joint.removed ? (this.held.joint.bodyB as CaromBody) : null;
  }

  /** Lets go. */
  stopDrag(): void {
    const { body } = this;
    this.held?.joint.remove();
    this.held = undefined;
    if (body) this.world.emitter.emit('dragend', body);
  }

  /** Lets go, and removes it for good. */
  destroy(): void {
    this.stopDrag();
    this.stopFollowing();
    this.world.scene.input.off(Phaser.Input.Events.POINTER_DOWN, this.pickUp, this);
  }

  private pickUp(pointer: Phaser.Input.Pointer): void {
    const { camera } = pointer;
    if (!this.active || !camera || (this.body && this.held?.pointer !== pointer)) return;
    this.stopDrag();
    const target = locate(pointer, camera);
    const bodies = this.world
      .queryPoint(target, { mask: this.mask, sensors: true })
      .map(({ body }) => body as CaromBody);
    const body = bodies
      .filter(({ type, ignorePointer, walker }) => type === 'dynamic' && !ignorePointer && !walker)
      .pop();
    if (!body) return;
    const joint = this.world.createJoint({ type: 'mouse', body, target, spring: this.spring });
    this.held = { joint, pointer, camera };
    this.world.emitter.emit('dragstart', body);
  }

  private follow(): void {
    const { held, body } = this;
    if (!held) return;
    if (!body?.enabled || !held.pointer.isDown) return this.stopDrag();
    held.joint.target = locate(held.pointer, held.camera);
    this.world.emitter.emit('drag', body);
  }
}

function locate(pointer: Phaser.Input.Pointer, camera: Phaser.Cameras.Scene2D.Camera): Vec2 {
  const { x, y } = camera.getWorldPoint(pointer.x, pointer.y);
  return [x, y];
}
