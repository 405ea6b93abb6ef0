import type { Body } from '../dynamics/bodies/body.js';
import type { Collider } from '../dynamics/colliders/collider.js';
import type { World } from '../dynamics/world.js';
import { Pose } from '../math/pose.js';
import { setRotation } from '../math/trigonometry.js';
import type { Vec2 } from '../math/vector.js';
import { Convex, Vertex } from '../shapes/convex.js';
import { drawBounds, drawConvex } from './draw-convex.js';
import type { Drawer } from './drawer.js';
import type { DebugColors, Settings } from './options.js';

/** Draws the layers of a world, each over the one before. */
export function drawWorld(world: World, drawer: Drawer, settings: Settings<Collider>): void {
  const { colors, interpolate } = settings;
  const colliders: Collider[] = [];
  for (const body of world.bodies) {
    for (const collider of body.colliderList) if (settings.filter(collider)) colliders.push(collider);
  }

  const pose = new Pose();
  const convex = new Convex();
  const place = ({ body, geometry }: Collider): Convex => {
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
  if (settings.contacts) drawContacts(colliders, drawer, settings);
}

function readPose(body: Body, interpolate: boolean, pose: Pose): void {
  const from = interpolate ? body.blend() : body;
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
      for (const point of points) {
        drawer.line(point, along(point, normal, normalLength), colors.contact);
        drawer.point(point, colors.contact);
      }
    }
  }
}

function along(start: Readonly<Vec2>, direction: Readonly<Vec2>, distance: number): Vec2 {
  return [start[0] + direction[0] * distance, start[1] + direction[1] * distance];
}
