import { type Body, Circle, type MouseJoint, type QueryFilter, type World } from 'carom';
import type { vec2 } from 'gl-matrix';

const DYNAMIC: QueryFilter = { test: ({ body }) => body.type === 'dynamic' };

/** Drags a body by a mouse joint. */
export class Grab {
  readonly #world: World;
  #held?: { body: Body; joint: MouseJoint; localPoint: vec2 };

  constructor(world: World) {
    this.#world = world;
  }

  /** The line from the held point to the pointer, while a body is held. */
  get tether(): [vec2, vec2] | undefined {
    if (!this.#held || this.#held.joint.removed) return undefined;
    const { body, localPoint, joint } = this.#held;
    return [body.toWorld(localPoint), [...joint.target]];
  }

  /** Takes hold of the dynamic body at `point`, or of one within `reach`. Returns whether there was one. */
  take(point: vec2, reach: number): boolean {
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

  /** Pulls the held body toward `point`. */
  moveTo(point: vec2): void {
    if (this.#held && !this.#held.joint.removed) this.#held.joint.target = point;
  }

  /** Also removes the joint of an earlier drag, which a rewind can bring back. */
  release(): void {
    for (const joint of this.#world.joints) if (joint.type === 'mouse') joint.remove();
    this.#held = undefined;
  }
}
