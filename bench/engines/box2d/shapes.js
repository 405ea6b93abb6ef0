import { oncePerShape } from '../adapter.js';

const toPoint = ([x, y]) => ({ x, y });

/** Attaches shapes to bodies in the Box2D module `b2`. */
export function shapeAdapter(b2) {
  const shapeDef = b2.b2DefaultShapeDef();
  const { material, filter: shapeFilter } = shapeDef;
  const offset = new b2.b2Vec2();
  let lastFilter;

  function hullOf(points) {
    const hull = b2.b2ComputeHull(points.map(toPoint));
    const polygon = b2.b2MakePolygon(hull, 0);
    hull.delete();
    return polygon;
  }

  const GEOMETRY = {
    circle({ radius }) {
      const circle = new b2.b2Circle();
      circle.center.Set(0, 0);
      circle.radius = radius;
      return circle;
    },
    box({ width, height, x, y }) {
      offset.Set(x, y);
      return b2.b2MakeOffsetBox(width / 2, height / 2, offset, b2.b2Rot_identity);
    },
    polygon: ({ vertices }) => hullOf(vertices),
    hull: ({ points }) => hullOf(points),
    capsule({ length, radius, y, rotation }) {
      const [dx, dy] = [(-length / 2) * Math.sin(rotation), (length / 2) * Math.cos(rotation)];
      const capsule = new b2.b2Capsule();
      capsule.center1.Set(-dx, y - dy);
      capsule.center2.Set(dx, y + dy);
      capsule.radius = radius;
      return capsule;
    },
    segment({ from, to }) {
      const segment = new b2.b2Segment();
      segment.point1.Set(...from);
      segment.point2.Set(...to);
      return segment;
    },
  };
  const toGeometry = oncePerShape((shape) => GEOMETRY[shape.kind](shape));

  const CREATORS = {
    circle: b2.b2CreateCircleShape,
    box: b2.b2CreatePolygonShape,
    polygon: b2.b2CreatePolygonShape,
    hull: b2.b2CreatePolygonShape,
    capsule: b2.b2CreateCapsuleShape,
    segment: b2.b2CreateSegmentShape,
  };

  function attachChain(id, { points, loop }, friction) {
    const chainDef = b2.b2DefaultChainDef();
    chainDef.SetPoints(points.map(toPoint));
    chainDef.isLoop = loop;
    const chain = b2.b2CreateChain(id, chainDef);
    chainDef.delete();
    // Friction given through the binding's SetMaterials arrives as 0, so it is set on each segment.
    const segments = b2.b2Chain_GetSegments(chain, b2.b2Chain_GetSegmentCount(chain));
    for (const segment of segments) b2.b2Shape_SetFriction(segment, friction);
  }

  function setFilter({ category = 1, mask = 0xffffffff, group = 0 } = {}) {
    shapeFilter.categoryBits = category;
    shapeFilter.maskBits = mask;
    shapeFilter.groupIndex = group;
  }

  function attach(id, shape, { density, friction, restitution, filter }) {
    if (shape.kind === 'chain') return attachChain(id, shape, friction);
    shapeDef.density = density;
    material.friction = friction;
    material.restitution = restitution;
    if (filter !== lastFilter) setFilter(filter);
    lastFilter = filter;
    CREATORS[shape.kind](id, shapeDef, toGeometry(shape));
  }

  return { attach };
}
