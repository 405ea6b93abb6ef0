import { World } from 'carom';

/**
 * What each example exports. It needs no DOM, so the playground, `npm start` and the tests all run it.
 *
 * @typedef {object} Scene
 * @property {string} title
 * @property {string} summary
 * @property {string} [hint] What the player can do.
 * @property {{ min: number[], max: number[] }} view The part of the world to show.
 * @property {boolean} [yDown] Whether y points down the screen.
 * @property {string[]} [buttons] The keys of `input` that it reads: left, right, up, down, jump.
 * @property {import('carom').WorldOptions} [options]
 * @property {(world: World, input: Record<string, boolean>) => Parts} build
 *
 * @typedef {object} Parts
 * @property {object} [state] Plain data: all that changes outside the world. It is rewound with the world.
 * @property {() => Record<string, number | string>} readout Live figures, by name.
 * @property {(pen: import('./pen.js').Pen) => void} [draw] Draws behind the bodies.
 * @property {(point: number[]) => void} [tap] A click or tap, in world coordinates.
 * @property {import('carom').Body} [focus] The body that the camera follows.
 */

/** Builds a scene in a new world. `overrides` are world options. */
export function startScene(scene, overrides = {}) {
  const world = new World({ ...scene.options, ...overrides });
  const input = { left: false, right: false, up: false, down: false, jump: false };
  return { scene, world, input, state: {}, ...scene.build(world, input) };
}

/** Simulates a started scene for so many seconds, and returns it. */
export function play(run, seconds) {
  for (let steps = Math.round(seconds / run.world.timeStep); steps > 0; steps--) run.world.step();
  return run;
}

/** What to show on a screen that is `aspect` times as wide as tall: the view, or the part around the focus. */
export function visiblePart({ scene, focus }, aspect) {
  const { min, max } = scene.view;
  if (!focus) return { min, max };
  const half = Math.min(Math.max(aspect, 1) * (max[1] - min[1]), max[0] - min[0]) / 2;
  const [x] = focus.getInterpolatedTransform().position;
  const center = Math.min(Math.max(x, min[0] + half), max[0] - half);
  return { min: [center - half, min[1]], max: [center + half, max[1]] };
}
