import type { Touch } from '../contacts/scratch.js';
import { listUnloaded, reportTouches } from '../contacts/soft-touch.js';
import { Header } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { SolverBody } from '../kernel/layout.js';
import { SolverList, SolverWord, Spring } from '../kernel/subjects/solver.js';
import type { Settings } from '../state/settings.js';
import type { State } from '../state/state.js';
import * as tuning from '../state/tuning.js';
import { solveStrainedIslands } from './exact/strained-islands.js';
import { holdLocks } from './locks.js';
import type { SolverScratch } from './scratch.js';
import type { Softness } from './softness.js';

/**
 * The stage that solves contacts and joints, and gives each body that was pushed its new velocity and path. The soft
 * solver sees only velocities and offsets within the step, so its 32-bit floats are as good far from the origin as
 * near it. The islands that it cannot hold are then solved exactly.
 */
export function solve(state: State, kernel: Kernel, work: SolverScratch, touch: Touch): void {
  const { joints } = work;
  writeTuning(state.settings, kernel.floats, work.softness);
  const contactsEnd = kernel.ints[Header.Top];
  joints.prepare(state, kernel);
  if (kernel.lengthOf(SolverList.Bodies) === 0) return;
  const { run } = kernel;
  const unloaded = listUnloaded(state);
  const blocks = run.linkBlocks(SolverBody.ContactColors);
  for (let i = 0; i < state.settings.subSteps; i++) {
    run.integrateVelocities();
    if (i === 0) run.prepareContacts(blocks);
    holdLocks(state, kernel);
    joints.push(state, kernel);
    run.pushContacts(blocks);
    holdLocks(state, kernel);
    run.integratePositions();
    joints.relax(state, kernel);
    run.relaxContacts(blocks);
    holdLocks(state, kernel);
  }

  state.stats.contacts = run.unpackContacts(contactsEnd);
  joints.unpack(kernel);
  run.listStrainedIslands();
  solveStrainedIslands(state, kernel, work.group);
  run.applyRestitution();
  holdLocks(state, kernel);
  joints.review(state, kernel);
  reportTouches(state, kernel, touch, unloaded);
  run.readBodies();
}

function writeTuning({ subStep, unitsPerMeter }: Settings, floats: Float32Array, softness: Softness): void {
  floats[SolverWord.SubStepRate] = 1 / subStep;
  floats[SolverWord.HalfSubStep] = subStep / 2;
  floats[SolverWord.LeastBias] = -tuning.MAX_PUSH_SPEED * unitsPerMeter;
  floats[SolverWord.NoticeableSpeed] = tuning.NOTICEABLE_SPEED * unitsPerMeter;
  softness.set(1 / (tuning.CONTACT_PERIOD * subStep), tuning.CONTACT_DAMPING_RATIO, subStep);
  writeSpring(floats, SolverWord.Springs, softness);
  softness.set(1 / (tuning.FIRM_CONTACT_PERIOD * subStep), tuning.CONTACT_DAMPING_RATIO, subStep);
  writeSpring(floats, SolverWord.Springs + Spring.Size, softness);
  softness.set(1 / (tuning.JOINT_PERIOD * subStep), tuning.JOINT_DAMPING_RATIO, subStep);
  writeSpring(floats, SolverWord.JointRate, softness);
}

function writeSpring(floats: Float32Array, at: number, { rate, give }: Softness): void {
  floats[at + Spring.Rate] = rate;
  floats[at + Spring.Kept] = 1 - give;
  floats[at + Spring.Compliance] = give / ((1 - give) * rate);
}
