import type { Touch } from '../contacts/scratch.js';
import { reportTouches } from '../contacts/soft-touch.js';
import type { Kernel } from '../kernel/kernel.js';
import { SolverBody } from '../kernel/layout.js';
import { SolverList, SolverWord, Spring } from '../kernel/subjects/solver.js';
import type { State } from '../state/state.js';
import {
  CONTACT_DAMPING_RATIO,
  CONTACT_PERIOD,
  FIRM_CONTACT_PERIOD,
  MAX_PUSH_SPEED,
  NOTICEABLE_SPEED,
} from '../state/tuning.js';
import { finishJoints, prepareJoints, pushJoints, relaxJoints } from './joint-solver.js';
import type { SolverScratch } from './scratch.js';

/**
 * The stage that solves contacts and joints with soft impulses, in sub-steps, and gives each body that was pushed
 * its new velocity and a straight path. It sees only velocities and offsets within the step, so its 32-bit floats
 * are as good far from the origin as near it.
 */
export function solve(state: State, kernel: Kernel, work: SolverScratch, touch: Touch): void {
  const { settings } = state;
  const { subStep } = settings;
  const hasJoints = prepareJoints(state, kernel, work);
  if (kernel.lengthOf(SolverList.Bodies) === 0) return;
  const contact = work.contactSoftness.set(1 / (CONTACT_PERIOD * subStep), CONTACT_DAMPING_RATIO, subStep);
  const firmContact = work.firmContactSoftness.set(
    1 / (FIRM_CONTACT_PERIOD * subStep),
    CONTACT_DAMPING_RATIO,
    subStep,
  );
  const { run, floats } = kernel;
  const blocks = run.linkBlocks(SolverBody.ContactColors);
  floats[SolverWord.SubStepRate] = 1 / subStep;
  floats[SolverWord.LeastBias] = -MAX_PUSH_SPEED * settings.unitsPerMeter;
  floats[SolverWord.NoticeableSpeed] = NOTICEABLE_SPEED * settings.unitsPerMeter;
  floats[SolverWord.Springs + Spring.Rate] = contact.rate;
  floats[SolverWord.Springs + Spring.Kept] = 1 - contact.give;
  floats[SolverWord.Springs + Spring.Size + Spring.Rate] = firmContact.rate;
  floats[SolverWord.Springs + Spring.Size + Spring.Kept] = 1 - firmContact.give;

  for (let i = 0; i < settings.subSteps; i++) {
    run.integrateVelocities();
    if (i === 0) run.prepareContacts(blocks);
    if (hasJoints) pushJoints(state, kernel, work);
    run.pushContacts(blocks);
    run.integratePositions();
    if (hasJoints) relaxJoints(state, kernel, work);
    run.relaxContacts(blocks);
  }

  state.stats.contacts = run.unpackContacts(blocks);
  reportTouches(state, kernel, touch);
  if (hasJoints) finishJoints(state, kernel, work);
  run.readBodies();
}
