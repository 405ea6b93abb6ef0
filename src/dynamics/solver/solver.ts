import type { Touch } from '../contacts/site.js';
import { listUnloaded, reportTouches } from '../contacts/soft-touch.js';
import { reviewLoad } from '../joints/load.js';
import { Header } from '../kernel/header.js';
import { JointBlock } from '../kernel/joint-layout.js';
import type { Kernel } from '../kernel/kernel.js';
import { SolverBody } from '../kernel/layout.js';
import { SolverList, SolverWord } from '../kernel/subjects/solver.js';
import type { State } from '../state/state.js';
import { bounceInHeaps } from './heap-bounces.js';
import { updatePlan } from './plan.js';

/**
 * The stage that solves contacts and joints, and gives each body that was pushed its new velocity and path.
 * assembly/sub-steps.ts has the method.
 *
 * Constraints that would visibly sag or stretch in the lanes are taken out into groups, which a direct solver takes
 * through the same step.
 */
export function solve(state: State, kernel: Kernel, touch: Touch): void {
  const { settings, stats } = state;
  const contactsEnd = kernel.ints[Header.Top];
  const jointsStart = packJoints(state, kernel);
  const jointsEnd = kernel.ints[Header.Top];
  if (kernel.lengthOf(SolverList.Bodies) === 0) return;
  const unloaded = listUnloaded(state);
  let contacts = kernel.run.linkBlocks(SolverBody.ContactColors);
  let joints = jointsEnd > jointsStart ? kernel.run.linkBlocks(SolverBody.JointColors) : 0;

  kernel.reserve(kernel.run.wordsForIslands());
  const records = kernel.run.chooseBodies();
  if (records > 0) {
    kernel.reserve(kernel.run.wordsForLinks(records + state.joints.plan.coupled.count));
    joints = kernel.run.takeLanes(joints, 1);
    takeCoupledJoints(state, kernel);
    contacts = kernel.run.takeLanes(contacts, 0);
    buildGroups(kernel, 0);
  }

  kernel.run.takeSubSteps(contacts, joints, settings.subSteps);
  buildGroups(kernel, 1);
  // That may have replaced the memory, and with it the functions.
  const { run } = kernel;
  stats.contacts = run.unpackContacts(contactsEnd);
  stats.exactIslands = kernel.ints[SolverWord.CorrectedGroups];
  stats.strainedIslands = kernel.ints[SolverWord.StrainedIslands];
  if (joints) run.unpackJoints(jointsStart, jointsEnd);
  bounceInHeaps(state, kernel);
  for (let i = 0; i < kernel.lengthOf(SolverList.NotableJoints); i++)
    reviewLoad(state, kernel.ints[kernel.startOf(SolverList.NotableJoints) + i]);
  reportTouches(state, kernel, touch, unloaded);
  run.readBodies();
  kernel.ints[Header.Top] = jointsEnd;
}

/**
 * Builds the groups that share bodies with the lanes or, with `areWhole`, builds and solves those that are whole
 * islands.
 */
function buildGroups(kernel: Kernel, areWhole: 0 | 1): void {
  let next = kernel.ints[SolverWord.Groups + areWhole];
  while (next !== 0 && (next = kernel.run.buildGroups(next, areWhole)) !== 0) kernel.enlarge();
}

/** Gives the awake joints their lanes, and returns the address at which their blocks begin. */
function packJoints(state: State, kernel: Kernel): number {
  const { joints } = state;
  const { plan, slots } = joints;
  if (slots.count === 0) {
    plan.coupled.count = 0;
    return kernel.ints[Header.Top];
  }
  updatePlan(state);
  const { items, count } = plan.packed;
  // Blocks are read 16 bytes at a time.
  const words = (items.length + 3) & ~3;
  kernel.reserve(words);
  const list = kernel.ints[Header.Top];
  kernel.ints.set(items, list >> 2);
  const start = (kernel.ints[Header.Top] = list + 4 * words);
  kernel.ints[Header.Cursor] = 0;
  while (!kernel.run.packJoints(list, count)) kernel.reserveRun(JointBlock.Size);
  for (let i = 0; i < plan.coupled.count; i++) {
    const at = plan.coupled.items[i];
    kernel.run.noteCoupledJoint(joints.linkedBody(at, 0), joints.linkedBody(at, 1));
  }
  return start;
}

/** Adds to their groups the joints that have no lane: gears, pulleys, mouse joints and motor joints. */
function takeCoupledJoints({ joints }: State, { run }: Kernel): void {
  const { items, count } = joints.plan.coupled;
  for (let i = 0; i < count; i++) {
    const at = items[i];
    run.takeCoupledJoint(
      at,
      joints.linkedBody(at, 0),
      joints.linkedBody(at, 1),
      joints.geared(at, 0),
      joints.geared(at, 1),
    );
  }
}
