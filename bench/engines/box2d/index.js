import createBox2D from 'box2d3-wasm';
import { Unsupported } from '../../simulation.js';
import { TIME_STEP } from '../adapter.js';
import { bodyAdapter } from './bodies.js';
import { jointAdapter } from './joints.js';
import { queryAdapter } from './queries.js';

const SUB_STEPS = 4;
const NO_SPEED_CAP = 1e6;

/** Box2D on this many threads, the calling one included. */
export async function box2dEngine(threads) {
  const b2 = await createBox2D({ pthreadCount: threads - 1 });
  const tasks = threads > 1 ? new b2.TaskSystem(threads) : undefined;
  const { add, read, setVelocity } = bodyAdapter(b2);
  const { join } = jointAdapter(b2);
  const { castRay, sweep } = queryAdapter(b2);

  function createWorld({ gravity, sleep, tuned = false }) {
    const worldDef = b2.b2DefaultWorldDef();
    worldDef.gravity.Set(...gravity);
    worldDef.enableSleep = sleep;
    worldDef.maximumLinearSpeed = NO_SPEED_CAP;
    if (tuned) worldDef.restitutionThreshold = 0;
    const world = tasks ? b2.b2CreateThreadedWorld(worldDef, tasks) : b2.b2CreateWorld(worldDef);
    worldDef.delete();
    if (world.index1 === 0) throw new Unsupported('cannot hold so many worlds');
    return {
      native: world,
      add: (body) => add(world, body, tuned),
      remove: (id) => b2.b2DestroyBody(id),
      join: (a, b, joint) => join(world, a, b, joint),
      setVelocity,
      step() {
        b2.b2World_Step(world, TIME_STEP, SUB_STEPS);
        tasks?.ClearTasks();
      },
      read,
      countBodies: () => b2.b2World_GetCounters(world).bodyCount,
      castRay: (cast) => castRay(world, cast),
      sweep: (box, cast) => sweep(world, box, cast),
      free: () => b2.b2DestroyWorld(world),
    };
  }
  return { createWorld, library: b2 };
}
