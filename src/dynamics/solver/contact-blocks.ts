// Copies contacts into the kernel's blocks, and their impulses back out.
import { BodyField, BodyFlag, BodyMeta } from '../bodies/body-store.js';
import { ColliderField } from '../colliders/collider-store.js';
import { Contact, ContactFlag, ContactPoint } from '../contacts/contact-store.js';
import { nearness } from '../contacts/manifolds.js';
import { beginTouch, touch } from '../contacts/touch.js';
import type { Simulation } from '../simulation.js';
import type { Kernel } from './kernel-host.js';
import { Block, BlockPoint, ContactBlock, ContactPart } from './layout.js';

/** The optional parts that a contact with these flags needs. */
export function partsOf(flags: number): number {
  return (
    (flags & ContactFlag.TwoPoints ? ContactPart.SecondPoint : 0) |
    (flags & ContactFlag.Driven ? ContactPart.Rolling : 0)
  );
}

/** Fills a lane from a contact and from `nearness`. */
export function packContact(sim: Simulation, contact: number, { floats: block }: Kernel, lane: number): void {
  const { ints, floats } = sim.contacts;
  const flags = ints[contact + Contact.Flags];
  const normalX = floats[contact + Contact.NormalX];
  const normalY = floats[contact + Contact.NormalY];
  // A's anchors are B's plus the offset between the centres. Static bodies need none, and theirs can be huge.
  const weightA = flags & ContactFlag.Terrain ? 0 : 1;
  const offsetArm = nearness.offsetX * normalY - nearness.offsetY * normalX;

  let point = contact + Contact.FirstPoint;
  let arm = floats[point + ContactPoint.X] * normalY - floats[point + ContactPoint.Y] * normalX;
  block[lane + ContactBlock.FirstPoint + BlockPoint.ArmA] = weightA * (arm + offsetArm);
  block[lane + ContactBlock.FirstPoint + BlockPoint.ArmB] = arm;
  block[lane + ContactBlock.FirstPoint + BlockPoint.StartSeparation] = nearness.first;
  block[lane + ContactBlock.FirstPoint + BlockPoint.Impulse] = floats[point + ContactPoint.Impulse];
  if (flags & ContactFlag.TwoPoints) {
    const second = contact + Contact.SecondPoint;
    arm = floats[second + ContactPoint.X] * normalY - floats[second + ContactPoint.Y] * normalX;
    block[lane + ContactBlock.SecondPoint + BlockPoint.ArmA] = weightA * (arm + offsetArm);
    block[lane + ContactBlock.SecondPoint + BlockPoint.ArmB] = arm;
    block[lane + ContactBlock.SecondPoint + BlockPoint.StartSeparation] = nearness.second;
    block[lane + ContactBlock.SecondPoint + BlockPoint.Impulse] = floats[second + ContactPoint.Impulse];
    point += +(nearness.second < nearness.first) * ContactPoint.Size;
  }

  // Friction acts at the deeper point, on each body's own surface however far apart they still are.
  const halfGap = Math.max(floats[contact + Contact.Gap], 0) / 2;
  const tangentArm = -(floats[point + ContactPoint.X] * normalX + floats[point + ContactPoint.Y] * normalY);
  const offsetTangentArm = -(nearness.offsetX * normalX + nearness.offsetY * normalY);
  block[lane + ContactBlock.NormalX] = normalX;
  block[lane + ContactBlock.NormalY] = normalY;
  block[lane + ContactBlock.Friction] = floats[contact + Contact.Friction];
  block[lane + ContactBlock.TangentArmA] = weightA * (tangentArm + offsetTangentArm + halfGap);
  block[lane + ContactBlock.TangentArmB] = tangentArm - halfGap;
  block[lane + ContactBlock.TangentImpulse] = floats[contact + Contact.TangentImpulse];
  block[lane + ContactBlock.SurfaceSpeed] = block[lane + ContactBlock.RollingLimit] = 0;
  block[lane + ContactBlock.RollingImpulse] = 0;
  if (flags & ContactFlag.Driven) packDrive(sim, contact, block, lane);
}

function packDrive(
  { bodies, colliders, contacts }: Simulation,
  contact: number,
  block: Float32Array,
  lane: number,
): void {
  const { ints, floats } = contacts;
  const { data, geometries } = colliders;
  const a = ints[contact + Contact.ColliderA];
  const b = ints[contact + Contact.ColliderB];
  const atA = a * ColliderField.Size;
  const atB = b * ColliderField.Size;
  const radiusA =
    bodies.flags(ints[contact + Contact.BodyA]) & BodyFlag.Dynamic ? geometries[a].convex.radius : 0;
  const resistance = Math.max(
    data[atA + ColliderField.RollingResistance],
    data[atB + ColliderField.RollingResistance],
  );
  block[lane + ContactBlock.SurfaceSpeed] =
    data[atA + ColliderField.SurfaceSpeed] + data[atB + ColliderField.SurfaceSpeed];
  block[lane + ContactBlock.RollingLimit] = resistance * Math.max(radiusA, geometries[b].convex.radius);
  block[lane + ContactBlock.RollingImpulse] = floats[contact + Contact.RollingImpulse];
}

/**
 * Keeps the impulses for the next step, marks the bodies that were pushed, and notes the touches that began.
 * Returns how many contacts there were. The bodies must still have their velocities from before the solver.
 */
export function unpackContacts(sim: Simulation, kernel: Kernel, firstBlock: number): number {
  const { ints, floats } = sim.contacts;
  const { meta } = sim.bodies;
  const { ints: words, floats: values } = kernel;
  const { touchDistance } = sim.settings;
  let count = 0;
  for (let block = firstBlock >> 2; block !== 0; block = words[block + Block.Next] >> 2) {
    const filled = words[block + Block.Filled];
    const hasSecond = (words[block + Block.Parts] & ContactPart.SecondPoint) !== 0;
    count += filled;
    for (let lane = block; lane < block + filled; lane++) {
      const contact = words[lane + Block.Owner];
      const total = values[lane + ContactBlock.TotalImpulse];
      const gap = floats[contact + Contact.Gap];
      floats[contact + Contact.Impulse] = total;
      floats[contact + Contact.TangentImpulse] = values[lane + ContactBlock.TangentImpulse];
      floats[contact + Contact.RollingImpulse] = values[lane + ContactBlock.RollingImpulse];
      floats[contact + Contact.FirstPoint + ContactPoint.Impulse] =
        values[lane + ContactBlock.FirstPoint + BlockPoint.Impulse];
      if (hasSecond) {
        floats[contact + Contact.SecondPoint + ContactPoint.Impulse] =
          values[lane + ContactBlock.SecondPoint + BlockPoint.Impulse];
      }
      if (total > 0 || gap < 0) {
        const marks =
          BodyFlag.Solved | (ints[contact + Contact.Flags] & ContactFlag.Hard ? 0 : BodyFlag.Leaning);
        meta[ints[contact + Contact.BodyA] * BodyMeta.Size + BodyMeta.Flags] |= marks;
        meta[ints[contact + Contact.BodyB] * BodyMeta.Size + BodyMeta.Flags] |= marks;
      }
      if (!(ints[contact + Contact.Flags] & ContactFlag.Touching) && (total > 0 || gap < touchDistance))
        noteTouch(sim, contact);
    }
  }
  return count;
}

function noteTouch(sim: Simulation, contact: number): void {
  const { data } = sim.bodies;
  const { ints, floats } = sim.contacts;
  const a = ints[contact + Contact.BodyA] * BodyField.Size;
  const b = ints[contact + Contact.BodyB] * BodyField.Size;
  const first = contact + Contact.FirstPoint;
  const second =
    ints[contact + Contact.Flags] & ContactFlag.TwoPoints ? contact + Contact.SecondPoint : first;
  // Between the two points, nearer to the one that bears more, or else to the deeper.
  const load = floats[first + ContactPoint.Impulse] + floats[second + ContactPoint.Impulse];
  const lead = floats[first + ContactPoint.Separation] - floats[second + ContactPoint.Separation];
  const share =
    Math.abs(lead) < sim.settings.slop
      ? 0.5
      : load > 0
        ? floats[second + ContactPoint.Impulse] / load
        : +(lead > 0);
  const x =
    second === first
      ? floats[first + ContactPoint.X]
      : (1 - share) * floats[first + ContactPoint.X] + share * floats[second + ContactPoint.X];
  const y =
    second === first
      ? floats[first + ContactPoint.Y]
      : (1 - share) * floats[first + ContactPoint.Y] + share * floats[second + ContactPoint.Y];
  const normalX = (touch.normalX = floats[contact + Contact.NormalX]);
  const normalY = (touch.normalY = floats[contact + Contact.NormalY]);
  const fromAX = x + data[b + BodyField.X] - data[a + BodyField.X];
  const fromAY = y + data[b + BodyField.Y] - data[a + BodyField.Y];
  const velocityBX = data[b + BodyField.VelocityX] - data[b + BodyField.Spin] * y;
  const velocityBY = data[b + BodyField.VelocityY] + data[b + BodyField.Spin] * x;
  const speed =
    (data[a + BodyField.VelocityX] - data[a + BodyField.Spin] * fromAY - velocityBX) * normalX +
    (data[a + BodyField.VelocityY] + data[a + BodyField.Spin] * fromAX - velocityBY) * normalY;
  const gap = floats[contact + Contact.Gap];
  touch.impulse = floats[contact + Contact.Impulse];
  if (touch.impulse === 0 && speed < 0 && gap > -sim.settings.slop) return;

  // Carry the point on B's surface forward to when the gap closed.
  const time = gap > 0 && speed > 0 ? Math.min(gap / speed, sim.settings.timeStep) : 0;
  const toSurface = time > 0 ? gap / 2 : 0;
  touch.time = time;
  touch.speed = speed > 0 ? speed : 0;
  touch.x = data[b + BodyField.X] + x + normalX * toSurface + data[b + BodyField.VelocityX] * time;
  touch.y = data[b + BodyField.Y] + y + normalY * toSurface + data[b + BodyField.VelocityY] * time;
  beginTouch(sim, contact);
}
