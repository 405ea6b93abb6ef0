import type { AABB, Vec2 } from '../math/vector.js';
import type { Drawer } from './drawer.js';

/** How the world lies on a picture. */
export interface Frame {
  width: number;
  height: number;
  /** The world point in the middle of the picture. */
  center: Vec2;
  /** Pixels to a world unit. */
  scale: number;
  yDown: boolean;
}

/** A drawer that appends one SVG element to `elements` for each mark. */
export function createSvgDrawer(elements: string[], frame: Frame, pointRadius: number): Drawer {
  const addCircle = (center: Vec2, pixels: number, attributes: string): void => {
    const [x, y] = toPixels(center, frame);
    elements.push(`<circle cx="${x}" cy="${y}" r="${round(pixels)}" ${attributes}/>`);
  };
  const list = (points: Vec2[]): string => points.map((point) => toPixels(point, frame)).join(' ');
  return {
    polygon: (vertices, color, filled) =>
      elements.push(`<polygon points="${list(vertices)}" ${paint(color, filled)}/>`),
    circle: (center, radius, color, filled) => addCircle(center, radius * frame.scale, paint(color, filled)),
    line: (from, to, color) =>
      elements.push(`<polyline points="${list([from, to])}" ${paint(color, false)}/>`),
    point: (position, color) =>
      addCircle(position, pointRadius, `fill="${escapeXml(color)}" fill-opacity="1"`),
  };
}

/** The box around all that `draw` draws, or around the origin if it draws nothing. */
export function measure(draw: (drawer: Drawer) => void): AABB {
  const min: Vec2 = [Infinity, Infinity];
  const max: Vec2 = [-Infinity, -Infinity];
  const circle = (center: Vec2, radius: number): void => {
    for (let axis = 0; axis < 2; axis++) {
      min[axis] = Math.min(min[axis], center[axis] - radius);
      max[axis] = Math.max(max[axis], center[axis] + radius);
    }
  };
  const point = (position: Vec2): void => circle(position, 0);
  draw({
    circle,
    point,
    polygon: (vertices) => vertices.forEach(point),
    line: (from, to) => [from, to].forEach(point),
  });
  return min[0] <= max[0] ? { min, max } : { min: [-1, -1], max: [1, 1] };
}

/** Viewers draw in single precision, so the picture holds pixels rather than world coordinates. */
function toPixels([x, y]: Vec2, { width, height, center, scale, yDown }: Frame): Vec2 {
  return [
    round(width / 2 + (x - center[0]) * scale),
    round(height / 2 + (y - center[1]) * (yDown ? scale : -scale)),
  ];
}

function round(pixels: number): number {
  return Math.round(pixels * 100) / 100;
}

function paint(color: string, filled: boolean): string {
  return `stroke="${escapeXml(color)}"${filled ? ` fill="${escapeXml(color)}"` : ''}`;
}

/** Makes text safe inside a quoted attribute. XML has no escape for most control characters, so they are replaced. */
export function escapeXml(text: string): string {
  return text
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd')
    .replace(/["&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}
