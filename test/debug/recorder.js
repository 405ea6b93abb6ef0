import { debugDraw } from 'carom';

/** What `debugDraw` asks of a drawer, as lists of named arguments by method. */
export function record(source, options) {
  const marks = { polygons: [], circles: [], lines: [], points: [] };
  const drawer = {
    polygon: (vertices, color, filled) => marks.polygons.push({ vertices, color, filled }),
    circle: (center, radius, color, filled) => marks.circles.push({ center, radius, color, filled }),
    line: (from, to, color) => marks.lines.push({ from, to, color }),
    point: (position, color) => marks.points.push({ position, color }),
  };
  debugDraw(source, drawer, options);
  return marks;
}
