import { IntList } from '../../math/buffers.js';
import { BodyField, BodyFlag, BodyMeta } from '../bodies/body-store.js';
import { Contact, ContactFlag, ContactPoint } from '../contacts/contact-store.js';
import { RUNAWAY } from '../limits.js';
import type { Settings } from '../settings.js';
import type { Simulation } from '../simulation.js';
import { CONTACT_DAMPING_RATIO, CONTACT_PERIOD, FIRM_CONTACT_PERIOD, MAX_PUSH_SPEED } from '../tuning.js';
import { BlockList } from './block-list.js';
import { packContact, partsOf, unpackContacts } from './contact-blocks.js';
import { getKernel, type Kernel } from './kernel-host.js';
import { Axis, ContactBlock, FixedBody, SolverBody } from './layout.js';
import { Softness } from './softness.js';

// One world steps at a time, so all share these.
const contactBlocks = /* @__PURE__ */ new BlockList(
  SolverBody.ContactColors,
  ContactBlock.SecondPoint,
  ContactBlock.Size,
);
/** The slots of the bodies in the kernel, in its order. */
const members = /* @__PURE__ */ new IntList();

/**
 * Solves contacts and joints with soft impulses, in sub-steps. It sees only velocities and offsets within
 * the step, so its 32-bit floats are as good far from the origin as near it.
 */
export class Solver {
  readonly kernel: Kernel;
  /** The length of a sub-step. */
  readonly subStep: number = NaN;
  private readonly contact: Softness;
  private readonly firmContact: Softness;

  constructor(settings: Settings) {
    this.kernel = getKernel(settings.backend);
    const time = (this.subStep = settings.timeStep / settings.subSteps);
    this.contact = new Softness().set(1 / (CONTACT_PERIOD * time), CONTACT_DAMPING_RATIO, time);
    this.firmContact = new Softness().set(1 / (FIRM_CONTACT_PERIOD * time), CONTACT_DAMPING_RATIO, time);
  }

  /** Empties the kernel, and leaves room for every body, since any may yet wake. */
  begin(sim: Simulation): void {
    const { kernel } = this;
    members.count = kernel.top = 0;
    kernel.reserve(FixedBody.FirstReal + sim.bodies.slots.count * SolverBody.Size);
  }

  /** The word offset of an awake or immovable body in the kernel. It is put there if it is not yet. */
  bodyFor(sim: Simulation, body: number): number {
    const known = sim.bodies.meta[body * BodyMeta.Size + BodyMeta.SolverBody];
    return known !== 0 || !(sim.bodies.flags(body) & BodyFlag.Awake) ? known : this.addBody(sim, body);
  }

  /** Takes a contact whose manifold has just been updated. */
  addContact(sim: Simulation, contact: number): void {
    const { ints } = sim.contacts;
    const flags = ints[contact + Contact.Flags];
    if (!(flags & ContactFlag.Solved)) this.forgetImpulses(sim, contact);
    ints[contact + Contact.Flags] = flags | ContactFlag.Solved;
    const a = this.bodyFor(sim, ints[contact + Contact.BodyA]);
    const b = this.bodyFor(sim, ints[contact + Contact.BodyB]);
    const lane = contactBlocks.add(
      this.kernel,
      a,
      b,
      (flags & ContactFlag.TwoPoints) !== 0,
      partsOf(flags),
      contact,
    );
    packContact(sim, contact, this.kernel, lane);
  }

  /** A contact that is new to the solver starts cold. */
  forgetImpulses({ contacts: { floats } }: Simulation, contact: number): void {
    floats[contact + Contact.TangentImpulse] = floats[contact + Contact.RollingImpulse] = 0;
    floats[contact + Contact.FirstPoint + ContactPoint.Impulse] = 0;
    floats[contact + Contact.SecondPoint + ContactPoint.Impulse] = 0;
  }

  /** Runs the sub-steps, and gives each body that was pushed its new velocity and a straight path. */
  solve(sim: Simulation): void {
    const { kernel, subStep, contact, firmContact } = this;
    const { joints, settings } = sim;
    const hasJoints = joints.prepare();
    const blocks = contactBlocks.finish(kernel);
    const { run } = kernel;
    const end = (FixedBody.FirstReal + members.count * SolverBody.Size) * 4;
    const maxPush = MAX_PUSH_SPEED * settings.unitsPerMeter;

    for (let i = 0; i < settings.subSteps && members.count > 0; i++) {
      run.integrateVelocities(end);
      if (i === 0) run.prepareContacts(blocks);
      if (hasJoints) joints.push();
      run.pushContacts(
        blocks,
        1 / subStep,
        maxPush,
        contact.rate,
        contact.give,
        firmContact.rate,
        firmContact.give,
      );
      run.integratePositions(end, subStep);
      if (hasJoints) joints.relax();
      run.relaxContacts(blocks, 1 / subStep);
    }

    sim.stats.contacts = unpackContacts(sim, kernel, blocks);
    if (hasJoints) joints.finish();
    this.readBodies(sim);
  }

  private addBody({ bodies: { data, meta }, settings }: Simulation, body: number): number {
    const { floats, ints } = this.kernel;
    const { subStep } = this;
    const at = body * BodyField.Size;
    const word = FixedBody.FirstReal + members.count * SolverBody.Size;
    members.push(body);
    meta[body * BodyMeta.Size + BodyMeta.SolverBody] = word;

    // Flight has already given the spin all of this step's torque.
    const angularAcceleration = data[at + BodyField.AngularAcceleration];
    const spin = data[at + BodyField.Spin] - angularAcceleration * settings.timeStep;
    const velocity = word + SolverBody.Velocity;
    const unconstrained = word + SolverBody.Unconstrained;
    floats[velocity + Axis.X] = floats[unconstrained + Axis.X] = data[at + BodyField.VelocityX];
    floats[velocity + Axis.Y] = floats[unconstrained + Axis.Y] = data[at + BodyField.VelocityY];
    floats[velocity + Axis.Angle] = floats[unconstrained + Axis.Angle] = spin;
    floats[word + SolverBody.Gain + Axis.X] = data[at + BodyField.AccelerationX] * subStep;
    floats[word + SolverBody.Gain + Axis.Y] = data[at + BodyField.AccelerationY] * subStep;
    floats[word + SolverBody.Gain + Axis.Angle] = angularAcceleration * subStep;
    floats[word + SolverBody.Inverse + Axis.X] = data[at + BodyField.InverseMass];
    floats[word + SolverBody.Inverse + Axis.Y] = data[at + BodyField.InverseInertia];
    ints[word + SolverBody.Offset + Axis.X] = ints[word + SolverBody.Offset + Axis.Y] = 0;
    ints[word + SolverBody.Offset + Axis.Angle] = ints[word + SolverBody.Offset + Axis.Spare] = 0;
    ints[velocity + Axis.Spare] =
      ints[unconstrained + Axis.Spare] =
      ints[word + SolverBody.Gain + Axis.Spare] =
        0;
    ints[word + SolverBody.ContactColors] = ints[word + SolverBody.JointColors] = 0;
    return word;
  }

  /** A body that nothing pushed keeps its exact parabola. */
  private readBodies(sim: Simulation): void {
    const { data, meta } = sim.bodies;
    const { floats } = this.kernel;
    const { timeStep, contactMargin } = sim.settings;
    const perStep = 1 / timeStep;
    for (let i = 0; i < members.count; i++) {
      const body = members.items[i];
      const flags = meta[body * BodyMeta.Size + BodyMeta.Flags];
      meta[body * BodyMeta.Size + BodyMeta.SolverBody] = 0;
      if (!(flags & BodyFlag.Dynamic && flags & (BodyFlag.Solved | BodyFlag.Jointed))) continue;

      const at = body * BodyField.Size;
      const word = FixedBody.FirstReal + i * SolverBody.Size;
      const velocityX = floats[word + SolverBody.Velocity + Axis.X];
      const velocityY = floats[word + SolverBody.Velocity + Axis.Y];
      const spin = floats[word + SolverBody.Velocity + Axis.Angle];
      const pathX = floats[word + SolverBody.Offset + Axis.X] * perStep;
      const pathY = floats[word + SolverBody.Offset + Axis.Y] * perStep;
      const pathSpin = floats[word + SolverBody.Offset + Axis.Angle] * perStep;
      const change =
        Math.abs(pathX - data[at + BodyField.PathX]) +
        Math.abs(pathY - data[at + BodyField.PathY]) +
        Math.abs(pathSpin - data[at + BodyField.PathSpin]) * data[at + BodyField.Reach];
      if (!(change + Math.abs(velocityX) + Math.abs(velocityY) + Math.abs(spin) < RUNAWAY)) {
        sim.runaways.add(body);
        continue;
      }
      if (change * timeStep > contactMargin / 2) sim.impacts.strayed.push(body);
      data[at + BodyField.VelocityX] = velocityX;
      data[at + BodyField.VelocityY] = velocityY;
      data[at + BodyField.Spin] = spin;
      data[at + BodyField.PathX] = pathX;
      data[at + BodyField.PathY] = pathY;
      data[at + BodyField.PathSpin] = pathSpin;
      data[at + BodyField.AccelerationX] = data[at + BodyField.AccelerationY] = 0;
    }
  }
}
