import { type Body, Circle, type MouseJoint, type QueryFilter, type World } from 'carom';
import type { vec2 } from 'gl-matrix';
import type { Gesture, Parts } from './scene.js';

const DYNAMIC: QueryFilter = { test: ({ body }) => body.type === 'dynamic' };

/** Drags a body by a mouse joint, unless the scene's `drag` takes the press. */
export class Grab {
  readonly #world: World;
  readonly #drag: Parts['drag'];
  #gesture?: Gesture;
  #held?: { body: Body; joint: MouseJoint; localPoint: vec2 };

  constructor(world: World, drag?: Parts['drag']) {
    this.#drag = drag;
    this.#world = world;
  }

  /** The line from the held point to the pointer, while a body is held. */
  get tether(): [vec2, vec2] | undefined {
    if (!this.#held || this.#held.joint.removed) return undefined;
    const { body, localPoint, joint } = this.#held;
    return [body.toWorld(localPoint), [...joint.target]];
  }

  /** Takes hold of what is at `point`, or within `reach` of it. Returns whether there was anything. */
  take(point: vec2, reach: number): boolean {
    this.#gesture = this.#drag?.(point, reach);
    if (this.#gesture) return true;
    const world = this.#world;
    const collider =
      world.queryPoint(point, DYNAMIC).at(-1) ??
      world.queryShape(new Circle({ radius: reach, position: point }), DYNAMIC).at(-1);
    if (!collider) return false;
    const { body } = collider;
    const joint = world.createJoint({ type: 'mouse', body, target: point });
    this.#held = { body, joint, localPoint: body.toLocal(point) };
    return true;
  }

  /** Pulls what is held toward `point`. */
  moveTo(point: vec2): void {
    this.#gesture?.move(point);
    if (this.#held && !this.#held.joint.removed) this.#held.joint.target = point;
  }

  /** Ends the drag as the player meant it. Returns whether it was the scene's own. */
  letGo(): boolean {
    const gesture = this.#gesture;
    gesture?.finish();
    this.release();
    return gesture !== undefined;
  }

  /** Breaks the drag off. It also removes the joint of an earlier one, which a rewind can bring back. */
  release(): void {
    this.#gesture?.close();
    this.#gesture = undefined;
    for (const joint of this.#world.joints) if (joint.type === 'mouse') joint.remove();
    this.#held = undefined;
  }
}
