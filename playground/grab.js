import { Circle } from 'carom';

const DYNAMIC = { test: ({ body }) => body.type === 'dynamic' };

/** Drags a body by a mouse joint. */
export class Grab {
  #world;
  #held;

  constructor(world) {
    this.#world = world;
  }

  /** The line from the held point to the pointer, while a body is held. */
  get tether() {
    if (!this.#held || this.#held.joint.removed) return undefined;
    const { body, localPoint, joint } = this.#held;
    return [body.toWorld(localPoint), joint.target];
  }

  /** Takes hold of the dynamic body at `point`, or of one within `reach`. Returns whether there was one. */
  take(point, reach) {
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

  moveTo(point) {
    if (this.tether) this.#held.joint.target = point;
  }

  /** Also removes the joint of an earlier drag, which a rewind can bring back. */
  release() {
    for (const joint of this.#world.joints) if (joint.type === 'mouse') joint.remove();
    this.#held = undefined;
  }
}
