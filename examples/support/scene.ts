import { type AABB, type Body, type Vec2, World, type WorldOptions } from 'carom';
import type { vec2 } from 'gl-matrix';
import { clamp } from './clamp.js';
import type { Pen } from './pen.js';

/** A game button, held by a key or a thumb. */
export type Button = 'left' | 'right' | 'up' | 'down' | 'jump';

/** Which buttons are held. */
export type Input = Record<Button, boolean>;

/** Where a body is drawn in this frame: between two steps while the scene plays. */
export type PoseOf = (body: Body) => { position: Readonly<Vec2>; rotation: number };

/** A drag that a scene has taken for itself. Points are in world coordinates. */
export interface Gesture {
  move(point: vec2): void;
  /** The pointer was lifted. It is not called for a tap, or for a drag that is broken off. */
  finish(): void;
  /** Called last, however the drag ends. */
  close(): void;
}

/** What each example exports. It needs no DOM, so it runs in a browser and in Node alike. */
export interface Scene {
  title: string;
  summary: string;
  /** What the player can do. */
  hint: string;
  /** The part of the world to show. */
  view: AABB;
  /** Whether y points down the screen. Default: false. */
  yDown?: boolean;
  /** The buttons that it reads. Default: none. */
  buttons?: Button[];
  options?: WorldOptions;
  /** How many seconds it runs before its picture is taken. Default: 1.5. */
  pictureTime?: number;
  build(world: World, input: Input): Parts;
}

/** What a scene gives back once it is built. */
export interface Parts {
  /** Plain data: all that changes outside the world. It is rewound with the world. */
  state?: object;
  /** Live figures, by name. */
  readout(): Record<string, number | string>;
  /** A message to show over the scene, if there is one. */
  notice?(): string | undefined;
  /** Draws behind the bodies. */
  draw?(pen: Pen, poseOf: PoseOf): void;
  /** A click or tap, in world coordinates. */
  tap?(point: vec2): void;
  /** Is offered each press before any body is. `reach` is how far off a finger may be, in world units. */
  drag?(point: vec2, reach: number): Gesture | undefined;
  /** How fast time passes at present: less than 1 for slow motion. Default: 1. */
  timeScale?(): number;
  /** The body that the camera follows. */
  focus?: Body;
}

/** A scene that has been built in a world. */
export interface Run extends Parts {
  scene: Scene;
  world: World;
  input: Input;
  state: object;
}

/** Builds a scene in a new world. */
export function startScene(scene: Scene): Run {
  const world = new World(scene.options);
  const input = { left: false, right: false, up: false, down: false, jump: false };
  return { scene, world, input, state: {}, ...scene.build(world, input) };
}

/** A slow device runs in slow motion, and does not fall ever further behind. In seconds. */
const LONGEST_FRAME = 1 / 30;

/** Simulates a started scene for one frame, which took so many seconds on the clock. */
export function playFrame(run: Run, seconds: number): void {
  run.world.advance(Math.min(seconds, LONGEST_FRAME) * (run.timeScale?.() ?? 1));
}

/** Simulates a started scene for so many seconds, and returns it. */
export function play(run: Run, seconds: number): Run {
  for (let steps = Math.round(seconds / run.world.timeStep); steps > 0; steps--) run.world.step();
  return run;
}

/** A scene's figures, on one line. */
export function describeFigures(run: Run): string {
  const figures = Object.entries(run.readout()).map(([name, value]) => `${name}: ${value}`);
  return figures.join('   ');
}

/** Gives the poses between the last two steps if `interpolate` is set, and else those of the last step. */
export function poses(interpolate: boolean): PoseOf {
  return (body) => (interpolate ? body.getInterpolatedTransform() : body);
}

/** What to show on a screen that is `aspect` times as wide as tall: the view, or the part around the focus. */
export function visiblePart({ scene, focus }: Run, aspect: number, poseOf: PoseOf): AABB {
  const { min, max } = scene.view;
  if (!focus) return { min, max };
  const half = Math.min(Math.max(aspect, 1) * (max[1] - min[1]), max[0] - min[0]) / 2;
  const [x] = poseOf(focus).position;
  const center = clamp(x, min[0] + half, max[0] - half);
  return { min: [center - half, min[1]], max: [center + half, max[1]] };
}
