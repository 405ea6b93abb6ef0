// Calls `world.preSolve`, and checks what it returns.
import { checkBoolean, checkNonNegative, checkOptions } from '../../math/checks.js';
import type { TouchAnswer, TouchFilter } from '../contacts/scratch.js';
import type { Collider } from './collider.js';
import type { PreSolve } from './events.js';
import type { WorldCore } from './world-core.js';

/** `world.preSolve` on records. An error, or a wrong answer, counts as no answer and is thrown after the step. */
export function touchFilterOf(core: WorldCore, preSolve: PreSolve): TouchFilter {
  return ({ point, normal, speed, velocityA, velocityB, ...ids }) => {
    const colliderA = core.colliders.get(ids.colliderA) as Collider;
    const colliderB = core.colliders.get(ids.colliderB) as Collider;
    const pair = { bodyA: colliderA.body, bodyB: colliderB.body, colliderA, colliderB };
    try {
      return checkAnswer(preSolve({ ...pair, point, normal, speed, velocityA, velocityB }) ?? true);
    } catch (error) {
      core.errors.push(error);
      return {};
    }
  };
}

function checkAnswer(answer: unknown): TouchAnswer | false {
  if (typeof answer === 'boolean') return answer && {};
  const keys = ['friction', 'restitution', 'stop'];
  const {
    friction,
    restitution,
    stop = false,
  } = checkOptions(answer as TouchAnswer, "preSolve's result", keys);
  if (friction !== undefined) checkNonNegative(friction, "preSolve's friction");
  if (restitution !== undefined) checkNonNegative(restitution, "preSolve's restitution");
  return { friction, restitution, stop: checkBoolean(stop, "preSolve's stop") };
}
