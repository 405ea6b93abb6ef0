/** Rays and sweeps in the Box2D module `b2`. */
export function queryAdapter(b2) {
  const filter = b2.b2DefaultQueryFilter();
  const origin = new b2.b2Vec2();
  const translation = new b2.b2Vec2();

  function castRay(world, { x, y, dx, dy, length }) {
    origin.x = x;
    origin.y = y;
    translation.x = dx * length;
    translation.y = dy * length;
    const result = b2.b2World_CastRayClosest(world, origin, translation, filter);
    const distance = result.hit ? result.fraction * length : Infinity;
    result.delete();
    return distance;
  }

  const proxy = new b2.b2ShapeProxy();
  proxy.count = 4;
  proxy.radius = 0;
  let nearestFraction = Infinity;

  function keepNearest({ fraction }) {
    nearestFraction = Math.min(nearestFraction, fraction);
    return nearestFraction;
  }

  function sweep(world, { width, height }, { x, y, dx, dy, length }) {
    for (let corner = 0; corner < 4; corner++) {
      origin.x = x + (corner === 1 || corner === 2 ? width : -width) / 2;
      origin.y = y + (corner >= 2 ? height : -height) / 2;
      proxy.setPoint(corner, origin);
    }
    translation.x = dx * length;
    translation.y = dy * length;
    nearestFraction = Infinity;
    b2.b2World_CastShape(world, proxy, translation, filter, keepNearest);
    return nearestFraction * length;
  }

  return { castRay, sweep };
}
