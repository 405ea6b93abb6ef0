// `world.predict`. The body flies in a world of its own, into which the colliders near its path are copied as it goes.
import { checkInteger, checkOptions } from '../../math/checks.js';
import type { Vec2 } from '../../math/vector.js';
import { getSharedKernel } from '../kernel/pool.js';
import { WorldCopy } from '../queries/world-copy.js';
import { findContact } from '../state/contact-lookup.js';
import { ContactFlag } from '../state/contact-store.js';
import { Topic } from '../state/event-queue.js';
import { RUNAWAY } from '../state/limits.js';
import { NONE } from '../state/slots.js';
import { step } from '../step.js';
import { Body, BodyHandle } from './body.js';
import { checkBody } from './check-body.js';
import type { Collider } from './collider.js';
import { type BodyOptions, createBody } from './create-body.js';
import { combineErrors } from './listeners.js';
import { pairFilterOf } from './pair-filter.js';
import { touchFilterOf } from './pre-solve.js';
import { attachSearch, searchableCoreOf } from './search.js';
import { workspace } from './workspace.js';
import type { World } from './world.js';
import { WorldCore } from './world-core.js';

/** What `world.predict` takes. */
export interface PredictOptions {
  /** How many steps to look ahead, up to 100,000. Default: 60. */
  steps?: number;
}

/** Where a predicted body begins to touch a solid collider. */
export interface PredictedHit {
  /** In seconds from now. */
  time: number;
  point: Vec2;
  /** The unit vector out of the collider, towards the body. */
  normal: Vec2;
  collider: Collider;
}

/** What `world.predict` returns. Both lists are in time order. */
export interface Prediction {
  /** The body's position after each step, and at each hit. */
  path: Vec2[];
  hits: PredictedHit[];
}

/** The flight of a body, or of one that these options would make, while all else is held where it is. It changes nothing. */
export function predict(world: World, body: Body | BodyOptions, options: PredictOptions = {}): Prediction {
  const core = searchableCoreOf(world);
  const { steps = 60 } = checkOptions(options, 'options', ['steps']);
  checkInteger(steps, 'steps', 0, 100_000);
  if (workspace.isInUse) throw new Error('predict cannot be called inside preSolve or shouldCollide');
  return follow(core, body, steps, world.unitsPerMeter);
}

/** Follows the body. If it outruns the `margin` of what is copied, it starts again with a wider one. */
function follow(core: WorldCore, subject: Body | BodyOptions, steps: number, margin: number): Prediction {
  const { settings, hooks } = core.state;
  // Both worlds are at work in turn, so they must not share a memory.
  const kernel = getSharedKernel(settings.backend, core.binding.kernel.fallback, 1);
  const side = attachSearch(new WorldCore(settings, kernel));
  const { state } = side;
  Object.assign(state.hooks, hooks);
  side.shouldCollide = core.shouldCollide;
  const copy = new WorldCopy(
    core.state,
    state,
    margin,
    (from, to) => (side.colliders.bySlot[to] = core.colliders.at(from)),
  );
  let flier: Body;
  /** What it touches already is no hit. */
  let touched: Collider[] = [];
  if (subject instanceof Body) {
    if (checkBody(core.state, subject, 'body').removed) subject.edit();
    flier = new BodyHandle(subject.id, side);
    flier.slot = copy.addFlier(subject.slot);
    touched = subject.getContacts().map(({ colliderB }) => colliderB);
  } else flier = createBody(side, subject);

  const filter = side.shouldCollide && pairFilterOf(side);
  const path: Vec2[] = [];
  const hits: PredictedHit[] = [];
  const { preSolve: ask, isLocked } = core;
  const preSolve =
    ask &&
    touchFilterOf(side, (touch) => {
      const contact =
        path.length === 0 && subject instanceof Body
          ? findContact(core.state, touch.colliderA.slot, touch.colliderB.slot)
          : NONE;
      // A pair that is passing in the real world goes on passing.
      return contact !== NONE && core.state.contacts.flags(contact) & ContactFlag.Passes ? false : ask(touch);
    });
  core.isLocked = side.isLocked = true;
  state.events.topics = Topic.Contact;
  try {
    for (let done = 0; done < steps; done++) {
      copy.surround(flier.slot);
      step(state, side.binding, workspace, filter, preSolve);
      if (side.errors.length > 0) throw combineErrors(side.errors);
      if (!copy.covers(flier.slot, 0) && margin < RUNAWAY) return follow(core, subject, steps, 4 * margin);
      for (const event of state.events.pending.splice(0)) {
        if (event.name !== 'contactBegin') continue;
        const { time, point, normal } = event;
        const isFirst = event.bodyA === flier.id;
        const collider = core.colliders.get(isFirst ? event.colliderB : event.colliderA) as Collider;
        if (done === 0 && time === 0 && touched.includes(collider)) continue;
        hits.push({
          time: done * settings.timeStep + time,
          point,
          normal: isFirst ? [0 - normal[0], 0 - normal[1]] : normal,
          collider,
        });
        state.clock.pending = time / settings.timeStep;
        path.push(flier.getInterpolatedTransform().position);
      }
      path.push(flier.position);
    }
  } finally {
    core.isLocked = isLocked;
  }
  return { path, hits };
}
