// The commonest impact by far: two bodies that nothing holds meet at one point. Its law has a closed form.
import { ManifoldPoint } from '../../narrowphase/manifold.js';
import { Setting } from '../kernel/header.js';
import type { Kernel } from '../kernel/kernel.js';
import { Query } from '../kernel/narrow-layout.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { ColliderField } from '../state/collider-store.js';
import { Contact, ContactFlag } from '../state/contact-store.js';
import type { State } from '../state/state.js';
import { findRestitution, reportImpact } from './law.js';
import { chargeBodies, keepsPath, kickBody, separatePaths } from './paths.js';
import type { ImpactScratch } from './scratch.js';

/**
 * Resolves the impact of a contact whose dynamic bodies are at `state.now`. If two points touch it returns false or,
 * with `mergesPoints`, takes them as one.
 */
export function strikePair(
  state: State,
  { doubles, run }: Kernel,
  work: ImpactScratch,
  contact: number,
  mergesPoints: boolean,
): boolean {
  doubles[Setting.Now] = state.now;
  const count = run.measureContact(contact);
  const normalX = doubles[Query.NormalX];
  const normalY = doubles[Query.NormalY];
  const first = doubles[Query.Points + ManifoldPoint.Separation];
  const second = count > 1 ? doubles[Query.Points + ManifoldPoint.Size + ManifoldPoint.Separation] : Infinity;
  const { touchDistance } = state.settings;
  if (first <= touchDistance && second <= touchDistance && !mergesPoints) return false;

  const { ints } = state.contacts;
  const { site } = work;
  const a = ints[contact + Contact.BodyA] * BodyField.Size;
  const b = ints[contact + Contact.BodyB] * BodyField.Size;
  const from = Query.Points + (second < first - touchDistance ? ManifoldPoint.Size : 0);
  const to = Query.Points + (second <= first + touchDistance ? ManifoldPoint.Size : 0);
  site.contact = contact;
  site.x = (doubles[from + ManifoldPoint.X] + doubles[to + ManifoldPoint.X]) / 2;
  site.y = (doubles[from + ManifoldPoint.Y] + doubles[to + ManifoldPoint.Y]) / 2;
  site.halfWidth = Math.abs(
    (doubles[to + ManifoldPoint.X] - site.x) * normalY - (doubles[to + ManifoldPoint.Y] - site.y) * normalX,
  );
  site.fromAX = site.x + doubles[Query.ApartX];
  site.fromAY = site.y + doubles[Query.ApartY];
  site.normalX = normalX;
  site.normalY = normalY;
  site.separation = doubles[Query.Separation];
  site.impulse = 0;
  if (site.separation <= touchDistance) applyImpulse(state, work, a, b);
  if (site.impulse > 0) reportImpact(state, site, work.narrow.touch);
  separatePaths(state, work, site);
  chargeBodies(state, work, site);
  ints[contact + Contact.Flags] = (ints[contact + Contact.Flags] & ~ContactFlag.Due) | ContactFlag.Struck;
  return true;
}

/** Newton's restitution and Coulomb's friction at the site, held to never add energy. */
function applyImpulse(state: State, work: ImpactScratch, a: number, b: number): void {
  const { data } = state.bodies;
  const { ints, floats } = state.contacts;
  const { site, kick } = work;
  const { contact, normalX, normalY } = site;
  // The arms of the normal and of the tangent. A ball's normal runs through its centre, whatever rounding says.
  const armA = data[a + BodyField.Reach] > 0 ? site.fromAX * normalY - site.fromAY * normalX : 0;
  const armB = data[b + BodyField.Reach] > 0 ? site.x * normalY - site.y * normalX : 0;
  const slipArmA = -(site.fromAX * normalX + site.fromAY * normalY);
  const slipArmB = -(site.x * normalX + site.y * normalY);
  const x = data[b + BodyField.VelocityX] - data[a + BodyField.VelocityX];
  const y = data[b + BodyField.VelocityY] - data[a + BodyField.VelocityY];
  const speed =
    data[a + BodyField.Spin] * armA - data[b + BodyField.Spin] * armB - (x * normalX + y * normalY);
  if (!(speed > 0)) return;
  site.speed = speed;
  findRestitution(state, site);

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
