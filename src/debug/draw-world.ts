import type { Body } from '../dynamics/api/body.js';
import type { Collider } from '../dynamics/api/collider.js';
import type { AnyJoint } from '../dynamics/api/joints/create-joint.js';
import { type Raycaster, raycastersOf } from '../dynamics/api/raycaster.js';
import type { World } from '../dynamics/api/world.js';
import { Bounce } from '../dynamics/state/bounces.js';
import type { StepLog } from '../dynamics/state/step-log.js';
import { Pose } from '../math/pose.js';
import { setRotation } from '../math/trigonometry.js';
import type { Vec2 } from '../math/vector.js';
import { Convex, Vertex } from '../shapes/convex.js';
import { drawBounds, drawConvex } from './draw-convex.js';
import type { Drawer } from './drawer.js';
import type { DebugColors, Settings } from './options.js';

/** A ray that hits nothing is drawn at most this long, in metres. */
const MAX_RAY_LENGTH = 1000;

/** Draws the layers of a world, each over the one before. */
export function drawWorld(world: World, drawer: Drawer, settings: Settings<Collider | Raycaster>): void {
  const { colors, interpolate } = settings;
  const { state } = world.worldCore;
  const joints = world.worldCore.joints.all() as readonly AnyJoint[];
  const colliders: Collider[] = [];
  for (const body of world.bodies) {
    for (const collider of body.colliderList) if (settings.filter(collider)) colliders.push(collider);
  }

  const pose = new Pose();
  const convex = new Convex();
  const place = ({ body, currentGeometry: geometry }: Collider): Convex => {
    readPose(body, interpolate, pose);
    convex.place(geometry.convex, pose);
    return convex;
  };
  for (const collider of settings.shapes ? colliders : []) {
    const { body, sensor } = collider;
    const color = colors[stateOf(body, sensor)];
    drawConvex(place(collider), drawer, color, !sensor);
    if (convex.count === 1 && !sensor && body.type !== 'static') {
      // A spoke shows a ball's spin.
      const center: Vec2 = [convex.vertices[Vertex.X], convex.vertices[Vertex.Y]];
      drawer.line(center, along(center, [pose.cos, pose.sin], convex.radius), color);
    }
  }
  if (settings.bounds) for (const collider of colliders) drawBounds(place(collider), drawer, colors.bounds);
  if (settings.contacts) {
    drawContacts(colliders, drawer, settings);
    drawBounces(state.bounces, colliders, drawer, settings);
  }
  if (settings.joints && joints.length > 0) {
    const shown = new Set(colliders.map(({ body }) => body));
    for (const joint of joints) {
      const { bodyA, bodyB } = joint;
      const isBare = bodyA.colliderList.length + bodyB.colliderList.length === 0;
      if (isBare || shown.has(bodyA) || shown.has(bodyB)) drawJoint(joint, drawer, settings);
    }
  }
  for (const raycaster of settings.raycasters ? raycastersOf(state) : []) {
    if (settings.filter(raycaster))
      drawRay(raycaster, MAX_RAY_LENGTH * world.unitsPerMeter, drawer, settings);
  }
}

/** Draws a path from one body's origin, through the anchors, to the other's. */
function drawJoint(joint: AnyJoint, drawer: Drawer, settings: Settings<never>): void {
  const { bodyA, bodyB } = joint;
  const isHeld = joint.type !== 'mouse';
  const anchors: Vec2[] = [isHeld ? follow(bodyA, joint.anchorA, settings) : [...joint.anchorA]];
  if (joint.type === 'pulley') anchors.push([...joint.groundAnchorA], [...joint.groundAnchorB]);
  anchors.push(follow(bodyB, joint.anchorB, settings));

  // One static body often holds a whole level's joints, and lines to its origin would only be clutter.
  const origin = (body: Body): Vec2[] =>
    body.type === 'static' ? [] : [follow(body, body.position, settings)];
  const path = [...(isHeld ? origin(bodyA) : []), ...anchors, ...origin(bodyB)];
  for (let i = 1; i < path.length; i++) drawer.line(path[i - 1], path[i], settings.colors.joint);
  for (const anchor of anchors) drawer.point(anchor, settings.colors.joint);
}

function drawRay(raycaster: Raycaster, maxLength: number, drawer: Drawer, settings: Settings<never>): void {
  const { body, origin, direction, maxDistance, hit } = raycaster;
  const start = follow(body, origin, settings);
  if (!hit)
    return drawer.line(start, along(start, direction, Math.min(maxDistance, maxLength)), settings.colors.ray);
  drawer.line(start, hit.point, settings.colors.hit);
  drawNormal(hit.point, hit.normal, settings.normalLength, drawer, settings.colors.hit);
}

function drawNormal(point: Vec2, normal: Vec2, length: number, drawer: Drawer, color: string): void {
  drawer.line(point, along(point, normal, length), color);
  drawer.point(point, color);
}

/** Where a point that is fixed to a body is drawn. */
function follow(body: Body, point: Readonly<Vec2>, { interpolate }: Settings<never>): Vec2 {
  if (!interpolate) return [...point];
  const pose = body.blend(new Pose());
  setRotation(pose);
  const [x, y] = body.unplace(point);
  return [pose.x + pose.cos * x - pose.sin * y, pose.y + pose.sin * x + pose.cos * y];
}

function readPose(body: Body, interpolate: boolean, pose: Pose): void {
  const from = interpolate ? body.blend(pose) : body;
  pose.x = from.x;
  pose.y = from.y;
  pose.angle = from instanceof Pose ? from.angle : from.rotation;
  setRotation(pose);
}

function stateOf(body: Body, isSensor: boolean): keyof DebugColors {
  if (!body.enabled) return 'disabled';
  if (isSensor) return 'sensor';
  if (body.type !== 'dynamic') return body.type;
  if (!body.awake) return 'asleep';
  return body.bullet ? 'bullet' : 'awake';
}

/** Draws once each contact of a chosen collider. Between two chosen ones, the normal leaves the older. */
function drawContacts(
  colliders: Collider[],
  drawer: Drawer,
  { colors, normalLength }: Settings<Collider>,
): void {
  const chosen = new Set(colliders);
  for (const body of new Set(colliders.map((collider) => collider.body))) {
    for (const { colliderA, colliderB, points, normal } of body.getContacts()) {
      if (!chosen.has(colliderA) || (chosen.has(colliderB) && colliderB.id < colliderA.id)) continue;
      for (const point of points) drawNormal(point, normal, normalLength, drawer, colors.contact);
    }
  }
}

/** Draws in the same way the touches that began and ended within the last step. */
function drawBounces(
  { data, end }: StepLog,
  colliders: Collider[],
  drawer: Drawer,
  { colors, normalLength }: Settings<Collider>,
): void {
  const chosen = new Set(colliders.map(({ id }) => id));
  for (let at = 0; at < end; at += Bounce.Size) {
    const [a, b] = [data[at + Bounce.ColliderA], data[at + Bounce.ColliderB]];
    if (!chosen.has(a) && !chosen.has(b)) continue;
    const side = chosen.has(a) && (a < b || !chosen.has(b)) ? 1 : -1;
    const normal: Vec2 = [side * data[at + Bounce.NormalX], side * data[at + Bounce.NormalY]];
    drawNormal([data[at + Bounce.X], data[at + Bounce.Y]], normal, normalLength, drawer, colors.contact);
  }
}

function along(start: Readonly<Vec2>, direction: Readonly<Vec2>, distance: number): Vec2 {
  return [start[0] + direction[0] * distance, start[1] + direction[1] * distance];
}
