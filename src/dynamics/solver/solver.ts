import { noteTouch } from '../contacts/soft-touch.js';
import type { Settings } from '../state/settings.js';
import type { Simulation } from '../simulation.js';
import {
  CONTACT_DAMPING_RATIO,
  CONTACT_PERIOD,
  FIRM_CONTACT_PERIOD,
  MAX_PUSH_SPEED,
  NOTICEABLE_SPEED,
} from '../state/tuning.js';
import { Header, List, Spring } from '../kernel/header.js';
import { getKernel, type Kernel } from '../kernel/kernel.js';
import { SolverBody } from '../kernel/layout.js';
import { Softness } from './softness.js';

/**
 * Solves contacts and joints with soft impulses, in sub-steps. It sees only velocities and offsets within
 * the step, so its 32-bit floats are as good far from the origin as near it.
 */
export class Solver {
  /** Shared with other worlds while this one is small. */
  kernel: Kernel;
  /** The length of a sub-step. */
  subStep = NaN;
  private readonly contact = new Softness();
  private readonly firmContact = new Softness();

  constructor(settings: Settings) {
    this.kernel = getKernel(settings.backend);
    this.configure(settings);
  }

  /** Takes the time step and the number of sub-steps. */
  configure(settings: Settings): void {
    const time = (this.subStep = settings.timeStep / settings.subSteps);
    this.contact.set(1 / (CONTACT_PERIOD * time), CONTACT_DAMPING_RATIO, time);
    this.firmContact.set(1 / (FIRM_CONTACT_PERIOD * time), CONTACT_DAMPING_RATIO, time);
  }

  /** The word offset of an awake or immovable body in the kernel. It is put there if it is not yet. */
  bodyFor(body: number): number {
    return this.kernel.run.solverBodyFor(body) >> 2;
  }

  /** Runs the sub-steps, and gives each body that was pushed its new velocity and a straight path. */
  solve(sim: Simulation): void {
    const { kernel, subStep, contact, firmContact } = this;
    const { joints, settings } = sim;
    const hasJoints = joints.prepare();
    if (kernel.lengthOf(List.SolverBodies) === 0) return;
    const { run, floats } = kernel;
    const blocks = run.linkBlocks(SolverBody.ContactColors);
    floats[Header.SubStepRate] = 1 / subStep;
    floats[Header.LeastBias] = -MAX_PUSH_SPEED * settings.unitsPerMeter;
    floats[Header.NoticeableSpeed] = NOTICEABLE_SPEED * settings.unitsPerMeter;
    floats[Header.Springs + Spring.Rate] = contact.rate;
    floats[Header.Springs + Spring.Kept] = 1 - contact.give;
    floats[Header.Springs + Spring.Size + Spring.Rate] = firmContact.rate;
    floats[Header.Springs + Spring.Size + Spring.Kept] = 1 - firmContact.give;

    for (let i = 0; i < settings.subSteps; i++) {
      run.integrateVelocities();
      if (i === 0) run.prepareContacts(blocks);
      if (hasJoints) joints.push();
      run.pushContacts(blocks);
      run.integratePositions();
      if (hasJoints) joints.relax();
      run.relaxContacts(blocks);
    }

    sim.stats.contacts = run.unpackContacts(blocks);
    const touched = kernel.startOf(List.Touched);
    for (let i = 0; i < kernel.lengthOf(List.Touched); i++) noteTouch(sim, kernel.ints[touched + i]);
    if (hasJoints) joints.finish();
    run.readBodies();
  }
}
