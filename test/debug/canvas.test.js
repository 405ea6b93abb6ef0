// `npm run test:package` checks the pixels on a real canvas.
import { Circle, debugDraw } from 'carom';
import { createCanvasDrawer } from 'carom/canvas';
import { expect, test } from 'vitest';

/** A stand-in for a 2D context, which notes the style of each stroke and fill. */
function createContext() {
  const saved = [];
  const paints = [];
  const context = {
    globalAlpha: 0.5,
    lineWidth: 7,
    beginPath() {},
    arc() {},
    resetTransform() {},
    save: () => saved.push({ ...context }),
    restore: () => Object.assign(context, saved.pop()),
    stroke: () => paints.push(['stroke', context.strokeStyle, context.globalAlpha, context.lineWidth]),
    fill: () => paints.push(['fill', context.fillStyle, context.globalAlpha]),
  };
  return { context, paints };
}

test('paints with the pen, under the opacity of the context, and restores its styles', () => {
  const { context, paints } = createContext();
  const drawer = createCanvasDrawer(context, { lineWidth: 2, fillOpacity: 0.5 });
  debugDraw(new Circle({ radius: 1 }), drawer, { colors: { awake: 'red' } });
  drawer.circle([0, 0], 1, 'blue', false);
  expect(paints).toEqual([
    ['stroke', 'red', 0.5, 2],
    ['fill', 'red', 0.25],
    ['stroke', 'blue', 0.5, 2],
  ]);
  expect(context).toMatchObject({ globalAlpha: 0.5, lineWidth: 7 });
});

test('far from the origin, a path in single precision still lands on the right pixels', () => {
  const { context } = createContext();
  const pixels = [];
  context.matrix = { a: 0, b: 50, c: 50, d: 0, e: 100, f: 100 - 50e7 };
  context.getTransform = () => context.matrix;
  context.setTransform = (a, b, c, d, e, f) => (context.matrix = { a, b, c, d, e, f });
  context.arc =
    context.moveTo =
    context.lineTo =
      (...point) => {
        const [x, y] = point.map(Math.fround);
        const { a, b, c, d, e, f } = context.matrix;
        pixels.push([a * x + c * y + e, b * x + d * y + f].map(Math.round));
      };
  const drawer = createCanvasDrawer(context);
  drawer.circle([1e7 + 0.3, 1], 1, 'red', true);
  drawer.line([1e7 - 0.1, 0], [1e7 + 0.1, -1], 'red');
  expect(pixels.join(' ')).toBe('150,115 100,95 50,105');
  expect(context.matrix.f).toBe(100 - 50e7);
});

test('names a bad argument', () => {
  expect(() => createCanvasDrawer({ getContext() {} })).toThrow(
    /context must be the result of canvas.getContext/,
  );
  expect(() => createCanvasDrawer(null)).toThrow(TypeError);
  expect(() => createCanvasDrawer(createContext().context, { width: 2 })).toThrow(/unknown key 'width'/);
});
