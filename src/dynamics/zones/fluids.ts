// Buoyancy and drag. Both can be far too stiff to apply as plain forces, so a body in a fluid is also made heavier
// for the step, as implicit integration would. The solver sees that mass and the whole force, so a light pontoon
// still bears a heavy load at the right draught.
import { Pose } from '../../math/pose.js';
import { setRotation } from '../../math/trigonometry.js';
import { along, magnitude, type Vec2, ZERO } from '../../math/vector.js';
import { LinearSweep } from '../../narrowphase/linear-sweep.js';
import { isSightClear } from '../../query/ray-search.js';
import { Convex, Vertex } from '../../shapes/convex.js';
import type { PairFilter } from '../contacts/should-collide.js';
import { ColliderCandidates } from '../queries/collider-candidates.js';
import { BodyField, BodyFlag } from '../state/body-store.js';
import { ColliderField } from '../state/collider-store.js';
import { NO_FILTER } from '../state/query-records.js';
import { NONE } from '../state/slots.js';
import type { State } from '../state/state.js';
import { LEAST_ACCELERATION, SETTLING_TIME } from '../state/tuning.js';
import { changeZone, findFluidPairs, wakeImmersed } from './fluid-pairs.js';
import { type Moments, sharedArea } from './shared-area.js';

/** A body that displaces more than this many times its mass carries fluid along. More shoots it into the sky. */
const MAX_BUOYANCY = 10;

/** In a fluid, a body weighs at least this share of its volume of it. Less leaves a bubble balanced on a corner. */
const LEAST_DENSITY = 1e-3;

/** rad. The most of a swing that a floating body may make in a step. More lets a very light one chatter. */
const MAX_BOB = 0.5;

/** Drag times the time step counts for no more than this. More would strain the solver's floats, and not show. */
const MAX_DRAG = 1e4;

/** A fast body is measured at up to this many places between its entry and its exit. More costs time. */
const MAX_SAMPLES = 16;

/** Sums over the parts of a body that are in fluids. Moments are about its centre of mass. */
class Immersion {
  area = 0;
  /** Whether it crosses a surface too fast to bob on it. */
  isPassing = false;
  /** The densest of the fluids, in kilograms a square unit. */
  density = 0;
  /** The mass of the fluid that it displaces, and its moments. */
  readonly displaced: Moments = [0, 0, 0];
  /** Its area and moments, weighted by drag. */
  readonly dragged: Moments = [0, 0, 0];
  /** The fluids' velocity, weighted by area and drag. */
  readonly flow: Vec2 = [0, 0];
}

const pose = /* @__PURE__ */ new Pose();
const shape = /* @__PURE__ */ new Convex();
const zone = /* @__PURE__ */ new Convex();
const sweep = /* @__PURE__ */ new LinearSweep();

/** Makes fluids act in a world. Its index must have its search. */
export function attachFluids({ hooks }: State): void {
  hooks.addForces = applyAnyFluids;
  hooks.disturbZones = wakeImmersed;
  hooks.changeZone = changeZone;
}

function applyAnyFluids(state: State, filter: PairFilter | undefined): (() => void) | undefined {
  return state.colliders.fluidSlots.size > 0 ? applyFluids(state, filter) : undefined;
}

/** The stage that gives the awake bodies in fluids their forces and masses. It returns the function that gives them their own back. */
function applyFluids(state: State, filter: PairFilter | undefined): () => void {
  const { bodies, colliders, settings } = state;
  const immersions = new Map<number, Immersion>();
  for (const [collider, fluid] of findFluidPairs(state, filter)) {
    const [part, isPassing] = measure(state, collider, fluid, filter);
    if (!(part[0] > 0) || (filter && !filter(fluid, collider))) continue;
    const body = colliders.body(collider);
    const sums = immersions.get(body) ?? new Immersion();
    immersions.set(body, sums);
    const at = fluid * ColliderField.Size;
    const density =
      colliders.data[at + ColliderField.FluidDensity] / (settings.unitsPerMeter * settings.unitsPerMeter);
    const drag = colliders.data[at + ColliderField.FluidDrag];
    sums.area += part[0];
    sums.isPassing ||= isPassing;
    sums.density = Math.max(sums.density, density);
    part.forEach((moment, i) => {
      sums.displaced[i] += density * moment;
      sums.dragged[i] += drag * moment;
    });
    sums.flow[0] += drag * part[0] * colliders.data[at + ColliderField.FluidVelocityX];
    sums.flow[1] += drag * part[0] * colliders.data[at + ColliderField.FluidVelocityY];
  }
  const saved = Array.from(immersions, ([body, sums]) => {
    const own = [
      body,
      ...bodies.readPair(body, BodyField.InverseMass),
      bodies.read(body, BodyField.GravityScale),
    ];
    push(state, body, sums);
    return own;
  });
  return () => {
    for (const [body, inverseMass, inverseInertia, gravityScale] of saved) {
      bodies.write(body, BodyField.GravityScale, gravityScale);
      bodies.writePair(body, BodyField.InverseMass, inverseMass, inverseInertia);
    }
  };
}

/**
 * The mean part of a collider that is in a fluid over the step, and whether it goes so far that this took several samples.
 * A lone sample is half way through the step. At its start, bobbing would gain energy.
 */
function measure(
  state: State,
  collider: number,
  fluid: number,
  filter: PairFilter | undefined,
): [part: Moments, isPassing: boolean] {
  const { bodies, colliders, settings } = state;
  const { convex, massData, innerRadius } = colliders.geometries[collider];
  const body = colliders.body(collider);
  const owner = colliders.body(fluid);
  const placeZone = (share: number): void =>
    zone.place(colliders.geometries[fluid].convex, poseAt(state, owner, body, share));
  shape.place(convex, poseAt(state, body, body, 0.5));
  const [x, y] = massData.centroid;
  const area = massData.mass;
  const whole: Moments = [
    area,
    area * (pose.x + pose.cos * x - pose.sin * y),
    area * (pose.y + pose.sin * x + pose.cos * y),
  ];

  const velocity = along(
    bodies.readPair(body, BodyField.VelocityX),
    bodies.readPair(owner, BodyField.VelocityX),
    -1,
  );
  const travel = (magnitude(...velocity) * settings.timeStep) / (2 * innerRadius);
  // The shares of the step that pass before it enters, and after it has left.
  const [before, after] = [0, 1].map((end) => {
    if (!(travel > 1)) return 0;
    placeZone(end);
    [sweep.moveX, sweep.moveY] = along(ZERO, velocity, (1 - 2 * end) * settings.timeStep);
    sweep.limit = 1;
    return sweep.hits(shape, zone) ? Math.max(sweep.time, 0) : 1;
  });
  const isBlocked =
    before > 0 &&
    before < 1 &&
    isWalledOff(state, collider, filter, along(ZERO, velocity, before * settings.timeStep));
  const span = isBlocked ? 0 : 1 - before - after;
  const samples = travel > 1 ? Math.min(Math.ceil(4 * travel * span), MAX_SAMPLES) : 1;
  const sum: Moments = [0, 0, 0];
  for (let sample = 0.5; sample < samples; sample++) {
    placeZone(before + (span * sample) / samples);
    (isWithinCore(shape, zone) ? whole : sharedArea(shape, zone)).forEach(
      (moment, i) => (sum[i] += (moment * span) / samples),
    );
  }
  return [sum, travel > 1];
}

/** Whether the centre of a collider's body runs into something that it cannot move, on a move. */
function isWalledOff(state: State, collider: number, filter: PairFilter | undefined, move: Vec2): boolean {
  const { bodies, colliders } = state;
  const from = bodies.readPair(colliders.body(collider), BodyField.X);
  const isWall = (other: number): boolean =>
    !bodies.isDynamic(colliders.body(other)) &&
    colliders.passFilters(collider, other) &&
    (!filter || filter(other, collider));
  const walls = new ColliderCandidates(state, [], NO_FILTER, isWall);
  return !isSightClear(from, along(from, move, 1), walls);
}

/** The pose of a body a share of a step from now, from where the centre of mass of `origin` then is. */
function poseAt({ bodies, settings }: State, body: number, origin: number, share: number): Pose {
  const time = settings.timeStep * share;
  const relative = (field: BodyField): number => bodies.read(body, field) - bodies.read(origin, field);
  const [x, y] = bodies.readPair(body, BodyField.CenterX);
  pose.angle = bodies.read(body, BodyField.Angle) + bodies.read(body, BodyField.Spin) * time;
  setRotation(pose);
  pose.x = relative(BodyField.X) + relative(BodyField.VelocityX) * time - (pose.cos * x - pose.sin * y);
  pose.y = relative(BodyField.Y) + relative(BodyField.VelocityY) * time - (pose.sin * x + pose.cos * y);
  return pose;
}

/** Whether the bounds of `inner` lie within the polygon at the core of `outer`. */
function isWithinCore(inner: Convex, { vertices, count }: Convex): boolean {
  for (let at = 0; at < count * Vertex.Size; at += Vertex.Size) {
    const normalX = vertices[at + Vertex.NormalX];
    const normalY = vertices[at + Vertex.NormalY];
    const x = (normalX > 0 ? inner.maxX : inner.minX) - vertices[at + Vertex.X];
    const y = (normalY > 0 ? inner.maxY : inner.minY) - vertices[at + Vertex.Y];
    if (x * normalX + y * normalY > 0) return false;
  }
  return count > 2;
}

/** The whole area of a body's solid colliders, and its centroid from the centre of mass. */
function wholeArea(state: State, body: number): [area: number, x: number, y: number] {
  const { bodies, colliders } = state;
  let area = 0;
  let x = 0;
  let y = 0;
  for (let each = bodies.firstCollider(body); each !== NONE; each = colliders.next(each)) {
    if (colliders.isSensor(each)) continue;
    const { mass, centroid } = colliders.geometries[each].massData;
    area += mass;
    x += mass * centroid[0];
    y += mass * centroid[1];
  }
  const { cos, sin } = poseAt(state, body, body, 0.5);
  return [area, pose.x + (cos * x - sin * y) / area, pose.y + (sin * x + cos * y) / area];
}

/** Adds the fluids' forces to a body, and raises its mass and inertia by as much as they need. */
function push(
  state: State,
  body: number,
  { area, isPassing, density, displaced, dragged, flow }: Immersion,
): void {
  const { bodies, settings } = state;
  const { timeStep } = settings;
  const data = bodies.edit(body);
  const at = body * BodyField.Size;
  const [whole, middleX, middleY] = wholeArea(state, body);
  if (!(whole > 0)) return;
  const ownMass = data[at + BodyField.Mass];
  const mass = Math.max(ownMass, LEAST_DENSITY * density * whole);
  const turns = data[at + BodyField.InverseInertia] > 0;
  const inertia = turns ? (data[at + BodyField.Inertia] * mass) / ownMass : 0;
  const extent = data[at + BodyField.Extent];
  const [velocityX, velocityY] = bodies.readPair(body, BodyField.VelocityX);
  const spin = data[at + BodyField.Spin];
  const gravityX = settings.gravityX * data[at + BodyField.GravityScale];
  const gravityY = settings.gravityY * data[at + BodyField.GravityScale];
  const gravity = magnitude(gravityX, gravityY);
  const buoyancy = gravity > 0 ? displaced[0] / mass : 0;
  const dryShare = isPassing ? 0 : Math.max(1 - area / whole, 0);

  // At the surface, buoyancy is a spring that is at most as stiff as the whole width of the body makes it.
  const stiffness = dryShare > 1e-9 ? density * gravity * 2 * extent : 0;
  const least = (stiffness * timeStep * timeStep) / (MAX_BOB * MAX_BOB);
  const carried = Math.max(buoyancy / MAX_BUOYANCY, 1);
  const bobMass = Math.max(least - mass * carried, 0);
  const bobInertia = Math.max((least * extent * extent) / 3 - inertia * carried, 0);
  const wetMass = mass * carried + bobMass;
  const wetInertia = inertia * carried + bobInertia;

  // Drag goes by the share that is inside. A body that rides high also makes waves, or it would bob for minutes.
  const weight = dragged[0] || 1;
  const share = Math.max(area / whole, (dryShare * buoyancy) / carried);
  const rate = Math.min((dragged[0] / area) * share, MAX_DRAG / timeStep);
  const flowX = flow[0] / weight;
  const flowY = flow[1] / weight;
  // From the middle of the whole body, so that drag does not turn one that is fully inside.
  const armX = turns ? dragged[1] / weight - middleX : 0;
  const armY = turns ? dragged[2] / weight - middleY : 0;
  const dragX = wetMass * rate * (flowX - velocityX + spin * armY);
  const dragY = wetMass * rate * (flowY - velocityY - spin * armX);
  const armInertia = wetMass * (armX * armX + armY * armY);
  // Off centre, drag ties sliding to turning, and each of the two needs this much more mass to stay stable.
  const coupling = turns ? 1 + Math.sqrt(armInertia / (wetInertia + armInertia)) : 1;

  // The bob's added mass starts each step at the fluid's velocity, which damps a bob that is too quick to follow.
  // It acts where the body is wet, so one that stands on a corner is free to tip.
  const lever =
    turns && buoyancy > 0 ? (displaced[1] * gravityY - displaced[2] * gravityX) / displaced[0] : 0;
  const offCenter = Math.min(Math.abs(lever) / (gravity * extent || 1), 1);
  const sinking = (velocityX - flowX) * gravityX + (velocityY - flowY) * gravityY + spin * lever;
  const bobDrag = (bobMass * sinking) / (1 + 3 * offCenter * offCenter) / (gravity * gravity * timeStep || 1);

  const stepMass = massUnderDrag(wetMass, coupling * wetMass * rate * timeStep);
  const stepInertia = massUnderDrag(wetInertia, coupling * (wetInertia + armInertia) * rate * timeStep);
  // Gravity is an acceleration, so the weight of the added mass is taken off too.
  const lift = displaced[0] + (stepMass - mass) + bobDrag;
  data[at + BodyField.ForceX] += dragX - lift * gravityX;
  data[at + BodyField.ForceY] += dragY - lift * gravityY;
  data[at + BodyField.InverseMass] = 1 / stepMass;
  if (turns) {
    data[at + BodyField.Torque] +=
      armX * dragY - armY * dragX - (displaced[0] + bobDrag) * lever - wetInertia * rate * spin;
    data[at + BodyField.InverseInertia] = 1 / stepInertia;
  }

  const speed = magnitude(velocityX, velocityY) + Math.abs(spin) * extent;
  const drifts = velocityX * flowX + velocityY * flowY > (flowX * flowX + flowY * flowY) / 100;
  if (drifts || rate * speed > LEAST_ACCELERATION * settings.unitsPerMeter) {
    const almost = Math.max(SETTLING_TIME - 1.5 * timeStep, 0);
    data[at + BodyField.RestTime] = Math.min(data[at + BodyField.RestTime], almost);
  } else if (speed < settings.sleepSpeed && settings.allowSleep && bodies.flags(body) & BodyFlag.AllowSleep)
    dropFaintForces(state, body);
}

/** A body that nothing touches sleeps only with no acceleration at all, which the sum of its forces never quite is. */
function dropFaintForces({ bodies, settings }: State, body: number): void {
  const data = bodies.edit(body);
  const flags = bodies.flags(body);
  const at = body * BodyField.Size;
  const scale = data[at + BodyField.GravityScale];
  const inverseMass = data[at + BodyField.InverseMass];
  const acceleration = magnitude(
    flags & BodyFlag.LockX ? 0 : settings.gravityX * scale + data[at + BodyField.ForceX] * inverseMass,
    flags & BodyFlag.LockY ? 0 : settings.gravityY * scale + data[at + BodyField.ForceY] * inverseMass,
  );
  if (acceleration >= LEAST_ACCELERATION * settings.unitsPerMeter) return;
  data[at + BodyField.GravityScale] = data[at + BodyField.ForceX] = data[at + BodyField.ForceY] = 0;
  // With no drag on it, the last of its speed would carry it off its level again.
  if (magnitude(data[at + BodyField.VelocityX], data[at + BodyField.VelocityY]) < settings.sleepSpeed / 50)
    data[at + BodyField.VelocityX] = data[at + BodyField.VelocityY] = 0;
}

/**
 * The mass with which a drag force that is held through a step gives the exact, exponential change in velocity:
 * m x / (1 - exp(-x)), where `damping` = m x is the drag's coefficient times the step.
 */
function massUnderDrag(mass: number, damping: number): number {
  const x = damping / mass;
  // The series of (exp(x) - 1) / x.
  let series = 1;
  for (let power = 24; power > 1; power--) series = 1 + (series * x) / power;
  return damping + mass / series;
}
