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

test('names a bad argument', () => {
  expect(() => createCanvasDrawer({ getContext() {} })).toThrow(
    /context must be the result of canvas.getContext/,
  );
  expect(() => createCanvasDrawer(null)).toThrow(TypeError);
  expect(() => createCanvasDrawer(createContext().context, { width: 2 })).toThrow(/unknown key 'width'/);
});
