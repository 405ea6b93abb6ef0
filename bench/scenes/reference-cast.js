/** A brute-force cast that shares no code with any engine, to check their rays and sweeps against. */

function castAtCircle({ x, y, dx, dy }, centreX, centreY, radius) {
  const along = (centreX - x) * dx + (centreY - y) * dy;
  const across = (centreX - x) * dy - (centreY - y) * dx;
  const halfChord = Math.sqrt(radius * radius - across * across);
  return along + halfChord >= 0 ? Math.max(0, along - halfChord) : Infinity;
}

/** When a moving box first overlaps a polygon on every separating axis. */
function castAtPolygon({ x, y, dx, dy }, halfWidth, halfHeight, vertices) {
  const normals = vertices.map(([ax, ay], index) => {
    const [bx, by] = vertices[(index + 1) % vertices.length];
    return [by - ay, ax - bx];
  });
  let enter = 0;
  let leave = Infinity;
  for (const [nx, ny] of [[1, 0], [0, 1], ...normals]) {
    const extent = Math.abs(nx) * halfWidth + Math.abs(ny) * halfHeight;
    const offsets = vertices.map(([vx, vy]) => (vx - x) * nx + (vy - y) * ny);
    const speed = dx * nx + dy * ny;
    const ends = [(Math.min(...offsets) - extent) / speed, (Math.max(...offsets) + extent) / speed];
    enter = Math.max(enter, Math.min(...ends));
    leave = Math.min(leave, Math.max(...ends));
  }
  return enter <= leave ? enter : Infinity;
}

const corners = (halfWidth, halfHeight, x = 0, y = 0) => [
  [x - halfWidth, y - halfHeight],
  [x + halfWidth, y - halfHeight],
  [x + halfWidth, y + halfHeight],
  [x - halfWidth, y + halfHeight],
];

function castAtBody(ray, halfWidth, halfHeight, { shape, x, y, rotation = 0 }) {
  if (shape.kind === 'circle') {
    // A box meets a circle when its centre meets the box rounded by that circle.
    const { radius } = shape;
    return Math.min(
      castAtPolygon(ray, 0, 0, corners(halfWidth + radius, halfHeight + 1e-9, x, y)),
      castAtPolygon(ray, 0, 0, corners(halfWidth + 1e-9, halfHeight + radius, x, y)),
      ...corners(halfWidth, halfHeight, x, y).map(([cx, cy]) => castAtCircle(ray, cx, cy, radius)),
    );
  }
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const local = shape.vertices ?? corners(shape.width / 2, shape.height / 2);
  const placed = local.map(([vx, vy]) => [x + cos * vx - sin * vy, y + sin * vx + cos * vy]);
  return castAtPolygon(ray, halfWidth, halfHeight, placed);
}

/** No shape in a field that is cast at, with the swept box added, reaches further from its centre. */
const REACH = 2;

/** How far an upright box (a point, for a ray) travels before it meets a body; Infinity for a miss. */
export function referenceCast(ray, bodies, { width, height } = { width: 0, height: 0 }) {
  let nearest = Infinity;
  for (const body of bodies) {
    if (castAtCircle(ray, body.x, body.y, REACH) > ray.length) continue;
    nearest = Math.min(nearest, castAtBody(ray, width / 2, height / 2, body));
  }
  return nearest <= ray.length ? nearest : Infinity;
}
