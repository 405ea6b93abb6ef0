// The commonest impact by far: two bodies with no joints or resting contacts meet at one point. Its impulses have a
// closed form.
import type { Touch } from '../contacts/site.js';
import type { Kernel } from '../kernel/kernel.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { ColliderField } from '../state/collider-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { reportImpact } from './law.js';
import { chargeBodies, keepsPath, kickBody, separatePaths } from './paths.js';
import type { ImpactScratch } from './scratch.js';

/**
 * Resolves the impact of a contact whose dynamic bodies are at `state.now`. If two points touch it returns false or,
 * with `mergesPoints`, takes them as one.
 */
export function strikePair(
  state: State,
  kernel: Kernel,
  work: ImpactScratch,
  contact: number,
  mergesPoints: boolean,
): boolean {
  const site = work.narrow.touch.measure(kernel, contact, state.now);
  const touches = site.separation <= state.settings.touchDistance;
  if (touches && site.halfWidth > 0 && !mergesPoints) return false;
  if (touches && site.speed > 0) applyImpulse(state, work, site);
  separatePaths(state, work, site);
  chargeBodies(state, work, site);
  return true;
}

/**
 * Applies Newton's restitution and Coulomb's friction at the site. With K = J M⁻¹ Jᵀ for the normal n and the tangent
 * t, the normal impulse P and the friction impulse T (`grip`) satisfy
 *
 *     Knn P + Knt T = (1 + restitution) · speed
 *     Knt P + Ktt T = -slip    if that gives |T| ≤ friction · P, and otherwise T = ±friction · P
 *
 * Unless the restitution is above 1, both are then scaled down if they would add energy.
 */
function applyImpulse(state: State, work: ImpactScratch, site: Touch): void {
  const { data } = state.bodies;
  const { ints, floats } = state.contacts;
  const { kick } = work;
  const { contact, normalX, normalY, speed } = site;
  const a = ints[contact + Contact.BodyA] * BodyField.Size;
  const b = ints[contact + Contact.BodyB] * BodyField.Size;
  // The arms of the normal and of the tangent. A ball's normal runs through its centre, whatever rounding says.
  const armA = data[a + BodyField.Reach] > 0 ? site.fromAX * normalY - site.fromAY * normalX : 0;
  const armB = data[b + BodyField.Reach] > 0 ? site.fromBX * normalY - site.fromBY * normalX : 0;
  const slipArmA = -(site.fromAX * normalX + site.fromAY * normalY);
  const slipArmB = -(site.fromBX * normalX + site.fromBY * normalY);
  const x = data[b + BodyField.VelocityX] - data[a + BodyField.VelocityX];
  const y = data[b + BodyField.VelocityY] - data[a + BodyField.VelocityY];

  const linear = data[a + BodyField.InverseMass] + data[b + BodyField.InverseMass];
  const inertiaA = data[a + BodyField.InverseInertia];
  const inertiaB = data[b + BodyField.InverseInertia];
  const response = linear + inertiaA * armA * armA + inertiaB * armB * armB;
  const wanted = (1 + site.restitution) * speed;
  let impulse = wanted / response;
  let grip = 0;
  const friction = floats[contact + Contact.Friction];
  if (friction > 0) {
    let slip =
      x * normalY - y * normalX + data[b + BodyField.Spin] * slipArmB - data[a + BodyField.Spin] * slipArmA;
    for (let edge = contact; edge < contact + 2 && ints[contact + Contact.Flags] & ContactFlag.Driven; edge++)
      slip -=
        state.colliders.data[
          ints[edge + Contact.ColliderA] * ColliderField.Size + ColliderField.SurfaceSpeed
        ];
    const slipResponse = linear + inertiaA * slipArmA * slipArmA + inertiaB * slipArmB * slipArmB;
    const coupling = inertiaA * armA * slipArmA + inertiaB * armB * slipArmB;
    // The friction that would stop the slip, given the normal impulse that goes with it.
    grip = -(slip + coupling * impulse) / (slipResponse - (coupling * coupling) / response);
    if (!(Math.abs(grip) <= friction * (impulse - (coupling * grip) / response))) {
      const slope = grip > 0 ? friction : -friction;
      grip = (slope * wanted) / (response + slope * coupling);
    }
    impulse -= (coupling * grip) / response;
    // Where friction and the normal are coupled, Newton's law can add energy. One common factor takes that back.
    const gain = impulse * impulse * response + 2 * impulse * grip * coupling + grip * grip * slipResponse;
    const factor = site.restitution > 1 ? 1 : Math.min((2 * (impulse * speed - grip * slip)) / gain, 1);
    impulse *= factor;
    grip *= factor;
  }
  if (!(impulse > 0)) return;

  site.impulse = impulse;
  reportImpact(state, site);
  for (let edge = contact; edge < contact + 2; edge++) {
    const body = ints[edge + Contact.BodyA];
    const flags = state.bodies.flags(body);
    if (!(flags & BodyFlag.Dynamic)) continue;
    const share = edge === contact ? -data[a + BodyField.InverseMass] : data[b + BodyField.InverseMass];
    kick.x = share * (impulse * normalX + grip * normalY);
    kick.y = share * (impulse * normalY - grip * normalX);
    kick.spin =
      edge === contact
        ? -inertiaA * (impulse * armA + grip * slipArmA)
        : inertiaB * (impulse * armB + grip * slipArmB);
    kickBody(
      state,
      work,
      body,
      !(flags & BodyFlag.Jointed || keepsPath(state, body, state.contacts.otherBody(edge))),
    );
  }
}
